"""Whether a change may have lost entries, from a comparison of lines.

Nearly every commit only adds or edits a little, and ends here.
"""

from collections.abc import Iterable

from memcheck.loss.placeholders import placeholders_in
from memcheck.store.document import Document
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.tree import Tree

# A file that keeps this many bullets has not been emptied, and need not be parsed to show it.
_MANY_BULLETS = 20
_SEVERAL_LINES = 3


def only_adds(old: Document, new: Document) -> bool:
    return new.text.startswith(old.text.rstrip()) or set(old.lines) <= set(new.lines)


def replaces_body(old: Document, new: Document) -> bool:
    """Return whether a body of several lines has none of them left."""
    lines = {line.strip() for line in old.body.split("\n") if line.strip() and line[0] != "#"}
    return len(lines) >= _SEVERAL_LINES and lines.isdisjoint(map(str.strip, new.lines))


def may_have_lost(parent: Tree, after: Tree, changed: Iterable[str], least: int) -> bool:
    """Return False if the change only edits files, and surely loses fewer than `least` entries."""
    if not all(store.is_signed for store in after.stores):
        return True
    at_most = 0
    for path in changed:
        role = parent.roles.get(path)
        if role not in MEMORY_ROLES:
            continue
        if path in after.snapshot.files:
            old, new = parent.document(path), after.document(path)
            if only_adds(old, new):
                continue
            if (
                role in (Role.SHARED, Role.DAILY, Role.PROFILE)
                or _may_be_empty(new)
                or any(placeholders_in(new))
            ):
                return True
            if role is Role.TOPIC and replaces_body(old, new):
                return True
            # An entry of prose that is lost takes at least one line with it.
            at_most += 1 if role is Role.TOPIC else _count_gone(old.lines, set(new.lines))
        else:
            return True
        if at_most >= least:
            return True
    return False


def _count_gone(lines: list[str], kept: set[str]) -> int:
    return sum(1 for line in lines if line.strip() and line not in kept)


def _may_be_empty(document: Document) -> bool:
    if "\n".join(document.outline.prose).count("\n- ") >= _MANY_BULLETS:
        return False
    return not document.pointers and not any(entry.text for entry in document.entries)
