"""The parts of memory that say how things are, as against what happened or is planned."""

import re
from collections.abc import Iterator

from memcheck.handoff.passages import Passage, cue_text, passages
from memcheck.handoff.path_status import MADE
from memcheck.store.daily import DATE
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.entries import MOMENT
from memcheck.store.roles import MEMORY_ROLES, Role, is_archived, serves_as_handoff

_LOGS = (Role.DAILY, Role.LOG)
_OPENING_LINES = 12
_REACH = 400
_PATH_OR_NAME = r"`[^`\s]*+`|(?<![!-~])(?=[!-~]*?[a-z][/.][a-z])[!-~]+"
_OUTDATED = (
    r"\b(?:supersed\w+|historical|obsolete|outdated|archived|deprecated)\b|过时|废弃|历史记录"
)
# Near a file's top: said of the file itself, by its title, a label or a line's first word.
_ALL_OUTDATED = (
    rf"^(?:# .*|\W*(?:(?:status|description|note|状态)\W*|this \w+ (?:is|was) |本文.{{0,4}}|已)?)"
    rf"(?:{_OUTDATED})"
)
_ACCOUNT = (
    r"(?<![a-z])(?:history|changelog|completed?|done|progress|log|journal|report|plans?)"
    r"|历史|变更|已完成|进展|进度|日志|报告|计划"
)
# A folder, or the last word of a file's name.
_NAMED_AS_ACCOUNT = rf"(?:{_ACCOUNT})[\W\d_]*(?:/|\.md$)"
_HEADED_AS_ACCOUNT = (
    rf"^[\W\d]*(?:[a-z]+ |[^ -~]*)(?:{_ACCOUNT}|changes|fixes|记录)[\W\d]*$|{MOMENT}|{_OUTDATED}"
    r"|^[\W\d]*(?:completed|done|recent|previous|fixed|resolved|refactor|phase ?\d)"
    r"|最近|已完成|重构|修复"
)
_GONE = r"(?:deleted|removed|renamed|retired|moved|replaced|dropped)\b"
# Anywhere in a passage, these show that it tells what happened. "Is removed by" tells a rule.
_TELLS = (
    rf"(?<![\w-])(?<!are )(?<!be ){_GONE}(?! (?:by|when|after|on each|nightly|daily)\b)"
    r"|\b(?:gone|no longer|former\w*|legacy|used to (?:be|live|come|have|hold|sit))\b"
    rf"|\b(?:is|are) (?:{_OUTDATED})|{MOMENT}|~~|\[x\]|✅"
    r"|已经?[删废]|删[除掉]?了|移除|改名|重命名|原来|原先|曾|不再|取代|替代"
)
# These show it only of their own clause, in which "@" stands for each path and "!" for this one.
_DID = (
    rf"\b(?:was|were|previous\w*)\b|(?<!is )(?<!are )(?<!be )(?:{MADE})|{_OUTDATED}|不存在"
    r"|\b(?:old|no)\W+(?:\w+ )?!|! ?(?:→|->) ?@|@ ?(?:→|->) ?!"
)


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
    opening = (cue_text(line[:200]) for line in document.lines[:_OPENING_LINES])
    if any(re.search(_ALL_OUTDATED, line, re.ASCII) for line in opening):
        return
    for passage in passages(document):
        matches = list(pattern.finditer(passage.text))
        # A match such as "../src/app.py" is known to lie in this repository.
        if not matches or passage._replace(text=pattern.sub("x", passage.text)).names_other_place:
            continue
        yield from ((match, passage) for match in matches if not _tells_history(passage, match))


def _tells_history(passage: Passage, match: re.Match[str]) -> bool:
    near = passage.text[max(match.start() - _REACH, 0) : match.end() + _REACH]
    before, after = passage.around(*match.span())
    clause = f"{_words_of(before.removesuffix('`'))} ! {_words_of(after.lstrip('/`'))}"
    return any(
        re.search(cues, " ".join(text.split()), re.ASCII)
        for cues, text in (
            (_TELLS, _words_of(near)),
            (_DID, clause),
            *((f"{_HEADED_AS_ACCOUNT}|{_TELLS}", _words_of(it)) for it in passage.above),
        )
    )


def _words_of(text: str) -> str:
    """Return a text ready for cues. A path's own words, as in "src/old/log.py", say nothing."""
    return cue_text(re.sub(_PATH_OR_NAME, " @ ", text))
