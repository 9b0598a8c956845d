"""Embeddings kept by the hash of their text, in one SQLite file for each model.

It is only ever a short cut: a row that is damaged, or a file that cannot be opened or written,
means that the text is embedded again.
"""

import os
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from zlib import crc32

from platformdirs import user_cache_path

FORMAT = 1
WAIT_SECONDS = 2
# Past this many vectors the oldest go, and so does the file of a model that is no longer used.
MOST_VECTORS, UNUSED_SECONDS = 200_000, 90 * 24 * 3600


class VectorCache:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self.damaged = False

    def get(self, text: str) -> bytes | None:
        key = _key(text)
        with self._tolerantly():
            query = "SELECT vector, checksum FROM vectors WHERE key = ?"
            for vector, checksum in self.database.execute(query, (key,)):
                if isinstance(vector, bytes) and crc32(key + vector) == checksum:
                    return vector
        return None

    def put(self, vectors: Mapping[str, bytes]) -> None:
        keyed = {_key(text): vector for text, vector in vectors.items()}
        rows = [(key, vector, crc32(key + vector)) for key, vector in keyed.items()]
        with self._tolerantly(), self.database:
            self.database.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows)
            oldest = "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?"
            self.database.execute(oldest, (MOST_VECTORS,))

    @contextmanager
    def _tolerantly(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            self.damaged |= _is_damage(error)


def discard_vectors() -> None:
    """Delete every model's file. A vector tells much of its text, and nothing says whose it is."""
    for file in user_cache_path("memcheck", appauthor=False).glob("vectors-*.sqlite"):
        _discard(file)


@contextmanager
def open_vector_cache(model: str) -> Iterator[VectorCache]:
    file = user_cache_path("memcheck", appauthor=False) / f"vectors-{FORMAT}-{model}.sqlite"
    try:
        database = _connect(file)
    except (OSError, sqlite3.Error) as error:
        if _is_damage(error):
            _discard(file)
        database = sqlite3.connect(":memory:")  # With no table, it holds and takes nothing.
    _discard_unused(file)
    cache = VectorCache(database)
    with closing(database):
        yield cache
    if cache.damaged:
        _discard(file)


def _connect(file: Path) -> sqlite3.Connection:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    database = sqlite3.connect(file, timeout=WAIT_SECONDS)
    try:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, vector, checksum)")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _discard_unused(in_use: Path) -> None:
    with suppress(OSError):
        os.utime(in_use)
        for file in in_use.parent.glob("vectors-*.sqlite"):
            if file.stat().st_mtime < time.time() - UNUSED_SECONDS:
                _discard(file)


def _is_damage(error: Exception) -> bool:
    """Return whether an error means damage. A locked, full or read-only file raises a subclass."""
    return type(error) is sqlite3.DatabaseError


def _discard(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _key(text: str) -> bytes:
    return blake2b(text.encode("utf-8", "replace"), digest_size=16).digest()
