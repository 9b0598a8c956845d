"""Commits made on top of another without touching the work tree. The gate judges each first."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.admit import RefusedError, approve
from memcheck.gate.change import Proposal, judge_message
from memcheck.gate.config import base_policy
from memcheck.gate.options import in_repo
from memcheck.gate.verdict import Verdict
from memcheck.git.log import Commit
from memcheck.git.writing import store_commit
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.rules.table import RULES
from memcheck.shared.checkout import move_to
from memcheck.shared.clone import Clone
from memcheck.shared.merge import Write, merge_edits
from memcheck.shared.pages import family_of
from memcheck.shared.split import split_family
from memcheck.snapshot.overlay import Overlay

BOTH_CHANGED = Phrase(
    "{path} was changed on the remote too, and it holds no entries to merge.",
    "{path} 在远程仓库中也被修改了，而它没有可以合并的条目。",
)


class NotStoredError(MemcheckError):
    """The error when git cannot store a commit, as on a full disk: no fault of the write."""


class Result(NamedTuple):
    """What a write makes of the files. None deletes one."""

    files: Mapping[str, bytes | None]
    modes: Mapping[str, str] = {}
    clashes: Sequence[Phrase] = ()


class Stack:
    """New commits, judged by the policy at `remote`. Without `warnings`, only errors count."""

    def __init__(
        self, clone: Clone, base: str | None, remote: str | None, *, warnings: bool = False
    ) -> None:
        self.clone = clone
        self.tip = base
        self.commits: list[str] = []
        self.policy = base_policy(clone.snapshot(remote))[0]
        levels = {rule.id: rule.severity for rule in RULES.values()} | dict(self.policy.levels)
        errors = frozenset(rule for rule, level in levels.items() if level == "error")
        self._options = in_repo(Options(None if warnings else errors, clone.now), clone.repo)

    def result_of(self, write: Write) -> Result:
        pages = self.clone.pages(self.tip)
        clashes = merge_edits(pages, write.edits, self.clone.agent)
        files: dict[str, bytes | None] = {}
        for edit in write.edits:
            if edit.kind == "split":
                split_family(pages, family_of(edit.path), self.policy.limits.file_lines)
            elif edit.kind == "file":
                text = edit.after
                content = None if text is None else text.encode(errors="surrogateescape")
                theirs = pages.snapshot.files.get(edit.path)
                if content == (theirs and pages.snapshot.read(edit.path)):
                    continue
                if theirs != edit.before:
                    raise MemcheckError(BOTH_CHANGED(path=edit.path))
                files[edit.path] = content
        modes = {edit.path: edit.mode for edit in write.edits}
        return Result(files | pages.changed(), modes, clashes)

    def judge(self, write: Write, result: Result) -> Verdict:
        """Return a write's warnings, or raise RefusedError."""
        parent = self.clone.snapshot(self.tip)
        after = Overlay(parent, result.files)
        proposal = Proposal(after, [parent], self._header(write), revisions=(None, self.tip))
        return approve(proposal, self._options, self.policy)

    def add(self, write: Write, result: Result | None = None, made: str | None = None) -> Verdict:
        """Judge and commit a write, if it changes anything. `made` is its commit, if it has one."""
        result = result or self.result_of(write)
        verdict = self.judge(write, result) if result.files else Verdict()
        self.put(write, result, made)
        return verdict

    def judge_together(self, writes: Sequence[Write], results: Sequence[Result]) -> None:
        """Raise RefusedError unless every message passes, and what the writes come to."""
        for write in writes:
            verdict = judge_message(self._header(write), self._options, self.policy)
            if verdict.errors:
                raise RefusedError(verdict)
        files = {path: data for result in results for path, data in result.files.items()}
        self.judge(writes[-1], Result(files))

    def put(self, write: Write, result: Result, made: str | None) -> None:
        """Commit a write that has been judged, if it changes anything."""
        if result.files:
            self.tip = made or self._commit(write, result)
            self.commits.append(self.tip)
            for clash in result.clashes:
                self.clone.notice(clash)

    def has_as_at(self, commit: str | None, paths: Collection[str]) -> bool:
        """Return whether these files, and the rest of their families, are as in that commit."""
        was, now = self.clone.snapshot(commit).files, self.clone.snapshot(self.tip).files
        families = set(map(family_of, paths)) - {""}
        watched = {path for path in (*was, *now) if family_of(path) in families} | {*paths}
        return all(was.get(path) == now.get(path) for path in watched)

    def keep(self) -> None:
        """Make the commits pending writes. From here on no kill loses them."""
        move_to(self.clone, self.tip, self.clone.synced)
        self.clone.pending += self.commits

    def _header(self, write: Write) -> Commit:
        parents = (self.tip,) if self.tip else ()
        return Commit("", parents, write.author, write.email, write.date, write.message)

    def _commit(self, write: Write, result: Result) -> str:
        header, clone = self._header(write), self.clone
        try:
            return store_commit(clone.repo, header, clone.now, result.files, result.modes)
        except MemcheckError as error:
            raise NotStoredError(error.phrase) from None
