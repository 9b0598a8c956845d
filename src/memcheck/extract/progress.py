"""How far earlier runs got, and which messages are new since."""

import hashlib
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from memcheck.language.cues.links import CLOSING
from memcheck.language.utterance import utterance_of
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.state import JsonFile
from memcheck.text.digest import digest
from memcheck.transcripts.reader import Message
from memcheck.transcripts.sessions import Session

FORMAT = 1
MARKS_KEPT = 5000
DUE_AFTER = timedelta(minutes=30)
# A farewell ends its message.
CLOSING_LENGTH = 80


class Unread(NamedTuple):
    """The latest new messages, the number of older new ones, and the mark for the end."""

    messages: list[Message]
    cut: int
    mark: str


def state_file(snapshot: DiskSnapshot, index: str, name: str, version: int) -> JsonFile:
    """Return a state file of the store that has this index."""
    tag = digest(index, 12)
    return JsonFile(snapshot.state_folder / f"{name}-{tag}.json", version)


class Progress:
    """The last run's time, and marks: hashes of what was read, which outlive a moved file."""

    def __init__(self, snapshot: DiskSnapshot, index: str) -> None:
        self._file = state_file(snapshot, index, "extract", FORMAT)
        self._last_run, self.marks = self._read()

    def _read(self) -> tuple[datetime | None, list[str]]:
        """Read the file. Damage is harmless: what is found again is skipped."""

        def build(stored: dict[str, Any]) -> tuple[datetime, list[str]]:
            last_run = datetime.fromisoformat(stored["last_run"]).astimezone()
            return last_run, list(map(str, stored["marks"]))

        return self._file.read(build) or (None, [])

    def record(self, new: Sequence[str], now: datetime) -> None:
        _, marks = self._read()  # Another run may have added its own.
        marks = [*(old for old in marks if old not in new), *new]
        self._file.write({"last_run": now.isoformat(), "marks": marks[-MARKS_KEPT:]})

    def is_due(self, unread: Unread, now: datetime) -> bool:
        # A last run in the future means a clock was wrong, and must not hold off every later run.
        if self._last_run is None or abs(now - self._last_run) >= DUE_AFTER:
            return True
        typed = [message.text for message in unread.messages if message.role == "user"]
        return bool(typed) and says_goodbye(typed[-1])


def says_goodbye(text: str) -> bool:
    return bool(CLOSING(utterance_of(text).plain[-CLOSING_LENGTH:]))


def mark_of(session: Session) -> str:
    """Return the mark of a session as it stands, which takes no reading of it."""
    name = f"{session.transcript} {session.transcript.session} {session.updated.isoformat()}"
    return digest(name, 24)


def unread_in(messages: Iterable[Message], marks: Collection[str], limit: int) -> Unread:
    marks = set(marks)
    window: deque[Message] = deque(maxlen=limit)
    running, mark, count = hashlib.sha256(), "", 0
    for message in messages:
        running.update(f"{message.role}\0{message.time}\0{message.text}\0".encode())
        window.append(message)
        count += 1
        if (mark := running.hexdigest()[:24]) in marks:
            window.clear()
            count = 0
    return Unread(list(window), count - len(window), mark)
