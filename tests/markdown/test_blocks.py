"""Blocks, held against markdown-it-py's CommonMark on seeded documents."""

import random

import pytest
from markdown_it import MarkdownIt

from memcheck.markdown.blocks import LIST_MARKER, blocks, without_marker
from memcheck.markdown.outline import outline

WORDS = ["fog", "pier", "码头", "**ramp**", "`# code`", "[map](a.md)", "C#", "3.5", "a - b"]
LOOK_ALIKES = ["# not a heading", "- not an item", "1. nor this", "---", "", "``", "text"]


def document(seed):
    """Return CommonMark as memory has it: every fence is closed, and no heading is underlined."""
    chance = random.Random(seed)

    def words():
        return " ".join(chance.choices(WORDS, k=chance.randint(1, 4)))

    def heading():
        return [" " * chance.randint(0, 1) + "#" * chance.randint(1, 6) + " " + words()]

    def paragraph():
        starts = ["", "", "#tag ", "-dash ", "####### "]
        return [chance.choice(starts) + words() for _ in range(chance.randint(1, 3))]

    def fence():
        mark = chance.choice("`~") * chance.randint(3, 5)
        inside = [*LOOK_ALIKES, mark[1:], "~~~" if "`" in mark else "```", mark + "sh"]
        body = chance.choices(inside, k=chance.randint(0, 4))
        return [mark + chance.choice(["", "sh"]), *body, mark + mark[0] * chance.randint(0, 1)]

    def comment():
        return ["<!--", *chance.choices([*LOOK_ALIKES, "```"], k=2), "-->"]

    def items():
        marker, lines = chance.choice(["- ", "* ", "+ ", "1. ", "12) "]), []
        for _ in range(chance.randint(1, 4)):
            under = chance.choice([[], [words()], ["- " + words()], ["", words()], fence()])
            lines += [marker + words(), *(" " * len(marker) + line for line in under)]
            lines += [""] * chance.randint(0, 1)
        return lines

    def rule():
        return [chance.choice(["---", "***", "* * *", "_____"])]

    makers = chance.choices([heading, heading, paragraph, fence, comment, items, rule], k=12)
    return "\n\n".join("\n".join(make()) for make in makers) + "\n"


def by_commonmark(text):
    tokens = MarkdownIt("commonmark").parse(text)
    lines = text.split("\n")
    headings, fenced, items = [], set(), []
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            headings.append((token.map[0], int(token.tag[1]), tokens[at + 1].content))
        elif token.type == "fence":
            fenced.update(range(*token.map))
        elif token.type == "list_item_open" and token.level == 1:
            items.append((token.map[0], max(n for n in range(*token.map) if lines[n].strip())))
    return headings, fenced, items


def by_memcheck(text):
    page, lines = outline(text), text.split("\n")

    def is_indented_under_an_item(block, at, kind):
        return block.kind == "item" and lines[at].startswith("  ")

    whole = list(blocks(page, is_indented_under_an_item))
    return (
        [(block.first, *block.headings[-1]) for block in whole if block.kind == "heading"],
        {block.first for block in blocks(page) if block.kind == "code"},
        [(block.first, block.last) for block in whole if block.kind == "item"],
    )


def test_headings_fences_and_top_level_items_are_those_of_commonmark():
    for text in map(document, range(300)):
        assert by_memcheck(text) == by_commonmark(text), text


def test_a_block_knows_the_headings_above_it():
    found = blocks(outline("top\n# A\n### B\n| row |\n## C\n- item\n# D\n---"))
    assert [(it.kind, "".join(title for _, title in it.headings)) for it in found] == [
        ("text", ""),
        ("heading", "A"),
        ("heading", "AB"),
        ("row", "AB"),
        ("heading", "AC"),
        ("item", "AC"),
        ("heading", "D"),
        ("rule", "D"),
    ]


def test_a_heading_a_rule_and_a_skipped_line_end_any_block():
    page = outline("front\na\n\nb\n# H\nc\n---\nd\nskipped\ne")
    found = blocks(page, lambda *_: True, start=1, skip={8})
    assert [(it.first, it.last) for it in found] == [(1, 3), *((n, n) for n in (4, 5, 6, 7, 9))]


@pytest.mark.parametrize(
    "marker", ["- ", "  * ", "•", "・", "1. ", "2) ", "3、", "4．", "5）", "6."]
)
def test_list_markers_as_people_type_them(marker):
    assert without_marker(f"{marker}停航") == "停航"


@pytest.mark.parametrize("line", ["-5 degrees", "**bold**", "3.5 knots", "1、2号码头", "1.txt"])
def test_what_only_looks_like_a_list_marker(line):
    assert not LIST_MARKER.match(line)
