"""Giving each topic that no index leads to a pointer, in room that no other pointer needs."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from memcheck.fix.context import Fix, FixContext
from memcheck.fix.split import MORE, free_path, has_room, pointer_to_part, write_part
from memcheck.markdown.outline import heading
from memcheck.phrase import Phrase
from memcheck.snapshot.base import join
from memcheck.store.compose import pointer_line
from memcheck.store.document import Document
from memcheck.store.layout import INDEX_NAME
from memcheck.store.roles import Role
from memcheck.text.chinese import language_of

_HEADINGS = {
    "user": r"(?i)\W*(?:user|用户|用戶|使用者)",
    "feedback": r"(?i)\W*(?:feedback|反馈|反饋|回饋)",
    "project": r"(?i)\W*(?:project|项目|項目|專案)",
    "reference": r"(?i)\W*(?:reference|参考|參考)",
}

POINTED = Phrase("Added a pointer to it in {index}.", "在 {index} 中添加了指向它的指针。")


def point_to_orphans(context: FixContext) -> Iterator[Fix]:
    orphans: dict[str, list[Document]] = defaultdict(list)
    for topic, _ in context.faulty("index-orphan"):
        store = context.store_of(topic.path)
        orphans[store.index_path or join(store.root, INDEX_NAME)].append(topic)
    for path, topics in orphans.items():
        index = context.tree.document(path) if path in context.tree.snapshot.files else None
        if not context.may_edit(path) or (index and index.problem):
            continue
        limit = context.policy.limits.index_line_length
        pointers = [_pointer(path, topic, limit) for topic in topics]
        if index is None:
            context.add_ending(path, "".join(f"{pointer}\n" for pointer in pointers))
        elif has_room(context, index, pointers):
            _add_by_type(context, index, pointers, topics)
        elif not (path := _add_to_a_part(context, index, pointers, topics)):
            continue
        yield from (Fix("index-orphan", it.path, POINTED(index=path), (path,)) for it in topics)


def _add_by_type(
    context: FixContext, index: Document, pointers: Sequence[str], topics: Sequence[Document]
) -> None:
    """Add each pointer under the heading that names its type, or else at the end."""
    places, by_line = _sections(index), defaultdict(list)
    for pointer, topic in zip(pointers, topics, strict=True):
        by_line[places.get(_type(topic))].append(pointer)
    for line, added in by_line.items():
        if line:
            context.replace_line(index.path, line, context.line(index.path, line), *added)
        else:
            _add_at_end(context, index, added)


def _add_at_end(context: FixContext, index: Document, pointers: Sequence[str]) -> None:
    gap = "" if context.ending(index.path) or _ends_in_a_list(index) else "\n"
    context.add_ending(index.path, gap + "".join(f"{pointer}\n" for pointer in pointers))


def _add_to_a_part(
    context: FixContext, index: Document, pointers: Sequence[str], topics: Sequence[Document]
) -> str:
    """Put the pointers in a sub-index, which costs a full index one line. Return its path, or ""."""
    stem = join(posixpath.dirname(index.path), "MEMORY-more")
    paths = [it for it in context.store_of(index.path).paths(Role.INDEX) if it.startswith(stem)]
    for part in context.tree.documents(filter(context.may_edit, paths)):
        if has_room(context, part, pointers):
            _add_at_end(context, part, pointers)
            return part.path
    path = free_path(context, index, "more")
    title = MORE.render(language_of(*pointers))
    way_in = pointer_to_part(context, index, path, title, map(_name, topics))
    # An index that is too long already is split anyway.
    if not context.may_edit(path) or (
        has_room(context, index, []) and not has_room(context, index, [way_in])
    ):
        return ""
    write_part(context, index, path, [f"# {title}", "", *pointers])
    _add_at_end(context, index, [way_in])
    return path


def _type(topic: Document) -> str:
    return topic.frontmatter.type if topic.frontmatter else ""


def _name(topic: Document) -> str:
    return (topic.frontmatter.text("name") if topic.frontmatter else "") or topic.stem


def _sections(index: Document) -> dict[str, int]:
    """Return, by type, the last pointer line under the heading that names it: "## Feedback"."""
    places: dict[str, int] = {}
    kind = ""
    pointers = {pointer.line for pointer in index.pointers}
    for number, line in enumerate(index.outline.prose, 1):
        if (found := heading(line)) and found[0] > 1:
            named = (name for name, words in _HEADINGS.items() if re.match(words, found[1]))
            kind = next(named, "")
        goes_on = places.get(kind) == number - 1 and line.strip() and line[0].isspace()
        if kind and (number in pointers or goes_on):
            places[kind] = number
    return places


def _ends_in_a_list(index: Document) -> bool:
    ends_blank = not index.text.strip() or index.text.endswith("\n\n")
    return ends_blank or any(pointer.line == index.line_count for pointer in index.pointers[-1:])


def _pointer(index: str, topic: Document, limit: int) -> str:
    description = topic.frontmatter.text("description") if topic.frontmatter else ""
    return pointer_line(index, topic.path, _name(topic), description, limit)
