"""The parts of a long file that a change touches.

Most commits add a line or two. Rules that read only a line and its surroundings need not scan the
thousands that were there before, unless they find something in the new ones.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from operator import eq

from memcheck.markdown.outline import may_reach_far
from memcheck.snapshot.overlay import Overlay
from memcheck.store.document import Document
from memcheck.store.roles import Role

_LEAST_BYTES = 4 << 10
_MARGIN_LINES = 12
# A line through which a table, a list of labelled values or a key's block may run.
_CONTINUES = re.compile(rb"\s*$|.*\||\s*[-*] .*(?::|\xef\xbc\x9a)|.*(?:[A-Za-z0-9+/]{20}|---)")
# In a file of settings, this word anywhere has passwords looked for everywhere.
_PASSWORD = "密码".encode()


def changed_window(document: Document, earlier: bytes) -> Document | None:
    """Return the changed lines with margins, or None if the whole file has to be read."""
    data = document.data
    if len(data) < _LEAST_BYTES or not earlier or b"\0" in data or b"\0" in earlier:
        return None
    lines = data.split(b"\n")
    changed = _changed(earlier.split(b"\n"), lines)
    window = b"\n\n".join(b"\n".join(lines[start:end]) for start, end in _spans(lines, changed))
    is_told = document.role is not Role.OTHER or _PASSWORD in window or _PASSWORD not in data
    if 2 * len(window) > len(data) or not is_told or not _is_utf8(window):
        return None
    return Document(Overlay(None, {document.path: window}), document.path, document.role)


def is_plain_prose(document: Document, earlier: bytes) -> bool:
    """Return whether a window shows its lines as they are in the file, and not only their text."""
    return document.role is Role.INDEX and not any(map(may_reach_far, (earlier, document.data)))


def _changed(old: list[bytes], new: list[bytes]) -> Iterator[int]:
    """Yield the places of the lines that were added, changed or moved, or follow one that went."""
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    unused = Counter(pairwise(old[head : len(old) - tail]))
    yield head
    for at, pair in enumerate(pairwise(new[head : len(new) - tail]), head + 1):
        unused[pair] -= 1
        if unused[pair] < 0:
            yield at
    yield len(new) - tail


def _alike(old: list[bytes], new: list[bytes]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))


def _spans(lines: list[bytes], changed: Iterator[int]) -> Iterator[tuple[int, int]]:
    start = end = 0
    for at in changed:
        first = max(at - _MARGIN_LINES, 0)
        while first > end and _CONTINUES.match(lines[first]):
            first -= 1
        if first > end:
            yield from [(start, end)] if end else ()
            start = first
        end = max(end, min(at + _MARGIN_LINES, len(lines)))
        while end < len(lines) and _CONTINUES.match(lines[end - 1]):
            end += 1
    yield start, end


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data
