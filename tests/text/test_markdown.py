import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.markdown.links import links_in
from memcheck.markdown.outline import outline
from memcheck.phrase import Excerpt, Phrase, joined
from memcheck.text.globs import matcher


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


@pytest.mark.parametrize(
    ("line", "links"),
    [
        ('[a](b.md "Title") [`c`](<d e.md>)', [("a", "b.md"), ("`c`", "d e.md")]),
        ("[a [b]](c(1).md) ![i](i.png) `[d](e.md)`", [("a [b]", "c(1).md")]),
        ("[茶]（茶.md） [注]（见上）", [("茶", "茶.md")]),
    ],
)
def test_links(line, links):
    assert [(link.title, link.target) for link in links_in(line, 1)] == links


@pytest.mark.parametrize(
    ("pattern", "yes", "no"),
    [
        ("checks/", "a/checks/b.md", "rechecks/b.md"),
        ("/checks", "checks/b.md", "a/checks/b.md"),
        ("memory/*.md", "memory/a.md", "memory/old/a.md"),
        ("202[0-4]-*.md", "memory/2024-03-04.md", "memory/2025-03-04.md"),
        ("[!a-c]*[z-a].md", "dz.md", "bz.md"),
        ("[.md", "[.md", "a.md"),
        ("*a" * 20 + "*b", "a" * 60 + "b", "a" * 60),
        ("**/old/?.md", "old/a.md", "old/ab.md"),
    ],
)
def test_globs(pattern, yes, no):
    assert matcher([pattern])(yes)
    assert not matcher([pattern])(no)


def test_a_phrase_cleans_text_before_it_cuts_it():
    phrase = Phrase("{n} {n:file|files}: {text}", "{n} 个文件：{text}")
    filled = phrase(n=1, text=Excerpt("{n} abcdefgh", 9))
    assert filled.render("en", lambda text: text.replace("abcdefgh", "x")) == "1 file: {n} x"
    assert filled.render("zh-TW") == "1 個檔案：{n} abcd…"


def test_chinese_sentences_are_joined_without_a_space():
    both = joined([Phrase("One.", "仓库。"), Phrase("Two.", "权限。")])
    assert (both.render("en"), both.render("zh-TW")) == ("One. Two.", "儲存庫。權限。")
