"""One review: gathering it, moving its mark on, and settling what waits."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.extract.inbox import Inbox, Lead, inboxes_under
from memcheck.extract.where import folder_to_write
from memcheck.gate.local import NO_STORE
from memcheck.gate.writer import locked
from memcheck.git.porcelain import Span
from memcheck.history.choice import store_and_entries
from memcheck.history.timeline import UNCOMMITTED, Timeline
from memcheck.host_paths.openclaw import shared_clone
from memcheck.phrase import Excerpt, Phrase
from memcheck.review.attention import Attention, Way, command
from memcheck.review.budgets import Gauge, gauges_of, nearly_full
from memcheck.review.changes import (
    Change,
    Stretch,
    changes_in,
    moment_of,
    of_commits,
    since,
    since_mark,
)
from memcheck.review.mark import Mark, read_mark, write_mark
from memcheck.review.sharing import Doubtful, in_the_clone
from memcheck.review.standing import standing
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.layout import CACHE_NAME
from memcheck.store.locate import locate

IF_RIGHT = Phrase("If it may stay as it is", "如果可以保持现状")
NO_SUCH_ID = Phrase(
    'Nothing that waits has the id "{id}", and nothing was changed. `memcheck review` lists the ids.',
    "没有编号为“{id}”的待处理项，没有改动任何内容。`memcheck review` 会列出编号。",
)
CANNOT_REJECT = Phrase(
    "{id} is not in the inbox, and nothing was changed. Run one of its commands, or --accept it.",
    "{id} 不在收件箱中，没有改动任何内容。请运行它附带的命令，或用 --accept 接受。",
)


class Pending(NamedTuple):
    lead: Lead
    inbox: Inbox


class Review(NamedTuple):
    """The review of one folder. `changes` are oldest first.

    `start` is what --since would take to show them again, and `mark` is for the next review.
    """

    timeline: Timeline
    changes: list[Change]
    pending: list[Pending]
    attention: list[Attention]
    gauges: list[Gauge]
    start: str
    is_cut: bool
    mark: Mark

    @property
    def folder(self) -> Path:
        return self.timeline.disk.root / self.timeline.disk.within


def reviews_of(path: Path | None, start: str | None, now: datetime) -> list[Review]:
    """Review a folder. Without one: this project's memory, and the shared clone that it uses."""
    disk, _ = store_and_entries(path, [])
    reviews = [review_of(disk, start, now)]
    if path is None:
        # Its inbox may be older than the store.
        if not (hosted := folder_to_write(None, Path.cwd())).is_relative_to(reviews[0].folder):
            reviews.append(review_of(locate(hosted, must_exist=False), _if_a_time(start, now), now))
        reviews = list(filter(_has_memory, reviews))
        is_sharing = not reviews or (reviews[0].folder / CACHE_NAME).exists()
        clone = shared_clone().resolve()
        is_other = all(it.timeline.disk.root != clone for it in reviews)
        if is_sharing and is_other and (clone / ".git").exists():
            reviews.append(
                review_of(locate(clone), _if_a_time(start, now) if reviews else start, now)
            )
    if not any(map(_has_memory, reviews)):
        raise MemcheckError(NO_STORE(paths=[str(disk.root / disk.asked)]))
    return reviews


def _if_a_time(start: str | None, now: datetime) -> str | None:
    """Return the start, unless it is a commit or a record, which only one store has."""
    return start if start and moment_of(start, now) else None


def _has_memory(review: Review) -> bool:
    return review.timeline.has_memory or bool(review.pending)


def review_of(disk: DiskSnapshot, start: str | None, now: datetime) -> Review:
    mark, folder = read_mark(disk), disk.root / disk.within
    stretch = since(disk, start, now) if start else since_mark(disk, mark)
    timeline, changes = stretch.timeline, changes_in(stretch)
    gauges = list(gauges_of(timeline))
    doubtful = list(Doubtful(stretch, timeline).among(changes))
    for other in _waiting_in(timeline, mark, is_since_mark=not start):
        doubtful += Doubtful(other, timeline).among(changes_in(other))
    found = [
        *in_the_clone(timeline, now),
        *doubtful,
        *standing(timeline, now),
        *nearly_full(gauges),
    ]
    attention = [
        it._replace(
            ways=[
                *it.ways,
                Way(IF_RIGHT, command("review", folder, *_since(start), "--accept", it.id)),
            ]
        )
        for it in {it.id: it for it in found}.values()
        if it.id not in mark.settled
    ]
    inboxes = inboxes_under(folder, [disk.root / store.root for store in timeline.tree.stores])
    uncommitted = (sign for it in changes if it.step.id == UNCOMMITTED for sign in it.signs)
    next_mark = Mark(
        now.isoformat(timespec="seconds"),
        (disk.repo and disk.repo.head) or "",
        {step.store: int(step.id) for step in timeline.steps if step.is_record},
        sorted(set(uncommitted)),
        sorted({it.step for it in attention} - {"", UNCOMMITTED}),
    )
    seen = set() if start else set(mark.seen)
    return Review(
        timeline,
        [change for change in changes if not change.signs <= seen],
        [Pending(lead, inbox) for inbox in inboxes for lead in inbox.leads],
        attention,
        gauges,
        start or mark.commit[:10] or mark.time,
        stretch.is_cut,
        next_mark,
    )


def _since(start: str | None) -> list[str]:
    return [f"--since={start}"] if start else []


def _waiting_in(timeline: Timeline, mark: Mark, *, is_since_mark: bool) -> Iterator[Stretch]:
    """Yield the steps, besides those asked for, that may have a change which waits."""
    disk = timeline.disk
    if mark.time and not is_since_mark:
        yield since_mark(disk, mark)
    yield Stretch(
        timeline, [it for it in timeline.steps if it.is_record and it.key in mark.waiting]
    )
    if disk.repo and (
        commits := [it for it in mark.waiting if it.isalnum() and disk.repo.commit_id(it)]
    ):
        yield of_commits(disk, Span(commits, alone=True))


def move_mark(review: Review) -> None:
    """Have the next review start where this one ends."""
    with locked(disk := review.timeline.disk):
        write_mark(disk, review.mark._replace(settled=read_mark(disk).settled))


def require_waiting(
    reviews: Sequence[Review], accepted: Collection[str], rejected: Collection[str]
) -> None:
    leads = {item.lead.memory.id for review in reviews for item in review.pending}
    others = {item.id: item for review in reviews for item in review.attention}
    for key in (*accepted, *rejected):
        if key not in leads and key not in others:
            raise MemcheckError(NO_SUCH_ID(id=Excerpt(key)))
        if key in rejected and key not in leads and not others[key].file:
            raise MemcheckError(CANNOT_REJECT(id=key))


def reject(pending: Pending) -> None:
    with locked(pending.inbox.snapshot):
        pending.inbox.again().settle([pending.lead.memory.id])


def settle(review: Review, accepted: Collection[str], rejected: Collection[str]) -> None:
    """Stop showing the accepted items that are not the inbox's, and discard the rejected ones."""
    with locked(disk := review.timeline.disk):
        for item in review.attention:
            if item.file and item.id in rejected:
                item.file.unlink(missing_ok=True)
        if ids := [item.id for item in review.attention if item.id in accepted]:
            mark = read_mark(disk)
            write_mark(disk, mark._replace(settled=[*mark.settled, *ids]))
