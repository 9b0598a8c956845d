"""Finding the few texts that may be like a given one, in time that does not grow with their number.

A text is known by its term hashes. Texts that say the same share rare terms, so only the holders of
a text's rarest terms are looked at.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence, Set
from functools import cache
from itertools import chain, groupby, islice, repeat
from math import fsum, log, sqrt
from zlib import crc32

TermHashes = Sequence[int]

# How many of a text's rarest terms are followed, and to how many holders in all.
# A sentence has few rare terms, so its common ones are followed further.
RARE_TERMS, HOLDERS, SENTENCE_HOLDERS = 24, 200, 400
# How many of those holders are weighed, and how alike they must be to count as neighbours.
CANDIDATES, LEAST_LIKENESS = 12, 0.24
# Texts that are exactly as alike come from one template, and a few of them tell as much as all.
# A text of more terms than a sentence, which is slow to compare, gets only as many neighbours.
MOST_TIED, SENTENCE_TERMS = 3, 32
# A quick search follows fewer holders, weighs fewer, and finds close likenesses only.
QUICK_HOLDERS, QUICK_CANDIDATES, QUICK_LIKENESS = 120, 4, 0.6
# Rarity is judged as if the store had this many more entries, since a small one says little.
UNSEEN_ENTRIES = 20


def term_hashes(terms: Set[str]) -> bytes:
    """Return the terms as 32-bit hashes in no order, which a cache can hold without any text."""
    return array("I", list(map(crc32, map(str.encode, terms)))).tobytes()


def unpacked(packed: bytes) -> TermHashes:
    return memoryview(packed).cast("I")


class Neighbours:
    """An inverted index of term hashes, built for the `probes`' terms alone if they are few."""

    def __init__(self, packed: Sequence[bytes], probes: Collection[int]) -> None:
        self._sketches = list(map(unpacked, packed))
        self._holders: dict[int, list[int]] = {}
        self._uncommon: dict[int, list[int]] = {}
        self._complete = False
        self.cover(probes)

    def cover(self, places: Collection[int]) -> None:
        """Index the terms of these texts, in one pass over all the term hashes."""
        if self._complete:
            return
        holders = self._holders
        listed = defaultdict(list)
        if len(places) * 4 > len(self._sketches):
            self._complete = True
            for place, terms in enumerate(self._sketches):
                for term in terms:
                    listed[term].append(place)
        elif wanted := {t for place in places for t in self._sketches[place]} - holders.keys():
            for place, terms in enumerate(self._sketches):
                for term in wanted.intersection(terms):
                    listed[term].append(place)
        holders.update(listed)
        most = UNSEEN_ENTRIES + len(self._sketches) // 200
        self._uncommon = {term: found for term, found in holders.items() if 1 < len(found) <= most}

    def weight(self, term: str) -> float:
        """Return the rarity of a term of a covered text."""
        return _rarity(len(self._sketches), len(self._holders.get(crc32(term.encode()), ())))

    def of(self, place: int, *, quick: bool = False) -> list[int]:
        """Return the places of the texts most like the covered one at `place`, best first."""
        terms = sorted(self._sketches[place])
        # Sorting a long text's common terms would only put them past where we stop.
        holders = list(filter(None, map(self._uncommon.get, terms)))
        if len(holders) < RARE_TERMS:
            holders = [found for term in terms if len(found := self._holders[term]) > 1]
        is_sentence = len(terms) <= SENTENCE_TERMS
        reach = QUICK_HOLDERS if quick else SENTENCE_HOLDERS if is_sentence else HOLDERS
        candidates = _sharing_rare_terms(holders, place, is_sentence, reach)
        if not candidates:
            return []
        rarities = map(_rarity, repeat(len(self._sketches)), (len(self._holders[t]) for t in terms))
        weights = dict(zip(terms, rarities, strict=True))
        total = sum(weights.values())
        ranked = []
        for other in candidates[: QUICK_CANDIDATES if quick else 2 * CANDIDATES]:
            theirs = self._sketches[other]
            shared = fsum(map(weights.get, theirs, repeat(0.0)))
            # Their terms may not be covered, so they are taken to be as rare as ours on average.
            likeness = shared / total * sqrt(len(terms) / len(theirs))
            if likeness >= (QUICK_LIKENESS if quick else LEAST_LIKENESS):
                ranked.append((-likeness, other))
        ties = groupby(sorted(ranked), key=lambda row: row[0])
        likeliest = [other for _, tied in ties for _, other in islice(tied, MOST_TIED)]
        return likeliest[: CANDIDATES if is_sentence else MOST_TIED]


def _sharing_rare_terms(
    holders: list[list[int]], place: int, is_sentence: bool, reach: int
) -> list[int]:
    """Return the texts that hold enough of the rarest terms that this one shares with any."""
    rare = sorted(holders, key=len)[:RARE_TERMS]
    hits = Counter(islice(chain.from_iterable(rare), reach))
    followed = hits.pop(place, 0)
    needed = max(1 + followed // 6, 0 if is_sentence else min(followed // 2, 3))
    if max(hits.values(), default=0) < needed:
        return []
    enough = hits if needed == 1 else [other for other, count in hits.items() if count >= needed]
    # The sort is stable, so the earliest come first among those with as many hits.
    return sorted(sorted(enough), key=hits.__getitem__, reverse=True)


@cache
def _rarity(texts: int, holders: int) -> float:
    # A term that just the two texts in question hold is as rare as can be.
    return log(1 + (texts + UNSEEN_ENTRIES) / max(holders - 1, 1))
