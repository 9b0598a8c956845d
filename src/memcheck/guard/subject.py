"""What a path leads to: the current handoff, and the folder whose notes it speaks for."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from memcheck.gate.change import base_policy
from memcheck.gate.engine import tree_of
from memcheck.git.history import ignored_files, matching
from memcheck.handoff.notes import FOLDERS, RECENT
from memcheck.handoff.versions import Handoffs
from memcheck.rules.base import Context, Options
from memcheck.rules.policy import Policy
from memcheck.snapshot.base import is_under
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.locate import locate


class Subject(NamedTuple):
    """`ignored` are the files in the tree that git does not keep."""

    context: Context
    handoffs: Handoffs
    handoff: str | None
    root: str
    is_workspace: bool
    ignored: set[str]


def default_folder(now: datetime) -> Path:
    """The working directory, or the repository's root from a subfolder that holds no memory."""
    snapshot = locate(Path())
    if snapshot.repo and snapshot.within:
        subject = find_subject(snapshot, base_policy(snapshot)[0], now)
        if not (subject.handoff or subject.context.tree.stores):
            return snapshot.root
    return Path()


def find_subject(snapshot: DiskSnapshot, policy: Policy, now: datetime) -> Subject:
    ignored = _take_in_ignored(snapshot)
    tree = tree_of(snapshot, policy)
    # A baseline excuses old debt. It cannot make a handoff true.
    options = Options(now=now, repo=snapshot.repo, cache=snapshot.cache)
    context = Context(tree, policy._replace(baseline=()), options)
    handoffs = Handoffs(tree, snapshot.repo, None)
    handoffs.dirty.update(
        path for path in ignored if path in handoffs.paths or now - handoffs.modified(path) < RECENT
    )
    path = None
    if handoffs.paths:
        named = snapshot.asked in handoffs.paths
        path = snapshot.asked if named else handoffs.newest(handoffs.paths)
    roots = [store.root for store in tree.stores if store.kind == "workspace"]
    holders = [root for root in roots if path and is_under(path, root)]
    root = max(holders, key=len, default=roots[0] if len(roots) == 1 else snapshot.within)
    return Subject(context, handoffs, path, root, bool(roots), ignored)


def _take_in_ignored(snapshot: DiskSnapshot) -> set[str]:
    """Many keep their handoff or their daily notes out of git. The agent still reads them."""
    if snapshot.repo is None:
        return set()
    patterns = ["*.md", ".claude/*.md", *(f"{folder}/**/*.md" for folder in FOLDERS)]
    listed = ignored_files(snapshot.repo, [matching(snapshot.within, it) for it in patterns])
    found = {path for path in listed if not (snapshot.root / path).is_symlink()}
    snapshot.files.update(dict.fromkeys(sorted(found), ""))
    return found
