"""Each step of the score, on real repositories."""

import os
from datetime import timedelta

import pytest

from memcheck.git.history import HORIZON
from memcheck.handoff.verify_commits import count_level
from tests.guard.workspace import FILES, HANDOFF, NOW, Workspace

SECOND = 1 / 3600


def touch(file, hours):
    stamp = (NOW - timedelta(hours=hours)).timestamp()
    os.utime(file, (stamp, stamp))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("See `fares.py`, `app/fares.py`, `src/app/` and ./memory/2025-03-04.md.", 40),
        ("See `src/tides.py`, and again `src/tides.py`.", 25),
        ("See `src/web/fares.py`.", 25),
        ("See `src/tides.py` and `notes/`.", 10),
        ("See a.md, b.md and c.md.", 10),
        ("Prices are in `tides.py` and `rates/tide.rb`.", 10),
        ("Key files: `lib/loader.rb` and `db/schema.sql`", 10),
        ("We use `decimal.js`, and riders get `ticket.pdf`.", 40),
        ("The label `src/urgent` marks them. Target: `fares/print`.", 40),
        ("The views are in `src/web`.", 25),
    ],
)
def test_completeness(space, text, points):
    space.hand_off(text)
    result = space.scan()
    assert result.parts == (points, 30, 15, 15)
    assert result.alert == (points < 40)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hours", "continuity", "timeliness"),
    [(-1, 30, 15), (6, 30, 15), (6 + SECOND, 30, 10), (24, 30, 10), (24 + SECOND, 15, 5)],
)
def test_age(space, hours, continuity, timeliness):
    space.hand_off("All is well.", hours)
    result = space.scan()
    assert result.parts == (40, continuity, timeliness, 15)
    assert space.rules() == ["handoff-stale"] * (continuity == 15)
    assert not result.alert


def test_an_edited_or_untracked_handoff_is_as_old_as_its_file(space):
    touch(space / HANDOFF, 1)
    assert space.scan().parts.timeliness == 5
    touch(space.write({HANDOFF: "# Handoff\n\nEdited.\n"}) / HANDOFF, 7)
    assert space.scan().parts.timeliness == 10
    touch(space.write({"HANDOFF-kiosk.md": "# Kiosk\n"}) / "HANDOFF-kiosk.md", 2)
    result = space.scan()
    assert (result.handoff, result.score) == ("HANDOFF-kiosk.md", 100)


def test_no_handoff_is_an_alert_only_in_a_workspace(space):
    space.add({HANDOFF: None})
    result = space.scan()
    assert (result.parts, result.alert, space.rules()) == ((40, 0, 5, 5), True, ["handoff-missing"])
    space.add({"MEMORY.md": None})
    assert (space.scan().score, space.scan().alert) == (50, False)


@pytest.mark.parametrize(
    ("claimed", "actual", "level"),
    [
        *((12, 13, "match"), (14, 13, "match"), (11, 13, "minor"), (2, 5, "minor")),
        *((1, 5, "major"), (40, 50, "minor"), (60, 50, "minor"), (39, 50, "major")),
    ],
)
def test_count_levels(claimed, actual, level):
    assert count_level(claimed, actual) == level


@pytest.mark.parametrize(("claimed", "points"), [(12, 15), (10, 10), (9, 5)])
def test_a_count_covers_the_commits_since_the_previous_handoff(space, claimed, points):
    space.add(count=12)
    space.hand_off(f"Made {claimed} commits.")
    result = space.scan()
    assert (result.parts.consistency, result.alert) == (points, points == 5)


def test_a_count_stays_with_the_commit_that_wrote_it(space):
    space.add(count=12)
    space.hand_off("Made 12 commits.")
    space.add(count=30)
    space.hand_off("Made 12 commits.\n\nThe kiosk is shut.")
    assert space.scan().score == 100


def test_an_edit_elsewhere_does_not_clear_a_false_count_but_a_correction_does(space):
    space.add(count=30)
    space.hand_off("Made 2 commits.")
    space.hand_off("Made 2 commits.\n\nThe kiosk is shut.")
    assert space.scan().parts.consistency == 5
    space.hand_off("Made 31 commits.")
    assert space.scan().score == 100


@pytest.mark.slow
def test_a_count_covers_what_it_names(space):
    space.add(count=8, hours=50)
    start = space.add(count=5, hours=20)
    space.git("tag", "v1.0")
    end = space.add(count=20, hours=2)
    for claim, points in (
        (f"20 commits ({start[:7]}..{end[:7]})", 15),
        (f"36 commits ({start[:7]}..{end[:7]})", 5),
        ("22 commits since v1.0", 15),
        ("8 commits on 2025-03-03", 15),
        ("3月3日共30次提交", 5),
        ("昨天5次提交", 15),
        ("13 commits from March 3 to March 4", 15),
        ("99 commits in origin/main..feature/x", 15),
    ):
        space.hand_off(claim)
        assert space.scan().parts.consistency == points, claim


