"""What sets two texts apart when they are nearly the same word for word."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from memcheck.language.lexicon.roles import CHOOSING, FRONTED, INCIDENTAL, RANKING, UNITS
from memcheck.similarity.chinese_order import is_interchange, is_reordered
from memcheck.similarity.wording import (
    Word,
    WordEdit,
    WordRole,
    edits,
    keys_of,
    opposite_keys,
    wording,
)
from memcheck.text.chinese import has_han

# The share of its words that a duplicate may add, if it only adds and if each text adds some.
ADDED_SHARE, EXCHANGED_SHARE = 0.26, 0.2
LONGEST_ADDITION = 3
# The share of words that may differ between texts made from one template.
TEMPLATE_SHARE = 0.4
# The share that may be reworded around a contradiction. More may well be another subject.
REWORDED_SHARE = 0.12
# A text names its subject within this many words.
OPENING_WORDS = 5

_WITH_NEGATIONS = ("longer", "ever", "再", "能")
# The only incidental words whose capital cannot be that of a name.
_OPENERS = frozenset(("always", "currently", "now", "then", "remember"))


class Mismatch(Enum):
    NEGATION = auto()
    NUMBER = auto()
    OPPOSITE = auto()
    CHOICE = auto()
    SUBJECT = auto()  # The same is said of something else, which is no contradiction.


class Difference(NamedTuple):
    """The kind of particular, and each text's words for it."""

    mismatch: Mismatch
    ours: str
    theirs: str


@lru_cache(maxsize=16)
def same_wording(first: str, second: str) -> bool:
    """Return whether texts differ only in form, fillers, synonyms and a few incidental words.

    No word may stand in another's place: nothing tells `tabs` and `spaces`, or two Chinese
    names, from a harmless rewording.
    """

    ours, theirs = wording(first), wording(second)
    if not ours or not theirs or _changed(first, second) > TEMPLATE_SHARE:
        return False
    if ours == theirs:
        return True
    sides_in_turn = (ours, theirs), (theirs, ours)
    if any(_is_fronted(*rows) or is_reordered(*rows) for rows in sides_in_turn):
        return not _inflected_name(ours, theirs)
    changes = [edit for edit in edits(first, second) if not is_interchange(edit)]
    if not all(map(_is_plain_addition, changes)) or _inflected_name(ours, theirs):
        return False
    added = [_content(edit.ours or edit.theirs) for edit in changes]
    sides = [
        {word.key for edit in changes for word in _content(edit.ours)},
        {word.key for edit in changes for word in _content(edit.theirs)},
    ]
    allowed = ADDED_SHARE
    if all(sides):
        # A word that moved, or additions so close that they are really one replacement.
        if sides[0] & sides[1] or any(len(edit.before) < 3 for edit in changes[1:]):
            return False
        allowed = EXCHANGED_SHARE
    return sum(map(len, added)) <= allowed * max(len(ours), len(theirs))


@lru_cache(maxsize=16)
def difference(first: str, second: str) -> Difference | None:
    """Return the particular in which two texts of one template differ, if they are such texts."""
    ours, theirs = wording(first), wording(second)
    changed = _changed(first, second)
    if not ours or not theirs or changed > TEMPLATE_SHARE:
        return None
    if not changed:
        return _reversal(ours, theirs) or _exchange(ours, theirs)
    mismatches: dict[tuple[str, str], Mismatch] = {}
    reworded = replaced = 0
    other_opening = False
    for edit in edits(first, second):
        if mismatch := _mismatch(edit):
            mismatches.setdefault(
                (_spelt(edit.ours).lower(), _spelt(edit.theirs).lower()), mismatch
            )
            if len(mismatches) == 1:
                found = Difference(mismatch, _spelt(edit.ours), _spelt(edit.theirs))
        else:
            reworded += max(len(_content(edit.ours)), len(_content(edit.theirs)))
            replaced += min(len(_content(edit.ours)), len(_content(edit.theirs)))
            other_opening |= replaced > 0 and edit.at < OPENING_WORDS
    length = max(len(ours), len(theirs))
    if not mismatches or reworded > TEMPLATE_SHARE / 2 * length:
        return None
    kinds = list(mismatches.values())
    renamed = Mismatch.SUBJECT in kinds or (Mismatch.CHOICE in kinds and len(kinds) > 1)
    counts_other = other_opening and Mismatch.NUMBER in kinds
    if renamed or counts_other or replaced > REWORDED_SHARE * length:
        return found._replace(mismatch=Mismatch.SUBJECT)
    return found


def are_opposed(ours: set[str], theirs: set[str]) -> bool:
    """Return whether a key of one set is the opposite of a key of the other."""
    return any(not theirs.isdisjoint(opposite_keys().get(key, ())) for key in ours)


def _content(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.role is not WordRole.PARTICLE]


@lru_cache(maxsize=1024)
def _bag(text: str) -> frozenset[tuple[str, int]]:
    """Return each word with the number of its occurrence, so that sets can stand for counts."""
    counts = Counter(word.key for word in _content(wording(text)))
    return frozenset((key, nth) for key, count in counts.items() for nth in range(count))


@lru_cache(maxsize=16)
def _changed(first: str, second: str) -> float:
    """Return the share of the longer text's words that the other lacks, in any order."""
    ours, theirs = _bag(first), _bag(second)
    return 1 - len(ours & theirs) / max(len(ours), len(theirs), 1)


