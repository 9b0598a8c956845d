"""Small losses that look like accidents: a stale checkout, or two writers to one note."""

import re
from collections.abc import Collection, Sequence

from memcheck.loss.entry_diff import EntryDiff
from memcheck.store.entries import Entry
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.tree import Tree
from memcheck.text.tokens import terms

_TIDYING = (
    r"\b(?:prun(?:e|ed|ing)|clean(?:ed)? ?up|tid(?:y|ied)|obsolete|stale|consolidat\w+|dedup\w*|revert)\b"
    r"|清理|整理|精简|去重"
)
_MENDING = r"\b(?:remov|delet|correct)(?:e|ed|ing)?\b|删|刪|更正|修正"
_MEMORY = (
    r"(?<!in-)\bmemor(?:y|ies)\b(?! (?:us\w+|leaks?|limits?|footprint|alloc\w+))|\b(?:notes|docs)\b"
    r"|[记記][忆憶]|文档"
)
# What stands under these is struck off as the day goes on.
_OPEN_WORK = (
    r"(?i)to-?do|next|pending|tomorrow|\bopen\b|status|plan|待|下一步|明[天日]|状态|计划|进行中"
)
_TO_DO = r"(?i)^\[ \]|\b(?:todo|tbd|pending|in progress|waiting)\b|(?<![招接对期])待|进行中|稍后"
# A new entry with this share of a lost one's terms was written to correct it.
_SAME_SUBJECT = 0.25


def speaks_of_memory(message: str) -> bool:
    """Return whether a commit's message says that it tidies, or that it is about memory."""
    return re.search(f"{_TIDYING}|{_MEMORY}", message, re.I) is not None


def unexplained_topics(
    lost: Sequence[Entry], before: Tree, after: Tree, changed: Collection[str], message: str
) -> list[Entry]:
    """Return the topics deleted by a change to other files, which has nothing to do with them."""
    deleted = [it for it in lost if it.kind == "topic" and it.path not in after.snapshot.files]
    if not deleted or speaks_of_memory(message):
        return []
    roles = before.roles | after.roles
    others = [path for path in changed if roles.get(path) not in MEMORY_ROLES]
    subject = set(terms(" ".join((message, *others))))
    return [entry for entry in deleted if others and subject.isdisjoint(terms(entry.title))]


def overwritten_lines(
    lost: Sequence[Entry], diff: EntryDiff, before: Tree, message: str
) -> list[Entry]:
    """Return the entries gone from daily notes that the change otherwise only adds to.

    Whoever corrects a line, or strikes off a to-do, has read the note and meant the rest too.
    """

    def is_edit(entry: Entry) -> bool:
        own = set(terms(entry.text))
        shared = (own.intersection(terms(new.text)) for new in diff.fresh if new.path == entry.path)
        return bool(
            entry in diff.replaced
            or re.search(_TO_DO, entry.text)
            or re.search(_OPEN_WORK, " ".join(entry.above))
            or any(len(common) >= _SAME_SUBJECT * len(own) for common in shared)
        )

    if re.search(f"{_TIDYING}|{_MENDING}", message, re.I):
        return []
    unread = {it for it in lost if before.roles.get(it.path) is Role.DAILY and not is_edit(it)}
    edited = {entry.path for entry in diff.gone if entry not in unread}
    return [entry for entry in lost if entry in unread and entry.path not in edited]
