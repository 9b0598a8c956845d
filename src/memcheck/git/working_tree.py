"""Finding a working tree from its files, without starting git."""

import os
from pathlib import Path


def working_tree(folder: Path) -> Path | None:
    """Return the top of the git working tree around a folder, found without starting git."""
    folder = Path(os.path.realpath(folder))
    return next((top for top in (folder, *folder.parents) if os.path.exists(top / ".git")), None)


def main_working_tree(tree: Path) -> Path:
    """Return the tree that a linked worktree belongs to. Any other folder is its own."""
    try:
        private = tree / _first_line(tree / ".git").removeprefix("gitdir:").strip()
        common = Path(os.path.realpath(private / _first_line(private / "commondir")))
    except (OSError, ValueError):
        return tree
    return common.parent if common.name == ".git" else common


def _first_line(file: Path) -> str:
    return os.fsdecode(file.read_bytes()).partition("\n")[0].strip()
