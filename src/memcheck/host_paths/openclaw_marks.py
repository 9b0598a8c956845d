"""OpenClaw's record of what its own tools wrote to memory, by which it decides what to trust.

A file that changed between two writes of the agent's is distrusted from then on. The database holds
credentials too, so one table is read, read-only.
"""

import json
import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.host_paths.openclaw import openclaw_state, workspace_around
from memcheck.phrase import Phrase
from memcheck.text.digest import digest

_DATABASE = "state/openclaw.sqlite"
_HAS_TABLE = "SELECT 1 FROM sqlite_master WHERE name = 'plugin_state_entries'"
_ROWS = (
    "SELECT entry_key, value_json FROM plugin_state_entries "
    "WHERE plugin_id = 'core:memory-artifact-provenance' AND namespace = 'workspace-files'"
)

UNREADABLE = Phrase(
    "{path} cannot be read ({cause}), so it is unknown which files OpenClaw tracks. Run `openclaw "
    "doctor`, then run this again.",
    "无法读取 {path}（{cause}），因此不知道 OpenClaw 在跟踪哪些文件。请运行 `openclaw doctor`，再重试。",
)


class Mark(NamedTuple):
    """The hash of a file as the agent last wrote it, and whether the host still trusts the file."""

    digest: str
    is_trusted: bool

    def fits(self, data: bytes | None) -> bool:
        """Return whether the host would keep its trust at an edit of a file with this content."""
        return self.is_trusted and self.digest == digest((data or b"").decode(errors="replace"))


def marks_of(root: Path, paths: Iterable[str]) -> dict[str, Mark]:
    """Return the mark of each of these files that the host tracks. Paths are from `root`."""
    if not (paths := list(paths)):
        return {}
    states = {openclaw_state(), root.parent, *Path.home().glob(".openclaw*")}  # one for a profile
    rows = {key: value for state in states for key, value in _rows(state / _DATABASE, root)}
    return {
        path: Mark(str(value.get("fileHash")), value.get("originClass") == "agent")
        for path in (paths if rows else ())
        for workspace in (root / path).parents
        if (value := rows.get(_key(workspace, root / path)))
    }


def _key(workspace: Path, file: Path) -> str:
    folder = os.path.normcase(workspace).replace("\\", "/")
    return f"{digest(folder)}:{digest(file.relative_to(workspace).as_posix())}"


def _rows(file: Path, root: Path) -> list[tuple[str, dict[str, object]]]:
    if not os.path.isfile(file):
        return []
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as database:
            rows = database.execute(_ROWS) if database.execute(_HAS_TABLE).fetchone() else ()
            return [(key, dict(json.loads(value))) for key, value in rows]
    except (sqlite3.Error, ValueError, TypeError) as error:
        if workspace_around(root):  # Other stores do not wait for a broken OpenClaw.
            raise MemcheckError(UNREADABLE(path=file, cause=error)) from None
        return []
