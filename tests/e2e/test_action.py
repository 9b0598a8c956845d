"""The Action's steps, against real shallow checkouts and event files."""

import json
import os
import re
import shutil
import sys

import pytest
import yaml

from tests.e2e.test_commits import GOOD, LEAKY, NO_WHY, OLD_DEBT, TOKEN
from tests.support import PROJECT, Folder

pytestmark = pytest.mark.skipif(os.name == "nt", reason="runs the steps in bash")
ACTION = yaml.safe_load((PROJECT / "action.yml").read_text(encoding="utf-8"))
INSTALL, JUDGE = ACTION["runs"]["steps"]
ZEROS = "0" * 40


class Runner:
    """Does for our steps what GitHub's runner does."""

    def __init__(self, temp, remote):
        self.temp, self.remote = Folder(temp), remote
        self.action_path, self.env = PROJECT, {}

    def check_out(self, ref="refs/heads/main"):
        shutil.rmtree(self.temp / "workspace", ignore_errors=True)
        self.workspace = Folder(self.temp / "workspace")
        self.workspace.git("init")
        self.workspace.git("remote", "add", "origin", self.remote.path.as_uri())
        self.workspace.git("fetch", "-q", "--depth=1", "origin", ref)
        self.workspace.git("checkout", "-q", "FETCH_HEAD")

    def step(self, step, event_name="", event=None, **inputs):
        values = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
        values |= {f"inputs.{name.replace('_', '-')}": value for name, value in inputs.items()}
        values |= {"inputs.token": "", "github.action_path": str(self.action_path)}
        env = {
            name: re.sub(r"\$\{\{ (\S+) }}", lambda match: values[match[1]], text)
            for name, text in step["env"].items()
        }
        files = {
            "GITHUB_EVENT_PATH": json.dumps(event or {}),
            "GITHUB_OUTPUT": "",
            "GITHUB_STEP_SUMMARY": "",
        }
        self.temp.write(files)
        env |= {name: str(self.temp / name) for name in files}
        env |= {"RUNNER_TEMP": str(self.temp.path), "GITHUB_EVENT_NAME": event_name}
        done = self.workspace.run("bash", "-eo", "pipefail", "-c", step["run"], env=env | self.env)
        done.summary = self.temp.read("GITHUB_STEP_SUMMARY")
        done.outputs = dict(
            line.split("=") for line in self.temp.read("GITHUB_OUTPUT").splitlines()
        )
        assert TOKEN not in done.output + done.summary
        return done

    def judge(self, event_name, event=None, ref="refs/heads/main", **inputs):
        self.check_out(ref)
        return self.step(JUDGE, event_name, event, **inputs)

    def with_this_checkout(self):
        """Put it in the place where the first step would install memcheck."""
        script = f'#!/bin/sh\nexec "{sys.executable}" -P -m memcheck "$@"\n'
        self.temp.write({"memcheck/bin/memcheck": script})
        (self.temp / "memcheck/bin/memcheck").chmod(0o755)
        return self


@pytest.fixture
def runner(tmp_path, remote):
    return Runner(tmp_path / "runner", remote).with_this_checkout()


def pushed(repo, before, branch="main"):
    repo.git("push", "-qf", "origin", f"HEAD:refs/heads/{branch}")
    after, ref = repo.git("rev-parse", "HEAD"), f"refs/heads/{branch}"
    return {"before": before, "after": after, "ref": ref, "repository": {"default_branch": "main"}}


def test_both_steps_catch_a_secret_added_and_removed(memory, remote, release, tmp_path):
    runner = Runner(tmp_path / "runner", remote)
    runner.action_path, offline = release
    # The wheels are for this Python, so the step has to find it first.
    runner.env = offline | {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.defpath}
    before = memory.git("rev-parse", "HEAD")
    memory.commit(LEAKY, author="agent-office")
    memory.commit(GOOD | {"memory/fares.md": NO_WHY})
    event = pushed(memory, before)
    runner.check_out()
    assert runner.step(INSTALL).returncode == 0
    done = runner.step(JUDGE, "push", event, sarif_file="out/memcheck.sarif")
    assert done.returncode == 1
    assert "::error file=memory/tides.md,line=9,col=16,title=memcheck secret::" in done.stdout
    assert re.search(
        r"### agent-home \(2\).*why-how.*### agent-office \(1\).*secret", done.summary, re.S
    )
    assert (done.outputs["errors"], done.outputs["warnings"]) == ("2", "1")
    assert len(json.loads(runner.workspace.read("out/memcheck.sarif"))["runs"][0]["results"]) == 3


def test_old_debt_fails_only_a_whole_tree_run(memory, runner):
    before = memory.commit(OLD_DEBT)
    memory.commit(GOOD)
    done = runner.judge("push", pushed(memory, before))
    assert (done.returncode, done.outputs["findings"]) == (0, "0")
    done = runner.judge("schedule")
    assert done.returncode == 1
    assert "memcheck baseline" in done.stdout
    assert "memcheck baseline" in done.summary


