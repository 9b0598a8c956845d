"""The paths that a handoff cites and that resolve nowhere."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from memcheck.handoff.path_claims import Citation, cited_paths, has_extension
from memcheck.handoff.versions import Handoff
from memcheck.snapshot.base import folders_above


def missing_paths(handoff: Handoff) -> list[Citation]:
    """Return the citations that claim a file which is not there, in the order of the text."""
    citations = list(cited_paths(handoff.passages))
    if not citations:
        return []
    names = _Names(handoff.tree.snapshot.files)
    away = _Names(cited.path for cited in citations if cited.status == "away")
    planned = _Names(cited.path for cited in citations if cited.status == "planned")
    # A plan for a file explains a mention of it, but not a report that it was written.
    claims = {
        _key(cited.path): cited
        for cited in reversed(citations)
        if cited.status == "made"
        or (cited.status in ("cited", "named") and not planned.ending(cited.path))
        if _looks_like_ours(cited, names)
    }
    unfound = [
        cited
        for cited in reversed(claims.values())
        if not (names.ending(cited.path) or away.ending(cited.path))
        and not _is_out_of_sight(cited.path, handoff)
    ]
    return sorted(_unknown_to_git(unfound, handoff), key=lambda cited: (cited.line, cited.column))


def comparable(name: str) -> str:
    """Return a file's name as text would spell it, also where the locale could not decode it."""
    spelled = name.encode(errors="surrogateescape").decode(errors="replace")
    return unicodedata.normalize("NFC", spelled).casefold()


def _key(path: str) -> str:
    path = posixpath.normpath(comparable(path))
    return re.sub(r"^(?:\.\./)+", "", path)


class _Names:
    """Files and folders, by their last name."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name = defaultdict(list)
        files = list(paths)
        parents = {path[: path.rfind("/") + 1] for path in files}
        folders = {above for parent in parents for above in folders_above(parent)}
        self.folders = {_key(folder).rpartition("/")[2] for folder in folders}
        self.extensions = {path.rpartition(".")[2].lower() for path in files}
        for path in (*files, *folders):
            name = _key(path.rstrip("/").rpartition("/")[2])
            # A module is cited without its extension, and prose cuts a name at its last space.
            for spelling in {name, name.rpartition(".")[0], name.rpartition(" ")[2]}:
                self._by_name[spelling].append(path)

    def ending(self, cited: str) -> list[str]:
        """Return the paths that end with `cited`, or with its part after leading Chinese."""
        key = _key(cited)
        joined = re.match(r"[^/]*[^\0-\x7f]", key)
        tails = [key[start:] for start in range(joined.end() + 1 if joined else 1)]
        return [
            path
            for tail in tails
            if tail == key or not (tail.startswith("/") or re.fullmatch(r"(?:\.\w+)?", tail))
            for path in self._by_name.get(tail.rpartition("/")[2], ())
            if re.search(rf"(?:^|[/ ]){re.escape(tail)}(?:\.\w+)?$", _key(path))
            or (not key.isascii() and _key(path).endswith(key))
        ]


def _looks_like_ours(cited: Citation, names: _Names) -> bool:
    """Return whether a doubtful citation looks like a path of this tree."""
    path, in_passing = _key(cited.path), cited.status == "named"
    if cited.path.endswith("/"):
        return True
    if not has_extension(path):  # as likely a repository, a route, a label or a choice of two
        top = path.split("/")[0]
        return not in_passing and top in names.folders and not re.fullmatch(r"api|v\d+", top)
    # A bare name of a kind that the tree has none of is a library, a download or another's file.
    return not in_passing or "/" in path or path.rpartition(".")[2] in names.extensions


def _readings(path: str, handoff: Handoff) -> set[str]:
    """Return the path as read from beside the handoff, from its store and from the root."""
    store = handoff.tree.store_of(handoff.path)
    bases = {posixpath.dirname(handoff.path), store.root if store else "", ""}
    return {posixpath.normpath(posixpath.join(base, path)) for base in bases}


def _is_out_of_sight(path: str, handoff: Handoff) -> bool:
    """Return whether a path may be outside the tree, behind a link, in a submodule or unlisted."""
    snapshot = handoff.tree.snapshot
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(handoff.path), path))
    return beside.startswith("..") or any(
        snapshot.has_unlisted(reading) or not snapshot.symlinks.isdisjoint(folders_above(reading))
        for reading in _readings(path, handoff)
        if not reading.startswith("..")
    )


def _unknown_to_git(unfound: list[Citation], handoff: Handoff) -> list[Citation]:
    """Drop the citations that git ignores, or that lie in a part that was not asked for."""
    repo = handoff.repo
    if not unfound or repo is None or not repo.has_work_tree:
        return unfound
    readings = {
        cited: {
            reading + end
            for reading in _readings(cited.path, handoff)
            for end in (("",) if has_extension(cited.path) else ("", "/"))
            if not reading.startswith("..")
        }
        for cited in unfound
    }
    left_out = repo.would_ignore(set().union(*readings.values()))
    snapshot = handoff.tree.snapshot
    others = _Names(path for path in repo.all_files() if path not in snapshot.files)
    return [
        cited
        for cited in unfound
        if left_out.isdisjoint(readings[cited])
        and not any(map(snapshot.has_unlisted, others.ending(cited.path)))
    ]
