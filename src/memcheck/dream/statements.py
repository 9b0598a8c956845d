"""The statements in a note, each with the kind and the subject that its place gives it."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from memcheck.dream.chunks import PARAGRAPH_DEPTH, Chunk, chunks, dialogue, run_on, without_markup
from memcheck.language.cues import filters
from memcheck.language.cues.filters import REASON, TIME, is_speech
from memcheck.language.cues.kinds import ANY_TITLE, LASTING, Kind, labelled, worded
from memcheck.language.sentences import sentences
from memcheck.store.document import Document
from memcheck.text.tokens import fold

# A longer bullet is taken sentence by sentence.
WHOLE_BULLET = 240
LONGEST_SUBJECT = 40

_LABEL = r"[\[【]([^\]】]{1,24})[\]】](?!\()[:：\s]*|([^:：]{1,24})(?:(?<!\d)[:：]|[:：](?!\d))\s*|(TODO) +"


class Statement(NamedTuple):
    """A sentence of a note. Until it is sorted, `kind` comes only from a label or a heading.

    `source` is the note's path in its store, `subject` the heading above, and `reason` the key in
    `filters.REASONS` of why it is not kept. `ticked` is a to-do that its writer marked as done.
    One that `stands_out` is kept even from a log.
    """

    text: str
    source: str
    line: int
    day: date
    kind: Kind | None = None
    subject: str = ""
    reason: str = ""
    ticked: bool = False
    stands_out: bool = False


class _Scope(NamedTuple):
    """A heading, or a lead-in such as "Decisions:", which is deeper than any heading."""

    depth: int
    kind: Kind | None = None
    subject: str = ""
    reason: str = ""
    # Through how many headings below it the kind still holds.
    reach: int = 0


def statements(note: Document, source: str, day: date) -> Iterator[Statement]:
    scopes: list[_Scope] = []
    is_session_dump = False
    found = chunks(note)
    turns = dialogue(found)
    is_session = note.body.lstrip().startswith("# Session:")
    has_turns = bool(turns) or any(is_speech(chunk.folded) for chunk in found)
    for chunk in found:
        text = without_markup(chunk.text)
        folded = fold(text)
        # A host's dump of a session has the assistant's own headings inside its turns.
        is_session_dump |= is_session and filters.is_chat_turn(folded)
        scopes = [scope for scope in scopes if _still_holds(scope, chunk)]
        reason = next((scope.reason for scope in scopes if scope.reason), "")
        reason = "dream" if chunk.in_dream else "chat" if is_session_dump else reason
        if is_speech(folded) or chunk.line in turns:
            reason = reason or "chat"
        if not has_turns and chunk.depth < PARAGRAPH_DEPTH and filters.may_retell_chat(folded):
            scopes.append(_Scope(chunk.depth))
            continue
        opened = _opened(chunk, text, reason)
        if not opened:  # A heading or a lead-in is no item, however it is worded.
            subject = next((scope.subject for scope in reversed(scopes) if scope.subject), "")
            whole = Statement(text, source, chunk.line, day, None, subject, reason)
            whole = _with_own_label(whole._replace(kind=_kind_under(scopes)))
            yield from _parts(whole, chunk.is_bullet)
        scopes += [opened or _Scope(chunk.depth)] if opened or chunk.is_bullet else []


def _kind_under(scopes: list[_Scope]) -> Kind | None:
    """Return the kind that the headings above give. Under a bullet are only its details."""
    for distance, scope in enumerate(reversed(scopes)):
        if scope.kind or scope.depth > PARAGRAPH_DEPTH:
            return scope.kind if distance <= scope.reach else None
    return None


def _still_holds(scope: _Scope, chunk: Chunk) -> bool:
    if chunk.after_rule and not scope.reason:
        return False
    if scope.depth == 1 and chunk.depth < PARAGRAPH_DEPTH:
        # A note's title, such as "Progress", does not sort all of its sections.
        return chunk.depth > 1 and not scope.kind
    if scope.depth == PARAGRAPH_DEPTH == chunk.depth:
        return not (chunk.after_blank or labelled(chunk.folded))
    return scope.depth < chunk.depth


def _opened(chunk: Chunk, text: str, reason: str) -> _Scope | None:
    """Return the scope that a heading or a lead-in opens."""
    folded = chunk.folded
    if filters.opens_dream_report(folded) and chunk.depth == PARAGRAPH_DEPTH:
        return _Scope(PARAGRAPH_DEPTH - 1, reason="dream")
    is_bold = re.fullmatch(r"\W*\*\*[^*]{1,30}(?<![.。])\*\*", chunk.text) and not chunk.is_bullet
    if not (chunk.depth < PARAGRAPH_DEPTH or folded.endswith(":") or is_bold):
        return None
    kind, section = labelled(folded), filters.section_reason(folded)
    # The rules for a routine are no routine.
    if reason := reason or ("" if section == "heartbeat" and kind in LASTING else section):
        return _Scope(chunk.depth, reason=reason)
    if kind:
        return _Scope(chunk.depth, kind, reach=bool(labelled(folded, bare=True)))
    return _Scope(chunk.depth, subject=_subject(text))


def _subject(title: str) -> str:
    """Return a heading as the subject of its bullets, such as a project's name, or else ""."""
    title = re.sub(r"^(?:\W|\d+[.、)] ?)+|[^\w”」)）\"`]+$", "", re.sub(TIME, "", title))
    title = re.sub(r"\s*[(（].*", "", title)
    folded = fold(title)
    usable = len(title) <= LONGEST_SUBJECT and not (ANY_TITLE(folded) or re.search("[·)]", folded))
    return title if usable and not worded(folded) else ""


def _with_own_label(found: Statement) -> Statement:
    """Apply the line's own check box or label, which says more than the heading above it."""
    text = re.sub(TIME, "", found.text)
    if box := re.match(r"\[([ xX✓]?)\]\s*|([✅☑✔])\ufe0f?\s*|[☐⬜]\ufe0f?\s*", text):
        ticked = bool((box[1] or box[2] or "").strip())
        found = found._replace(
            kind="progress" if ticked else "todos", ticked=ticked, stands_out=not ticked
        )
        text = text[box.end() :]
    label = re.match(_LABEL, text)
    if label and (kind := labelled(fold(label[label.lastindex or 0]))):
        # "Packaging rule: …" needs its first word.
        text = text[label.end() :] if labelled(fold(label[0]), bare=True) else text
        stands_out = found.reason == "heartbeat" and kind != "progress"
        reason = "" if stands_out else found.reason
        found = found._replace(kind="progress" if found.ticked else kind, reason=reason)
    done = re.fullmatch(r"~~(.+)~~.*|(.+?)\s*(?:✅|[(（—–-]\s*(?i:done|已完成)[)）]?)[.。]?", text)
    if done and found.kind in ("todos", "progress"):
        return found._replace(text=done[1] or done[2], kind="progress", ticked=True)
    reason = "outdated" if text.startswith("~~") else found.reason
    return found._replace(text=text, reason=reason)


def _parts(found: Statement, is_bullet: bool) -> Iterator[Statement]:
    if found.reason or (len(found.text) <= WHOLE_BULLET and (is_bullet or found.kind)):
        parts = [found.text]
    else:
        parts = []
        for sentence in sentences(found.text):
            if parts and re.match(REASON, fold(sentence)):
                parts[-1] = run_on(parts[-1], sentence)
            else:
                parts.append(sentence)
    yield from (found._replace(text=sentence) for sentence in parts if sentence)
