"""What every snapshot offers."""

import posixpath
from collections.abc import Iterable, Mapping, Set
from datetime import datetime
from typing import Protocol

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase

MAX_FILE_BYTES = 16 << 20
_MAX_LINK_STEPS = 40

TOO_LARGE = Phrase("it is larger than the limit of 16 MiB", "它超过了 16 MiB 的上限")
LINK_LOOP = Phrase("it is a symlink loop", "它是循环的符号链接")
LINK_LEAVES = Phrase(
    "it is a symlink that leads out of the checked tree", "它是指向检查范围之外的符号链接"
)
LINK_DANGLES = Phrase("it is a symlink to nothing", "它是没有目标的符号链接")


class UnreadableError(MemcheckError):
    """The error for one file that cannot be read. Its phrase is the cause alone."""


class Snapshot(Protocol):
    """A read-only set of files. Paths are from its root, with `/`. The root itself is ""."""

    @property
    def files(self) -> Mapping[str, str]:
        """Each path's version: a hash of its content, or "" for a file as it is on disk."""

    @property
    def symlinks(self) -> Set[str]: ...

    @property
    def asked(self) -> str:
        """The path that the user named."""

    @property
    def root_name(self) -> str:
        """Outside git, the root's whole path: it may be a host's memory folder.

        In git it is "", since every clone must get one verdict whatever it is called.
        """

    @property
    def root_path(self) -> str:
        """The root's whole path, in git too: some hosts' own folders are repositories."""

    def read(self, path: str) -> bytes:
        """Return a file's content or a symlink's target, or raise UnreadableError."""

    def preload(self, paths: Iterable[str]) -> None:
        """Say which files will be read, so that they can be fetched together."""

    def modified(self, path: str) -> datetime | None:
        """Return when a file was last written, if this snapshot is the disk."""

    def has_unlisted(self, path: str) -> bool:
        """Return whether a path outside `files` may exist: in a submodule, ignored or unasked."""


def changed_paths(before: Snapshot, after: Snapshot) -> set[str]:
    """Return the paths that were added, removed or edited."""
    old, new = before.files, after.files
    edited = {path for path, version in new.items() if old.get(path) != version}
    return edited | (old.keys() - new.keys())


def read_optional(snapshot: Snapshot, path: str) -> bytes | None:
    """Return the content of a file, or None. It may lie outside the path asked for."""
    if path not in snapshot.files and not snapshot.has_unlisted(path):
        return None
    return snapshot.read(link_target(snapshot, path))


def link_target(snapshot: Snapshot, path: str) -> str:
    """Return where a path's symlinks lead within the snapshot. Raises UnreadableError."""
    start = path
    for _ in range(_MAX_LINK_STEPS):
        if path not in snapshot.symlinks:
            if path == "." or start.startswith(path + "/"):
                break
            return path
        target = snapshot.read(path).decode(errors="surrogateescape").replace("\\", "/")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        if path.partition("/")[0] in ("", "..") or path[1:2] == ":":
            raise UnreadableError(LINK_LEAVES)
    raise UnreadableError(LINK_LOOP)


def folders_above(path: str) -> Iterable[str]:
    """Yield the folders that hold a path, from the innermost to the root."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def is_under(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name
