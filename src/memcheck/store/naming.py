"""Which entry a user means by a file, a title or some words."""

import os
import re
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from zlib import crc32

from memcheck.errors import MemcheckError
from memcheck.phrase import Excerpt, Phrase, joined
from memcheck.snapshot.base import is_under
from memcheck.store.entries import Entry
from memcheck.store.parts import overlap, parts_of
from memcheck.text.printable import shown_path
from memcheck.text.tokens import fold

# A longer entry is about more than any few of its words.
_ONE_MATTER = 600
_LISTED = 10

NO_SUCH_ENTRY = Phrase(
    'No entry in {folder} matches "{name}". Give its file, its title or a few of its words; '
    "`memcheck load WORDS` finds entries. For a shared one, use `memcheck shared retract`.",
    "{folder} 中没有与“{name}”匹配的条目。请给出它的文件、标题或其中的几个词；"
    "`memcheck load 关键词` 可以查找条目。共享条目请用 `memcheck shared retract`。",
)
SEVERAL = Phrase(
    '{count} entries match "{name}". Nothing was changed. Name one by its place:',
    "有 {count} 个条目与“{name}”匹配，没有改动任何内容。请用位置指定其中一个：",
)
ONLY_PART = Phrase(
    '"{name}" is only a part of a long entry. Nothing was changed. Edit that file, or name the '
    "whole entry by its place:",
    "“{name}”只是一个长条目的一部分，没有改动任何内容。请直接编辑那个文件，或用位置指定整个条目：",
)
ROW = Phrase('  {place}  "{text}"', "  {place}  “{text}”")


def place_of(entry: Entry, root: Path) -> str:
    """Return where the entry is."""
    path = shown_path(root / entry.path)
    return path if entry.kind == "topic" else f"{path}:{entry.line}"


def name_of(entry: Entry, root: Path) -> str:
    """Return a name for just this entry, which holds when other edits move it in its file."""
    return place_of(entry, root) + ("" if entry.kind == "topic" else f"#{tag_of(entry)}")


def tag_of(entry: Entry) -> str:
    return f"{crc32(entry.text.encode(errors='replace')):08x}"[:6]


def is_named(entry: Entry, name: str, root: Path) -> bool:
    """Return whether `name` is the entry's path or file name, or words of its title or text."""
    said = f"{entry.title} {entry.description} {entry.text}"
    return _is_in(entry.path, name, root) or _plain(name) in _plain(said)


def one_named(entries: Iterable[Entry], name: str, root: Path) -> Entry | None:
    """Return the entry that is named by its place, else its title, else its words.

    This is for commands that remove it, so it raises unless just one whole entry can be meant.
    """
    whole = list(entries)
    entries, wanted = parts_of(whole), _plain(name)
    if not wanted or "\0" in name:
        return None
    exact = _placed(entries, name, root) or (_placed(whole, name, root) if "#" in name else [])
    exact = exact or [it for it in entries if _plain(it.label) == wanted]
    matches = exact or [
        it for it in entries if wanted in _plain(f"{it.label} {it.description} {it.text}")
    ]
    # A bullet has the lines and the words of those under it.
    matches = [
        it
        for it, after in zip_longest(matches, matches[1:])
        if not (after and overlap(it, after) and it.line < after.line)
    ]
    rows = [ROW(place=name_of(it, root), text=Excerpt(it.label)) for it in matches[:_LISTED]]
    if len(matches) > 1:
        raise MemcheckError(joined([SEVERAL(count=len(matches), name=Excerpt(name)), *rows], "\n"))
    if matches and not exact and _is_aside(wanted, matches[0]):
        raise MemcheckError(joined([ONLY_PART(name=Excerpt(name)), *rows], "\n"))
    return matches[0] if matches else None


def _placed(entries: list[Entry], name: str, root: Path) -> list[Entry]:
    """Return the entries at FILE, FILE:LINE or FILE:LINE#TAG. The tag counts before the line."""
    place = re.fullmatch(r"(.+)[:：](\d{1,9})(?:#([0-9a-f]{6}))?", name)
    file, line, tag = place.groups() if place else (name, None, None)
    paths = {path for path in {it.path for it in entries} if _is_in(path, file, root, exactly=True)}
    found = [it for it in entries if it.path in paths and tag in (None, tag_of(it))]
    on_line = [it for it in found if not line or it.line <= int(line) <= it.end_line]
    return on_line or found if tag else on_line


def _is_aside(wanted: str, entry: Entry) -> bool:
    about = "" if entry.is_prose else f"{entry.title} {entry.description}"
    return len(entry.text) > _ONE_MATTER and wanted not in _plain(about)


def _is_in(path: str, name: str, root: Path, *, exactly: bool = False) -> bool:
    """Return whether `name` is the file's path or name or, unless `exactly`, a folder above it."""
    named = Path(os.path.realpath(name))
    if named.is_relative_to(root):
        inner = named.relative_to(root).as_posix()
        if path == inner or (not exactly and is_under(path, inner)):
            return True
    return f"/{fold(path)}".endswith((f"/{_plain(name)}", f"/{_plain(name)}.md"))


def _plain(text: str) -> str:
    return " ".join(fold(text).split())
