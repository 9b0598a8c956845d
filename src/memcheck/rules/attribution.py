"""shared-attribution: a changed entry's stamp should say who changed it, and when."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

from memcheck.git.log import Commit
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Change, Context, Finding
from memcheck.store.roles import Role
from memcheck.store.shared import SharedEntry, Stamp
from memcheck.store.tree import Tree

# Agents live in different time zones.
_SLACK = timedelta(days=1)
_SIGNED_SUBJECT = r"\s*(?:🧠\s*\[([^\]\n]+)\]|\[([^\]\n]+)\]\s*更新)"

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
            for fault, message in _faults(entry.title, entry.stamp, was, today, agent):
                keys = (f"{fault} {entry.title}",)
                yield Finding(document.path, entry.stamp.line, message, hint, keys=keys)


def _entries_in(tree: Tree) -> Iterator[SharedEntry]:
    for document in tree.documents(
        path for path, role in tree.roles.items() if role is Role.SHARED
    ):
        yield from document.shared_entries


def _words(entry: SharedEntry) -> str:
    """Return an entry's bare body, so that moving, retitling or rewrapping it changes no author."""
    return "".join(entry.body.split())


def _faults(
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
    if signed := re.match(_SIGNED_SUBJECT, commit.message):
        return (signed[1] or signed[2]).strip()
    is_agent = any(stamp.agent.casefold() == commit.author.casefold() for stamp in stamps)
    return commit.author if is_agent or re.match(r"(?i)agent[-_]\S+$", commit.author) else None
