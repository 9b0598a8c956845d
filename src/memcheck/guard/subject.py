"""What a path leads to: the current handoff, and the folder whose notes it speaks for."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from memcheck.gate.config import base_policy
from memcheck.gate.engine import tree_of
from memcheck.gate.options import on_disk
from memcheck.git.files import ignored_files, matching
from memcheck.handoff.notes import RECENT
from memcheck.handoff.versions import Handoffs
from memcheck.rules.base import Context, Options
from memcheck.rules.policy import Policy
from memcheck.snapshot.base import is_under
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.default_store import folder_to_read
from memcheck.store.layout import NOTE_FOLDERS
from memcheck.store.locate import locate
from memcheck.store.roles import Role


class Subject(NamedTuple):
    """The current handoff, if there is one, and the `root` whose notes it speaks for."""

    context: Context
    handoffs: Handoffs
    handoff: str | None
    root: str


def default_folder(now: datetime) -> Path:
    """Return the working directory, or the repository's root from a subfolder with no memory."""

    def has_memory(folder: Path) -> bool:
        snapshot = with_ignored_notes(locate(folder))
        subject = find_subject(snapshot, base_policy(snapshot)[0], now)
        return bool(subject.handoff or subject.context.tree.stores)

    return folder_to_read(has_memory, or_root=True, or_hosted=None)


def find_subject(snapshot: DiskSnapshot, policy: Policy, now: datetime) -> Subject:
    tree = tree_of(snapshot, policy)
    # A baseline excuses old debt. It cannot make a handoff true.
    context = Context(tree, policy._replace(baseline=()), on_disk(Options(now=now), snapshot))
    ignored = [
        path
        for path in snapshot.added
        if tree.roles.get(path) is Role.HANDOFF or now - (snapshot.modified(path) or now) < RECENT
    ]
    handoffs = Handoffs(tree, context.options.repo, None, ignored)
    path = None
    if handoffs.paths:
        named = snapshot.asked in handoffs.paths
        path = snapshot.asked if named else handoffs.newest(handoffs.paths)
    roots = [store.root for store in tree.stores if store.kind == "workspace"]
    holders = [root for root in roots if path and is_under(path, root)]
    root = max(holders, key=len, default=roots[0] if len(roots) == 1 else snapshot.within)
    return Subject(context, handoffs, path, root)


def with_ignored_notes(snapshot: DiskSnapshot) -> DiskSnapshot:
    """Return the snapshot with the handoffs and notes that git ignores: the agent reads them."""
    if snapshot.repo is None:
        return snapshot
    patterns = ["*.md", ".claude/*.md", *(f"{folder}/**/*.md" for folder in NOTE_FOLDERS)]
    listed = ignored_files(snapshot.repo, [matching(snapshot.within, it) for it in patterns])
    return snapshot.including([path for path in listed if not (snapshot.root / path).is_symlink()])
