"""What a stretch of a store's past added, changed and removed, as its agents would find it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.git.porcelain import Span
from memcheck.history.choice import steps_in_scope
from memcheck.history.timeline import UNCOMMITTED, Event, Step, Timeline, events, signs_of
from memcheck.phrase import Excerpt, Phrase
from memcheck.review.mark import Mark, hashed
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.entries import Entry
from memcheck.store.roles import Role, is_archived

# Where nothing says where to start, the commits of the last busy week are read, within these bounds.
FEWEST_COMMITS, MOST_COMMITS = 50, 200
_WEEK = timedelta(days=7)

BAD_START = Phrase(
    '"{text}" is no date, commit or record of {folder}. Give --since a day such as 2026-03-04, a '
    "span such as 7d, or a commit such as HEAD~5.",
    "“{text}”不是日期，也不是 {folder} 的提交或记录。--since 可以是 2026-03-04 这样的日期、"
    "7d 这样的时长，或 HEAD~5 这样的提交。",
)


class Change(NamedTuple):
    """An entry as it became, or as it was when `removed`. `before` is what a `changed` one was."""

    action: Literal["added", "changed", "removed"]
    entry: Entry
    before: Entry | None
    step: Step
    author: str
    signs: frozenset[str]
    is_in_a_note: bool
    is_retraction: bool = False


class Stretch(NamedTuple):
    """Some of a timeline's steps. It `is_cut` if older commits were not read."""

    timeline: Timeline
    steps: Sequence[Step]
    is_cut: bool = False


def since_mark(disk: DiskSnapshot, mark: Mark) -> Stretch:
    """Return what came after a review. If its commit is gone, the stretch is as for a first one."""
    known = disk.repo.commit_id(mark.commit) if disk.repo and mark.commit else None
    timeline = Timeline(disk, span=Span(known=[known]) if known else Span(latest=MOST_COMMITS))
    steps = [
        it
        for it in timeline.steps
        if not it.is_record or int(it.id) > mark.records.get(it.store, 0)
    ]
    if known or len(commits := [it for it in steps if it.is_commit]) <= FEWEST_COMMITS:
        return Stretch(timeline, steps)
    start = datetime.fromisoformat(commits[-1].date) - _WEEK
    older = {it.id for it in commits[:-FEWEST_COMMITS] if datetime.fromisoformat(it.date) < start}
    return Stretch(
        timeline, [it for it in steps if it.id not in older], bool(older) or _is_full(timeline)
    )


def since(disk: DiskSnapshot, start: str, now: datetime) -> Stretch:
    """Return what came after a time, a commit or a record."""
    if moment := moment_of(start, now):
        timeline = Timeline(disk, span=Span(since=moment))
        steps = (
            it
            for it in timeline.steps
            if not it.is_record or datetime.fromisoformat(it.date) >= moment
        )
        return Stretch(timeline, list(steps))
    commit = disk.repo.commit_id(start) if disk.repo else None
    if not commit and not start.isdecimal():
        raise MemcheckError(BAD_START(text=Excerpt(start), folder=disk.root / disk.within))
    timeline = Timeline(disk, span=Span(known=[commit] if commit else ()))
    return Stretch(timeline, steps_in_scope(timeline, commit or start, None))


def of_commits(disk: DiskSnapshot, span: Span) -> Stretch:
    timeline = Timeline(disk, span=span if span.alone else span._replace(latest=MOST_COMMITS))
    return Stretch(timeline, timeline.steps, _is_full(timeline))


def _is_full(timeline: Timeline) -> bool:
    return len({step.id for step in timeline.steps if step.is_commit}) >= MOST_COMMITS


def moment_of(text: str, now: datetime) -> datetime | None:
    if span := re.fullmatch(r"(\d{1,3})([dw])", text):
        return now - timedelta(days=int(span[1]) * (7 if span[2] == "w" else 1))
    with suppress(ValueError):
        if "-" in text:  # A commit's id may be all digits.
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=moment.tzinfo or now.tzinfo)
    return None


def changes_in(stretch: Stretch) -> list[Change]:
    """Return the changes, oldest first. To move an entry is none, but to archive it removes it."""
    timeline = stretch.timeline
    steps = [step._replace(paths=list(_loaded(step, timeline))) for step in stretch.steps]
    writers = _last_writers(timeline)
    found = (_change(event, timeline, writers) for event in events(timeline, steps))
    return [change for change in found if change]


def _loaded(step: Step, timeline: Timeline) -> Iterator[str]:
    """Yield the step's files but for archives. Of a record in git, only those that git ignores."""
    roots = sorted((store.root for store in timeline.tree.stores), key=len, reverse=True)
    for path in step.paths:
        root = next((root for root in roots if path.startswith(f"{root}/")), "")
        is_told_by_git = step.is_record and timeline.disk.repo and path not in timeline.ignored
        if not is_told_by_git and not is_archived(path[len(root) :]):
            yield path


def _last_writers(timeline: Timeline) -> dict[str, str]:
    """Return who has written each file since the last commit, where the records know just one."""
    writers = defaultdict(set)
    for step in timeline.steps:
        if step.is_record and timeline.disk.repo and step.head == timeline.disk.repo.head:
            for path in step.paths if step.id != "1" else ():  # The first has every file.
                writers[path].add(step.author)
    return {path: names.pop() for path, names in writers.items() if len(names) == 1}


def _change(event: Event, timeline: Timeline, writers: dict[str, str]) -> Change | None:
    action, entry, step, before = event
    if action == "moved" or (entry.is_withdrawn and (before is None or before.is_withdrawn)):
        return None
    author = writers.get(entry.path, "") if step.id == UNCOMMITTED else step.signer or step.author
    signs = frozenset(hashed(*sign) for sign in signs_of(event))
    is_note = timeline.roles.get(entry.path) in (Role.DAILY, Role.NOTE)
    change = Change(action, entry, before, step, author, signs, is_note)
    if before and entry.is_withdrawn:
        return change._replace(action="removed", entry=before, before=None, is_retraction=True)
    return (
        change._replace(action="added", before=None) if before and before.is_withdrawn else change
    )
