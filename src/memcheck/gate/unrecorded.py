"""A store as it is on disk, held against the records of its private history."""

import os
from collections.abc import Iterator

from memcheck.gate.change import Proposal, judge_change
from memcheck.gate.config import base_policy
from memcheck.gate.engine import tree_of
from memcheck.gate.forgotten import forgotten_in
from memcheck.gate.history_file import HistoryFile
from memcheck.gate.options import only
from memcheck.gate.uncommitted import Changes
from memcheck.git.repo import Repo
from memcheck.rules.base import Options
from memcheck.rules.policy import Policy
from memcheck.snapshot.base import Snapshot, UnreadableError, join, link_target
from memcheck.snapshot.disk import DiskSnapshot, file_stamp, is_settled
from memcheck.snapshot.overlay import Overlay, blob_id
from memcheck.store.roles import MEMORY_ROLES
from memcheck.store.tree import Tree

_LOSS_ALONE = only(Options(), ["entry-loss"])


class Present:
    """The store on disk, against its newest record. Only files with a new `stat` are read."""

    def __init__(self, disk: DiskSnapshot, file: HistoryFile) -> None:
        self._disk, self._file = disk, file
        self.policy: Policy = base_policy(disk)[0]
        self.tree: Tree = tree_of(disk, self.policy)
        self._forgotten = forgotten_in(disk, disk.within)
        self.latest = file.latest()
        self._recorded = file.files_at(self.latest)
        self.changes: dict[str, tuple[str, bytes] | None] = {}
        self.new_stats: dict[str, str] = {}
        self._digests = dict(self._scan())
        self.changes |= dict.fromkeys(self._recorded.keys() - self._digests.keys())

    def _scan(self) -> Iterator[tuple[str, str]]:
        disk, skip = self._disk, len(join(self._disk.within, ""))
        root = os.path.join(disk.root, "")
        for path in disk.files:
            name, known = path[skip:], self._recorded.get(path[skip:])
            # A file stays recorded when its store loses the sign that it was found by.
            if not known and (self.tree.roles.get(path) not in MEMORY_ROLES or self._leaks(name)):
                continue
            stat = _stat(root + path)
            digest = known.digest if known else ""
            if not (known and stat and known.stat == stat):
                digest = self._read(path, name, digest)
                if stat:
                    self.new_stats[name] = stat
            if digest:
                yield name, digest

    def _leaks(self, text: str) -> bool:
        return bool(self.policy.redactor.secrets_in(text))

    def _read(self, path: str, name: str, known: str) -> str:
        """Return the digest of a file as it is kept. One that cannot be read stays as it was."""
        try:
            data = self._disk.read(link_target(self._disk, path))
        except UnreadableError:
            return known
        if blob_id(data) == known:
            return known
        if self._forgotten.marks:
            if (kept := self._forgotten.without(self.tree.document(path))) is None:
                return ""
            data = kept
        # The digest is of the redacted text: one of the original would let a password be guessed.
        data = self.policy.redactor.cleaned_file(data)
        if (digest := blob_id(data)) != known:
            self.changes[name] = digest, data
        return digest

    def rewound_to(self, number: int) -> Snapshot:
        then = self._digests_at(number)
        edits: dict[str, bytes | None] = dict.fromkeys(self._digests.keys() - then.keys())
        for name, digest in then.items():
            if self._digests.get(name) != digest:
                edits[name] = self._file.content(digest)
        within = self._disk.within
        return Overlay(self._disk, {join(within, name): data for name, data in edits.items()})

    def changes_since(self, repo: Repo, start: int, end: int) -> Changes:
        record = next(it for it in self._file.records() if it.number >= start)
        old, new = self._digests_at(start), self._digests_at(end)
        changed = {join(self._disk.within, it): new.get(it) for it in old if old[it] != new.get(it)}
        return Changes(repo, record, self.rewound_to(start), changed)

    def before(self, number: int) -> Snapshot:
        """Return the files before a record, but without the changes that git can account for."""
        earlier, repo = self.rewound_to(number - 1), self._disk.repo
        if repo is None or not self.latest:
            return earlier
        unsaved = self.changes_since(repo, number - 1, number).never_committed(self.policy.redactor)
        after = self.rewound_to(number) if number <= self.latest else self._disk
        return Overlay(after, {path: earlier.read(path) for path in unsaved})

    def _digests_at(self, number: int) -> dict[str, str]:
        if number > self.latest:
            return self._digests
        return {name: version.digest for name, version in self._file.files_at(number).items()}

    def has_lost(self) -> bool:
        if self._recorded.keys().isdisjoint(self.changes):
            return False
        proposal = Proposal(self._disk, [self.before(self.latest + 1)])
        return bool(judge_change(proposal, _LOSS_ALONE, self.policy).errors)


def _stat(path: str) -> str:
    stamp = file_stamp(path)
    return " ".join(map(str, stamp)) if stamp and is_settled(max(stamp[1:3])) else ""
