"""The fewest removals and additions that turn one row of words into another.

This is Myers's method, whose time grows with the number of differences. difflib's grows with the
square of the length, even for texts that are nearly the same.
"""

from collections.abc import Sequence
from typing import NamedTuple

# Rows that differ in more words are not worth aligning: they count as one replacement.
MOST_DIFFERENCES = 200


class Gap(NamedTuple):
    """`ours[start:end]` stands where the other row has `theirs[other_start:other_end]`."""

    start: int
    end: int
    other_start: int
    other_end: int


def gaps(ours: Sequence[str], theirs: Sequence[str]) -> list[Gap]:
    """The stretches in which the rows differ, in order."""
    size, other_size = len(ours), len(theirs)
    # For each offset between the rows, the furthest place in ours and the gaps that led there.
    paths: dict[int, tuple[int, tuple[Gap, ...]]] = {0: (0, ())}
    for _ in range(MOST_DIFFERENCES + 1):
        longer: dict[int, tuple[int, tuple[Gap, ...]]] = {}
        for offset, (at, found) in paths.items():
            while at < size and at - offset < other_size and ours[at] == theirs[at - offset]:
                at += 1
            other_at = at - offset
            if at == size and other_at == other_size:
                return list(found)
            start, other_start = at, other_at
            if found and found[-1].end == at:
                start, other_start, found = found[-1].start, found[-1].other_start, found[:-1]
            for end, other_end in ((at + 1, other_at), (at, other_at + 1)):
                best = longer.get(end - other_end, (-1,))[0]
                if best < end <= size and other_end <= other_size:
                    longer[end - other_end] = end, (*found, Gap(start, end, other_start, other_end))
        paths = longer
    return [Gap(0, size, 0, other_size)]
