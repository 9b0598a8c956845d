"""Finding a cited path among a tree's files, however much of it was written."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from memcheck.snapshot.base import folders_above

# A smaller tree may lack a kind of file by chance.
_SOME_FILES = 20


def comparable(name: str) -> str:
    """Return a file's name as text would spell it, also where the locale could not decode it."""
    spelled = name.encode(errors="surrogateescape").decode(errors="replace")
    return unicodedata.normalize("NFC", spelled).casefold()


def path_key(path: str) -> str:
    path = posixpath.normpath(comparable(path))
    return re.sub(r"^(?:\.\./)+", "", path)


class PathNames:
    """Files and folders, by their last name."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name = defaultdict(list)
        files = list(paths)
        parents = {path[: path.rfind("/") + 1] for path in files}
        folders = {above for parent in parents for above in folders_above(parent)}
        self.folders = {path_key(folder).rpartition("/")[2] for folder in folders}
        self._count = len(files)
        self._extensions = {path.rpartition(".")[2].lower() for path in files}
        for path in (*files, *folders):
            name = path_key(path.rstrip("/").rpartition("/")[2])
            # A module is cited without its extension, and prose cuts a name at its last space.
            for spelling in {name, name.rpartition(".")[0], name.rpartition(" ")[2]}:
                self._by_name[spelling].append(path)

    def ending(self, cited: str) -> list[str]:
        """Return the paths that end with `cited`, or with its part after leading Chinese."""
        key = path_key(cited)
        joined = re.match(r"[^/]*[^\0-\x7f]", key)
        tails = [key[start:] for start in range(joined.end() + 1 if joined else 1)]
        return [
            path
            for tail in tails
            if tail == key or not (tail.startswith("/") or re.fullmatch(r"(?:\.\w+)?", tail))
            for path in self._by_name.get(tail.rpartition("/")[2], ())
            if re.search(rf"(?:^|[/ ]){re.escape(tail)}(?:\.\w+)?$", path_key(path))
            or (not key.isascii() and path_key(path).endswith(key))
        ]

    def lacks_kind(self, path: str) -> bool:
        """Return whether a tree of some size has no file with this extension."""
        return (
            self._count >= _SOME_FILES and path.rpartition(".")[2].lower() not in self._extensions
        )
