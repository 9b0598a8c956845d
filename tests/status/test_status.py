"""Each way to defeat a gate is named, and the command that comes with it mends it."""

import json
import os
import sys
from pathlib import Path

import pytest

from memcheck.host_paths.claude import claude_memory_folder
from tests.support import Folder, topic, topics_store

STORE = topics_store({"tides": topic("tides", "Berth tests load recorded tide tables.")})
RUNNER = """repos:
  - repo: local
    hooks:
      - {id: memcheck, name: m, entry: memcheck, language: system}
      - {id: memcheck-commit-msg, name: m, entry: memcheck check, language: system}
"""

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def programs(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def status(folder, *arguments):
    done = folder.invoke("status", "--format", "json", *arguments)
    found = json.loads(done.stdout)
    assert done.exit_code == bool(found["problems"])
    return found


def live(folder):
    return [gate["id"] for gate in status(folder)["gates"] if gate["state"] == "live"]


def test_with_no_memory_it_and_check_say_how_to_start(folder):
    for command in (["status"], ["check", "--all"]):
        done = folder.invoke(*command)
        assert (done.exit_code, "memcheck add" in done.output) == (0, True)
    assert "还没有任何记忆" in folder.invoke("status", "--lang", "zh").output
    assert folder.invoke("status", "nowhere").exit_code == 2


def test_it_says_which_gates_guard_which_store(repo):
    repo.commit({**STORE, ".gitignore": ".claude/\n"})
    repo.write({f".claude/{name}": text for name, text in STORE.items()})
    Folder(claude_memory_folder(repo.path).parent).write(STORE)
    assert [store["gates"] for store in status(repo)["stores"]] == [[], [], []]
    repo.invoke("install")
    repo.invoke("install", "--host", "claude")
    guards = {store["root"]: store["gates"] for store in status(repo)["stores"]}
    assert (guards["memory"], guards[".claude/memory"]) == (["git-hooks", "claude"], ["claude"])
    assert len(repo.invoke("status").output.splitlines()) <= 24


SETTINGS = "~/.claude/settings.json"
DEFEATS = {
    "hooks path": ("memcheck install; mkdir .h; git config core.hooksPath .h", "core.hooksPath"),
    "no hooks": ("memcheck install; git config --global core.hooksPath /dev/null", "core.hooksPath"),
    "mode": ("memcheck install; chmod -x .git/hooks/pre-commit", "for pre-commit"),
    "replaced": ("memcheck install; echo : > .git/hooks/commit-msg", "for commit-msg"),
    "moved": ("memcheck install; sed -i 's,^python=.*,python=/gone,' .git/hooks/*", "/gone"),
    "idle runner": ("cp runner .pre-commit-config.yaml", "does not call pre-commit"),
    "half a runner": ("cp runner .pre-commit-config.yaml; pre-commit install", "no commit-msg"),
    "runner after": (
        "memcheck install; cp runner .pre-commit-config.yaml; pre-commit install -t pre-commit -t commit-msg",
        "twice",
    ),
    "runner before": (
        "cp runner .pre-commit-config.yaml; pre-commit install -t pre-commit -t commit-msg; memcheck install",
        "twice",
    ),
    "runner elsewhere": ("cp runner .pre-commit-config.yaml; git config core.hooksPath .h", "not call"),
    "workflow": ("memcheck install --action me/memcheck@main", "not in git"),
    "two settings": ("memcheck install --host claude; memcheck install --host claude .", "twice"),
    "old hooks": (f"memcheck install --host claude --load; sed -i 's/|Bash//' {SETTINGS}", "today's"),
    "lost program": (f"memcheck install --host claude; sed -i 's,/bin/memcheck,/x,' {SETTINGS}", "not there"),
    "unsent": (
        "git init -q --bare ../s.git; memcheck shared install ../s.git --agent-id a; mv ../s.git ../t; "
        "memcheck shared write --category Habit --title Tea 'Green, no sugar.'; mv ../t ../s.git",
        "not reached the remote",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("set_up", "said"), DEFEATS.values(), ids=DEFEATS)
def test_a_problem_comes_with_the_command_that_mends_it(repo, set_up, said):
    repo.commit({**STORE, "runner": RUNNER})
    assert repo.run("sh", "-ec", set_up).returncode == 0
    [problem] = status(repo)["problems"]
    assert said in problem["message"]
    done = repo.run("sh", "-ec", problem["command"])
    assert done.returncode == 0, done.output
    assert (status(repo)["problems"], len(live(repo))) == ([], 1)


def test_a_project_can_switch_all_of_claude_codes_hooks_off(repo):
    repo.invoke("install", "--host", "claude")
    repo.write({".claude/settings.json": '\ufeff{"disableAllHooks": true}'})
    assert "disableAllHooks" in status(repo)["problems"][0]["message"]
    assert live(repo) == []
    repo.write({".claude/settings.local.json": '{"disableAllHooks": false}'})
    assert live(repo) == ["claude"]


def test_a_hook_of_the_users_own_that_calls_us_counts(repo):
    hook = repo / ".git/hooks/pre-commit"
    for text, gates in (("# memcheck, one day", []), ("memcheck check --staged", ["git-hooks"])):
        hook.write_text(f"#!/bin/sh\n{text}\n")
        hook.chmod(0o755)
        assert live(repo) == gates


def test_a_server_has_its_own_hook(folder):
    folder.git("init", "--bare")
    folder.invoke("install", "--server")
    assert live(folder) == ["git-hooks"]


def test_what_only_looks_like_a_gate_or_a_problem_is_none(repo):
    repo.commit({**STORE, ".github/workflows/c.yml": "- run: valgrind --tool=memcheck ./a.out\n"})
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\nmake memcheck\n"})
    (repo / ".git/hooks/pre-commit").chmod(0o755)
    assert live(repo) == []
    repo.write({".pre-commit-config.yaml": "repos: []\n# id: memcheck\nx: {id: memcheck-size}\n"})
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\npre-commit run\n"}).invoke("install")
    assert (live(repo), status(repo)["problems"]) == (["git-hooks", "runner"], [])


def test_husky_may_call_pre_commit(repo):
    repo.write({".husky/_/pre-commit": "#!/bin/sh\n", ".husky/pre-commit": "pre-commit run\n"})
    repo.write({".pre-commit-config.yaml": "hooks:\n  - id: memcheck\n"})
    (repo / ".husky/_/pre-commit").chmod(0o755)
    repo.git("config", "core.hooksPath", ".husky/_")
    assert (live(repo), status(repo)["problems"]) == (["runner"], [])


def test_a_worktree_may_lack_the_hooks_folder(repo, tmp_path):
    repo.commit(STORE)
    repo.git("config", "core.hooksPath", ".githooks")
    repo.invoke("install")
    repo.git("worktree", "add", tmp_path / "second")
    second = Folder(tmp_path / "second")
    second.run("sh", "-ec", status(second)["problems"][0]["command"])
    assert live(second) == live(repo) == ["git-hooks"]


@pytest.mark.parametrize(
    "name", [".claude/settings.json", ".openclaw/openclaw.json", ".memcheck.toml"]
)
def test_a_file_that_cannot_be_read_is_named(repo, home, name):
    (repo if name.endswith("toml") else Folder(home)).write({name: "{},"})
    [problem] = status(repo)["problems"]
    assert name in problem["message"]
