"""SHARED_MEMORY_CACHE.md, the digest that an agent reads at the start of each session."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from memcheck.phrase import Language, Phrase
from memcheck.shared.clone import Clone
from memcheck.shared.pages import EntryText, Page
from memcheck.shared.screen import blocks_of, standing
from memcheck.state import save
from memcheck.store.layout import CACHE_NAME
from memcheck.store.shared import SHARED_NAMES

CACHE_FORMAT = 1
ENTRIES_A_FILE = 20
_RULES = "RULES.md"
_LIST_ITEM = r"(?m)^(?:[-*+]|\d+[.)、]) .*(?:\n +\S.*)*"

TITLE = Phrase("Shared memory", "共享记忆摘要")
ABOUT = Phrase(
    "Written by `memcheck shared`; edits here are overwritten. It has every rule, and the {limit} "
    "most recently updated entries of each other file. `memcheck shared search WORDS` finds the rest.",
    "由 `memcheck shared` 生成，在这里的修改会被覆盖。规则全部收录，其他文件各收录最近更新的 {limit} 条，"
    "其余的可用 `memcheck shared search 关键词` 查找。",
)
LEFT_OUT = Phrase(
    "{count} older {count:entry is|entries are} left out.", "另有 {count} 条较早的条目未收录。"
)
WITHHELD = Phrase(
    "Rules in {path} are withheld as unsafe. Tell the owner: `memcheck shared read` says why.",
    "{path} 中有规则因不安全而被略去。请告知主人：`memcheck shared read` 会说明原因。",
)


class Digest(NamedTuple):
    """How many entries of each file are in the cache, and how many are not."""

    path: Path
    kept: dict[str, int]
    left_out: dict[str, int]


def write_cache(
    clone: Clone, memory: dict[str, Page], workspace: Path, language: Language
) -> Digest:
    digest = Digest(workspace / CACHE_NAME, {}, {})
    lines = [
        f"<!-- memcheck shared cache, format {CACHE_FORMAT} -->",
        f"# {TITLE.render(language)}\n",
        ABOUT(limit=ENTRIES_A_FILE).render(language),
    ]
    in_force = standing(memory)
    for family in SHARED_NAMES:
        name, blocks = f"{family}.md", _newest_first(list(blocks_of(in_force, family)), clone.now)
        # A rule binds however old it is.
        digest.kept[name] = len(blocks if name == _RULES else blocks[:ENTRIES_A_FILE])
        digest.left_out[name] = len(blocks) - digest.kept[name]
        unlisted = list(_unlisted_rules(clone, memory, language)) if name == _RULES else []
        lines += [f"\n## {name}\n", *unlisted] if blocks or unlisted else []
        lines += [line for block in blocks[: digest.kept[name]] for line in _item(block)]
        if digest.left_out[name]:
            lines.append("\n" + LEFT_OUT(count=digest.left_out[name]).render(language))
    content = ("\n".join(lines).rstrip() + "\n").encode(errors="replace")
    with suppress(OSError):
        if digest.path.read_bytes() == content:
            return digest
    save(digest.path, content, durable=False)
    return digest


def _unlisted_rules(clone: Clone, memory: dict[str, Page], language: Language) -> Iterator[str]:
    """Yield a line on the rules that are withheld, and those written as a list above the entries."""
    pages = clone.pages(clone.head)
    for path in pages.paths("RULES"):
        if path not in memory or len(memory[path].blocks) < len(pages[path].blocks):
            yield WITHHELD(path=path).render(language)
    yield from listed_rules(memory[_RULES]) if _RULES in memory else ()


def listed_rules(page: Page) -> list[str]:
    """Return the rules that stand as a list above the entries of RULES.md."""
    return [item for item in re.findall(_LIST_ITEM, page.intro) if "](RULES/" not in item]


def rules_in(cache: str) -> list[str]:
    """Return each rule in the text of a cache, and any line about those that it lacks."""
    section = cache.partition(f"\n## {_RULES}\n")[2].partition("\n## ")[0]
    return [item.rstrip() for item in re.findall(r"(?m)^\S.*(?:\n .*)*", section)]


def _newest_first(blocks: list[EntryText], now: datetime) -> list[EntryText]:
    """Sort entries newest first; within a day, the later in the file. A future date is no date."""
    latest = (now + timedelta(days=1)).date().isoformat()

    def day(block: EntryText) -> str:
        stamp = block.entry.stamp
        return stamp.date if stamp and stamp.date <= latest else ""

    return sorted(blocks, key=day)[::-1]


def _item(block: EntryText) -> Iterator[str]:
    entry = block.entry
    stamp = f" ({entry.stamp.date}, {entry.stamp.agent})" if entry.stamp else ""
    category = f"[{entry.category}] " if entry.category else ""
    yield f"- **{category}{entry.title}**{stamp}"
    # Four spaces, so that no line of an entry reads as a heading or another item of the digest.
    yield from (f"    {line}" for line in entry.body.split("\n"))
