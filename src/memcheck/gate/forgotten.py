"""What a store was told to forget, as hashes of sentences, by which it is known if met again."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from memcheck.language.sentences import sentences
from memcheck.language.why_how import without_labels
from memcheck.markdown.blocks import without_marker
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.state import JsonFile, state_folder
from memcheck.store.document import Document
from memcheck.store.dream_items import parse_item
from memcheck.store.entries import Entry
from memcheck.store.removal import closed_up
from memcheck.store.replaced import replaced_text
from memcheck.store.roles import Role
from memcheck.text.chinese import has_han
from memcheck.text.decode import reencode
from memcheck.text.tokens import words

FORMAT = 1
# Fewer words, or Chinese characters, stand together in all sorts of text.
_LEAST_WORDS, _LEAST_HAN = 3, 4
# In the place of a mark's length: the text is so short that it counts only as a whole line.
_WHOLE_LINE = 0


def _digest(run: Sequence[str], digits: int = 16) -> str:
    return hashlib.sha256(" ".join(run).encode(errors="replace")).hexdigest()[:digits]


def _mark(run: Sequence[str], length: int) -> str:
    # One byte for the first word saves trying each mark at each word of a text.
    return f"{_digest(run[:1], 2)}:{length}:{_digest(run)}"


def claim_of(entry: Entry) -> str:
    """Return what an entry says, without headings, Why and How, or the source of a dream's item."""
    text = replaced_text(entry) or entry.text
    item = parse_item("", f"- {without_marker(text)}")
    lines = (item.text if item else text).split("\n")
    said = sentences("\n".join(without_marker(line) for line in lines if line[:1] != "#"))
    return "\n".join(it for it in said if without_labels(it) == it) or text


def marks_of(text: str) -> set[str]:
    """Return a mark for each sentence that is long enough to be known by, or else for the whole."""
    runs = [(words(it), _LEAST_HAN if has_han(it) else _LEAST_WORDS) for it in sentences(text)]
    marks = {_mark(run, len(run)) for run, least in runs if len(run) >= least}
    return marks or {_mark(run, _WHOLE_LINE) for run in [words(text)] if run}


class Forgotten:
    """Marks, and where a text has their words in a row, whatever the case, script or wrapping."""

    def __init__(self, marks: Iterable[str] = ()) -> None:
        self.marks = frozenset(marks)
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        for mark in self.marks:
            first, length, _ = mark.split(":")
            self._lengths[first].add(int(length))

    def found_in(self, text: str) -> set[str]:
        return {mark for mark, _ in self._matches(text.split("\n"))}

    def holds(self, text: str) -> bool:
        return any(self._matches(text.split("\n")))

    def without(self, document: Document) -> bytes | None:
        """Return a file without the lines that hold a mark, or None for a topic with no other claim."""
        gone = {at for _, span in self._matches(document.lines) for at in span}
        if not gone:
            return document.data
        if document.role is Role.TOPIC and self._is_all_of(document.entries):
            return None
        text = closed_up([None if at in gone else it for at, it in enumerate(document.lines)])
        try:
            return reencode(document.data, text)
        except UnicodeEncodeError:
            return text.encode(errors="replace")

    def _is_all_of(self, entries: Sequence[Entry]) -> bool:
        left = (marks_of(claim_of(it)) - self.marks for it in entries)
        return not any(left)

    def _matches(self, lines: Sequence[str]) -> Iterator[tuple[str, range]]:
        """Yield each mark that is found, with the numbers of its lines, from 0."""
        if not self.marks:
            return
        by_line = [words(without_marker(line)) for line in lines]
        said = [word for line in by_line for word in line]
        places = [at for at, line in enumerate(by_line) for _ in line]
        lengths = {word: self._lengths.get(_digest([word], 2), ()) for word in set(said)}
        for start, word in enumerate(said):
            for length in lengths[word]:
                run = said[start : start + length] if length else by_line[places[start]]
                if (mark := _mark(run, length)) in self.marks:
                    yield mark, range(places[start], places[start + max(length - 1, 0)] + 1)


def _file(disk: DiskSnapshot, store: str) -> JsonFile:
    # Outside git a store has as many roots as folders above it, so its own folder is the key.
    folder = state_folder(disk.root / store, disk.repo.git_dir if disk.repo else None)
    return JsonFile(folder / f"forgotten-{_digest([store if disk.repo else ''], 12)}.json", FORMAT)


def forgotten_in(disk: DiskSnapshot, *stores: str) -> Forgotten:
    """Return what the stores with these roots have forgotten."""

    def parse(stored: dict[str, Any]) -> frozenset[str]:
        return Forgotten(map(str, stored["marks"])).marks

    return Forgotten(mark for store in stores for mark in _file(disk, store).read(parse) or ())


def mark_forgotten(disk: DiskSnapshot, store: str, marks: Iterable[str]) -> None:
    _file(disk, store).write({"marks": sorted({*forgotten_in(disk, store).marks, *marks})})


def unmark(disk: DiskSnapshot, store: str, text: str) -> None:
    """Stop keeping a text out, since it has been saved again on purpose."""
    forgotten = forgotten_in(disk, store)
    if found := forgotten.found_in(text):
        _file(disk, store).write({"marks": sorted(forgotten.marks - found)})
