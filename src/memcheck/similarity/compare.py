"""How two texts, or two notes, stand to each other: the same, reworded, opposed or distinct."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from memcheck.language.sentences import sentences
from memcheck.similarity.difference import (
    Difference,
    Mismatch,
    are_opposed,
    difference,
    same_wording,
)
from memcheck.similarity.wording import Word, WordRole, edits, wording
from memcheck.text.chinese import has_han
from memcheck.text.stop_words import STOP_CHARACTERS, STOP_WORDS
from memcheck.text.tokens import terms

Weight = Callable[[str], float]  # How much a term says: more for a rarer one.

# A sentence must share most of its words with another to be a rewording of it.
SENTENCE_THRESHOLD = 0.65
# What a word counts that the other sentence has only as part of one. Those are looked for once
# this share of the words themselves is in common.
RELATIVE_WORTH, RELATIVES_FROM = 0.75, 0.35
# Notes on one project share up to three fifths of their terms without saying the same.
NOTE_THRESHOLD = 0.65
# A brief note of one claim and its reason has less room for that. The shorter, the more is chance.
ONE_POINT_THRESHOLD, SHORTNESS, ONE_POINT_WORDS = 0.32, 3.4, 55
# With embeddings: for their cosine and the words together, and for it alone within one language
# and across the two.
FUSED_THRESHOLD, CLOSENESS_ALONE, TRANSLATION_CLOSENESS = 0.74, 0.88, 0.8
# A note has this many statements or meaningful words, and a sentence has fewer.
NOTE_STATEMENTS, NOTE_WORDS = 3, 45
# A body of this many words identifies a note, whatever its description.
DISTINCTIVE_BODY = 8


class EntryWords(NamedTuple):
    """An entry's text. The name helps to find rewordings, but never decides a duplicate."""

    name: str
    description: str
    body: str
    has_reason: bool = False  # whether it gives a Why or a How to apply

    @property
    def text(self) -> str:
        return f"{self.description}\n{self.body}" if self.description else self.body


class Relation(Enum):
    DUPLICATE = auto()
    PARAPHRASE = auto()
    CONTRADICTION = auto()


class Comparison(NamedTuple):
    relation: Relation
    difference: Difference | None = None


def is_duplicate(first: str, second: str) -> bool:
    """Return whether two texts say the same in nearly the same words: enough to block a commit."""
    return same_wording(first, second)


def contradicts(first: str, second: str) -> bool:
    """Return whether two texts are alike but for a negation, number, direction or choice."""
    found = difference(first, second)
    return found is not None and found.mismatch is not Mismatch.SUBJECT


def is_paraphrase(first: str, second: str) -> bool:
    """Return whether two texts are duplicates or likely rewordings, with no store to weigh by."""
    verdict = compare(EntryWords("", "", first), EntryWords("", "", second))
    return verdict is not None and verdict.relation is not Relation.CONTRADICTION


def similarity(first: str, second: str) -> float:
    """Return the cosine of the two sets of terms: 0 with none in common, 1 with all."""
    return _cosine(dict.fromkeys(terms(first), 1.0), dict.fromkeys(terms(second), 1.0))


def compare(
    ours: EntryWords, theirs: EntryWords, weight: Weight = lambda term: 1.0, closeness: float = 0.0
) -> Comparison | None:
    """Return how two notes are related, if at all. `closeness` is their embeddings' cosine."""
    if same_wording(ours.text, theirs.text) or _same_but_for_description(ours, theirs):
        return Comparison(Relation.DUPLICATE)
    if found := difference(ours.text, theirs.text) or _opposed_claims(ours, theirs):
        # "Till 1" and "Till 2" over the same body are two subjects.
        labelled = found.mismatch in (Mismatch.NUMBER, Mismatch.CHOICE) and same_wording(
            ours.body, theirs.body
        )
        if labelled or found.mismatch is Mismatch.SUBJECT:
            return None
        return Comparison(Relation.CONTRADICTION, found)
    judge = _notes_agree if _is_long(ours) and _is_long(theirs) else _sentences_agree
    return Comparison(Relation.PARAPHRASE) if judge(ours, theirs, weight, closeness) else None


@lru_cache(maxsize=4096)
def _is_long(note: EntryWords) -> bool:
    statements = {sentence for sentence in sentences(note.text) if len(sentence) > 9}
    words = _count_words(note)
    return words >= NOTE_WORDS or (len(statements) >= NOTE_STATEMENTS and words >= NOTE_WORDS / 4)


@lru_cache(maxsize=4096)
def _count_words(note: EntryWords) -> float:
    # A Chinese word gives about three terms: two characters and a pair.
    return len(set(terms(note.text))) / (3 if has_han(note.text) else 1)


def _notes_agree(ours: EntryWords, theirs: EntryWords, weight: Weight, closeness: float) -> bool:
    first, second = _weighted_terms(ours, weight), _weighted_terms(theirs, weight)
    threshold = NOTE_THRESHOLD
    if all(note.has_reason and _count_words(note) <= ONE_POINT_WORDS for note in (ours, theirs)):
        threshold = ONE_POINT_THRESHOLD + SHORTNESS / min(len(first), len(second))
    margin = _cosine(first, second) - threshold
    if has_han(ours.text) != has_han(theirs.text) and closeness >= TRANSLATION_CLOSENESS:
        return True
    return margin >= 0 or closeness + margin >= FUSED_THRESHOLD


