"""One ranking of entries for a task: BM25 over weighted fields, with meaning added on request."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from memcheck.language.lexicon.forms import usual_forms
from memcheck.loader.postings import COUNT_BITS, MAX_COUNT, Postings, numbers, prefix_key, term_key
from memcheck.text.chinese import has_han, pieces
from memcheck.text.stop_words import STOP_CHARACTERS, listed
from memcheck.text.tokens import fold, stem, terms

NAME_WEIGHT, DESCRIPTION_WEIGHT = 2, 2
SATURATION, LENGTH_EFFECT = 1.2, 0.4  # BM25's k1 and b.
# What a stem is worth that shares only so many first letters with one of the task's.
SHORT_PREFIX, LONG_PREFIX = (4, 0.6), (6, 0.8)
# Rarity is judged as if so many entries on other matters were there too. In a small store about one
# subject, the subject's name would otherwise be worth nothing.
UNSEEN_ENTRIES = 30
# Of a long task, such as one with a pasted log, only so many terms count: the rarest.
MAX_TERMS = 200

MEANING_WEIGHT = 1.3
# Entries side by side were mostly written together, so each gains a little from the better one.
NEIGHBOUR_WEIGHT = 0.2

# An entry is related if it has a distinctive term, over this share of the task's words and
# characters, or this cosine. Having any that is this rare among the entries counts as one more.
ENOUGH_COVERAGE = 0.5
ENOUGH_MEANING = 0.4
RARE = 0.02
# A task and the memory that it needs are seldom paraphrases, so the few closest get by with less.
CLOSEST, SOME_MEANING = 3, 0.3
# Beside the best entry, one that scores less than this share of it is padding.
FLOOR = 0.12
# Words that any request may hold. In a small store they are rare, but still not distinctive.
VAGUE_WORDS = listed("""
    according add already always anything apply around ask between change come consider currently
    describe down during ever find first fix get give go good hello help hi keep kind know last let
    like likely long look lot make many mention much need never new next now off often ok okay old
    one out over please put really recent recently say see since something sort still stuff take
    tell thank thing think time try two type under up update use user usually want way within
    without work write yes
""")
VAGUE_CHINESE = listed("""
    什么 怎么 怎样 如何 为何 哪些 哪里 哪个 多少 是否 能否 可以 可能 应该 需要 想要 没有 有没 不要
    不能 不会 帮忙 请问 麻烦 谢谢 你好 好的 继续 使用 进行 处理 问题 事情 东西 时候 今天 现在 已经
    还是 还有 如果 因为 所以 但是 然后 关于 知道 看看 一下 用户 原因 应用
""")
VAGUE = 0.35
# Each of a pair's two characters counts already.
HAN_PAIR = 0.25


def entry_terms(name: str, description: str, rest: str) -> Counter[str]:
    """Count an entry's terms, weighting name and description. `rest` is body and index line."""
    fields = [name] * NAME_WEIGHT + [description] * DESCRIPTION_WEIGHT + [rest]
    return counted_terms("\n".join(fields))


def _close_in_meaning(cosines: Sequence[float]) -> set[int]:
    enough = min([ENOUGH_MEANING, *heapq.nlargest(CLOSEST, cosines)])
    return {entry for entry, cosine in enumerate(cosines) if cosine >= max(enough, SOME_MEANING)}


class Match(NamedTuple):
    """A ranked entry. `score` is about 1 for one that has all of the task's words."""

    entry: int
    score: float
    is_close_in_meaning: bool = False


class Term(NamedTuple):
    """A task's term. If it is `distinctive`, any entry that holds it is related to the task."""

    text: str
    weight: float
    distinctive: bool

    @property
    def is_vague(self) -> bool:
        return self.weight == VAGUE


