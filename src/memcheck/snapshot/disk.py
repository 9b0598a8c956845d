"""The files as they are on disk."""

import os
import stat
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from copy import copy
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from memcheck.git.files import ignored_under, outside_sparse_checkout, tracked
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase, verbatim
from memcheck.snapshot import base
from memcheck.state import Cache, state_folder

_NEVER_MEMORY = frozenset({".git", ".hg", ".venv", "__pycache__", "node_modules", "site-packages"})
_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)

# A file this young may be written again with no change in its times.
_SETTLED_NANOSECONDS = 2 * 10**9

NOT_A_FILE = Phrase("it is not a regular file", "它不是普通文件")


class DiskSnapshot:
    """The files in `within` under `root`, less those that `repo` ignores, or `only` some.

    A file is read once, so that the snapshot holds still and the writer can tell what was seen.
    """

    def __init__(
        self,
        root: Path,
        repo: Repo | None = None,
        *,
        within: str = "",
        asked: str = "",
        with_ignored: bool = False,
        only: Collection[str] | None = None,
    ) -> None:
        self.root = root
        self.repo = repo
        self.within = within
        self.asked = asked
        self.root_path = root.as_posix()
        self.root_name = "" if repo else self.root_path
        self.with_ignored = with_ignored
        self._only = only
        self.added: frozenset[str] = frozenset()
        self.files: dict[str, str] = {}
        self.symlinks: set[str] = set()
        self.nested_repos: list[str] = []
        self.closed_folders: dict[str, Phrase] = {}
        self._prefix = os.path.join(root, "")
        self._contents: dict[str, bytes] = {}
        if only is None:
            self._walk(ignored_under(repo, within) if repo and not with_ignored else set())
        else:
            self.files = dict.fromkeys(only, "")
            self.symlinks = {path for path in self.files if os.path.islink(self._prefix + path)}

    def again(self) -> "DiskSnapshot":
        """Return the same folder as it is now."""
        return DiskSnapshot(
            self.root,
            self.repo,
            within=self.within,
            asked=self.asked,
            with_ignored=self.with_ignored,
            only=self._only,
        ).including(self.added)

    def asking(self, path: str) -> "DiskSnapshot":
        """Return the same files, as if the user had named `path`."""
        other = copy(self)
        other.asked = path
        return other

    def including(self, paths: Collection[str]) -> "DiskSnapshot":
        """Return the same files and also these, which git ignores."""
        other = copy(self)
        other.added = self.added.union(paths)
        other.files = self.files | dict.fromkeys(sorted(paths), "")
        return other

    def apart_from(self, folders: Collection[str]) -> "DiskSnapshot":
        """Return the same files, with these folders left to be judged as nested repositories are."""
        other, inside = copy(self), tuple(f"{folder}/" for folder in folders)
        other.files = {path: it for path, it in self.files.items() if not path.startswith(inside)}
        nested = (*self.nested_repos, *folders)
        other.nested_repos = [folder for folder in nested if not folder.startswith(inside)]
        return other

    @cached_property
    def state_folder(self) -> Path:
        return state_folder(self.root, self.repo.git_dir if self.repo else None)

    @cached_property
    def cache(self) -> Cache:
        return Cache(self.root, self.repo.git_dir if self.repo else None)

    def _walk(self, ignored: set[str]) -> None:
        folders = [self.within]
        while folders:
            folder = folders.pop()
            for item in self._listing(folder):
                path = base.join(folder, item.name)
                if path in ignored or item.name in _NEVER_MEMORY:
                    continue
                if item.is_dir(follow_symlinks=False):
                    folders.append(path)
                    continue
                self.files[path] = ""
                if item.is_symlink():
                    self.symlinks.add(path)

    def _listing(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(self._prefix + folder) as scan:
                items = list(scan)
        except FileNotFoundError:
            return []
        except OSError as error:
            self.closed_folders[folder] = verbatim(error.strerror)
            return []
        if folder != self.within and any(item.name == ".git" for item in items):
            self.nested_repos.append(folder)
            return []
        return items

    def read(self, path: str) -> bytes:
        if path not in self._contents:
            try:
                self._contents[path] = self._read_now(path)
            except FileNotFoundError:
                raise base.UnreadableError(base.LINK_DANGLES) from None
            except OSError as error:
                raise base.UnreadableError(verbatim(error.strerror)) from None
        return self._contents[path]

    def _read_now(self, path: str) -> bytes:
        if path in self.symlinks:
            return os.fsencode(self._relative_target(path))
        if path not in self.files and not (self.root / path).resolve().is_relative_to(self.root):
            raise base.UnreadableError(base.LINK_LEAVES)
        descriptor = os.open(self._prefix + path, _OPEN_FLAGS)
        try:
            details = os.fstat(descriptor)
            if not stat.S_ISREG(details.st_mode):
                raise base.UnreadableError(NOT_A_FILE)
            if details.st_size > base.MAX_FILE_BYTES:
                raise base.UnreadableError(base.TOO_LARGE)
            content = os.read(descriptor, details.st_size + 1)
            while len(content) < details.st_size and (more := os.read(descriptor, details.st_size)):
                content += more
            return content
        finally:
            os.close(descriptor)

    def _relative_target(self, path: str) -> str:
        link = self.root / path
        target = link.readlink()
        inside = target.is_relative_to(self.root)
        return os.path.relpath(target, link.parent) if inside else str(target)

    def preload(self, paths: Iterable[str]) -> None:
        """Do nothing, since reading a disk gains nothing from batches."""

    def modified(self, path: str) -> datetime | None:
        with suppress(OSError, ValueError, OverflowError):
            return datetime.fromtimestamp((self.root / path).stat().st_mtime, UTC)
        return None

    def has_unlisted(self, path: str) -> bool:
        # What lies behind a linked folder is not ours to look at.
        linked = any(
            os.path.islink(self._prefix + above) for above in base.folders_above(path) if above
        )
        if linked or os.path.lexists(self._prefix + path):
            return True
        return path.endswith(".md") and path in self.left_out

    @cached_property
    def left_out(self) -> set[str]:
        """The tracked files that a sparse checkout keeps off the disk."""
        return outside_sparse_checkout(self.repo) if self.repo else set()


def tracked_files(repo: Repo) -> DiskSnapshot:
    """Return a snapshot of the tracked files as they are on disk."""
    present = [path for path in tracked(repo) if os.path.isfile(repo.root / path)]
    return DiskSnapshot(repo.root, repo, only=present)


def file_stamp(path: str) -> tuple[int, int, int, int] | None:
    """Return a file's size, mtime, ctime and inode, which show a change without a read."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino


def is_settled(nanoseconds: int) -> bool:
    """Return whether a file's time is old enough for its stamp to be trusted."""
    return time.time_ns() - nanoseconds > _SETTLED_NANOSECONDS
