"""What history says about a handoff. Every walk is bounded, so a long history costs no more."""

import os
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.git.repo import Repo

# How many commits back a question is pursued.
HORIZON = 1000

# The user's settings must not change what is listed, or how.
_LOG = (
    *("-c", "log.follow=false", "log", "-z", "--root", "--no-renames", "--no-relative"),
    *("--no-show-signature", "--no-color", "--no-notes", "--encoding=UTF-8"),
    "--format=%x00%H %cI %aI %P%n%s",
)


class LoggedCommit(NamedTuple):
    """A commit. `paths` are the files that it changed, among those that were asked about."""

    id: str
    time: datetime
    authored: datetime
    parents: tuple[str, ...]
    subject: str
    paths: tuple[str, ...] = ()

    @property
    def short(self) -> str:
        return self.id[:10]


class History:
    """The commits up to `tip`. Lists of them are newest first."""

    def __init__(self, repo: Repo, tip: str) -> None:
        self.repo = repo
        self.tip = tip
        self._answers: dict[tuple[str, ...], list[LoggedCommit]] = {}
        self._edges: dict[str, LoggedCommit | None] = {}

    def steps(self, *revisions: str, limit: int = HORIZON) -> list[LoggedCommit]:
        return self._log(f"--max-count={limit}", *revisions, "--")

    def edge(self, start: str) -> LoggedCommit | None:
        """The first commit past the horizon, if history goes that far."""
        if start not in self._edges:
            self._edges[start] = next(iter(self.steps(f"--skip={HORIZON}", start, limit=1)), None)
        return self._edges[start]

    def changes(self, start: str, pathspecs: Sequence[str], limit: int) -> list[LoggedCommit]:
        """The latest commits within the horizon of `start` that changed any of the paths."""
        bound = [f"^{edge.id}"] if (edge := self.edge(start)) else []
        return self.changes_in([start, *bound], pathspecs, limit)

    def changes_in(
        self, revisions: Sequence[str], pathspecs: Sequence[str], limit: int = HORIZON
    ) -> list[LoggedCommit]:
        return self._log(f"--max-count={limit}", "--name-only", "-c", *revisions, "--", *pathspecs)

    def _log(self, *arguments: str) -> list[LoggedCommit]:
        if arguments not in self._answers:
            self._answers[arguments] = _parse(self.repo.run(*_LOG, *arguments))
        return self._answers[arguments]

    def content(self, commit: str, path: str) -> bytes:
        """A file as of a commit. One that was not there is empty."""
        answer = self.repo.run("cat-file", "--batch", stdin=os.fsencode(f"{commit}:{path}\n"))
        return answer.partition(b"\n")[2][:-1]

    def unknown(self, hashes: Sequence[str]) -> set[str]:
        """Those that name no object."""
        asked = "".join(f"{name}\n" for name in hashes).encode()
        answers = self.repo.run("cat-file", "--batch-check", stdin=asked).decode().splitlines()
        return {row.split()[0] for row in answers if row.endswith(" missing")}

    def fixed_commit(self, name: str) -> str | None:
        """The commit that a hash or a tag names. A branch has moved since it was cited."""
        is_hash = re.fullmatch(r"[0-9a-fA-F]{7,64}(?:[~^]\d*)?", name)
        return self.repo.commit_id(name if is_hash else f"refs/tags/{name}")

    @cached_property
    def cut(self) -> frozenset[str]:
        """The commits of a shallow clone whose parents were not fetched."""
        if not self.repo.is_shallow:
            return frozenset()
        listed = self.repo.git_path("shallow").read_text(encoding="ascii").split()
        return frozenset(
            commit
            for commit in listed
            if "\nparent " in (self.repo.ask("cat-file", "commit", commit) or "").split("\n\n")[0]
        )

    def is_cut(self, steps: Iterable[LoggedCommit]) -> bool:
        return any(not step.parents and step.id in self.cut for step in steps)


def _parse(output: bytes) -> list[LoggedCommit]:
    steps: list[LoggedCommit] = []
    paths: list[list[str]] = []
    for field in output.split(b"\0"):
        if found := re.match(rb"([0-9a-f]{40,64}) (\S*) (\S*) ([0-9a-f ]*)\n(.*)", field):
            commit, time, authored, parents, subject = (
                part.decode(errors="replace") for part in found.groups()
            )
            steps.append(
                LoggedCommit(commit, _time(time), _time(authored), (*parents.split(),), subject)
            )
            paths.append([])
        elif paths and field.strip():
            paths[-1].append(os.fsdecode(field.removeprefix(b"\n")))
    return [step._replace(paths=tuple(names)) for step, names in zip(steps, paths, strict=True)]


def _time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:  # imported histories hold empty dates and impossible zones
        return datetime.fromisoformat("1970-01-02T00:00:00+00:00")


def literal(path: str) -> str:
    return f":(top,literal){path}"


def matching(folder: str, pattern: str) -> str:
    """The pathspec of a glob under a folder, in any letter case."""
    prefix = re.sub(r"[*?\[\\]", r"\\\g<0>", folder + "/") if folder else ""
    # The pattern must reach git as UTF-8, also where the locale cannot spell it.
    return f":(top,glob,icase){prefix}{os.fsdecode(pattern.encode())}"


def uncommitted(repo: Repo) -> set[str]:
    """The paths that are staged, edited or new."""
    rows = repo.run("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames")
    return {row[3:] for row in os.fsdecode(rows).split("\0") if row}


def all_files(repo: Repo) -> list[str]:
    listing = repo.run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return os.fsdecode(listing).split("\0")[:-1]


def ignored_files(repo: Repo, pathspecs: Sequence[str]) -> list[str]:
    listing = repo.run(
        "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", *pathspecs
    )
    return os.fsdecode(listing).split("\0")[:-1]


def ignored(repo: Repo, paths: Iterable[str]) -> set[str]:
    """Those that git would ignore, whether or not they exist."""
    asked = b"".join(f"./{path}\0".encode(errors="surrogateescape") for path in paths)
    try:
        answer = repo.run("check-ignore", "--no-index", "-z", "--stdin", stdin=asked)
    except MemcheckError:  # git fails to say "none", and where there is no work tree
        return set()
    return {path[2:] for path in answer.decode(errors="surrogateescape").split("\0")[:-1]}
