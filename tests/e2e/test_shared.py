"""Real processes that race for one remote, are killed, or meet a real server."""

import os
import random
import signal
import socket
import subprocess
import sys
import time

import pytest

from memcheck.shared import recovery
from tests.shared.agents import Remote, sentence
from tests.support import fake_token, shared_entry

# Prints each title once its write is acknowledged.
WRITER = """
import sys
from datetime import datetime
from pathlib import Path

from memcheck.shared.recovery import opened
from memcheck.shared.write import WriteRequest, write_entry

for line in sys.argv[2:]:
    title, text = line.split("|")
    with opened(Path(sys.argv[1]), Path(), datetime.now().astimezone()) as clone:
        assert write_entry(clone, WriteRequest("Lesson", title, text)).action == "added"
    print(title, flush=True)
"""


@pytest.fixture
def remote(tmp_path):
    return Remote(tmp_path / "remote.git")


def start_writer(agent, titles):
    rows = [f"{title}|{sentence(title)}" for title in titles]
    command = [sys.executable, "-c", WRITER, agent.path, *rows]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True)


def assert_all_there_once(remote, agents, titles):
    for agent in [*agents, *agents]:
        agent.shared("sync")
    assert sorted(remote.entries()) == sorted((title, sentence(title)) for title in titles)
    for agent in agents:
        assert agent.git("rev-parse", "HEAD") == remote.git("rev-parse", "HEAD")
        assert agent.git("status", "--short") == ""
    assert "<<<<<<<" not in agents[0].read("KNOWLEDGE.md")
    assert {rule for rule, _ in agents[0].found()} <= {"size-upgrade"}


def race(remote, agents):
    titles = [[f"Note {number}-{n}" for n in range(25)] for number in range(len(agents))]
    writers = list(map(start_writer, agents, titles))
    assert [writer.communicate()[0].splitlines() for writer in writers] == titles
    assert_all_there_once(remote, agents, [title for own in titles for title in own])


def test_eight_clones_write_25_entries_each_at_once(remote):
    race(remote, [remote.agent(f"agent-{number}") for number in range(8)])


def test_two_processes_share_one_clone(remote):
    race(remote, [remote.agent("agent-a")] * 2)


@pytest.mark.skipif(sys.platform == "win32", reason="kills a process group")
def test_kills_at_random_points_lose_no_acknowledged_entry(remote, monkeypatch):
    monkeypatch.setattr(recovery, "STALE_LOCK_SECONDS", 0.2)
    agent, other = remote.agent("agent-a"), remote.agent("agent-b")
    dice, acknowledged = random.Random(5), set()
    for turn in range(int(os.environ.get("KILLS", 12))):
        writer = start_writer(agent, [f"Note {turn}-{n}" for n in range(50)])
        acknowledged.add(writer.stdout.readline().strip())
        started = time.monotonic()
        acknowledged.add(writer.stdout.readline().strip())
        time.sleep(dice.uniform(0, time.monotonic() - started))
        os.killpg(writer.pid, signal.SIGKILL)
        acknowledged.update(writer.communicate()[0].splitlines())
        other.note(f"Other {turn}")
        acknowledged.add(f"Other {turn}")
        agent.shared("read")
        assert agent.git("status", "--short") == ""
    agent.shared("sync")
    assert acknowledged <= set(remote.titles())
    assert_all_there_once(remote, [agent, other], set(remote.titles()))


@pytest.fixture
def served(remote):
    """The remote's address on the loopback interface, behind memcheck's pre-receive hook."""
    assert remote.memcheck("install", "--server").returncode == 0
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # Not through `git daemon`, which would leave the daemon behind when it is ended.
    program = os.path.join(remote.git("--exec-path"), "git-daemon")
    options = ["--listen=127.0.0.1", f"--port={port}", "--reuseaddr", "--verbose", "--export-all"]
    options += ["--enable=receive-pack", f"--base-path={remote.path.parent}"]
    with subprocess.Popen([program, *options], stderr=subprocess.PIPE) as daemon:
        assert b"Ready" in daemon.stderr.readline()
        yield f"git://127.0.0.1:{port}/{remote.path.name}"
        daemon.terminate()


def test_a_served_remote_refuses_a_push_that_skipped_the_hooks(remote, served):
    agent = remote.agent("agent-a", served)
    write = ("shared", "write", *agent.places, "--category", "Lesson", "--title")
    assert agent.memcheck(*write, "First", stdin=sentence(1)).returncode == 0

    token = fake_token()
    agent.append("KNOWLEDGE.md", shared_entry("Leak", f"Deploy with {token}")).commit()
    pushed = agent.run("git", "push", "--no-verify")
    assert pushed.returncode
    assert "secret" in pushed.output
    assert "pre-receive hook declined" in pushed.output

    done = agent.memcheck(*write, "Second", sentence(2))
    assert (done.returncode, "set aside" in done.stderr) == (0, True)
    assert remote.titles() == ["First", "Second"]
    assert token not in pushed.output + done.output + remote.git("log", "-p")


def test_the_default_places_and_a_hooks_environment(remote, repo, home):
    inside_hook = {"GIT_DIR": str(repo / ".git"), "GIT_INDEX_FILE": str(repo / ".git/index")}
    for arguments in (
        ("install", remote.path, "--agent-id", "agent-a", "--yes"),
        ("write", "--category", "Lesson", "--title", "First", sentence(1)),
    ):
        assert repo.memcheck("shared", *arguments, env=inside_hook).returncode == 0
    assert remote.titles() == ["First"]
    assert (home / ".openclaw/shared-memory/config.json").exists()
    assert "First" in (home / ".openclaw/workspace/SHARED_MEMORY_CACHE.md").read_text("utf-8")
    assert repo.git("for-each-ref") == ""


def test_chinese_arguments_in_an_ascii_locale(remote):
    agent = remote.agent("agent-a")
    agent.note("面粉", "先试烤。")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    write = ("shared", "write", *agent.places, "--category", "踩坑", "--title", "面粉", "先过筛。")
    assert agent.memcheck(*write, env=ascii_only).returncode == 0
    assert remote.entries() == [("面粉", "先过筛。")]


def test_the_workspace_is_the_one_that_the_agent_works_in(remote, home):
    agent = remote.agent("agent-a")
    write = ("shared", "write", "--home", agent.path, "--category", "Lesson", "--title", "First")
    assert agent.workspace.memcheck(*write, sentence(1)).returncode == 0
    assert "First" in agent.cache
    assert "USER.md" not in agent.cache
    assert not (home / ".openclaw").exists()
