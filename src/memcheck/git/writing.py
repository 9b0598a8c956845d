"""Changing a repository: its commits, its branch, its index and its files."""

import os
import re
from collections.abc import Mapping, Sequence
from datetime import datetime

from memcheck.git.command import ask, rows, run
from memcheck.git.files import literal
from memcheck.git.log import REGULAR_MODE, Commit
from memcheck.git.repo import Repo


def store_commit(
    repo: Repo,
    commit: Commit,
    now: datetime,
    files: Mapping[str, bytes | None],
    modes: Mapping[str, str],
) -> str:
    """Store a commit that changes its parent's files, and return its id. None deletes a file.

    fast-import needs no index and, its branch being reset at the end, takes no lock.
    """
    lines = [
        b"commit refs/memcheck/none\nmark :1",
        b"author " + _signature(commit, datetime.fromisoformat(commit.date)),
        b"committer " + _signature(commit, now),
        _data(commit.message.rstrip().encode(errors="replace") + b"\n"),
        *(b"from " + parent.encode() for parent in commit.parents),
    ]
    for path, content in files.items():
        name = b'"%b"' % re.sub(rb'["\\\n]', lambda c: b"\\%03o" % ord(c[0]), os.fsencode(path))
        if content is None:
            lines.append(b"D " + name)
        else:
            mode = modes.get(path, REGULAR_MODE).encode()
            lines += [b"M %b inline %b" % (mode, name), _data(content)]
    lines += [b"\nget-mark :1\nreset refs/memcheck/none\n\ndone\n"]
    command = ("-c", "core.fsync=committed", "fast-import", "--quiet", "--done")
    return run(repo, *command, stdin=b"\n".join(lines)).decode().strip()


def move_head(repo: Repo, old: str | None, new: str) -> None:
    """Move the branch, provided that it is still at `old`."""
    command = ("-c", "core.fsync=reference", "update-ref", "-m", "memcheck shared")
    run(repo, *command, "HEAD", new, old or "")


def delete_branch(repo: Repo) -> None:
    """Leave HEAD on a branch that has no commit."""
    run(repo, "update-ref", "-d", "HEAD")


def update_index(repo: Repo, old: str | None, new: str) -> None:
    """Stage the paths in which two commits differ. Whatever else is staged stays so."""
    listing = run(repo, "diff-tree", "-r", "-z", "--no-renames", old or repo.empty_tree, new)
    fields = listing.split(b"\0")
    staged = [
        b"%b %b\t%b\0" % (details.split()[1], details.split()[3], path)
        for details, path in zip(fields[::2], fields[1::2], strict=False)
    ]
    run(repo, "update-index", "-z", "--index-info", stdin=b"".join(staged))


def check_out(repo: Repo, paths: Sequence[str]) -> None:
    """Write these files from the index to the disk."""
    if paths:
        names = b"".join(os.fsencode(path) + b"\0" for path in paths)
        run(repo, "checkout-index", "-f", "-u", "-z", "--stdin", stdin=names)


def hide_edits(repo: Repo, path: str, *, hidden: bool) -> None:
    """Have git overlook a tracked file's edits, or see them again."""
    ask(repo, "update-index", "--skip-worktree" if hidden else "--no-skip-worktree", "--", path)


def abort(repo: Repo, command: str) -> None:
    """Undo a merge or a rebase that has stopped halfway."""
    run(repo, command, "--abort")


def _data(content: bytes) -> bytes:
    return b"data %d\n%b" % (len(content), content)


def _signature(commit: Commit, moment: datetime) -> bytes:
    name, email = (re.sub("[<>\n]", "", part) for part in (commit.author, commit.email))
    when = f"{max(int(moment.timestamp()), 0)} {moment.strftime('%z')[:5]}"
    return f"{name} <{email}> {when}".encode(errors="replace")


def stage(repo: Repo, edits: Mapping[str, tuple[bytes | None, bytes | None]]) -> None:
    """Replace the staged content of files, from the first to the second. None is no file."""
    places = [repo]
    # `git commit PATH` gives a hook an index of its own, and holds the next real one in its lock.
    if "next-index" in repo.environment.get("GIT_INDEX_FILE", ""):
        locked = repo.git_path("index.lock")
        places.append(Repo(repo.root, repo.environment | {"GIT_INDEX_FILE": str(locked)}))
    for place in places:
        changes = []
        for path, (old, new) in edits.items():
            listed = rows(place, "ls-files", "-z", "--stage", "--", literal(path))
            mode, staged = listed[0].split()[:2] if listed else (REGULAR_MODE, "")
            if staged == _stored(repo, old):
                blob = _stored(repo, new)
                changes.append(f"{mode} {blob}\t{path}\0" if blob else f"0 {staged}\t{path}\0")
        run(place, "update-index", "-z", "--index-info", stdin=os.fsencode("".join(changes)))


def _stored(repo: Repo, content: bytes | None) -> str:
    if content is None:
        return ""
    return run(repo, "hash-object", "-w", "--stdin", "--no-filters", stdin=content).decode().strip()


def set_flag(repo: Repo, name: str, *, on: bool) -> None:
    """Set a setting of this repository to true, or take it out."""
    if on:
        run(repo, "config", "--local", name, "true")
    else:
        ask(repo, "config", "--local", "--unset-all", name)
