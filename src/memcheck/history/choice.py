"""Which store, entries and steps a user means."""

import os
from collections.abc import Sequence
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.private_history import history_path, recorded_stores
from memcheck.history.lost import Loss
from memcheck.history.timeline import UNCOMMITTED, Step, Timeline
from memcheck.phrase import Excerpt, Phrase
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.default_store import folder_to_read
from memcheck.store.locate import locate
from memcheck.store.naming import is_named
from memcheck.store.tree import Tree

NOT_A_RECORD = Phrase(
    '"{name}" is not a record of this store. `memcheck history` shows their numbers.',
    "“{name}”不是这个记忆库的记录。`memcheck history` 会显示记录的编号。",
)
NO_SUCH_LOSS = Phrase(
    'No lost entry matches "{name}". `memcheck restore` lists them.',
    "没有与“{name}”匹配的丢失条目。`memcheck restore` 可以列出它们。",
)


def store_and_entries(store: Path | None, names: Sequence[str]) -> tuple[DiskSnapshot, list[str]]:
    """Return the store and the entries' names. Without `store`, a path among them gives it."""
    if store is None and (folders := [name for name in names if _is_store_folder(Path(name))]):
        store, names = Path(folders[0]), [name for name in names if name != folders[0]]
    if store is None:
        beyond = (Path(name) for name in names if os.path.isabs(name) or name.startswith(".."))
        store = next((path.parent for path in beyond if path.parent.is_dir()), Path())
    if store == Path():  # A commit may be made from any folder of the repository.
        store = folder_to_read(_has_or_had_memory, or_root=True, or_hosted=_is_store_folder)
    disk = locate(store, must_exist=False)
    if not store.exists() and not disk.repo and not recorded_stores(disk):
        locate(store)  # says that it does not exist
    return disk, list(names)


def _is_store_folder(path: Path) -> bool:
    return os.path.isdir(path) or history_path(Path(os.path.realpath(path))).exists()


def _has_or_had_memory(folder: Path) -> bool:
    disk = locate(folder)
    return bool(Tree(disk).stores or recorded_stores(disk)) or Timeline(disk).has_memory


def steps_in_scope(timeline: Timeline, since: str | None, commit: str | None) -> list[Step]:
    """Return the steps after the commit or record `since`, or the one that is `commit`."""
    steps, repo = timeline.steps, timeline.disk.repo
    named = list(filter(None, (since, commit)))
    records = [step for step in steps if step.is_record]
    numbers = {str(n) for n in range(max((int(step.id) for step in records), default=0) + 1)}
    if repo is None or (named and records and all(name in numbers for name in named)):
        for name in named:
            if not name.isdecimal() or int(name) > max(map(int, numbers)):
                raise MemcheckError(NOT_A_RECORD(name=name))
        return [s for s in records if int(s.id) > int(since or 0) and commit in (None, s.id)]
    if since == "HEAD" and repo.head is None:
        since = None
    if since:
        base = repo.require_commit(since)
        later = {UNCOMMITTED, *repo.commit_ids(f"{base}..HEAD")}
        steps = [step for step in steps if step.id in later or step.head in {base, *later}]
    wanted = repo.require_commit(commit) if commit else None
    return [step for step in steps if wanted in (None, step.id)]


def chosen_losses(listed: list[Loss], names: list[str], root: Path) -> list[Loss]:
    ids: set[str] = set()
    for name in names:
        matches = [loss for loss in listed if loss.id == name.lower()]
        matches = matches or [loss for loss in listed if is_named(loss.entry, name, root)]
        if not matches:
            raise MemcheckError(NO_SUCH_LOSS(name=Excerpt(name)))
        ids.update(loss.id for loss in matches)
    return [loss for loss in listed if loss.id in ids]
