"""Bold, italic and struck text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memcheck.markdown.outline import without_code

# An underscore inside a word marks nothing, and a mark hugs the words that it holds.
_EMPHASIS = r"(\*{1,3}+|~~|(?<!\w)_{1,2}+)(?=\S)(.{1,2000}?)(?<=\S)\1(?!(?<=_)\w)"


class Emphasis(NamedTuple):
    """`start` and `end` are those of the words between the marks."""

    mark: str
    start: int
    end: int


def emphases(line: str, offset: int = 0) -> Iterator[Emphasis]:
    """Yield each emphasis of a line, an outer one before those inside it."""
    if "*" in line or "_" in line or "~" in line:
        for found in re.finditer(_EMPHASIS, without_code(line)):
            start, end = found.span(2)
            yield Emphasis(found[1], offset + start, offset + end)
            yield from emphases(line[start:end], offset + start)


def closed(line: str, end: int, ending: str = "") -> str:
    """Return the line up to `end`, then `ending`, then the marks of the emphasis left open."""
    marks = [it.mark for it in emphases(line) if it.start <= end <= it.end]
    return line[:end] + ending + "".join(reversed(marks))
