"""The scan itself. `scan` is all that the command, the Action and the hosts' hooks need."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from memcheck.gate.change import base_policy
from memcheck.gate.local import judge_disk, judge_uncommitted
from memcheck.gate.selection import without
from memcheck.gate.verdict import Verdict, combined, shown_path
from memcheck.guard.audit import GUARD_RULES, Audit, Signal
from memcheck.guard.score import Parts
from memcheck.guard.subject import find_subject
from memcheck.handoff import notes
from memcheck.handoff.age import Changed, index_change
from memcheck.rules.base import Context, Options
from memcheck.rules.finding import Finding
from memcheck.snapshot.base import join
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.locate import locate

if TYPE_CHECKING:
    from memcheck.guard.deep import Deep

_DAYS_TO_READ = 2


class Scan(NamedTuple):
    """The paths of findings are as the user sees them. Pass any other through `shown`.

    `problems` are the findings that raise the gap alert. `verdict` has all findings.
    """

    snapshot: DiskSnapshot
    now: datetime
    parts: Parts
    handoff: str | None
    changed: Changed | None
    missing_paths: int
    signals: Mapping[str, Signal]
    problems: Sequence[Finding]
    verdict: Verdict
    read_now: Sequence[str]
    folders: Sequence[notes.Folder]
    indexes: Mapping[str, Changed]
    deep: "Deep | None" = None

    @property
    def score(self) -> int:
        return self.parts.score

    @property
    def max(self) -> int:
        return self.parts.max

    @property
    def alert(self) -> bool:
        return bool(self.problems)

    @property
    def age(self) -> timedelta:
        return max(self.now - self.changed.time, timedelta()) if self.changed else timedelta()

    def shown(self, path: str) -> str:
        return shown_path(self.snapshot.root / path)

    def fails(self, strict: bool = False, min_score: int = 0) -> bool:
        return self.verdict.fails(strict) or self.score < min_score


def scan(path: Path, now: datetime, *, deep: bool = False, with_policy: bool = True) -> Scan:
    """Score the handoff under `path`. `with_policy` also judges the work that is not committed."""
    snapshot = locate(path)
    policy, notices = base_policy(snapshot)
    context, handoffs, handoff, root, is_workspace, _ = find_subject(snapshot, policy, now)
    audit = Audit(context, handoffs, now)
    if handoff:
        audit.check_handoff(handoff)
    elif is_workspace:
        audit.report_no_handoff(root)
    recent = audit.check_addenda(root)
    further = None
    if deep:
        from memcheck.guard.deep import look_deeper

        further = look_deeper(context.tree, root, handoff, recent, now)
        audit.report_unreferenced(further.orphans, further.older_addenda)
    verdict = Verdict(audit.findings, context.tree.stores, audit.excused, notices, policy)
    if with_policy:
        verdict = combined([verdict, _judge_work(snapshot, without(context.options, GUARD_RULES))])
    indexes = _indexes(context, root)
    return Scan(
        *(snapshot, now, audit.parts, handoff, audit.changed, audit.missing_paths, audit.signals),
        problems=Verdict(audit.problems).located(snapshot.root).findings,
        verdict=verdict.located(snapshot.root),
        read_now=list(dict.fromkeys([*_to_read(context, root, handoff, recent), *indexes])),
        folders=notes.list_folders(snapshot, context.tree, root),
        indexes={path: index_change(path, handoffs) for path in indexes},
        deep=further,
    )


def _judge_work(snapshot: DiskSnapshot, options: Options) -> Verdict:
    if snapshot.repo is None:
        return judge_disk(snapshot, options)
    return judge_uncommitted(snapshot.repo, options)._replace(stores=[])


def _to_read(context: Context, root: str, handoff: str | None, recent: Sequence[str]) -> list[str]:
    """The handoff, the addenda since the one before, and the last two days' notes."""
    dailies = notes.dailies(context.tree, root)
    days = list(dict.fromkeys(map(notes.day_of, dailies)))[:_DAYS_TO_READ]
    latest = [path for path in dailies if notes.day_of(path) in days]
    return list(filter(None, [handoff, *recent, *latest]))


def _indexes(context: Context, root: str) -> list[str]:
    indexes = [store.index_path for store in context.tree.stores if store.root == root]
    return list(filter(None, indexes or [context.tree.find(join(root, "memory/MEMORY.md"))]))
