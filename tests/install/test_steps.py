import pytest

from memcheck.errors import MemcheckError
from memcheck.git.repo import Repo
from memcheck.install.git_hooks import CLIENT_HOOKS, install_hooks, is_ours, uninstall_hooks
from memcheck.install.workflow import WORKFLOW_FILE, install_workflow, uninstall_workflow

THEIRS = "#!/bin/sh\necho theirs\n"


@pytest.fixture
def git(repo):
    return Repo.containing(repo.path)


def outcomes(steps):
    return [step[0] for step in steps]


def test_hooks_are_installed_once_and_an_earlier_one_comes_back(repo, git):
    hooks = repo.write({".git/hooks/pre-commit": THEIRS}) / ".git/hooks"
    before = sorted(hooks.iterdir())
    assert outcomes(install_hooks(git)) == ["kept", *["installed"] * 4]
    assert all(is_ours(hooks / name) for name in CLIENT_HOOKS)
    assert outcomes(install_hooks(git)) == ["unchanged"] * 4
    uninstall_hooks(git)
    assert (sorted(hooks.iterdir()), repo.read(".git/hooks/pre-commit")) == (before, THEIRS)


def test_a_workflow_keeps_its_action_and_leaves_no_folder_behind(repo, git):
    assert outcomes(install_workflow(git, "ferry/memcheck@v1")) == ["installed"]
    assert outcomes(install_workflow(git)) == ["unchanged"]
    assert "uses: ferry/memcheck@v1" in repo.read(WORKFLOW_FILE)
    assert outcomes(uninstall_workflow(git)) == ["removed"]
    assert not (repo / ".github").exists()


def test_an_edited_workflow_is_the_users(repo, git):
    install_workflow(git, "ferry/memcheck@v1")
    edited = repo.read(WORKFLOW_FILE) + "# Ours\n"
    repo.write({WORKFLOW_FILE: edited})
    assert outcomes([*install_workflow(git, "a/b@v2"), *uninstall_workflow(git)]) == ["kept"] * 2
    assert repo.read(WORKFLOW_FILE) == edited


def test_an_action_cannot_add_lines_to_the_workflow(repo, git):
    with pytest.raises(MemcheckError):
        install_workflow(git, "a/b@v1\n      - run: true")
    assert not (repo / WORKFLOW_FILE).exists()
