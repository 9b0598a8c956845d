"""Small losses that look like accidents: a stale checkout, or two writers to one note."""

import re
from collections.abc import Collection, Sequence

from memcheck.store.entries import Entry
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.tree import Tree
from memcheck.text.tokens import terms

_SPEAKS_OF_TIDYING = (
    r"(?i)\b(?:remov|delet|drop|prun|clean|tidy|retir|obsolet|stale|consolidat|dedup|revert)"
    r"|删|刪|清理|整理|精简|合并|去重"
)
_SPEAKS_OF_MEMORY = r"(?i)memor|\bnotes?\b|\bdocs?\b|[记記][忆憶]|文档"


def unexplained_topics(
    lost: Sequence[Entry], before: Tree, after: Tree, changed: Collection[str], message: str
) -> list[Entry]:
    """Return the topics deleted by a change to other files, which has nothing to do with them."""
    others = [
        it for it in changed if (after.roles.get(it) or before.roles.get(it)) not in MEMORY_ROLES
    ]
    if not others or re.search(f"{_SPEAKS_OF_TIDYING}|{_SPEAKS_OF_MEMORY[4:]}", message):
        return []
    subject = set(terms(" ".join((message, *others))))
    return [
        entry
        for entry in lost
        if entry.kind == "topic" and entry.path not in after.snapshot.files
        if subject.isdisjoint(terms(entry.title))
    ]


def overwritten_lines(
    lost: Sequence[Entry], before: Tree, after: Tree, message: str
) -> list[Entry]:
    """Return the entries gone from daily notes, but for to-dos and what the message accounts for."""
    if re.search(_SPEAKS_OF_TIDYING, message):
        return []
    return [
        entry
        for entry in lost
        if before.roles.get(entry.path) is Role.DAILY and not entry.text.startswith("[")
    ]
