"""Bringing an index under its host's limit, by moving pointers into linked sub-indexes."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from memcheck.fix.context import Fix, FixContext
from memcheck.fix.pointers import file_of
from memcheck.markdown.outline import heading
from memcheck.phrase import Phrase
from memcheck.snapshot.base import join
from memcheck.store.budgets import measure, units
from memcheck.store.compose import numbered, pointer_line
from memcheck.store.document import Document
from memcheck.store.index import Pointer, parse_pointer
from memcheck.store.roles import Role
from memcheck.text.chinese import has_han

# Leave room to grow, or the next memory would go over the limit again.
_FILL = 0.85
MORE = Phrase("More entries", "更多条目")
# What the agent can look up when it needs it goes first. Who the user is stays longest.
_GROUPS = {
    "reference": Phrase("More references", "更多参考"),
    "project": Phrase("More projects", "更多项目"),
    "more": MORE,
    "feedback": Phrase("More feedback", "更多反馈"),
    "user": Phrase("More about the user", "更多用户信息"),
    "indexes": Phrase("More indexes", "更多索引"),
}

MOVED = Phrase(
    "Moved {count} {count:pointer|pointers} into {files}.", "把 {count} 行指针移到了 {files}。"
)


class _Item(NamedTuple):
    """A pointer with the lines indented under it, and the line of the heading above it, or 0."""

    pointer: Pointer
    span: range
    heading_line: int
    group: str


def split_indexes(context: FixContext) -> Iterator[Fix]:
    for index, _ in context.faulty("size-upgrade", "host-truncation"):
        if index.role is not Role.INDEX or not (chosen := _chosen(context, index)):
            continue
        parts, pointers = [], []
        for group, items in _in_parts(context, chosen):
            parts.append(path := free_path(context, index, group))
            title = _GROUPS[group].render("zh" if _is_chinese(items) else "en")
            write_part(context, index, path, _page(index, title, items))
            titles = (item.pointer.links[0].title.strip("*_") for item in items)
            pointers.append(pointer_to_part(context, index, path, title, titles))
        _take_out(context, index, chosen, pointers)
        yield Fix("size-upgrade", index.path, MOVED(count=len(chosen), files=parts), tuple(parts))


def _items(context: FixContext, index: Document) -> Iterator[_Item]:
    pointers = {pointer.line: pointer for pointer in index.pointers}
    heading_line, number = 0, index.body_line
    while number <= len(index.lines):
        end = number + 1
        if pointer := pointers.get(number):
            indent = _depth(index.lines[number - 1])
            while end <= len(index.lines) and _depth(index.lines[end - 1]) > indent:
                end += 1
            yield _Item(pointer, range(number, end), heading_line, _group(context, index, pointer))
        elif (found := heading(index.outline.prose[number - 1])) and found[0] > 1:
            heading_line = number
        number = end


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip()) if line.strip() else -1


def _group(context: FixContext, index: Document, pointer: Pointer) -> str:
    path = file_of(context, index, pointer.links[0]) or ""
    role = context.tree.roles.get(path)
    fields = context.tree.document(path).frontmatter if role is Role.TOPIC else None
    if role is Role.INDEX:
        return "indexes"
    return fields.type if fields and fields.type in _GROUPS else "more"


def has_room(context: FixContext, index: Document, lines: Sequence[str]) -> bool:
    """Return whether the index is within its limits with these lines and a blank one more."""
    budget, most_lines = context.room(index)
    added = ["", *lines] if lines else []
    is_short = index.line_count + len(added) <= most_lines
    return is_short and measure("\n".join([index.text, *added]), budget).units <= budget.units


def _chosen(context: FixContext, index: Document) -> list[_Item]:
    """Return the items to move: no more than it takes, and within a group the oldest first."""
    limits = context.policy.limits
    budget, most_lines = context.room(index)
    extra_lines = index.line_count - most_lines * _FILL
    extra_units = measure(index.text, budget).units - budget.units * _FILL
    items = list(_items(context, index))
    if sum(item.group == "indexes" for item in items) < most_lines / 2:
        items = [item for item in items if item.group != "indexes"]
    chosen: list[_Item] = []
    for item in sorted(items, key=lambda item: list(_GROUPS).index(item.group)):
        if len(chosen) % _part_lines(context) == 0 or item.group != chosen[-1].group:
            extra_lines, extra_units = extra_lines + 1, extra_units + limits.index_line_length
        chosen.append(item)
        extra_lines -= len(item.span)
        extra_units -= sum(units(index.lines[number - 1]) + 1 for number in item.span)
        if extra_lines <= 0 and extra_units <= 0:
            break
    # Prose is the author's to shorten. A pointer that stands in for one pointer gains nothing.
    return chosen if len(chosen) > 2 * len({item.group for item in chosen}) else []


def _part_lines(context: FixContext) -> int:
    return max(int(context.policy.limits.file_lines * _FILL), 2)


def _in_parts(context: FixContext, chosen: Sequence[_Item]) -> Iterator[tuple[str, list[_Item]]]:
    by_group = defaultdict(list)
    for item in chosen:
        by_group[item.group].append(item)
    for group, items in by_group.items():
        part: list[_Item] = []
        lines = 0
        for item in items:
            cost = len(item.span)
            if not part or item.heading_line != part[-1].heading_line:
                cost += 3  # a heading between blank lines
            if part and lines + cost > _part_lines(context):
                yield group, part
                part, lines = [], 0
            part.append(item)
            lines += cost
        yield group, part


def free_path(context: FixContext, index: Document, group: str) -> str:
    taken = {path.lower() for path in (*context.tree.snapshot.files, *context.draft.edits)}
    folder = posixpath.dirname(index.path)
    paths = (join(folder, f"{stem}.md") for stem in numbered(f"MEMORY-{group}"))
    return next(path for path in paths if path.lower() not in taken)


def _is_chinese(items: Sequence[_Item]) -> bool:
    return 2 * sum(has_han(item.pointer.text) for item in items) > len(items)


def _page(index: Document, title: str, items: Sequence[_Item]) -> list[str]:
    lines, heading_line = [f"# {title}"], -1
    for item in items:
        if item.heading_line != heading_line:
            heading_line = item.heading_line
            lines += ["", index.lines[heading_line - 1], ""] if heading_line else [""]
        indent = _depth(index.lines[item.span.start - 1])
        lines += [index.lines[number - 1][indent:] for number in item.span]
    return lines


def write_part(context: FixContext, index: Document, path: str, lines: Sequence[str]) -> None:
    """Write a sub-index in UTF-8, which hosts read, with the line ends of its index."""
    end = "\r\n" if "\r\n".encode(index.decoded.encoding) in index.data else "\n"
    text = "".join(line + end for line in lines)
    context.draft.write_bytes(path, text.encode(errors="surrogateescape"))


def pointer_to_part(
    context: FixContext, index: Document, path: str, title: str, entries: Iterable[str]
) -> str:
    """Return the pointer to a sub-index. Its hook names as many of the entries as fit."""
    limit = context.policy.limits.index_line_length
    return pointer_line(index.path, path, title, ", ".join(entries), limit)


def _take_out(
    context: FixContext, index: Document, chosen: Sequence[_Item], pointers: list[str]
) -> None:
    gone = {number for item in chosen for number in item.span}
    for heading_line in {item.heading_line for item in chosen} - {0}:
        gone.update(_emptied_section(index, heading_line, gone))
    for number in gone:
        context.replace_line(index.path, number)
    # At the top, which every host loads: under the title, if there is one.
    top = next(number for number in count(index.body_line) if index.lines[number - 1].strip())
    below = [] if top in gone else [index.lines[top - 1]]
    if (found := heading(index.lines[top - 1])) and found[0] == 1:
        context.replace_line(index.path, top, *below, "", *pointers)
    else:
        gap = [] if below and parse_pointer(below[0], top) else [""]
        context.replace_line(index.path, top, *pointers, *gap, *below)


def _emptied_section(index: Document, heading_line: int, gone: set[int]) -> range:
    """Return the lines of a section that has nothing left under its heading."""
    level = heading(index.lines[heading_line - 1]) or (0, "")
    for number in range(heading_line + 1, len(index.lines) + 1):
        if (found := heading(index.outline.prose[number - 1])) and found[0] <= level[0]:
            return range(heading_line, number)
        if number not in gone and index.lines[number - 1].strip():
            return range(0)
    return range(heading_line, len(index.lines))
