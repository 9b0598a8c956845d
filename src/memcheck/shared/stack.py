"""Commits made on top of another without touching the work tree. The gate judges each first."""

import os
import re
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.change import Proposal, base_policy, judge_change, judge_message
from memcheck.gate.local import in_repo
from memcheck.gate.verdict import Verdict, combined
from memcheck.gate.writer import RefusedError
from memcheck.git.log import Commit
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.rules.table import RULES
from memcheck.shared.clone import Clone
from memcheck.shared.edits import REGULAR_MODE, Write
from memcheck.shared.merge import Clash, merge_edits
from memcheck.shared.pages import family_of
from memcheck.shared.split import split_family
from memcheck.snapshot.overlay import Overlay

BOTH_CHANGED = Phrase(
    "{path} was changed on the remote too, and it holds no entries to merge.",
    "{path} 在远程仓库中也被修改了，而它没有可以合并的条目。",
)


class NotStoredError(MemcheckError):
    """git could not store a commit, as on a full disk. That is no fault of the write."""


class Result(NamedTuple):
    """What a write makes of the files. None deletes one."""

    files: Mapping[str, bytes | None]
    modes: Mapping[str, str] = {}
    clashes: tuple[Clash, ...] = ()


class Stack:
    """`remote` is the commit whose policy judges. Without `warnings`, only errors are sought."""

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
                split_family(pages, family_of(edit.path) or "", self.policy.limits.file_lines)
            elif edit.kind == "file":
                content = (
                    None if edit.after is None else edit.after.encode(errors="surrogateescape")
                )
                theirs = pages.snapshot.files.get(edit.path)
                if content == (theirs and pages.snapshot.read(edit.path)):
                    continue
                if theirs != edit.before:
                    raise MemcheckError(BOTH_CHANGED(path=edit.path))
                files[edit.path] = content
        modes = {edit.path: edit.mode for edit in write.edits}
        return Result(files | pages.changed(), modes, tuple(clashes))

    def judge(self, write: Write, result: Result) -> Verdict:
        """The warnings. Raises RefusedError."""
        parent = self.clone.snapshot(self.tip)
        parents = (self.tip,) if self.tip else ()
        commit = Commit("", parents, write.author, write.email, write.date, write.message)
        after = Overlay(parent, result.files)
        proposal = Proposal(after, [parent], commit, revisions=(None, self.tip))
        verdict = judge_change(proposal, self._options, self.policy)
        verdict = combined([verdict, judge_message(commit, self._options, self.policy)])
        if verdict.errors:
            raise RefusedError(verdict)
        return verdict

    def add(self, write: Write, result: Result | None = None, made: str | None = None) -> Verdict:
        """Judge and commit a write, unless it changes nothing. `made` is its commit, if it has one."""
        result = result or self.result_of(write)
        if not result.files:
            return Verdict()
        verdict = self.judge(write, result)
        self.tip = made or self._commit(write, result)
        self.commits.append(self.tip)
        for clash in result.clashes:
            self.clone.notice(clash.notice)
        return verdict

    def _commit(self, write: Write, result: Result) -> str:
        """fast-import needs no index and, its branch being reset at the end, takes no lock."""
        lines = [
            b"commit refs/memcheck/none\nmark :1",
            b"author " + _signature(write, datetime.fromisoformat(write.date)),
            b"committer " + _signature(write, self.clone.now),
            _data(write.message.rstrip().encode(errors="replace") + b"\n"),
            *([b"from " + self.tip.encode()] if self.tip else []),
        ]
        for path, content in result.files.items():
            name = b'"%b"' % re.sub(rb'["\\\n]', lambda c: b"\\%03o" % ord(c[0]), os.fsencode(path))
            if content is None:
                lines.append(b"D " + name)
            else:
                mode = result.modes.get(path, REGULAR_MODE).encode()
                lines += [b"M %b inline %b" % (mode, name), _data(content)]
        lines += [b"\nget-mark :1\nreset refs/memcheck/none\n\ndone\n"]
        command = ("-c", "core.fsync=committed", "fast-import", "--quiet", "--done")
        try:
            return self.clone.repo.run(*command, stdin=b"\n".join(lines)).decode().strip()
        except MemcheckError as error:
            raise NotStoredError(error.phrase) from None


def _data(content: bytes) -> bytes:
    return b"data %d\n%b" % (len(content), content)


def _signature(write: Write, moment: datetime) -> bytes:
    name, email = (re.sub("[<>\n]", "", part) for part in (write.author, write.email))
    when = f"{max(int(moment.timestamp()), 0)} {moment.strftime('%z')[:5]}"
    return f"{name} <{email}> {when}".encode(errors="replace")
