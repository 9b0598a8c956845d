"""The store that is consolidated, and the daily notes that a run reads."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.config import read_policy
from memcheck.gate.engine import tree_of
from memcheck.gate.tracked import archive_to_write, index_to_write
from memcheck.git.files import exclude, is_ignored, literal, pattern_for, tracked
from memcheck.phrase import Phrase
from memcheck.rules.policy import Policy
from memcheck.snapshot.base import is_under, join
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.snapshot.overlay import Overlay
from memcheck.store.daily import day_of
from memcheck.store.discovery import Store
from memcheck.store.layout import INDEX_NAME
from memcheck.store.locate import locate
from memcheck.store.roles import Role
from memcheck.store.tree import Tree
from memcheck.text.digest import digest

FEWEST_DAYS, MOST_DAYS = 5, 10

NO_STORE = Phrase(
    "No store of daily notes was found in {path}. Name a folder that has notes such as "
    "memory/2026-03-04.md.",
    "{path} 中没有找到存放每日笔记的记忆库。请指定含有 memory/2026-03-04.md 这类笔记的文件夹。",
)
SEVERAL = Phrase(
    "There are several stores here: {roots}. Name one of them.",
    "这里有多个记忆库：{roots}。请指定其中一个。",
)


class DailyNote(NamedTuple):
    day: date
    path: str


class Workspace(NamedTuple):
    """The store being consolidated, with its policy. Paths are from the snapshot's root."""

    snapshot: DiskSnapshot
    policy: Policy
    tree: Tree
    store: Store

    @property
    def folder(self) -> Path:
        return self.snapshot.root / self.store.root

    @property
    def state_path(self) -> str:
        return self.store.among_notes("dream-state.json")

    @property
    def page_paths(self) -> tuple[str, str]:
        """The files that hold our blocks: an index and an archive that the host does not track."""
        root, index = self.snapshot.root, self.store.index_path or join(self.store.root, INDEX_NAME)
        return index_to_write(root, index), archive_to_write(root, self.store, "dream")

    def private(self, name: str) -> Path:
        """Return the path of a state file for this store, outside the tracked files."""
        tag = digest(self.store.root, 12)
        return self.snapshot.state_folder / "dream" / tag / name

    def keep_state_out_of_commits(self) -> None:
        """Have git ignore the state file, unless tracked: it would conflict between clones."""
        repo, path = self.snapshot.repo, self.state_path
        if repo and not tracked(repo, literal(path)) and not is_ignored(repo, path):
            with suppress(OSError):  # It must not cost the run.
                exclude(repo.git_path("info/exclude"), [pattern_for(path)])

    def notes(self, now: datetime) -> list[DailyNote]:
        """Return the notes up to tomorrow, oldest first, with a day's addenda after it."""
        latest = now.date() + timedelta(days=1)
        days = {path: day_of(path) for path in self.store.paths(Role.DAILY)}
        notes = [DailyNote(day, path) for path, day in days.items() if day and day <= latest]
        return sorted(notes, key=lambda note: (note.day, note.path[:-3]))


def open_workspace(path: Path) -> Workspace:
    """Return the one workspace under `path`, with ignored files: daily notes often are."""
    snapshot = locate(path, with_ignored=True)
    policy = read_policy(snapshot)
    tree = tree_of(snapshot, policy)
    if not any(store.root == snapshot.within for store in tree.stores):
        # A folder with nothing but memory/ becomes a store by its first run.
        notes = join(snapshot.within, "memory")
        if all(not is_under(store.root, notes) for store in tree.stores):
            first = {join(snapshot.within, INDEX_NAME): b""}
            seeded = tree_of(Overlay(snapshot, first), policy)
            tree = seeded if any(map(_takes_notes, seeded.stores)) else tree
    stores = [store for store in tree.stores if _takes_notes(store)]
    stores = [store for store in stores if store.root == snapshot.within] or stores
    if not stores:
        raise MemcheckError(NO_STORE(path=path.absolute()))
    if len(stores) > 1:
        raise MemcheckError(SEVERAL(roots=[store.root for store in stores]))
    return Workspace(snapshot, policy, tree, stores[0])


def _takes_notes(store: Store) -> bool:
    """Return whether a store is for daily notes. A new workspace is, though it has none yet."""
    has_notes = store.kind != "shared" and store.host.may_have_index and store.paths(Role.DAILY)
    return store.kind == "workspace" or bool(has_notes)


def latest(notes: list[DailyNote], since: date | None) -> tuple[list[DailyNote], int]:
    """Return the notes of the latest 5 to 10 days, and how many unread days that leaves out."""
    days = sorted({note.day for note in notes})
    new = sum(since is None or day >= since for day in days)
    wanted = set(days[-min(max(new, FEWEST_DAYS), MOST_DAYS) :])
    return [note for note in notes if note.day in wanted], max(new - MOST_DAYS, 0)