class Ranker:
    """The ranker of several indexes' entries, which it numbers straight through."""

    def __init__(self, indexes: Sequence[Postings], places: Sequence[int]) -> None:
        """Two entries are neighbours if their `places` are close. A negative place has none."""
        lengths = [numbers(index.lengths) for index in indexes]
        self._indexes = list(zip(indexes, accumulate(map(len, lengths), initial=0), strict=False))
        self._places = places
        self.lengths = [length for some in lengths for length in some]
        self.size = sum(self.lengths)
        self._mean_length = max(1, self.size) / max(1, len(self.lengths))

    def rank(self, task: str, cosines: Sequence[float] | None = None) -> list[Match]:
        """Return the related entries, best first. `cosines` are each entry's with the task."""
        scores, related = self._by_words(self.rarest(task_terms(task)))
        close = _close_in_meaning(cosines or ())
        if cosines is not None:
            related |= close
            for entry in related:
                meaning = MEANING_WEIGHT * max(cosines[entry], 0)
                scores[entry] = (scores.get(entry, 0) + meaning) / (1 + MEANING_WEIGHT)
        scores = self._with_neighbours({entry: scores[entry] for entry in related})
        # The sort is stable, so ties keep the order of the layers.
        best_first = sorted(sorted(scores), key=scores.__getitem__, reverse=True)
        return [Match(entry, scores[entry], entry in close) for entry in best_first]

    def rarest(self, terms: list[Term]) -> list[Term]:
        return sorted(terms, key=lambda it: self._count(term_key(it.text)) or math.inf)[:MAX_TERMS]

    def counts(self, term: str) -> Counter[int]:
        """Return how often each entry has a term, or one that begins like it."""
        counts: Counter[int] = Counter()
        for key in {term_key(term), *self._kin(term, LONG_PREFIX[0])}:
            for index, first in self._indexes:
                for value in index.find(key):
                    counts[first + (value >> COUNT_BITS)] += value & MAX_COUNT
        return counts

    def _by_words(self, terms: list[Term]) -> tuple[dict[int, float], set[int]]:
        holders = {term: self._count(term_key(term.text)) for term in terms}
        scores: dict[int, float] = defaultdict(float)
        covered: Counter[int] = Counter()
        has_rare: set[int] = set()
        related: set[int] = set()
        perfect = 0.0
        for term in terms:
            rarity = self.rarity(holders[term])
            perfect += term.weight * rarity
            gains = self._gains(term_key(term.text), rarity)
            if term.weight == 1 and not term.distinctive:
                covered.update(gains.keys())
                has_rare.update(gains if holders[term] <= RARE * len(self.lengths) else ())
            gains = self._prefix_gains(term.text, rarity, *LONG_PREFIX) | gains
            if term.distinctive:
                related.update(gains)
            gains = self._prefix_gains(term.text, rarity, *SHORT_PREFIX) | gains
            for entry, gain in gains.items():
                scores[entry] += term.weight * gain
        covered.update(has_rare)
        enough = ENOUGH_COVERAGE * sum(term.weight == 1 for term in terms)
        related.update(entry for entry, count in covered.items() if count > enough)
        # Between the best entry's score and a perfect one: a poor best must not look perfect.
        scale = math.sqrt(perfect * max(scores.values(), default=0))
        return {entry: score / scale for entry, score in scores.items()}, related

    def _prefix_gains(
        self, term: str, rarity: float, length: int, worth: float
    ) -> dict[int, float]:
        gains: dict[int, float] = {}
        for key in self._kin(term, length):
            weight = worth * min(rarity, self.rarity(self._count(key)))
            for entry, gain in self._gains(key, weight).items():
                gains[entry] = max(gain, gains.get(entry, 0))
        return gains

    def _kin(self, term: str, length: int) -> set[int]:
        """Return the keys of the other terms that have the same first letters."""
        if len(term) < length:
            return set()
        prefix = prefix_key(term[:length])
        return {key for index, _ in self._indexes for key in index.find(prefix)} - {term_key(term)}

    def _gains(self, key: int, weight: float) -> dict[int, float]:
        """Return each holder's share of `weight`, which repeats approach and never reach."""
        fixed = SATURATION * (1 - LENGTH_EFFECT)
        by_length = SATURATION * LENGTH_EFFECT / self._mean_length
        gains = {}
        for index, first in self._indexes:
            for value in index.find(key):
                entry, count = first + (value >> COUNT_BITS), value & MAX_COUNT
                gains[entry] = weight * count / (count + fixed + by_length * self.lengths[entry])
        return gains

    def _count(self, key: int) -> int:
        return sum(len(index.find(key)) for index, _ in self._indexes)

    def rarity(self, holders: int) -> float:
        return math.log((len(self.lengths) + UNSEEN_ENTRIES + 1) / (holders + 0.5))

    def _with_neighbours(self, scores: Mapping[int, float]) -> dict[int, float]:
        """Return the scores, raised by close neighbours'. Being a neighbour is never enough."""
        places = self._places
        at = {places[entry]: score for entry, score in scores.items() if places[entry] >= 0}.get
        raised = dict(scores)
        for entry in scores:
            if (place := places[entry]) >= 0:
                near = max(at(place - 1, 0), at(place + 1, 0))
                further = max(at(place - 2, 0), at(place + 2, 0))
                raised[entry] += NEIGHBOUR_WEIGHT * max(near, further / 2)
        return raised


def counted_terms(text: str) -> Counter[str]:
    counts = Counter(terms(text))
    for form in counts.keys() & usual_forms().keys():
        counts[usual_forms()[form]] += counts.pop(form)
    return counts


def task_terms(task: str) -> list[Term]:
    found = sorted(counted_terms(task))
    vague = _vague_terms(task)
    if vague.issuperset(found):
        return [Term(text, 1, False) for text in found]
    return [Term(text, VAGUE, False) if text in vague else _term(text) for text in found]


def _term(text: str) -> Term:
    if not has_han(text):
        return Term(text, 1, len(text) > 2 or not text.isdigit())
    if len(text) == 1:
        return Term(text, 1, False)
    return Term(text, HAN_PAIR, STOP_CHARACTERS.isdisjoint(text))


def _vague_terms(task: str) -> set[str]:
    """Return the vague words, and the characters and pairs that the task has only from them."""
    folded = fold(task)
    parts = pieces(folded)
    for place in range(1, len(parts), 2):
        for word in sorted(VAGUE_CHINESE):
            parts[place] = parts[place].replace(word, " ")
    return (set(terms(folded)) - set(terms(" ".join(parts)))) | _vague_stems()


@cache
def _vague_stems() -> set[str]:
    return set(map(stem, VAGUE_WORDS))
