"""Where memory cites a file or folder that is gone.

Git says which those are, so any text that spells one is a citation: no guess is needed at what
looks like a path.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from memcheck.markdown.links import target_path
from memcheck.snapshot.base import folders_above, is_under
from memcheck.snapshot.ignored import may_exist_untracked
from memcheck.stale.present_tense import current_matches, current_paths
from memcheck.store.compose import link_to
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.layout import INDEX_NAME
from memcheck.store.roles import PROFILE_NAMES, is_likeness
from memcheck.store.tree import Tree

_NAME = r"[A-Za-z0-9_.@+-]*[A-Za-z0-9_]"
_CITED = (
    r"(?<![A-Za-z0-9_./\\~@*{}<>$-])(?:(?:[\w.@+-]+|\[[\w.]+\]|\(\w+\))/)*(?:%s)"
    r"(?![A-Za-z0-9_*-]|\.[A-Za-z0-9]|/[\w*{<.\[])"
)
# What a host's instructions say of these holds whether or not the file is there.
_HOSTS_OWN = {*PROFILE_NAMES, INDEX_NAME.lower()}


class Citation(NamedTuple):
    """What a line of memory calls something that is gone. `was` is its whole path or name."""

    document: Document
    line: int
    column: int
    text: str
    was: str
    is_link: bool = False

    def spelling(self, new: str) -> str:
        """Return a new path, written as the old one is."""
        if self.is_link or self.text.startswith("../"):
            return link_to(self.document.path, new)
        if self.text.startswith("./"):
            return f"./{new}"
        unsaid = self.was.removesuffix(self.text)
        return new.removeprefix(unsaid)


class GonePaths:
    """The files of `removed` that are not `present`, and the folders that went with them."""

    def __init__(self, removed: Iterable[str], present: Collection[str]) -> None:
        self._present = present
        self.files = {path for path in removed if path not in present}
        self._gone = _by_name(self.files)

    @cached_property
    def _there(self) -> Mapping[str, set[str]]:
        return _by_name(self._present)

    def cited_in(self, tree: Tree, store: Store) -> Iterator[Citation]:
        for document in tree.documents(current_paths(store) if self.files else ()):
            text = self._without_working_links(document)
            names = self._gone.keys() & re.findall(_NAME, text)
            names |= {name for name in self._not_ascii if name in text}
            names = {name for name in names if self._gone[name] - self._there[name]}
            if names:
                yield from self._in_document(tree, document, names)

    def _without_working_links(self, document: Document) -> str:
        """Return a file's text less such links' targets. An index that moved has thousands."""

        def unless_working(link: re.Match[str]) -> str:
            return "]" if target_path(document.path, link[1]) in self._present else link[0]

        return re.sub(r"\]\(([^()\s]+)\)", unless_working, document.text)

    @cached_property
    def _not_ascii(self) -> list[str]:
        return [name for name in self._gone if not name.isascii()]

    def _in_document(self, tree: Tree, document: Document, names: set[str]) -> Iterator[Citation]:
        pattern = re.compile(_CITED % "|".join(map(re.escape, sorted(names, reverse=True))))
        for match, passage in current_matches(document, pattern):
            # Chinese runs on into a path with no space, and hosts put "@" before one.
            skip = len(match[0]) - len(re.sub(r"^[^\0-\x7f]*@?", "", match[0]))
            is_folder = passage.text.startswith("/", match.end())
            for at in range(skip + 1):
                was = self._meant_by(match[0][at:], document, is_folder)
                if was and not may_exist_untracked(tree.snapshot, min(self.under(was))):
                    start = match.start() + at
                    is_link = passage.text.endswith(("](", "]: "), 0, start)
                    yield Citation(document, *passage.place(start), match[0][at:], was, is_link)
                    break

    def _meant_by(self, text: str, document: Document, is_folder: bool) -> str | None:
        """Return the one gone path that a text names, unless something there now fits it too."""
        name, beside = posixpath.basename(text), target_path(document.path, text)
        if name not in self._gone or not (is_folder or re.search(r"[/.]|^[A-Z]\w+file$", text)):
            return None  # a plain word
        if text.lower() in _HOSTS_OWN:
            return None
        ending = "/" + text.removeprefix("./")

        def fitting(paths: set[str]) -> list[str]:
            return [it for it in paths if it == beside or f"/{it}".endswith(ending)]

        was = [it for it in fitting(self._gone[name]) if not is_likeness(it, "")]
        if fitting(self._there[name]) or len(was) != 1:
            return None
        return was[0] if was[0] in self.files or is_folder or "/" in text else None

    def moved_to(self, path: str, renames: Mapping[str, str]) -> str | None:
        """Return where a file went, or most of a folder's files. `renames` is by old path."""
        if path in self.files:
            # Two short files may be alike by chance, but then their names have nothing in common.
            new = renames.get(path, "")
            ours, theirs = (posixpath.splitext(posixpath.basename(it)) for it in (path, new))
            return new if new and (ours[0] == theirs[0] or ours[1] == theirs[1]) else None
        inside = self.under(path)
        places = Counter(
            renames[old].removesuffix(old[len(path) :])
            for old in inside
            if renames.get(old, "").endswith(old[len(path) :])
        )
        return next((new for new, count in places.items() if count * 2 > len(inside)), None)

    def under(self, path: str) -> list[str]:
        """Return a gone file, or the files of a gone folder."""
        return [path] if path in self.files else [it for it in self.files if is_under(it, path)]


def _by_name(files: Iterable[str]) -> defaultdict[str, set[str]]:
    """Return files and their folders, by the last part of their paths."""
    paths = set(files)
    parents = {path[: path.rfind("/") + 1] for path in paths}
    named = defaultdict(set)
    for path in paths.union(*map(folders_above, parents)) - {""}:
        named[path.rpartition("/")[2]].add(path)
    return named
