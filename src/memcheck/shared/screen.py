"""What an agent may read of shared memory: all but the entries that could harm it or its owner."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from memcheck.gate.engine import judge_tree
from memcheck.leaks.redact import Redactor
from memcheck.leaks.screen import reasons_to_withhold
from memcheck.markdown.outline import position
from memcheck.phrase import Phrase
from memcheck.rules.base import Finding, Options
from memcheck.rules.policy import Policy
from memcheck.shared.checkout import uncommitted_pages
from memcheck.shared.clone import Clone
from memcheck.shared.pages import CONFLICT_MARKER, EntryText, Page, family_of, is_part
from memcheck.snapshot.overlay import Overlay
from memcheck.store.shared import SHARED_NAMES

# It quotes nothing, since the title may be the poison.
WITHHELD = Phrase(
    "The entry at {path}:{line} is left out: {rule}. {message} Have a person mend it in {root}.",
    "{path}:{line} 的条目已被略去：{rule}。{message}请让人到 {root} 中修正。",
)
UNRESOLVED = Phrase(
    "{path}:{line}: conflict-marker. {message} {hint}",
    "{path}:{line}：conflict-marker。{message}{hint}",
)
NOT_TEXT = Phrase(
    "{path} is left out, since it is not a plain text file within the limits. Mend it in {root}.",
    "{path} 不是未超上限的纯文本文件，已被略去。请到 {root} 中修正。",
)
TOO_LONG = Phrase(
    "{path} has {count} lines, over the limit of {limit} (size-upgrade). `memcheck shared upgrade` "
    "splits it by category.",
    "{path} 有 {count} 行，超过了 {limit} 行的上限（size-upgrade）。"
    "运行 `memcheck shared upgrade` 可以按分类拆分。",
)
UNCOMMITTED = Phrase(
    "{paths}: edits in {root} are not committed, so no agent gets them. Commit them there, and the "
    "next sync sends them.",
    "{paths}：{root} 中有尚未提交的修改，其他智能体收不到。请在那里提交，下次同步时就会发送。",
)


def screened(clone: Clone) -> dict[str, Page]:
    """Return each file with its lines where they were, blank where something is withheld."""
    pages = clone.pages(clone.head)
    paths = [path for family in SHARED_NAMES for path in pages.paths(family)]
    readable = list(filter(pages.can_edit, paths))
    for path in sorted({*paths} - {*readable}):
        clone.notice(NOT_TEXT(path=path, root=clone.root))
    for finding in _conflicts({path: pages.original(path) for path in readable}):
        where = {"path": finding.path, "line": finding.line}
        clone.notice(UNRESOLVED(**where, message=finding.message, hint=finding.hint))
    redactor = clone.policy.redactor
    return {path: _without_harm(clone, path, pages[path], redactor) for path in readable}


def _conflicts(files: dict[str, bytes]) -> Sequence[Finding]:
    # Without the four, the rest would not be found to be a store.
    snapshot = Overlay(None, {f"{family}.md": b"" for family in SHARED_NAMES} | files)
    options = Options(frozenset({"conflict-marker"}), inline_exceptions=False)
    return judge_tree(snapshot, options, Policy()).findings


def _without_harm(clone: Clone, path: str, page: Page, redactor: Redactor) -> Page:
    text = page.text
    harms = sorted(reasons_to_withhold(text, redactor), key=lambda harm: harm.leak.start)
    harm_lines = [(position(text, harm.leak.start)[0], harm) for harm in harms]
    lines = text.split("\n")
    starts = [1, *(block.entry.line for block in page.blocks), len(lines) + 1]
    for start, end in pairwise(starts):
        if harm := next((harm for line, harm in harm_lines if start <= line < end), None):
            cause = {"rule": harm.kind, "message": harm.message}
            clone.notice(WITHHELD(path=path, line=start, root=clone.root, **cause))
            lines[start - 1 : end - 1] = [""] * (end - start)
    text = "\n".join(lines)
    has_markers = "<<<<<<<" in text or ">>>>>>>" in text
    return Page.parse(re.sub(CONFLICT_MARKER, "", text) if has_markers else text)


def standing(memory: dict[str, Page]) -> dict[str, Page]:
    """Return the files, blank where an entry was retracted."""

    def of(page: Page) -> Page:
        parts = (
            re.sub(".+", "", it.text + it.gap) if it.entry.is_withdrawn else it.text + it.gap
            for it in page.blocks
        )
        return Page.parse(page.intro + "".join(parts))

    return {path: of(page) for path, page in memory.items()}


def blocks_of(memory: dict[str, Page], family: str) -> Iterator[EntryText]:
    """Yield a family's entries roughly as written: those in an index came after the split."""
    for path in sorted(memory, key=is_part, reverse=True):
        if family_of(path) == family:
            yield from memory[path].blocks


def notice_upkeep(clone: Clone) -> None:
    """Warn of files that have grown too long, and of edits that were left uncommitted."""
    pages, limit = clone.pages(clone.head), clone.policy.limits.file_lines
    if clone.policy.levels.get("size-upgrade") != "off":
        for path in filter(pages.can_edit, pages.snapshot.files):
            if (count := pages[path].line_count) > limit:
                clone.notice(TOO_LONG(path=path, count=count, limit=limit))
    if paths := uncommitted_pages(clone):
        clone.notice(UNCOMMITTED(paths=paths, root=clone.root))
