"""Where Claude Code keeps its memory and transcripts on this machine.

Each function reads the environment when it is called. A folder that it names need not exist,
unless it says so.
"""

import os
import re
import sys
import unicodedata
from pathlib import Path

from memcheck.git.working_tree import main_working_tree, working_tree
from memcheck.host_paths.settings import absolute_path, env_path, folders_in, read_json, value_in

SLUG_LENGTH = 200
_MANAGED_FOLDERS = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": "C:/Program Files/ClaudeCode",
}


def claude_config() -> Path:
    return env_path("CLAUDE_CONFIG_DIR") or Path.home() / ".claude"


def claude_slug(folder: Path) -> str:
    """Return a path as Claude Code spells it, before a long one is cut. Slugs can collide."""
    return _dashed(os.path.realpath(folder))


def _dashed(path: str) -> str:
    composed = unicodedata.normalize("NFC", path) if sys.platform == "darwin" else path
    return re.sub("[^a-zA-Z0-9]", "-", composed)


def claude_memory_folder(cwd: Path) -> Path:
    """Return the store of the project around `cwd`, which its worktrees and subfolders share."""
    tree = working_tree(cwd) or cwd
    chosen = claude_memory_setting([cwd, tree])
    return chosen or claude_transcript_folder(main_working_tree(tree)) / "memory"


def is_claudes_own(folder: Path) -> bool:
    """Return whether it is in a folder whose topics the host rewrites as it saves them."""
    real, projects = Path(os.path.realpath(folder)), os.path.realpath(claude_config() / "projects")
    project = env_path("CLAUDE_PROJECT_DIR") or Path.cwd()
    return any(
        map(real.is_relative_to, (projects, os.path.realpath(claude_memory_folder(project))))
    )


def claude_agent_memory_folders(project: Path) -> list[Path]:
    """Return the subagents' stores that exist in a project."""
    claude = project / ".claude"
    return folders_in(claude / "agent-memory", "*") + folders_in(claude / "agent-memory-local", "*")


def claude_transcript_folder(folder: Path) -> Path:
    """Return the folder with a `SESSION.jsonl` for each session started in `folder` itself."""
    projects = claude_config() / "projects"
    name = os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME")
    if name and os.environ.get("CLAUDE_CONFIG_DIR"):
        return projects / name
    slug = claude_slug(folder)
    # An emoji is two dashes, though not in every build, so the spelling that exists wins.
    by_units = re.sub("[\U00010000-\U0010ffff]", "--", os.path.realpath(folder))
    for spelling in (_dashed(by_units), slug):
        # The hash that ends a long slug differs between builds of the host.
        pattern = f"{spelling[:SLUG_LENGTH]}-*" if len(spelling) > SLUG_LENGTH else spelling
        if found := folders_in(projects, pattern):
            return max(found, key=os.path.getmtime)
    return projects / _dashed(by_units)[:SLUG_LENGTH]


def claude_settings_files(project: Path) -> list[Path]:
    """Return the settings that count in a project, the highest in rank first."""
    managed = Path(_MANAGED_FOLDERS.get(sys.platform, "/etc/claude-code"), "managed-settings.json")
    own = [project / ".claude" / name for name in ("settings.local.json", "settings.json")]
    return [managed, *own, claude_config() / "settings.json"]


def claude_memory_setting(projects: list[Path]) -> Path | None:
    """Return `autoMemoryDirectory`, from the settings file that Claude Code ranks highest."""
    managed, *_, users = claude_settings_files(Path())
    files = [managed]
    for project in projects:
        own = claude_settings_files(project)[1:-1]
        # A freshly cloned repository must not be able to point us at any folder that it likes.
        if any(map(_memory_directory, own)) and _trusted_by_claude(project):
            files += own
    return next(filter(None, map(_memory_directory, [*files, users])), None)


def _memory_directory(file: Path) -> Path | None:
    return absolute_path(value_in(read_json(file), "autoMemoryDirectory"))


def _trusted_by_claude(project: Path) -> bool:
    # In print mode the host asks nobody, so a session there, now or before, counts as well.
    if env_path("CLAUDE_PROJECT_DIR") == project or any(
        claude_transcript_folder(project).glob("*.jsonl")
    ):
        return True
    state = (env_path("CLAUDE_CONFIG_DIR") or Path.home()) / ".claude.json"
    known = value_in(read_json(state), "projects")
    real = Path(os.path.realpath(project))
    return any(
        value_in(known, spelling, "hasTrustDialogAccepted") is True
        for folder in (real, *real.parents, main_working_tree(real))
        for spelling in (str(folder), folder.as_posix())
    )
