"""Repositories and machines that are set up in less usual ways."""

import json
import os

import pytest

from tests.e2e.test_commits import GOOD, LEAKY, NO_WHY
from tests.support import MEMCHECK, Folder, fake_token

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'ab' * 32}\nsize 99\n"


def committing(repo, files, *flags, env=None):
    return repo.stage(files).run("git", "commit", "-q", *(flags or ["-m", "Update"]), env=env)


@pytest.mark.parametrize(
    ("path", "status", "is_told"),
    [
        ("memory/diary.md", 1, True),
        ("memory/chat.jsonl", 0, True),
        ("memory/a.png", 0, False),
        ("data.csv", 0, False),
    ],
)
def test_what_lfs_holds_of_a_store_is_said_to_be_unchecked(hooked, path, status, is_told):
    done = committing(hooked, {path: POINTER})
    assert (done.returncode, "LFS" in done.output) == (status, is_told)


def test_a_file_past_the_limit_fails_in_a_store_each_time_it_changes(hooked):
    big = "a\n" * (9 << 20)
    assert committing(hooked, {"data.log": big}).returncode == 0
    assert hooked.memcheck("check", "--history").returncode == 0
    hooked.commit({"memory/session.jsonl": big})
    assert hooked.memcheck("check", "--history").returncode == 1
    assert committing(hooked, GOOD).returncode == 0
    assert "unreadable" in committing(hooked, {"memory/session.jsonl": f"{big}b"}).output


def test_add_leaves_an_index_outside_a_sparse_checkout_alone(memory):
    memory.commit({"src/a.py": ""})
    memory.git("sparse-checkout", "set", "src")
    add = ("add", "--type", "user", "--body", "Drinks green tea.")
    assert "git sparse-checkout add memory" in memory.memcheck(*add).stderr
    memory.git("sparse-checkout", "add", "memory")
    assert memory.memcheck(*add).returncode == 0
    assert "tides.md" in memory.read("memory/MEMORY.md")


def test_a_server_is_set_up_where_bare_repositories_must_be_named(memory, remote):
    memory.git("config", "--global", "safe.bareRepository", "explicit")
    assert memory.memcheck("install", "--server", remote.path).returncode == 0
    assert memory.memcheck("status", remote.path).returncode == 0
    memory.commit(LEAKY)
    assert "secret" in memory.run("git", "push").output


def test_install_says_that_a_relative_hooks_path_misses_worktrees(memory):
    memory.git("config", "core.hooksPath", ".git/hooks")
    assert "linked worktree" in memory.memcheck("install").output


def test_chinese_survives_a_pipe_with_a_western_code_page(memory):
    memory.write({"memory/票价.md": NO_WHY})
    assert "票价.md" in memory.memcheck("check", env={"PYTHONIOENCODING": "cp1252"}).stdout


@pytest.mark.skipif(os.name == "nt", reason="no such name there")
@pytest.mark.parametrize(
    "command",
    [
        "view",
        "check",
        "fix --diff",
        "fix",
        "guard --deep",
        "history",
        "review",
        "status",
        "load fares",
        "restore",
    ],
)
def test_a_files_name_stays_text(memory, command):
    name = "a\n::error::x \x1b[2J"
    memory.commit(
        {f"memory/{name}.md": NO_WHY, f"memory/{name}2.md": NO_WHY.replace("name: ", "name: b")}
    )
    memory.write({f"memory/{name}2.md": None})
    done = memory.memcheck(*command.split())
    assert done.returncode in (0, 1)
    assert "\x1b" not in done.output
    assert "\n::error" not in done.output


@pytest.fixture
def starts(hooked, tmp_path):
    """A function that returns the hooks for which Python has started since it was last called."""
    log, python = tmp_path / "starts", tmp_path / "python"
    python.write_text(f'#!/bin/sh\necho "$6" >>"{log}"\nexec "{MEMCHECK[0]}" "$@"\n')
    python.chmod(0o755)
    for hook in (hooked / ".git/hooks").glob("*commit*"):
        hook.write_text(hook.read_text().replace(f"python={MEMCHECK[0]}", f"python={python}"))

    def since_last():
        names = log.read_text().split()
        log.unlink()
        return names

    return since_last


def test_python_starts_once_unless_an_editor_opens_or_the_hook_mends(hooked, starts):
    assert committing(hooked, GOOD).returncode == 0
    assert starts() == ["commit"]
    done = committing(hooked, {"memory/fares.md": NO_WHY}, "-m", f"Use {fake_token()}")
    assert (done.returncode, "why-how" in done.output, "secret" in done.output) == (1, True, True)
    assert starts() == ["commit"]
    assert committing(hooked, {}, "--edit", "-m", "x", env={"GIT_EDITOR": "true"}).returncode == 1
    assert starts() == ["pre-commit"]
    hooked.git("config", "memcheck.fix", "true")
    assert committing(hooked, {}).returncode == 1
    assert starts() == ["pre-commit"]


@pytest.mark.parametrize("how", ["gone", "replaced", "called from elsewhere"])
def test_pre_commit_judges_if_git_will_not_run_our_commit_msg(hooked, tmp_path, how):
    if how == "called from elsewhere":
        hooks = Folder(tmp_path / "hooks").write(
            {"pre-commit": "#!/bin/sh\nexec .git/hooks/pre-commit\n"}
        )
        (hooks / "pre-commit").chmod(0o755)
        hooked.git("config", "core.hooksPath", str(hooks.path))
    else:
        hooked.write({".git/hooks/commit-msg": None if how == "gone" else "#!/bin/sh\n"})
    assert committing(hooked, LEAKY).returncode == 1


def test_sarif_has_what_github_asks_for(memory):
    memory.write({"memory/fares.md": NO_WHY})
    [run] = json.loads(memory.memcheck("check", "--format", "sarif").stdout)["runs"]
    assert all(rule["fullDescription"]["text"] for rule in run["tool"]["driver"]["rules"])
    assert all(it["partialFingerprints"]["primaryLocationLineHash"] for it in run["results"])
