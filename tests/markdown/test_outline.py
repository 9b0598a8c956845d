import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.markdown.outline import outline


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("a\n```sh\nb\n```\nc", "a c"),
        ("a\n````\n```\nb\n````\nc", "a c"),
        ("a\n~~~\n```\n~~~\nc", "a c"),
        ("a\n```\nb", "a ``` b"),
        ("`````a\n````b\n```c\nd\n```\ne", "`````a ````b e"),
        ("a <!-- b --> c", "a c"),
        ("<!-- a\n```\nb --> c\nd", "c d"),
        ("`<!--` a `-->`", "`<!--` a `-->`"),
        ("<!-- a\nb", "<!-- a b"),
    ],
)
def test_code_and_comments_are_blanked(text, seen):
    assert " ".join(outline(text).prose).split() == seen.split()


@given(st.lists(st.sampled_from(["```", "~~~", "<!--", "-->", "\n", "a", "`"])).map("".join))
def test_an_outline_keeps_every_line_in_its_place(text):
    prose = outline(text).prose
    for line, seen in zip(text.split("\n"), prose, strict=True):
        assert all(shown in (" ", real) for shown, real in zip(seen, line, strict=False))
