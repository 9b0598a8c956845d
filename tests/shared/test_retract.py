import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.shared.agents import sentence
from tests.support import fake_token, shared_entry

pytestmark = pytest.mark.slow

WRONG = "The left oven runs twenty degrees hot."


def knows(agent, words):
    """Whether the cache, a search or `load` gives the agent these words."""
    loaded = agent.invoke("load", words, "--layer", ".").stdout
    found = {words in it for it in (agent.cache, agent.shared("search", words).stdout, loaded)}
    assert len(found) == 1
    return found.pop()


@pytest.mark.parametrize(
    ("title", "text", "words"),
    [("Oven", WRONG, "left oven"), ("过敏", "主人对花生过敏。", "花生过敏")],
)
def test_a_retracted_entry_keeps_its_title_and_leaves_every_agent(
    remote, ann, bob, title, text, words
):
    ann.note(title, text, "--file", "RULES")
    bob.shared("sync")
    assert knows(bob, words)

    done = ann.shared("retract", title, "--reason", "It was\nmended <!-- in May.")
    assert text in done.stdout
    assert bob.shared("sync").output == ""
    [(kept, line)] = remote.entries("RULES")
    assert kept == title
    assert line.startswith("Retracted")
    assert "mended" in line
    assert not knows(bob, words)
    assert not knows(bob, "mended")
    assert title not in bob.cache
    assert "withheld" not in bob.cache
    assert "mended" in bob.shared("read").stdout
    assert bob.found() == bob.found("--range", "HEAD~2..HEAD") == []
    assert ann.data("retract", title)["action"] == "unchanged"


def test_a_retracted_text_is_written_again_only_with_replace(remote, ann, bob):
    ann.note("Oven", WRONG)
    ann.note("Mixer")
    ann.shared("retract", "oven")
    for title, more in (("Oven", ()), ("Heat", ()), ("Mixer", ("--replace", "Mixer"))):
        assert "retracted" in bob.note(title, WRONG.upper(), *more, status=1).stdout
    assert not knows(bob, "left oven")
    bob.note("Oven", WRONG, "--replace", "Oven")
    assert knows(bob, "left oven")


def test_a_write_cannot_pass_for_a_retraction(ann):
    ann.note("Oven", "Retracted 已撤回 (0123abcd): the left oven")
    assert knows(ann, "left oven")


def test_retractions_with_one_reason_are_no_duplicates(ann):
    for title in ("Oven", "Ovens"):
        ann.note(title)
    for title in ("Oven", "Ovens"):
        ann.shared("retract", title, "--reason", "The bakery has moved to a new building in May.")
    assert ann.found() == []


def test_bad_input_changes_nothing(remote, ann):
    ann.note("Oven", WRONG, "--file", "TOOLS")
    ann.note("Oven", sentence(1), "--file", "USER")
    assert "No entry is titled" in ann.shared("retract", "Kiln", status=2).stderr
    assert "--file" in ann.shared("retract", "Oven", status=2).stderr
    done = ann.shared("retract", "Oven", "--file", "tools", "--reason", fake_token(), status=1)
    assert fake_token() not in done.output
    assert remote.entries("TOOLS") == [("Oven", WRONG)]


def test_a_late_retraction_withdraws_the_edit_that_came_first(remote, ann, bob):
    ann.note("Oven", WRONG)
    ann.go_offline()
    ann.shared("retract", "Oven")
    bob.note("Oven", "The left oven runs thirty degrees hot.")
    ann.go_online()
    assert "thirty degrees" in ann.shared("sync").stderr
    assert remote.titles() == ["Oven"]
    for text in (WRONG, "The left oven runs thirty degrees hot."):
        bob.note("Oven", text, status=1)


