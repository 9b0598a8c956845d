"""The parts of memory that say how things are, as against what happened or is planned."""

import re
from collections.abc import Iterator

from memcheck.handoff.passages import Passage, cue_text, passages
from memcheck.handoff.path_status import MADE, status_of
from memcheck.store.daily import DATE
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.entries import MOMENT
from memcheck.store.roles import MEMORY_ROLES, Role, is_archived, serves_as_handoff

_LOGS = (Role.DAILY, Role.LOG, Role.HANDOFF)
_OPENING_LINES = 12
_REACH = 400
_PATH_OR_NAME = r"`[^`\s]*+`|(?<![!-~])(?=[!-~]*?[a-z][/.][a-z])[!-~]+"
_OUTDATED = (
    r"\b(?:supersed\w+|historical|obsolete|outdated|archived|deprecated)\b|过时|废弃|历史记录"
)
_ACCOUNT = (
    r"(?<![a-z])(?:history|changelog|completed?|done|progress|log|journal|report|plans?)(?![a-z])"
    r"|历史|变更|已完成|进展|进度|日志|报告|计划"
)
# A folder, or the last word of a file's name.
_NAMED_AS_ACCOUNT = rf"(?:{_ACCOUNT})[\W\d_]*(?:/|\.md$)"
_HEADED_AS_ACCOUNT = (
    rf"{_ACCOUNT}|{MOMENT}|{_OUTDATED}"
    r"|\b(?:changes|recent\w*|refactor\w*|fix(?:es|ed)|resolved|phase ?\d)\b|最近|重构|修复"
)
# Anywhere in a passage, these show that it tells what happened.
_TELLS = (
    r"\b(?:deleted|removed|renamed|retired|moved|replaced|dropped|gone|no longer|former\w*|legacy)\b"
    rf"|(?<!is )(?<!are )\bused to\b|{_OUTDATED}|{MOMENT}|~~|\[x\]|✅"
    r"|已经?删|删[除掉]?了|移除|改名|重命名|原来|原先|曾|不再|取代|替代"
)
# These show it only of their own clause. "Is documented in" is no history.
_DID = rf"→|->|\b(?:was|were|old|previous\w*)\b|(?<!is )(?<!are )(?<!be )(?:{MADE})"


def current_paths(store: Store) -> list[str]:
    """Return the files of a store that are no log, archive or account of some piece of work."""
    return [
        path
        for path, role in store.files.items()
        if role in MEMORY_ROLES and role not in _LOGS and not serves_as_handoff(path, role)
        if not (is_archived(inner := store.inner(path)) or DATE.search(inner))
        if not re.search(_NAMED_AS_ACCOUNT, inner.lower())
    ]


def current_matches(
    document: Document, pattern: re.Pattern[str]
) -> Iterator[tuple[re.Match[str], Passage]]:
    """Yield each match that its passage takes to be so now, and in this repository."""
    if re.search(_OUTDATED, cue_text(" ".join(document.lines[:_OPENING_LINES])[:2000])):
        return
    for passage in passages(document):
        matches = list(pattern.finditer(passage.text))
        # A match such as "../src/app.py" is known to lie in this repository.
        if not matches or passage._replace(text=pattern.sub("x", passage.text)).names_other_place:
            continue
        for match in matches:
            if not _tells_history(passage, match) and status_of(passage, *match.span()) != "absent":
                yield match, passage


def _tells_history(passage: Passage, match: re.Match[str]) -> bool:
    near = passage.text[max(match.start() - _REACH, 0) : match.end() + _REACH]
    clause = " ".join(passage.around(*match.span()))
    return any(
        # A path's own words, as in "src/old/log.py", say nothing.
        re.search(cues, cue_text(re.sub(_PATH_OR_NAME, " ", text)), re.ASCII)
        for cues, text in (
            (_TELLS, near),
            (_DID, clause),
            *((_HEADED_AS_ACCOUNT, heading) for heading in passage.above),
        )
    )
