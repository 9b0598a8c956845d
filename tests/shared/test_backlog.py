import pytest

from memcheck.shared import stack
from tests.shared.agents import sentence
from tests.support import fake_token, shared_entry

pytestmark = pytest.mark.slow

TITLES = [f"Note {letter}" for letter in "ABCDEF"]


def commit_by_hand(agent, texts):
    for title, text in texts.items():
        agent.append("KNOWLEDGE.md", shared_entry(title, text, agent=agent.id))
        agent.git("commit", "--all", "--no-verify", "--message", f"Add {title}")


@pytest.fixture
def judged(monkeypatch):
    proposals, approve = [], stack.approve

    def counting(proposal, *rest):
        proposals.append(proposal)
        return approve(proposal, *rest)

    monkeypatch.setattr(stack, "approve", counting)
    return proposals


def test_a_backlog_is_judged_once_and_keeps_its_commits(remote, ann, bob, judged):
    commit_by_hand(ann, {title: sentence(title) for title in TITLES})
    bob.note("Theirs")
    judged.clear()
    ann.shared("sync")
    assert len(judged) == 1
    assert [title for title, _ in remote.entries()] == ["Theirs", *TITLES]
    assert remote.git("log", "-6", "--reverse", "--format=%s").split("\n") == [
        f"Add {title}" for title in TITLES
    ]
    assert "Note F" not in remote.git("show", "HEAD~1:KNOWLEDGE.md")


def test_a_backlog_that_nobody_overtook_is_sent_as_it_is(remote, ann):
    commit_by_hand(ann, {title: sentence(title) for title in TITLES})
    head = ann.git("rev-parse", "HEAD")
    ann.shared("sync")
    assert remote.git("rev-parse", "HEAD") == head


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_one_bad_write_of_a_backlog_is_set_aside_alone(remote, ann, bob, is_overtaken):
    texts = {title: sentence(title) for title in TITLES} | {"Note C": f"Use {fake_token()}."}
    commit_by_hand(ann, texts)
    if is_overtaken:
        bob.note("Theirs")
    ann.shared("sync", status=1)
    assert set(remote.titles()) - {"Theirs"} == set(TITLES) - {"Note C"}
    assert fake_token() not in remote.git("log", "--patch")


def test_a_secret_in_a_message_of_a_backlog_is_not_sent(remote, ann):
    commit_by_hand(ann, {"First": sentence("First")})
    ann.git("commit", "--amend", "--no-verify", "--message", f"Add with {fake_token()}")
    commit_by_hand(ann, {title: sentence(title) for title in TITLES})
    ann.shared("sync", status=1)
    assert remote.titles() == TITLES
    assert fake_token() not in remote.git("log")


def test_a_clash_in_a_backlog_keeps_both_texts(remote, ann, bob):
    commit_by_hand(ann, {title: sentence(title) for title in TITLES})
    bob.note("Note B", "Bake at the back of the oven.")
    assert ann.shared("sync").stderr.count("Note B (conflict: agent-a)") == 1
    assert remote.titles() == sorted([*TITLES, "Note B (conflict: agent-a)"])
