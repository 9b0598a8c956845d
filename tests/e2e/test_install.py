"""install and uninstall."""

import os
import sys

import pytest
import yaml

from tests.e2e.test_commits import GOOD, LEAKY, assert_passes, assert_stopped, commit

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs executable bits")


def write_hook(repo, name, text, folder=".git/hooks"):
    repo.write({f"{folder}/{name}": text})
    (repo / f"{folder}/{name}").chmod(0o755)


def hooks_of(repo):
    return {path.name: path.read_bytes() for path in (repo / ".git/hooks").iterdir()}


def test_install_is_idempotent_and_uninstall_undoes_it(memory):
    write_hook(memory, "pre-commit", "#!/bin/sh\ntrue\n")
    before = hooks_of(memory)
    memory.memcheck("install")
    installed = hooks_of(memory)
    assert {step["action"] for step in memory.json("install")["steps"]} == {"unchanged"}
    assert hooks_of(memory) == installed
    memory.memcheck("uninstall")
    assert hooks_of(memory) == before


@pytest.mark.parametrize(
    "script",
    [
        '#!/bin/sh -e\nbasename "$0" >> .git/ran\ntest ! -e refuse\n',
        f"#!{sys.executable}\nimport os\nprint('pre-commit', file=open('.git/ran', 'a'))\n"
        "raise SystemExit(os.path.exists('refuse'))\n",
    ],
)
def test_an_existing_hook_still_runs_and_can_still_refuse(memory, script):
    write_hook(memory, "pre-commit", script)
    memory.memcheck("install")
    assert_passes(commit(memory.stage(GOOD)))
    assert memory.read(".git/ran") == "pre-commit\n"
    assert commit(memory.stage({"refuse": ""})).returncode == 1


def test_an_existing_pre_push_hook_and_ours_both_get_the_refs(memory, remote):
    write_hook(memory, "pre-push", '#!/bin/sh\necho "$1" > .git/refs-seen\ncat >> .git/refs-seen\n')
    memory.memcheck("install")
    leak = memory.commit(LEAKY)
    assert memory.run("git", "push").returncode == 1
    assert memory.read(".git/refs-seen").startswith(f"origin\nrefs/heads/main {leak}")


def test_a_moved_hooks_folder(memory):
    memory.git("config", "core.hooksPath", "our hooks")
    memory.memcheck("install")
    assert_stopped(commit(memory.write(LEAKY), "-a"), "secret")


def test_a_commit_is_stopped_if_memcheck_has_gone(hooked):
    for hook in (hooked / ".git/hooks").glob("*commit*"):
        hook.write_text(hook.read_text().replace(sys.executable, "/gone/python"))
    done = commit(hooked.stage(GOOD), env={"PATH": os.defpath})
    assert (done.returncode, "no longer installed" in done.output) == (1, True)


def test_the_workflow(memory):
    file = ".github/workflows/memcheck.yml"
    memory.memcheck("install", "--workflow", "--action", "harbour/memcheck@v1")
    steps = yaml.safe_load(memory.read(file))["jobs"]["memcheck"]["steps"]
    assert steps[-1] == {"uses": "harbour/memcheck@v1"}
    assert memory.json("install", "--workflow")["steps"][0]["action"] == "unchanged"
    memory.memcheck("uninstall", "--workflow")
    assert not (memory / ".github").exists()

    memory.write({file: "name: mine\n"})
    for command in ("install", "uninstall"):
        assert memory.json(command, "--workflow")["steps"][0]["action"] == "kept"
    assert memory.read(file) == "name: mine\n"


def test_outside_a_repository(folder):
    done = folder.memcheck("install")
    assert (done.returncode, "inside a git repository" in done.stderr) == (2, True)


@pytest.mark.parametrize(("hooks", "said"), [(".husky/_", "npm install"), (".githooks", "tracks")])
def test_a_hooks_folder_that_is_not_ours_alone_is_named(memory, hooks, said):
    memory.commit({f"{hooks}/post-merge": "#!/bin/sh\n"})
    memory.git("config", "core.hooksPath", hooks)
    assert said in memory.memcheck("install").output
