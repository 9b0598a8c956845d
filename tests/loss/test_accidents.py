"""Losses under the limits, and memory that leaves the gate."""

import json

import pytest

from tests.support import topic, topics_store

FACTS = {
    "winch": "It is greased monthly.", "buoys": "They are painted in April.",
    "kiosk": "Paper rolls are kept upstairs.", "seals": "Nobody may feed them.",
}  # fmt: skip
TOPICS = {name: topic(name, fact) for name, fact in FACTS.items()}
STORE = topics_store(TOPICS)
LESS = topics_store({name: TOPICS[name] for name in list(TOPICS)[1:]}) | {"memory/winch.md": None}
WORKSPACE = {"AGENTS.md": "Be brief.\n", "memory/2025-03-04.md": "- The winch was greased.\n"}


def losses(repo, before, after, message="Round the fares"):
    repo.commit(before)
    repo.commit(after, message)
    done = repo.invoke("check", "--range", "HEAD~..HEAD", "--format", "json")
    findings = json.loads(done.stdout)["findings"]
    return [it["severity"] for it in findings if it["rule"] == "entry-loss"]


@pytest.mark.parametrize(
    ("others", "message", "expected"),
    [
        ({"fares.py": "x\n"}, "Round the fares", ["warning"]),
        ({"fares.py": "x\n"}, "调整票价", ["warning"]),
        ({"fares.py": "x\n"}, "Remove a dropdown, to cut memory use", ["warning"]),
        ({"fares.py": "x\n"}, "Round the fares, and prune memory", []),
        ({"fares.py": "x\n"}, "调整票价，顺便清理", []),
        ({"fares.py": "x\n"}, "Round the fares\n\nMemcheck-Allow: entry-loss", []),
        ({"winch.py": "x\n"}, "Go electric", []),
        ({}, "Nightly backup", []),
    ],
)
def test_one_topic_gone(repo, others, message, expected):
    assert losses(repo, STORE, LESS | others, message) == expected


def moved(rename):
    return dict.fromkeys(STORE) | {rename(path): text for path, text in STORE.items()}


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (STORE, moved(lambda path: f"fixtures/{path}"), ["warning"]),
        (STORE, moved(lambda path: f".claude/{path}"), []),
        (
            STORE | {".memcheck.toml": 'exclude = ["x/"]'},
            moved(lambda path: f"x/{path}"),
            ["warning"],
        ),
        (STORE, LESS | {"memory/winch.txt": TOPICS["winch"]}, ["warning"]),
        (STORE, LESS | {"memory/archive/winch.md": TOPICS["winch"]}, []),
        (WORKSPACE, {"AGENTS.md": None}, ["warning"]),
    ],
)
def test_leaving_the_gate(repo, before, after, expected):
    assert losses(repo, before, after) == expected


FORM = "# 档案\n\n- **名字：**\n  _（起一个）_\n- **时区：**\n"
FILLED = "# 档案\n\n- **名字：** 小舟\n- **时区：** 东八区\n"


def test_a_reset_profile_is_stopped_and_comes_back(repo):
    assert losses(repo, WORKSPACE | {"USER.md": FILLED}, {"USER.md": FORM}) == ["error"]
    repo.invoke("restore", "--all", "--yes")
    assert repo.read("USER.md") == FILLED


@pytest.mark.parametrize(
    ("old", "new"), [(FORM, FILLED), (FORM, FORM + "- **备注：**\n"), (FILLED, "是一位船长。\n")]
)
def test_other_edits_to_a_profile_are_free(repo, old, new):
    assert losses(repo, WORKSPACE | {"USER.md": old}, {"USER.md": new}) == []


DAY = ["Greased the winch.", "Two rings are cracked.", "A seal slept here.", "Paper ran out."]
DAY += ["Tea was late.", "The surveyor comes on Friday."]
NEWS = "Diesel went up by four pence."


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([*DAY[:-1], NEWS], ["warning"]),
        ([DAY[0], *DAY[2:], NEWS], ["warning"]),
        ([DAY[0], *DAY[2:]], ["warning"]),
        ([DAY[0], NEWS, *DAY[2:]], []),
        (["Greased the winch twice.", *DAY[1:-1], NEWS], []),
    ],
)
def test_a_line_gone_from_a_daily_note(repo, lines, expected):
    old, new = (
        {"memory/2025-03-04.md": "".join(f"- {it}\n" for it in day)} for day in (DAY, lines)
    )
    assert losses(repo, WORKSPACE | old, new) == expected


def test_a_profile_may_be_put_away(repo):
    before = WORKSPACE | {"USER.md": FILLED}
    assert losses(repo, before, {"USER.md": None, "old/USER.md": FILLED}) == []
