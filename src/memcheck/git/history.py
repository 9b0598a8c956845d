"""What a rule may ask of a repository. Every walk is bounded, so a long history costs no more."""

import os
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.git.command import ask, attempt, rows, run
from memcheck.git.files import literal, tracked, tree_rows, uncommitted, untracked, would_be_ignored
from memcheck.git.log import LOG_OPTIONS
from memcheck.git.repo import Repo, clean_environment

# How many commits back a question is pursued.
HORIZON = 1000

_LOG = ["-c", "log.follow=false", "log", "--format=%x00%H %cI %aI %P%n%s", *LOG_OPTIONS]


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
        self._repo = repo
        self.tip = tip
        self._answers: dict[tuple[str, ...], list[LoggedCommit]] = {}
        self._edges: dict[str, LoggedCommit | None] = {}

    def steps(
        self,
        *revisions: str,
        limit: int = HORIZON,
        skip: int = 0,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> list[LoggedCommit]:
        """Return the commits of these revisions. A negative limit is none."""
        return self._log(
            f"--max-count={limit}", f"--skip={skip}", *_period(since, until), *revisions, "--"
        )

    def first_parents(self) -> list[LoggedCommit]:
        """Return the branch's own line of commits, without those that merges brought."""
        return self._log(f"--max-count={HORIZON}", "--first-parent", self.tip, "--")

    def files_at(self, commit: str) -> set[str]:
        return {row.partition("\t")[2] for row in tree_rows(self._repo, commit)}

    def edge(self, start: str) -> LoggedCommit | None:
        """Return the first commit past the horizon, if history goes that far."""
        if start not in self._edges:
            self._edges[start] = next(iter(self.steps(start, limit=1, skip=HORIZON)), None)
        return self._edges[start]

    def changes(self, start: str, pathspecs: Sequence[str], limit: int) -> list[LoggedCommit]:
        """Return the latest commits within the horizon of `start` that changed any path."""
        return self.changes_in(self._within_horizon(start), pathspecs, limit)

    def _within_horizon(self, start: str) -> list[str]:
        return [start, f"^{edge.id}"] if (edge := self.edge(start)) else [start]

    def changes_in(
        self,
        revisions: Sequence[str],
        pathspecs: Sequence[str],
        limit: int = HORIZON,
        since: datetime | None = None,
    ) -> list[LoggedCommit]:
        """Return the commits of these revisions that changed any of the paths."""
        options = [f"--max-count={limit}", "--name-only", "-c", *_period(since, None)]
        return self._log(*options, *revisions, "--", *pathspecs)

    def removals(self) -> list[LoggedCommit]:
        """Return the commits within the horizon that removed or renamed files, with those."""
        return self._log("--diff-filter=D", "--name-only", *self._within_horizon(self.tip), "--")

    def renames_in(self, commit: str | None) -> dict[str, str]:
        """Return what a commit renamed, or with None the work since the tip, by old path."""
        sides = ["diff-tree", "-r", f"{commit}^", commit] if commit else ["diff-index", self.tip]
        # A clone may lack the old contents, and then the files are only known to be gone.
        found = ask(self._repo, *sides, "-z", "-M", "--name-status", "--diff-filter=R", "--")
        fields = (found or "").split("\0")
        return dict(zip(fields[1::3], fields[2::3], strict=False))

    def blame(self, path: str) -> list[str]:
        """Return the commit that wrote each line of a file, through moves and new indents."""
        options = ["--porcelain", "-w", "-M", "--no-textconv", "--no-ignore-revs-file"]
        # In a clone that lacks the old contents there is no answer, and so no proof.
        output = attempt(self._repo, "blame", *options, self.tip, "--", path).stdout
        return [it.decode() for it in re.findall(rb"(?m)^([0-9a-f]{40,64}) \d+ \d+", output)]

    def lines_with(self, commit: str | None, words: Sequence[str], pathspecs: Sequence[str]) -> str:
        """Return the lines of text files that have any of the words, at a commit or on disk."""
        options = ["-h", "-I", "-w", "-F", "--no-color", "--no-line-number", "--no-column"]
        arguments = [*options, "-f", "-", commit or "--untracked", "--", *pathspecs]
        # The status is 1 where there are none.
        done = attempt(self._repo, "grep", *arguments, stdin="\n".join(words).encode())
        return done.stdout.decode(errors="replace")

    def _log(self, *arguments: str) -> list[LoggedCommit]:
        if arguments not in self._answers:
            self._answers[arguments] = _parse(run(self._repo, *_LOG, *arguments))
        return self._answers[arguments]

    def content(self, commit: str, path: str) -> bytes:
        """Return a file as of a commit. One that was not there is empty."""
        answer = run(self._repo, "cat-file", "--batch", stdin=os.fsencode(f"{commit}:{path}\n"))
        return answer.partition(b"\n")[2][:-1]

    def unknown(self, hashes: Sequence[str]) -> set[str]:
        """Return the hashes that name no object."""
        asked = "".join(f"{name}\n" for name in hashes).encode()
        answers = run(self._repo, "cat-file", "--batch-check", stdin=asked).decode().splitlines()
        return {row.split()[0] for row in answers if row.endswith(" missing")}

    def fixed_commit(self, name: str) -> str | None:
        """Return the commit that a hash or a tag names. Not a branch's: it has moved since."""
        is_hash = re.fullmatch(r"[0-9a-fA-F]{7,64}(?:[~^]\d*)?", name)
        return self._repo.commit_id(name if is_hash else f"refs/tags/{name}")

    @cached_property
    def cut(self) -> frozenset[str]:
        """The commits of a shallow clone whose parents were not fetched."""
        if not self._repo.is_shallow:
            return frozenset()
        listed = self._repo.git_path("shallow").read_text(encoding="ascii").split()
        return frozenset(filter(self._repo.has_parent, listed))

    def is_cut(self, steps: Iterable[LoggedCommit]) -> bool:
        return any(not step.parents and step.id in self.cut for step in steps)


class _Folder(NamedTuple):
    root: Path
    environment: dict[str, str]


def last_commits(top: Path, paths: Sequence[str]) -> dict[str, tuple[str, datetime]]:
    """Return each file's blob and when it was written, by one command. If that fails, none."""
    folder = _Folder(top, clean_environment() | {"GIT_NO_LAZY_FETCH": "1"})
    options = ["--format=%x00%aI", "--raw", "--no-abbrev", "--ignore-missing", *LOG_OPTIONS]
    selection = ["HEAD", f"^HEAD~{HORIZON}", "--", *map(literal, paths)]
    try:
        output = ask(folder, "-c", "log.follow=false", "log", *options, *selection) or ""
    except MemcheckError:
        return {}
    found: dict[str, tuple[str, datetime]] = {}
    for time, changes in re.findall(r"\0([^\0]*)\0\n((?::[^\0]+\0[^\0]+\0)+)", output):
        for blob, path in re.findall(r" (\w+) \w\0([^\0]+)\0", changes):
            found.setdefault(path, (blob, _time(time)))
    return found


def _period(since: datetime | None, until: datetime | None) -> list[str]:
    bounds = (("--max-age", since), ("--min-age", until))
    return [f"{option}={max(int(moment.timestamp()), 0)}" for option, moment in bounds if moment]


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


class RepoFacts:
    """A repository as rules see it: they can ask, but run no command and write nothing."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self.has_work_tree = repo.has_work_tree

    def history(self, revision: str | None) -> History | None:
        """Return the commits up to a revision, or up to HEAD. None before the first commit."""
        tip = revision or self._repo.head
        return History(self._repo, tip) if tip else None

    def uncommitted(self) -> set[str]:
        return uncommitted(self._repo) if self.has_work_tree else set()

    def all_files(self) -> list[str]:
        return [*tracked(self._repo), *untracked(self._repo)]

    def files_on_disk(self) -> set[str]:
        """Return all files but the ignored ones, and the tracked ones that have been deleted."""
        return set(self.all_files()).difference(rows(self._repo, "ls-files", "-z", "--deleted"))

    def would_ignore(self, paths: Iterable[str]) -> set[str]:
        return would_be_ignored(self._repo, paths)
