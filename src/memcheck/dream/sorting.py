"""Giving a statement its kind, or the reason why it is not kept."""

import re
from collections import defaultdict
from collections.abc import Sequence

from memcheck.dream.statements import Statement
from memcheck.language.cues import filters, kinds, vetoes
from memcheck.language.cues.do_not_save import not_worth_saving
from memcheck.language.cues.kinds import LASTING, Kind, Row, worded
from memcheck.language.cues.substance import dangles, substance
from memcheck.language.utterance import utterance_of
from memcheck.leaks.screen import POISONS, screen
from memcheck.rules.policy import Policy
from memcheck.text.tokens import fold, words

# What is done again on this many days is a chore, not progress.
ROUTINE_DAYS = 3
# Notes with more lines of no kind are a log, whose writer put down all that happened.
MOST_UNSORTED = 40
# In words that say what it is about: with a label, by wording alone, and in a log.
LEAST_IF_LABELLED, LEAST, LEAST_IN_A_LOG = 1, 1.5, 3
# The box before a to-do says as much.
_BEFORE_A_TASK = r"(?i)^(?:(?:i|we) )?(?:still |also )?(?:need|have|remember) to (\w)"


def sort(found: Statement, policy: Policy) -> Statement:
    if reason := found.reason or harm_in(found, policy):
        return found._replace(reason=reason)
    plain = utterance_of(found.text).plain
    row = worded(plain)
    kind = found.kind or (row.kind if row else None)
    reason = _fault(found, plain, kind) or ("" if kind else "unsorted")
    if kind == "todos":
        found = found._replace(text=re.sub(_BEFORE_A_TASK, lambda m: m[1].upper(), found.text))
    return found._replace(kind=kind, reason=reason, stands_out=_stands_out(found, plain, row))


def harm_in(found: Statement, policy: Policy) -> str:
    """Return why these words must not be promoted, whoever picked them, or ""."""
    if reason := filters.wording_reason(fold(found.text)):
        return reason
    # The subject is written beside the text, and may be the label that gives a password away.
    harm = next(screen(f"{found.subject}: {found.text}", policy.redactor), None)
    return "" if not harm else "poison" if harm.kind in POISONS else "leak"


def is_vague(plain: str, least: float) -> bool:
    """Return whether it names too little, or has a loose "it". In a note, "she" is the owner."""
    return substance(plain) < least or dangles(re.sub(r"^s?he\b", "", plain))


def _fault(found: Statement, plain: str, kind: Kind | None) -> str:
    if kind in ("decisions", None) and vetoes.HEDGED(re.split("[,。;]", plain)[0]):
        return "question"
    if kind in ("progress", None) and not_worth_saving(found.text):
        return "derivable"
    if is_vague(plain, LEAST_IF_LABELLED if found.kind else LEAST):
        return "vague"
    if kind == "progress" and not found.ticked and kinds.ERRAND(plain):
        return "heartbeat"
    is_chore = kind in ("progress", "decisions") and kinds.CHORE(plain)
    is_bookkeeping = kind and kind != "todos" and kinds.BOOKKEEPING(re.split(r"\. |。", plain)[0])
    if is_chore or (is_bookkeeping and not kinds.GENERAL(plain)):
        return "passing"
    if found.kind or not kind or kind == "todos":
        return ""
    if vetoes.UNREAL(plain) and kind != "preferences":
        return "hearsay"
    is_of_the_day = vetoes.FOR_NOW(plain) or (kind != "preferences" and kinds.ERRAND(plain))
    return "passing" if is_of_the_day and kind != "progress" and not kinds.GENERAL(plain) else ""


def _stands_out(found: Statement, plain: str, row: Row | None) -> bool:
    """Return whether a line of a log has two signs of its kind, or one sure one."""
    if substance(plain) < LEAST_IN_A_LOG or vetoes.POINTING(plain) or kinds.AT_PRESENT(plain):
        return False
    if found.stands_out:  # It has an open box.
        return True
    if not found.kind:
        return bool(row and row.is_sure and row.kind in LASTING)
    if row and row.kind == found.kind:
        return row.is_sure or row.kind in LASTING
    return found.kind in LASTING and bool(kinds.GENERAL(re.sub(r"\([^()]*\)", "", plain)))


def without_slight(found: Sequence[Statement]) -> list[Statement]:
    """Reject what does not stand out, if the notes are a log. There, "Done" lists every chore."""
    if sum(each.reason == "unsorted" for each in found) <= MOST_UNSORTED:
        return list(found)
    last_day = max(each.day for each in found)

    def is_slight(each: Statement) -> bool:
        # A log's writer carries a to-do forward for as long as it matters.
        return not each.stands_out or (each.kind == "todos" and each.day < last_day)

    return [it._replace(reason="slight") if not it.reason and is_slight(it) else it for it in found]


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
