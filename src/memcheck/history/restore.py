"""Bringing lost entries back, with their index lines and without undoing later edits."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.admit import admit
from memcheck.gate.draft import Draft
from memcheck.gate.options import only
from memcheck.gate.writer import apply_or_offer
from memcheck.history.lost import Loss, Losses
from memcheck.leaks.screen import is_poisoned
from memcheck.loss.blank_form import is_reset
from memcheck.loss.missing import pointer_entries
from memcheck.loss.placeholders import placeholders_in
from memcheck.markdown.links import target_path
from memcheck.markdown.outline import heading
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.snapshot.overlay import Overlay
from memcheck.store.compose import numbered, pointer_line
from memcheck.store.document import Document
from memcheck.store.entries import SEPARATOR, prose_entries
from memcheck.store.roles import Role

# An entry comes back with whatever small faults it had. Only harm keeps it out.
_HARM = only(Options(), ["secret", "hidden-text", "unreadable"])


class Restoration(NamedTuple):
    """A restore's result. `paths` were written. `faults` counts the errors that came back too.

    `offer` has the edits that were left to OpenClaw's agent.
    """

    restored: list[Loss]
    refused: list[tuple[Loss, Phrase]]
    paths: list[str]
    faults: int
    notices: Sequence[Phrase]
    offer: Draft


def restore(
    draft: Draft, losses: Losses, chosen: Sequence[Loss], *, anyway: bool = False
) -> Restoration:
    refused = list(admit(chosen, partial(_attempt, draft, losses)))
    kept_out = {loss.id for loss, _ in refused}
    restored = [loss for loss in chosen if loss.id not in kept_out]
    back = {loss.id for loss in restored}
    incomplete = {loss.document for loss in losses.listed if loss.id not in back}
    for old in {loss.document for loss in restored} - incomplete:
        _remove_placeholders(draft, old)
    faults = len(draft.judge().errors)
    verdict, offer = apply_or_offer(draft, _HARM, anyway=anyway)
    restored = [loss for loss in restored if loss.entry.path not in offer.edits]
    return Restoration(restored, refused, sorted(draft.edits), faults, verdict.notices, offer)


def copy_stem(path: str) -> str:
    """Return how the name starts under which a topic comes back, if another has taken its own."""
    return f"{path[:-3]}-restored"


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
        is_blank = not now.text.strip("\0 \t\n") and holds_only(old, lines)
        if is_blank or (old not in incomplete and _is_still_reset(old, now, batch)):
            draft.write_bytes(old.path, old.data)
        elif old.role is Role.TOPIC and now.subject != old.subject:
            _put_beside(draft, old)
        elif old.role is Role.LIST:
            draft.write(old.path, _between_separators(old, lines, now))
        else:
            _splice(draft, old, lines, now)


def _is_still_reset(old: Document, now: Document, batch: Sequence[Loss]) -> bool:
    """Return whether a profile is the blank form that replaced it, with no later edit to keep."""
    if not is_reset(old, now):
        return False
    after = next(loss.step for loss in batch if loss.document is old).sides()[1]
    return old.path in after.files and Document(after, old.path, old.role).text == now.text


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


def _between_separators(old: Document, lines: set[int], now: Document) -> str:
    """Return the new text with the old entries on those lines, each after its old neighbour."""
    pieces = now.text.rstrip("\n").split(f"\n{SEPARATOR}\n") if now.entries else []
    at = 0
    for entry in old.entries:
        texts = [piece.strip() for piece in pieces]
        if entry.text in texts:
            at = texts.index(entry.text) + 1
        elif entry.line - 1 in lines:
            pieces.insert(at, entry.text)
            at += 1
    return f"\n{SEPARATOR}\n".join(pieces) + now.text[len(now.text.rstrip("\n")) :]


def _splice(draft: Draft, old: Document, lines: set[int], now: Document) -> None:
    targets = {pointer.title for pointer in pointer_entries(now)}
    lines = lines - {found.line - 1 for found in pointer_entries(old) if found.title in targets}
    if not now.text.strip("\0 \t\n"):  # it starts again from its old frontmatter and encoding
        draft.write_bytes(old.path, old.data)
        now = _like(old, old.text[: len(old.text) - len(old.body)].encode())
    draft.write(old.path, spliced(old, lines, now))


def _put_beside(draft: Draft, old: Document) -> None:
    """Restore a topic under a new name, since another topic has its path now."""
    names = (f"{name}.md" for name in numbered(copy_stem(old.path)))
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


class Piece(NamedTuple):
    """A heading, which has a `level`, or a bullet, paragraph, pointer or shared entry under one."""

    span: range
    text: str
    under: str = ""
    level: int = 0
    is_item: bool = False


def holds_only(document: Document, lines: Collection[int]) -> bool:
    """Return whether the file has nothing but headings outside those lines, counted from 0."""
    # A shared file's introduction comes with its entries, and so do a list's separators.
    if document.role in (Role.SHARED, Role.LIST) and document.entries:
        return all(entry.line - 1 in lines for entry in document.entries)
    return all(block.level or block.span.start in lines for block in _pieces(document))


def spliced(old: Document, lines: Collection[int], new: Document) -> str:
    """Return the new text with the old blocks that start on those lines, and their headings.

    Each goes after the nearest block before it that both files have. No new line is changed.
    """
    present = _pieces(new)
    places = {(block.under, block.text): block for block in reversed(present)}
    end = new.line_count
    inserted: defaultdict[int, list[Piece]] = defaultdict(list)
    # It starts below the frontmatter and the title.
    cursor = present[0].span.stop if present and present[0].level == 1 else new.body_line - 1
    for block, wanted in _with_headings(_pieces(old), lines):
        if same := places.get((block.under, block.text)):
            cursor = same.span.stop
        elif wanted:
            if block.level > 1 or block.text.startswith("##"):
                # Newer text must not end up under a heading that it was not written under.
                starts = (b.span.start for b in present if b.level or b.text.startswith("##"))
                cursor = next((start for start in starts if start >= cursor), end)
            inserted[min(cursor, end)].append(block)
    return _woven(old, new, present, inserted)


def _pieces(document: Document) -> list[Piece]:
    lines, start = document.lines, document.body_line - 1
    whole = [entry for entry in document.entries if entry.kind in ("shared", "record")]
    stop = whole[0].line - 1 if whole else len(lines)
    prose = prose_entries(document.path, lines, document.outline, start + 1, by_paragraph=True)
    entries = [*(entry for entry in prose if entry.line <= stop), *whole]
    spans = {it.line - 1: (it.line, True) for it in document.pointers if it.line <= stop}
    spans |= {entry.line - 1: (entry.end_line, entry.kind == "bullet") for entry in entries}
    blocks, under, at = [], "", start
    while at < len(lines):
        titled = None if at in spans else heading(document.outline.prose[at])
        end, is_item = spans.get(at, (at + 1, False))
        text = " ".join(" ".join(lines[at:end]).split())
        if titled:
            under = titled[1] if titled[0] > 1 else ""
            blocks.append(Piece(range(at, end), text, "", titled[0]))
        elif at in spans:
            blocks.append(Piece(range(at, end), text, under, 0, is_item))
        at = end
    return blocks


def _with_headings(blocks: list[Piece], lines: Collection[int]) -> Iterator[tuple[Piece, bool]]:
    wanted: set[Piece] = set()
    above: list[Piece] = []
    for block in blocks:
        if block.level:
            above = [*(outer for outer in above if outer.level < block.level), block]
        elif block.span.start in lines:
            wanted.update(above, [block])
    return ((block, block in wanted) for block in blocks)


def _woven(
    old: Document, new: Document, present: list[Piece], inserted: dict[int, list[Piece]]
) -> str:
    item_starts = {block.span.start for block in present if block.is_item}
    item_ends = {block.span.stop for block in present if block.is_item}
    woven: list[str] = []
    lines = [*new.lines, ""] if new.lines[-1] and new.line_count in inserted else new.lines
    for at in sorted(inserted):  # a list that follows a blank line is joined, not split
        if at + 1 in item_starts and not lines[at].strip() and at not in item_ends:
            inserted[at + 1] = inserted.pop(at) + inserted.get(at + 1, [])
    for at, line in enumerate(lines):
        after_item = at in item_ends
        for block in inserted.get(at, ()):
            if woven and woven[-1].strip() and not (after_item and block.is_item):
                woven.append("")
            woven += old.lines[block.span.start : block.span.stop]
            after_item = block.is_item
        if at in inserted and line.strip() and not (after_item and at in item_starts):
            woven.append("")
        woven.append(line)
    return "\n".join(woven)
