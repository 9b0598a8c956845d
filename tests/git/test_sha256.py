"""Repositories whose ids have 64 digits."""

import json

import pytest

from tests.shared.agents import Remote
from tests.support import topic, topics_store

TIDES = topic("tides", "Berth tests load recorded tide tables.")
KIOSK = topic("kiosk", "The quayside kiosk sells tickets offline.")


@pytest.fixture(autouse=True)
def sha256(home, monkeypatch):
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")


def test_history_finds_a_lost_entry_and_restore_brings_it_back(repo):
    first = repo.commit(topics_store({"tides": TIDES, "kiosk": KIOSK}))
    second = repo.commit(topics_store({"tides": TIDES}) | {"memory/kiosk.md": None})
    assert len(first) == 64

    shown = repo.invoke("history", "kiosk")
    assert shown.exit_code == 0
    assert first[:7] in shown.stdout
    assert second[:7] in shown.stdout
    assert repo.invoke("restore", "--all", "--yes").exit_code == 0
    assert repo.read("memory/kiosk.md") == KIOSK
    assert json.loads(repo.invoke("check", "--format", "json").stdout)["findings"] == []


@pytest.mark.slow
def test_shared_writes_meet_on_the_remote(tmp_path, monkeypatch):
    remote = Remote(tmp_path / "remote.git")
    ann = remote.agent("agent-a")
    ann.note("First")
    monkeypatch.delenv("GIT_DEFAULT_HASH")
    bob = remote.agent("agent-b")
    bob.go_offline()
    bob.note("Offline")
    ann.note("Meanwhile")
    bob.go_online()
    bob.shared("sync")

    assert len(remote.git("rev-parse", "HEAD")) == 64
    assert remote.titles() == ["First", "Meanwhile", "Offline"]
    assert "Offline" in ann.shared("read").stdout
    assert bob.git("status", "--short", "--branch") == "## main...origin/main"
