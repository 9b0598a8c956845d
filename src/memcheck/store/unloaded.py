"""The entries that lie on lines which a host does not load."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from memcheck.markdown.outline import heading
from memcheck.store.document import Document
from memcheck.store.index import parse_pointer


class Unloaded(NamedTuple):
    """A pointer, named by its title, or a prose entry, named by its section."""

    line: int
    name: str
    text: str
    target: str = ""


def entries_on(document: Document, lines: Iterable[int]) -> list[Unloaded]:
    """Return every pointer and entry with a part on these lines, which are in order."""
    found, prose = [], []
    for number in lines:
        line = document.outline.prose[number - 1]
        if pointer := parse_pointer(line, number):
            link = pointer.links[0]
            name = link.title.strip("*_ ") or link.target
            found.append(Unloaded(number, name, pointer.hook, link.target))
        elif document.lines[number - 1].strip() and not heading(line):
            prose.append(number)
    # An index of pointers alone is not parsed a second time.
    for entry in document.entries if prose else ():
        place = bisect_left(prose, entry.line)
        if place < len(prose) and prose[place] <= entry.end_line:
            found.append(Unloaded(prose[place], entry.title or entry.text, entry.text))
    return sorted(found)
