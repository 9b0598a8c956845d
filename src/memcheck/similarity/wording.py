"""A text as a row of words with roles, and the edits that turn one such row into another."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from memcheck.language.lexicon import roles
from memcheck.language.lexicon.forms import SYNONYMS, usual_forms
from memcheck.language.numbers import NUMBER_WORDS, OTHER_NUMBERS
from memcheck.text.chinese import has_han, pieces, simplified
from memcheck.text.tokens import stem

_MARKUP = r"(?m)^[ \t>]*(?:#+|[-*+])[ \t]|<!--.{0,200}?-->"
_TOKEN = (
    r"https?://[^\s<>)\]]*[^\s<>)\].,;:!?]"
    # A number, with its sign and unit.
    r"|(?<![\w-])[-./~]{0,3}\d+(?:[.,:/-]\d+)*(?: (?:[ap]m|[AP]M)\b|\w*)"
    r"|(?<![\w-])--?[A-Za-z][\w-]*"  # An option.
    r"|(?<![\w.])[./]{0,6}[^\W_]+(?:[._/@]+[^\W_]+)*(?:'[A-Za-z]+|[+#]+)?"
    r"|!=|[^\w\s]|\n|[^\W_]+"
)
_CONTRACTED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "should"}

# Aligning takes a bit for each pair of words. Longer texts count as one replacement.
_MOST_PAIRS = 10**9


class WordRole(Enum):
    PLAIN = auto()
    PARTICLE = auto()
    NUMBER = auto()
    NEGATION = auto()
    DIRECTION = auto()
    QUALIFIER = auto()
    NAME = auto()


class Word(NamedTuple):
    key: str  # The same for words that mean the same.
    role: WordRole
    text: str
    opens: bool = False  # Whether it is the first word of a sentence.


class WordEdit(NamedTuple):
    """Words of the first text, and those that the second has in their place."""

    at: int  # Its place in the first text.
    before: Sequence[Word]  # Up to three shared words between the last edit and this one.
    ours: Sequence[Word]
    theirs: Sequence[Word]


@lru_cache(maxsize=4096)
def wording(text: str) -> tuple[Word, ...]:
    """Return the words of `text` that carry meaning, in order."""
    parts = pieces(simplified(re.sub(_MARKUP, " ", text)))
    # A foreign word in a Chinese sentence is nearly always the name of something.
    among_han = sum(map(len, parts[1::2])) * 3 > len(text)
    found: list[Word] = []
    opens = True
    for place, part in enumerate(parts):
        for token in (_han_word() if place % 2 else re.compile(_TOKEN)).findall(part):
            words = _words(token, opens, among_han)
            found += words
            opens = token in ".!?:。\n" or (opens and not words and not token.isalpha())
    return tuple(found)


@lru_cache(maxsize=16)
def edits(first: str, second: str) -> list[WordEdit]:
    """Return where the wordings of the two texts differ, in order."""
    ours, theirs = wording(first), wording(second)
    found = []
    last = 0
    for start, end, other_start, other_end in _gaps(ours, theirs):
        before = ours[max(last, start - 3) : start]
        found.append(WordEdit(start, before, ours[start:end], theirs[other_start:other_end]))
        last = end
    return found


def _gaps(ours: Sequence[Word], theirs: Sequence[Word]) -> Iterator[tuple[int, int, int, int]]:
    """Yield the start and the end, in each row, of the stretches in which the rows differ."""
    if len(ours) * len(theirs) > _MOST_PAIRS:
        yield 0, len(ours), 0, len(theirs)
        return
    at = other_at = 0
    rows = [word.key for word in ours], [word.key for word in theirs]
    for same in Indel.opcodes(*rows).as_matching_blocks():
        if (at, other_at) != (same.a, same.b):
            yield at, same.a, other_at, same.b
        at, other_at = same.a + same.size, same.b + same.size


@cache
def keys_of(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(_key, words))


@cache
def opposite_keys() -> dict[str, set[str]]:
    opposites = defaultdict(set)
    for one, other in roles.OPPOSITES:
        opposites[_key(one)].add(_key(other))
        opposites[_key(other)].add(_key(one))
    return dict(opposites)


@lru_cache(maxsize=65536)
def _words(token: str, opens_sentence: bool, among_han: bool) -> tuple[Word, ...]:
    if token.lstrip("0123456789.") in ("Kb", "Mb", "Gb"):  # Folded, bits would be bytes.
        token += "it"
    words = _read(token, opens_sentence, among_han and token.isascii())
    return tuple(word._replace(opens=opens_sentence) for word in words)


def _read(token: str, opens_sentence: bool, among_han: bool) -> Iterator[Word]:
    lower = token.casefold()
    if lower.endswith("n't") or lower == "cannot":
        yield from _read(_CONTRACTED.get(lower, lower[:-3]), False, False)
        yield Word("not", WordRole.NEGATION, "not")
        return
    if "'" in token[1:] and "://" not in token:
        owner = list(_read(token.partition("'")[0], opens_sentence, among_han))
        yield from owner
        if owner and lower.endswith("'s"):  # "The user's son" is not "the user".
            yield Word("'s", WordRole.QUALIFIER, "'s")
    elif not token.isalpha():
        yield from _literal(token)
    elif _is_label(token, opens_sentence):
        yield Word(lower, WordRole.NAME, token)
    elif word := _listed_word(lower):
        is_name = among_han or token[1:] != lower[1:] or (token != lower and not opens_sentence)
        role = WordRole.NAME if is_name and word.role is WordRole.PLAIN else word.role
        yield Word(word.key, role, token)


def _is_label(token: str, opens_sentence: bool) -> bool:
    """Return whether a small word is a name, as in "plan A", "option b" and "ask IT"."""
    if token in ("a", "I") or (token == "A" and opens_sentence):
        return False
    return token in ("IT", "WHO") or (len(token) == 1 and token.isascii())


def _literal(token: str) -> Iterator[Word]:
    """Yield the word for a number, address, path, identifier or symbol: it means only itself."""
    if token.lstrip("-./~")[:1].isdigit():
        yield Word(re.sub(r",(?=\d{3}\b)| ", "", token.lower()), WordRole.NUMBER, token)
    elif len(token) > 1:
        yield Word(token.lower() if token[0].isalpha() else token, WordRole.NAME, token)
    elif token == "%" or (token not in "`|" and unicodedata.category(token).startswith("S")):
        yield Word(token, WordRole.DIRECTION, token)


def _listed_word(word: str) -> Word | None:
    if word in roles.FILLERS:
        return None
    if word in NUMBER_WORDS:
        return Word(str(NUMBER_WORDS[word]), WordRole.NUMBER, word)
    key = _key(word)
    return Word(key, _roles().get(key, WordRole.PLAIN), word)


def _key(word: str) -> str:
    usual = usual_forms().get(stem(word), stem(word))
    return _synonyms().get(usual, usual)


@cache
def _synonyms() -> dict[str, str]:
    return {stem(word): stem(first) for word, first in SYNONYMS.items()}


@cache
def _roles() -> dict[str, WordRole]:
    groups = (
        (WordRole.PLAIN, roles.COMPOUNDS),
        (WordRole.PARTICLE, roles.PARTICLES),
        (WordRole.NAME, roles.NAMES | roles.SURNAMES),
        (WordRole.QUALIFIER, roles.QUALIFIERS),
        (WordRole.DIRECTION, [word for pair in roles.OPPOSITES for word in pair]),
        (WordRole.NUMBER, OTHER_NUMBERS),
        (WordRole.NEGATION, roles.NEGATIONS),
    )
    return {_key(word): role for role, words in groups for word in words}


@cache
def _han_word() -> re.Pattern[str]:
    """Return the pattern for Chinese: listed words, longest first, or else one character."""
    known = {*roles.FILLERS, *SYNONYMS, *roles.CHOOSING, *roles.INCIDENTAL, *_roles()}
    longer = sorted(word for word in known if len(word) > 1 and has_han(word))
    months = "(?<![每上下这本])个月"  # 三个月 is three months, and 三月 is March.
    return re.compile("|".join([months, *sorted(longer, key=len, reverse=True), "."]))
