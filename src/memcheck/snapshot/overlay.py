"""Pending edits over another snapshot."""

import hashlib
from collections.abc import Iterable, Mapping

from memcheck.snapshot.base import (
    LINK_DANGLES,
    MAX_FILE_BYTES,
    TOO_LARGE,
    Snapshot,
    UnreadableError,
)


class Overlay:
    """A base with edits: a file's new content, or None to delete it. The base may be None."""

    def __init__(self, base: Snapshot | None, edits: Mapping[str, bytes | None]) -> None:
        self._base = base
        self._edits = dict(edits)
        self.asked = base.asked if base else ""
        self.root_name = base.root_name if base else ""
        self.root_path = base.root_path if base else ""
        self.symlinks = set(base.symlinks) - edits.keys() if base else set()
        self.files = dict(base.files) if base else {}
        for path, content in edits.items():
            if content is None:
                self.files.pop(path, None)
            else:
                self.files[path] = blob_id(content)

    def read(self, path: str) -> bytes:
        if self._base and path not in self._edits:
            return self._base.read(path)
        if (content := self._edits.get(path)) is None:
            raise UnreadableError(LINK_DANGLES)
        if len(content) > MAX_FILE_BYTES:
            raise UnreadableError(TOO_LARGE)
        return content

    def preload(self, paths: Iterable[str]) -> None:
        if self._base:
            self._base.preload(path for path in paths if path not in self._edits)

    def modified(self, path: str) -> None:
        return None

    def has_unlisted(self, path: str) -> bool:
        return path not in self._edits and self._base is not None and self._base.has_unlisted(path)


def blob_id(content: bytes) -> str:
    """Return git's id for this content, so that a file has one version wherever it is read."""
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


EMPTY = Overlay(None, {})
