"""The part of a long index that a change touches.

Nearly every commit adds a line to the index. Rules that read only a line and its surroundings
need not scan thousands of pointers that were there before.
"""

from memcheck.snapshot.overlay import Overlay
from memcheck.store.document import Document
from memcheck.store.roles import Role
from memcheck.store.tree import Tree

_LEAST_BYTES = 32 << 10
_MARGIN_LINES = 12
# What starts on one line and can change the meaning of lines far below.
_FAR_REACHING = ("```", "~~~", "<!--", "-----")


def changed_window(document: Document, tree: Tree) -> Document | None:
    """Return the changed lines with a margin, or None if the whole file has to be read."""
    earlier, path = tree.earlier, document.path
    if earlier is None or not document.role is earlier.roles.get(path) is Role.INDEX:
        return None
    before = earlier.document(path)
    if len(document.data) < _LEAST_BYTES or document.problem or before.problem:
        return None
    if any(sign in side.text for side in (before, document) for sign in _FAR_REACHING):
        return None
    old, new = before.lines, document.lines
    same_head = _common_length(old, new)
    same_tail = _common_length(old[same_head:][::-1], new[same_head:][::-1])
    start = max(same_head - _MARGIN_LINES, 0)
    end = min(len(new) - same_tail + _MARGIN_LINES, len(new))
    above, below = new[start:same_head], new[len(new) - same_tail : end]
    if (start and not _is_barrier(above)) or (end < len(new) and not _is_barrier(below)):
        return None
    text = "\n".join(new[start:end])
    return Document(Overlay(None, {path: text.encode()}), path, Role.INDEX)


def _common_length(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (was, now) in pairs if was != now), min(len(old), len(new)))


def _is_barrier(margin: list[str]) -> bool:
    """Return whether the margin is pointers, which no table or list of values runs through."""
    are_pointers = all(line.startswith("- [") for line in margin)
    return are_pointers and any(set(line).isdisjoint("|:：｜") for line in margin)
