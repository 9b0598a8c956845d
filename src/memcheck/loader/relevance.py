"""Whether an entry holds enough of a task to be more than a chance likeness.

A ranking always has a best entry, and in a store of any size some word of any task is somewhere. So
the words must stand together, in one passage or in what the entry says that it is about.
"""

import math
from typing import NamedTuple

from memcheck.loader.passages import PASSAGE_LENGTH, passages
from memcheck.loader.ranking import LONG_PREFIX, Match, Ranker, Term, counted_terms, task_terms
from memcheck.store.entries import Entry
from memcheck.text.chinese import has_han

# The evidence that one rare word would ask for. A longer task asks for more, up to the second figure.
ENOUGH, ALWAYS_ENOUGH = 0.29, 1.0
# Nothing is loaded unless one of so many best entries has enough.
DECIDING = 3
# A long entry is loaded only with this share of the best evidence. A short one costs little to read.
LONG_FLOOR = 0.4
# A task of at most so many words is a look-up: any entry that has one of them may be meant.
LOOK_UP_WORDS = 2.5
# In a store of this many terms, a word that it lacks counts half against the task.
HALF_VOCABULARY = 3_000
# Most pairs of characters straddle two words, so one that the store lacks says less.
UNKNOWN_HAN = 0.6
# A word counts half if an entry of the usual length has it so often.
HALF_COUNT, USUAL_LENGTH = 2, 500


class _Weighed(NamedTuple):
    """A match, and how much of the task its best passage holds."""

    match: Match
    evidence: float
    may_be_dropped: bool


class Relevance:
    """One task, as a measure of texts. A word that only one entry has weighs 1."""

    def __init__(self, task: str, ranker: Ranker) -> None:
        self._ranker = ranker
        self._weights: dict[str, float] = {}
        terms = ranker.rarest(task_terms(task))
        self._counts = {term.text: ranker.counts(term.text) for term in terms}
        words = unknown = 0.0
        for term in terms:
            words += (size := _size(term))
            if holders := len(self._counts[term.text]):
                self._weights[term.text] = size * ranker.rarity(holders) / ranker.rarity(1)
            elif term.text.isalpha():  # No store is expected to know a pasted number or id.
                unknown += size * (UNKNOWN_HAN if has_han(term.text) else 1)
        known = sum(self._weights.values())
        asked = known + unknown * ranker.size / (ranker.size + HALF_VOCABULARY)
        self._enough = 0.0
        if known and words > LOOK_UP_WORDS:
            self._enough = min(ENOUGH * asked**0.25 * math.sqrt(asked / known), ALWAYS_ENOUGH)

    def of_text(self, text: str) -> float:
        return math.fsum(self._weights[term] for term in self._held(text))

    def sifted(self, found: list[tuple[Match, Entry]]) -> list[Match]:
        """Return the matches that are no noise, best first: none, unless one of the best is sure."""
        weighed = [self._weighed(match, entry) for match, entry in found]
        weighed.sort(key=lambda it: it.match.score, reverse=True)
        best = weighed[:DECIDING]
        if not any(it.evidence >= self._enough or it.match.is_close_in_meaning for it in best):
            return []
        floor = LONG_FLOOR * max(it.evidence for it in weighed)
        return [it.match for it in weighed if it.evidence >= floor or not it.may_be_dropped]

    def _weighed(self, match: Match, entry: Entry) -> _Weighed:
        half = HALF_COUNT * (1 + min(self._ranker.lengths[match.entry] / USUAL_LENGTH, 2)) / 2
        gains = {
            term: weight * count / (count + half)
            for term, weight in self._weights.items()
            if (count := self._counts[term][match.entry])
        }
        whole = math.fsum(gains.values())
        if len(entry.text) <= PASSAGE_LENGTH or match.is_close_in_meaning or not whole:
            return _Weighed(match, whole, may_be_dropped=False)
        held = [self._held(passage.within(entry.text)) for passage in passages(entry.text)]
        # What the body lacks is in the index's line.
        about = self._held(f"{entry.title}\n{entry.description}") | set(gains).difference(*held)
        best = max(math.fsum(gains.get(it, 0) for it in about | terms) for terms in [set(), *held])
        score = match.score * math.sqrt(best / whole)
        return _Weighed(match._replace(score=score), best, may_be_dropped=True)

    def _held(self, text: str) -> set[str]:
        starts = {term[: LONG_PREFIX[0]] for term in counted_terms(text)}
        return {term for term in self._weights if term[: LONG_PREFIX[0]] in starts}


def _size(term: Term) -> float:
    """Return how much of a word a term is. A Chinese word is mostly two characters and their pair."""
    if not has_han(term.text):
        return 0.2 if term.is_vague else 1
    if term.is_vague:
        return 0.1
    return 0.3 if len(term.text) == 1 else 0.5 if term.distinctive else 0.15
