"""The past of a store that git does not keep, held outside it and with secrets redacted.

Each function takes the snapshot that `locate` gives for the store or for any file in it.
"""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.change import Proposal, judge_change
from memcheck.gate.config import base_policy
from memcheck.gate.history_file import Record, opened
from memcheck.gate.options import on_disk, only, without
from memcheck.gate.uncommitted import Changes, is_allowed_since
from memcheck.gate.unrecorded import Present
from memcheck.gate.verdict import Verdict, combined
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.snapshot.base import Snapshot, folders_above, is_under
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.state import save, state_folder
from memcheck.text.decode import decode
from memcheck.text.printable import command_line

# Beside each history: the path of its store, and that of the working tree that keeps the store.
_LABEL, _ROOT_LABEL = "store", "root"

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
        now = Present(disk, file)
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
        return Present(disk, file).rewound_to(number)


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


def changes_since(disk: DiskSnapshot, repo: Repo, number: int) -> Changes:
    with opened(history_path(disk.root / disk.within)) as file:
        now = Present(with_ignored(disk), file)
        return now.changes_since(repo, number, now.latest + 1)


def judge_losses(disk: DiskSnapshot, options: Options = Options()) -> Verdict:
    """Return the losses neither restored nor accepted, with paths from the snapshot's root.

    In git, these are the losses of what git never had.
    """
    options = only(options, ["entry-loss"])
    roots = recorded_stores(disk) if options.rules else []
    if disk.repo:  # Not those of a nested repository, nor of a worktree that has gone.
        roots = [root for root in roots if was_in(disk.root, disk.root / root)]
    roots = [root for root in roots if not any(is_under(root, it) for it in disk.nested_repos)]
    stores = (with_ignored(of_store(disk, root)) for root in roots)
    return combined(it for store in stores for it in _losses(store, options))._replace(stores=())


def _losses(disk: DiskSnapshot, options: Options) -> list[Verdict]:
    with opened(history_path(disk.root / disk.within)) as file:
        now, verdicts = Present(disk, file), []
        lossy = [
            found.number
            for found in file.records()
            if found.state == "loss" and not (disk.repo and is_allowed_since(disk.repo, found))
        ]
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
    folder = command_line(disk.root / disk.within)
    hint = RESTORE_OR_ACCEPT(folder=folder, number=number)
    return verdict._replace(
        findings=[
            found._replace(hint=hint) if found.rule == "entry-loss" else found
            for found in verdict.findings
        ]
    )
