"""What a person said, and its plain form, against which cues are matched."""

import re
from typing import Literal, NamedTuple

from memcheck.text.tokens import fold

# They stand for each character of an address and of a quotation, whose words are not the user's.
ADDRESS, QUOTED = "§", "¤"
EDGES = " \t,;:，；：、—–-"
ENDS = ".!?。！？…~～"

URL = re.compile(
    r"(?:[a-z][a-z0-9+]{1,10}://|\bwww\.|\bgo/)[^\s<>\"'`，。；！？、（）「」“”]*[^\s<>\"'`，。；！？、（）"
    r"「」“”.,;:!?)\]]"
    r"|(?<![\w@./-])(?:[a-z0-9-]{1,40}\.){1,5}(?:com|org|net|io|dev|cn|tw|co|internal|local|corp|so)"
    r"(?![\w-])(?:[:/][\w/#?=&%.:~+-]*[\w/])?",
    re.ASCII | re.IGNORECASE,
)
QUOTATION = re.compile(
    r'"[^"\n]*"|“[^”\n]*”|「[^」\n]*」|『[^』\n]*』|《[^》\n]*》|`[^`\n]*`'
    r"|(?<![A-Za-z0-9])['‘](?:[^'’\n]|['’](?=[a-z])){1,300}['’](?![A-Za-z0-9])"
)
MemoryType = Literal["user", "feedback", "project", "reference"]


class _Folded(dict[int, str]):
    """A table that folds one character to one, so that places in the text do not shift."""

    def __missing__(self, code: int) -> str:
        folded = fold(chr(code))
        self[code] = folded if len(folded) == 1 else chr(code)
        return self[code]


_FOLDED = _Folded({ord(ADDRESS): " ", ord(QUOTED): " ", ord("\t"): " ", ord("*"): " "})


def folded_in_place(text: str) -> str:
    """Return the text in lower case, half-width and Simplified, at the same length."""
    return text.translate(_FOLDED)


class Utterance(NamedTuple):
    """Typed text and its folded `plain` form, of equal length, with addresses and quotes masked."""

    text: str
    plain: str

    def part(self, start: int = 0, end: int | None = None) -> "Utterance":
        """Return the piece between two places, without the commas and spaces at its edges."""
        piece = self.text[start:end]
        start += len(piece) - len(piece.lstrip(EDGES))
        # A colon that ends the whole says that something follows it.
        end = start + len(piece.lstrip(EDGES) if end is None else piece.strip(EDGES))
        return Utterance(self.text[start:end], self.plain[start:end])

    def split(self, boundary: re.Pattern[str]) -> list["Utterance"]:
        """Return the pieces that end where a boundary ends."""
        ends = [match.end() for match in boundary.finditer(self.plain)]
        pieces = map(self.part, [0, *ends], [*ends, None])
        return [piece for piece in pieces if piece.text]

    def after(self, opening: re.Pattern[str]) -> "Utterance":
        """Return what follows an opening, as often as it repeats."""
        rest = self
        while (match := opening.match(rest.plain)) and match.end():
            rest = rest.part(match.end())
        return rest


def utterance_of(text: str) -> Utterance:
    masked = list(folded_in_place(text))
    for pattern, mask in ((QUOTATION, QUOTED), (URL, ADDRESS)):
        for match in pattern.finditer(text):
            masked[match.start() : match.end()] = mask * len(match[0])
    return Utterance(text, "".join(masked))
