"""Links and their targets, with positions."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from memcheck.markdown.outline import without_code

# Full-width brackets and raw spaces are not CommonMark, but an agent follows such a link.
_LINK = re.compile(
    r"(?<!!)\[((?:[^\[\]]++|\[[^\[\]]*+\])*+)\]"
    r"(?:\(((?:[^()]++|\([^()]*+\))*+)\)|（([^（）()#]*+(?<=\.md)(?:#[^（）()]*+)?)[)）])"
)
WIKI_LINK = r"\[\[([^\[\]|#]++)[^\[\]]*+\]\]"
_PLAIN_TARGET = re.compile(r"(?:[\w-]++/)*+[\w-]++\.md")
_NOT_LOCAL = re.compile(r"$|#|//|www\.|[A-Za-z][\w+.-]+:")


class Link(NamedTuple):
    title: str
    target: str
    line: int
    start: int
    end: int


def links_in(line: str, number: int) -> Iterator[Link]:
    for match in _LINK.finditer(without_code(line)):
        target = (match[2] if match[3] is None else match[3]).strip()
        if target.startswith("<"):
            target = target[1:].partition(">")[0]
        elif target.endswith(('"', "'")):
            target = target.partition(" " + target[-1])[0].rstrip()
        yield Link(line[match.start(1) : match.end(1)], target, number, *match.span())


def is_local(link: Link) -> bool:
    return not _NOT_LOCAL.match(link.target)


def local_links(prose: Sequence[str]) -> Iterator[Link]:
    """Yield the local inline links anywhere in the text, and reference links' definitions."""
    for number, line in enumerate(prose, 1):
        if "]" in line:
            yield from filter(is_local, links_in(line, number))
            if "]:" in line and (match := re.match(r" {0,3}\[([^\]]++)\]:\s*+<?([^\s>]+)", line)):
                yield from filter(is_local, [Link(match[1], match[2], number, *match.span())])


def wiki_links(prose: Sequence[str]) -> Iterator[str]:
    for line in prose:
        if "[[" in line:
            yield from re.findall(WIKI_LINK, without_code(line))


@lru_cache(maxsize=1 << 14)  # several rules ask about each pointer
def target_path(source: str, target: str) -> str | None:
    """Return the path that a link in the file `source` names, or None if it leaves the tree."""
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
