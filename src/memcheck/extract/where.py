"""Which store a new memory goes to."""

import os
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.project_stores import other_hosts_store
from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_memory_folder
from memcheck.phrase import Phrase
from memcheck.store.default_store import is_bare_workspace, usual_stores
from memcheck.store.hosts import host_by_path
from memcheck.store.layout import INDEX_NAME, SHARED_SIGNS
from memcheck.text.printable import shown_path

NOT_A_FOLDER = Phrase(
    "{path} is not a folder. Give --store the folder that holds the memory.",
    "{path} 不是文件夹。请用 --store 指定存放记忆的文件夹。",
)


def folder_to_write(named: Path | None, cwd: Path) -> Path:
    """Return the named folder's store, else the project's, a host's, or a new `memory/`."""
    if named:
        named = Path(os.path.realpath(cwd / named.expanduser()))
        if os.path.lexists(named) and not named.is_dir():
            raise MemcheckError(NOT_A_FOLDER(path=shown_path(named)))
        return _store_in(named) or other_hosts_store(named) or named
    cwd = Path(os.path.realpath(cwd))
    top = working_tree(cwd) or cwd
    for folder in (cwd, *cwd.parents):
        if folder.is_relative_to(top) and (found := _store_in(folder)):
            return found
    hosted = claude_memory_folder(cwd)
    if cwd.name in ("memory", "topics") and not hosted.is_dir():
        return cwd
    # Where Claude Code works on the project, it would never load a new `memory/`.
    if hosted.parent.is_dir():
        return Path(os.path.realpath(hosted))
    return other_hosts_store(top) or top / "memory"


def _store_in(folder: Path) -> Path | None:
    for place in usual_stores(folder):
        if (place / INDEX_NAME).exists():
            return Path(os.path.realpath(place))
    host = host_by_path(folder.as_posix())
    if (host and host.adds_to) or all((folder / name).exists() for name in SHARED_SIGNS):
        return folder
    if not is_bare_workspace(folder):
        return None
    # Hermes has a SOUL.md too, above a store of its own.
    return other_hosts_store(folder) or folder if (folder / "memories").is_dir() else folder