def test_parts_of_the_work_add_up(space):
    space.add(count=12)
    space.hand_off("- Fares: 5 commits\n- Kiosk: 7 commits")
    assert space.scan().score == 100


def test_a_first_handoff_may_count_its_own_session(repo):
    space = Workspace(repo.path)
    space.add(FILES, hours=500, count=40)
    space.add(count=5)
    space.hand_off("Made 5 commits.")
    assert space.scan().score == 100


def test_dated_handoffs_follow_each_other(space):
    space.add({HANDOFF: None, "HANDOFF-2025-03-03.md": "See `gone.md`. 3 commits.\n"}, 40, count=1)
    space.add(count=9)
    space.add({"HANDOFF-2025-03-05.md": "Made 9 commits.\n"})
    result = space.scan()
    assert (result.handoff, result.score) == ("HANDOFF-2025-03-05.md", 100)
    assert space.findings("handoff-path", "handoff-count") == []


@pytest.mark.parametrize(
    ("false", "points"), [("", 15), (", 4be91c7", 10), (", 4be91c7, a07d3f2", 5)]
)
def test_hashes(space, false, points):
    space.hand_off(f"Commits {space.add()[:8]}{false}.")
    result = space.scan()
    assert (result.parts.consistency, result.alert) == (points, points == 5)


@pytest.mark.parametrize(("count", "points"), [(2, 15), (3, 10), (10, 10), (11, 5)])
def test_later_commits(space, count, points):
    space.hand_off("All is well.")
    space.add(count=count)
    result = space.scan()
    assert (result.parts.consistency, result.alert) == (points, points == 5)


def test_later_commits_that_it_mentions_do_not_count(space):
    space.hand_off("About to repaint the ticket kiosk.")
    space.add(count=2)
    space.add(subject="Repaint the ticket kiosk")
    assert space.scan().score == 100


def test_the_worst_signal_counts(space):
    space.add(count=20)
    space.hand_off("Made 3 commits, ending with commit 4be91c7.")
    levels = {name: signal.level for name, signal in space.scan().signals.items()}
    assert levels == {"counts": "major", "hashes": "minor", "later_commits": "match"}
    assert space.scan().parts.consistency == 5


def test_outside_git(folder):
    space = Workspace(folder.path).write(FILES | {HANDOFF: "27 commits; commit 4be91c7.\n"})
    touch(space / HANDOFF, 7)
    result = space.scan()
    assert (result.parts, result.score, result.max) == ((40, 30, 10, None), 80, 85)


def test_before_the_first_commit(repo):
    assert Workspace(repo.path).write(FILES | {HANDOFF: "Begun.\n"}).scan().score == 100


def test_a_shallow_clone_checks_what_it_can(space):
    space.add(count=3, hours=72)
    space.hand_off("Earlier.", hours=72)
    space.add(count=5)
    space.hand_off("Made 5 commits.")
    for depth, consistency, best in ((1, None, 85), (4, None, 85), (8, 15, 100)):
        result = space.clone(f"--depth={depth}").scan()
        assert (result.parts.consistency, result.max, result.alert) == (consistency, best, False)
    space.hand_off("It began with commit 4be91c7.")
    assert space.clone("--depth=4").scan().parts.consistency is None


@pytest.mark.slow
@pytest.mark.parametrize(("hours", "parts"), [(2, (40, 30, 15, 5)), (30, (40, 15, 5, 5))])
def test_a_handoff_beyond_the_horizon(space, hours, parts):
    space.hand_off("Made 1 commit.", hours)
    space.add(count=HORIZON + 5)
    assert space.scan().parts == parts


def test_a_count_is_followed_past_the_horizon(space):
    space.add(count=300, hours=72)
    space.hand_off("Earlier.", hours=71)
    space.add(count=HORIZON + 50)
    space.hand_off(f"Made {HORIZON + 50} commits.")
    [check] = space.scan().signals["counts"].checks
    assert (check.level, check.actual) == ("match", HORIZON + 51)


def test_a_merge_does_not_renew_the_handoff(space):
    space.git("switch", "-qc", "side")
    space.commit({"src/b.py": ""})
    space.git("switch", "-q", "main")
    written = space.hand_off("All is well.", hours=30)
    space.git("switch", "-q", "side")
    space.git("merge", "-q", "--no-edit", "main")
    assert space.scan().changed.step.id == written


def test_exceptions(space):
    space.hand_off("<!-- memcheck: allow handoff-path -->\nSee `a.md`.")
    result = space.scan()
    assert (result.score, result.verdict.excused) == (100, {"inline": 1})
    space.hand_off("See `a.md`.", files={".memcheck.toml": '[rules]\nhandoff-path = "off"\n'})
    assert (space.scan().score, space.scan().alert) == (85, False)
