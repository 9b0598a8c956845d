"""Putting parts of a file's old text into its new text, near where they stood."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from memcheck.markdown.outline import heading
from memcheck.store.document import Document
from memcheck.store.entries import prose_entries
from memcheck.store.roles import Role


class Piece(NamedTuple):
    """A heading, which has a `level`, or a bullet, paragraph, pointer or shared entry under one."""

    span: range
    text: str
    under: str = ""
    level: int = 0
    is_item: bool = False


def holds_only(document: Document, lines: Collection[int]) -> bool:
    """Return whether the file has nothing but headings outside those lines, counted from 0."""
    if document.role is Role.SHARED and document.entries:  # its introduction comes with them
        return all(entry.line - 1 in lines for entry in document.entries)
    return all(block.level or block.span.start in lines for block in _blocks(document))


def spliced(old: Document, lines: Collection[int], new: Document) -> str:
    """Return the new text with the old blocks that start on those lines, and their headings.

    Each goes after the nearest block before it that both files have. No new line is changed.
    """
    present = _blocks(new)
    places = {(block.under, block.text): block for block in reversed(present)}
    end = new.line_count
    inserted: defaultdict[int, list[Piece]] = defaultdict(list)
    # It starts below the frontmatter and the title.
    cursor = present[0].span.stop if present and present[0].level == 1 else new.body_line - 1
    for block, wanted in _with_headings(_blocks(old), lines):
        if same := places.get((block.under, block.text)):
            cursor = same.span.stop
        elif wanted:
            if block.level > 1 or block.text.startswith("##"):
                # Newer text must not end up under a heading that it was not written under.
                starts = (b.span.start for b in present if b.level or b.text.startswith("##"))
                cursor = next((start for start in starts if start >= cursor), end)
            inserted[min(cursor, end)].append(block)
    return _woven(old, new, present, inserted)


def _blocks(document: Document) -> list[Piece]:
    lines, start = document.lines, document.body_line - 1
    whole = document.entries if document.role is Role.SHARED else []
    stop = whole[0].line - 1 if whole else len(lines)
    prose = prose_entries(document.path, lines, document.outline, start + 1, by_paragraph=True)
    entries = [*(entry for entry in prose if entry.line <= stop), *whole]
    spans = {it.line - 1: (it.line, True) for it in document.pointers if it.line <= stop}
    spans |= {entry.line - 1: (entry.end_line, entry.kind == "bullet") for entry in entries}
    blocks, under, at = [], "", start
    while at < len(lines):
        titled = None if at in spans else heading(document.outline.prose[at])
        end, is_item = spans.get(at, (at + 1, False))
        text = " ".join(" ".join(lines[at:end]).split())
        if titled:
            under = titled[1] if titled[0] > 1 else ""
            blocks.append(Piece(range(at, end), text, "", titled[0]))
        elif at in spans:
            blocks.append(Piece(range(at, end), text, under, 0, is_item))
        at = end
    return blocks


def _with_headings(blocks: list[Piece], lines: Collection[int]) -> Iterator[tuple[Piece, bool]]:
    wanted: set[Piece] = set()
    above: list[Piece] = []
    for block in blocks:
        if block.level:
            above = [*(outer for outer in above if outer.level < block.level), block]
        elif block.span.start in lines:
            wanted.update(above, [block])
    return ((block, block in wanted) for block in blocks)


def _woven(
    old: Document, new: Document, present: list[Piece], inserted: dict[int, list[Piece]]
) -> str:
    item_starts = {block.span.start for block in present if block.is_item}
    item_ends = {block.span.stop for block in present if block.is_item}
    woven: list[str] = []
    lines = [*new.lines, ""] if new.lines[-1] and new.line_count in inserted else new.lines
    for at in sorted(inserted):  # a list that follows a blank line is joined, not split
        if at + 1 in item_starts and not lines[at].strip() and at not in item_ends:
            inserted[at + 1] = inserted.pop(at) + inserted.get(at + 1, [])
    for at, line in enumerate(lines):
        after_item = at in item_ends
        for block in inserted.get(at, ()):
            if woven and woven[-1].strip() and not (after_item and block.is_item):
                woven.append("")
            woven += old.lines[block.span.start : block.span.stop]
            after_item = block.is_item
        if at in inserted and line.strip() and not (after_item and at in item_starts):
            woven.append("")
        woven.append(line)
    return "\n".join(woven)
