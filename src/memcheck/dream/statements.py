"""The statements in a note, each with its kind or the reason why it is not kept."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from memcheck.dream.chunks import PARAGRAPH_DEPTH, Chunk, chunks, dialogue, run_on, without_markup
from memcheck.language.cues import filters
from memcheck.language.cues.do_not_save import not_worth_saving
from memcheck.language.cues.filters import REASON, TIME, is_speech
from memcheck.language.cues.kinds import Kind, is_unsettled, labelled, worded
from memcheck.language.cues.relevance import is_errand, rejection_reason
from memcheck.language.sentences import sentences
from memcheck.leaks.screen import POISONS, screen
from memcheck.rules.policy import Policy
from memcheck.store.document import Document
from memcheck.text.tokens import fold, words

# A longer bullet is taken sentence by sentence.
WHOLE_BULLET = 240
LONGEST_SUBJECT = 40

_NO_SUBJECT = (
    r"\d{4}\D\d\d?\D|\b(?:notes?|summary|log|misc|other|today|morning|afternoon|evening|night|later"
    r"|addendum|session|work|events?|updates?|\w+day)\b|笔记|记录|总结|日志|其他|杂|今[天日]|[上下]午|晚|补充|工作"
)
# What is done again on this many days is a chore, not progress.
ROUTINE_DAYS = 3
# The box before a to-do says as much.
_BEFORE_A_TASK = r"(?i)^(?:(?:i|we) )?(?:still |also )?(?:need|have|remember) to (\w)"
_LABEL = r"[\[【]([^\]】]{1,24})[\]】](?!\()[:：\s]*|([^:：]{1,24})[:：]\s*|(TODO) +"


class Statement(NamedTuple):
    """A sentence of a note. Until it is sorted, `kind` comes only from a label or a heading.

    `source` is the note's path in its store, `subject` the heading above, and `reason` the key in
    `filters.REASONS` of why it is not kept. `ticked` is a to-do that its writer marked as done.
    """

    text: str
    source: str
    line: int
    day: date
    kind: Kind | None = None
    subject: str = ""
    reason: str = ""
    ticked: bool = False


class _Scope(NamedTuple):
    """A heading, or a lead-in such as "Decisions:", which is deeper than any heading."""

    depth: int
    kind: Kind | None = None
    subject: str = ""
    reason: str = ""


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
        if opened := _opened(chunk, text, reason):
            scopes.append(opened)
            if opened.kind or opened.subject or opened.reason or chunk.depth >= PARAGRAPH_DEPTH:
                continue
        kind = next((scope.kind for scope in reversed(scopes) if scope.kind), None)
        subject = next((scope.subject for scope in reversed(scopes) if scope.subject), "")
        whole = Statement(text, source, chunk.line, day, None if opened else kind, subject, reason)
        yield from _parts(_with_own_label(whole), chunk.is_bullet)


def _still_holds(scope: _Scope, chunk: Chunk) -> bool:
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
    if reason := reason or filters.section_reason(folded):
        return _Scope(chunk.depth, reason=reason)
    if kind := labelled(folded):
        return _Scope(chunk.depth, kind)
    return _Scope(chunk.depth, subject=_subject(text))


def _subject(title: str) -> str:
    """Return a heading as the subject of its bullets, such as a project's name, or else ""."""
    title = re.sub(r"^\W+|[:：\s]+$", "", re.sub(TIME, "", title))
    title = re.sub(r"\s*[(（].*", "", title)
    folded = fold(title)
    usable = len(title) <= LONGEST_SUBJECT and not re.search(rf"{_NO_SUBJECT}|[·)]", folded)
    return title if usable and not worded(folded) else ""


def _with_own_label(found: Statement) -> Statement:
    """Apply the line's own check box or label, which says more than the heading above it."""
    text = re.sub(TIME, "", found.text)
    if box := re.match(r"\[([ xX✓]?)\]\s*|([✅☑✔])\ufe0f?\s*|[☐⬜]\ufe0f?\s*", text):
        ticked = bool((box[1] or box[2] or "").strip())
        found = found._replace(kind="progress" if ticked else "todos", ticked=ticked)
        text = text[box.end() :]
    label = re.match(_LABEL, text)
    if label and (kind := labelled(fold(label[label.lastindex or 0]))):
        text = text[label.end() :]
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


def sort(found: Statement, policy: Policy) -> Statement:
    if found.reason:
        return found
    folded = fold(found.text)
    if reason := filters.wording_reason(folded):
        return found._replace(reason=reason)
    # The subject is written beside the text, and may be the label that gives a password away.
    if harm := next(screen(f"{found.subject}: {found.text}", policy.redactor), None):
        return found._replace(reason="poison" if harm.kind in POISONS else "leak")
    kind = found.kind or worded(folded)
    if kind in ("decisions", None) and not worded(folded) and is_unsettled(folded):
        return found._replace(reason="question")
    if kind in ("progress", None) and not_worth_saving(found.text):
        return found._replace(kind=kind, reason="derivable")
    if kind and not found.kind and (reason := rejection_reason(found.text, kind)):
        return found._replace(kind=kind, reason=reason)
    if kind == "progress" and not found.ticked and is_errand(folded):
        return found._replace(reason="heartbeat")
    if kind == "todos":
        found = found._replace(text=re.sub(_BEFORE_A_TASK, lambda m: m[1].upper(), found.text))
    return found._replace(kind=kind, reason="" if kind else "unsorted")


def without_routine(found: Sequence[Statement]) -> list[Statement]:
    """Reject progress lines that come back day after day: they are the note's template."""
    days = defaultdict(set)
    for each in found:
        if each.kind == "progress":
            days[tuple(words(each.text))].add(each.day)
    return [
        each._replace(reason="heartbeat")
        if not each.reason and len(days.get(tuple(words(each.text)), ())) >= ROUTINE_DAYS
        else each
        for each in found
    ]
