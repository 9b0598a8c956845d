"""The entry, memory's unit of meaning, and how a file is cut into entries."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from memcheck.markdown.blocks import ENTRY_MARKER, Block, BlockKind, blocks
from memcheck.markdown.outline import Outline, heading, is_rule
from memcheck.phrase import Phrase
from memcheck.store.index import Pointer, pointers_in

_CONTENTS_LINE = r"\W*+\d*+\W*?\[?[^\]]*+\]\(#[^)]*+\)\W*"
# A line that is all bold, or ends in a colon, and so labels the list below it.
_LABEL = r"\*\*[^*]{1,80}\*\*|.{1,80}[:：][*_]{0,2}"

SEPARATOR = "§"
MOMENT = r"(?:19|20)\d\d[-/._年]\d\d?[-/._月]\d\d?|(?<!\d)\d\d?:\d\d(?!\d)"
# Under these headings `fix` keeps, in a topic, the words that it takes from elsewhere.
FROM_INDEX = Phrase("From the index", "索引中的说明")
ALSO_SAVED_AS = Phrase("Also saved as", "也曾记为")
_ANNEX = rf"\n## (?:{'|'.join((*FROM_INDEX[:2], *ALSO_SAVED_AS[:2]))})\n(?:(?!\n#).)*"


class Entry(NamedTuple):
    """A topic file, a shared entry, a log's record, or a section or top-level bullet of prose.

    `title` is the topic's name, the shared entry's or record's title, or the heading above the prose.
    `text` is the body: without frontmatter, heading, stamp or list marker.
    `above` is all that prose stands under, outermost first: headings, then a label like "Monday:".
    """

    kind: Literal["topic", "shared", "record", "section", "bullet"]
    path: str
    line: int
    end_line: int
    title: str
    text: str
    description: str = ""
    type: str = ""
    above: tuple[str, ...] = ()
    numbered: bool = False
    is_withdrawn: bool = False

    @property
    def is_prose(self) -> bool:
        """Whether it is a section or a bullet, which has no name of its own."""
        return self.kind in ("section", "bullet")

    @property
    def label(self) -> str:
        """What a message calls it by."""
        return self.text if self.is_prose else self.title

    @property
    def own_text(self) -> str:
        """The text without what `fix` added, which must not make two entries alike."""
        return (
            re.sub(_ANNEX, "", self.text, flags=re.S).strip() if "\n## " in self.text else self.text
        )


def prose_entries(
    path: str,
    lines: Sequence[str],
    outline: Outline,
    first_line: int,
    *,
    by_paragraph: bool,
    pointers: Sequence[Pointer] | None = None,
) -> Iterator[Entry]:
    """Yield each top-level bullet, and each stretch of other text. Pointers are not entries."""
    listed = pointers_in(outline.prose) if pointers is None else pointers

    def continues(block: Block, at: int, _: BlockKind) -> bool:
        if ENTRY_MARKER.match(outline.prose[at]):
            return False
        if at == block.last + 1 or outline.prose[at].startswith(("  ", "\t")):
            return True
        return not (by_paragraph or ENTRY_MARKER.match(outline.prose[block.first]))

    headings: tuple[str, ...] = ()
    seen: set[tuple[str, ...]] = set()
    labelled, stamp = headings, ""
    for block in blocks(
        outline, continues, start=first_line - 1, skip={it.line - 1 for it in listed}
    ):
        if block.kind == "heading":
            headings = tuple(title for _, title in block.headings)
            # A log's round goes on to the next time stamp, even where its parts are on its level.
            stamp = headings[-1] if headings and re.search(MOMENT, headings[-1]) else stamp
            if headings[-1:] in seen and stamp and stamp not in headings:
                headings = (*headings[:-1], stamp, *headings[-1:])
            seen.add(headings[-1:])
            labelled = headings
        if block.kind in ("heading", "rule"):
            continue
        text = "\n".join(
            (lines[at] if at in outline.fenced else outline.prose[at]).rstrip() for at in block.span
        )
        kind: Literal["section", "bullet"] = "bullet"
        numbered = False
        if not ENTRY_MARKER.match(outline.prose[block.first]):
            kind, labelled = "section", headings
        elif marker := ENTRY_MARKER.match(text):
            text, numbered = text[marker.end() :], marker[0].lstrip()[0].isdigit()
        if text.strip() and not ("](#" in text and re.fullmatch(_CONTENTS_LINE, text)):
            line, end, title = block.first + 1, block.last + 1, headings[-1] if headings else ""
            yield Entry(
                kind, path, line, end, title, text.strip(), above=labelled, numbered=numbered
            )
        if kind == "section" and (label := _label(outline, block.last)):
            labelled = (*headings, label)


def records(path: str, lines: Sequence[str], outline: Outline) -> Iterator[Entry]:
    """Yield each section of a log that has a "##" heading, with its smaller headings."""
    tops = [(at, *it) for at, it in enumerate(map(heading, outline.prose)) if it and it[0] <= 2]
    ends = [*(at for at, _, _ in tops[1:]), len(lines)]
    for (start, level, title), end in zip(tops, ends, strict=False):
        while not lines[end - 1].strip() or is_rule(outline.prose[end - 1]):
            end -= 1
        if level == 2 and end > start + 1:
            text = "\n".join(lines[start + 1 : end]).strip()
            yield Entry("record", path, start + 1, end, title, text)


def separated_entries(path: str, lines: Sequence[str]) -> Iterator[Entry]:
    """Yield the text between each two separators."""
    for is_separator, group in groupby(enumerate(lines, 1), lambda it: it[1].strip() == SEPARATOR):
        filled = [number for number, line in group if line.strip()]
        if filled and not is_separator:
            text = "\n".join(lines[filled[0] - 1 : filled[-1]]).strip()
            yield Entry("section", path, filled[0], filled[-1], "", text)


def _label(outline: Outline, at: int) -> str:
    """Return the line at `at`, if it is a label or an underlined heading."""
    line = outline.prose[at].strip()
    underlined = at + 1 < len(outline.prose) and is_rule(outline.prose[at + 1])
    return line if underlined or re.fullmatch(_LABEL, line) else ""
