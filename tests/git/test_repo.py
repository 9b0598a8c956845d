import pytest

from memcheck.errors import MemcheckError
from memcheck.git import files
from memcheck.git.blobs import Blobs
from memcheck.git.files import exclude, pattern_for
from memcheck.git.repo import Repo
from tests.support import Folder

ODD = "笔记/a [b] *.md"


def test_the_repository_of_a_folder_is_not_that_of_a_running_hook(repo, tmp_path, monkeypatch):
    other = Folder(tmp_path / "other")
    other.git("init")
    monkeypatch.setenv("GIT_DIR", str(other / ".git"))
    found = Repo.containing(repo.write({ODD: ""}) / "笔记")
    assert (found.root, found.git_dir, found.head) == (repo.path, repo / ".git", None)
    assert Repo.containing(tmp_path) is None


def test_ancestry(repo):
    root, left = repo.commit(), repo.commit(message="Left")
    repo.git("checkout", "-q", "--detach", root)
    right = repo.commit(message="Right")
    git = Repo.containing(repo.path)
    assert (git.head, git.branch_ref, git.common_ancestor(left, right)) == (right, None, root)
    assert git.newest_of([left, root, right]) == [left, right]
    assert (git.is_ahead(left, root), git.is_ahead(root, left)) == (True, False)
    assert (git.has_parent(left), git.has_parent(root)) == (True, False)
    with pytest.raises(MemcheckError):
        git.require_commit("--all")


def test_odd_names_are_listed_as_they_are(repo):
    repo.commit({ODD: "a", "笔记/a b c.md": "a", ".gitignore": "out/\n"})
    git = Repo.containing(repo.write({ODD: "b", "new\nline.md": "", "out/x.md": ""}).path)
    assert files.tracked(git, files.literal(ODD)) == files.modified(git) == [ODD]
    assert files.uncommitted(git) == {ODD, "new\nline.md"}
    assert files.would_be_ignored(git, ["out/not-yet.md", ODD]) == {"out/not-yet.md"}
    assert files.would_be_ignored(git, [ODD]) == set()


def test_an_excluded_path_is_listed_once_and_matches_only_itself(repo):
    git = Repo.containing(repo.write({ODD: "", "笔记/a b c.md": "", ".git/info/exclude": "x"}).path)
    for _ in range(2):
        exclude(git.git_path("info/exclude"), [pattern_for(ODD)])
    assert len(repo.read(".git/info/exclude").splitlines()) == 2
    assert files.untracked(git) == ["笔记/a b c.md"]


def test_blobs_are_read_in_step_past_one_that_is_too_large(repo):
    repo.commit({"large": "x" * 100, "small": "a\n"})
    ids = repo.git("rev-parse", "HEAD:large", "HEAD:small").split()
    blobs = Blobs(Repo.containing(repo.path))
    assert blobs.read(ids * 70, limit=99) == [None, b"a\n"] * 70
    with pytest.raises(MemcheckError):
        blobs.read(["f" * len(ids[0])], limit=99)
