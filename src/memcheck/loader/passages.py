"""A long entry's passages, and the excerpt of them that bears on a task."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from memcheck.language.sentences import SENTENCE_END
from memcheck.markdown.blocks import Block, BlockKind, blocks
from memcheck.markdown.outline import outline

PASSAGE_LENGTH = 500
# Beside an entry's best passage, one that covers less than this share as much is left out.
_FLOOR = 0.6
# The most that the mark of a gap takes.
_GAP_LENGTH = len("\n[… 1000000-1000000]\n")
# Where a longer block is cut, from the best place to the worst.
_PIECE = "|".join(
    rf".{{{PASSAGE_LENGTH // 5},{PASSAGE_LENGTH}}}(?:{end})"
    for end in (r"\Z", r"\n", SENTENCE_END, r"\s")
)

Span = tuple[int, int]


class Passage(NamedTuple):
    """A paragraph, a list item or a piece of one, and the headings above it, as spans of a text."""

    headings: tuple[Span, ...]
    span: Span

    def within(self, text: str) -> str:
        return "\n".join(text[start:end] for start, end in (*self.headings, self.span))


def passages(text: str) -> Iterator[Passage]:
    lines = text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))

    def continues(block: Block, at: int, kind: BlockKind) -> bool:
        return at == block.last + 1 and (kind != "item" or lines[at][:1].isspace())

    headings: tuple[Span, ...] = ()
    for block in blocks(outline(text), continues):
        start, end = starts[block.first], starts[block.last + 1] - 1
        if block.kind == "heading" and end - start <= PASSAGE_LENGTH:
            headings = (*headings[: len(block.headings) - 1], (start, end))
        elif block.kind != "rule":
            piece = re.compile(rf"{_PIECE}|.{{1,{PASSAGE_LENGTH}}}", re.S | re.A)
            yield from (Passage(headings, it.span()) for it in piece.finditer(text, start, end))


def excerpt(text: str, first_line: int, room: int, relevance: Callable[[str], float]) -> str:
    """Return the most relevant passages that fit, in order and under their headings.

    Each gap is marked, with its lines in the file if `first_line`, that of the text, is not 0.
    """
    scores = {it: relevance(it.within(text)) for it in passages(text)}
    floor = _FLOOR * max(scores.values(), default=0)
    spans: set[Span] = set()
    room -= _GAP_LENGTH
    for passage in sorted(scores, key=scores.__getitem__, reverse=True):
        new = {*passage.headings, passage.span} - spans
        cost = sum(end - start + _GAP_LENGTH for start, end in new)
        if scores[passage] >= floor and cost <= room:
            spans |= new
            room -= cost
        elif not spans:
            start, end = passage.span
            spans = {(start, min(end, start + max(room - _GAP_LENGTH, 0)))}
            break
    return "".join(_with_gaps(text, sorted(spans), first_line)).strip("\n")


def _with_gaps(text: str, spans: list[Span], first_line: int) -> Iterator[str]:
    done = 0
    for start, end in [*spans, (len(text), len(text))]:
        gap = text[done:start]
        if any(map(str.isalnum, gap)):
            first = first_line + text.count("\n", 0, start - len(gap.lstrip()))
            last = first + gap.strip().count("\n")
            lines = f" {first}" if first == last else f" {first}-{last}"
            gap = f"\n[…{lines if first_line else ''}]\n"
        yield (gap if len(gap) <= _GAP_LENGTH else "\n\n") + text[start:end]
        done = end