def test_a_new_branch_is_judged_from_the_default_one(memory, runner):
    memory.commit(OLD_DEBT)
    pushed(memory, ZEROS)
    memory.commit({"memory/kiosk.md": None})
    done = runner.judge("push", pushed(memory, ZEROS, "side"), "refs/heads/side")
    assert (done.returncode, done.outputs["errors"]) == (1, "1")


def test_a_force_push_whose_old_tip_is_gone(memory, runner):
    memory.commit(OLD_DEBT)
    first = memory.commit({"memory/kiosk.md": None})
    done = runner.judge("push", pushed(memory, "1" * 40) | {"commits": [{"id": first}]})
    assert (done.returncode, done.outputs["errors"]) == (1, "1")


def test_a_pull_request_and_its_merge_queue(memory, runner):
    memory.git("checkout", "-qb", "side")
    memory.commit({".memcheck.toml": '[rules]\nsecret = "off"\n'})
    head = memory.commit(LEAKY)
    memory.git("checkout", "-q", "main")
    base = memory.commit({"memory/fares.md": NO_WHY})
    pushed(memory, ZEROS)
    memory.git("merge", "-q", "--no-edit", "side")
    memory.git("push", "-q", "origin", "HEAD:refs/pull/1/merge")
    events = {
        "pull_request": {"pull_request": {"base": {"sha": base}, "head": {"sha": head}}},
        "merge_group": {"merge_group": {"base_sha": base}},
    }
    for name, event in events.items():
        done = runner.judge(name, event, "refs/pull/1/merge")
        assert (done.returncode, done.outputs["errors"], done.outputs["warnings"]) == (1, "1", "1")


def test_history_that_cannot_be_fetched_is_no_pass(memory, runner):
    before = memory.git("rev-parse", "HEAD")
    memory.commit(GOOD)
    event = pushed(memory, before)
    runner.check_out()
    runner.workspace.git("remote", "set-url", "origin", runner.temp / "gone")
    done = runner.step(JUDGE, "push", event)
    assert (done.returncode, "fetch-depth: 0" in done.stdout) == (2, True)


def test_memory_text_gives_the_runner_no_command(memory, runner):
    before = memory.git("rev-parse", "HEAD")
    text = '---\nname: a\ndescription: b\ntype: "##[error]<img src=x>|@all"\n---\nText.\n'
    memory.commit({"memory/a,b\n::notice::x.md": text}, author="[me](https://example.com)")
    done = runner.judge("push", pushed(memory, before))
    commands = re.findall(r"(?m)^\s*::(\w+)", done.stdout)
    assert (sorted(commands), "##[" in done.stdout) == (["error", "warning"], False)
    assert "file=memory/a%2Cb%0A%3A%3Anotice%3A%3Ax.md," in done.stdout
    assert not re.search(r"<img|\[me]\(|@all", done.summary)


def test_the_score_is_dated_from_a_shallow_checkout(memory, runner):
    memory.commit({"HANDOFF.md": "Finished `memory/tides.md`.\n"}, date="2025-03-04T09:00:00Z")
    before = memory.commit({"notes.txt": "Hello.\n"})
    memory.commit(GOOD)
    event = pushed(memory, before)
    done = runner.judge("schedule")
    assert (done.returncode, done.outputs["score"], "75/100" in done.summary) == (0, "75", True)
    assert runner.judge("push", event, min_score="80").returncode == 1


def test_the_summary_lists_the_entries_of_a_push_as_text(memory, runner):
    before = memory.commit(
        {"memory/MEMORY.md": memory.read("memory/MEMORY.md") + "\n- Sails at nine daily.\n"}
    )
    pushed(memory, ZEROS)
    index = memory.read("memory/MEMORY.md").replace("at nine", "at ten")
    memory.commit(
        {"memory/MEMORY.md": f"{index}- <b>Pier</b> | [two](https://example.com) @all\n"},
        author="agent-office",
    )
    summary = runner.judge("push", pushed(memory, before)).summary
    assert summary.partition("|---|\n")[2].split("\n")[-3:-1] == [
        "| agent-office | changed | memory/MEMORY.md | Sails at ten daily.<br>was Sails at nine daily. |",
        "| agent-office | added | memory/MEMORY.md | &lt;b&gt;Pier&lt;/b&gt; \\| "
        "\\[two\\](https:&#8203;//example.com) @&#8203;all |",
    ]


def test_a_head_that_cannot_be_fetched_is_no_pass(memory, runner):
    request = {"base": {"sha": memory.git("rev-parse", "HEAD")}, "head": {"sha": "1" * 40}}
    assert runner.judge("pull_request_target", {"pull_request": request}).returncode == 2


def test_places_are_from_the_repository_wherever_it_is_checked_out(memory, runner):
    before = memory.git("rev-parse", "HEAD")
    memory.commit({"memory/fares.md": NO_WHY})
    event = pushed(memory, before)
    runner.check_out()
    runner.workspace = runner.temp
    done = runner.step(JUDGE, "push", event, path="workspace", sarif_file="out.sarif")
    assert "::error file=memory/fares.md," in done.output
    assert '"uri": "memory/fares.md"' in runner.temp.read("out.sarif")
