"""The part of `duplicate` that needs no likeness: a repeated pointer or shared title."""

from collections.abc import Iterator

from memcheck.markdown.links import target_path
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Context
from memcheck.rules.finding import Finding, Place
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.roles import Role
from memcheck.store.shared import title_key

SAME_POINTER = Phrase(
    'The index already points to "{target}", on line {line}.',
    "索引的第 {line} 行已经指向“{target}”。",
)
KEEP_ONE_POINTER = Phrase("Keep one of the two pointers.", "两行指针只保留一行。")
SAME_TITLE = Phrase(
    'There is already an entry titled "{title}", on line {line}.',
    "第 {line} 行已经有标题为“{title}”的条目。",
)
UPDATE_OR_RETITLE = Phrase(
    "Update that entry instead, or give this one a title that says how it differs.",
    "请改为更新那个条目，或给这个条目换一个能体现区别的标题。",
)


def repeated_pointers(store: Store, context: Context) -> Iterator[Finding]:
    for index in _in_focus(store, context, Role.INDEX):
        first_lines: dict[tuple[str | None, str], int] = {}
        for pointer in index.pointers:
            target = pointer.links[0].target
            place = target_path(index.path, target) or target, target.partition("#")[2]
            if (line := first_lines.setdefault(place, pointer.line)) != pointer.line:
                yield Finding(
                    index.path,
                    pointer.line,
                    SAME_POINTER(target=Excerpt(target), line=line),
                    KEEP_ONE_POINTER,
                    related=(Place(index.path, line),),
                    keys=(target, pointer.links[0].title),
                )


def repeated_titles(store: Store, context: Context) -> Iterator[Finding]:
    for document in _in_focus(store, context, Role.SHARED):
        first_lines: dict[str, int] = {}
        for entry in document.entries:
            title = title_key(entry.title)
            if title and (line := first_lines.setdefault(title, entry.line)) != entry.line:
                yield Finding(
                    entry.path,
                    entry.line,
                    SAME_TITLE(title=Excerpt(entry.title), line=line),
                    UPDATE_OR_RETITLE,
                    related=(Place(entry.path, line),),
                    keys=(title,),
                )


def _in_focus(store: Store, context: Context, role: Role) -> list[Document]:
    paths = store.files if context.focus is None else context.focus
    return context.tree.documents(path for path in paths if store.files.get(path) is role)
