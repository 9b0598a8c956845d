"""The parts of an entry that can be taken out alone: a paragraph, a table's row, a nested bullet."""

import re
from collections.abc import Iterable, Iterator

from memcheck.markdown.blocks import LIST_MARKER, without_marker
from memcheck.store.entries import Entry

_ROW_OR_PARAGRAPH = r"(?m)^\|.*|^.*\S.*(?:\n(?!\|).*\S.*)*"


def parts_of(entries: Iterable[Entry]) -> list[Entry]:
    """Return each entry, or its parts. A bullet comes whole, and then each one under it."""
    return [part for entry in entries for part in _parts(entry)]


def overlap(one: Entry, other: Entry) -> bool:
    return one.path == other.path and one.line <= other.end_line and other.line <= one.end_line


def _parts(entry: Entry) -> Iterator[Entry]:
    lines = entry.text.split("\n")
    is_whole = not entry.is_prose or len(lines) != entry.end_line - entry.line + 1
    if is_whole or len(lines) == 1 or "```" in entry.text or "~~~" in entry.text:
        yield entry
        return

    def part(start: int, stop: int) -> Entry:
        text = without_marker("\n".join(lines[start:stop]).strip())
        return entry._replace(line=entry.line + start, end_line=entry.line + stop - 1, text=text)

    if entry.kind == "bullet":
        yield entry
        yield from (
            part(at, _end_of_item(lines, at))
            for at in range(1, len(lines))
            if LIST_MARKER.match(lines[at].lstrip())
        )
        return
    for block in re.finditer(_ROW_OR_PARAGRAPH, entry.text):
        if any(map(str.isalnum, block[0])):
            start = entry.text.count("\n", 0, block.start())
            yield part(start, start + block[0].count("\n") + 1)


def _end_of_item(lines: list[str], start: int) -> int:
    depths = [len(line) - len(line.lstrip()) if line.strip() else -1 for line in lines]
    return next(
        (at for at in range(start + 1, len(lines)) if depths[at] <= depths[start]), len(lines)
    )
