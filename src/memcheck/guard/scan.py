"""The scan itself. `scan` is all that the command, the Action and the hosts' hooks need."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from memcheck.gate.config import base_policy
from memcheck.gate.engine import active_rules, run_rules, verdict_on
from memcheck.gate.local import judge_disk, judge_uncommitted
from memcheck.gate.options import only, without
from memcheck.gate.private_history import judge_losses
from memcheck.gate.tracked import exclusions
from memcheck.gate.verdict import Verdict, combined
from memcheck.guard.assessment import GUARD_RULES, Parts, Signal, assess
from memcheck.guard.subject import find_subject, with_ignored_notes
from memcheck.handoff import notes
from memcheck.handoff.audit import Audit, Changed, index_change
from memcheck.rules.base import Context, Finding, Options
from memcheck.snapshot.base import is_under, join
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.daily import day_of, newest_first
from memcheck.store.entries import Entry
from memcheck.store.layout import NOTE_FOLDERS
from memcheck.store.locate import locate
from memcheck.store.tree import Tree
from memcheck.text.printable import shown_path

_DAYS_TO_READ = 2


class Deep(NamedTuple):
    orphans: Sequence[str]
    older_addenda: Sequence[str]
    events: Sequence[Entry]


class ListedNote(NamedTuple):
    path: str
    size: int
    is_addendum: bool


class Scan(NamedTuple):
    """A scan's result. Findings' paths are as the user sees them: pass others through `shown`."""

    snapshot: DiskSnapshot
    now: datetime
    parts: Parts
    handoff: str | None
    changed: Changed | None
    missing_paths: int
    signals: Mapping[str, Signal]
    verdict: Verdict
    read_now: Sequence[str]
    # Each folder's notes: the dated ones first, from the newest.
    folders: Mapping[str, Sequence[ListedNote]]
    indexes: Mapping[str, Changed]
    deep: Deep | None = None

    @property
    def score(self) -> int:
        return self.parts.score

    @property
    def max(self) -> int:
        return self.parts.max

    @property
    def problems(self) -> list[Finding]:
        """The findings that raise the gap alert."""
        return [finding for finding in self.verdict.findings if finding.is_gap]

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
    snapshot = with_ignored_notes(locate(path))
    policy, notices = base_policy(snapshot)
    context, handoffs, handoff, root = find_subject(snapshot, policy, now)
    audit = Audit(handoffs, handoff, root, now, deep=deep)
    parts, missing_paths, signals, verdict = assess(audit, context)
    verdict = verdict._replace(notices=notices, policy=policy)
    if excluded := _excluded(snapshot, context):
        verdict = verdict._replace(findings=[*excluded, *verdict.findings])
        parts = parts.less_for(excluded)
    if with_policy:
        verdict = combined([verdict, _judge_work(snapshot, without(context.options, GUARD_RULES))])
    if deep:
        verdict = combined([verdict, _outgrown(context)])
    indexes = _indexes(context, root)
    left_out = {found.path for found in excluded if found.severity == "error"}
    to_read = _to_read(context, root, handoff, audit.recent_addenda)
    return Scan(
        snapshot=snapshot,
        now=now,
        parts=parts,
        handoff=handoff,
        changed=audit.changed,
        missing_paths=missing_paths,
        signals=signals,
        verdict=verdict.located(snapshot.root),
        read_now=[path for path in dict.fromkeys([*to_read, *indexes]) if path not in left_out],
        folders=_listing(snapshot, context.tree, root),
        indexes={path: index_change(path, handoffs) for path in indexes},
        deep=_deeper(audit) if deep else None,
    )


def _excluded(snapshot: DiskSnapshot, context: Context) -> list[Finding]:
    """Return what OpenClaw leaves out of prompts, or soon will."""
    if context.policy.levels.get("host-truncation") == "off":
        return []
    return [found for it in context.tree.stores for found in exclusions(snapshot.root, it.root)]


def _deeper(audit: Audit) -> Deep:
    from memcheck.guard.deep import unrecorded_events

    events = unrecorded_events(audit.handoffs.tree, audit.root, audit.now)
    return Deep(audit.orphans, audit.older_addenda, list(events))


def _outgrown(context: Context) -> Verdict:
    options = only(context.options, ["stale-reference"])._replace(looks_back_for=("paths", "names"))
    context = context._replace(options=options)
    return verdict_on(run_rules(active_rules(context.policy, options), context), context)


def _judge_work(snapshot: DiskSnapshot, options: Options) -> Verdict:
    if snapshot.repo is None:
        return judge_disk(snapshot, options)
    work, wiped = judge_uncommitted(snapshot.repo, options), judge_losses(snapshot, options)
    told = {found.path for found in wiped.findings}  # That hint brings back what git has, too.
    found = [it for it in work.findings if not (it.rule == "entry-loss" and it.path in told)]
    return work._replace(stores=[], findings=[*wiped.findings, *found])


def _to_read(context: Context, root: str, handoff: str | None, recent: Sequence[str]) -> list[str]:
    """Return the handoff, the addenda since the one before, and the last two days' notes."""
    dailies = notes.dailies(context.tree, root)
    days = list(dict.fromkeys(map(day_of, dailies)))[:_DAYS_TO_READ]
    latest = [path for path in dailies if day_of(path) in days]
    return list(filter(None, [handoff, *recent, *latest]))


def _indexes(context: Context, root: str) -> list[str]:
    indexes = [store.index_path for store in context.tree.stores if store.root == root]
    return list(filter(None, indexes or [context.tree.find(join(root, "memory/MEMORY.md"))]))


def _listing(snapshot: DiskSnapshot, tree: Tree, root: str) -> dict[str, list[ListedNote]]:
    flagged = set(notes.addenda(tree, root))
    stores = [store for store in tree.stores if is_under(store.root, root)]
    folders = [join(root, name) for name in NOTE_FOLDERS]
    folders += [store.root for store in stores if store.kind != "workspace"]
    listed: dict[str, list[ListedNote]] = {}
    for folder in dict.fromkeys(folders):
        paths = [path for path in snapshot.files if is_under(path, folder)]
        if not folder:  # a store at the root shares its folder with all the rest
            paths = [path for path in paths if path in tree.roles]
        for path in newest_first(paths):
            note = ListedNote(path, _size(snapshot, path), path in flagged)
            listed.setdefault(folder, []).append(note)
    return listed


def _size(snapshot: DiskSnapshot, path: str) -> int:
    try:
        return (snapshot.root / path).lstat().st_size
    except OSError:
        return 0
