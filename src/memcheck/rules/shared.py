"""shared-entry, shared-layout and shared-attribution."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

from memcheck.git.log import Commit
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Change, Context, Finding
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.reach import reachable
from memcheck.store.roles import Role
from memcheck.store.shared import SharedEntry, Stamp, parse_stamp, signer
from memcheck.store.tree import Tree

HEADING = Phrase(
    'Start the entry with "## [category] title".', "条目的第一行请写成“## [分类] 标题”。"
)
STAMP = Phrase(
    'End the entry with "_Updated: YYYY-MM-DD by agent-id_".',
    "条目的最后一行请写成“_更新：YYYY-MM-DD by agent-id_”。",
)
NO_CATEGORY = Phrase('The entry "{title}" has no category.', "条目“{title}”没有分类。")
NO_TITLE = Phrase("This entry has no title.", "这个条目没有标题。")
NO_HEADING = Phrase("This stamp belongs to no entry.", "这行署名不属于任何条目。")
NO_STAMP = Phrase('The entry "{title}" has no valid stamp.', "条目“{title}”没有有效的署名。")
NO_SUCH_DAY = Phrase(
    'The stamp of "{title}" has an impossible date.', "条目“{title}”的署名日期不存在。"
)
NO_TEXT = Phrase('The entry "{title}" has no text.', "条目“{title}”没有内容。")
TOO_LONG = Phrase(
    'The entry "{title}" has {count} lines, over the limit of {limit}.',
    "条目“{title}”有 {count} 行，超过了 {limit} 行的上限。",
)
LENGTH = Phrase(
    "Say it in 1 to {limit} lines, or make it two entries.",
    "请用 1 到 {limit} 行写完，或拆成两个条目。",
)
STRAY_TEXT = Phrase(
    'There is text after the stamp of "{title}".', "条目“{title}”的署名后面还有文字。"
)
MOVE_TEXT = Phrase(
    'Move it above the stamp, or give it its own "## [category] title" and stamp.',
    "把它移到署名之前，或为它加上自己的“## [分类] 标题”和署名。",
)
NEW_FILE = Phrase(
    "Shared memory has no such file, so other agents will not read it.",
    "共享记忆里没有这个文件，其他智能体不会读它。",
)
USE_THE_FOUR = Phrase(
    "Move its entries into USER.md, KNOWLEDGE.md, RULES.md or TOOLS.md.",
    "请把其中的条目移到 USER.md、KNOWLEDGE.md、RULES.md 或 TOOLS.md。",
)
REMOVED = Phrase(
    "This change removes a file that every agent reads.", "这次改动删除了所有智能体都要读的文件。"
)
PUT_BACK = Phrase(
    "Put it back, with `git restore --source=HEAD --staged --worktree` and its path.",
    "请恢复它：运行 `git restore --source=HEAD --staged --worktree`，后面加上它的路径。",
)
# Agents live in different time zones.
_SLACK = timedelta(days=1)
STALE = Phrase(
    'The entry "{title}" changed, but its stamp still says {date}.',
    "条目“{title}”改动了，署名日期却还是 {date}。",
)
FUTURE = Phrase(
    'The stamp of "{title}" says {date}, which is in the future.',
    "条目“{title}”的署名日期 {date} 还没有到。",
)
OTHER_AGENT = Phrase(
    'The entry "{title}" is stamped by {stamped}, but {agent} changed it.',
    "条目“{title}”的署名是 {stamped}，改动它的却是 {agent}。",
)
RESTAMP = Phrase(
    'End it with "_Updated: {today} by {agent}_", as `memcheck shared write` does.',
    "请把最后一行改为“_更新：{today} by {agent}_”；`memcheck shared write` 会自动这样做。",
)


def entries(document: Document, context: Context) -> Iterator[Finding]:
    found = document.shared_entries
    introduction = document.outline.prose[: found[0].line - 1 if found else None]
    for number, text in enumerate(introduction, 1):
        if parse_stamp(text, number):
            yield Finding(document.path, number, NO_HEADING, HEADING, keys=("heading",))
    limit = context.policy.limits.shared_entry_lines
    for entry in found:
        for fault, line, message, hint in _faults(entry, limit):
            keys = (f"{fault} {entry.title}", f"{fault} {entry.body}")
            yield Finding(document.path, line, message, hint, keys=keys, survives_move=True)


def _faults(entry: SharedEntry, limit: int) -> Iterator[tuple[str, int, Phrase, Phrase]]:
    title = Excerpt(entry.title)
    if not entry.title:
        yield "title", entry.line, NO_TITLE, HEADING
    elif not entry.category:
        yield "category", entry.line, NO_CATEGORY(title=title), HEADING
    count = entry.body.count("\n") + 1
    if not entry.body:
        yield "length", entry.line, NO_TEXT(title=title), LENGTH(limit=limit)
    elif count > limit:
        message = TOO_LONG(title=title, count=count, limit=limit)
        yield "length", entry.line, message, LENGTH(limit=limit)
    if entry.stamp is None:
        yield "stamp", entry.line, NO_STAMP(title=title), STAMP
    elif not _is_a_day(entry.stamp.date):
        yield "stamp", entry.stamp.line, NO_SUCH_DAY(title=title), STAMP
    if entry.stray_line:
        yield "stray", entry.stray_line, STRAY_TEXT(title=title), MOVE_TEXT


def _is_a_day(text: str) -> bool:
    try:
        date.fromisoformat(text)
    except ValueError:
        return False
    return True


def stray_files(store: Store, context: Context) -> Iterator[Finding]:
    if store.kind != "shared":
        return
    shared = store.paths(Role.SHARED)
    top = [path for path in shared if path.rpartition("/")[0] == store.root]
    parts = set(shared) - set(top)
    if parts:  # files split by category count once the file they came from links to them
        parts -= set(reachable(context.tree, store, top))
    for path in sorted({*parts, *store.paths(Role.NOTE, Role.DAILY)}):
        yield Finding(path, 1, NEW_FILE, USE_THE_FOUR, whole_file=True)


def removed_files(change: Change, context: Context) -> Iterator[Finding]:
    moved = {old: new for new, old in change.renames.items()}
    for store in change.parents[0].stores:
        for path in store.paths(Role.SHARED):
            in_every_parent = all(path in parent.roles for parent in change.parents)
            if in_every_parent and context.tree.roles.get(moved.get(path, path)) is not Role.SHARED:
                yield Finding(path, 1, REMOVED, PUT_BACK, keys=(path.rpartition("/")[2],))


def attribution(change: Change, context: Context) -> Iterator[Finding]:
    tree = context.tree
    paths = [path for path in sorted(context.focus or ()) if tree.roles.get(path) is Role.SHARED]
    if not paths:
        return
    earlier = [entry for parent in change.parents for entry in _entries_in(parent)]
    # A store that is brought into git for the first time is the work of many.
    if not any(store.kind == "shared" for parent in change.parents for store in parent.stores):
        return
    said = {_words(entry) for entry in earlier}
    stamps = {entry.title: entry.stamp for entry in earlier if entry.stamp}
    signed = {(_words(entry), entry.stamp[:2]) for entry in earlier if entry.stamp}
    today = _day_of(change.commit, context)
    agent = _committing_agent(change.commit, list(stamps.values()))
    hint = RESTAMP(today=today or "YYYY-MM-DD", agent=Excerpt(agent or "agent-id"))
    for document in tree.documents(paths):
        for entry in document.shared_entries:
            if entry.stamp is None or (_words(entry), entry.stamp[:2]) in signed:
                continue
            was = None if _words(entry) in said else stamps.get(entry.title)
            for fault, message in _stamp_faults(entry.title, entry.stamp, was, today, agent):
                keys = (f"{fault} {entry.title}",)
                yield Finding(document.path, entry.stamp.line, message, hint, keys=keys)


def _entries_in(tree: Tree) -> Iterator[SharedEntry]:
    for document in tree.documents(it for it, role in tree.roles.items() if role is Role.SHARED):
        yield from document.shared_entries


def _words(entry: SharedEntry) -> str:
    """Return an entry's bare body, so that moving, retitling or rewrapping it changes no author."""
    return "".join(entry.body.split())


