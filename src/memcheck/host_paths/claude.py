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
    return re.sub("[^a-zA-Z0-9]", "-", unicodedata.normalize("NFC", os.path.realpath(folder)))


def claude_memory_folder(cwd: Path) -> Path:
    """Return the store of the project around `cwd`, which its worktrees and subfolders share."""
    tree = working_tree(cwd) or cwd
    chosen = claude_memory_setting([cwd, tree])
    return chosen or claude_transcript_folder(main_working_tree(tree)) / "memory"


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
    # Whether an emoji becomes one dash or two is not documented, so the one that exists wins.
    by_units = re.sub("[\U00010000-\U0010ffff]", "--", os.path.realpath(folder))
    for spelling in (slug, re.sub("[^a-zA-Z0-9]", "-", unicodedata.normalize("NFC", by_units))):
        # The hash that ends a long slug differs between builds of the host.
        pattern = f"{spelling[:SLUG_LENGTH]}-*" if len(spelling) > SLUG_LENGTH else spelling
        if found := folders_in(projects, pattern):
            return max(found, key=os.path.getmtime)
    return projects / slug[:SLUG_LENGTH]


def claude_memory_setting(projects: list[Path]) -> Path | None:
    """Return `autoMemoryDirectory`, from the settings file that Claude Code ranks highest."""
    files = [Path(_MANAGED_FOLDERS.get(sys.platform, "/etc/claude-code"), "managed-settings.json")]
    for project in projects:
        own = [project / ".claude" / name for name in ("settings.local.json", "settings.json")]
        # A freshly cloned repository must not be able to point us at any folder that it likes.
        if any(map(_memory_directory, own)) and _trusted_by_claude(project):
            files += own
    files.append(claude_config() / "settings.json")
    return next(filter(None, map(_memory_directory, files)), None)


def _memory_directory(file: Path) -> Path | None:
    return absolute_path(value_in(read_json(file), "autoMemoryDirectory"))


def _trusted_by_claude(project: Path) -> bool:
    state = (env_path("CLAUDE_CONFIG_DIR") or Path.home()) / ".claude.json"
    known = value_in(read_json(state), "projects")
    real = Path(os.path.realpath(project))
    return any(
        value_in(known, spelling, "hasTrustDialogAccepted") is True
        for folder in (real, *real.parents, main_working_tree(real))
        for spelling in (str(folder), folder.as_posix())
    )
