"""The past of a store that git does not keep, held outside it and with secrets redacted.

Each function takes the snapshot that `locate` gives for the store or for any file in it.
"""

import os
import shlex
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.change import Proposal, judge_change
from memcheck.gate.config import base_policy
from memcheck.gate.engine import tree_of
from memcheck.gate.history_file import HistoryFile, Record, opened
from memcheck.gate.options import on_disk, only, without
from memcheck.gate.uncommitted import never_committed
from memcheck.gate.verdict import Verdict, combined
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.rules.policy import Policy
from memcheck.snapshot.base import Snapshot, UnreadableError, folders_above, join, link_target
from memcheck.snapshot.disk import DiskSnapshot, file_stamp, is_settled
from memcheck.snapshot.overlay import Overlay, blob_id
from memcheck.state import save, state_folder
from memcheck.store.roles import MEMORY_ROLES
from memcheck.store.tree import Tree
from memcheck.text.decode import decode
from memcheck.text.printable import shown_path

# Beside each history: the path of its store, and that of the working tree that keeps the store.
_LABEL, _ROOT_LABEL = "store", "root"
_LOSS_ALONE = only(Options(), ["entry-loss"])

RESTORE_OR_ACCEPT = Phrase(
    "`memcheck restore --store {folder} --since {number} --all --yes` brings back what is gone. "
    "If the deletion is meant, run `memcheck restore --store {folder} --accept`.",
    "`memcheck restore --store {folder} --since {number} --all --yes` 可以找回丢失的内容。"
    "如果是有意删除，请运行 `memcheck restore --store {folder} --accept`。",
)


def history_path(folder: Path) -> Path:
    """Return where the history of the store in `folder` is, if it has one."""
    return state_folder(folder, None) / "history.sqlite"


def stores_with_history(above: Path) -> list[Path]:
    """Return the stores in or under a folder that have a history, even if they are gone."""
    folders = []
    for label in history_path(above).parent.parent.glob(f"*/{_LABEL}"):
        with suppress(OSError):
            folder = Path(os.fsdecode(label.read_bytes()))
            if folder.is_relative_to(above) and history_path(folder).exists():
                folders.append(folder)
    return sorted(folders)


def recorded_stores(disk: DiskSnapshot) -> list[str]:
    """Return those stores' roots in a snapshot."""
    folders = stores_with_history(disk.root / disk.within)
    return ["/".join(folder.relative_to(disk.root).parts) for folder in folders]


def was_in(tree: Path, store: Path) -> bool:
    """Return whether a store's history was last written with that working tree as its root."""
    label = history_path(store).with_name(_ROOT_LABEL)
    return label.is_file() and label.read_bytes() == os.fsencode(tree)


def folders_of(disk: DiskSnapshot) -> set[str]:
    """Return the store's folder, and each folder in it that leads to a recorded file."""
    store = disk.root / disk.within
    with opened(history_path(store)) as file:
        inner = {above for path in file.files_at(file.latest()) for above in folders_above(path)}
    return {str(store / folder) for folder in {"", *inner}}


def has_held(disk: DiskSnapshot, path: str, text: str) -> bool:
    """Return whether a file last had this very text, but for its secrets."""
    store = disk.root / disk.within
    if not history_path(store).exists():
        return False
    name = (disk.root / path).relative_to(store).as_posix()
    data = base_policy(disk)[0].redactor.cleaned_file(text.encode(errors="replace"))
    with suppress(MemcheckError), opened(history_path(store)) as file:  # `record` reports that
        digests = [digest for held, digest, _, _ in file.versions() if held == name]
        return bool(digests) and decode(file.content(digests[-1])).text == decode(data).text
    return False


def record(disk: DiskSnapshot, author: str = "", *, judged: bool = False) -> int:
    """Save the store as it is, if it has changed, and return the number of its newest record.

    `author` made the changes since the record before. If the gate has not `judged` them, a loss
    among them is reported by `judge_losses` until it is restored or accepted.
    """
    disk = with_ignored(disk)
    folder = disk.root / disk.within
    with opened(history_path(folder), to_write=True) as file:
        if not (latest := file.latest()):
            save(history_path(folder).with_name(_LABEL), os.fsencode(folder))
        if disk.repo and not was_in(disk.root, folder):
            save(history_path(folder).with_name(_ROOT_LABEL), os.fsencode(disk.root))
        now = _Present(disk, file)
        if now.changes or not latest:
            lossy = bool(latest) and not judged and now.has_lost()
            date = datetime.now().astimezone().isoformat(timespec="seconds")
            head = (disk.repo.head or "") if disk.repo else ""
            latest += 1
            file.add(Record(latest, date, author, head, "loss" if lossy else ""), now.changes)
        for path, stat in now.new_stats.items():
            file.note_stat(path, stat)
        return latest


