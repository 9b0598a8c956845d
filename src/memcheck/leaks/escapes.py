"""Reading through terminal and JSON escapes, whose letters would be glued to a value."""

import re
from bisect import bisect_right
from collections.abc import Callable

from memcheck.leaks.leak import Leak

_CUES = ("\x1b", "\\u0", "\\x", "\\033", "\\e[", "^[[")
_TERMINAL = r"(?:\x1b|\^\[|\\{1,4}(?:u001[bB]|x1[bB]|033|e))(?:\[[0-9;?]{0,30}[A-Za-z]|\(B)"
# Only ASCII: any other character already ends a word.
_CHARACTER = r"\\{1,4}(?:u00|x)([0-7][0-9a-fA-F])"


def through_escapes(text: str, find: Callable[[str], list[Leak]]) -> list[Leak]:
    """Return what `find` finds with the escapes read, at its place in the text as written."""
    # One character is found many times quicker than two.
    if not any(cue[0] in text and cue in text for cue in _CUES):
        return find(text)
    pieces, plain_ends, written_ends = [], [0], [0]
    for escape in re.finditer(f"{_TERMINAL}|{_CHARACTER}", text):
        meant = chr(int(escape[1], 16)) if escape[1] else " "
        pieces.append(text[written_ends[-1] : escape.start()] + meant)
        plain_ends.append(plain_ends[-1] + len(pieces[-1]))
        written_ends.append(escape.end())

    def written(place: int) -> int:
        last = bisect_right(plain_ends, place) - 1
        return written_ends[last] + place - plain_ends[last]

    leaks = find("".join(pieces) + text[written_ends[-1] :])
    return [leak._replace(start=written(leak.start), end=written(leak.end)) for leak in leaks]
