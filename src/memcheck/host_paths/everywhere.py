"""Every folder in which a host keeps this user's memory."""

from collections.abc import Iterable
from pathlib import Path

from memcheck.host_paths.claude import claude_config, claude_memory_setting
from memcheck.host_paths.openclaw import openclaw_workspaces, shared_clone
from memcheck.host_paths.settings import existing_folders, folders_in


def maigo_folder() -> Path:
    """Return maigo's cross-project store, which is here whatever `XDG_CONFIG_HOME` says."""
    return Path.home() / ".config" / "maigo" / "memory"


def all_memory_folders(others: Iterable[str]) -> list[Path]:
    """Return each folder of this user's memory, once. `others` are patterns from the home folder."""
    config = claude_config()
    candidates = [
        maigo_folder(),
        *folders_in(config / "projects", "*/memory"),
        claude_memory_setting([]),
        *folders_in(config / "agent-memory", "*"),
        *openclaw_workspaces().values(),
        shared_clone(),
        *(folder for pattern in others for folder in folders_in(Path.home(), pattern)),
    ]
    return existing_folders(folder for folder in candidates if folder)