@pytest.mark.parametrize(
    "write",
    [
        ("Oven", "The left oven runs thirty degrees hot."),
        ("Kiln", "The left oven runs thirty degrees hot.", "--replace", "Oven"),
    ],
)
def test_a_late_edit_gives_way_and_is_kept_aside(remote, ann, bob, write):
    ann.note("Oven", WRONG)
    bob.shared("sync")
    bob.go_offline()
    bob.note(*write)
    bob.note("Mixer")
    ann.shared("retract", "Oven")
    bob.go_online()
    assert "the retraction stands" in bob.shared("sync").stderr
    assert remote.titles() == ["Mixer", "Oven"]
    assert not knows(bob, "left oven")
    [kept] = (bob / ".git/memcheck/shared/set-aside").iterdir()
    assert "thirty degrees" in kept.read_text(encoding="utf-8")


def test_the_same_text_from_an_offline_agent_gives_way(remote, ann, bob):
    bob.go_offline()
    bob.note("Heat", WRONG)
    ann.note("Oven", WRONG)
    ann.shared("retract", "Oven")
    bob.go_online()
    assert "the retraction stands" in bob.shared("sync").stderr
    assert remote.titles() == ["Oven"]


def test_a_clash_copy_of_a_retracted_entry_is_withdrawn_with_it(ann, bob):
    ann.note("Oven", WRONG)
    ann.shared("retract", "Oven")
    copy = shared_entry("Oven (conflict: agent-old)", "The left oven is cold.", "Lesson")
    ann.append("KNOWLEDGE.md", copy).push_past_the_gate({})
    bob.shared("sync")
    assert not knows(bob, "left oven")
    bob.note("Oven", "It was sold.")
    assert not knows(bob, "left oven")


@pytest.mark.parametrize(
    ("old", "title", "new"),
    [("Yes.", "Licence", "Yes."), ("C++", "Code", "C#"), ("Keep at 18", "Code", "Keep at -18")],
)
def test_a_look_alike_of_a_retracted_text_is_written(remote, ann, old, title, new):
    ann.note("Code", old)
    ann.shared("retract", "Code")
    ann.note(title, new)
    assert (title, new) in remote.entries()


def test_a_pull_that_removes_an_entry_says_so(ann, bob):
    for title in ("Oven", "Mixer", "Scales"):
        ann.note(title)
    bob.shared("sync")
    ann.note("Balance", sentence("Scales"), "--replace", "Scales")
    text = ann.read("KNOWLEDGE.md")
    ann.push_past_the_gate(
        {"KNOWLEDGE.md": "# KNOWLEDGE\n\n" + text[text.index("## [Lesson] Mixer") :]}
    )
    assert "removed 1 entry: Oven." in bob.shared("sync").stderr
    assert bob.shared("sync").output == ""


@pytest.mark.parametrize("seed", range(2))
def test_agents_converge_after_a_retraction_races_with_writes(remote, seed):
    agents = [remote.agent(f"agent-{name}") for name in "abc"]
    agents[0].note("Oven", WRONG)
    for agent in agents:
        agent.shared("sync")
    random.Random(seed).shuffle(agents)

    def run(agent, *arguments):
        return agent.memcheck("shared", *arguments, *agent.places)

    def write(agent, title, text):
        return run(agent, "write", "--category", "Lesson", "--title", title, text)

    # The writers do not see the retraction, however the three processes fall.
    for agent in agents[1:]:
        agent.go_offline()
        write(agent, "Oven", f"The left oven is hot, says {agent.id}.")
        agent.go_online()
    with ThreadPoolExecutor() as pool:
        racing = [pool.submit(run, agents[0], "retract", "Oven")]
        racing += [pool.submit(write, it, it.id, sentence(it.id)) for it in agents[1:]]
    assert [it.result().returncode for it in racing] == [0, 0, 0]
    for agent in agents * 2:
        agent.shared("sync")
    assert len({agent.git("rev-parse", "HEAD") for agent in agents}) == 1
    assert len({agent.cache for agent in agents}) == 1
    for agent in agents:
        assert not knows(agent, "left oven")
        assert all(sentence(it.id) in agent.cache for it in agents[1:])
