import os
import sqlite3
import zlib
from contextlib import closing

import pytest

from memcheck.errors import MemcheckError
from memcheck.gate import history_file
from memcheck.gate.private_history import history_path, judge_since, record, snapshot_at
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.locate import locate
from tests.loss.harbour import DAILY, FACTS, workspace
from tests.support import fake_token


def sql(folder, query):
    with closing(sqlite3.connect(history_path(folder.path))) as database:
        return database.execute(query).fetchall()


def test_earlier_record_and_what_went_wrong_since(folder):
    folder.write(workspace(FACTS))
    assert [record(locate(folder.path)), record(locate(folder / DAILY))] == [1, 1]
    folder.write({DAILY: "", "memory/2025-03-05.md": "- New\n"})
    assert record(locate(folder.path)) == 2
    earlier = snapshot_at(locate(folder.path), 1)
    assert {path: earlier.read(path).decode() for path in earlier.files} == workspace(FACTS)
    assert [found.rule for found in judge_since(locate(folder.path), 1).errors] == ["entry-loss"]
    assert judge_since(locate(folder.path), 2).findings == []
    assert not history_path(folder.path).is_relative_to(folder.path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_secret_is_kept(folder, encoding):
    token = fake_token()
    files = {DAILY: f"- Token: {token}\r\n".encode(encoding), f"notes/{token}.md": "A note\n"}
    record(locate(folder.write(workspace() | files).path))
    kept = [zlib.decompress(data) for [data] in sql(folder, "SELECT data FROM contents")]
    assert "- Token: (redacted)\r\n".encode(encoding) in kept
    assert len(kept) == 3
    assert token.encode() not in history_path(folder.path).read_bytes()
    assert record(locate(folder.path)) == 1


def test_unchanged_store_is_not_read_but_an_edit_that_keeps_size_and_date_is(folder, monkeypatch):
    monkeypatch.setattr("memcheck.snapshot.disk._SETTLED_NANOSECONDS", -(10**9))
    record(locate(folder.write(workspace(["abc"])).path))
    read, original = [], DiskSnapshot.read
    monkeypatch.setattr(
        DiskSnapshot, "read", lambda s, path: read.append(path) or original(s, path)
    )
    assert (record(locate(folder.path)), read) == (1, [])
    was = (folder / DAILY).stat()
    folder.write({"new": workspace(["xyz"])[DAILY]})
    os.utime((folder / "new").replace(folder / DAILY), ns=(was.st_atime_ns, was.st_mtime_ns))
    assert record(locate(folder.path)) == 2


def test_growth_is_bounded(folder, monkeypatch):
    monkeypatch.setattr(history_file, "MAX_PAST_BYTES", 1000)
    for count in range(1, 13):
        newest = record(locate(folder.write(workspace(FACTS[:count])).path))
    [(oldest, kept)] = sql(folder, "SELECT min(number), count(*) FROM records")
    assert 2 <= kept <= 5
    assert sql(folder, "SELECT count(*) FROM contents") == [(kept + 2,)]
    for number, count in [(1, oldest), (newest - 1, 11)]:
        text = snapshot_at(locate(folder.path), number).read(DAILY).decode()
        assert text == workspace(FACTS[:count])[DAILY]


def test_newer_or_damaged_history_is_left_alone(folder):
    record(locate(folder.write(workspace()).path))
    sql(folder, "PRAGMA user_version = 99")
    with pytest.raises(MemcheckError, match="newer memcheck"):
        record(locate(folder.path))
    history_path(folder.path).write_bytes(b"garbage" * 200)
    with pytest.raises(MemcheckError, match="move it away"):
        record(locate(folder.path))
    assert history_path(folder.path).read_bytes() == b"garbage" * 200