def snapshot_at(disk: DiskSnapshot, number: int) -> Snapshot:
    """Return the folder as it is, but with its memory files as they were in that record."""
    disk = with_ignored(disk)
    if not history_path(disk.root / disk.within).exists():
        return disk
    with opened(history_path(disk.root / disk.within)) as file:
        return _Present(disk, file).rewound_to(number)


def judge_since(disk: DiskSnapshot, number: int, options: Options = Options()) -> Verdict:
    """Return what has gone wrong since that record, with paths from the snapshot's root."""
    disk = with_ignored(disk)
    options = on_disk(options, disk)
    with opened(history_path(disk.root / disk.within)) as file:
        accepted = max((it.number for it in file.records() if it.state == "accepted"), default=0)

    def since(start: int, options: Options) -> Verdict:
        verdict = judge_change(Proposal(disk, [snapshot_at(disk, start)]), options)
        return _with_hints(verdict, disk, start)

    if accepted <= number:
        return since(number, options)
    others = since(number, without(options, ["entry-loss"]))
    return combined([others, since(accepted, only(options, ["entry-loss"]))])


def judge_losses(disk: DiskSnapshot, options: Options = Options()) -> Verdict:
    """Return the losses neither restored nor accepted, with paths from the snapshot's root.

    In git, these are the losses of what git never had.
    """
    options = only(options, ["entry-loss"])
    roots = recorded_stores(disk) if options.rules else []
    if disk.repo:  # Not those of a nested repository, nor of a worktree that has gone.
        roots = [root for root in roots if was_in(disk.root, disk.root / root)]
    stores = (with_ignored(of_store(disk, root)) for root in roots)
    return combined(it for store in stores for it in _losses(store, options))._replace(stores=())


def _losses(disk: DiskSnapshot, options: Options) -> list[Verdict]:
    with opened(history_path(disk.root / disk.within)) as file:
        now, verdicts = _Present(disk, file), []
        lossy = [found.number for found in file.records() if found.state == "loss"]
        if now.changes:  # What is not yet recorded counts as the next record.
            lossy.append(now.latest + 1)
        for number in lossy:
            after = now.rewound_to(number) if number <= now.latest else disk
            proposal = Proposal(after, [now.before(number)], final=now.tree)
            verdict = judge_change(proposal, options, now.policy)
            verdicts.append(_with_hints(verdict, disk, number - 1))
    return verdicts


def accept_losses(disk: DiskSnapshot) -> None:
    """Take all that has been deleted so far as meant. It can still be restored."""
    for root in recorded_stores(disk):
        record(of_store(disk, root))
        with opened(history_path(disk.root / root), to_write=True) as file:
            file.accept_losses()


def of_store(disk: DiskSnapshot, root: str) -> DiskSnapshot:
    """Return one store's snapshot as it is now, from that of a folder above it."""
    return DiskSnapshot(disk.root, disk.repo, within=root, asked=root)


def with_ignored(disk: DiskSnapshot) -> DiskSnapshot:
    """Return the snapshot with the files that git ignores, which have no other history."""
    if disk.with_ignored or not disk.repo:
        return disk
    return DiskSnapshot(
        disk.root, disk.repo, within=disk.within, asked=disk.asked, with_ignored=True
    )


def _with_hints(verdict: Verdict, disk: DiskSnapshot, number: int) -> Verdict:
    folder = shlex.quote(shown_path(disk.root / disk.within))
    hint = RESTORE_OR_ACCEPT(folder=folder, number=number)
    return verdict._replace(
        findings=[
            found._replace(hint=hint) if found.rule == "entry-loss" else found
            for found in verdict.findings
        ]
    )


class _Present:
    """The store on disk, against its newest record. Only files with a new `stat` are read."""

    def __init__(self, disk: DiskSnapshot, file: HistoryFile) -> None:
        self._disk, self._file = disk, file
        self.policy: Policy = base_policy(disk)[0]
        self.tree: Tree = tree_of(disk, self.policy)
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

    def before(self, number: int) -> Snapshot:
        """Return the files before a record, but without the changes that git can account for."""
        earlier, repo = self.rewound_to(number - 1), self._disk.repo
        record = next((it for it in self._file.records() if it.number == number - 1), None)
        if repo is None or record is None:
            return earlier
        after = self.rewound_to(number) if number <= self.latest else self._disk
        old, new = self._digests_at(number - 1), self._digests_at(number)
        changed = {join(self._disk.within, it): new.get(it) for it in old if old[it] != new.get(it)}
        unsaved = never_committed(repo, record, earlier, changed, self.policy.redactor)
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
