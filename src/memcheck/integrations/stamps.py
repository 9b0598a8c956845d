"""Whether a session's stores may have changed, from a listing of their folders.

Every shell command of an agent's comes through here, so little is imported.
"""

import marshal
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from memcheck.git.working_tree import working_tree
from memcheck.state import CACHE_FORMAT, save, state_folder
from memcheck.text.digest import digest


def hashed(text: str) -> str:
    return digest(text, 20)


class Stamps:
    """A session's folder of state, with a stamp for each store and a sign for each working tree."""

    def __init__(self, host: str, session: str) -> None:
        self.folder = state_folder(Path("sessions"), None) / hashed(f"{host} {session}")

    def take(self, store: str, folders: Iterable[str]) -> None:
        listed = sorted(folders)
        stamp = marshal.dumps((CACHE_FORMAT, listed, _digest(listed)))
        save(self._file(store), stamp, durable=False)

    def drop(self, store: str) -> None:
        self._file(store).unlink(missing_ok=True)

    def have_changed(self) -> bool:
        return not all(map(_still_holds, self.folder.glob("*.stamp")))

    def has_seen(self, cwd: str) -> bool:
        """Return whether the stores of the working tree around `cwd` have been looked for."""
        return self._sign(cwd).exists()

    def see(self, cwd: str) -> None:
        save(self._sign(cwd), b"", durable=False)

    def _file(self, store: str) -> Path:
        return self.folder / f"{hashed(store)}.stamp"

    def _sign(self, cwd: str) -> Path:
        return self.folder / f"{hashed(str(working_tree(Path(cwd))))}.seen"


def _still_holds(file: Path) -> bool:
    try:
        version, folders, stamp = marshal.loads(file.read_bytes())
        return bool(version == CACHE_FORMAT and stamp == _digest(folders))
    except (OSError, EOFError, ValueError, TypeError):
        return False


def _digest(folders: Iterable[str]) -> str:
    rows = []
    for folder in folders:
        with suppress(OSError):
            for item in os.scandir(folder):
                if item.name[-3:].lower() == ".md" and item.is_file():
                    stat = item.stat()
                    rows.append(f"{item.path} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}")
                elif item.is_dir():
                    rows.append(item.path)
    return hashed("\n".join(sorted(rows)))
