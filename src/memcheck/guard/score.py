"""The health score."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from memcheck.handoff.age import STALE
from memcheck.handoff.verify_commits import Agreement

FRESH = timedelta(hours=6)


class Parts(NamedTuple):
    """The four parts of the score. `consistency` is None when it was not checked."""

    completeness: int
    continuity: int
    timeliness: int
    consistency: int | None

    @property
    def score(self) -> int:
        return sum(part or 0 for part in self)

    @property
    def max(self) -> int:
        return 85 if self.consistency is None else 100


BEST = Parts(40, 30, 15, 15)
NO_HANDOFF = Parts(40, 0, 5, 5)


def parts_for(missing_paths: int, age: timedelta, level: Agreement) -> Parts:
    return Parts(
        completeness=(40, 25, 10)[min(missing_paths, 2)],
        continuity=30 if age <= STALE else 15,
        timeliness=15 if age <= FRESH else 10 if age <= STALE else 5,
        consistency={"match": 15, "minor": 10, "major": 5}[level] if level else None,
    )


def worst(levels: Iterable[Agreement]) -> Agreement:
    """Return the worst level. Unchecked may be worse than anything but a major difference."""
    order: tuple[Agreement, ...] = ("major", None, "minor", "match")
    return min(levels, key=order.index, default="match")
