"""Every folder in which a host keeps this user's memory."""

from pathlib import Path

from memcheck.host_paths.claude import claude_config, claude_memory_setting
from memcheck.host_paths.openclaw import openclaw_workspaces, shared_clone
from memcheck.host_paths.settings import existing_folders, folders_in


def maigo_folder() -> Path:
    """Return maigo's cross-project store, which is here whatever `XDG_CONFIG_HOME` says."""
    return Path.home() / ".config" / "maigo" / "memory"


def all_memory_folders() -> list[Path]:
    """Return each existing folder in which a host keeps this user's memory, once."""
    config = claude_config()
    candidates = [
        maigo_folder(),
        *folders_in(config / "projects", "*/memory"),
        claude_memory_setting([]),
        *folders_in(config / "agent-memory", "*"),
        *openclaw_workspaces().values(),
        shared_clone(),
    ]
    return existing_folders(folder for folder in candidates if folder)
