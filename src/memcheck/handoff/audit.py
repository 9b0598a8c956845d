"""All that `guard` holds against a workspace's handoff and its notes."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from memcheck.git.files import literal
from memcheck.git.history import HORIZON, LoggedCommit
from memcheck.handoff.notes import addenda, changed_since, unreferenced
from memcheck.handoff.path_claims import Citation
from memcheck.handoff.verify_commits import Agreement, Check, check_counts, check_hashes
from memcheck.handoff.verify_paths import missing_paths
from memcheck.handoff.versions import Handoff, Handoffs
from memcheck.phrase import Excerpt, Phrase
from memcheck.snapshot.base import is_under
from memcheck.store.daily import day_of
from memcheck.store.reach import unreached_topics
from memcheck.store.roles import Role, is_archived

# A shorter subject, such as "fix", is in any text by chance.
_DISTINCTIVE_SUBJECT_BYTES = 12
STALE = timedelta(hours=24)
_SECOND = timedelta(seconds=1)
NONE_SINCE = Phrase("The handoff misses no later commit.", "交接文档之后没有未记录的提交。")
UNMENTIONED = Phrase(
    "{count}{more} {count:commit|commits} since the handoff {count:is|are} not in it, the latest "
    'being {hash} "{subject}".',
    "交接文档之后有 {count}{more} 次提交未被记录，最近一次是 {hash}“{subject}”。",
)
UNDATED = Phrase(
    "This shallow clone does not reach the handoff's last change.",
    "这个浅克隆的历史不包含交接文档的最近一次改动。",
)


class Changed(NamedTuple):
    """When a file changed. `step` is None for its own time. If not `exact`, it may be older."""

    time: datetime
    step: LoggedCommit | None = None
    exact: bool = True


class Audit:
    """The facts about the current handoff under `root`, each worked out when first asked for.

    With `deep`, old addenda and loose notes are looked for too.
    """

    def __init__(
        self, handoffs: Handoffs, path: str | None, root: str, now: datetime, *, deep: bool
    ) -> None:
        self.handoffs, self.root, self.now, self.deep = handoffs, root, now, deep
        self.handoff = handoffs.open(path) if path else None
        self._tree, self.path = handoffs.tree, path or ""

    @property
    def lacks_handoff(self) -> bool:
        """Whether this is a workspace, which should have one, and has none."""
        return not self.handoff and any(store.kind == "workspace" for store in self._tree.stores)

    @cached_property
    def changed(self) -> Changed | None:
        return last_change(self.handoff, self.handoffs, self.now) if self.handoff else None

    @property
    def age(self) -> timedelta:
        return self.now - self.changed.time if self.changed else timedelta()

    @property
    def is_stale(self) -> bool:
        return self.age > STALE

    @cached_property
    def missing_paths(self) -> list[Citation]:
        return missing_paths(self.handoff) if self.handoff else []

    @cached_property
    def counts(self) -> list[Check]:
        return list(check_counts(self.handoff)) if self.handoff else []

    @cached_property
    def hashes(self) -> list[Check]:
        return list(check_hashes(self.handoff)) if self.handoff else []

    @cached_property
    def later_commits(self) -> list[Check]:
        if self.handoff and self.handoff.repo and self.changed:
            return [check_later_commits(self.handoff, self.changed)]
        return []

    @cached_property
    def recent_addenda(self) -> list[str]:
        """The addenda since the handoff before this one."""
        if not (every := addenda(self._tree, self.root)):
            return []
        previous, until = None, self.now
        if self.handoff and self.changed:
            earlier = self.handoff.versions[1:] if self.changed.step else self.handoff.versions
            previous, until = earlier[0].step if earlier else None, min(self.changed.time, until)
        return changed_since(every, self.handoffs, previous, until)

    @cached_property
    def missed_addenda(self) -> list[str]:
        """The recent addenda that nothing names."""
        return self._unreferenced(self.recent_addenda)

    @cached_property
    def older_addenda(self) -> list[str]:
        """The other addenda that nothing names."""
        every = addenda(self._tree, self.root) if self.deep else []
        return self._unreferenced(
            [it for it in every if it not in self.recent_addenda and not is_archived(it)]
        )

    @cached_property
    def orphans(self) -> list[str]:
        """The notes and topics that nothing leads to. A note with a date is found by its date."""
        if not self.deep:
            return []
        tree, every = self._tree, set(addenda(self._tree, self.root))
        loose = [
            path
            for path, role in tree.roles.items()
            if role is Role.NOTE and is_under(path, self.root) and path not in every
            if tree.host_of(path).has_index
            if not (day_of(path) or is_archived(path) or "dream" in path.lower())
        ]
        for store in tree.stores:
            if is_under(store.root, self.root):
                loose += unreached_topics(tree, store)
        return sorted(self._unreferenced(loose))

    def _unreferenced(self, paths: Sequence[str]) -> list[str]:
        return unreferenced(paths, self._tree, self.root, self.path)


def last_change(handoff: Handoff, handoffs: Handoffs, now: datetime) -> Changed:
    history = handoff.history
    if history is None or handoff.path in handoffs.dirty:
        return Changed(handoffs.modified(handoff.path))
    if handoff.own_versions:
        step = handoff.own_versions[0].step
        return Changed(step.time, step, exact=not history.is_cut([step]))
    edge = history.edge(history.tip)
    if edge is None:  # git ignores it
        return Changed(handoffs.modified(handoff.path))
    # Past the horizon, history matters only as far back as it can change the score.
    since = now - STALE - _SECOND
    for step in history.changes_in([edge.id], [literal(handoff.path)], 1, since):
        return Changed(step.time, step)
    return Changed(min(edge.time, now - STALE * 1.001), edge, exact=False)


def index_change(path: str, handoffs: Handoffs) -> Changed:
    """Return when MEMORY.md last changed. It is only shown, so the horizon is far enough."""
    history = handoffs.history
    if history and path not in handoffs.dirty:
        for step in history.changes(history.tip, [literal(path)], 1):
            return Changed(step.time, step, exact=not history.is_cut([step]))
        if edge := history.edge(history.tip):
            return Changed(edge.time, edge, exact=False)
    return Changed(handoffs.modified(path))


def check_later_commits(handoff: Handoff, changed: Changed) -> Check:
    history = handoff.history
    if history is None:
        return Check("match", NONE_SINCE, actual=0)
    if changed.step is None:
        later = history.steps(history.tip, since=changed.time + _SECOND)
    else:
        later = history.steps(f"{changed.step.id}..{history.tip}")
    missed = _unmentioned(later, handoff)
    if changed.step and history.is_cut([changed.step]) and len(missed) <= 10:
        return Check(None, UNDATED)
    if not missed:
        return Check("match", NONE_SINCE, actual=0)
    count, latest = len(missed), missed[0]
    level: Agreement = "match" if count <= 2 else "minor" if count <= 10 else "major"
    more = "+" if len(later) == HORIZON else ""
    said = UNMENTIONED(count=count, more=more, hash=latest.id[:7], subject=Excerpt(latest.subject))
    return Check(level, said, actual=count, key="commits")


def _unmentioned(steps: list[LoggedCommit], handoff: Handoff) -> list[LoggedCommit]:
    text = handoff.document.text.casefold()
    hashes = {found[:7] for found in re.findall("[0-9a-f]{7,}", text)}

    def is_named(subject: str) -> bool:
        distinctive = len(subject.encode()) >= _DISTINCTIVE_SUBJECT_BYTES and subject in text
        return distinctive and bool(re.search(re.escape(subject) + "(?![a-z0-9])", text))

    # Commits that share a subject are routine, and naming it once covers none of them.
    subjects = [step.subject.casefold() for step in steps]
    return [
        step
        for step, subject in zip(steps, subjects, strict=True)
        if step.id[:7] not in hashes and not (is_named(subject) and subjects.count(subject) == 1)
    ]