def _is_plain_addition(edit: WordEdit) -> bool:
    added = _content(edit.ours or edit.theirs)
    if (edit.ours and edit.theirs) or len(added) > LONGEST_ADDITION:
        return False
    if added and edit.before and edit.before[-1].role is WordRole.NEGATION:  # As in "not always".
        return False

    return all(
        word.role is WordRole.PLAIN
        and word.key in keys_of(INCIDENTAL)
        and (not word.text[0].isupper() or word.key in keys_of(_OPENERS))
        for word in added
    )


def _is_fronted(ours: Sequence[Word], theirs: Sequence[Word]) -> bool:
    """Return whether one sentence opens with the other's last phrase: "Before a push, test"."""
    if len(ours) != len(theirs) or ours[0].key not in keys_of(FRONTED):
        return False
    first, second = ([word.key for word in row] for row in (ours, theirs))
    return not any(word.opens for word in (*ours[1:], *theirs[1:])) and any(
        first[cut:] + first[:cut] == second for cut in range(2, len(first) - 1)
    )


def _inflected_name(ours: Sequence[Word], theirs: Sequence[Word]) -> bool:
    """Return whether two names, such as Roberts and Robert, are alike only as stems."""
    first, second = (
        {(word.key, word.text.lower()) for word in row if word.text[0].isupper()}
        for row in (ours, theirs)
    )
    names = {word.key for word in (*ours, *theirs) if word.role is WordRole.NAME}
    only_ours, only_theirs = dict(first - second), dict(second - first)
    return any(
        key in names or text.rstrip("s") == only_theirs[key].rstrip("s")
        for key, text in only_ours.items()
        if key in only_theirs
    )


def _mismatch(edit: WordEdit) -> Mismatch | None:
    ours, theirs = _content(edit.ours), _content(edit.theirs)
    if _negates(ours, theirs) or _negates(theirs, ours):
        return Mismatch.NEGATION
    if not edit.ours or not edit.theirs or max(len(ours), len(theirs)) > LONGEST_ADDITION + 1:
        return None
    roles = {word.role for word in ours} & {word.role for word in theirs}
    if are_opposed({word.key for word in ours}, {word.key for word in theirs}):
        return Mismatch.OPPOSITE
    if _are_one_name(ours, theirs):
        return None
    if all(side[0].opens and _spelt(side).istitle() for side in (edit.ours, edit.theirs)):
        return Mismatch.SUBJECT
    if _are_units(edit):
        return Mismatch.NUMBER
    if WordRole.NAME in roles:
        return Mismatch.CHOICE if edit.before else Mismatch.SUBJECT
    if WordRole.NUMBER in roles:
        return Mismatch.NUMBER
    if edit.before and edit.before[-1].key in keys_of(CHOOSING):
        return Mismatch.CHOICE
    return Mismatch.SUBJECT if WordRole.QUALIFIER in roles else None


def _are_one_name(ours: Sequence[Word], theirs: Sequence[Word]) -> bool:
    """Return whether one spells out the other, as PostgreSQL does Postgres, or Visual Studio VS."""
    for short, long in ((ours, theirs), (theirs, ours)):
        name = _spelt(short).replace(".", "").lower()
        if len(short) == 1 and long and name.isascii() and name.isalpha():
            initials = "".join(word.text[0] for word in long).lower()
            is_cut = len(long) == 1 and len(name) > 4 and long[0].text.lower().startswith(name)
            if is_cut or (len(long) > 1 and name == initials):
                return True
    return False


def _are_units(edit: WordEdit) -> bool:
    counted = _content(edit.before)[-1:]
    return any(word.role is WordRole.NUMBER for word in counted) and all(
        word.key in keys_of(UNITS) for word in (*edit.ours, *edit.theirs)
    )


def _negates(ours: Sequence[Word], theirs: Sequence[Word]) -> bool:
    """Return whether `ours` is `theirs` negated, and not a further clause like ", not mocks"."""
    rest = [word for word in ours if word.role is not WordRole.NEGATION]
    if len(rest) == len(ours) or any(word.role is WordRole.NEGATION for word in theirs):
        return False
    return all(word.role is WordRole.QUALIFIER or word.text in _WITH_NEGATIONS for word in rest)


def _reversal(ours: Sequence[Word], theirs: Sequence[Word]) -> Difference | None:
    """Return the difference if the same words are ranked in reverse: "tabs over spaces"."""
    first, second = (
        [(word, then) for word, then in pairwise(_content(row)) if word.key in keys_of(RANKING)]
        for row in (ours, theirs)
    )
    if {then.key for _, then in first} == {then.key for _, then in second}:
        return None
    for one, other in zip(first, second, strict=False):
        if one[0].key == other[0].key and one[1].key != other[1].key:
            return Difference(Mismatch.OPPOSITE, _spelt(one), _spelt(other))
    return None


def _exchange(ours: Sequence[Word], theirs: Sequence[Word]) -> Difference | None:
    """Return the difference if only the numbers have changed places: "bay 3 on deck 5"."""
    moved = [(one, other) for one, other in zip(ours, theirs, strict=False) if one.key != other.key]
    if moved and all(word.role is WordRole.NUMBER for pair in moved for word in pair):
        return Difference(Mismatch.NUMBER, moved[0][0].text, moved[0][1].text)
    return None


def _spelt(words: Sequence[Word]) -> str:
    return ("" if all(has_han(word.text) for word in words) else " ").join(w.text for w in words)
