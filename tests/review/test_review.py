import json
import os
import shlex
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from memcheck.extract.inbox import Inbox
from memcheck.extract.memory import Memory
from memcheck.gate.private_history import record
from memcheck.store.locate import locate
from tests.dream.test_cards import bot  # noqa: F401
from tests.support import MEMCHECK, Folder, fake_token, topic, topics_store

TOPICS = {
    "ferry": topic("Ferry", "Takes the night ferry on Sundays."),
    "rye": topic("Rye", "Bakes rye bread at dawn."),
}
NOW = ("--now", "2026-03-08T12:00")
MARKUP = "<script>x</script> <at id=all></at> [a](https://example.com) | @all ::error::x \x1b[2J"


def changes(folder, *flags):
    rows = json.loads(folder.invoke("review", "--format", "json", *flags).stdout)["changes"]
    return sorted((row["action"], row["title"] or row["text"], row["author"]) for row in rows)


def waiting(folder, *flags):
    return json.loads(folder.invoke("review", "--format", "json", *NOW, *flags).stdout)["attention"]


def with_leads(folder, *bodies):
    memories = [Memory("user", body[:-1], body, body) for body in bodies]
    Inbox(
        locate(folder / "memory", must_exist=False),
        "memory/MEMORY.md" if (folder / ".git").exists() else "MEMORY.md",
    ).add(memories, "chat")
    return [memory.id for memory in memories]


def test_outside_git_it_shows_what_changed_since_the_last_review(folder):
    folder.write(topics_store(TOPICS))
    assert changes(folder) == [("added", "Ferry", None), ("added", "Rye", None)]
    assert changes(folder) == []
    folder.write({"memory/ferry.md": topic("Ferry", "Takes the day ferry on Sundays.")})
    record(locate(folder / "memory"), "claude")
    folder.invoke(
        "add", "--type", "user", "--name", "Spelt", "--body", "Buys spelt.", "--replaces", "Rye"
    )
    expected = [
        ("added", "Spelt", "memcheck"),
        ("changed", "Ferry", "claude"),
        ("removed", "Rye", "memcheck"),
    ]
    assert changes(folder, "--since", "1") == changes(folder) == expected
    assert changes(folder) == []
    assert len(changes(folder, "--since", "1d")) == 5


def test_in_git_a_change_is_shown_once_and_a_move_is_none(repo):
    repo.commit(topics_store(TOPICS), author="agent-a")
    record(locate(repo / "memory"))
    assert changes(repo) == [("added", "Ferry", "agent-a"), ("added", "Rye", "agent-a")]
    repo.write({"memory/rye.md": topic("Rye", "Bakes rye bread at noon.")})
    record(locate(repo / "memory"), "claude")
    assert changes(repo) == [("changed", "Rye", "claude")]
    assert changes(repo) == []
    repo.commit({"memory/ferry.md": None, "memory/boat.md": TOPICS["ferry"]})
    assert changes(repo) == []


def test_a_file_that_git_ignores_is_reviewed_from_the_private_history(repo):
    repo.commit(
        {"SOUL.md": "Be brief.\n", ".gitignore": "MEMORY.md\n", "memory/2026-03-02.md": "- Rain.\n"}
    )
    record(locate(repo.write({"MEMORY.md": "- Likes tea.\n"}).path))
    changes(repo)
    repo.write({"MEMORY.md": "- Likes tea.\n- Owns a cat.\n"})
    assert changes(repo) == [("added", "Owns a cat.", None)]


def test_a_long_entry_is_shown_where_it_differs_and_a_daily_note_is_counted(repo):
    long = "Feeds the starter. " * 30
    repo.commit(
        {
            "SOUL.md": "Be brief.\n",
            "MEMORY.md": "",
            "memory/topics/a.md": topic("A", f"{long}Likes nuts."),
        }
    )
    note = "".join(f"- Chore {number}.\n" for number in range(9))
    repo.commit(
        {"memory/topics/a.md": topic("A", f"{long}Hates nuts."), "memory/2026-03-02.md": note}
    )
    shown = repo.invoke("review", "--since", "HEAD~").stdout
    assert all(it in shown for it in ("Likes nuts.", "Hates nuts.", "9 entries of a note"))


def test_what_a_pull_took_away_waits_until_it_is_back(repo, tmp_path):
    repo.commit(topics_store(TOPICS | {"tea": topic("Tea", "Drinks it black.")}))
    other = Folder(tmp_path / "other")
    other.git("clone", repo.path, ".")
    repo.commit({"memory/rye.md": None})
    repo.commit({"memory/tea.md": None}, "Prune\n\nMemcheck-Allow: entry-loss")
    other.commit({"memory/ferry.md": None})
    other.git("pull", "--rebase")
    [item] = waiting(other)
    assert "Bakes rye" in item["message"]
    assert waiting(other) == [item]
    assert other.invoke(*shlex.split(item["commands"][0])[1:]).exit_code == 0
    assert waiting(other) == []


@pytest.mark.parametrize(
    ("text", "has_passed"),
    [
        ("The tender is due on 2026-03-06.", True),
        ("The export has to ship by Friday. (Friday = 2026-03-06)", True),
        ("Deadline: March 6, 2026", True),
        ("报名截止：２０２６年３月６日", True),
        ("周五之前必须交付。（周五 = 2026-03-06）", True),
        ("3月6日截止报名。", True),
        ("The tender is due on 9 November.", False),
        ("Reports are due on Friday.", False),
        ("The tender is due on 2026-03-08.", False),
        ("[x] The tender is due on 2026-03-06.", False),
        ("Down due to a storm on 2026-03-06.", False),
        ("Never ship on Fridays (agreed 2026-03-06).", False),
        ("截止到 2026-03-06 已完成三批。", False),
        ("The tender is due on 2026-02-31.", False),
    ],
)
def test_a_deadline_waits_once_it_has_passed(repo, text, has_passed):
    repo.commit(topics_store({"plan": topic("Plan", text)}), date="2026-03-02T12:00:00Z")
    assert [row["kind"] for row in waiting(repo)] == ["deadline"] * has_passed


