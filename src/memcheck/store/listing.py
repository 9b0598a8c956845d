"""A snapshot's files by folder, and what a folder shows of a store."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice

from memcheck.markdown.links import local_links, target_path
from memcheck.snapshot.base import Snapshot, UnreadableError, join, link_target
from memcheck.store import roles
from memcheck.store.frontmatter import TYPES, parse_frontmatter
from memcheck.store.layout import HOST_FOLDERS, INDEX_NAME, is_markdown
from memcheck.text.decode import decode

_SIBLINGS_TO_TRY = 50


class Listing:
    def __init__(self, snapshot: Snapshot, paths: Iterable[str]) -> None:
        self.snapshot = snapshot
        grouped = defaultdict(list)
        for path in sorted(paths):
            folder, _, name = path.rpartition("/")
            grouped[folder].append(name)
        self.folders: Mapping[str, list[str]] = dict(grouped)
        # In each folder, the names by their lower case.
        self.lowered = {
            folder: dict(zip(map(str.lower, reversed(names)), reversed(names), strict=True))
            for folder, names in grouped.items()
        }
        self._linked: dict[str, set[str | None]] = {}

    def find(self, folder: str, lowered_path: str) -> str | None:
        """Return the path of a file in or below a folder, whatever the case of its name."""
        inner, _, lowered = lowered_path.rpartition("/")
        folder = join(folder, inner) if inner else folder
        name = self.lowered.get(folder, {}).get(lowered)
        return join(folder, name) if name else None

    def has(self, folder: str, lowered_name: str) -> bool:
        return lowered_name in self.lowered.get(folder, ())

    def index_in(self, folder: str) -> str | None:
        return self.find(folder, "memory.md")

    def is_likeness(self, folder: str) -> bool:
        return roles.is_likeness(folder, self.snapshot.asked)

    def is_host_folder(self, folder: str) -> bool:
        parent, _, name = (folder or self.snapshot.root_name).rpartition("/")
        return name.lower() in HOST_FOLDERS or roles.is_agents_folder(parent)

    def notes_under(self, top: str) -> Iterator[str]:
        prefix, folders = top.lower() + "/", self._sorted_folders
        for at in range(bisect_left(folders, (prefix, "")), len(folders)):
            lowered, folder = folders[at]
            if not lowered.startswith(prefix):
                break
            yield from filter(is_markdown, self.folders[folder])

    @cached_property
    def _sorted_folders(self) -> list[tuple[str, str]]:
        return sorted((folder.lower() + "/", folder) for folder in self.folders)

    def has_topics(self, folder: str) -> bool:
        """Return whether MEMORY.md has topics with it, and not just other pages of a manual."""
        if self.has_typed_topics(folder):
            return True
        if join(folder, INDEX_NAME) not in self.snapshot.files:
            return False
        if any(self.notes_under(join(folder, "topics"))):
            return True
        is_asked = self.snapshot.asked == folder
        return is_asked and not self.links_from(folder).isdisjoint(self._siblings(folder))

    def has_typed_topics(self, folder: str) -> bool:
        return any(map(self.has_memory_type, islice(self._siblings(folder), _SIBLINGS_TO_TRY)))

    def _siblings(self, folder: str) -> Iterator[str]:
        names = filter(is_markdown, self.folders.get(folder, ()))
        return (join(folder, name) for name in names if roles.may_be_topic(name))

    def text(self, path: str) -> str:
        with suppress(UnreadableError):
            return decode(self.snapshot.read(link_target(self.snapshot, path))).text
        return ""

    def has_memory_type(self, path: str) -> bool:
        frontmatter = parse_frontmatter(self.text(path))
        return frontmatter is not None and frontmatter.type in TYPES

    def links_from(self, root: str) -> set[str | None]:
        if root not in self._linked:
            index = self.index_in(root) or ""
            links = local_links(self.text(index).split("\n") if index else [])
            self._linked[root] = {target_path(index, link.target) for link in links}
        return self._linked[root]
