import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.errors import NewerFormatError
from memcheck.markdown.marked import marked_blocks, markers, with_block, without_block

SYNTAXES = {
    "dream": ("<!-- memcheck:dream:todos:start v1 -->", "<!-- memcheck:dream:todos:end -->"),
    "handoff": ("<!-- memcheck:handoff begin v1 -->", "<!-- memcheck:handoff end -->"),
    "steps": ("<!-- memcheck:steps:start format=1 -->", "<!-- memcheck:steps:end -->"),
}
START, END = SYNTAXES["steps"]
BLOCK = f"{START}\nours\n{END}"


def pairs(text, owner="steps"):
    return marked_blocks(markers(text, owner, "AGENTS.md"))


def spans(lines, owner="steps"):
    return [(start.at, end.at) for start, end in pairs("\n".join(lines), owner)]


@pytest.mark.parametrize(
    ("owner", "span"), [("dream", (0, 1)), ("handoff", (2, 3)), ("steps", (4, 5))]
)
def test_each_owner_finds_only_its_own_block(owner, span):
    assert spans([line for pair in SYNTAXES.values() for line in pair], owner) == [span]


@pytest.mark.parametrize("owner", SYNTAXES)
@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        pytest.param("``` S E ```", [], id="an example in a fence"),
        pytest.param("``` S E ``` S E", [(4, 5)], id="an example and a block"),
        pytest.param("``` S ``` x ``` E", [(1, 5)], id="a stray fence before the only block"),
        pytest.param("S x", [], id="no end"),
        pytest.param("x E", [], id="no start"),
        pytest.param("E x S", [], id="the wrong way round"),
        pytest.param("S theirs S x E", [(2, 4)], id="a start whose end was deleted"),
        pytest.param("S E theirs E", [(0, 1)], id="an end whose start was deleted"),
    ],
)
def test_which_markers_pair(owner, layout, expected):
    named = dict(zip("SE", SYNTAXES[owner], strict=True))
    assert spans([named.get(word, word) for word in layout.split()], owner) == expected


def test_markers_of_two_names_do_not_pair():
    start, end = SYNTAXES["dream"]
    assert spans([start, end.replace("todos", "lessons")], "dream") == []


@pytest.mark.parametrize("owner", SYNTAXES)
def test_a_newer_version_is_an_error_unless_it_is_an_example(owner):
    start, end = SYNTAXES[owner]
    newer = [start.replace("1", "2"), end]
    with pytest.raises(NewerFormatError) as caught:
        spans(newer, owner)
    assert "AGENTS.md" in caught.value.phrase.render()
    assert spans(["```", *newer, "```"], owner) == []


@given(st.lists(st.sampled_from(["\n", "\n", "# 标题", "text", " ", "```\ncode\n```\n"])))
def test_taking_a_block_out_gives_back_the_text(pieces):
    text = "".join(pieces)
    marked = with_block(text, BLOCK, None)
    (old,) = pairs(marked)
    assert with_block(marked, BLOCK, old) == marked
    assert without_block(marked, old) == text


def test_text_around_a_block_and_after_its_end_marker_is_kept():
    text = f"Above.\n\n{START}\nold\n{END} Appended.\nBelow.\n"
    (old,) = pairs(text)
    assert with_block(text, BLOCK, old) == f"Above.\n\n{BLOCK}\nAppended.\nBelow.\n"
    assert without_block(text, old) == "Above.\nAppended.\nBelow.\n"
