"""How far earlier runs got, and which messages are new since."""

import hashlib
from collections import deque
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from memcheck.language.cues.links import CLOSING
from memcheck.language.utterance import utterance_of
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.state import JsonFile
from memcheck.transcripts.reader import Message

FORMAT = 1
MARKS_KEPT = 5000
DUE_AFTER = timedelta(minutes=30)
# A farewell ends its message.
CLOSING_LENGTH = 80


class ReadSoFar(NamedTuple):
    """The last run's time, and marks: hashes of what was read, which outlive a moved file."""

    last_run: datetime | None = None
    marks: tuple[str, ...] = ()


class Unread(NamedTuple):
    """The latest new messages, the number of older new ones, and the mark for the end."""

    messages: list[Message]
    cut: int
    mark: str


def progress_file(snapshot: DiskSnapshot, index: str) -> JsonFile:
    name = f"extract-{hashlib.sha256(index.encode()).hexdigest()[:12]}.json"
    return JsonFile(snapshot.state_folder / name, FORMAT)


def read_progress(file: JsonFile) -> ReadSoFar:
    """Return how far earlier runs got. Damage is harmless: what is found again is skipped."""

    def build(stored: dict[str, Any]) -> ReadSoFar:
        last_run = datetime.fromisoformat(stored["last_run"]).astimezone()
        return ReadSoFar(last_run, tuple(map(str, stored["marks"])))

    return file.read(build) or ReadSoFar()


def record_progress(file: JsonFile, mark: str, now: datetime) -> None:
    marks = [*(old for old in read_progress(file).marks if old != mark), mark][-MARKS_KEPT:]
    file.write({"last_run": now.isoformat(), "marks": marks})


def unread_in(messages: Iterable[Message], marks: Collection[str], limit: int) -> Unread:
    marks = set(marks)
    window: deque[Message] = deque(maxlen=limit)
    digest, mark, count = hashlib.sha256(), "", 0
    for message in messages:
        digest.update(f"{message.role}\0{message.time}\0{message.text}\0".encode())
        window.append(message)
        count += 1
        if (mark := digest.hexdigest()[:24]) in marks:
            window.clear()
            count = 0
    return Unread(list(window), count - len(window), mark)


def is_due(unread: Unread, progress: ReadSoFar, now: datetime) -> bool:
    # A last run in the future means a clock was wrong, and must not hold off every later run.
    if progress.last_run is None or abs(now - progress.last_run) >= DUE_AFTER:
        return True
    typed = [message.text for message in unread.messages if message.role == "user"]
    return bool(typed and CLOSING(utterance_of(typed[-1]).plain[-CLOSING_LENGTH:]))
