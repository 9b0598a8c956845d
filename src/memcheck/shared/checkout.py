"""Moving the clone to another commit, keeping uncommitted edits, in a way that survives a kill."""

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from memcheck.git.files import differing_from
from memcheck.git.writing import check_out, move_head, update_index
from memcheck.shared.clone import CONFIG_NAME, Clone
from memcheck.shared.merge import edits_between, merge_edits
from memcheck.shared.pages import Pages
from memcheck.shared.settings import keep_out_of_commits
from memcheck.snapshot.base import Snapshot, changed_paths
from memcheck.snapshot.overlay import Overlay
from memcheck.state import write_beside
from memcheck.text.decode import decode

Contents = Mapping[str, bytes | None]


def move_to(clone: Clone, commit: str | None, synced: str | None) -> None:
    """Move the clone to a commit. Its plan is saved first, so the next command can finish it."""
    if commit is None or commit == clone.head:
        clone.remember(synced=synced)
        return
    old, new = clone.snapshot(clone.head), clone.snapshot(commit)
    changed = changed_paths(old, new) - {CONFIG_NAME}
    pages = {path for path in changed if _is_plain_page(clone, path, old, new)}
    others = changed - pages
    wanted = _carried(clone, old, new, pages)
    plan = {
        "from": clone.head,
        "to": commit,
        "synced": synced,
        "pages": {
            path: [_as_text(_on_disk(clone, path)), _as_text(content)]
            for path, content in wanted.items()
        },
        "others": sorted(others - _edited(clone, old, others)),
    }
    clone.remember(moving=plan)
    finish_move(clone)


def finish_move(clone: Clone) -> None:
    plan: dict[str, Any] | None = clone.state.get("moving")
    if not plan:
        return
    if clone.head not in (plan["from"], plan["to"]):  # somebody has committed or reset since
        clone.remember(moving=None)
        return
    # The files go first. Were they behind the branch, `git add -A` would commit a deletion.
    update_index(clone.repo, plan["from"], plan["to"])
    _replace_others(clone, plan["others"], clone.snapshot(plan["to"]))
    for path, versions in plan["pages"].items():
        _replace_page(clone, path, *map(_as_bytes, versions))
    move_head(clone.repo, clone.head, plan["to"])
    clone.head = plan["to"]
    if CONFIG_NAME in clone.snapshot(clone.head).files:
        keep_out_of_commits(clone)
    clone.remember(moving=None, synced=plan["synced"])


def _is_plain_page(clone: Clone, path: str, old: Snapshot, new: Snapshot) -> bool:
    """Return whether a page is plain text behind no link. Git itself writes any other."""
    file = clone.root / path
    is_text = Pages(old).can_edit(path) and Pages(new).can_edit(path)
    return is_text and os.path.realpath(file) == str(file)


def _on_disk(clone: Clone, path: str) -> bytes | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        return (clone.root / path).read_bytes()
    return None


def _content(snapshot: Snapshot, path: str) -> bytes | None:
    return snapshot.read(path) if path in snapshot.files else None


def _differs(data: bytes | None, snapshot: Snapshot, path: str) -> bool:
    """Return whether a file on disk was edited. Line ends and a missing file do not count."""
    stored = _content(snapshot, path)
    return data is not None and (stored is None or decode(stored).text != decode(data).text)


def uncommitted_pages(clone: Clone) -> list[str]:
    head = clone.snapshot(clone.head)
    paths = [path for path in head.files if _is_plain_page(clone, path, head, head)]
    return [path for path in paths if _differs(_on_disk(clone, path), head, path)]


def _carried(clone: Clone, old: Snapshot, new: Snapshot, paths: Collection[str]) -> Contents:
    """Return the new content of `paths`, and of any file that an uncommitted edit moves to."""
    wanted = {path: _content(new, path) for path in paths}
    found = {path: _on_disk(clone, path) for path in paths}
    dirty = {
        path: data
        for path, data in found.items()
        if _differs(data, old, path) and _differs(data, new, path)
    }
    if not dirty:
        return wanted
    staying = {
        path: _on_disk(clone, path) for path in uncommitted_pages(clone) if path not in paths
    }
    return {**wanted, **_merged(clone, old, dirty, Overlay(new, staying))}


def _merged(clone: Clone, base: Snapshot, ours: Contents, theirs: Snapshot) -> Contents:
    pages = Pages(theirs)
    edits = edits_between(Pages(base), Pages(Overlay(base, ours)), ours)
    for clash in merge_edits(pages, edits, clone.agent):
        clone.notice(clash)
    return pages.changed()


def _replace_page(clone: Clone, path: str, was: bytes | None, wanted: bytes | None) -> None:
    found = _on_disk(clone, path)
    if found not in (None, was, wanted):  # edited since the plan was made
        before, after = Overlay(None, {path: was}), Overlay(None, {path: wanted})
        wanted = _merged(clone, before, {path: found}, after).get(path, wanted)
    file = clone.root / path
    if wanted is None:
        file.unlink(missing_ok=True)
    elif wanted != found:
        write_beside(file, wanted).replace(file)


def _edited(clone: Clone, old: Snapshot, paths: set[str]) -> set[str]:
    """Return those other files that are somebody's work in progress, and stay as they are."""
    if not paths:
        return set()
    untracked = {path for path in paths - old.files.keys() if os.path.isfile(clone.root / path)}
    if clone.head is None:
        return untracked
    return untracked.union(differing_from(clone.repo, clone.head))


def _replace_others(clone: Clone, paths: list[str], new: Snapshot) -> None:
    for path in paths:
        file = clone.root / path
        inside = os.path.realpath(file.parent) == str(file.parent) and ".git/" not in path.lower()
        if inside and path not in new.files:
            with suppress(OSError):
                file.unlink()
    check_out(clone.repo, [path for path in paths if path in new.files])


def _as_text(data: bytes | None) -> str | None:
    return None if data is None else data.decode("latin-1")


def _as_bytes(text: str | None) -> bytes | None:
    return None if text is None else text.encode("latin-1")
