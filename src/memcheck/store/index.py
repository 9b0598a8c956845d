"""Pointers and links: how an index reaches its topics."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from memcheck.markdown.outline import Link, links_in, without_code

# A list marker, a task box, then only emoji and emphasis before the link.
_POINTER_START = re.compile(
    r"\s*+(?:[-+•－]|\*(?=\s)|\d{1,9}[.)、．])\s*+(?:\[[ xX]\]\s++)?"
    r"(?:\d\ufe0f?\u20e3|:\w+:|[_ℹ]|[^\w\[`])*+(?=\[)"
)
# The form of nearly every pointer, of which an index may have thousands.
_PLAIN_POINTER = re.compile(r"- \[([^\[\]`]*+)\]\((?!www\.)(\w[\w./-]*+)\)[^\[`]*+")
_PLAIN_TARGET = re.compile(r"(?:[\w-]++/)*+[\w-]++\.md")
_NOT_LOCAL = re.compile(r"$|#|//|www\.|[A-Za-z][\w+.-]+:")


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


def is_local(link: Link) -> bool:
    return not _NOT_LOCAL.match(link.target)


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


def local_links(prose: Sequence[str]) -> Iterator[Link]:
    """Inline links anywhere in the text, and the definitions of reference links."""
    for number, line in enumerate(prose, 1):
        if "]" in line:
            yield from filter(is_local, links_in(line, number))
            if "]:" in line and (match := re.match(r" {0,3}\[([^\]]++)\]:\s*+<?([^\s>]+)", line)):
                yield from filter(is_local, [Link(match[1], match[2], number, *match.span())])


def wiki_links(prose: Sequence[str]) -> Iterator[str]:
    for line in prose:
        if "[[" in line:
            yield from re.findall(r"\[\[([^\[\]|#]++)[^\[\]]*+\]\]", without_code(line))


@lru_cache(maxsize=1 << 14)  # several rules ask about each pointer
def target_path(source: str, target: str) -> str | None:
    """The path that a link in the file `source` names, or None if it leaves the tree."""
    if _PLAIN_TARGET.fullmatch(target):
        return source[: source.rfind("/") + 1] + target
    path = target.partition("#")[0].partition("?")[0]
    if "%" in path:
        from urllib.parse import unquote

        path = unquote(path)
    if "\\" in path:
        path = re.sub(r"\\([_()\[\] ])", r"\1", path).replace("\\", "/")
    if path.startswith(("/", "~", "$")) or path[1:2] == ":":
        return None
    path = source[: source.rfind("/") + 1] + path
    if "./" in path or "//" in path or path.endswith(("/", ".")):
        path = posixpath.normpath(path)
    if path.startswith("../") or path == "..":
        return None
    return "" if path == "." else path
