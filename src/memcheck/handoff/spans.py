"""The commits that a count in a handoff covers."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from memcheck.git.files import literal
from memcheck.git.history import HORIZON, History, LoggedCommit
from memcheck.handoff.count_claims import Count, claimed_counts
from memcheck.handoff.versions import Handoff
from memcheck.language.dates import past_days_in
from memcheck.phrase import Phrase

# A pause between commits that ends a session.
_PAUSE = timedelta(hours=3)

_SPAN = Phrase("{count} {where}", "{where}有 {count} 次")
_AT_LEAST = Phrase("at least {count} {where}", "{where}至少有 {count} 次")
_WITH_OWN = Phrase(
    "{span} ({before} before the commit that wrote the claim)",
    "{span}（不算写下这句话的提交是 {before} 次）",
)
_BETWEEN = Phrase("in {start}..{end}", "在 {start}..{end} 范围内")
_UP_TO = Phrase("up to {end}", "截至 {end} ")
_ON_DAY = Phrase("on {first}", "在 {first} 当天")
_ON_DAYS = Phrase("from {first} to {last}", "从 {first} 到 {last} ")
_IN_SESSION = Phrase("in the session that ends at {end}", "在截至 {end} 的会话中")
_NO_MERGES = Phrase("{where}, without merges", "{where}（不含合并）")


class CommitSpan(NamedTuple):
    """A run of commits. `is_cut` if a shallow clone hides its start, `is_capped` if too long."""

    steps: Sequence[LoggedCommit]
    where: Phrase
    is_cut: bool = False
    is_capped: bool = False
    ends_with_claim: bool = False

    @property
    def described(self) -> Phrase:
        count = len(self.steps)
        if self.is_capped:
            return _AT_LEAST(count=count, where=self.where)
        span = _SPAN(count=count, where=self.where)
        return _WITH_OWN(span=span, before=count - 1) if self.ends_with_claim else span


class Spans:
    """The spans that counts may mean. A place indexes the handoff's versions; -1 is uncommitted."""

    def __init__(self, handoff: Handoff, history: History) -> None:
        self._handoff = handoff
        self._history = history
        self._versions = handoff.versions
        self._latest = -1 if handoff.is_pending else 0
        self._counts: dict[int, list[Count]] = {}

    def named_by(self, count: Count) -> CommitSpan | None:
        """Return the range or day that a count names, else the commits since the last handoff."""
        if self._latest == 0 and not self._handoff.own_versions:
            return None  # written beyond the horizon
        place = self._written_at(count)
        if count.revisions:
            return self._range(count, place)
        if days := past_days_in(count.scope, self._day_of(place)):
            if re.search(r"\bsince\b|以来|起", count.scope):
                days.append(self._day_of(place))
            return self._days(days, self._end(place))
        return self._since_previous(count, place)

    def others(self, count: Count) -> Iterator[CommitSpan]:
        """Yield other spans that an honest writer may have counted. These only ever excuse."""
        place = self._written_at(count)
        if span := self.named_by(count):
            steps = [step for step in span.steps if len(step.parents) < 2]
            yield CommitSpan(steps, _NO_MERGES(where=span.where), span.is_cut)
        if count.revisions:
            return
        if days := past_days_in(count.scope, self._day_of(place)):
            yield self._days(days, self._history.tip)
            yield self._days(days, self._end(place), by_author=True)
            if not re.search(r"today|今[天日]", count.scope):
                return
        yield self._since_previous(count, place)
        yield self._between(None, self._end(place), count)  # the branch's total
        if place != self._latest and not self._is_correction(self._latest):
            yield self._since_previous(count, self._latest)
        if place + 1 < len(self._versions) and re.search("last session|上一?次", count.scope):
            yield self._since_previous(count, place + 1)
        # A correction follows the version that it corrects, and counts the same work.
        while place + 1 < len(self._versions) and self._is_correction(place):
            place += 1
            yield self._since_previous(count, place)
        if days := past_days_in(count.heading, self._day_of(place)):
            yield self._days(days, self._end(place))
        if place + 1 >= len(self._versions):
            yield self._last_session(place)

    def _written_at(self, count: Count) -> int:
        """Return the oldest version in the unbroken run of those that make this claim."""
        place = self._latest
        while place + 1 < len(self._versions) and self._has(place + 1, count):
            place += 1
        return place

    def _has(self, place: int, count: Count) -> bool:
        if place not in self._counts:
            passages = self._handoff.passages_at(self._versions[place])
            self._counts[place] = list(claimed_counts(passages))
        return any(
            (old.number, old.revisions) == (count.number, count.revisions)
            and (
                old.scope.strip() in count.scope
                or SequenceMatcher(None, old.scope, count.scope).ratio() > 0.8
            )
            for old in self._counts[place]
        )

    def _end(self, place: int) -> str:
        return self._history.tip if place < 0 else self._versions[place].step.id

    def _day_of(self, place: int) -> date:
        if place >= 0:
            return self._versions[place].step.time.date()
        return self._history.steps(self._history.tip, limit=1)[0].time.date()

    def _is_correction(self, place: int) -> bool:
        follows = (self._history.tip,) if place < 0 else self._versions[place].step.parents
        return follows == (self._versions[place + 1].step.id,)

    def _since_previous(self, count: Count, place: int) -> CommitSpan:
        start = self._versions[place + 1].step if place + 1 < len(self._versions) else None
        start = start or self._far_previous(count, place)
        span = self._between(start.id if start else None, self._end(place), count)
        # The oldest commit of a shallow clone seems to add every file.
        is_cut = span.is_cut or self._history.is_cut(filter(None, [start]))
        return span._replace(is_cut=is_cut, ends_with_claim=place >= 0)

    def _far_previous(self, count: Count, place: int) -> LoggedCommit | None:
        """Return the previous change past the horizon, looking twice as far as the count says."""
        if 2 * count.number <= HORIZON:
            return None
        end = self._end(place)
        edge = self._history.steps(end, limit=1, skip=2 * count.number)
        walked = [end, *(f"^{step.id}" for step in edge)]
        changes = self._history.changes_in(walked, [literal(self._handoff.path)], 2)
        return next((step for step in changes if place < 0 or step.id != end), None)

    def _range(self, count: Count, place: int) -> CommitSpan | None:
        names = count.revisions or ()
        start, end = (
            self._end(place) if name == "HEAD" else self._history.fixed_commit(name)
            for name in names
        )
        if start and end:
            return self._between(start, end, count)
        is_hidden = self._history.cut and re.fullmatch("[0-9a-f]{7,}", names[0] if names else "")
        return CommitSpan([], _UP_TO(end="HEAD"), is_cut=True) if is_hidden else None

    def _between(self, start: str | None, end: str, count: Count) -> CommitSpan:
        limit = max(HORIZON, 2 * count.number)
        steps = self._history.steps(f"{start}..{end}" if start else end, limit=limit)
        where = _BETWEEN(start=start[:7], end=end[:7]) if start else _UP_TO(end=end[:7])
        return CommitSpan(steps, where, self._history.is_cut(steps), len(steps) == limit)

    def _days(self, days: Sequence[date], end: str, by_author: bool = False) -> CommitSpan:
        """Return the commits of these days, each by the clock where it was made."""
        first, last = min(days), max(days)
        since = datetime.combine(first - timedelta(days=1), time(), UTC)
        until = datetime.combine(last + timedelta(days=2), time(), UTC)
        seen = self._history.steps(end, limit=5 * HORIZON, since=since, until=until)
        steps = [
            step
            for step in seen
            if first <= (step.authored if by_author else step.time).date() <= last
        ]
        oldest = self._history.steps(*self._history.cut) if self._history.cut else []
        is_cut = any(step.time.date() >= first for step in oldest)
        where = (_ON_DAY if first == last else _ON_DAYS)(first=first, last=last)
        return CommitSpan(steps, where, is_cut, len(seen) == 5 * HORIZON)

    def _last_session(self, place: int) -> CommitSpan:
        """Return the commits since the last pause: a first handoff does not cover all history."""
        steps = self._history.steps(self._end(place))
        pauses = (
            number
            for number, (later, earlier) in enumerate(pairwise(steps), 1)
            if later.time - earlier.time > _PAUSE and number > 1
        )
        steps = steps[: next(pauses, len(steps))]
        return CommitSpan(steps, _IN_SESSION(end=self._end(place)[:7]), self._history.is_cut(steps))
