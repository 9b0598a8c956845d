"""Which store is meant when a command is given no path."""

from collections.abc import Callable
from pathlib import Path

from memcheck.host_paths.claude import claude_memory_folder
from memcheck.store.layout import INDEX_NAME, PROJECT_STORES
from memcheck.store.locate import locate, locate_all
from memcheck.store.tree import Tree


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


def is_bare_workspace(folder: Path) -> bool:
    return (folder / "SOUL.md").exists() or any(folder.glob("memory/[12]???-??-??*.md"))
