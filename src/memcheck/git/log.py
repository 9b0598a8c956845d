"""Commits, and what each of them or the index changed."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from memcheck.git.command import ask, rows, run
from memcheck.git.repo import Repo

SYMLINK_MODE = "120000"
SUBMODULE_MODE = "160000"
REGULAR_MODE = "100644"
# These stand for many revisions at once.
ALL_REFS, ALL_REMOTES = "--all", "--remotes"
BRANCHES_AND_TAGS = ("--branches", "--tags", ALL_REMOTES)
# The user's settings must not change what is listed, or how.
LOG_OPTIONS = (
    "-z", "--root", "--no-renames", "--no-relative", "--no-show-signature", "--no-color",
    "--no-notes", "--encoding=UTF-8",
)  # fmt: skip
# What `parse_commits` reads: each commit after its parents, with the blobs that it changed.
_FIELDS = "--format=%H%x00%P%x00%an%x00%ae%x00%aI%x00%B"
COMMIT_FORMAT = (*LOG_OPTIONS, _FIELDS, "--raw", "--no-abbrev", "--topo-order", "--reverse")
_RENAMES_LOOKED_AT = 200


class Blob(NamedTuple):
    mode: str
    id: str


# None stands for a deleted path.
Changes = Mapping[str, Blob | None]


class Commit(NamedTuple):
    """A commit, with `changes` against its first parent. One still being made has no id."""

    id: str = ""
    parents: tuple[str, ...] = ()
    author: str = ""
    email: str = ""
    date: str = ""
    message: str = ""
    changes: Changes = {}  # noqa: RUF012


def branches_of(remote: str, without: Iterable[str] = ()) -> list[str]:
    """Return the revisions that stand for the branches of one remote, as last fetched."""
    return [*(f"--exclude={remote}/{branch}" for branch in without), f"--remotes={remote}"]


def commits(
    repo: Repo, *tips: str, known: Sequence[str] = (), paths: Sequence[str] = ()
) -> list[Commit]:
    """Return the commits of `tips` that `known` lacks, each after its parents."""
    selection = [*tips, "--not", *known, "--", *paths]
    return parse_commits(run(repo, "log", *COMMIT_FORMAT, "--diff-merges=first-parent", *selection))


def commits_since(repo: Repo, date: str, known: str | None) -> list[Commit]:
    """Return the commits on any ref that were made since a time, and that `known` lacks."""
    return commits(repo, ALL_REFS, f"--since={date}", known=[known] if known else [])


def commits_named(repo: Repo, ids: Sequence[str]) -> list[Commit]:
    """Return just these commits. A merge is shown with no changes."""
    return parse_commits(run(repo, "log", *COMMIT_FORMAT, "--no-walk", *ids, "--")) if ids else []


def reflog(repo: Repo, limit: int = -1) -> list[tuple[str, str]]:
    """Return where HEAD has been and why, such as "commit: Add a note", newest first."""
    lines = (ask(repo, "reflog", f"--max-count={limit}", "--format=%H %gs") or "").split("\n")
    return [line.partition(" ")[::2] for line in lines if line]


def pulled(repo: Repo, limit: int) -> set[str]:
    """Return the commits that a pull or a merge has brought, in HEAD's last so many moves."""
    moves = pairwise(reflog(repo, limit))
    ranges = (
        f"{old}..{new}"
        for (new, why), (old, _) in moves
        if why.startswith(("pull", "merge")) and "(pick)" not in why
    )
    return {commit for between in ranges for commit in repo.commit_ids(between)}


def recent_renames(repo: Repo) -> dict[str, str]:
    """Return the new path of each Markdown file that a recent commit renamed, by its old one."""
    options = ["-z", "--format=", "--name-status", "-M", "--diff-filter=R", "--no-show-signature"]
    fields = rows(repo, "log", *options, "--reverse", f"-{_RENAMES_LOOKED_AT}", "--", "*.md")
    return dict(zip(fields[1::3], fields[2::3], strict=False))


def head_date(repo: Repo) -> str | None:
    return ask(repo, "show", "-s", "--no-show-signature", "--format=%aI")


def parse_commits(output: bytes, *, undone: bool = False) -> list[Commit]:
    """Read git's log. If `undone`, the changes are the blobs that each commit replaced."""
    fields = output.split(b"\0")
    found = []
    at = 0
    while at + 6 < len(fields):
        commit, parents, *details = (
            field.decode(errors="replace") for field in fields[at : at + 6]
        )
        author, email, date, message = details
        changes, at = _raw_changes(fields, at + 6, undone=undone)
        found.append(
            Commit(commit.strip(), tuple(parents.split()), author, email, date, message, changes)
        )
    return found


def staged_changes(repo: Repo) -> Changes:
    """Return what the commit being made changes. A path still in conflict has mode 000000."""
    base = repo.head or repo.empty_tree
    options = ("--cached", "--raw", "-z", "--no-renames", "--ita-invisible-in-index")
    output = run(repo, "diff-index", *options, base)
    return _raw_changes(output.split(b"\0"), 0)[0]


def _raw_changes(fields: list[bytes], at: int, *, undone: bool = False) -> tuple[Changes, int]:
    changes: dict[str, Blob | None] = {}
    while fields[at].startswith((b":", b"\n:")):
        old_mode, mode, old, new, status = fields[at].decode().lstrip("\n:").split()
        blob, absent = (Blob(old_mode, old), "A") if undone else (Blob(mode, new), "D")
        changes[os.fsdecode(fields[at + 1])] = None if status == absent else blob
        at += 2
    return changes, at
