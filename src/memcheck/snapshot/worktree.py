"""The index, with the files that differ from it taken from the disk."""

import os
from collections.abc import Iterable

from memcheck.snapshot.disk import DiskSnapshot
from memcheck.snapshot.git import GitSnapshot


class WorkTree:
    asked = ""
    root_name = ""

    def __init__(self, index: GitSnapshot, dirty: Iterable[str]) -> None:
        self._index = index
        self._dirty = set(dirty)
        root = index.repo.root
        on_disk = [
            path
            for path in self._dirty
            if os.path.islink(root / path) or os.path.isfile(root / path)
        ]
        self._disk = DiskSnapshot(root, index.repo, only=on_disk)
        self.root_path = index.root_path
        self.files = {path: blob for path, blob in index.files.items() if path not in self._dirty}
        self.files.update(self._disk.files)
        self.symlinks = (index.symlinks - self._dirty) | self._disk.symlinks

    def read(self, path: str) -> bytes:
        return (self._disk if path in self._dirty else self._index).read(path)

    def preload(self, paths: Iterable[str]) -> None:
        self._index.preload(path for path in paths if path not in self._dirty)

    def modified(self, path: str) -> None:
        return None

    def has_unlisted(self, path: str) -> bool:
        return self._index.has_unlisted(path)
