import pytest

from memcheck.git.repo import Repo
from memcheck.snapshot.base import UnreadableError, changed_paths, read_optional
from memcheck.snapshot.git import GitSnapshot
from memcheck.snapshot.overlay import Overlay
from memcheck.snapshot.renames import find_renames
from memcheck.snapshot.worktree import WorkTree

FILES = {"a.md": b"one\ntwo\nthree\nfour\n", "笔记/b.md": b"tea\r\n"}


def committed(repo, files):
    commit = repo.commit(files)
    return GitSnapshot(Repo.containing(repo.path)).at(commit)


def contents(snapshot):
    return {path: snapshot.read(path) for path in snapshot.files}


def test_a_file_has_one_version_in_a_commit_and_in_an_overlay(repo):
    commit = committed(repo, FILES)
    assert contents(commit) == FILES
    assert commit.files == Overlay(None, FILES).files


def test_an_overlay_leaves_its_base_alone():
    base = Overlay(None, FILES)
    edited = Overlay(base, {"a.md": None, "c.md": b"new", "笔记/b.md": FILES["笔记/b.md"]})
    assert changed_paths(base, edited) == {"a.md", "c.md"}
    assert (read_optional(edited, "a.md"), contents(base)) == (None, FILES)


def test_a_work_tree_takes_only_dirty_files_from_the_disk(repo):
    index = committed(repo, FILES)
    repo.write({"a.md": None, "c.md": "new", "笔记/b.md": "not asked for"})
    assert contents(WorkTree(index, ["a.md", "c.md"])) == {"笔记/b.md": b"tea\r\n", "c.md": b"new"}


def test_links_are_followed_only_within_the_snapshot(repo):
    links = {"in.md": "笔记/b.md", "out.md": "../a.md", "loop.md": "loop.md", "gone.md": "x.md"}
    for name, target in links.items():
        (repo / name).symlink_to(target)
    commit = committed(repo, FILES)
    assert read_optional(commit, "in.md") == b"tea\r\n"
    for name, cause in {"out.md": "leads out", "loop.md": "loop", "gone.md": "nothing"}.items():
        with pytest.raises(UnreadableError) as caught:
            read_optional(commit, name)
        assert cause in caught.value.phrase.render()


@pytest.mark.parametrize(
    ("content", "renames"), [(b"one\ntwo\nfive\n", {"new.md": "a.md"}), (b"one\nfive\n", {})]
)
def test_a_rename_keeps_half_of_the_lines(content, renames):
    before = Overlay(None, FILES)
    after = Overlay(before, {"a.md": None, "new.md": content})
    assert find_renames(before, after, ["new.md"]) == renames
