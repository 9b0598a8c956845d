import json
import os
from datetime import UTC, datetime

import pytest

from memcheck.host_paths.claude import claude_memory_folder, claude_transcript_folder
from memcheck.transcripts.sessions import all_sessions, sessions_for


@pytest.fixture
def recorded(tmp_path, monkeypatch):
    for name, folder in [
        ("CLAUDE_CONFIG_DIR", "claude"),
        ("CODEX_HOME", "codex"),
        ("OPENCLAW_STATE_DIR", "claw"),
    ]:
        monkeypatch.setenv(name, str(tmp_path / folder))
    project, other = tmp_path / "project", tmp_path / "other"
    files = [
        (claude_transcript_folder(project) / "claude.jsonl", project),
        (claude_transcript_folder(project) / "claude/subagents/helper.jsonl", project),
        (claude_transcript_folder(other) / "elsewhere.jsonl", other),
        (tmp_path / "codex/sessions/2026/01/02/rollout-here.jsonl", project),
        (tmp_path / "codex/sessions/2026/01/02/rollout-there.jsonl", other),
        (tmp_path / "claw/agents/main/sessions/chat.jsonl", other),
    ]
    for time, (path, cwd) in enumerate(files, 1000):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"payload": {"cwd": str(cwd)}}), encoding="utf-8")
        os.utime(path, (time, time))
    return tmp_path


def names(sessions):
    return [session.transcript.path.stem for session in sessions]


def test_a_project_has_its_own_sessions_newest_first(recorded):
    assert names(sessions_for(recorded / "project")) == ["rollout-here", "claude"]


def test_older_sessions_can_be_left_out(recorded):
    since = datetime.fromtimestamp(1001, UTC)
    assert names(sessions_for(recorded / "project", since)) == ["rollout-here"]


def test_a_store_leads_to_its_hosts_sessions(recorded):
    assert names(sessions_for(claude_memory_folder(recorded / "project"))) == ["claude"]
    assert names(sessions_for(recorded / "claw/workspace/memory")) == ["chat"]


@pytest.mark.usefixtures("recorded")
def test_all_sessions_leave_out_subagents():
    assert names(all_sessions()) == ["chat", "rollout-there", "rollout-here", "elsewhere", "claude"]
