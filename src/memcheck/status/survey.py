"""All the gates around a folder, and the stores that each one guards."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.config import read_policy
from memcheck.git.repo import Repo
from memcheck.host_paths.openclaw import openclaw_workspaces
from memcheck.host_paths.settings import existing_folders
from memcheck.loader.layers import default_layers, named_layers
from memcheck.phrase import Phrase
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.status.claude_gate import claude_gate
from memcheck.status.gates import Gate, Problem
from memcheck.status.git_gates import gates_of
from memcheck.status.openclaw_gate import openclaw_gate
from memcheck.status.shared_gate import shared_gate
from memcheck.store.discovery import Store
from memcheck.store.locate import locate, policy_folder

NOT_READ = Phrase("its files cannot be read", "无法读取它的文件")
_IN_GIT = ("git-hooks", "runner", "workflow")


class GuardedStore(NamedTuple):
    folder: Path
    store: Store
    gates: list[str]


class Status(NamedTuple):
    gates: list[Gate]
    stores: list[GuardedStore]

    @property
    def problems(self) -> list[tuple[Gate, Problem]]:
        return [(gate, problem) for gate in self.gates for problem in gate.problems]


def status_of(folder: Path, now: datetime) -> Status:
    folder = folder.resolve()
    is_bare = (folder / "HEAD").is_file() and (folder / "objects").is_dir()
    repo = Repo.at(folder) if is_bare else Repo.containing(folder)
    gates = [
        *gates_of(repo),
        _or_why_not("claude", lambda: claude_gate(folder)),
        _or_why_not("openclaw", openclaw_gate),
        _or_why_not("shared", lambda: shared_gate(now)),
    ]
    try:
        read_policy(DiskSnapshot(repo.root if repo else policy_folder(folder) or folder, only=()))
    except MemcheckError as error:  # Every gate here judges by it.
        gates.append(Gate("policy", NOT_READ, problems=[Problem(error.phrase)]))
    stores = []
    for place, store in dict(_stores(folder)).items():
        # git's gates do not reach what it ignores, nor a repository within its own.
        keeper = locate(place).repo
        is_in_git = bool(repo and keeper and keeper.root == repo.root)
        live = [gate for gate in gates if gate.is_live and (is_in_git or gate.id not in _IN_GIT)]
        ids = [gate.id for gate in live if any(map(place.is_relative_to, gate.folders))]
        stores.append(GuardedStore(place, store, ids))
    return Status(gates, stores)


def _or_why_not(name: str, look: Callable[[], Gate]) -> Gate:
    """Return a gate, or why it could not be looked at: one fault must not hide the others."""
    try:
        return look()
    except MemcheckError as error:
        return Gate(name, NOT_READ, problems=[Problem(error.phrase)])


def _stores(folder: Path) -> Iterator[tuple[Path, Store]]:
    workspaces = existing_folders(openclaw_workspaces().values())
    for layer in [*default_layers(folder), *named_layers(workspaces)]:
        if any(path in layer.disk.files for path in layer.store.files):
            yield layer.folder.resolve(), layer.store
