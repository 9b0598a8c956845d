"""A file's text without some of its entries, or without its links to some topics."""

from collections.abc import Collection

from memcheck.markdown.links import local_links, target_path
from memcheck.markdown.outline import heading
from memcheck.store.document import Document
from memcheck.store.entries import SEPARATOR, Entry
from memcheck.store.roles import Role

_BETWEEN_LINKS = " ,;·|/，；、"


def without(document: Document, entries: Collection[Entry], topics: Collection[str] = ()) -> str:
    """Return the text without those entries and, in an index, without links to those files."""
    lines: list[str | None] = list(document.lines)
    if document.role is Role.INDEX and topics:
        _unlink(document, lines, {path.casefold() for path in topics})
    for entry in entries:
        if entry.path == document.path:
            lines[entry.line - 1 : entry.end_line] = [None] * (entry.end_line - entry.line + 1)
            _drop_empty_heading(document, lines, entry.line - 1)
    return closed_up(lines)


def _unlink(index: Document, lines: list[str | None], topics: set[str]) -> None:
    """Drop each pointer that leads nowhere else. Of a link in a sentence, the words stay."""

    def is_gone(target: str) -> bool:
        return (target_path(index.path, target) or "").casefold() in topics

    pointed = {pointer.line for pointer in index.pointers}
    for link in reversed(list(local_links(index.outline.prose))):
        if is_gone(link.target) and (line := lines[link.line - 1]):
            before, after = line[: link.start], line[link.end :]
            if link.line not in pointed:
                lines[link.line - 1] = before + link.title + after
            elif after.lstrip(_BETWEEN_LINKS).startswith("["):
                lines[link.line - 1] = before + after.lstrip(_BETWEEN_LINKS)
            else:
                lines[link.line - 1] = before.rstrip(_BETWEEN_LINKS) + after
    for pointer in index.pointers:
        if all(is_gone(link.target) for link in pointer.links):
            lines[pointer.line - 1] = None


def _drop_empty_heading(document: Document, lines: list[str | None], at: int) -> None:
    """Drop the heading above a line if nothing is left under it: it may say the same."""
    filled = [number for number, line in enumerate(lines) if line and line.strip()]
    above = next((number for number in reversed(filled) if number < at), None)
    below = next((number for number in filled if number > at), None)
    if above is not None and (ours := heading(document.outline.prose[above])) and ours[0] > 1:
        following = ours if below is None else heading(document.outline.prose[below])
        if following and following[0] <= ours[0]:
            lines[above] = None


def closed_up(lines: list[str | None]) -> str:
    """Join the lines but for those that are None, with no gap or separator doubled where one was."""
    kept: list[str] = []
    is_at_cut = False
    for number, line in enumerate(lines, 1):
        if line is None:
            is_at_cut = True
            continue
        last = kept[-1].strip() if kept else line.strip()
        if is_at_cut and line.strip() in ("", SEPARATOR) and last == line.strip():
            is_at_cut = bool(kept) or not line.strip()
            continue
        if is_at_cut and number == len(lines) and not line and last == SEPARATOR:
            kept.pop()
        kept.append(line)
        is_at_cut = False
    if is_at_cut and kept and kept[-1].strip() == SEPARATOR:
        kept.pop()
    return "\n".join(kept)
