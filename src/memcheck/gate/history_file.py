"""The SQLite file that holds one store's private history."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import NEWER_FORMAT, MemcheckError, NewerFormatError
from memcheck.phrase import Phrase
from memcheck.snapshot.overlay import blob_id

HISTORY_FORMAT = 1
# For text that the store no longer holds, compressed. The oldest records go first.
MAX_PAST_BYTES = 64 << 20
_ROW_BYTES = 200
_WAIT_SECONDS = 30

# A version is a file's content from the record `added` until just before the record `removed`.
_TABLES = (
    "records (number INTEGER PRIMARY KEY, date, author, head, state)",
    "versions (path, digest, added, removed, size, stat)",
    "contents (digest PRIMARY KEY, data)",
)

UNUSABLE = Phrase(
    "The private history {path} cannot be used: {cause}. Check the free space and the permissions "
    "there; if it is damaged, move it away and a new one starts.",
    "无法使用私有历史 {path}：{cause}。请检查那里的剩余空间和权限；如果文件已损坏，"
    "请把它移走，之后会重新开始记录。",
)


class Record(NamedTuple):
    """One saved state. `head` is git's commit then, if any. `state`: "", "loss" or "accepted"."""

    number: int
    date: str
    author: str
    head: str
    state: str


class FileVersion(NamedTuple):
    """A file's digest, and the `stat` that shows it unchanged without reading it, or ""."""

    digest: str
    stat: str


@contextmanager
def opened(
    path: Path, *, to_write: bool = False, to_erase: bool = False
) -> Iterator["HistoryFile"]:
    """Open the file for one transaction. Writers take turns, and a killed one leaves no trace.

    After one `to_erase`, the file is rebuilt: its free pages would still hold what was deleted.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with closing(
            sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        ) as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > HISTORY_FORMAT:
                raise NewerFormatError(NEWER_FORMAT(path=path))
            database.execute("BEGIN IMMEDIATE" if to_write or to_erase or not version else "BEGIN")
            if not version:
                for table in _TABLES:
                    database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
                database.execute("CREATE INDEX IF NOT EXISTS current ON versions (removed, path)")
                database.execute(f"PRAGMA user_version = {HISTORY_FORMAT}")
            yield HistoryFile(database)
            database.execute("COMMIT")
            if to_erase:
                database.execute("VACUUM")
    except (sqlite3.Error, zlib.error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise MemcheckError(UNUSABLE(path=path, cause=cause)) from None


class HistoryFile:
    """An open history. Paths are from the store's folder, kept as bytes: a name may not be text."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def records(self) -> list[Record]:
        return [Record(*row) for row in self._run("SELECT * FROM records ORDER BY number")]

    def latest(self) -> int:
        """Return the number of the newest record, or 0."""
        return self._run("SELECT max(number) FROM records").fetchone()[0] or 0

    def files_at(self, number: int) -> dict[str, FileVersion]:
        """Return a record's files. A record that was dropped stands for the oldest one kept."""
        oldest = self._run("SELECT min(number) FROM records").fetchone()[0] or 0
        rows = self._run(
            "SELECT path, digest, stat FROM versions "
            "WHERE added <= :at AND (removed IS NULL OR removed > :at)",
            {"at": max(number, oldest)},
        )
        return {os.fsdecode(path): FileVersion(digest, stat) for path, digest, stat in rows}

    def versions(self) -> list[tuple[str, str, int, int | None]]:
        """Return each path and digest, with the records that added and removed it."""
        rows = self._run("SELECT path, digest, added, removed FROM versions ORDER BY added")
        return [(os.fsdecode(path), digest, start, end) for path, digest, start, end in rows]

    def content(self, digest: str) -> bytes:
        row = self._run("SELECT data FROM contents WHERE digest = ?", [digest]).fetchone()
        return zlib.decompress(row[0] if row else b"")

    def add(self, record: Record, changes: Mapping[str, tuple[str, bytes] | None]) -> None:
        """Add a record. `changes` gives each path its digest and content, or None if gone."""
        self._run("INSERT INTO records VALUES (?, ?, ?, ?, ?)", record)
        for path, change in changes.items():
            name = os.fsencode(path)
            self._run(
                "UPDATE versions SET removed = ? WHERE removed IS NULL AND path = ?",
                [record.number, name],
            )
            if change:
                digest, data = change[0], zlib.compress(change[1])
                self._run("INSERT OR IGNORE INTO contents VALUES (?, ?)", [digest, data])
                self._run(
                    "INSERT INTO versions VALUES (?, ?, ?, NULL, ?, '')",
                    [name, digest, record.number, len(data) + _ROW_BYTES],
                )
        self._drop_oldest(record.number)

    def rewrite(self, change: Callable[[str, bytes], bytes | None]) -> None:
        """Put what `change` makes of each version in its place. None drops the version."""
        for path, digest in {version[:2] for version in self.versions()}:
            old, which = self.content(digest), [os.fsencode(path), digest]
            if (new := change(path, old)) is None:
                self._run("DELETE FROM versions WHERE path = ? AND digest = ?", which)
            elif new != old:
                data = zlib.compress(new)
                self._run("INSERT OR IGNORE INTO contents VALUES (?, ?)", [blob_id(new), data])
                self._run(
                    "UPDATE versions SET digest = ?, size = ? WHERE path = ? AND digest = ?",
                    [blob_id(new), len(data) + _ROW_BYTES, *which],
                )
        self._drop_unused()

    def _drop_unused(self) -> None:
        self._run("DELETE FROM contents WHERE digest NOT IN (SELECT digest FROM versions)")

    def note_stat(self, path: str, stat: str) -> None:
        self._run(
            "UPDATE versions SET stat = ? WHERE removed IS NULL AND path = ?",
            [stat, os.fsencode(path)],
        )

    def accept_losses(self) -> None:
        accept = "UPDATE records SET state = 'accepted' WHERE state = 'loss' OR number = ?"
        self._run(accept, [self.latest()])

    def _drop_oldest(self, newest: int) -> None:
        # What the newest record removed stays whatever its size: it may be the whole store.
        sizes = self._run(
            "SELECT removed, sum(size) FROM versions WHERE removed < ? "
            "GROUP BY removed ORDER BY removed DESC",
            [newest],
        )
        total = 0
        for number, size in sizes.fetchall():
            total += size
            if total > MAX_PAST_BYTES:
                self._run("DELETE FROM versions WHERE removed <= ?", [number])
                self._run("DELETE FROM records WHERE number < ?", [number])
                self._drop_unused()
                return
