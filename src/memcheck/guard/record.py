"""The record of past scans: one JSON line a run, outside the tracked files."""

import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from memcheck.errors import NewerFormatError
from memcheck.guard.assessment import BEST, Parts
from memcheck.guard.scan import Scan
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.state import JsonFile

RECORD_FORMAT = 1
# About 5,000 runs. A full file is set aside, and the one before it dropped.
_FULL_BYTES = 1 << 20


class PastScan(NamedTuple):
    time: datetime
    parts: Parts
    alert: bool

    def as_json(self) -> dict[str, Any]:
        return {
            "time": self.time.isoformat(timespec="seconds"),
            "score": self.parts.score,
            "max": self.parts.max,
            "parts": self.parts._asdict(),
            "alert": self.alert,
        }


def run_of(scan: Scan) -> PastScan:
    return PastScan(scan.now, scan.parts, scan.alert)


def _files(snapshot: DiskSnapshot) -> tuple[Path, Path]:
    return snapshot.state_folder / "guard.old.jsonl", snapshot.state_folder / "guard.jsonl"


def record(scan: Scan) -> bool:
    """Append a scan and return whether that worked. One appending write needs no lock."""
    old, file = _files(scan.snapshot)
    row = {"version": RECORD_FORMAT, "folder": scan.snapshot.within, **run_of(scan).as_json()}
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            if file.stat().st_size > _FULL_BYTES:
                os.replace(file, old)
        with file.open("ab", buffering=0) as stream:
            # The line end comes first, so that a write that was cut short spoils only itself.
            stream.write(b"\n" + json.dumps(row).encode())
    except OSError:
        return False
    return True


def runs_with(scan: Scan) -> list[PastScan]:
    """Return the earlier runs and a scan that is not yet recorded, oldest first."""
    return sorted([*past_runs(scan.snapshot), run_of(scan)], key=lambda run: run.time)


def past_runs(snapshot: DiskSnapshot) -> list[PastScan]:
    """Return the runs on this folder, oldest first, skipping lines that cannot be read."""
    lines: list[bytes] = []
    for file in _files(snapshot):
        with suppress(OSError):
            lines += file.read_bytes().splitlines()

    def build(row: dict[str, Any]) -> PastScan | None:
        parts, time = Parts(**row["parts"]), datetime.fromisoformat(row["time"])
        sound = all(0 <= (it or 0) <= (top or 0) for it, top in zip(parts, BEST, strict=True))
        is_wanted = sound and time.tzinfo and row["folder"] == snapshot.within
        return PastScan(time, parts, bool(row["alert"])) if is_wanted else None

    runs, reader = [], JsonFile(file, RECORD_FORMAT)
    for line in lines:
        with suppress(NewerFormatError):  # Releases append to one file, and harm no other's lines.
            if run := reader.parse(line, build):
                runs.append(run)
    return sorted(runs, key=lambda run: run.time)
