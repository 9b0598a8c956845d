"""The notes of a store as they are listed, never as they are expected to be named."""

import posixpath
import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from urllib.parse import unquote

from memcheck.git.files import literal
from memcheck.git.history import LoggedCommit
from memcheck.handoff.names import comparable
from memcheck.handoff.versions import Handoffs
from memcheck.snapshot.base import is_under
from memcheck.store.daily import DATE, day_of, newest_first
from memcheck.store.roles import MEMORY_ROLES, Role, is_archived
from memcheck.store.tree import Tree

RECENT = timedelta(days=7)

_ADDENDUM = re.compile("(?i)addend|补充|補充|补遗|補遺|追加")


def addenda(tree: Tree, root: str) -> list[str]:
    """Return the addenda: notes named so, and daily notes with more than a date in their name."""
    return newest_first(
        path
        for path, role in tree.roles.items()
        if role in (Role.DAILY, Role.NOTE) and is_under(path, root)
        if _ADDENDUM.search(name := posixpath.basename(path))
        or (role is Role.DAILY and not DATE.fullmatch(name[:-3]))
    )


def dailies(tree: Tree, root: str) -> list[str]:
    roles = tree.roles.items()
    return newest_first(path for path, role in roles if role is Role.DAILY and is_under(path, root))


def changed_since(
    paths: Sequence[str], handoffs: Handoffs, previous: LoggedCommit | None, until: datetime
) -> list[str]:
    """Return the paths changed after the previous handoff, or else in the week before `until`."""
    paths = [path for path in paths if not is_archived(path)]
    history, start = handoffs.history, until - RECENT
    if not paths:
        return []
    if history is None:
        return [path for path in paths if handoffs.modified(path) >= start]
    if previous and history.is_cut([previous]):
        previous = None
    known = [f"^{step.id}" for step in (previous, history.edge(history.tip)) if step]
    folder = posixpath.commonpath([posixpath.dirname(path) for path in paths])
    pathspecs = [literal(folder)] if folder else []
    changed = set(handoffs.dirty)
    for step in history.changes_in(
        [history.tip, *known], pathspecs, since=None if previous else start
    ):
        if history.is_cut([step]):  # it seems to add every file, so only their names can date them
            changed.update(path for path in paths if (day_of(path) or date.min) >= start.date())
        else:
            changed.update(step.paths)
    return [path for path in paths if path in changed]


def unreferenced(paths: Sequence[str], tree: Tree, root: str, handoff: str) -> list[str]:
    """Return the paths that no other memory file names. The handoff has most, and is read first."""
    others = [
        path
        for path, role in tree.roles.items()
        if role in MEMORY_ROLES and path != handoff and is_under(path, root)
    ]
    left = {path: _folded(posixpath.basename(path)) for path in paths}
    for source in filter(None, [handoff, *others]):
        if not left:
            break
        text = _folded(tree.document(source).text)
        left = {
            path: name for path, name in left.items() if path == source or not _names(text, name)
        }
    return list(left)


def _folded(text: str) -> str:
    return comparable(unquote(text))


def _names(text: str, name: str) -> bool:
    """Return whether text names a file. Unless dated, a name needs its `.md` or wiki brackets."""
    stem = name[:-3]
    if stem not in text:
        return False
    ending = r"(?![a-z0-9_-])" if DATE.match(stem) else r"(?:\.md|\]\]|[|#])"
    return re.search(rf"(?<![a-z0-9_-]){re.escape(stem)}{ending}", text) is not None
