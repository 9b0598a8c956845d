"""Whether a file may be memory, from its path and a few `stat` calls.

Every edit that an agent makes comes through here, so only `os` and the layout's names are imported.
A yes is a maybe: discovery has the last word.
"""

import os
from os.path import basename, dirname, join, lexists

from memcheck.store import layout

_HANDOFF_WORDS = ("handoff", "hand-off", "hand_off", "handover", "hand-over", "session", "交接")


def store_around(file: str, cwd: str) -> str | None:
    """Return the real folder of the store that may hold this file. Neither need exist yet."""
    real = os.path.realpath(file)
    # A host's folder may be a link to one of any name, and a link may lead into a store.
    for spelling in dict.fromkeys((real, os.path.abspath(file))):
        folder = _store_above(spelling)
        if folder and _is_inside(real, folder := os.path.realpath(folder)):
            return folder
    return _moved_store(real, cwd) if layout.is_markdown(real) else None


def is_host_folder(folder: str, cwd: str) -> bool:
    """Return whether a host keeps topics there, which makes it a store even without an index."""
    return _has_host_name(folder) or folder == _moved_store(join(folder, layout.INDEX_NAME), cwd)


def may_be_loose_memory(file: str) -> bool:
    """Return whether a file outside every store may be instructions, a handoff or a named page."""
    if not layout.is_markdown(file):
        return False
    if basename(file) in layout.INSTRUCTION_NAMES:
        return True
    tail = join(basename(dirname(file)), basename(file)).lower()
    if any(word in tail for word in _HANDOFF_WORDS):
        return True
    while (folder := dirname(file)) != file:
        section = _read(join(folder, "pyproject.toml")).partition(b"tool.memcheck")[2]
        settings = _read(join(folder, layout.CONFIG_FILE)) + section
        if b"include" in settings or b"hosts" in settings:
            return True
        file = folder
    return False


def _store_above(file: str) -> str | None:
    folder, below = dirname(file), ""
    for _ in range(layout.STORE_DEPTH):
        if _has_host_name(folder) or _has_signs(folder, below, basename(file)):
            return folder
        if layout.is_markdown(file) and _is_other_hosts(folder):
            return folder
        if lexists(join(folder, ".git")):
            break
        folder, below = dirname(folder), basename(folder)
    return None


def _has_signs(folder: str, below: str, name: str) -> bool:
    """Return whether a folder has a store's signs. `below` is the file's subfolder, or ""."""

    def has(*signs: str) -> bool:
        return any(lexists(join(folder, sign)) or (not below and name == sign) for sign in signs)

    is_page = layout.is_markdown(name)
    is_near = below.lower() in layout.INNER_FOLDERS or (is_page and not below)
    is_hosted = basename(folder).lower() in layout.HOST_FOLDERS
    if (is_near or is_hosted) and has(layout.INDEX_NAME, "memory.md"):
        return True
    if is_near and has("SOUL.md"):
        return True
    # Most code has an AGENTS.md, so it counts only with a folder of notes.
    if is_page and is_near and has("AGENTS.md") and (below == "memory" or has("memory")):
        return True
    return is_page and all(map(has, layout.SHARED_SIGNS))


def _has_host_name(folder: str) -> bool:
    parent = dirname(folder)
    if basename(parent) in layout.AGENT_FOLDERS:
        return True
    return basename(folder) == "memory" and (
        basename(parent) in (".claude", "maigo")
        or (basename(dirname(parent)) == "projects" and _is_claude_config(dirname(dirname(parent))))
    )


def _is_other_hosts(folder: str) -> bool:
    # Each such folder is hidden or has "memor" in its name, and most others need not wait.
    if not (basename(folder).startswith(".") or "memor" in basename(folder).lower()):
        return False
    from memcheck.store.hosts import host_by_path

    return host_by_path(folder.replace(os.sep, "/")) is not None


def _is_claude_config(folder: str) -> bool:
    from memcheck.host_paths.claude import claude_config

    return os.path.realpath(folder) == os.path.realpath(claude_config())


def _moved_store(file: str, cwd: str) -> str | None:
    """Return Claude Code's folder, if it holds the file. `autoMemoryDirectory` can name any."""
    project = os.environ.get("CLAUDE_PROJECT_DIR") or cwd
    if _is_inside(file, os.path.realpath(project)):
        config = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")
        settings = [join(project, ".claude", f"settings{kind}.json") for kind in ("", ".local")]
        if b"autoMemoryDir" not in b"".join(map(_read, [*settings, join(config, "settings.json")])):
            return None
    from pathlib import Path

    from memcheck.host_paths.claude import claude_memory_folder

    folder = os.path.realpath(claude_memory_folder(Path(project)))
    return folder if _is_inside(file, folder) else None


def _is_inside(path: str, folder: str) -> bool:
    return path.startswith(join(folder, ""))


def _read(file: str) -> bytes:
    try:
        with open(file, "rb") as stream:
            return stream.read()
    except OSError:
        return b""


def opted_in(feature: str, arguments: list[str]) -> bool:
    """Return whether a feature is on: by a flag, or for the plugin's fixed commands a variable."""
    variable = os.environ.get(f"MEMCHECK_AUTO_{feature.upper()}", "")
    return f"--{feature}" in arguments or variable.strip().lower() in ("1", "true", "yes", "on")