@pytest.mark.parametrize("wrong", [0, 1])
def test_a_contradiction_is_settled_by_archiving_one_side(folder, wrong):
    texts = [f"The depot {it} parcels on public holidays." for it in ("accepts", "never accepts")]
    why = "\n\n**Why:** Its contract.\n**How to apply:** When booking."
    folder.write(
        topics_store(
            {
                f"t{n}": topic(["Depot", "Courier"][n], it + why, "project")
                for n, it in enumerate(texts)
            }
        )
    )
    [item] = waiting(folder)
    assert folder.invoke(*shlex.split(item["commands"][wrong])[1:]).exit_code == 0
    assert waiting(folder) == []
    assert len(list(folder.path.glob("memory/t*.md"))) == 1
    assert "The depot" in folder.read("memory/archive/replaced.md")


@pytest.mark.parametrize("in_git", [False, True])
def test_accept_saves_and_reject_drops_for_good(folder, in_git):
    if in_git:
        folder.git("init")
    bodies = "Walks to work.", "喜欢喝乌龙茶。", "Hums.", "Reads maps."
    walks, tea, hums, maps = with_leads(folder, *bodies)
    assert folder.invoke("review", "--accept", walks, "00000000").exit_code == 2
    assert folder.invoke("review", "--accept", walks, tea.upper(), "--reject", hums).exit_code == 0
    assert all(it in folder.read("memory/MEMORY.md") for it in ("Walks", "乌龙茶"))
    with_leads(folder, *bodies)
    assert [row["id"] for row in folder.json("review")["pending"]] == [maps]
    assert folder.found() == []


def test_an_item_that_the_gate_refuses_stays_in_the_inbox(repo):
    [key] = with_leads(repo, "Likes\u202e tea.")
    assert repo.invoke("review", "--accept", key).exit_code == 1
    assert len(repo.json("review")["pending"]) == 1


@pytest.mark.slow
def test_a_terminal_steps_through_the_inbox(repo):
    with_leads(repo, "Reads maps.", "Hums.", "Likes tea.", "Walks to work.")
    editor = "import sys,pathlib; f=pathlib.Path(sys.argv[1]); f.write_text(f.read_text().replace('tea','cocoa'))"
    ours, theirs = pytest.importorskip("pty").openpty()
    os.write(ours, b"what\na\ne\nr\n\n")
    env = os.environ | {"VISUAL": shlex.join([sys.executable, "-c", editor])}
    subprocess.run(
        [*MEMCHECK, "review"], cwd=repo.path, stdin=theirs, env=env, check=True, timeout=120
    )
    os.close(ours)
    os.close(theirs)
    index = repo.read("memory/MEMORY.md")
    assert [it in index for it in ("Walks", "cocoa", "tea", "Hums")] == [True, True, False, False]
    assert [row["body"] for row in repo.json("review")["pending"]] == ["Reads maps."]


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def unruly(repo):
    text = f"{MARKUP} is due on 2026-03-01. Key: {fake_token()}"
    repo.commit(topics_store({"<i>odd": topic("'<u>Odd</u>'", text)}), author="a & *b* @c")
    with_leads(repo, MARKUP)
    return repo


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_has_every_part_and_memory_stays_text(unruly, language):
    unruly.invoke("guard")
    done = unruly.invoke("review", "--html", "page.html", "--lang", language, *NOW)
    page = Tags(unruly.read("page.html"))
    assert {"meter", "polyline", "details"} <= page.tags
    assert page.tags.isdisjoint({"script", "at", "a", "i", "u", "img", "link"})
    assert page.text.count("<script>x</script>") == 3
    for shown in (page.text, done.output):
        assert "\x1b" not in shown
        assert fake_token()[8:] not in shown
    assert unruly.invoke("review", "--html", "memory/MEMORY.md").exit_code == 2


def test_the_card_is_plain_text_that_fits(unruly, bot):  # noqa: F811
    for number in range(6):
        many = "".join(f"- {'𠀀' * 200} {number} {at}\n" for at in range(8))
        unruly.commit(
            {"memory/MEMORY.md": unruly.read("memory/MEMORY.md") + many}, author=f"agent-{number}"
        )
    assert unruly.invoke("review", "--card").exit_code == 2
    assert (
        unruly.invoke(
            "review", "--card", "--webhook", bot.address, "--webhook-secret", "wrong"
        ).exit_code
        == 2
    )
    done = unruly.invoke(
        "review", "--card", "--webhook", bot.address, "--webhook-secret", "demo", *NOW
    )
    assert done.exit_code == 0
    card = bot.cards[-1]
    sent = json.dumps(card, ensure_ascii=False)
    assert {it["text"]["tag"] for it in card["body"]["elements"]} == {"plain_text"}
    assert all(it in sent for it in ("<script>", "agent-0", "In the inbox (1)"))
    assert fake_token()[8:] not in sent
    assert len(sent.encode()) < 20_000


def test_bad_input_is_explained(repo):
    assert "No memory store" in repo.invoke("review").output
    assert "nowhere" in repo.invoke("review", "nowhere").output
    repo.commit(topics_store(TOPICS))
    assert "no date, commit or record" in repo.invoke("review", "--since", "2026-02-31").output
    changes(repo)
    [file] = repo.path.glob(".git/memcheck/review-*.json")
    file.write_text('{"version": 1, "records": 5}')
    assert len(changes(repo)) == 2
