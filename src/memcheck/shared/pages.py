"""Shared files as an introduction and a row of entries, which can be edited and saved again."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.draft import CANNOT_EDIT, CANNOT_ENCODE
from memcheck.markdown.outline import is_rule, line_count, outline, with_blank_line
from memcheck.phrase import Phrase
from memcheck.snapshot.base import Snapshot, UnreadableError
from memcheck.store.document import BINARY
from memcheck.store.shared import SHARED_NAMES, SharedEntry, parse_shared, title_key
from memcheck.text.decode import decode, is_binary, reencode
from memcheck.text.tokens import words

CONFLICT_MARKER = r"(?m)^(?:<{7}|={7}|\|{7}|>{7})(?: .*)?$"
# In words. A shorter text, such as "Yes.", is another fact under another title.
_SAYS_IT_ALONE = 4

A_LINK = Phrase("it is a symlink", "它是符号链接")


def family_of(path: str) -> str:
    """Return KNOWLEDGE for KNOWLEDGE.md and KNOWLEDGE/docker.md, and "" for unshared files."""
    folder, _, name = path.rpartition("/")
    family = (folder or name[:-3]).upper()
    is_page = name[-3:].lower() == ".md" and "\\" not in name
    return family if is_page and family in SHARED_NAMES else ""


def is_part(path: str) -> bool:
    return "/" in path


def blank_page(family: str) -> str:
    return f"# {family}\n"


@dataclass(eq=False)
class EntryText:
    """An entry as it is written, up to the next heading. `gap` is the white space after it."""

    text: str
    gap: str
    entry: SharedEntry

    @cached_property
    def key(self) -> str:
        return title_key(self.entry.title)

    @property
    def _stamp_at(self) -> int | None:
        return self.entry.stamp.line - self.entry.line if self.entry.stamp else None

    @cached_property
    def gist(self) -> tuple[str, ...]:
        """What the entry says, without its title, its stamp and its layout."""
        lines = enumerate(self.text.split("\n"))
        said = (line.rstrip() for at, line in lines if at not in (0, self._stamp_at))
        return (self.entry.category, *(line for line in said if line and not is_rule(line)))

    @property
    def stamp_line(self) -> str:
        return "" if self._stamp_at is None else self.text.split("\n")[self._stamp_at]

    @property
    def after_stamp(self) -> str:
        """Rules, comments and headings that follow the entry without being part of it."""
        if self._stamp_at is None:
            return ""
        return "".join("\n" + line for line in self.text.split("\n")[self._stamp_at + 1 :])


class Row(NamedTuple):
    """An entry and the file that it is in."""

    path: str
    block: EntryText


@dataclass(eq=False)
class Page:
    intro: str
    blocks: list[EntryText]

    @classmethod
    def parse(cls, text: str) -> "Page":
        lines = text.split("\n")
        entries = _entries_in(text)
        lines = [line + "\n" for line in lines[:-1]] + lines[-1:]
        starts = [*(entry.line - 1 for entry in entries), len(lines)]
        blocks = []
        for entry, start, end in zip(entries, starts, starts[1:], strict=False):
            written = "".join(lines[start:end])
            blocks.append(EntryText(written.rstrip(), written[len(written.rstrip()) :], entry))
        return cls("".join(lines[: starts[0]]), blocks)

    @property
    def text(self) -> str:
        return self.intro + "".join(block.text + block.gap for block in self.blocks)

    @property
    def line_count(self) -> int:
        return line_count(self.text)

    def append(self, block: EntryText) -> None:
        if self.blocks:
            self.blocks[-1].gap = with_blank_line(self.blocks[-1].gap)
        elif self.intro:
            self.intro = with_blank_line(self.intro)
        self.blocks.append(EntryText(block.text, "\n", block.entry))

    def replace(self, old: EntryText, new: EntryText) -> None:
        self.blocks[self.blocks.index(old)] = EntryText(new.text, old.gap, new.entry)

    def set_intro(self, text: str) -> None:
        self.intro = with_blank_line(text) if self.blocks and text else text


@lru_cache(maxsize=16)
def _entries_in(text: str) -> tuple[SharedEntry, ...]:
    """Parse a text's entries. Cached, since each step of a write opens the same few files."""
    return tuple(parse_shared(text.split("\n"), outline(text)))


def block_of(text: str) -> EntryText:
    return Page.parse(text).blocks[0]


class Pages:
    """The shared files of a snapshot, parsed when first asked for, and the edits made to them."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._open: dict[str, Page] = {}

    def __contains__(self, path: str) -> bool:
        return path in self._open or path in self.snapshot.files

    def __getitem__(self, path: str) -> Page:
        """Return a page, which is made blank if the file is not there."""
        if path not in self._open:
            there = path in self.snapshot.files
            text = decode(self.original(path)).text if there else blank_page(family_of(path))
            self._open[path] = Page.parse(text)
        return self._open[path]

    def paths(self, family: str) -> list[str]:
        """Return the family's own file, then its parts in the order in which they were filled."""
        found = {path for path in (*self.snapshot.files, *self._open) if family_of(path) == family}
        return sorted(found, key=lambda path: (is_part(path), len(path), path))

    def top(self, family: str) -> str:
        return next((path for path in self.paths(family) if not is_part(path)), f"{family}.md")

    def blocks(self, *families: str) -> Iterator[Row]:
        """Yield the entries of these families, less those in files that are not plain text."""
        for family in families:
            for path in filter(self.can_edit, self.paths(family)):
                yield from (Row(path, block) for block in self[path].blocks)

    def retraction_of(self, block: EntryText) -> Row | None:
        """Return the entry that stands where this text was withdrawn."""
        mark, is_short = block.entry.mark, len(words(block.entry.body)) < _SAYS_IT_ALONE
        rows = (
            row for row in self.blocks(*SHARED_NAMES) if not is_short or row.block.key == block.key
        )
        retractions = ((row, row.block.entry.retraction) for row in rows)
        return next((row for row, found in retractions if found and mark in found.marks), None)

    def can_edit(self, path: str) -> bool:
        """Return whether the path is, or would be, a shared file of plain text."""
        if not family_of(path):
            return False
        try:
            self.original(path)
        except MemcheckError:
            return False
        return True

    def original(self, path: str) -> bytes:
        try:
            if path in self.snapshot.symlinks:
                raise UnreadableError(A_LINK)
            data = self.snapshot.read(path) if path in self.snapshot.files else b""
            if is_binary(data):
                raise UnreadableError(BINARY)
        except UnreadableError as error:
            raise MemcheckError(CANNOT_EDIT(path=path, cause=error.phrase)) from None
        return data

    def changed(self) -> dict[str, bytes]:
        """Return the edited files, each in its earlier encoding and line ends."""
        files = {}
        for path, page in self._open.items():
            original = self.original(path)
            decoded = decode(original)
            if page.text != decoded.text:
                try:
                    files[path] = reencode(original, page.text)
                except UnicodeEncodeError:
                    problem = CANNOT_ENCODE(path=path, encoding=decoded.encoding)
                    raise MemcheckError(problem) from None
        return files
