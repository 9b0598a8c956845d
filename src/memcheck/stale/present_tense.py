"""The parts of memory that say how things are, as against what happened or is planned."""

import re
from collections.abc import Collection, Iterator

from memcheck.handoff.passages import Passage, cue_text, passages
from memcheck.handoff.path_status import GONE, MADE, status_of
from memcheck.store.daily import DATE
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.entries import MOMENT
from memcheck.store.roles import MEMORY_ROLES, Role, is_archived, serves_as_handoff

_LOGS = (Role.DAILY, Role.LOG, Role.HANDOFF)
_OPENING_LINES = 12
_OUTDATED = (
    r"\b(?:supersed\w+|historical|obsolete|outdated|archived|deprecated)\b|过时|废弃|历史记录"
)
# In a file's name or a heading.
_ACCOUNT = (
    r"(?<![a-z])(?:history|changelog|changes|completed?|done|progress|log|report|session|review"
    r"|audit|plan|migration|refactor\w*|fix(?:es|ed)?|resolved|phase ?\d)(?![a-z])"
    r"|历史|变更|已完成|进展|进度|日志|报告|计划|迁移|重构|修复|最近"
)
_PAST = (
    rf"{GONE}|{MADE}|{_OUTDATED}|\b(?:no longer|used to|former\w*|legacy|previous\w*|was|were)\b"
    r"|~~|\[x\]|✅|原来|原先|曾|不再|取代|替代"
)


def current_paths(store: Store) -> list[str]:
    """Return the files of a store that are no log, archive or account of some piece of work."""
    return [
        path
        for path, role in store.files.items()
        if role in MEMORY_ROLES and role not in _LOGS and not serves_as_handoff(path, role)
        if not (is_archived(inner := store.inner(path)) or DATE.search(inner))
        if not re.search(_ACCOUNT, inner.lower())
    ]


def current_matches(
    document: Document, pattern: re.Pattern[str]
) -> Iterator[tuple[re.Match[str], Passage]]:
    """Yield each match that its passage takes to be so now, and in this repository."""
    if re.search(_OUTDATED, cue_text(" ".join(document.lines[:_OPENING_LINES])[:2000])):
        return
    for passage in passages(document):
        matches = list(pattern.finditer(passage.text))
        if matches and not (_tells_history(passage, matches) or passage.names_other_place):
            current = (it for it in matches if status_of(passage, *it.span()) != "absent")
            yield from ((match, passage) for match in current)


def _tells_history(passage: Passage, matches: Collection[re.Match[str]]) -> bool:
    # A path's own words, as in "src/old/log.py", say nothing.
    words = cue_text(re.sub(r"`[^`\s]*`", " ", next(iter(matches)).re.sub(" ", passage.text)))
    if re.search(f"{_PAST}|{MOMENT}", words, re.ASCII):
        return True
    return any(re.search(f"{_ACCOUNT}|{MOMENT}|{_OUTDATED}", it, re.ASCII) for it in passage.above)
