"""Giving each statement its kind, or the reason why it is not kept."""

import re
from collections import defaultdict
from collections.abc import Sequence

from memcheck.dream.statements import Statement
from memcheck.language.cues import filters
from memcheck.language.cues.do_not_save import not_worth_saving
from memcheck.language.cues.kinds import is_unsettled, worded
from memcheck.language.cues.relevance import is_errand, rejection_reason
from memcheck.leaks.screen import POISONS, screen
from memcheck.rules.policy import Policy
from memcheck.text.tokens import fold, words

# What is done again on this many days is a chore, not progress.
ROUTINE_DAYS = 3
# The box before a to-do says as much.
_BEFORE_A_TASK = r"(?i)^(?:(?:i|we) )?(?:still |also )?(?:need|have|remember) to (\w)"


def sort(found: Statement, policy: Policy) -> Statement:
    if found.reason:
        return found
    folded = fold(found.text)
    # The subject is written beside the text, and may be the label that gives a password away.
    reason = filters.wording_reason(folded) or _danger(f"{found.subject}: {found.text}", policy)
    if reason:
        return found._replace(reason=reason)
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


def _danger(text: str, policy: Policy) -> str:
    harm = next(screen(text, policy.redactor), None)
    return "" if harm is None else "poison" if harm.kind in POISONS else "leak"
