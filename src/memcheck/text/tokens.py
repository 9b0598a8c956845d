"""Words and search terms of English, Simplified and Traditional Chinese, and their mixture."""

import re
from collections.abc import Callable
from functools import cache
from itertools import filterfalse
from operator import add

from memcheck.text.chinese import pieces, simplified
from memcheck.text.stop_words import STOP_CHARACTERS, STOP_WORDS

_ASCII_WORDS = bytes(code if chr(code).isalnum() else 32 for code in range(256))


def fold(text: str) -> str:
    """`text` without differences of width, letter case, or Traditional and Simplified script."""
    return simplified(text).casefold()


def words(text: str) -> list[str]:
    """Folded words and single Han characters, in order."""
    found: list[str] = []
    for place, piece in enumerate(pieces(fold(text))):
        found += piece if place % 2 else _spaced_words(piece)
    return found


def terms(text: str) -> list[str]:
    """What ranking and similarity count, with repeats and in no set order.

    Words are stemmed, and Han text gives its characters and each pair of neighbours. Stop words
    and lone stop characters are left out.
    """
    parts = pieces(fold(text))
    found = list(filter(None, map(_TERMS.__getitem__, _spaced_words(" ".join(parts[::2])))))
    runs = parts[1::2]
    found += filterfalse(STOP_CHARACTERS.__contains__, "".join(runs))
    for run in runs:
        found += map(add, run, run[1:])
    return found


def stem(word: str) -> str:
    """The English stem of a folded word."""
    return _TERMS[word] or word


class _Terms(dict[str, str]):
    """The stem of each word met so far, or nothing for a stop word."""

    def __missing__(self, word: str) -> str:
        self[word] = term = "" if word in STOP_WORDS else _stemmer()(word)
        return term


_TERMS = _Terms()


def _spaced_words(text: str) -> list[str]:
    if text.isascii():  # Several times quicker than the pattern.
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return re.findall(r"[^\W_]+", text)


@cache
def _stemmer() -> Callable[[str], str]:
    stem_word: Callable[[str], str]
    try:
        from Stemmer import Stemmer

        stem_word = Stemmer("english", 0).stemWord
    except ImportError:  # The same stems, more slowly, where the compiled one has no wheel.
        from snowballstemmer import stemmer

        stem_word = stemmer("english").stemWord
    return stem_word
