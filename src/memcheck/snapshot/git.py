"""Snapshots of a commit and of the index."""

from collections.abc import Iterable

from memcheck.git.blobs import Blobs
from memcheck.git.files import tree_rows
from memcheck.git.log import SUBMODULE_MODE, SYMLINK_MODE, Changes
from memcheck.git.repo import Repo
from memcheck.snapshot import base


class GitSnapshot:
    """Files in git. It is empty until `at` or `changed_by` fills a copy, which shares its blobs."""

    asked = ""
    root_name = ""

    def __init__(self, repo: Repo, blobs: Blobs | None = None) -> None:
        self.repo = repo
        self.root_path = repo.root.as_posix()
        self.files: dict[str, str] = {}
        self.symlinks: set[str] = set()
        self._submodules: set[str] = set()
        self._blobs = blobs or Blobs(repo)
        self._preloaded: dict[str, bytes | None] = {}

    def at(self, commit: str | None) -> "GitSnapshot":
        """Return the snapshot of a commit, or an empty one for None."""
        snapshot = GitSnapshot(self.repo, self._blobs)
        if commit is not None:
            for row in tree_rows(self.repo, commit):
                details, _, path = row.partition("\t")
                if details.startswith("10"):
                    snapshot.files[path] = details[12:]
                else:
                    snapshot._add(path, details[:6], details.rpartition(" ")[2])
        return snapshot

    def changed_by(self, changes: Changes) -> "GitSnapshot":
        snapshot = GitSnapshot(self.repo, self._blobs)
        snapshot.files = self.files.copy()
        snapshot.symlinks = self.symlinks - changes.keys()
        snapshot._submodules = self._submodules - changes.keys()
        for path, blob in changes.items():
            snapshot.files.pop(path, None)
            if blob is not None:
                snapshot._add(path, *blob)
        return snapshot

    def _add(self, path: str, mode: str, blob: str) -> None:
        if mode == SUBMODULE_MODE:
            self._submodules.add(path)
            return
        self.files[path] = blob
        if mode == SYMLINK_MODE:
            self.symlinks.add(path)

    def read(self, path: str) -> bytes:
        if path not in self.files:
            raise base.UnreadableError(base.LINK_DANGLES)
        if path not in self._preloaded:
            self.preload([path])
        if (content := self._preloaded[path]) is None:
            raise base.UnreadableError(base.TOO_LARGE)
        return content

    def preload(self, paths: Iterable[str]) -> None:
        wanted = [path for path in paths if path in self.files and path not in self._preloaded]
        contents = self._blobs.read([self.files[path] for path in wanted], base.MAX_FILE_BYTES)
        self._preloaded.update(zip(wanted, contents, strict=True))

    def modified(self, path: str) -> None:
        return None

    def has_unlisted(self, path: str) -> bool:
        return not self._submodules.isdisjoint((path, *base.folders_above(path)))
