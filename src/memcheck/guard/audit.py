"""Turning what is known of a handoff and its notes into findings, problems and a score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from memcheck.gate.engine import labelled, verdict_on
from memcheck.git.history import LoggedCommit
from memcheck.guard.score import NO_HANDOFF, STALE, parts_for, worst
from memcheck.handoff import notes
from memcheck.handoff.age import REFRESH, Changed, check_later_commits, last_change
from memcheck.handoff.verify_commits import Agreement, Check, check_counts, check_hashes
from memcheck.handoff.verify_paths import missing_paths
from memcheck.handoff.versions import Handoff, Handoffs
from memcheck.phrase import Phrase
from memcheck.rules.base import Context
from memcheck.rules.finding import Finding
from memcheck.rules.table import RULES
from memcheck.snapshot.base import join

GUARD_RULES = frozenset(rule for rule in RULES if rule.startswith(("handoff-", "note-")))
DEFAULT_NAME = "SESSION-HANDOFF.md"

MISSING = Phrase(
    "This workspace has no handoff, so nothing says where the last session stopped.",
    "这个工作区没有交接文档，无法知道上次会话停在哪里。",
)
WRITE_ONE = Phrase(
    "Run `memcheck handoff` to draft one, then add what was decided and what comes next.",
    "请运行 `memcheck handoff` 起草一份，再补上做过的决定和下一步。",
)
TOO_OLD = Phrase(
    "The handoff was last changed {age} ago, which is over 24 hours.",
    "交接文档上次更新于 {age}前，已超过 24 小时。",
)
UNREFERENCED = Phrase(
    "The addendum {name} exists, but nothing references it.",
    "追加记录 {name} 存在，但未被任何文件引用。",
)
READ_IT = Phrase(
    "Read {name} now, then name it in the handoff (`memcheck handoff` does).",
    "请立即读取 {name}，并把它写进交接文档（`memcheck handoff` 会代劳）。",
)
ORPHAN = Phrase(
    "No index, handoff or note leads to {name}.", "没有任何索引、交接文档或笔记指向 {name}。"
)
LINK_IT = Phrase(
    "Link it from MEMORY.md, or move it to an archive folder.",
    "请在 MEMORY.md 中链接它，或把它移到归档文件夹。",
)
_MINUTES = Phrase("{count} {count:minute|minutes}", "{count} 分钟")
_HOURS = Phrase("{count} {count:hour|hours}", "{count} 小时")
_DAYS = Phrase("{count} days", "{count} 天")


class Signal(NamedTuple):
    """One of the three comparisons with git."""

    level: Agreement
    checks: Sequence[Check]


def duration(age: timedelta) -> Phrase:
    minutes = int(age.total_seconds() // 60)
    if minutes < 60:
        return _MINUTES(count=minutes)
    return _HOURS(count=minutes // 60) if age.days < 2 else _DAYS(count=age.days)


class Audit:
    """An inline exception takes a claim out of the score. A rule that is off is only silent."""

    def __init__(self, context: Context, handoffs: Handoffs, now: datetime) -> None:
        self._context = context
        self._handoffs = handoffs
        self._now = now
        self._handoff: Handoff | None = None
        self.findings: list[Finding] = []
        self.problems: list[Finding] = []
        self.excused: Counter[str] = Counter()
        self.parts = NO_HANDOFF
        self.changed: Changed | None = None
        self.missing_paths = 0
        self.signals: dict[str, Signal] = {}

    def report_no_handoff(self, root: str) -> None:
        finding = Finding(join(root, DEFAULT_NAME), 1, MISSING, WRITE_ONE)
        self._report(self._standing("handoff-missing", [finding]), alert=True)

    def check_handoff(self, path: str) -> None:
        self._handoff = handoff = self._handoffs.open(path)
        self.changed = last_change(handoff, self._handoffs, self._now)
        missing = self._standing("handoff-path", missing_paths(handoff))
        self.missing_paths = len(missing)
        self._report(missing, alert=True)
        level = self._compare_with_git(handoff, self.changed) if handoff.repo else None
        age = self._now - self.changed.time
        if age > STALE:
            stale = Finding(path, 1, TOO_OLD(age=duration(age)), REFRESH, whole_file=True)
            self._report(self._standing("handoff-stale", [stale]))
        self.parts = parts_for(len(missing), age, level)

    def _compare_with_git(self, handoff: Handoff, changed: Changed) -> Agreement:
        hashes = self._unexcused("handoff-commit", check_hashes(handoff))
        if sum(check.finding is not None for check in hashes) > 1:
            hashes = [it._replace(level="major") if it.finding else it for it in hashes]
        later = check_later_commits(handoff, changed)
        for name, checks in (
            ("counts", self._unexcused("handoff-count", check_counts(handoff))),
            ("hashes", hashes),
            ("later_commits", self._unexcused("handoff-stale", [later])),
        ):
            self.signals[name] = Signal(worst(check.level for check in checks), checks)
            for check in checks:
                self._report(filter(None, [check.finding]), alert=check.level == "major")
        return worst(signal.level for signal in self.signals.values())

    def check_addenda(self, root: str) -> list[str]:
        """Report the unreferenced among the addenda since the previous handoff, and return all."""
        tree, path = self._context.tree, self._handoff.path if self._handoff else None
        recent = notes.addenda(tree, root)
        if recent:
            until = min(self.changed.time, self._now) if self.changed else self._now
            recent = notes.changed_since(recent, self._handoffs, self._previous(), until)
        lost = notes.unreferenced(recent, tree, root, path)
        self._report_notes(lost, UNREFERENCED, READ_IT, alert=True)
        return recent

    def _previous(self) -> LoggedCommit | None:
        if self._handoff is None or self.changed is None:
            return None
        versions = self._handoff.versions[self.changed.step is not None :]
        return versions[0].step if versions else None

    def report_unreferenced(self, orphans: Sequence[str], addenda: Sequence[str]) -> None:
        self._report_notes(orphans, ORPHAN, LINK_IT)
        self._report_notes(addenda, UNREFERENCED, LINK_IT)

    def _report_notes(
        self, paths: Sequence[str], message: Phrase, hint: Phrase, alert: bool = False
    ) -> None:
        findings = [
            Finding(path, 1, message(name=path), hint(name=path), keys=(path,), whole_file=True)
            for path in paths
        ]
        self._report(self._standing("note-unreferenced", findings), alert)

    def _standing(self, rule: str, findings: Iterable[Finding]) -> list[Finding]:
        verdict = verdict_on(list(labelled(RULES[rule], findings, self._context)), self._context)
        self.excused.update(verdict.excused)
        return list(verdict.findings)

    def _unexcused(self, rule: str, checks: Iterable[Check]) -> list[Check]:
        kept = []
        for check in checks:
            if check.finding is None:
                kept.append(check)
            elif standing := self._standing(rule, [check.finding]):
                kept.append(check._replace(finding=standing[0]))
        return kept

    def _report(self, findings: Iterable[Finding], alert: bool = False) -> None:
        levels = self._context.policy.levels
        shown = [finding for finding in findings if levels.get(finding.rule) != "off"]
        self.findings += shown
        if alert:
            self.problems += shown
