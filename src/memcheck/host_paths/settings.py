"""Reading a host's settings and folders.

A settings file that cannot be read counts as empty: it is not ours to judge, and the host's
default place is then the best guess.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def read_json(file: Path) -> object:
    """Return a JSON or JSON5 file's value, or None."""
    try:
        data = file.read_bytes()
        import json

        try:
            return json.loads(data)
        except ValueError:
            import json5

            return json5.loads(data.decode(json.detect_encoding(data), "replace"))
    except (OSError, ValueError, RecursionError):
        return None


def value_in(value: object, *keys: str) -> Any:
    """Return a nested value, or None where the data has another shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def absolute_path(value: object) -> Path | None:
    """Return a setting's path, if it is absolute or starts with `~`."""
    if not isinstance(value, str) or "\0" in value:
        return None
    path = Path(os.path.expanduser(value.strip()))
    return path if path.is_absolute() else None


def env_path(name: str) -> Path | None:
    """Return the path in an environment variable, made absolute."""
    value = os.environ.get(name, "").strip()
    return Path(os.path.abspath(os.path.expanduser(value))) if value else None


def folders_in(parent: Path, pattern: str) -> list[Path]:
    try:
        return sorted(path for path in parent.glob(pattern) if os.path.isdir(path))
    except OSError:
        return []


def existing_folders(folders: Iterable[Path]) -> list[Path]:
    """Return the folders that exist, in order, and each once however many links lead to it."""
    found: dict[str, Path] = {}
    for folder in folders:
        if os.path.isdir(folder):
            found.setdefault(os.path.normcase(os.path.realpath(folder)), folder)
    return list(found.values())
