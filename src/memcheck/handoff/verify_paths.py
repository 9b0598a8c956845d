"""The paths that a handoff cites and that resolve nowhere."""

import posixpath
import re

from memcheck.handoff.names import PathNames, path_key
from memcheck.handoff.path_claims import Citation, has_extension
from memcheck.handoff.versions import Handoff
from memcheck.snapshot.base import folders_above


def missing_paths(handoff: Handoff) -> list[Citation]:
    """Return the citations that claim a file which is not there, in the order of the text."""
    citations = handoff.citations
    if not citations:
        return []
    names = handoff.names
    absent = PathNames(cited.path for cited in citations if cited.status == "absent")
    claims = {
        path_key(cited.path): cited
        for cited in reversed(citations)
        # A plan for a file explains its place in a list, but not a report that it was written.
        if cited.status == "stated" or (cited.status == "listed" and not absent.ending(cited.path))
        if _looks_like_ours(cited, names)
    }
    unfound = [
        cited
        for cited in reversed(claims.values())
        if not names.ending(cited.path) and not _is_out_of_sight(cited.path, handoff)
    ]
    unfound = _still_to_explain(_unknown_to_git(unfound, handoff), handoff)
    weighed = (_weighed(cited, handoff) for cited in unfound)
    return sorted(filter(None, weighed), key=lambda cited: (cited.line, cited.column))


def _weighed(cited: Citation, handoff: Handoff) -> Citation | None:
    """Return the citation, perhaps as doubtful, or None if it likely lies in another tree."""
    folder = posixpath.dirname(path_key(cited.path))
    has_its_folder = bool(folder and handoff.names.ending(folder))
    if cited.may_be_elsewhere or handoff.is_about_other_work:
        # Many trees have a docs/ or a src/, but few have the same folder within it.
        is_ours = has_its_folder and "/" in folder and not cited.may_be_elsewhere
        return cited._replace(is_doubtful=True) if is_ours else None
    if has_its_folder:
        return cited
    if handoff.names_other_place:
        return cited._replace(is_doubtful=True) if folder else None
    return cited._replace(is_doubtful=not folder and cited.status == "listed")


def _still_to_explain(unfound: list[Citation], handoff: Handoff) -> list[Citation]:
    """Drop what this session removed and then listed: that list is of what was removed."""
    if not (unfound and handoff.previous and handoff.history):
        return unfound
    names = PathNames(handoff.history.files_at(handoff.previous.step.id))
    said = "\n".join(passage.text for passage in handoff.passages_at(handoff.previous))
    return [
        it
        for it in unfound
        if it.status == "stated" or it.path in said or not names.ending(it.path)
    ]


def _looks_like_ours(cited: Citation, names: PathNames) -> bool:
    """Return whether a citation looks like a path of this tree."""
    path = path_key(cited.path)
    top, _, below = path.partition("/")
    if not has_extension(path) and not cited.path.endswith("/"):
        # As likely a repository, a route, a label or a choice of two.
        return top in names.folders and not re.fullmatch(r"api|v\d+", top)
    # Libraries are called sql.js, and a bare name of a kind that the tree lacks is another's file.
    if top.endswith(".js") and (below or cited.status == "listed"):
        return False
    return bool(below) or cited.status == "stated" or not names.lacks_kind(path)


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
    others = PathNames(path for path in repo.all_files() if path not in snapshot.files)
    return [
        cited
        for cited in unfound
        if left_out.isdisjoint(readings[cited])
        and not any(map(snapshot.has_unlisted, others.ending(cited.path)))
    ]
