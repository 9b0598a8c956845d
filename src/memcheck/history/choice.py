"""Which store, entries and steps a user means."""

import os
from collections.abc import Sequence
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.local import NO_STORE
from memcheck.gate.private_history import history_path, recorded_stores
from memcheck.history.timeline import UNCOMMITTED, Step, Timeline
from memcheck.host_paths.claude import claude_memory_folder
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.snapshot.base import is_under
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.entries import Entry
from memcheck.store.locate import locate
from memcheck.store.tree import Tree
from memcheck.text.tokens import fold

READING = Phrase("Reading the history", "正在读取历史")
NOT_A_RECORD = Phrase(
    '"{name}" is not a record of this store. `memcheck history` shows their numbers.',
    "“{name}”不是这个记忆库的记录。`memcheck history` 会显示记录的编号。",
)


def store_and_entries(store: Path | None, names: Sequence[str]) -> tuple[DiskSnapshot, list[str]]:
    """Without `store`, a name that is a folder or a file says where the store is."""
    if store is None and (folders := [name for name in names if _is_store_folder(Path(name))]):
        store, names = Path(folders[0]), [name for name in names if name != folders[0]]
    if store is None:
        beyond = (Path(name) for name in names if os.path.isabs(name) or name.startswith(".."))
        store = next((path.parent for path in beyond if path.parent.is_dir()), Path())
    disk = locate(store, must_exist=False)
    if store == Path() and disk.repo and disk.within and not Tree(disk).stores:
        disk = locate(disk.root)  # a commit may be made from any folder of the repository
    if store == Path() and not Tree(disk).stores and not recorded_stores(disk):
        # Claude Code keeps a project's memory outside the project.
        of_host = claude_memory_folder(Path.cwd())
        if _is_store_folder(of_host) and not _had_memory(disk):
            disk = locate(of_host, must_exist=False)
    if not store.exists() and not disk.repo and not recorded_stores(disk):
        locate(store)  # says that it does not exist
    return disk, list(names)


def _is_store_folder(path: Path) -> bool:
    return os.path.isdir(path) or history_path(Path(os.path.realpath(path))).exists()


def _had_memory(disk: DiskSnapshot) -> bool:
    timeline = Timeline(disk)
    return any(map(timeline.is_kept, timeline.roles))


def timeline_of(disk: DiskSnapshot, console: Console) -> Timeline:
    timeline = Timeline(disk, console.progress(READING))
    console.adopt(timeline.policy.language, timeline.policy.secret_patterns)
    if not any(map(timeline.is_kept, timeline.roles)):
        raise MemcheckError(NO_STORE(paths=[str(disk.root / disk.asked)]))
    return timeline


def is_named(entry: Entry, name: str, root: Path) -> bool:
    """By its file's path or name, or by words of its title or text."""
    path = Path(os.path.realpath(name))
    if path.is_relative_to(root) and is_under(entry.path, path.relative_to(root).as_posix()):
        return True
    wanted = " ".join(fold(name).split())
    file_name = "/" + fold(entry.path)
    if file_name.endswith((f"/{wanted}", f"/{wanted}.md")):
        return True
    return wanted in " ".join(fold(f"{entry.title} {entry.description} {entry.text}").split())


def steps_in_scope(timeline: Timeline, since: str | None, commit: str | None) -> list[Step]:
    """Those after the commit or record `since`, and those that are `commit`."""
    steps, repo = timeline.steps, timeline.disk.repo
    if repo is None:
        for name in filter(None, (since, commit)):
            if not name.isdecimal() or int(name) > max(int(step.id) for step in steps):
                raise MemcheckError(NOT_A_RECORD(name=name))
        return [s for s in steps if int(s.id) > int(since or 0) and commit in (None, s.id)]
    if since:
        base = repo.require_commit(since)
        later = {UNCOMMITTED, *repo.run("rev-list", f"{base}..HEAD").decode().split()}
        steps = [step for step in steps if step.id in later or step.head in {base, *later}]
    wanted = repo.require_commit(commit) if commit else None
    return [step for step in steps if wanted in (None, step.id)]
