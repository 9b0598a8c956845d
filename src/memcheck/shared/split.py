"""The upgraded layout: a folder with a file for each category, and an index left behind."""

import re

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase
from memcheck.shared.merge import place_for
from memcheck.shared.pages import EntryText, Pages, is_part
from memcheck.store.compose import is_reserved, name_words, numbered
from memcheck.text.decode import decode

_NAME_LENGTH = 40
_POINTER_LINE = r"- \[.*\]\(.*\.md\)"

DAMAGED = Phrase(
    "{path} has bytes that are not valid text, which moving would lose. Mend them, then try again.",
    "{path} 含有无效的字节，移动条目会丢失它们。请先修复，再重试。",
)


def split_family(pages: Pages, family: str, limit: int) -> None:
    """File the index's own entries by category, and what a part holds beyond `limit` lines."""
    moving: list[EntryText] = []
    for path in reversed(pages.paths(family)):
        page = pages[path]
        kept = _fitting(page.intro, page.blocks, limit) if is_part(path) else 0
        if page.blocks[kept:]:
            if decode(pages.original(path)).damaged:
                raise MemcheckError(DAMAGED(path=path))
            moving += page.blocks[kept:]
            del page.blocks[kept:]
    top = pages.top(family)
    for block in moving:
        path = place_for(pages, top, block.entry.category)
        if path == top or pages[path].line_count + block.text.count("\n") + 2 > limit:
            path = _new_part(pages, top, block.entry.category)
        pages[path].append(block)


def _fitting(intro: str, blocks: list[EntryText], limit: int) -> int:
    """Return how many entries end within the limit. The first always stays."""
    line = intro.count("\n") + 1
    for number, block in enumerate(blocks):
        if number and line + block.text.count("\n") > limit:
            return number
        line += (block.text + block.gap).count("\n")
    return len(blocks)


def _new_part(pages: Pages, top: str, category: str) -> str:
    folder = top[:-3]
    name = "-".join(name_words(category))[:_NAME_LENGTH].rstrip("-") or "other"
    name = f"on-the-{name}" if is_reserved(name) else name
    taken = {path.casefold() for path in pages.paths(folder.upper())}
    name = next(name for name in numbered(name) if f"{folder}/{name}.md".casefold() not in taken)
    path = f"{folder}/{name}.md"
    label = re.sub(r"[\[\]`<>]", "", category) or name
    pages[path].set_intro(f"# {folder}: {label}\n")
    index = pages[top]
    intro = index.intro.rstrip()
    gap = "\n" if re.fullmatch(_POINTER_LINE, intro.rpartition("\n")[2]) else "\n\n"
    index.set_intro(f"{intro}{gap}- [{label}]({path})\n".lstrip("\n"))
    return path
