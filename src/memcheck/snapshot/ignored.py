"""What a snapshot's own .gitignore files leave out. Every clone gets the same answer."""

from contextlib import suppress
from functools import lru_cache

from memcheck.snapshot.base import Snapshot, UnreadableError, folders_above, join, read_optional
from memcheck.text.decode import decode
from memcheck.text.globs import matcher

_matcher = lru_cache(maxsize=16)(lambda data: matcher(decode(data).text.split("\n")))


def may_exist_untracked(snapshot: Snapshot, path: str) -> bool:
    """Return whether a file or folder that the snapshot lacks may be on its owner's disk."""
    if snapshot.has_unlisted(path) or not snapshot.symlinks.isdisjoint(folders_above(path)):
        return True
    for folder in folders_above(path):
        with suppress(UnreadableError):
            data, inner = read_optional(snapshot, join(folder, ".gitignore")), path[len(folder) :]
            if data and any(map(_matcher(data), (inner.lstrip("/"), inner.lstrip("/") + "/x"))):
                return True
    return False
