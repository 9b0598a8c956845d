"""Which store is meant when a command is given no path."""

import os
from collections.abc import Callable
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_memory_folder
from memcheck.host_paths.settings import folders_in
from memcheck.phrase import Phrase
from memcheck.store.hosts import HOSTS, host_by_path
from memcheck.store.layout import INDEX_NAME, PROJECT_STORES, SHARED_SIGNS
from memcheck.store.locate import locate, locate_all
from memcheck.store.tree import Tree
from memcheck.text.printable import shown_path

NOT_A_FOLDER = Phrase(
    "{path} is not a folder. Give --store the folder that holds the memory.",
    "{path} 不是文件夹。请用 --store 指定存放记忆的文件夹。",
)


def has_store(folder: Path) -> bool:
    return any(Tree(snapshot).stores for snapshot in locate_all(folder))


def has_index(folder: Path) -> bool:
    return (folder / INDEX_NAME).is_file()


def folder_to_read(
    has_memory: Callable[[Path], bool] = has_store,
    *,
    or_root: bool = False,
    or_hosted: Callable[[Path], bool] | None = has_index,
) -> Path:
    """Return the working directory if it has memory, and else the first other place allowed.

    Those are the repository's root, and then the folder in which Claude Code keeps this project's
    memory, if that passes `or_hosted`.
    """
    folder = Path()
    if or_root and (here := locate(folder)).repo and here.within and not has_memory(folder):
        folder = here.root
    if or_hosted and or_hosted(hosted := claude_memory_folder(Path.cwd())):
        return folder if has_memory(folder) else hosted
    return folder


def usual_stores(project: Path) -> list[Path]:
    """Return the folders in which a project may have a store that no walk is needed to find."""
    return [project, *(project / inner for inner in PROJECT_STORES)]


def other_hosts_folders(project: Path) -> list[Path]:
    """Return the folders at a project's top that are named for a host."""
    names = (sign.folder for host in HOSTS for sign in host.signs if sign.names_its_host)
    return [folder for name in dict.fromkeys(names) for folder in folders_in(project, name)]


def folder_to_write(named: Path | None, cwd: Path) -> Path:
    """Return the named folder's store, else the project's, a host's, or a new `memory/`."""
    if named:
        named = Path(os.path.realpath(cwd / named.expanduser()))
        if os.path.lexists(named) and not named.is_dir():
            raise MemcheckError(NOT_A_FOLDER(path=shown_path(named)))
        return _store_in(named) or _other_hosts_store(named) or named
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
    return _other_hosts_store(cwd) or _other_hosts_store(top) or top / "memory"


def _other_hosts_store(folder: Path) -> Path | None:
    """Return the folder, or one in it, that is named for a host to whose store we can add."""
    for place in (folder, *other_hosts_folders(folder)):
        if (host := host_by_path(place.as_posix())) and host.adds_to:
            return Path(os.path.realpath(place))
    return None


def _store_in(folder: Path) -> Path | None:
    for place in usual_stores(folder):
        if (place / INDEX_NAME).exists():
            return Path(os.path.realpath(place))
    is_shared = all((folder / name).exists() for name in SHARED_SIGNS)
    return folder if is_shared or is_bare_workspace(folder) else None


def is_bare_workspace(folder: Path) -> bool:
    return (folder / "SOUL.md").exists() or any(folder.glob("memory/[12]???-??-??*.md"))
