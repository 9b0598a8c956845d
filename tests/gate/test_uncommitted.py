"""Losses of what git never had, which only the private history can see."""

import pytest

from memcheck.gate.private_history import judge_losses, record
from memcheck.store.locate import locate

NOTE = "memory/2026-03-04.md"
FACTS = "- The kiosk sells tickets offline.\n- Crews use channel twelve.\n- 夜班渡轮冬季停航。\n"


@pytest.fixture(params=["no commit", "a commit"])
def workspace(repo, request):
    repo.write({"SOUL.md": "# Soul\n", "MEMORY.md": "# Memory\n"})
    if request.param == "a commit":
        repo.commit()
    record(locate(repo.write({NOTE: FACTS}).path))
    return repo


def lost(workspace):
    record(locate(workspace.path))
    return [found.path for found in judge_losses(locate(workspace.path)).errors]


@pytest.mark.parametrize("then", ["nothing", "commit"])
def test_a_wipe_stands_until_the_hint_is_followed(workspace, then):
    workspace.write({NOTE: "- All quiet.\n"})
    if then == "commit":
        workspace.commit()
    assert lost(workspace) == [NOTE]
    assert workspace.invoke("guard").output.count("error  entry-loss") == 1
    hint = judge_losses(locate(workspace.path)).errors[0].hint.render()
    assert workspace.invoke(*hint.split("`")[1].split()[1:]).exit_code == 0
    assert FACTS in workspace.read(NOTE)
    assert lost(workspace) == []


def test_since_head_works_with_or_without_a_commit(workspace):
    workspace.write({NOTE: None}).invoke("restore", "--since", "HEAD", "--all", "--yes")
    assert workspace.read(NOTE) == FACTS


@pytest.mark.parametrize("way", ["accept", "trailer"])
def test_a_deletion_can_be_meant(workspace, way):
    assert lost(workspace.write({NOTE: None})) == [NOTE]
    if way == "accept":
        assert workspace.invoke("restore", "--accept").exit_code == 0
    else:
        workspace.commit(message="Forget it\n\nMemcheck-Allow: entry-loss")
    assert lost(workspace) == []


def test_what_went_to_another_branch_is_not_lost(repo):
    repo.commit({"SOUL.md": "# Soul\n", "MEMORY.md": "# Memory\n"})
    record(locate(repo.write({NOTE: FACTS}).path))
    repo.git("switch", "-c", "notes")
    repo.commit({NOTE: FACTS + "- One more.\n"})
    repo.git("switch", "main")
    assert lost(repo) == []
    repo.git("switch", "notes")
    record(locate(repo.path))
    repo.git("switch", "main")
    assert lost(repo) == []
