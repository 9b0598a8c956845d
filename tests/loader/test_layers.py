import os

import pytest

import memcheck
from memcheck.host_paths.claude import claude_memory_folder
from memcheck.loader.present import context_for
from tests.support import Folder, shared_entry, topic, topics_store


def store(name, root="."):
    return topics_store({name: topic(name, f"The kiln, by {name}.")}, root)


def names(cwd, layers=None):
    return sorted(entry.name for entry in memcheck.load("kiln", layers, cwd=cwd).entries)


def test_the_default_layers_from_a_subfolder_and_what_replaces_them(repo, home):
    Folder(home / ".config/maigo/memory").write(store("everywhere"))
    Folder(claude_memory_folder(repo.path)).write(store("project"))
    Folder(claude_memory_folder(home / "elsewhere")).write(store("another-project"))
    shared = {"KNOWLEDGE.md": shared_entry("shared", "The kiln."), "RULES.md": ""}
    Folder(home / ".openclaw/shared-memory").write(shared)
    repo.write(store("repo", "docs/memory") | store("sample", "templates/memory") | {"src/a": ""})
    assert names(repo / "src") == ["everywhere", "project", "repo", "shared"]
    assert names(repo.path, ["docs/memory"]) == ["repo"]
    assert names(repo.path, []) == []


def test_ignored_memory_in_a_usual_place_loads_and_excluded_memory_does_not(repo):
    repo.write(
        store("private", ".claude/agent-memory-local/reviewer")
        | store("built", "dist/memory")
        | store("excluded", "memory")
        | {".gitignore": ".claude/\ndist/\n", ".memcheck.toml": 'exclude = ["memory/**"]\n'}
    )
    assert names(repo.path) == ["private"]


def test_outside_git_only_the_usual_places_are_searched(folder):
    folder.write(store("near", ".claude/memory") | store("far", "projects/app/memory"))
    assert names(folder.path) == ["near"]


def test_an_invalid_configuration_does_not_stop_loading(repo):
    repo.write(store("repo", "memory") | {".memcheck.toml": "what ="})
    assert names(repo.path) == ["repo"]


@pytest.mark.skipif(os.name == "nt", reason="symlinks need a privilege on Windows")
def test_no_link_is_followed_out_of_a_repository(repo, tmp_path):
    outside = Folder(tmp_path / "outside").write(store("outside"))
    repo.write(store("inside", "docs/memory"))
    (repo / "memory").symlink_to(outside.path)
    (repo / "docs/memory/link.md").symlink_to(outside / "outside.md")
    assert names(repo.path) == ["inside"]


def test_projects_that_share_a_folder_are_told_which_it_is(home):
    shop, school = Folder(home / "商店"), Folder(home / "学校")
    shared = Folder(claude_memory_folder(shop.path)).write(store("shop"))
    loaded = memcheck.load("kiln", cwd=school.path)
    assert loaded.markdown.endswith(f"Read from: {shared.path.as_posix()}")


def test_a_hook_gets_the_entries_within_its_cap_or_nothing(folder):
    folder.write(topics_store({"a": topic("a", "The kiln is gas. " * 2000)}))
    context = context_for("light the kiln", folder.path)
    assert context.startswith("## Loaded memory entries\n- [a](a.md)")
    assert 7000 < len(context) < 8000
    assert context_for("yes, go on", folder.path) == ""


def test_a_home_folder_kept_in_git_is_not_searched(home):
    Folder(home).write(store("far", "code/other/memory") | store("near", "desk/memory")).git("init")
    assert names(home / "desk") == ["near"]


def test_a_layer_that_cannot_be_opened_is_named_and_the_others_load(folder, monkeypatch):
    folder.write(store("open", "open") | store("locked", "locked"))
    scandir = os.scandir

    def refusing(path):  # Permissions do not bind root, and Windows has other ones.
        if os.path.basename(os.path.normpath(path)) == "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    found = memcheck.load("kiln", ["open", "locked"], cwd=folder.path)
    assert [entry.name for entry in found.entries] == ["open"]
    [notice] = found.notices
    assert "locked was not searched: Permission denied" in notice
