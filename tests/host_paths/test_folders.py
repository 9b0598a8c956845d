import json
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from memcheck.host_paths.claude import claude_memory_folder, claude_slug, claude_transcript_folder
from memcheck.host_paths.everywhere import all_memory_folders
from memcheck.host_paths.openclaw import (
    openclaw_setting,
    openclaw_workspace,
    openclaw_workspaces,
    shared_clone,
)


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "user"
    folder.mkdir()
    for name in list(os.environ):
        if name.startswith(("CLAUDE_", "OPENCLAW_")):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


def made(folder):
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write(path, value):
    made(path.parent)
    path.write_text(value if isinstance(value, str) else json.dumps(value), encoding="utf-8")


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def test_slug_has_one_dash_for_each_other_character(home):
    base = claude_slug(home)
    assert claude_slug(home / "my_app.v2") == base + "-my-app-v2"
    assert claude_slug(home / "商店") == base + "---"
    composed = "-caf-" if sys.platform == "darwin" else "-cafe-"
    assert claude_slug(home / unicodedata.normalize("NFD", "café")) == base + composed


def test_worktrees_and_subfolders_share_memory_but_not_transcripts(home):
    repo = made(home / "app")
    git(repo, "init")
    git(repo, "commit", "--allow-empty", "-m", "Start")
    git(repo, "worktree", "add", "../side")
    projects = home / ".claude" / "projects"
    for cwd in (repo, made(repo / "src"), home / "side", made(home / "side" / "src")):
        assert claude_memory_folder(cwd) == projects / claude_slug(repo) / "memory"
        assert claude_transcript_folder(cwd) == projects / claude_slug(cwd)


def test_a_long_slug_is_found_by_its_prefix(home):
    project = home / ("a" * 120) / ("b" * 120)
    stored = made(home / ".claude/projects" / (claude_slug(project)[:200] + "-1x9z"))
    assert claude_memory_folder(project) == stored / "memory"


@pytest.mark.parametrize("dashes", ["-", "--"])
def test_an_emoji_may_be_one_dash_or_two(home, dashes):
    stored = made(home / ".claude/projects" / f"{claude_slug(home)}-a{dashes}b")
    assert claude_transcript_folder(home / "a🌱b") == stored


def test_a_project_name_counts_only_with_a_config_folder(home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_PROJECT_DIR_NAME", "shop")
    assert claude_memory_folder(home).parent.name == claude_slug(home)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "~/other")
    assert claude_memory_folder(home) == home / "other/projects/shop/memory"


def test_a_project_moves_its_memory_only_once_it_is_trusted(home):
    project = made(home / "app")
    write(home / ".claude/settings.json", {"autoMemoryDirectory": "~/mine"})
    write(project / ".claude/settings.json", {"autoMemoryDirectory": "~/theirs"})
    assert claude_memory_folder(project) == home / "mine"
    write(home / ".claude.json", {"projects": {str(project): {"hasTrustDialogAccepted": True}}})
    assert claude_memory_folder(project) == home / "theirs"


@pytest.mark.parametrize(
    "text", ["", "{", "[]", '{"autoMemoryDirectory": 3}', '{"autoMemoryDirectory": "relative"}']
)
def test_settings_that_make_no_sense_leave_the_default(home, text):
    write(home / ".claude/settings.json", text)
    assert claude_memory_folder(home).parent.name == claude_slug(home)


def test_openclaw_variables_from_weakest_to_strongest(home, monkeypatch):
    assert openclaw_workspace() == home / ".openclaw/workspace"
    monkeypatch.setenv("OPENCLAW_PROFILE", "work")
    assert openclaw_workspace() == home / ".openclaw-work/workspace"
    monkeypatch.setenv("OPENCLAW_STATE_DIR", str(home / "state"))
    assert openclaw_workspace() == home / "state/workspace"
    monkeypatch.setenv("OPENCLAW_WORKSPACE_DIR", str(home / "desk"))
    assert openclaw_workspace() == home / "desk"


def test_openclaw_settings_are_json5(home):
    write(
        home / ".openclaw/openclaw.json",
        """\ufeff// 我的设置
        {agents: {defaults: {workspace: '~/desk', bootstrapMaxChars: 9000,},
                  entries: {shop: {workspace: "~/商店"}, /* no folder given */ mail: {}}}}""",
    )
    assert openclaw_setting("agents", "defaults", "bootstrapMaxChars") == 9000
    assert openclaw_workspaces() == {
        "main": home / "desk",
        "shop": home / "商店",
        "mail": home / ".openclaw/workspace-mail",
    }


def test_all_memory_folders_lists_what_exists_once(home):
    assert all_memory_folders([]) == []
    names = [
        ".config/maigo/memory",
        ".claude/projects/-app/memory",
        ".claude/agent-memory/reviewer",
        ".openclaw/workspace",
        ".openclaw/workspace-mail",
        "team",
    ]
    for name in [*names, ".claude/projects/-no-memory"]:
        made(home / name)
    write(home / ".claude/settings.json", {"autoMemoryDirectory": "~/.config/maigo/memory"})
    write(home / ".openclaw/shared-memory/config.json", {"local_path": "~/team"})
    assert all_memory_folders([]) == [home / Path(name) for name in names]


def test_a_clone_is_not_left_for_the_path_in_a_pulled_config(home):
    clone = home / ".openclaw/shared-memory"
    write(clone / "config.json", {"local_path": "~/team"})
    assert shared_clone() == home / "team"
    made(clone / ".git")
    assert shared_clone() == clone