def _stamp_faults(
    title: str, stamp: Stamp, was: Stamp | None, today: date | None, agent: str | None
) -> Iterator[tuple[str, Phrase]]:
    shown = Excerpt(title)
    if today and stamp.date > (today + _SLACK).isoformat():
        yield "future", FUTURE(title=shown, date=stamp.date)
    elif was and today and stamp.date <= was.date and stamp.date < (today - _SLACK).isoformat():
        yield "stale", STALE(title=shown, date=stamp.date)
    if agent and stamp.agent.casefold() != agent.casefold():
        yield "agent", OTHER_AGENT(title=shown, stamped=Excerpt(stamp.agent), agent=Excerpt(agent))


def _day_of(commit: Commit | None, context: Context) -> date | None:
    """Return the author's date, which a write keeps however long it stays pending."""
    if commit and commit.date:
        with suppress(ValueError):
            return datetime.fromisoformat(commit.date).date()
    return context.options.now.date() if context.options.now else None


def _committing_agent(commit: Commit | None, stamps: Sequence[Stamp]) -> str | None:
    """Return the agent's id in the subject, else the author if that is an agent, not a person."""
    if commit is None:
        return None
    if agent := signer(commit.message):
        return agent
    is_agent = any(stamp.agent.casefold() == commit.author.casefold() for stamp in stamps)
    return commit.author if is_agent or re.match(r"(?i)agent[-_]\S+$", commit.author) else None
