"""An inverted index of some entries, in flat arrays that are stored and used as they are.

Terms appear only as checksums, so a stored index holds no word of any memory, and no secret.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

# Stems that begin alike are listed together: "config" finds "configur".
SHARED_PREFIXES = (4, 6)
COUNT_BITS = 8
MAX_COUNT = 2**COUNT_BITS - 1


class Postings(NamedTuple):
    """The index, as 32-bit arrays. The Nth key has `values[starts[N] : starts[N + 1]]`.

    A term's values are an entry's number and the term's count in it, in one. A prefix's values are
    the keys of the terms that have it.
    """

    keys: bytes
    starts: bytes
    values: bytes
    lengths: bytes

    def find(self, key: int) -> Sequence[int]:
        keys = numbers(self.keys)
        place = bisect_left(keys, key)
        if place == len(keys) or keys[place] != key:
            return ()
        starts = numbers(self.starts)
        return numbers(self.values)[starts[place] : starts[place + 1]]


def build_postings(entries: Iterable[Mapping[str, int]]) -> Postings:
    """Build the index from the count of each term in each entry."""
    # Arrays, as the garbage collector would go through a million numbers in lists again and again.
    holders: dict[str, array[int]] = defaultdict(partial(array, "I"))
    lengths = array("I")
    for number, counts in enumerate(entries):
        lengths.append(sum(counts.values()))
        shifted = number << COUNT_BITS
        for term, count in counts.items():
            holders[term].append(shifted + (count if count < MAX_COUNT else MAX_COUNT))
    table: dict[int, array[int]] = defaultdict(partial(array, "I"))
    for term, held in holders.items():
        key = term_key(term)
        if (same_key := table.setdefault(key, held)) is not held:
            same_key += held
        for length in SHARED_PREFIXES:
            if len(term) >= length and term.isalpha():
                table[prefix_key(term[:length])].append(key)
    keys = sorted(table)
    rows = [table[key] for key in keys]
    return Postings(
        array("I", keys).tobytes(),
        array("I", accumulate(map(len, rows), initial=0)).tobytes(),
        b"".join(rows),
        lengths.tobytes(),
    )


def term_key(term: str) -> int:
    """Return a term's key. It is even and a prefix's is odd, so that their rows never meet."""
    return crc32(term.encode()) & ~1


def prefix_key(prefix: str) -> int:
    return crc32(prefix.encode()) | 1


def numbers(data: bytes) -> Sequence[int]:
    return memoryview(data).cast("I")
