"""Pointers: how an index reaches its topics."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from memcheck.markdown.links import Link, is_local, links_in

# A list marker, a task box, then only emoji and emphasis before the link.
_POINTER_START = re.compile(
    r"\s*+(?:[-+•－]|\*(?=\s)|\d{1,9}[.)、．])\s*+(?:\[[ xX]\]\s++)?"
    r"(?:\d\ufe0f?\u20e3|:\w+:|[_ℹ]|[^\w\[`])*+(?=\[)"
)
# The form of nearly every pointer, of which an index may have thousands.
_PLAIN_POINTER = re.compile(r"- \[([^\[\]`]*+)\]\((?!www\.)(\w[\w./-]*+)\)[^\[`]*+")


class Pointer(NamedTuple):
    """A list item that begins with a link to a local path. `links` are all its local links."""

    line: int
    text: str
    links: tuple[Link, ...]

    @property
    def length(self) -> int:
        return len(unicodedata.normalize("NFC", self.text))

    @property
    def hook(self) -> str:
        return self.text[self.links[0].end :].lstrip(" \t*_—–-:：·|")


def parse_pointer(line: str, number: int) -> Pointer | None:
    if plain := _PLAIN_POINTER.fullmatch(line):
        link = Link(plain[1], plain[2], number, 2, plain.end(2) + 1)
        return Pointer(number, line.rstrip(), (link,))
    if "]" not in line or not (start := _POINTER_START.match(line)):
        return None
    links = tuple(filter(is_local, links_in(line, number)))
    if not links or links[0].start != start.end():
        return None
    return Pointer(number, line.rstrip(), links)


def pointers_in(prose: Sequence[str]) -> list[Pointer]:
    return [found for number, line in enumerate(prose, 1) if (found := parse_pointer(line, number))]
