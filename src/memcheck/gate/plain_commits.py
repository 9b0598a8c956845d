"""Telling the commits of a long push that can neither have leaked nor lost anything.

To judge a commit takes finding all its stores. Most only add some lines, and a look at those is
enough, so that a push costs what it changes and not its length times the store's size.
"""

from memcheck.gate.config import POLICY_FILES
from memcheck.gate.engine import in_file
from memcheck.git.log import REGULAR_MODE, Commit
from memcheck.loss.quick_check import only_adds
from memcheck.rules.base import Context, Rule
from memcheck.snapshot.base import Snapshot
from memcheck.store.document import Document
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.tree import Tree


def is_plain(
    commit: Commit, sides: tuple[Snapshot, Snapshot], start: Tree, end: Context, rules: list[Rule]
) -> bool:
    """Return whether a commit only adds to memory, and no rule of files finds anything in that.

    Its files must have one role at the `start` of the push and at its `end`.
    """
    before, after = sides
    if len(commit.parents) != 1 or not commit.changes.keys().isdisjoint(POLICY_FILES):
        return False
    after.preload(commit.changes)
    for path, blob in commit.changes.items():
        if not (blob and blob.mode == REGULAR_MODE and path in end.tree.snapshot.files):
            return False
        role = end.tree.role_of(path)
        if role is Role.SHARED or (
            path in start.snapshot.files and start.role_of(path) is not role
        ):
            return False
        new = Document(after, path, role)
        old = Document(before, path, role) if path in before.files else None
        if old and role in MEMORY_ROLES and not only_adds(old, new):
            return False
        if any(in_file([rule for rule in rules if role in rule.roles], new, old, end)):
            return False
    return True
