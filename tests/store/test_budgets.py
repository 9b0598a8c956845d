import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.store.budgets import Caps, index_budget, loadings, measure
from memcheck.store.hosts import CLAUDE, Limit
from memcheck.store.locate import locate
from memcheck.store.tree import Tree

OPENCLAW = Limit("memory.md", 20_000, past="middle lost")
TEXTS = st.text("ab 记😀\n", max_size=400)


def rows(count, width=10, letter="x"):
    return (letter * width + "\n") * count


def length(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("", range(0)),
        (rows(200), range(0)),
        (rows(201), range(201, 202)),
        ("\n\n" + rows(200) + "\n\n", range(0)),
        ("\n\n" + rows(202), range(203, 205)),
        ("---\na: b\n---\n" + rows(200), range(0)),
        ("---\na: b\n---\n" + rows(201), range(204, 205)),
        ("---\n" + rows(200), range(201, 202)),
        ("a\n<!-- one -->\n<!--\ntwo\n-->\n" + rows(199), range(0)),
        ("a\n<!--\ntwo\n--> b\n" + rows(199), range(203, 204)),
        ("a <!-- inside a line -->\n" + rows(200), range(201, 202)),
        ("<!-- never closed\n" + rows(200), range(201, 202)),
        ("```\n<!-- code -->\n```\n" + rows(198), range(201, 202)),
        (rows(1, 25_000), range(0)),
        (rows(1, 25_001), range(1, 2)),
        (rows(1, 25_000, "记") + "y", range(2, 3)),
        (rows(100, 125, "😀"), range(100, 101)),
    ],
    ids=lambda value: str(len(value)),
)
def test_claude_loses_the_end(text, lost):
    assert measure(text, CLAUDE.limits[0]).lost == lost


def test_openclaw_loses_the_middle_and_counts_comments():
    assert not measure(rows(1, 20_000) + "\n\n", OPENCLAW).lost
    assert measure("<!-- -->\n" + rows(1, 20_000), OPENCLAW).lost
    assert measure(rows(300, 99), OPENCLAW).lost == range(150, 252)


@given(TEXTS, st.integers(0, 300))
def test_claude_keeps_the_most_whole_lines_that_fit(text, limit):
    lines = text.strip().split("\n")
    lost = measure(text.strip(), Limit("memory.md", limit, 20, "end lost")).lost
    kept = lost.start - 1 if lost else len(lines)
    assert length("\n".join(lines[:kept])) <= limit
    assert kept <= 20
    assert not lost or kept == 20 or length("\n".join(lines[: kept + 1])) > limit


@given(TEXTS, st.integers(0, 300))
def test_openclaw_keeps_no_more_than_fits(text, limit):
    lines = text.rstrip().split("\n")
    lost = measure(text, OPENCLAW._replace(units=limit)).lost
    assert bool(lost) == (length(text.rstrip()) > limit)
    assert not lost or lost[-1] <= len(lines)
    assert sum(length(line) for at, line in enumerate(lines, 1) if at not in lost) <= limit


def test_memory_gets_what_the_other_files_leave(folder):
    big = rows(300, 99)
    names = ("AGENTS.md", "SOUL.md", "USER.md", "TOOLS.md", "MEMORY.md")
    tree = Tree(locate(folder.write(dict.fromkeys(names, big)).path))
    rooms = {path: row.budget.units for path, row in loadings(tree, tree.stores[0]).items()}
    assert rooms == {"AGENTS.md": 20_000, "SOUL.md": 20_000, "USER.md": 4_000, "MEMORY.md": 16_000}
    assert index_budget(tree, tree.stores[0], Caps(25_000, 150_000)).units == 25_000
