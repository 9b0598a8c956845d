"""Shortening pointers. The words that go are kept in the topic."""

import math
from collections.abc import Iterator

from memcheck.fix.context import Fix, FixContext, keep_words, moved
from memcheck.markdown.emphasis import closed
from memcheck.markdown.links import Link, target_path
from memcheck.phrase import Phrase
from memcheck.store.compose import cut_to, length, link_title
from memcheck.store.document import Document
from memcheck.store.index import Pointer
from memcheck.store.roles import Role

SHORTENED = Phrase("Shortened the pointer to {topic}.", "缩短了指向 {topic} 的指针。")
WRAPPED = Phrase("Wrapped the pointer on line {line}.", "把第 {line} 行的指针折成了两行。")


def shorten_pointers(context: FixContext) -> Iterator[Fix]:
    for index, lines in context.faulty("index-line-length"):
        led_to = {file_of(context, index, pointer.links[0]) for pointer in index.pointers}
        # A new line must not push a loaded pointer out. An index that is too long is split anyway.
        free = context.room(index)[1] - index.line_count
        spare = free if free >= 0 else math.inf
        for pointer in index.pointers:
            if pointer.line in lines and (fix := _shorten(context, index, pointer, led_to, spare)):
                spare -= context.line(index.path, pointer.line).count("\n")
                yield fix


def file_of(context: FixContext, index: Document, link: Link) -> str | None:
    path = target_path(index.path, link.target)
    return None if path is None else context.tree.find(path)


def can_take_words(context: FixContext, path: str | None) -> bool:
    if path is None or context.tree.roles.get(path) is not Role.TOPIC or not context.may_edit(path):
        return False
    topic = context.tree.document(path)
    return not topic.problem and topic.decoded.encoding not in ("cp950", "cp1252")


def _shorten(
    context: FixContext, index: Document, pointer: Pointer, led_to: set[str | None], spare: float
) -> Fix | None:
    """Shorten a pointer, if that adds no more than `spare` lines to its index."""
    limit = context.policy.limits.index_line_length
    first, *others = pointer.links
    raw = index.lines[pointer.line - 1]
    topic = file_of(context, index, first)
    # A comment may be another tool's marker, which has to stay with its line.
    if raw.rstrip() != pointer.text:
        return None
    # A broken link that moved would be a new finding, and cost the index its other fixes.
    if any(_is_broken(context, index, link) for link in pointer.links):
        return None
    if topic is None or not can_take_words(context, topic):
        return _wrap(context, index, pointer, limit) if spare else None
    if not (short := _shortened(pointer, limit)):
        return None
    lines, listed = [short], set()
    for link in others:
        if raw[link.start : link.end] not in short:
            path = file_of(context, index, link)
            if path is None or (path not in led_to and path not in listed):
                # It keeps a place in the index, so that it is no further away than it was.
                lines.append(f"{_indent(raw)}- {raw[link.start : link.end]}")
                listed.add(path)
    if len(lines) - 1 > spare or any(length(line) > limit for line in lines):
        return _wrap(context, index, pointer, limit) if spare else None
    led_to |= listed
    title_is_cut = raw[first.start : first.end] not in short
    text = f"{first.title} — {pointer.hook}".rstrip(" —") if title_is_cut else pointer.hook
    if pointer.hook[:1] in tuple(",，、;；/&+"):  # the title is the first of a list
        text = first.title + pointer.text[len(_head(pointer)) :]
    keep_words(context, topic, moved(text, index.path, topic))
    context.replace_line(index.path, pointer.line, *lines)
    return Fix("index-line-length", index.path, SHORTENED(topic=topic), (topic,))


def _is_broken(context: FixContext, index: Document, link: Link) -> bool:
    return bool(target_path(index.path, link.target)) and not file_of(context, index, link)


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _head(pointer: Pointer) -> str:
    """Return the marker and the first link, with the emphasis that closes around it."""
    end = pointer.links[0].end
    return pointer.text[: len(pointer.text) - len(pointer.text[end:].lstrip("*_~"))]


def _shortened(pointer: Pointer, limit: int) -> str:
    head, link = _head(pointer), pointer.links[0]
    if length(head) > limit:
        room = limit - length(head) + length(link.title)
        title = cut_to(link_title(link.title).strip("*_"), room)
        after = head[link.start + 1 + len(link.title) :]
        return head[: link.start + 1] + title + after if title else ""
    return cut_to(pointer.text, limit, pointer.hook_start) or closed(pointer.text, len(head))


def _wrap(context: FixContext, index: Document, pointer: Pointer, limit: int) -> Fix | None:
    """Move a long pointer's hook to a second line of its item, as no topic can take the words."""
    head = _head(pointer)
    if length(head) > limit:
        return None
    rest = pointer.text[len(head) :].strip().removeprefix("- ")
    context.replace_line(index.path, pointer.line, head, f"{_indent(head)}  {rest}")
    return Fix("index-line-length", index.path, WRAPPED(line=pointer.line))
