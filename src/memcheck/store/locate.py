"""From a path that a user names to the snapshot that holds its stores."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.git.files import is_ignored
from memcheck.git.repo import Repo
from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_memory_folder
from memcheck.phrase import Phrase
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.layout import (
    BASELINE_FILE,
    CONFIG_FILE,
    INDEX_NAME,
    INNER_FOLDERS,
    PROJECT_STORES,
    SHARED_SIGNS,
    STORE_DEPTH,
    WORKSPACE_SIGNS,
)
from memcheck.store.tree import Tree
from memcheck.text.printable import shown_path

NO_SUCH_PATH = Phrase(
    "{path} does not exist. Name a memory folder, or a folder above one.",
    "{path} 不存在。请指定记忆文件夹，或它的上级文件夹。",
)
NOT_A_FOLDER = Phrase(
    "{path} is not a folder. Give --store the folder that holds MEMORY.md.",
    "{path} 不是文件夹。请用 --store 指定 MEMORY.md 所在的文件夹。",
)


def locate(path: Path, *, with_ignored: bool = False, must_exist: bool = True) -> DiskSnapshot:
    """Return the snapshot of the whole store around `path`, or of all stores under it.

    The root is the git work tree, else the folder of the nearest policy, else the store.
    """
    if must_exist and not os.path.lexists(path):
        raise MemcheckError(NO_SUCH_PATH(path=path))
    path = path.resolve() if path.is_dir() else Path(os.path.realpath(path.parent), path.name)
    folder = path.parent if os.path.lexists(path) and not path.is_dir() else path
    store = _enclosing_store(folder)
    existing = next(above for above in (folder, *folder.parents) if above.is_dir())
    repo = Repo.containing(existing)
    if repo and path != repo.root and is_ignored(repo, path):
        if is_ignored(repo, store):
            repo = None  # git does not keep this store, so it is one outside git
        with_ignored = True
    root = repo.root if repo else policy_folder(store) or store
    within = _relative(store, root) if store.is_relative_to(root) else ""
    asked = _relative(path, root)
    return DiskSnapshot(root, repo, within=within, asked=asked, with_ignored=with_ignored)


def locate_all(path: Path, *, with_ignored: bool = False) -> Iterator[DiskSnapshot]:
    """Yield `locate`'s snapshot, then one for each nested repository, with its own policy."""
    snapshot = locate(path, with_ignored=with_ignored)
    yield snapshot
    for nested in sorted(snapshot.nested_repos):
        folder = snapshot.root / nested
        if folder.is_relative_to(snapshot.root / snapshot.asked):
            yield from locate_all(folder, with_ignored=with_ignored)


def _relative(path: Path, root: Path) -> str:
    return "/".join(path.relative_to(root).parts)


def _enclosing_store(folder: Path) -> Path:
    below = ""
    for above in [folder, *folder.parents][:STORE_DEPTH]:
        inside = below in ("", *INNER_FOLDERS)
        if os.path.lexists(above / INDEX_NAME) and (inside or above.name == "memory"):
            return above
        if below and inside and any((above / sign).exists() for sign in WORKSPACE_SIGNS):
            return above
        if (above / "KNOWLEDGE.md").exists() and (not below or (above / f"{below}.md").exists()):
            return above
        if (above / ".git").exists():
            break
        below = above.name
    return folder


def policy_folder(folder: Path) -> Path | None:
    for above in (folder, *folder.parents):
        if (above / CONFIG_FILE).exists() or (above / BASELINE_FILE).exists():
            return above
        project = above / "pyproject.toml"
        if os.access(project, os.R_OK) and b"tool.memcheck" in project.read_bytes():
            return above
    return None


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


def folder_to_write(named: Path | None, cwd: Path) -> Path:
    """Return the named folder's store, else the project's, its host's, or a new `memory/`."""
    if named:
        named = Path(os.path.realpath(cwd / named.expanduser()))
        if os.path.lexists(named) and not named.is_dir():
            raise MemcheckError(NOT_A_FOLDER(path=shown_path(named)))
        return _store_in(named) or named
    cwd = Path(os.path.realpath(cwd))
    top = working_tree(cwd) or cwd
    for folder in (cwd, *cwd.parents):
        if folder.is_relative_to(top) and (found := _store_in(folder)):
            return found
    hosted = claude_memory_folder(cwd)
    if cwd.name in ("memory", "topics") and not hosted.is_dir():
        return cwd
    # Where Claude Code works on the project, it would never load a new `memory/`.
    return Path(os.path.realpath(hosted)) if hosted.parent.is_dir() else top / "memory"


def _store_in(folder: Path) -> Path | None:
    for place in usual_stores(folder):
        if (place / INDEX_NAME).exists():
            return Path(os.path.realpath(place))
    is_shared = all((folder / name).exists() for name in SHARED_SIGNS)
    return folder if is_shared or is_bare_workspace(folder) else None


def is_bare_workspace(folder: Path) -> bool:
    return (folder / "SOUL.md").exists() or any(folder.glob("memory/[12]???-??-??*.md"))