def _sentences_agree(
    ours: EntryWords, theirs: EntryWords, weight: Weight, closeness: float
) -> bool:
    """Return whether two short notes agree, by words and characters: pairs mislead here."""
    first, second = _weighted_words(ours.text, weight), _weighted_words(theirs.text, weight)
    if not first or not second:
        return False
    shared = _shared(first, second)
    alone = CLOSENESS_ALONE if has_han(ours.text) == has_han(theirs.text) else TRANSLATION_CLOSENESS
    fused = max(0.75 * closeness + 0.25 * shared, FUSED_THRESHOLD + closeness - alone)
    if shared < SENTENCE_THRESHOLD and fused < FUSED_THRESHOLD:
        return False
    penalty = _penalty(ours.text, theirs.text)
    return shared - penalty >= SENTENCE_THRESHOLD or fused - 0.6 * penalty >= FUSED_THRESHOLD


def _shared(first: dict[str, float], second: dict[str, float]) -> float:
    """Return the share of words in common, mostly as seen by the side with more of its own."""
    sides = (first, second), (second, first)
    shares = [sum(one[w] for w in one if w in other) / sum(one.values()) for one, other in sides]
    if min(shares) >= RELATIVES_FROM:
        for side, (one, other) in enumerate(sides):
            unmatched = other.keys() - one.keys()
            related = sum(one[w] for w in one if w not in other and _is_part_of_any(w, unmatched))
            shares[side] += RELATIVE_WORTH * related / sum(one.values())
    return 0.7 * min(shares) + 0.3 * max(shares)


def _penalty(text: str, other: str) -> float:
    """Return what the signs of another meaning take from the share of words in common."""
    ours, theirs = wording(text), wording(other)
    first, second = {word.key for word in ours}, {word.key for word in theirs}
    our_own = {word.role for word in ours if word.key not in second}
    their_own = {word.role for word in theirs if word.key not in first}
    negated = [any(word.role is WordRole.NEGATION for word in row) for row in (ours, theirs)]
    changes = {
        (edit.ours[0].key, edit.theirs[0].key) if edit.ours and edit.theirs else None
        for edit in edits(text, other)
    }
    signs = (
        (0.35, WordRole.NUMBER in our_own & their_own),
        (0.10, WordRole.NUMBER in our_own | their_own),
        (0.10, WordRole.NAME in our_own & their_own),
        (0.10, negated[0] != negated[1]),
        (0.20, are_opposed(first - second, second - first)),
        # Rewording touches several places. One replacement is more often another fact.
        (0.10, len(changes) == 1 and None not in changes),
    )
    return sum(cost for cost, present in signs if present)


def _same_but_for_description(ours: EntryWords, theirs: EntryWords) -> bool:
    """Return whether the bodies match, under descriptions that name no different things."""
    if not same_wording(ours.body, theirs.body) or difference(ours.description, theirs.description):
        return False
    own = [_own_words(one, other) for one, other in ((ours, theirs), (theirs, ours))]
    if not any(own):
        return True
    if len(wording(ours.body)) < DISTINCTIVE_BODY or any(map(_is_particular, own[0] + own[1])):
        return False
    # One word in another's place is what tells two entries of one template apart.
    changes = edits(ours.description, theirs.description)
    return not (
        all(own) and len(changes) == 1 and len(changes[0].ours) < len(wording(ours.description))
    )


def _own_words(note: EntryWords, other: EntryWords) -> list[Word]:
    """Return the words of a description that are nowhere in the other note."""
    known = {word.key for word in wording(other.text)}
    # Capitals in a title mark no names.
    description = note.description.capitalize() if note.description.istitle() else note.description
    return [
        w for w in wording(description) if w.key not in known and w.role is not WordRole.PARTICLE
    ]


def _is_particular(word: Word) -> bool:
    if word.role in (WordRole.DIRECTION, WordRole.QUALIFIER):
        return word.text.lower() not in STOP_WORDS
    return word.role is not WordRole.PLAIN


def _opposed_claims(ours: EntryWords, theirs: EntryWords) -> Difference | None:
    """Return how descriptions or first lines are opposed: a changed rule often has a new reason."""
    first_lines = (note.body.strip().partition("\n")[0] for note in (ours, theirs))
    for first, second in ((ours.description, theirs.description), first_lines):
        found = difference(first, second)
        if found and found.mismatch in (Mismatch.NEGATION, Mismatch.OPPOSITE):
            return found
    return None


@lru_cache(maxsize=256)
def _weighted_terms(note: EntryWords, weight: Weight) -> dict[str, float]:
    """Weigh a note's terms. Those of its name and description count twice."""
    heading = {term: 2 * weight(term) for term in terms(f"{note.name}\n{note.description}")}
    return {term: weight(term) for term in terms(note.body)} | heading


@lru_cache(maxsize=4096)
def _weighted_words(sentence: str, weight: Weight) -> dict[str, float]:
    weights = {}
    for key, role, text, _ in wording(sentence):
        slight = role is WordRole.PARTICLE or text.lower() in STOP_WORDS or text in STOP_CHARACTERS
        weights[_root(key)] = 0.1 * weight("") if slight or key == "'s" else weight(key)
    return weights


def _cosine(ours: dict[str, float], theirs: dict[str, float]) -> float:
    shared = sum(sqrt(ours[term] * theirs[term]) for term in ours if term in theirs)
    return min(shared / sqrt(sum(ours.values()) * sum(theirs.values())), 1.0) if shared else 0.0


def _root(key: str) -> str:
    """Return the first five letters, which join what stemming does not: Egypt and Egyptian."""
    return key[:5] if key.isalpha() else key


def _is_part_of_any(word: str, others: Collection[str]) -> bool:
    """Return whether the word holds one of these, or one holds it, as "rebuild" does "build"."""
    return _is_spelt(word) and any(
        (word in other or other in word) and _is_spelt(other) for other in others
    )


def _is_spelt(word: str) -> bool:
    return len(word) > 2 and word.isascii() and word.isalpha()
