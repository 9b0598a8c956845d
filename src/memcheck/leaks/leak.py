"""What a detector finds."""

from collections.abc import Iterable
from typing import NamedTuple

from memcheck.phrase import Phrase

# What stands in a value's place. Round brackets mean nothing to YAML, even at a scalar's start.
MARKER = "(redacted)"


class Leak(NamedTuple):
    """The place of a value in a text. It never holds the value, so it is safe to print."""

    kind: Phrase
    start: int
    end: int
    severe: bool = True


def without_overlaps(leaks: Iterable[Leak]) -> list[Leak]:
    """Return the leaks in order of place. Those that overlap merge, as the kind given first."""
    merged: list[Leak] = []
    best = 0
    for rank, leak in sorted(enumerate(leaks), key=lambda ranked: ranked[1].start):
        if merged and leak.start < (last := merged[-1]).end:
            named = leak if rank < best else last
            merged[-1] = named._replace(start=last.start, end=max(last.end, leak.end))
            best = min(best, rank)
        else:
            merged.append(leak)
            best = rank
    return merged
