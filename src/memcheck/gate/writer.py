"""The one writer: a draft is judged, then applied under a lock, all of it or none."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate import private_history
from memcheck.gate.admit import approve
from memcheck.gate.draft import Draft
from memcheck.gate.engine import tree_of
from memcheck.gate.journal import Journal
from memcheck.gate.options import on_disk, only, without
from memcheck.gate.tracked import TrackedError, endangered, notices_after, set_apart
from memcheck.gate.verdict import Verdict
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.locate import locate
from memcheck.text.printable import shown_path

LOCK_SECONDS = 60

BUSY = Phrase(
    "Another memcheck has been writing to {path} for over {seconds} seconds. Try again later.",
    "另一个 memcheck 已在 {path} 写入超过 {seconds} 秒。请稍后重试。",
)


@contextmanager
def editing(snapshot: DiskSnapshot) -> Iterator[Draft]:
    """Yield a draft on the folder as it is now, while no other memcheck can write to it."""
    with locked(snapshot):
        yield Draft(snapshot.again())


@contextmanager
def locked(snapshot: DiskSnapshot) -> Iterator[None]:
    """Hold the root's lock, which can be nested and ends with its holder's process."""
    with _holding(snapshot.state_folder, snapshot.root):
        with _turn_to_write(snapshot):
            Journal(snapshot.root, snapshot.state_folder).recover()
        yield


def rehearse(draft: Draft, options: Options = Options()) -> Verdict:
    """Return the draft's warnings, or raise RefusedError. Nothing is written."""
    return approve(draft.proposal, on_disk(options, draft.base), root=draft.base.root)


def apply(draft: Draft, options: Options = Options(), *, anyway: bool = False) -> Verdict:
    """Write the draft and return its warnings, or raise RefusedError, TrackedError or StaleError.

    With `anyway`, a file is written even if OpenClaw will distrust it for that.
    """
    base, verdict = draft.base, rehearse(draft, options)
    if not draft.edits:
        return verdict
    if not anyway and endangered(draft):
        raise TrackedError(draft)
    edits = {path: (draft.original(path), content) for path, content in draft.edits.items()}
    stores = [] if base.repo else _stores_edited(draft)
    with locked(base), _turn_to_write(base):
        problems = _record(base, stores, "")
        Journal(base.root, base.state_folder).replace(edits)
        problems = problems or _record(base, stores, "memcheck")
    return verdict._replace(notices=[*verdict.notices, *problems, *notices_after(base.root, edits)])


def apply_or_offer(
    draft: Draft, options: Options = Options(), *, anyway: bool = False
) -> tuple[Verdict, Draft]:
    """Write a draft but for the files that only OpenClaw's agent may edit, and return those edits.

    It is judged as a whole, as it will stand once the agent has made them.
    """
    verdict = rehearse(draft, options)
    offer = Draft(draft.base) if anyway else set_apart(draft)
    notices = apply(draft, only(options, ()), anyway=anyway).notices
    return verdict._replace(notices=notices), offer


def rewrite(file: Path, change: Callable[[str], str | None]) -> None:
    """Put our own lines in a user's file, or take them out. If `change` gives None, delete it."""
    file = file.resolve()
    with editing(locate(file.parent, must_exist=False)) as draft:
        path = file.relative_to(draft.base.root).as_posix()
        if (text := change(draft.text(path))) is None:
            draft.delete(path)
        else:
            draft.write(path, text)
        # Our own lines may be all that the file has, and taking them back loses no memory.
        apply(draft, without(Options(), ["entry-loss"]))


@contextmanager
def _holding(folder: Path, root: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "write.lock", is_singleton=True)
    try:
        lock.acquire(LOCK_SECONDS)
    except Timeout:
        raise MemcheckError(BUSY(path=shown_path(root), seconds=LOCK_SECONDS)) from None
    try:
        yield
    finally:
        lock.release()


def _turn_to_write(snapshot: DiskSnapshot) -> AbstractContextManager[None]:
    """Lock out all other writers outside git, where a file has as many roots as folders above."""
    return nullcontext() if snapshot.repo else _holding(snapshot.state_folder.parent, snapshot.root)


def _stores_edited(draft: Draft) -> list[str]:
    trees = tree_of(draft.base, draft.policy), draft.tree
    stores = (store for tree in trees for store in tree.stores)
    return sorted(
        {store.root for store in stores if not store.files.keys().isdisjoint(draft.edits)}
    )


def _record(base: DiskSnapshot, stores: list[str], author: str) -> list[Phrase]:
    """Record the stores' histories. Return a failure as a warning: it must not cost the memory."""
    try:
        for root in stores:
            disk = private_history.of_store(base, root)
            private_history.record(disk, author, judged=bool(author))
    except MemcheckError as error:
        return [error.phrase]
    return []
