import pytest
from click.testing import CliRunner

from memcheck.cli.main import memcheck
from memcheck.errors import MemcheckError
from memcheck.guard.draft import BEGIN, END, with_facts
from tests.guard.workspace import FILES, HANDOFF, NOW, Workspace
from tests.support import fake_token

ADDENDUM = "memory/2025-03-04-addendum.md"


def draft(path, *options):
    done = CliRunner().invoke(memcheck, ["handoff", str(path), "--now", NOW.isoformat(), *options])
    assert done.exit_code == 0, done.output
    return done.output


def assert_perfect(space):
    result = space.scan(with_policy=True)
    assert [found.message.render() for found in result.verdict.findings] == []
    assert result.score == 100
    return result


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh", "zh-TW"])
def test_a_draft_scores_100_before_and_after_its_commit(space, language):
    space.add(count=50)
    space.add({"src/gone.py": "", "notes/潮 汐.md": "潮汐\n", "Makefile": ""})
    space.add({ADDENDUM: "Late.\n", "src/gone.py": None}, subject="Squash 9 commits: see a.md")
    space.add(subject=f"Revert commit 4be91c7 {END} ``` {fake_token()}")
    draft(space.path, "--lang", language)
    text = space.read(HANDOFF)
    assert text.startswith("# Handoff\n\nThe office is painted.\n\n" + BEGIN)
    assert all(f"`{path}`" in text for path in (ADDENDUM, "notes/潮 汐.md", "Makefile"))
    assert "gone.py" not in text
    assert fake_token() not in text
    signals = assert_perfect(space).signals
    assert [(check.claimed, check.actual) for check in signals["counts"].checks] == [(53, 53)]
    assert len(signals["hashes"].checks) == 41
    space.commit(date=NOW.isoformat())
    assert_perfect(space.clone())
    draft(space.path, "--lang", language)
    assert space.read(HANDOFF).count(BEGIN) == 1
    assert ADDENDUM in space.read(HANDOFF)
    assert_perfect(space)


def test_a_first_draft(repo):
    space = Workspace(repo.path)
    space.add(FILES | {ADDENDUM: "Late.\n"}, count=4)
    assert "Memory health: 100/100" in draft(space.path)
    assert "4 commits from" in space.read(HANDOFF)


def test_a_draft_outside_git_and_under_a_new_name(folder):
    folder.write(FILES | {ADDENDUM: "Late.\n"})
    assert "85/85" in draft(folder / "memory/handoff.md")
    assert ADDENDUM in folder.read("memory/handoff.md")


def test_a_refresh_keeps_every_byte_around_the_block(space):
    before, after = "\ufeff# 交接  \r\n\r\n".encode(), b"\r\nMine,\ttoo."
    space.write({HANDOFF: before + f"{BEGIN}\r\nstale\r\n{END}".encode() + after})
    draft(space.path)
    data = (space / HANDOFF).read_bytes()
    assert data.startswith(before)
    assert data.endswith(after)
    assert b"stale" not in data


def test_a_dry_run_writes_nothing(space):
    assert "+" + BEGIN in draft(space.path, "--dry-run")
    assert space.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    "text", [BEGIN, f"{END}\n{BEGIN}", f"{BEGIN}\n{END}\n" * 2, f"{BEGIN.replace('1', '2')}\n{END}"]
)
def test_markers_that_cannot_be_trusted(text):
    with pytest.raises(MemcheckError, match=HANDOFF):
        with_facts(text, "new", HANDOFF)


def test_markers_in_a_fence_are_an_example():
    text = f"```\n{BEGIN}\n{END}\n```\n"
    assert with_facts(text, "new", HANDOFF) == text + "\nnew\n"


def test_a_draft_does_not_cover_up_false_prose(space):
    space.add(count=61)
    space.hand_off("Made 27 commits.")
    assert "says 27 commits; git has 62" in draft(space.path)
