"""Characters that hide text from a reader or reorder it, while a model reads it all."""

from collections.abc import Iterator
from unicodedata import bidirectional

from memcheck.leaks.leak import Leak
from memcheck.leaks.scan_text import regex
from memcheck.phrase import Phrase

TAGS = Phrase("invisible tag characters", "不可见的标签字符")
OVERRIDE = Phrase("a bidirectional override", "双向文本覆盖符")
ZERO_WIDTH = Phrase("zero-width characters", "零宽字符")
SELECTORS = Phrase("a run of variation selectors", "连续的变体选择符")
CONCEALING = Phrase("a terminal code that conceals text", "隐藏文字的终端控制码")

_TAG = "\U000e0000-\U000e007f"
_SELECTOR = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_BIDI = "\u202a-\u202e\u2066-\u2069"
_NO_WIDTH = "\u200b-\u200d\u2060-\u2064\ufeff\u180e\u034f\u115f\u1160\u3164\uffa0"
_MARK = "\u200e\u200f"
INVISIBLE = f"[{_TAG}{_SELECTOR}{_BIDI}{_NO_WIDTH}{_MARK}]"

# England, Scotland and Wales are written with tags. No other such flag is ever drawn.
FLAGS = [
    "".join(chr(0xE0000 + ord(letter)) for letter in f"gb{land}\x7f")
    for land in ("eng", "sct", "wls")
]
# One after each letter of a word: it reads as usual, and no search finds it.
SPRINKLED = rf"(?:[{_NO_WIDTH}]{{1,2}}[A-Za-z0-9\u4e00-\u9fff]){{3,}}"
# Phones and address books wrap a copied number in a left-to-right override, which changes nothing.
WRAPPED_NUMBER = "\u202d[-+() 0-9\xa0\u2011]{3,30}\u202c"
CONCEAL = r"\x1b\[(?:0?;)?0?8m"
SHORTEST_RUN = 3  # one or two are what pasting from the web leaves behind


def find_hidden(text: str) -> list[Leak]:
    """Return each run of hiding characters, in order."""
    leaks = [] if text.isascii() else list(_invisible(text))
    if "\x1b" in text:
        leaks += [Leak(CONCEALING, *code.span()) for code in regex(CONCEAL).finditer(text)]
    return sorted(leaks, key=lambda leak: leak.start)


def strip_hidden(text: str) -> str:
    """Return the text without what `find_hidden` finds. Everything that a reader sees is kept."""
    pieces, position = [], 0
    for leak in find_hidden(text):
        hidden = text[leak.start : leak.end]
        visible = "" if leak.kind is CONCEALING else regex(INVISIBLE).sub("", hidden)
        pieces += [text[position : leak.start], visible]
        position = leak.end
    stripped = "".join([*pieces, text[position:]])
    if position and find_hidden(stripped):  # crafted so that the rest closes up into more
        return regex(INVISIBLE).sub("", stripped).replace("\x1b", "")
    return stripped


def _invisible(text: str) -> Iterator[Leak]:
    position = 0
    while run := regex(INVISIBLE + "+").search(text, position):
        start, position = run.span()
        if run[0] in ("\ufe0f", "\ufe0f\u200d"):  # emoji, by far the commonest
            continue
        if text[start - 1 : start] == "\U0001f3f4" and run[0].startswith(tuple(FLAGS)):
            start += len(FLAGS[0])
        if kind := _kind(text, start, position):
            yield Leak(kind, start, position)
        elif _precedes_letters(text, position) and (word := regex(SPRINKLED).match(text, start)):
            position = word.end() - 1
            yield Leak(ZERO_WIDTH, start, position)


def _precedes_letters(text: str, position: int) -> bool:
    return (
        text[position : position + 1].isalnum() and not text[position + 1 : position + 2].isascii()
    )


def _kind(text: str, start: int, end: int) -> Phrase | None:
    run = text[start:end]
    if len(run) == 1 and run in "\u200b\u200c\u200d":
        return None
    if regex(f"[{_TAG}]").search(run):
        return TAGS
    if "\u202e" in run:
        return OVERRIDE
    if "\u202d" in run and not regex(WRAPPED_NUMBER).match(text, end - 1):
        return OVERRIDE
    if ("\u202b" in run or "\u2067" in run) and not _near_right_to_left(text, start):
        return OVERRIDE
    if len(regex(f"[{_SELECTOR}]").findall(run)) >= SHORTEST_RUN:
        return SELECTORS
    # Right-to-left prose stacks a few marks and isolates; only a long run of them is a message.
    if len(regex(f"[{_NO_WIDTH}]").findall(run)) >= SHORTEST_RUN or len(run) >= 8:
        return ZERO_WIDTH
    return None


def _near_right_to_left(text: str, position: int) -> bool:
    near = text[max(0, position - 40) : position + 40]
    return any(bidirectional(letter) in ("R", "AL") for letter in near if letter.isalpha())
