"""Finding and weighing the terms that texts share."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

Terms = frozenset[str]

# A term in more places than this points to none of them.
_COMMON = 40
_PAIR_WORTH = 0.3


class TermIndex:
    def __init__(self, sets: Sequence[Terms]) -> None:
        self.sets = sets
        self._places = defaultdict(list)
        for place, found in enumerate(sets):
            for term in found:
                self._places[term].append(place)

    def nearest(self, own: Terms, count: int) -> list[int]:
        """The places of the sets that share the most telling terms with `own`."""
        groups = sorted(filter(None, map(self._places.get, sorted(own))), key=len)
        votes: defaultdict[int, float] = defaultdict(float)
        for places in [group for group in groups if len(group) <= _COMMON] or groups[:3]:
            for place in places[: _COMMON * 10]:
                votes[place] += 1 / len(places)
        likely = sorted(votes, key=lambda place: (-votes[place], place))[: count + _COMMON]
        return sorted(likely, key=lambda place: -len(own & self.sets[place]))[:count]


class Rarity:
    """Weighs terms so that entries written to one template do not pass for each other.

    With `twins`, a term that only two entries have counts as much as one that only one has.
    """

    def __init__(self, sets: Collection[Terms], *, twins: bool = False) -> None:
        self._counts = Counter(term for found in sets for term in found)
        self._most = max(len(sets) / 2, 2)
        self._free = int(twins)

    def share(self, own: Terms, other: Terms, sharpness: int = 2) -> float:
        """How much of `own` is in `other`, from 0 to 1."""
        weights = {
            term: _worth(term) * max(self._counts[term] - self._free, 1) ** -sharpness
            for term in own
            if self._counts[term] <= self._most
        }
        if not weights:
            return float(bool(own) and own <= other)
        return float(sum(weights[term] for term in weights.keys() & other) / sum(weights.values()))


def _worth(term: str) -> float:
    """Rewording Chinese keeps most characters, but breaks up many of their pairs."""
    return _PAIR_WORTH if len(term) == 2 and term[0] >= "\u3041" else 1.0
