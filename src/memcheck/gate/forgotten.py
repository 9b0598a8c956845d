"""What a store was told to forget, as hashes of sentences, by which it is known if met again."""

import re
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
from memcheck.text.digest import digest
from memcheck.text.tokens import words

FORMAT = 1
# Fewer words, or Chinese characters, stand together in all sorts of text.
_LEAST_WORDS, _LEAST_HAN = 3, 4
# So many words are a text wherever they stand. Fewer must be a sentence of their own: "allergic to
# nuts" is also a part of "not allergic to nuts". A Chinese character counts half.
_ENOUGH_ANYWHERE = 6
_SENTENCE_EDGE = r"[.!?:;](?=\W|$)|[。！？：；（）()\"“”「」|]| [—–-] |——"


def _digest(run: Sequence[str], digits: int = 16) -> str:
    return digest(" ".join(run), digits)


def _mark(run: Sequence[str]) -> str:
    # One byte for the first word saves trying each mark at each word of a text.
    return f"{_digest(run[:1], 2)}:{len(run)}:{_digest(run)}"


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
    marks = {_mark(run) for run, least in runs if len(run) >= least}
    return marks or {_mark(run) for run in [words(text)] if run}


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

    def is_all_of(self, entry: Entry) -> bool:
        """Return whether an entry says nothing else."""
        return self.holds(claim := claim_of(entry)) and marks_of(claim) <= self.marks

    def without(self, document: Document) -> bytes | None:
        """Return a file without the marked sentences, or None for a topic that says nothing else."""
        spans = [span for _, span in self._matches(document.lines)]
        if not spans:
            return document.data
        whole = [it for it in document.entries if self.is_all_of(it)]
        if whole and document.role is Role.TOPIC:
            return None
        lines: list[str | None] = list(document.lines)
        for span in sorted(spans, key=len):
            for at in span:
                lines[at] = self._rest_of(document.lines[at]) if len(span) == 1 else None
        for entry in whole:
            lines[entry.line - 1 : entry.end_line] = [None] * (entry.end_line - entry.line + 1)
        text = closed_up(lines)
        try:
            return reencode(document.data, text)
        except UnicodeEncodeError:
            return text.encode(errors="replace")

    def _rest_of(self, line: str) -> str | None:
        """Return a line's other sentences, if it has any."""
        text = without_marker(line)
        rest = " ".join(it for it in sentences(text) if not self.holds(it))
        is_clean = any(map(str.isalnum, rest)) and not self.holds(rest)
        return line[: line.rfind(text)] + rest if is_clean else None

    def _matches(self, lines: Sequence[str]) -> Iterator[tuple[str, range]]:
        """Yield each mark that is found, with the numbers of its lines, from 0."""
        if not self.marks:
            return
        said: list[str] = []
        places: list[int] = []
        edges = {0}
        for at, line in enumerate(lines):
            for piece in re.split(_SENTENCE_EDGE, without_marker(line)):
                said += (found := words(piece))
                places += [at] * len(found)
                edges.add(len(said))
        lengths = {word: self._lengths.get(_digest([word], 2), ()) for word in set(said)}
        for start, word in enumerate(said):
            for length in lengths[word]:
                run = said[start : (end := start + length)]
                is_long = sum(0.5 if has_han(it) else 1 for it in run) >= _ENOUGH_ANYWHERE
                if (is_long or {start, end} <= edges) and (mark := _mark(run)) in self.marks:
                    yield mark, range(places[start], places[start + len(run) - 1] + 1)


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
