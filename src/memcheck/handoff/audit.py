"""All that `guard` holds against a workspace's handoff and its notes."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property

from memcheck.handoff.age import STALE, Changed, check_later_commits, last_change
from memcheck.handoff.notes import addenda, changed_since, unreferenced
from memcheck.handoff.path_claims import Citation
from memcheck.handoff.verify_commits import Check, check_counts, check_hashes
from memcheck.handoff.verify_paths import missing_paths
from memcheck.handoff.versions import Handoffs
from memcheck.snapshot.base import is_under
from memcheck.store.daily import day_of
from memcheck.store.reach import unreached_topics
from memcheck.store.roles import Role, is_archived


class Audit:
    """The facts about the current handoff under `root`, each worked out when first asked for.

    With `deep`, old addenda and loose notes are looked for too.
    """

    def __init__(
        self, handoffs: Handoffs, path: str | None, root: str, now: datetime, *, deep: bool
    ) -> None:
        self.handoffs, self.root, self.now, self.deep = handoffs, root, now, deep
        self.handoff = handoffs.open(path) if path else None
        self._tree, self._path = handoffs.tree, path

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
            if not (day_of(path) or is_archived(path) or "dream" in path.lower())
        ]
        for store in tree.stores:
            if is_under(store.root, self.root):
                loose += unreached_topics(tree, store)
        return sorted(self._unreferenced(loose))

    def _unreferenced(self, paths: Sequence[str]) -> list[str]:
        return unreferenced(paths, self._tree, self.root, self._path)
