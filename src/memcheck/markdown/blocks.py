"""Markdown cut into blocks, each with the headings that it stands under.

Callers differ in which lines they take for the rest of the block above, so they say that.
"""

import re
from collections.abc import Callable, Container, Iterator
from typing import Literal, NamedTuple

from memcheck.markdown.outline import Outline, heading, is_rule

BlockKind = Literal["heading", "rule", "code", "row", "item", "text"]
Headings = tuple[tuple[int, str], ...]

# A list marker as people type one, in English or Chinese. `number` is that of a numbered item.
LIST_MARKER = re.compile(
    r"(?P<indent>\s*+)(?:(?P<bullet>[-*+])\s+|[•・]\s*"
    r"|(?P<number>\d{1,9})(?P<delimiter>[.)](?=\s)|[、．）](?!\d)|\.(?=[^\x00-\x7f]))\s*)"
)
# One that starts an entry. Fingerprints hash entries' text, so this must never grow.
ENTRY_MARKER = re.compile(r" ?(?:[-*+•]|\d{1,9}[.)])\s+|\d{1,3}、(?=\D)")


class Block(NamedTuple):
    """The lines `first` to `last`, counted from 0. Its kind is that of its first line.

    `headings` are the level and the text of each above it, outermost first, with a heading's own.
    """

    kind: BlockKind
    first: int
    last: int
    headings: Headings

    @property
    def span(self) -> range:
        return range(self.first, self.last + 1)


def blocks(
    outline: Outline,
    continues: Callable[[Block, int, BlockKind], object] | None = None,
    *,
    start: int = 0,
    skip: Container[int] = (),
) -> Iterator[Block]:
    """Yield the blocks from line `start` on. Blank lines and those in `skip` belong to none.

    `continues` says whether a line, of some kind, goes on with the block before it. Without it each
    line is a block. A heading or a rule always stands alone, and a skipped line ends a block.
    """
    headings: Headings = ()
    block = None
    for at in range(start, len(outline.prose)):
        line = outline.prose[at]
        if at in skip:
            if block:
                yield block
            block = None
        elif at in outline.fenced or line.strip():
            kind = "code" if at in outline.fenced else _kind_of(line)
            if block and continues and _may_join(block.kind, kind) and continues(block, at, kind):
                block = Block(block.kind, block.first, at, headings)
                continue
            if block:
                yield block
            if kind == "heading" and (titled := heading(line)):
                headings = (*(outer for outer in headings if outer[0] < titled[0]), titled)
            block = Block(kind, at, at, headings)
    if block:
        yield block


def without_marker(line: str) -> str:
    marker = LIST_MARKER.match(line)
    return line[marker.end() :] if marker else line


def _kind_of(line: str) -> BlockKind:
    if heading(line):
        return "heading"
    if is_rule(line):
        return "rule"
    return "item" if LIST_MARKER.match(line) else "row" if line.lstrip()[0] == "|" else "text"


def _may_join(first: BlockKind, second: BlockKind) -> bool:
    return first not in ("heading", "rule") and second not in ("heading", "rule")
