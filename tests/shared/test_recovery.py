"""Clones as the original scripts, or a kill, leave them."""

import json
import os
import subprocess
from types import SimpleNamespace

import pytest

from memcheck.git import command
from memcheck.shared import checkout, sync
from tests.shared.agents import FOUR, entries_in, sentence
from tests.support import shared_entry

pytestmark = pytest.mark.slow


def old_write(agent, title):
    agent.append("KNOWLEDGE.md", shared_entry(title, sentence(title), agent=agent.id))
    agent.commit(message=f"🧠 [{agent.id}] 更新 KNOWLEDGE.md: {title}")


def test_a_tracked_config_never_changes_who_we_are(remote, ann):
    old = remote.old_agent("agent-old")
    old_write(old, "Theirs")
    old.git("push")
    ann.git("pull", "--rebase")
    assert ann.config["agent_id"] == "agent-old", "git overwrites an ignored file"
    ann.note("Ours")
    assert (ann.config["agent_id"], ann.config["local_path"]) == ("agent-a", str(ann.path))

    old.git("pull", "--rebase")
    old.push_past_the_gate({"config.json": json.dumps(old.config | {"repo_url": "elsewhere"})})
    ann.note("Again")
    assert ann.read("KNOWLEDGE.md").count("by agent-a_") == 2
    assert ann.config["repo_url"] == str(remote.path)
    assert ann.git("status", "--short") == ""
    assert "agent-a" not in remote.git("log", "-p", "--format=", "--", "config.json")
    assert remote.agent("agent-new").config["agent_id"] == "agent-new"

    ann.write({"config.json": json.dumps(ann.config | {"agent_id": "agent-renamed"})})
    ann.note("Renamed")
    assert "by agent-renamed_" in ann.read("KNOWLEDGE.md")


def test_a_config_that_is_a_link_is_not_written_through(ann, bob, folder):
    folder.write({"victim": "untouched"})
    (ann / "config.json").unlink()
    (ann / "config.json").symlink_to(folder / "victim")
    ann.git("add", "-f", "config.json")
    ann.push_past_the_gate({})
    bob.git("pull")
    bob.shared("sync")
    assert (folder.read("victim"), bob.config["agent_id"]) == ("untouched", "agent-b")


def test_commits_and_edits_of_the_old_scripts_are_kept(remote, ann):
    old = remote.old_agent("agent-old")
    old_write(old, "Committed")
    old.append("KNOWLEDGE.md", shared_entry("Uncommitted", sentence(0)))
    ann.note("Theirs")

    assert "not committed" in old.note("New").stderr
    assert remote.titles() == ["Committed", "New", "Theirs"]
    assert remote.files() == FOUR
    assert len(entries_in(old.read("KNOWLEDGE.md"))) == 4
    assert old.config["agent_id"] == "agent-old"
    old.commit()
    assert old.shared("sync").output == ""
    assert "Uncommitted" in remote.titles()


@pytest.mark.parametrize("how", ["--rebase", "--no-rebase"])
def test_a_pull_that_stopped_on_a_conflict_is_mended(remote, ann, how):
    old = remote.old_agent("agent-old")
    old_write(old, "Ours")
    ann.note("Theirs")
    assert old.run("git", "pull", how).returncode
    old.append("KNOWLEDGE.md", shared_entry("Meanwhile", sentence(0)))

    assert "stopped halfway" in old.shared("sync").stderr
    assert remote.titles() == ["Meanwhile", "Ours", "Theirs"]
    assert old.git("status", "--short", "--branch") == "## main...origin/main"
    assert old.config["agent_id"] == "agent-old"


@pytest.mark.parametrize("how", ["--rebase", "--no-rebase"])
def test_the_files_of_an_undone_pull_are_redacted_by_the_policy(remote, ann, how):
    old = remote.old_agent("agent-old")
    old.append("KNOWLEDGE.md", shared_entry("Gate", "The badge is ACME-123456.", agent=old.id))
    old.git("commit", "-qm", "Note the badge", "KNOWLEDGE.md")
    ann.push_past_the_gate({".memcheck.toml": "[secret.patterns]\nbadge = 'ACME-[0-9]{6}'\n"})
    ann.note("Theirs")
    assert old.run("git", "pull", how).returncode

    old.shared("sync", status=1)
    state = old / ".git/memcheck"
    kept = {file.name: file.read_bytes() for file in state.rglob("*") if file.is_file()}
    assert b"The badge is (redacted)." in kept["KNOWLEDGE.md"]
    assert [name for name, data in kept.items() if b"ACME-123456" in data] == []


def test_an_old_set_up_whose_first_commit_was_never_made(remote):
    old = remote.old_agent("agent-old")
    old.write({name: f"# {name}\n\n<!--\n## [分类] 标题\n-->\n" for name in FOUR})
    old.note("First")
    assert remote.files() == FOUR
    assert "[分类]" in remote.git("show", "HEAD:USER.md")
    assert old.git("status", "--short") == ""


def test_locks_of_a_dead_git_are_cleared(remote, ann):
    for name in ("index.lock", "refs/heads/main.lock", "refs/remotes/origin/main.lock"):
        ann.write({f".git/{name}": ""})
        os.utime(ann / f".git/{name}", (0, 0))
    ann.note("Through")
    assert remote.titles() == ["Through"]


class Killed(BaseException):
    pass


def test_a_write_set_aside_just_before_a_kill_is_still_reported(ann, monkeypatch):
    def die(*arguments, **options):
        raise Killed

    ann.append("RULES.md", "## No category\n").commit()
    with monkeypatch.context() as patch:
        patch.setattr(sync, "record_sync", die)
        with pytest.raises(Killed):
            ann.shared("sync")
    assert "set aside" in ann.shared("sync").stderr
    assert ann.shared("sync").output == ""


def test_dying_before_each_step_loses_nothing(remote, ann, bob, monkeypatch):
    """The steps are every call of git and every file that is replaced."""
    ann.append("KNOWLEDGE.md", shared_entry("Draft", sentence("draft")))
    left = [0]

    def mortal(function):
        def step(*arguments, **options):
            left[0] -= 1
            if left[0] == 0:
                raise Killed
            return function(*arguments, **options)

        return step

    monkeypatch.setattr(command, "subprocess", SimpleNamespace(run=mortal(subprocess.run)))
    monkeypatch.setattr(checkout, "write_beside", mortal(checkout.write_beside))
    acknowledged = set()
    for number in range(1, 100):
        if number % 4 == 1:
            left[0] = -1
            bob.note(f"Theirs {number}")
            acknowledged.add(f"Theirs {number}")
        left[0] = number
        try:
            ann.note(f"Ours {number}")
        except Killed:
            continue
        acknowledged.add(f"Ours {number}")
        break
    left[0] = -1
    ann.shared("sync")
    titles = remote.titles()
    assert number > 10
    assert acknowledged <= set(titles)
    assert not any("conflict" in title for title in titles)
    assert sorted(title for title, _ in entries_in(ann.read("KNOWLEDGE.md"))) == ["Draft", *titles]


@pytest.mark.parametrize(
    "damage", [{"synced": 5}, {"moving": {"a": 1}}, {"synced": "1" * 40}, {"config": []}]
)
def test_a_damaged_state_is_rebuilt(remote, ann, damage):
    ann.write({".git/memcheck/shared/state.json": json.dumps({"version": 1} | damage)})
    ann.note("Oven")
    assert remote.titles() == ["Oven"]
