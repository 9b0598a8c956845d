"""The three gates before a run, cheapest first: time, sessions and the lock."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from memcheck.dream.notes import Workspace
from memcheck.dream.state import State, moment, number, read_state, stamp, write_state
from memcheck.gate.writer import apply, editing
from memcheck.phrase import Phrase
from memcheck.store.daily import day_of
from memcheck.transcripts.sessions import sessions_for

RUN_SECONDS = 600
HOLDER = "memcheck"

TOO_SOON = Phrase(
    "Not due (time gate): {hours:.1f} of {least:g} hours have passed since the last run.",
    "未触发（时间条件）：距上次整合 {hours:.1f} 小时，需要 {least:g} 小时。",
)
TOO_FEW = Phrase(
    "Not due (sessions gate): {count} of {least:g} new sessions since the last run.",
    "未触发（会话条件）：上次整合以来有 {count} 个新会话，需要 {least:g} 个。",
)
LOCKED = Phrase(
    "Not started (lock gate): another consolidation is running.",
    "未启动（锁）：另一个整合正在运行。",
)


class Stop(NamedTuple):
    gate: Literal["time", "sessions", "lock"]
    message: Phrase


def last_run(state: State, now: datetime) -> datetime | None:
    """Return when the last run was. A time far ahead came from a wrong clock, and is ignored."""
    last = moment(state.get("lastConsolidatedAt"))
    return last if last and last - now < timedelta(days=1) else None


def hours_since(state: State, now: datetime) -> float | None:
    last = last_run(state, now)
    return max((now - last) / timedelta(hours=1), 0.0) if last else None


def not_due(workspace: Workspace, state: State, now: datetime) -> Stop | None:
    hours, least = hours_since(state, now), number(state, "config", "minHours")
    if hours is not None and hours < least:
        return Stop("time", TOO_SOON(hours=hours * 10 // 1 / 10, least=least))
    count, least = new_sessions(workspace, state, now), number(state, "config", "minSessions")
    return Stop("sessions", TOO_FEW(count=count, least=least)) if count < least else None


def new_sessions(workspace: Workspace, state: State, now: datetime) -> int:
    """Count sessions since the last run in three ways, as hosts differ, and return the largest."""
    last = last_run(state, now)
    names = set(map(str, state.get("sessionsTouched") or []))
    touched = sum(last is None or _is_after(name, last) for name in names)
    return max(touched, len(sessions_for(workspace.folder, last)), _new_notes(workspace, last, now))


def _is_after(session: str, last: datetime) -> bool:
    """Return whether a session's name dates it after `last`. A name with no date counts as new."""
    match = re.search(r"(\d{4}-\d\d-\d\d)(?:[-T_ ]([012]\d))?", session)
    if not match or not (day := day_of(match[1])):
        return True
    return (day, int(match[2] or 24)) > (last.date(), last.hour)


def _new_notes(workspace: Workspace, last: datetime | None, now: datetime) -> int:
    notes = workspace.notes(now)
    if last is None:
        return len(notes)
    day = last.astimezone(now.tzinfo).date()
    same_day = (workspace.snapshot.root / note.path for note in notes if note.day == day)
    times = (path.lstat().st_mtime for path in same_day)
    written_since = sum(last.timestamp() < written <= now.timestamp() for written in times)
    return written_since + sum(note.day > day for note in notes)


@contextmanager
def exclusive(workspace: Workspace) -> Iterator[bool]:
    """Try the store's lock, and yield whether we got it. It is freed when its holder dies."""
    from filelock import FileLock, Timeout

    path = workspace.private("lock")
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    with suppress(Timeout):
        lock.acquire(0)
    try:
        yield lock.is_locked
    finally:
        lock.release()


@contextmanager
def announced(workspace: Workspace, now: datetime) -> Iterator[None]:
    """Set `consolidationLock` for the duration, for tools that know no other lock."""
    path = workspace.state_path
    lock = {"by": HOLDER, "pid": os.getpid(), "at": stamp(now)}
    with editing(workspace.snapshot) as draft:
        before = draft.data(path)
        write_state(draft, path, read_state(draft, path) | {"consolidationLock": lock})
        ours = draft.data(path)
        apply(draft)
    try:
        yield
    finally:
        with editing(workspace.snapshot) as draft:
            if draft.data(path) == ours:
                draft.write_bytes(path, before)
            elif (state := read_state(draft, path)).get("consolidationLock") == lock:
                write_state(draft, path, state | {"consolidationLock": None})
            apply(draft)


def is_held_by_another(workspace: Workspace, state: State, now: datetime) -> bool:
    """Return whether `consolidationLock` is another tool's, whose holder may still be at work."""
    if not (lock := state.get("consolidationLock")):
        return False
    if isinstance(lock, dict) and lock.get("by") == HOLDER:  # we have the lock that it stood for
        return False
    pid = lock.get("pid") if isinstance(lock, dict) else lock
    if type(pid) is int and 0 < pid < 1e9 and _is_dead(pid):
        return False
    values = lock.values() if isinstance(lock, dict) else [lock]
    if since := next(filter(None, map(moment, values)), None):
        return abs((now - since).total_seconds()) < RUN_SECONDS
    written = (workspace.snapshot.root / workspace.state_path).stat().st_mtime
    return time.time() - written < RUN_SECONDS


def _is_dead(pid: int) -> bool:
    if os.name != "posix":  # On Windows, signal 0 is Ctrl-C.
        return False
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False
