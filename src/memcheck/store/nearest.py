"""What a command that was given no path is about."""

from pathlib import Path

from memcheck.host_paths.claude import claude_memory_folder
from memcheck.store.locate import locate_all
from memcheck.store.tree import Tree


def default_path() -> Path:
    """The working directory, unless it has no store and Claude Code keeps this project's elsewhere."""
    hosted = claude_memory_folder(Path.cwd())
    if not (hosted / "MEMORY.md").is_file():
        return Path()
    return Path() if any(Tree(snapshot).stores for snapshot in locate_all(Path())) else hosted
