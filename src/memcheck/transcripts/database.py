"""OpenClaw's SQLite file. It holds credentials too, so only two tables are read, read-only."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase
from memcheck.transcripts.records import RECORD_LIMIT, parsed
from memcheck.transcripts.speech import RawRecord, time_of

MAGIC = b"SQLite format 3\0"
# Scheduled jobs and subagents talk to no person.
UNATTENDED_KEYS = ("cron:", ":subagent:", ":heartbeat")
SHARED_KEYS = (":group:", ":channel:")

UNREADABLE = Phrase(
    "{path} cannot be read as OpenClaw's session database ({cause}). "
    "Name openclaw-agent.sqlite, or a transcript in JSON Lines.",
    "{path} 无法作为 OpenClaw 会话数据库读取（{cause}）。"
    "请指定 openclaw-agent.sqlite，或 JSON Lines 格式的对话记录。",
)


class Window(NamedTuple):
    session: str
    updated: datetime
    direct: bool


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            yield database
    except sqlite3.Error as error:
        raise MemcheckError(UNREADABLE(path=path, cause=error)) from error


def windows_in(path: Path) -> list[Window]:
    """Return the sessions that a person took part in, newest first."""
    with _opened(path) as database:
        query = "SELECT session_id, session_key, updated_at FROM session_windows"
        rows = database.execute(query).fetchall()
    windows = [
        Window(str(session), time, not any(sign in str(key) for sign in SHARED_KEYS))
        for session, key, updated in rows
        if (time := time_of(updated)) and not any(sign in str(key) for sign in UNATTENDED_KEYS)
    ]
    return sorted(windows, key=lambda window: window.updated, reverse=True)


def records_in(path: Path, session: str) -> Iterator[RawRecord]:
    with _opened(path) as database:
        columns = {row[1] for row in database.execute("PRAGMA table_info(transcript_events)")}
        packed = "event_zstd" if "event_zstd" in columns else "NULL"
        query = (
            f"SELECT event_json, {packed} FROM transcript_events WHERE session_id=? ORDER BY seq"
        )
        for text, compressed in database.execute(query, (session,)):
            record = parsed(text if isinstance(text, str | bytes) else _unpacked(compressed))
            if isinstance(record, dict):
                yield record


def _unpacked(compressed: object) -> bytes:
    import zstandard

    if not isinstance(compressed, bytes):
        return b""
    try:
        return zstandard.ZstdDecompressor().stream_reader(compressed).read(RECORD_LIMIT)
    except zstandard.ZstdError:
        return b""
