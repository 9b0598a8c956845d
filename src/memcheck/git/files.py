"""Which files git tracks, ignores or sees as changed."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.git.command import ask, rows, run
from memcheck.git.repo import Repo
from memcheck.state import save


def literal(path: str) -> str:
    return f":(top,literal){path}"


def matching(folder: str, pattern: str) -> str:
    """Return the pathspec of a glob under a folder, in any letter case."""
    prefix = re.sub(r"[*?\[\\]", r"\\\g<0>", folder + "/") if folder else ""
    # The pattern must reach git as UTF-8, also where the locale cannot spell it.
    return f":(top,glob,icase){prefix}{os.fsdecode(pattern.encode())}"


def uncommitted(repo: Repo) -> set[str]:
    """Return the paths that are staged, edited or new."""
    listed = rows(repo, "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames")
    return {row[3:] for row in listed}


def tracked(repo: Repo, *pathspecs: str) -> list[str]:
    return rows(repo, "ls-files", "-z", "--", *pathspecs)


def modified(repo: Repo) -> list[str]:
    """Return the tracked files that differ from the index, or are gone from the disk."""
    return rows(repo, "ls-files", "-z", "--modified")


def untracked(repo: Repo) -> list[str]:
    return rows(repo, "ls-files", "-z", "--others", "--exclude-standard")


def outside_sparse_checkout(repo: Repo) -> set[str]:
    """Return the tracked files that a sparse checkout keeps off the disk."""
    if not (repo.git_dir / "info" / "sparse-checkout").exists():
        return set()
    return {row[2:] for row in rows(repo, "ls-files", "-z", "-t") if row.startswith("S ")}


def differing_from(repo: Repo, commit: str) -> list[str]:
    """Return the tracked paths whose content on disk is not the commit's."""
    return rows(repo, "diff", "--name-only", "--no-renames", "-z", commit, "--")


def tree_rows(repo: Repo, commit: str) -> list[str]:
    """Return "MODE TYPE ID", a tab and the path, for each file of a commit."""
    return rows(repo, "ls-tree", "-r", "-z", "--full-tree", commit)


def ignored_files(repo: Repo, pathspecs: Sequence[str]) -> list[str]:
    return rows(
        repo, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", *pathspecs
    )


def ignored_under(repo: Repo, folder: str) -> set[str]:
    """Return what git ignores in a folder. A folder that is ignored whole stands for its files."""
    arguments = ["--literal-pathspecs", "ls-files", "-z", "--others", "--ignored", "--directory"]
    listed = rows(repo, *arguments, "--exclude-standard", "--", folder or ".")
    return {path.rstrip("/") for path in listed}


def is_ignored(repo: Repo, path: str | Path) -> bool:
    """Return whether git ignores a path, which is never so of a tracked one."""
    return ask(repo, "check-ignore", "-q", "--", str(repo.root / path)) is not None


def would_be_ignored(repo: Repo, paths: Iterable[str]) -> set[str]:
    """Return the paths that git would ignore, whether or not they exist."""
    asked = b"".join(f"./{path}\0".encode(errors="surrogateescape") for path in paths)
    try:
        answer = run(repo, "check-ignore", "--no-index", "-z", "--stdin", stdin=asked)
    except MemcheckError:  # git fails to say "none", and where there is no work tree
        return set()
    return {path[2:] for path in answer.decode(errors="surrogateescape").split("\0")[:-1]}


def exclude(file: Path, patterns: Iterable[str]) -> None:
    """Add to `info/exclude` the patterns that it lacks."""
    listed = file.read_bytes() if file.exists() else b""
    if missing := [line for line in map(os.fsencode, patterns) if line not in listed.splitlines()]:
        gap = b"" if not listed or listed.endswith(b"\n") else b"\n"
        save(file, listed + gap + b"".join(line + b"\n" for line in missing))


def pattern_for(path: str) -> str:
    """Return the pattern that matches one path from the root. A line cannot hold a line end."""
    return "/" + re.sub(r"[*?\[\\ ]", r"\\\g<0>", path).replace("\n", "?")
