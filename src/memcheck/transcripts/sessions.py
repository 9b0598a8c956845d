"""The sessions that the agent hosts have recorded on this machine."""

import itertools
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_config, claude_transcript_folder
from memcheck.host_paths.openclaw import openclaw_state, openclaw_workspaces, workspace_around
from memcheck.host_paths.settings import value_in
from memcheck.transcripts import database
from memcheck.transcripts.reader import Transcript, records_of

# Every host names its working directory within its first few records.
OPENING_RECORDS = 50


class Session(NamedTuple):
    """A recorded session. `direct` is false for a group chat or channel, if the host tells."""

    transcript: Transcript
    updated: datetime
    direct: bool = True


def sessions_for(folder: Path, since: datetime | None = None) -> list[Session]:
    """Return the sessions of a project, a workspace or a host's memory folder, newest first."""
    folder = _real(folder)
    places = {folder, working_tree(folder) or folder}
    claude_folders = {claude_transcript_folder(place) for place in places}
    if folder.parent.parent == _real(claude_config() / "projects"):
        claude_folders.add(folder.parent)
    found = [
        *(session for place in claude_folders for session in _files(place, "*.jsonl")),
        *openclaw_sessions(folder),
        *(s for s in _newest_first(_codex(), since) if working_directory(s.transcript) in places),
    ]
    return _newest_first(found, since)


def openclaw_sessions(folder: Path) -> list[Session]:
    """Return the sessions of the agents whose workspace holds a folder, newest first."""
    workspace = workspace_around(folder)
    agents = [agent for agent, it in openclaw_workspaces().items() if _real(it) == workspace]
    return _newest_first(itertools.chain(*map(_openclaw, agents)), None)


def calling_session() -> Transcript | None:
    """Return the session of Claude Code's from which this command was run."""
    name = os.environ.get("CLAUDE_CODE_SESSION_ID", "")
    pattern = f"*/{name}.jsonl" if re.fullmatch(r"[\w-]+", name) else ""
    found = _newest_first(_files(claude_config() / "projects", pattern), None) if pattern else []
    return found[0].transcript if found else None


def all_sessions() -> list[Session]:
    """Return the sessions of every project and agent, newest first."""
    agents = [folder.name for folder in (openclaw_state() / "agents").glob("*")]
    claude = _files(claude_config() / "projects", "*/*.jsonl")
    return _newest_first(itertools.chain(claude, _codex(), *map(_openclaw, agents)), None)


def working_directory(transcript: Transcript) -> Path | None:
    """Return where the host was working, if the transcript says."""
    if not transcript.path or not transcript.path.is_file():
        return None
    with suppress(OSError, ValueError, MemcheckError):
        for record in itertools.islice(records_of(transcript, lambda: None), OPENING_RECORDS):
            if isinstance(cwd := record.get("cwd") or value_in(record, "payload", "cwd"), str):
                return _real(Path(cwd))
    return None


def _openclaw(agent: str) -> Iterator[Session]:
    home = openclaw_state() / "agents" / agent
    path = home / "agent" / "openclaw-agent.sqlite"
    windows = []
    # A database of an unknown layout must not hide the other hosts' sessions.
    with suppress(MemcheckError):
        windows = database.windows_in(path) if path.is_file() else []
    for window in windows:
        yield Session(Transcript(path, window.session), window.updated, window.direct)
    migrated = {window.session for window in windows}
    for session in _files(home / "sessions", "*.jsonl", "*.jsonl.zst"):
        if Path(str(session.transcript)).name.partition(".")[0] not in migrated:
            yield session


def _codex() -> Iterator[Session]:
    home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex").expanduser()
    return _files(home / "sessions", "*/*/*/rollout-*.jsonl", "*/*/*/rollout-*.jsonl.zst")


def _files(folder: Path, *patterns: str) -> Iterator[Session]:
    for path in itertools.chain(*map(folder.glob, patterns)):
        with suppress(OSError):
            yield Session(Transcript(path), datetime.fromtimestamp(path.stat().st_mtime, UTC))


def _newest_first(sessions: Iterable[Session], since: datetime | None) -> list[Session]:
    recent = {s for s in sessions if since is None or s.updated > since.astimezone(UTC)}
    return sorted(recent, key=lambda s: (s.updated, str(s.transcript)), reverse=True)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
