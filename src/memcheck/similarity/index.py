"""Finding the texts that share terms with a given one, and weighing those terms."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Generic, TypeVar

from memcheck.language.sentences import sentences
from memcheck.text.tokens import terms

Terms = frozenset[str]

# A term in more places than this points to none of them.
_COMMON = 40
_PAIR_WORTH = 0.3
# A text with less than this share of another's terms cannot repeat it.
LEAST_SHARED = 0.4
# Only so many of the texts that may repeat one are compared with it word for word.
CLOSEST = 12

Holder = TypeVar("Holder")


class TermIndex:
    """Sets of terms, which are found by their place in `sets`."""

    def __init__(self, sets: Iterable[Terms] = ()) -> None:
        self.sets: list[Terms] = []
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for found in sets:
            self.add(found)

    def add(self, found: Terms) -> None:
        for term in found:
            self._places[term].append(len(self.sets))
        self.sets.append(found)

    def holding(self, own: Terms, least: float) -> list[int]:
        """Return the places of the sets that have `least` of these terms, most alike first."""
        counts = Counter(place for term in own for place in self._places.get(term, ()))
        shares = {
            at: n / max(len(own), len(self.sets[at])) for at, n in counts.items() if n >= least
        }
        return sorted(shares, key=lambda place: (-shares[place], place))

    def nearest(self, own: Terms, count: int) -> list[int]:
        """Return the places of the sets that share the most distinctive terms with `own`."""
        groups = sorted(filter(None, map(self._places.get, sorted(own))), key=len)
        votes: defaultdict[int, float] = defaultdict(float)
        for places in [group for group in groups if len(group) <= _COMMON] or groups[:3]:
            for place in places[: _COMMON * 10]:
                votes[place] += 1 / len(places)
        likely = sorted(votes, key=lambda place: (-votes[place], place))[: count + _COMMON]
        return sorted(likely, key=lambda place: -len(own & self.sets[place]))[:count]


class TextIndex(Generic[Holder]):
    """What is already said: texts, each with what holds it, such as a file or an entry."""

    def __init__(self, texts: Iterable[tuple[str, Holder]] = ()) -> None:
        self._texts: list[tuple[str, Holder]] = []
        self._index = TermIndex()
        for text, holder in texts:
            self.add(text, holder)

    def add(self, text: str, holder: Holder) -> None:
        self._texts.append((text, holder))
        self._index.add(frozenset(terms(text)))

    def add_prose(self, passage: str, holder: Holder) -> None:
        """Add a passage, and each of its sentences if it has several."""
        for part in dict.fromkeys([passage, *sentences(passage)]):
            self.add(part, holder)

    def near(
        self, text: str, share: float = LEAST_SHARED, least: int = 1
    ) -> list[tuple[str, Holder]]:
        """Return the texts with `share` and `least` of this one's terms, closest first."""
        own = frozenset(terms(text))
        return [self._texts[at] for at in self._index.holding(own, max(share * len(own), least))]

    def repeated_by(self, text: str, least: int = 1) -> Holder | None:
        """Return the holder of a text that says the same, perhaps in other words."""
        for other, holder in self.near(text, least=least)[:CLOSEST]:
            # Most commits never get here, and need not load the word lists.
            from memcheck.similarity.compare import is_paraphrase

            if is_paraphrase(text, other):
                return holder
        return None


class Rarity:
    """Weights of terms, so that entries written to one template do not pass for each other.

    With `twins`, a term that only two entries have counts as much as one that only one has.
    """

    def __init__(self, sets: Collection[Terms], *, twins: bool = False) -> None:
        self._counts = Counter(term for found in sets for term in found)
        self._most = max(len(sets) / 2, 2)
        self._free = int(twins)

    def share(self, own: Terms, other: Terms, sharpness: int = 2) -> float:
        """Return how much of `own` is in `other`, from 0 to 1."""
        weights = {
            term: _worth(term) * max(self._counts[term] - self._free, 1) ** -sharpness
            for term in own
            if self._counts[term] <= self._most
        }
        if not weights:
            return float(bool(own) and own <= other)
        return float(sum(weights[term] for term in weights.keys() & other) / sum(weights.values()))


def _worth(term: str) -> float:
    """Return a term's weight: less for a pair of characters, which rewording often breaks."""
    return _PAIR_WORTH if len(term) == 2 and term[0] >= "\u3041" else 1.0
