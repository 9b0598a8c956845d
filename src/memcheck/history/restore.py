"""Bringing lost entries back, with their index lines and without undoing later edits."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.admit import admit
from memcheck.gate.draft import Draft
from memcheck.gate.options import only
from memcheck.gate.writer import apply
from memcheck.history.lost import Loss, Losses
from memcheck.history.splice import holds_only, spliced
from memcheck.leaks.screen import is_poisoned
from memcheck.loss.missing import pointer_entries
from memcheck.loss.placeholders import placeholders_in
from memcheck.markdown.links import target_path
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.snapshot.overlay import Overlay
from memcheck.store.compose import numbered, pointer_line
from memcheck.store.document import Document
from memcheck.store.roles import Role

# An entry comes back with whatever small faults it had. Only harm keeps it out.
_HARM = only(Options(), ["secret", "hidden-text", "unreadable"])


class Restoration(NamedTuple):
    """A restore's result. `paths` were written. `faults` counts the errors that came back too."""

    restored: list[Loss]
    refused: list[tuple[Loss, Phrase]]
    paths: list[str]
    faults: int
    notices: Sequence[Phrase]


def restore(draft: Draft, losses: Losses, chosen: Sequence[Loss]) -> Restoration:
    refused = list(admit(chosen, partial(_attempt, draft, losses)))
    kept_out = {loss.id for loss, _ in refused}
    restored = [loss for loss in chosen if loss.id not in kept_out]
    back = {loss.id for loss in restored}
    incomplete = {loss.document for loss in losses.listed if loss.id not in back}
    for old in {loss.document for loss in restored} - incomplete:
        _remove_placeholders(draft, old)
    faults = len(draft.judge().errors)
    verdict = apply(draft, _HARM)
    return Restoration(restored, refused, sorted(draft.edits), faults, verdict.notices)


def _attempt(draft: Draft, losses: Losses, batch: Sequence[Loss]) -> Phrase | None:
    """Put a batch back, or else leave the draft as it was and return why not."""
    roll_back = draft.checkpoint()
    try:
        _put_back(draft, losses, batch)
        cause = next((error.message for error in draft.judge(_HARM).errors), None)
    except MemcheckError as error:
        cause = error.phrase
    if cause:
        roll_back()
    return cause


def _put_back(draft: Draft, losses: Losses, batch: Sequence[Loss]) -> None:
    wanted: defaultdict[Document, set[int]] = defaultdict(set)
    linked = set(losses.reached)
    for loss in batch:
        # Its pointer too, and the pointer to the sub-index that holds that one.
        needed: Loss | None = loss
        while needed:
            entry = needed.entry
            wanted[needed.document].update(range(entry.line - 1, entry.end_line))
            needed = None if entry.path in linked else losses.pointers.get(entry.path)
            linked.add(entry.path)
    chosen = {loss.id for loss in batch}
    incomplete = {loss.document for loss in losses.listed if loss.id not in chosen}
    for old, lines in wanted.items():
        now = _now(draft, old)
        if old.role is Role.INDEX and old not in incomplete:
            lines.update(_other_pointers(draft, old, now, losses.reached))
        if not now.text.strip("\0 \t\n") and holds_only(old, lines):
            draft.write_bytes(old.path, old.data)
        elif old.role is Role.TOPIC and now.subject != old.subject:
            _put_beside(draft, old)
        else:
            _splice(draft, old, lines, now)


def _other_pointers(draft: Draft, old: Document, now: Document, reached: set[str]) -> Iterator[int]:
    """Yield the lines of an overwritten index that pointed at pages other than entries."""
    texts = {pointer.text for pointer in now.pointers}
    missing = [pointer for pointer in old.pointers if pointer.text not in texts]
    for pointer in missing if len(missing) * 2 > len(old.pointers) else ():
        target = target_path(old.path, pointer.links[0].target)
        sound = target is None or os.path.exists(draft.base.root / target)
        if sound and not (now.pointers and target in reached) and not is_poisoned(pointer.text):
            yield pointer.line - 1


def _now(draft: Draft, old: Document) -> Document:
    return _like(old, draft.data(old.path) or b"")


def _like(old: Document, data: bytes) -> Document:
    return Document(Overlay(None, {old.path: data}), old.path, old.role)


def _splice(draft: Draft, old: Document, lines: set[int], now: Document) -> None:
    targets = {pointer.title for pointer in pointer_entries(now)}
    lines = lines - {found.line - 1 for found in pointer_entries(old) if found.title in targets}
    if not now.text.strip("\0 \t\n"):  # it starts again from its old frontmatter and encoding
        draft.write_bytes(old.path, old.data)
        now = _like(old, old.text[: len(old.text) - len(old.body)].encode())
    draft.write(old.path, spliced(old, lines, now))


def _put_beside(draft: Draft, old: Document) -> None:
    """Restore a topic under a new name, since another topic has its path now."""
    names = (f"{name}.md" for name in numbered(f"{old.path[:-3]}-restored"))
    path = next(name for name in names if draft.data(name) is None)
    draft.write_bytes(path, old.data)
    store = draft.tree.store_of(path)
    if store and store.index_path:
        limit = draft.policy.limits.index_line_length
        pointer = pointer_line(store.index_path, path, old.entries[0].title, "", limit)
        draft.append(store.index_path, pointer + "\n")


def _remove_placeholders(draft: Draft, old: Document) -> None:
    """Remove the placeholders that stood for the text that is now back."""
    now = _now(draft, old)
    earlier = {found.text for found in placeholders_in(old)}
    lines = list(now.lines)
    for found in reversed(list(placeholders_in(now))):
        if found.alone and found.text not in earlier:
            at = found.line - 1
            below = "".join(lines[at + 1 : at + 2])
            start = at - 1 if at and not lines[at - 1].strip() and not below.strip() else at
            del lines[start : at + 1]
    if lines != now.lines:
        draft.write(old.path, "\n".join(lines))
