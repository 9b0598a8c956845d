"""A week of three agents on one shared memory: one is offline for days, and one edits by hand."""

import json
import re
import shlex

import pytest

from tests.shared.agents import Remote, sentence
from tests.support import fake_token, shared_entry

SUNDAY = ("--now", "2026-03-08T20:00")


def on(day):
    return "--now", f"2026-03-0{day}T09:00"


def by_hand(agent, files, day, message="Tidy up"):
    agent.commit(files, message, author="Robin", date=f"2026-03-0{day}T12:00:00+00:00")
    agent.git("push", "--no-verify")


@pytest.fixture
def week(tmp_path):
    """The clone of the agent that was offline, where the owner reviews on Sunday."""
    remote = Remote(tmp_path / "remote.git")
    shop, van, desk = (remote.agent(f"agent-{name}") for name in ("shop", "van", "desk"))
    shop.note("过敏", "主人对花生过敏。", "--file", "USER", *on(2), category="健康")
    shop.note("Oven", "The left oven runs twenty degrees hot.", "--file", "KNOWLEDGE", *on(2))
    shop.note("Mixer", "Use speed two for rye dough.", *on(2))
    shop.note("Courier", "The depot accepts parcels on public holidays.", *on(2))
    van.shared("sync", *on(2))
    van.go_offline()
    van.note("Oven", "The left oven was mended, and runs true.", *on(3))
    van.note("Scales", "Tare the scales before each batch.", *on(3))
    van.note("Depot", "The depot never accepts parcels on public holidays.", *on(4))
    van.note("Tender", "The school tender is due on 2026-03-06.", *on(4))
    shop.note("Oven", "The left oven runs thirty degrees hot.", *on(3))
    shop.note("Scales", "The scales need no taring.", *on(3))
    shop.note(
        "Refunds",
        "Never refund without the owner's word.",
        "--file",
        "RULES",
        *on(4),
        category="Rule",
    )
    shop.shared("retract", "Scales", *on(5))
    desk.shared("sync", *on(5))
    by_hand(desk, {"USER.md": desk.read("USER.md").replace("花生过敏", "花生不过敏")}, 6)
    cut = re.sub(r"(?s)## \[Lesson\] Mixer.*?agent-shop_\n*", "", desk.read("KNOWLEDGE.md"))
    by_hand(desk, {"KNOWLEDGE.md": cut}, 6)
    by_hand(
        desk, {"RULES.md": desk.read("RULES.md").replace("\n\n", "\n\n- Lock up at six.\n\n", 1)}, 7
    )
    van.go_online()
    assert "removed 1 entry: Mixer" in van.shared("sync", *on(8)).stderr
    return van


def waiting(folder, *flags):
    rows = folder.json("review", *SUNDAY, *flags)["attention"]
    return sorted(rows, key=lambda row: (row["kind"], row["message"]))


def run(agent, line):
    words = shlex.split(line)[1:]
    done = agent.memcheck(*words, env={"MEMCHECK_WORKSPACE": str(agent.workspace.path)})
    assert done.returncode == 0, done.output


def test_the_review_shows_the_week_and_keeps_what_waits(week):
    review = week.json("review", *SUNDAY)
    changes = {
        (it["author"], it["date"][:10], it["action"], it["title"]) for it in review["changes"]
    }
    assert {
        ("agent-shop", "2026-03-02", "added", "过敏"),
        ("agent-shop", "2026-03-03", "changed", "Oven"),
        ("agent-shop", "2026-03-05", "removed", "Scales"),
        ("agent-van", "2026-03-04", "added", "Tender"),
        ("Robin", "2026-03-06", "changed", "过敏"),
        ("Robin", "2026-03-06", "removed", "Mixer"),
    } <= changes
    expected = [
        ("conflict", "runs true"),
        ("contradiction", "never accepts"),
        ("deadline", "2026-03-06"),
        ("removed", 'Robin removed "Use speed two'),
        ("rule", "Lock up at six"),
        ("rule", 'agent-shop added the rule "Refunds"'),
        ("set-aside", "Tare the scales"),
        ("stamp", '"主人对花生过敏。" to "主人对花生不过敏。", under the stamp of agent-shop'),
    ]
    for rows in (waiting(week), waiting(week), waiting(week, "--since", "HEAD")):
        assert [row["kind"] for row in rows] == [kind for kind, _ in expected]
        assert all(said in row["message"] for row, (_, said) in zip(rows, expected, strict=True))
    assert week.json("review", *SUNDAY)["changes"] == []
    week.note("Flour", sentence(1), *on(8))
    assert [row["title"] for row in week.json("review", *SUNDAY)["changes"]] == ["Flour"]
    again = week.json("review", "--since", "2026-03-06", *SUNDAY)["changes"]
    assert {row["title"] for row in again} >= {"过敏", "Mixer", "Flour"}
    assert "Courier" not in {row["title"] for row in again}


@pytest.mark.parametrize("way", [0, 1, -1])
def test_each_command_that_it_gives_settles_its_item(week, way):
    for row in waiting(week):
        commands = row["commands"][row["kind"] == "set-aside" :]  # A retry would be refused again.
        run(week, commands[min(way, len(commands) - 1)])
        assert row["id"] not in [it["id"] for it in waiting(week)], row
    if way == 0:
        assert all(it in week.cache for it in ("主人对花生过敏", "Use speed two"))
    # To retract a rule is a change to the rules too.
    assert [row["kind"] for row in waiting(week)] == (["rule"] if way == 0 else [])


def test_a_workspace_is_reviewed_with_its_inbox_its_cap_and_the_clone(week, monkeypatch):
    workspace = week.workspace
    facts = "".join(f"- {sentence(number)}\n" for number in range(355))
    workspace.write({"SOUL.md": "Be brief.\n", "MEMORY.md": facts})
    said = {"role": "user", "content": "The shop shuts at noon on Fridays."}
    workspace.memcheck("extract", "-", "--inbox", stdin=json.dumps(said))
    link = week.path.parent / "state" / "shared-memory"
    link.parent.mkdir()
    link.symlink_to(week.path)
    monkeypatch.setenv("OPENCLAW_STATE_DIR", str(link.parent))
    review = workspace.json("review", *SUNDAY)
    assert [row["body"] for row in review["pending"]] == [said["content"]]
    assert {"cap", "stamp"} <= {row["kind"] for row in review["attention"]}


def test_a_hand_edit_that_is_not_committed_waits_too(week):
    week.json("review", *SUNDAY)
    key = fake_token()
    week.write({"KNOWLEDGE.md": week.read("KNOWLEDGE.md").replace("is due", f"{key} is now due")})
    week.append("TOOLS.md", shared_entry("Printer", "It is upstairs."))
    review = week.memcheck("review", *SUNDAY).stdout
    assert 'somebody changed "Tender"' in review
    assert "It is upstairs" in review
    assert key[8:] not in review
    assert week.json("review", *SUNDAY)["changes"] == []
