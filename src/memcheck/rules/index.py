"""index-line-length, index-link, index-orphan and size-upgrade."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator

from memcheck.markdown.links import Link, target_path
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Context, Finding
from memcheck.snapshot.base import folders_above, join
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.index import parse_pointer
from memcheck.store.layout import INDEX_NAME
from memcheck.store.reach import unreached_topics
from memcheck.store.roles import Role
from memcheck.store.tree import Tree

TOO_LONG = Phrase(
    "This pointer has {length} characters, over the limit of {limit}.",
    "这行指针有 {length} 个字符，超过了 {limit} 个的上限。",
)
SHORTEN = Phrase(
    "Cut {over} from the hook and keep the detail in the topic, or run `memcheck fix`.",
    "把说明缩短 {over} 个字符，细节写进主题文件；也可以运行 `memcheck fix`。",
)
NO_TARGET = Phrase(
    'This pointer leads to "{target}", which is not there.', "这行指针指向“{target}”，但它不存在。"
)
MEND_TARGET = Phrase(
    "Add the file (in git, `git add` it too), correct the link, or remove the pointer. If its "
    "words are all that is left of the memory, keep them as a bullet with no link.",
    "请添加该文件（在 git 中还需要 `git add`）、改正链接，或删除这行指针。"
    "如果这条记忆只剩下这行文字，请去掉链接，把文字留下。",
)
WRONG_CASE = Phrase(
    'This pointer says "{target}", but the file is named "{actual}".',
    "这行指针写的是“{target}”，但文件名是“{actual}”。",
)
MEND_CASE = Phrase(
    "Match the letter case: the link is broken on Linux.",
    "请让大小写一致：否则链接在 Linux 上会失效。",
)
ORPHAN = Phrase(
    "No index leads to this topic, so the agent will not find it.",
    "没有索引指向这个主题文件，智能体找不到它。",
)
ADD_POINTER = Phrase(
    'Add "- [Title]({target}) — hook" to {index}, or run `memcheck fix`.',
    "在 {index} 中加上“- [标题]({target}) — 说明”，或运行 `memcheck fix`。",
)
TOO_MANY_LINES = Phrase(
    "This file has {count} lines, over the limit of {limit}.",
    "这个文件有 {count} 行，超过了 {limit} 行的上限。",
)
SPLIT_SHARED = Phrase(
    "Run `memcheck shared upgrade` to split it by category.",
    "运行 `memcheck shared upgrade`，按分类拆分。",
)
SPLIT_INDEX = Phrase(
    "Move detail into topics, or run `memcheck fix` to move pointers into linked sub-indexes.",
    "把细节移进主题文件，或运行 `memcheck fix`，把指针移进相互链接的子索引。",
)


def line_length(document: Document, context: Context) -> Iterator[Finding]:
    if not context.tree.host_of(document.path).has_short_index:
        return
    limit = context.policy.limits.index_line_length
    for number, line in enumerate(document.outline.prose, 1):
        if len(line) > limit and (pointer := parse_pointer(line, number)):
            if pointer.length <= limit:
                continue
            # Rewording the hook, or renaming the topic, leaves it the same fault.
            name = pointer.links[0].target.rpartition("/")[2]
            words = re.sub(r"\]\([^()]*+\)", "", pointer.text)
            message = TOO_LONG(length=pointer.length, limit=limit)
            hint = SHORTEN(over=pointer.length - limit)
            yield Finding(
                document.path,
                number,
                message,
                hint,
                limit + 1,
                keys=(name, words),
                survives_move=True,
            )


def links(store: Store, context: Context) -> Iterator[Finding]:
    for index in context.tree.documents(store.paths(Role.INDEX) if store.host.has_index else ()):
        for pointer in index.pointers:
            for link in pointer.links:
                if fault := _link_fault(context.tree, index.path, link):
                    keys = (link.target.removeprefix("./"), link.title)
                    yield Finding(
                        index.path, link.line, *fault, link.start + 1, keys=keys, survives_move=True
                    )


def _link_fault(tree: Tree, index: str, link: Link) -> tuple[Phrase, Phrase] | None:
    snapshot = tree.snapshot
    path = target_path(index, link.target)
    if path is None or path in snapshot.files:
        return None
    target = Excerpt(link.target, 100)
    if (found := tree.find(path)) is not None:
        if unicodedata.normalize("NFC", found) == unicodedata.normalize("NFC", path):
            return None
        actual = posixpath.relpath("/" + found, "/" + posixpath.dirname(index))
        return WRONG_CASE(target=target, actual=actual), MEND_CASE
    if (cited := re.fullmatch(r"(.+?)(?::\d+(?:-\d+)?){1,2}", path)) and (
        cited[1] in snapshot.files or snapshot.has_unlisted(cited[1])
    ):
        return None  # src/app.py:12, as agents cite code
    as_written = join(posixpath.dirname(index), link.target)
    behind_link = not snapshot.symlinks.isdisjoint(folders_above(path))
    if as_written in snapshot.files or behind_link or snapshot.has_unlisted(path):
        return None
    return NO_TARGET(target=target), MEND_TARGET


def orphans(store: Store, context: Context) -> Iterator[Finding]:
    unreached = unreached_topics(context.tree, store)
    indexes = context.tree.documents(store.paths(Role.INDEX)) if unreached else []
    if any(
        re.search(r"\]\([^)\n]*\ufffd", index.text) for index in indexes if index.decoded.is_mixed
    ):
        return  # The link that cannot be read may be the one.
    for path in unreached:
        target = store.inner(path).replace(" ", "%20")
        hint = ADD_POINTER(target=target, index=store.index_path or join(store.root, INDEX_NAME))
        yield Finding(path, 1, ORPHAN, hint, whole_file=True)


def size(document: Document, context: Context) -> Iterator[Finding]:
    limit = context.policy.limits.file_lines
    if document.line_count > limit and context.tree.host_of(document.path).has_short_index:
        message = TOO_MANY_LINES(count=document.line_count, limit=limit)
        hint = SPLIT_SHARED if document.role is Role.SHARED else SPLIT_INDEX
        yield Finding(document.path, limit + 1, message, hint, whole_file=True)
