"""Pointers: how an index reaches its topics."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from memcheck.markdown.emphasis import emphases
from memcheck.markdown.links import Link, is_local, links_in, target_path

# A list marker, a task box, then only emoji and emphasis before the link.
_POINTER_START = re.compile(
    r"\s*+(?:[-+•－]|\*(?=\s)|\d{1,9}[.)、．])\s*+(?:\[[ xX]\]\s++)?"
    r"(?:\d\ufe0f?\u20e3|:\w+:|[_ℹ]|[^\w\[`])*+(?=\[)"
)
# The form of nearly every pointer, of which an index may have thousands.
_PLAIN_POINTER = re.compile(r"- \[([^\[\]`]*+)\]\((?!www\.)(\w[\w./-]*+)\)[^\[`]*+")
_DASHES = " \t—–-:：·|"
# A pointer is held against so many others to its topic.
_COMPARED = 50


class Pointer(NamedTuple):
    """A list item that begins with a link to a local path. `links` are all its local links."""

    line: int
    text: str
    links: tuple[Link, ...]

    @property
    def length(self) -> int:
        return len(unicodedata.normalize("NFC", self.text))

    @property
    def hook_start(self) -> int:
        """Return where the hook starts: past emphasis that closes round the link, and the dash."""
        return len(self.text) - len(self.text[self.links[0].end :].lstrip("*_").lstrip(_DASHES))

    @property
    def hook(self) -> str:
        """Return the words after the link, without the end of emphasis that began before them."""
        start = self.hook_start
        ends = [it for it in emphases(self.text) if it.start < start < it.end]
        text = self.text
        for emphasis in sorted(ends, key=lambda it: -it.end):
            text = text[: emphasis.end] + text[emphasis.end + len(emphasis.mark) :]
        return text[start:]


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


def repeats_among(pointers: Iterable[Pointer], path: str) -> Iterator[tuple[Pointer, Pointer]]:
    """Yield each pointer of the index at `path` that repeats an earlier one, with that one."""
    earlier: defaultdict[tuple[str, str], list[Pointer]] = defaultdict(list)
    for pointer in pointers:
        target = pointer.links[0].target
        to_same_place = earlier[target_path(path, target) or target, target.partition("#")[2]]
        if first := next(
            (it for it in to_same_place[:_COMPARED] if _say_the_same(it, pointer)), None
        ):
            yield pointer, first
        else:
            to_same_place.append(pointer)


def _say_the_same(first: Pointer, second: Pointer) -> bool:
    """Return whether two pointers to one topic are alike. Each may tell another of its facts."""
    from memcheck.text.tokens import terms

    name = set(terms(first.links[0].target))
    titles = [set(terms(it.links[0].title)) - name for it in (first, second)]
    ours, theirs = (set(terms(f"{it.links[0].title} {it.hook}")) - name for it in (first, second))
    is_same_title = bool(titles[0]) and titles[0] == titles[1]
    return is_same_title or len(ours & theirs) * 3 >= min(len(ours), len(theirs)) * 2
