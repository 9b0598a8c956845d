"""Truthful handoffs, addenda, `--deep`, and the rules in `check`."""

import pytest

from memcheck.gate.local import judge_staged
from memcheck.gate.push import judge_range
from memcheck.git.repo import Repo
from memcheck.guard.scan import scan
from tests.guard import handoffs
from tests.guard.workspace import FILES, HANDOFF, NOW, Workspace

ADDENDUM = "memory/2025-03-04-addendum.md"


def truthful(space, name):
    first = space.add(handoffs.FILES)
    last = space.add(count=5)
    return handoffs.TRUTHFUL[name].replace("FIRST", first[:7]).replace("LAST", last[:7])


@pytest.mark.slow
@pytest.mark.parametrize("name", handoffs.TRUTHFUL)
def test_a_truthful_handoff_scores_100_also_in_a_fresh_clone(space, name):
    space.hand_off(truthful(space, name))
    space.write({".env": "", "cache/fares.json": ""})
    for place in (space, space.clone()):
        result = place.scan()
        assert [found.message.render() for found in result.verdict.findings] == []
        assert result.score == 100
        assert result.signals["counts"].checks
        assert result.signals["hashes"].checks


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_handoff_saved_another_way(space, encoding):
    text = truthful(space, "simplified").replace("潮汐数据见notes/潮汐表", "潮汐数据见notes/风浪表")
    space.add({HANDOFF: text.replace("\n", "\r\n").encode(encoding)})
    [finding] = space.scan().verdict.findings
    assert '"notes/风浪表.md"' in finding.message.render()


def test_a_workspace_in_a_subfolder_cites_the_whole_repository(repo):
    space = Workspace(repo.path)
    files = {f"agent/{path}": text for path, text in FILES.items()} | {"lib/deep/tides.py": ""}
    space.add(
        files | {"agent/memory/handoff.md": "See `tides.py`, `MEMORY.md`, `../../lib/`, `lib/x.py`"}
    )
    [finding] = scan(space / "agent", NOW).verdict.findings
    assert '"lib/x.py"' in finding.message.render()


def test_an_addendum_needs_a_reference_from_any_memory(space):
    space.add({ADDENDUM: "# 2025-03-04-addendum.md\n"})
    space.hand_off("Read memory/2025-03-04.md.")
    result = space.scan()
    assert (result.score, result.alert, space.rules()) == (100, True, ["note-unreferenced"])
    assert result.read_now == [HANDOFF, ADDENDUM, "memory/2025-03-04.md", "MEMORY.md"]
    space.add({"memory/2025-03-04.md": "More in [the addendum](2025-03-04-addendum.md).\n"})
    assert not space.scan().alert


def test_an_untracked_addendum_counts(space):
    space.write({"memory/2025-03-05-补充.md": "夜里补记。\n"})
    assert "note-unreferenced" in space.rules()


def test_deep_adds_findings_but_no_alert_and_keeps_the_score(space):
    daily = (
        "- Decided to close the north pier for the winter.\n- Ate lunch.\n"
        "- Agreed that the ferry office opens at six.\n- 决定夜航改用小船。\n- Heartbeat: nothing important\n"
    )
    notes = {
        "notes/shed.md": "Oars.\n",
        "notes/dock.md": "Ropes.\n",
        "reflections/2025-03-04.md": ".",
    }
    old = {"memory/2024-01-01.md": "- Launched the old boat.\n", "memory/2024-01-01-late.md": "."}
    space.hand_off("Earlier.", 30, old | notes | {"memory/2025-03-04.md": daily})
    space.hand_off("See notes/dock.md.")
    assert space.rules() == []
    result = space.scan(deep=True)
    assert (result.score, result.alert, len(result.verdict.findings)) == (100, False, 2)
    assert result.deep.orphans == ["notes/shed.md"]
    assert result.deep.older_addenda == ["memory/2024-01-01-late.md"]
    assert [entry.line for entry in result.deep.events] == [1, 4]


def test_check_judges_a_handoff_when_a_change_touches_it(space):
    def staged(files):
        space.stage(files)
        return sorted(found.rule for found in judge_staged(Repo.containing(space.path)).findings)

    space.add(count=20)
    false = "# Handoff\n\nMade 3 commits. See `a.md` and commit 4be91c7.\n"
    expected = ["handoff-commit", "handoff-count", "handoff-path"]
    assert staged({HANDOFF: false}) == expected
    space.commit()
    pushed = judge_range(Repo.containing(space.path), "HEAD~5..HEAD").findings
    assert sorted(found.rule for found in pushed) == expected
    assert sorted(found.rule for found in space.findings()) == expected
    assert staged({"src/b.py": ""}) == []
    assert staged({HANDOFF: false + "\nThe kiosk is shut.\n"}) == []


def test_a_plan_for_a_file_does_not_excuse_saying_that_it_was_written(space):
    space.hand_off("About `a.md`. Wrote `b.md`.\n\n## Next\n\n- Polish `a.md` and `b.md`")
    [finding] = space.scan().verdict.findings
    assert '"b.md"' in finding.message.render()


def test_a_handoff_and_notes_that_git_ignores(space):
    space.add({HANDOFF: None, "memory/2025-03-04.md": None, ".gitignore": "memory/\nHANDOFF.md\n"})
    space.write({"HANDOFF.md": "All is well.\n", ADDENDUM: "Late.\n"})
    result = space.scan()
    assert (result.handoff, result.score) == ("HANDOFF.md", 100)
    assert space.rules() == ["note-unreferenced"]
