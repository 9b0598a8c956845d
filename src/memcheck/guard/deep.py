"""The events in recent notes that long-term memory lacks."""

from collections.abc import Iterator
from datetime import date, datetime

from memcheck.handoff.notes import RECENT, dailies
from memcheck.handoff.passages import cue_text
from memcheck.language.cues.filters import section_reason, wording_reason
from memcheck.language.cues.kinds import MARKED_OUT, labelled, worded
from memcheck.language.cues.substance import substance
from memcheck.similarity.index import TextIndex
from memcheck.snapshot.base import is_under
from memcheck.store.daily import day_of
from memcheck.store.entries import Entry
from memcheck.store.roles import Role
from memcheck.store.tree import Tree

# The share of an event's terms that one entry must have, to count as recording it.
_RECORDED = 0.5


def unrecorded_events(tree: Tree, root: str, now: datetime) -> Iterator[Entry]:
    known = TextIndex(
        (text, path)
        for path, role in tree.roles.items()
        if role in (Role.INDEX, Role.TOPIC) and is_under(path, root)
        for document in [tree.document(path)]
        for text in (
            *(f"{entry.title} {entry.description} {entry.text}" for entry in document.entries),
            *(pointer.text for pointer in document.pointers),
        )
    )
    for path in dailies(tree, root):
        if (day_of(path) or date.min) < (now - RECENT).date():
            break
        for entry in tree.document(path).entries:
            if _is_notable(entry) and not known.near(entry.text, _RECORDED):
                known.add(entry.text, path)
                yield entry


def _is_notable(entry: Entry) -> bool:
    """Return whether `dream` would keep it as more than a to-do, or its writer marked it out."""
    text, title = cue_text(entry.text), cue_text(entry.title)
    if (
        not substance(text)
        or text.startswith("[ ]")
        or wording_reason(text) not in ("", "long")
        or section_reason(title)
    ):
        return False
    row = worded(text)
    kind = labelled(text.partition(":")[0]) or labelled(title) or (row and row.kind)
    return kind not in (None, "todos") or bool(MARKED_OUT(f"{title} {text}"))
