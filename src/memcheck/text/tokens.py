"""Words and search terms of English, Simplified and Traditional Chinese, and their mixture."""

import os
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from operator import add

from memcheck.text.stop_words import STOP_CHARACTERS, STOP_WORDS, TAIWAN_TERMS

# Han characters, and the kana written among them: scripts that put no space between words.
HAN = "\u3041-\u30fa\u30fc\u3400-\u9fff\U00020000-\U000323af"

_ASCII_WORDS = bytes(code if chr(code).isalnum() else 32 for code in range(256))


def fold(text: str) -> str:
    """`text` without differences of width, letter case, or Traditional and Simplified script."""
    return simplified(text).casefold()


def simplified(text: str) -> str:
    """`text` in NFKC and Simplified characters, with its letter case kept."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    return text.translate(_simplified_characters()) if has_han(text) else text


def has_han(text: str) -> bool:
    return not text.isascii() and _han_run().search(text) is not None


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
    found += [character for character in "".join(runs) if character not in STOP_CHARACTERS]
    for run in runs:
        found += map(add, run, run[1:])
    return found


def pieces(text: str) -> list[str]:
    """Simplified text cut so that runs of Han, in mainland terms, are at the odd places."""
    if not has_han(text):
        return [text]
    return _han_run().split(_taiwan_term().sub(lambda term: TAIWAN_TERMS[term[0]], text))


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


@cache
def _han_run() -> re.Pattern[str]:
    return re.compile(f"([{HAN}]+)")


@cache
def _taiwan_term() -> re.Pattern[str]:
    return re.compile("|".join(sorted(TAIWAN_TERMS, key=len, reverse=True)))


@cache
def _simplified_characters() -> dict[int, str]:
    """OpenCC's character table, read directly: its converter is far too slow for whole stores."""
    package = find_spec("opencc")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'opencc'", name="opencc")
    path = os.path.join(os.path.dirname(package.origin), "dictionary", "TSCharacters.txt")
    with open(path, encoding="utf-8") as file:
        table = {ord(row[0]): row[2] for row in file.read().splitlines()}
    # Taiwan writes these two where the mainland has two characters each, so both pairs are merged.
    return table | {ord("著"): "着", ord("妳"): "你"}
