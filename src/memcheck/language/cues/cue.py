"""A cue: patterns over the named classes of words, with the examples that show what it is for."""

import re
from functools import cache, cached_property

from memcheck.language.cues.words import CLASSES

_SHAPES = {
    # Where a clause starts, past the words that only join it to the last one.
    "start": r"(?:(?:^|[,;:—–(、] ?| - )(?:(?:and|but|so|also|then|just|please|no) "
    r"|所以|但是?|而且|还有|然后|那么?|就|也|请|你|千万|绝对){0,4})",
    # A few words, within one clause.
    "few": r"[^,;:]{0,24}?",
    "end": r"[ .,!?;:。、~…()]*$",
}
_NAME = r"(?<!\?P)<([a-z-]+)>"


@cache
def _any_of(name: str) -> str:
    if name in _SHAPES:
        return _SHAPES[name]
    words = sorted((" ".join(word.split()) for word in CLASSES[name].split(",")), key=len)[::-1]
    return f"(?:{'|'.join(map(_word, words))})"


def _word(word: str) -> str:
    if word.startswith("<"):
        return _any_of(word[1:-1])
    pattern = re.escape(word).replace(r"\*", r"\w*").replace("n't", "n'?t")
    if word == "别":  # It is half of many other words.
        return "(?<![特区分级类识告性个差])别(?![的人名处管])"
    if word == "用":
        return "用(?![户戶])"
    before = r"\b" if word[0].isascii() and word[0].isalnum() else ""
    return before + pattern + (r"(?![\w'])" if word.isascii() and word[-1] != ":" else "")


class Cue:
    r"""Any of several patterns for folded text, in which `<name>` is any word of a class.

    `yes` and `no` are its examples and look-alikes, with " | " between them; a test holds each
    pattern to them. `\w` and `\b` know only ASCII, so that a word ends where Han begins.
    """

    def __init__(self, *patterns: str, yes: str, no: str) -> None:
        self.patterns, self.yes, self.no = patterns, yes, no

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        source = re.sub(_NAME, lambda name: _any_of(name[1]), "|".join(self.patterns))
        return re.compile(source, re.ASCII)

    def __call__(self, plain: str) -> re.Match[str] | None:
        return self.pattern.search(plain)
