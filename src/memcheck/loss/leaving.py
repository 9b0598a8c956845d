"""Memory that a change keeps, but puts where no later change to it would be judged as memory."""

from collections.abc import Collection

from memcheck.loss.missing import is_kept
from memcheck.snapshot.renames import find_renames
from memcheck.store.roles import WRITTEN_ROLES, Role
from memcheck.store.tree import Tree


def leaving(before: Tree, after: Tree, changed: Collection[str]) -> dict[str, str]:
    """Return the new path of each file that stops being memory, by its old one."""
    gone = {
        path
        for path in changed
        if path not in after.snapshot.files and is_kept(path, before.roles.get(path))
    }
    # Not only the `changed` paths: those leave out what the policy excludes.
    added = after.snapshot.files.keys() - before.snapshot.files.keys() if gone else set()
    renames = find_renames(before.snapshot, after.snapshot, added)
    places = {old: new for new, old in renames.items() if old in gone}
    roles = after.as_next_seen.roles
    places |= {path: path for path in after.roles.keys() - roles.keys() if path in before.roles}
    return {
        old: new
        for old, new in sorted(places.items())
        # `shared-layout` stops the first, and the second may be deleted freely anyway.
        if before.roles[old] not in (Role.SHARED, Role.PROFILE)
        if is_kept(old, before.roles[old]) and roles.get(new) not in WRITTEN_ROLES
    }
