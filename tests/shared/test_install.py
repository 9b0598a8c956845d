import socket

import pytest

from memcheck.git.remote import without_credentials
from memcheck.shared.install import with_step
from tests.shared.agents import FOUR, Agent


@pytest.mark.slow
def test_install_seeds_once_and_edits_agents_md_only_when_told(remote, ann):
    original = "# Agents\r\n\r\n## Every Session\r\n\r\n1. Read SOUL.md\r\n\r\n## Safety\r\n"
    ann.workspace.write({"AGENTS.md": original})
    again = ("install", remote.path, "--agent-id", "agent-a")
    said = ann.shared(*again).stdout
    assert all(word in said for word in ("private", "other agent", "--server", "--yes"))
    assert (ann.workspace / "AGENTS.md").read_bytes() == original.encode()

    for _ in range(2):
        ann.shared(*again, "--yes")
    lines = (ann.workspace / "AGENTS.md").read_bytes().decode().split("\r\n")
    assert lines.pop(5).startswith("2. Read `SHARED_MEMORY_CACHE.md`")
    assert lines == original.split("\r\n")
    assert (remote.files(), remote.git("rev-list", "--count", "HEAD")) == (FOUR, "1")
    assert {"repo_url", "local_path", "agent_id", "last_sync"} <= ann.config.keys()
    assert (ann / ".git/hooks/pre-commit").exists()

    ann.shared(*again, "--workflow")
    assert ".github/workflows/memcheck.yml" in remote.files()
    assert ann.git("status", "--short") == ""
    assert "not of" in ann.shared("install", "other.git", "--agent-id", "a", status=2).stderr


@pytest.mark.slow
def test_agents_whose_default_branches_differ_meet_on_one(remote):
    remote.git("symbolic-ref", "HEAD", "refs/heads/trunk")
    first = Agent(remote.path.parent / "first")
    first.git("init")
    first.shared("install", remote.path, "--agent-id", "first", "--yes")
    first.note("One")
    second = remote.agent("second")
    second.note("Two")
    assert remote.git("branch").split() == ["main"]
    assert "Two" in first.shared("read").stdout
    assert "## Every Session" in first.workspace.read("AGENTS.md")


@pytest.mark.slow
def test_a_sha256_remote_that_has_only_a_readme(remote, folder, tmp_path):
    folder.git("init", "--object-format=sha256")
    folder.commit({"README.md": "Ours.\n"})
    folder.git("clone", "--bare", ".", tmp_path / "long.git")
    first, second = (remote.agent(name, tmp_path / "long.git") for name in ("first", "second"))
    first.note("One")
    second.note("Two")
    assert "Two" in first.shared("read").stdout
    assert (second.read("README.md"), second.git("status", "--short")) == ("Ours.\n", "")


def test_bad_input_gets_a_clear_error(remote, tmp_path):
    agent = Agent(tmp_path / "agent")
    assert "shared install" in agent.shared("read", status=2).stderr
    assert (
        "agent id" in agent.shared("install", remote.path, "--agent-id", "a]\nb", status=2).stderr
    )
    agent.write({"mine.txt": ""})
    assert "--home" in agent.shared("install", remote.path, "--agent-id", "a", status=2).stderr


def test_a_repository_of_something_else_is_left_alone(repo, tmp_path):
    head = repo.commit({"main.py": ""})
    agent = Agent(tmp_path / "agent")
    assert (
        "no shared memory" in agent.shared("install", repo.path, "--agent-id", "a", status=2).stderr
    )
    assert agent.git("rev-parse", "HEAD") == head


def test_a_silent_server_is_given_up_on_and_no_credential_is_shown(ann, tmp_path, monkeypatch):
    monkeypatch.setenv("MEMCHECK_GIT_TIMEOUT", "0.2")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://me:{'plum' + 'cake'}@127.0.0.1:{server.getsockname()[1]}/memory.git"
        ann.git("config", "remote.origin.url", url)
        written = ann.note("Waiting").output
        installed = Agent(tmp_path / "new").shared("install", url, "--agent-id", "a", status=2)
    assert "no answer" in written
    assert "pending" in written
    assert "plumcake" not in written + installed.output + ann.read("config.json")


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://token@example.com/a.git", "https://example.com/a.git"),
        ("https://me:p@ss/word@example.com/a.git", "https://example.com/a.git"),
        ("https://example.com/a.git?key=word", "https://example.com/a.git"),
        ("ssh://git:word@example.com/a.git", "ssh://git@example.com/a.git"),
        ("ssh://git@example.com:22/a.git", "ssh://git@example.com:22/a.git"),
        ("git@example.com:a.git", "git@example.com:a.git"),
        ("me:word@example.com: Permission denied", "me@example.com: Permission denied"),
        ("Could not resolve host: word@example.com", "Could not resolve host: example.com"),
        ("C:\\me@work\\a.git", "C:\\me@work\\a.git"),
    ],
)
def test_urls_are_shown_without_credentials(url, shown):
    assert without_credentials(url) == shown


@pytest.mark.parametrize(
    ("text", "edited"),
    [
        ("", "## Every Session\n\n- step\n"),
        ("# A", "# A\n\n## Every Session\n\n- step\n"),
        ("## Every Session\nRead.\n\n## B\n", "## Every Session\nRead.\n\n- step\n\n## B\n"),
        ("## Every session\n* a\n  b\n\nGo.\n", "## Every session\n* a\n  b\n* step\n\nGo.\n"),
    ],
)
def test_the_read_step_joins_the_section(text, edited):
    assert with_step(text, "step") == edited
