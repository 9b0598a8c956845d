"""One sentence read by itself: its claim, its reason, its type of memory, and how sure that is."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

from memcheck.language.cues import links, vetoes
from memcheck.language.cues.do_not_save import not_worth_saving
from memcheck.language.cues.memories import DEADLINE, FORBIDS, ORDER, ROWS, STANDING, Row
from memcheck.language.cues.substance import dangles, substance
from memcheck.language.dates import dates_in
from memcheck.language.utterance import URL, MemoryType, Utterance, folded_in_place, utterance_of
from memcheck.leaks.leak import MARKER

# In words that say what it is about. Weak wording needs more of them.
LEAST_IF_SURE, LEAST, LEAST_OF_A_PART = 1, 1.5, 3
# In bytes, which weighs English and Chinese alike. A longer claim runs on into other matters.
LONGEST_SURE, MOST_CLAUSES = 180, 3


class Reading(NamedTuple):
    """`type` is None if the sentence is no memory."""

    sentence: Utterance
    claim: Utterance
    why: str
    type: MemoryType | None = None
    is_sure: bool = False


def read(typed: Utterance, today: date, why: str = "") -> Reading:
    """Read a sentence. `why` is the reason that the next one gives, if any."""
    whole = typed.after(links.PREAMBLE.pattern)
    is_asked = bool(links.ASKS_TO_REMEMBER(typed.plain))
    reading = _read(whole, today, why, is_asked)
    if reading.type or vetoes.UNREAL(whole.plain) or vetoes.TAKEN_BACK(whole.plain):
        return reading
    # People run a fact, an errand and a question together, with only commas between them.
    for part in _clear_stretches(whole):
        found = _read(part.after(links.PREAMBLE.pattern), today, "", is_asked)
        if found.type and (found.is_sure or substance(part.plain) >= LEAST_OF_A_PART):
            lasts = STANDING(part.plain) and not vetoes.QUESTION(whole.plain)
            return found._replace(is_sure=found.is_sure and bool(lasts))
    return reading


def _clear_stretches(sentence: Utterance) -> Iterator[Utterance]:
    """Yield each run of clauses that hold no errand, question, doubt or passing matter."""
    cues = (vetoes.REQUEST, vetoes.QUESTION, vetoes.HEDGED, vetoes.FOR_NOW, vetoes.FAILURE)
    clauses = re.finditer("[^,;]+", sentence.plain)
    for is_out, group in groupby(clauses, lambda it: any(cue(it[0].strip()) for cue in cues)):
        if not is_out:
            run = list(group)
            yield sentence.part(run[0].start(), run[-1].end())


def _read(whole: Utterance, today: date, why: str, is_asked: bool) -> Reading:
    sentence = _without_question(whole)
    claim, reason = _claim_and_reason(sentence)
    reading = Reading(sentence, claim, reason or why)
    if not can_be_memory(sentence):
        return reading
    kind, is_sure = _judged(claim, reading.why, today, is_asked)
    if reason and not is_sure:
        # In "I am colour-blind, so fix this chart", the reason is the memory.
        cause = utterance_of(reason)
        fact, is_fact_sure = _judged(cause, "", today, is_asked)
        if links.THEREFORE(sentence.plain) and fact and (is_fact_sure or not kind):
            return Reading(cause, cause, "", fact, is_fact_sure)
    # What comes with a question may be only its condition.
    is_part = (
        kind != "user" and sentence != whole and not (STANDING(claim.plain) and ORDER(claim.plain))
    )
    return reading._replace(type=kind, is_sure=is_sure and not is_part)


def can_be_memory(sentence: Utterance) -> bool:
    """Return whether nothing rules the sentence out, though no cue may mark it."""
    plain = sentence.plain
    cues = (vetoes.UNREAL, vetoes.HEDGED, vetoes.QUESTION, vetoes.TAKEN_BACK, links.CLOSING)
    if not plain or plain.endswith(":") or any(cue(plain) for cue in cues):
        return False
    return not not_worth_saving(URL.sub("", sentence.text))


def stands_alone(claim: Utterance) -> bool:
    """Return whether it would be understood as it is, with no conversation around it."""
    plain = claim.plain
    leans = dangles(plain) or vetoes.POINTING(plain) or MARKER in plain
    return not leans and substance(plain) >= LEAST_IF_SURE


def _judged(
    claim: Utterance, why: str, today: date, is_asked: bool
) -> tuple[MemoryType | None, bool]:
    plain = claim.plain
    lasts = is_asked or STANDING(plain)
    row = next((row for row in ROWS if row.cue(plain)), None)
    kind, is_sure = (row.type, row.is_sure) if row else (None, False)
    is_symptom = kind not in ("feedback", "reference") and vetoes.FAILURE(plain)
    for_now = vetoes.FOR_NOW(plain) or vetoes.FOR_NOW(folded_in_place(why))
    is_passing = for_now or is_symptom
    is_dated = any(dates_in(plain, today))
    if is_dated and DEADLINE(plain):
        kind, is_sure, is_passing = "project", True, None
    elif is_asked and not is_sure:
        kind, is_sure = "feedback" if ORDER(plain) or STANDING(plain) else kind or "project", True
    elif why and not is_sure and ORDER.pattern.match(plain):
        # People give reasons for rules, and seldom for errands.
        kind, is_sure = "feedback", bool(FORBIDS(plain)) and not for_now
    elif not kind and (is_dated or why):
        kind = "project"
    least = LEAST_IF_SURE if is_sure or lasts or kind == "user" else LEAST
    is_errand = vetoes.REQUEST(plain) or (is_passing and not (lasts or is_sure))
    if dangles(plain) or substance(plain) < least or is_errand:
        return None, False
    is_plain = _is_one_thought(claim, None if is_asked else row) and stands_alone(claim)
    return kind, is_sure and is_plain and not (is_passing and kind != "reference")


def _is_one_thought(claim: Utterance, row: Row | None) -> bool:
    """Return whether a claim is short, and opens with its point or with when that applies."""
    opening, *rest = re.split("[,;]", claim.plain)
    is_short = len(URL.sub("", claim.text).encode()) <= LONGEST_SURE and len(rest) < MOST_CLAUSES
    cues = (row.cue, STANDING, links.SETTING) if row and row.is_sure else ()
    is_to_the_point = not cues or any(cue(opening) for cue in cues)
    is_loose = links.RUN_ON(claim.plain) or (cues and links.NO_RULE(claim.plain))
    return is_short and is_to_the_point and not is_loose


def _without_question(sentence: Utterance) -> Utterance:
    if not vetoes.QUESTION(sentence.plain):
        return sentence
    if polite := vetoes.POLITE(sentence.plain):
        return sentence.part(polite.end(), len(sentence.plain.rstrip("?吗 ")))
    question = vetoes.QUESTION_CLAUSE(sentence.plain)
    return sentence.part(0, question.start() if question else 0)


def _claim_and_reason(sentence: Utterance) -> tuple[Utterance, str]:
    plain = sentence.plain
    therefore, because = links.THEREFORE(plain), links.BECAUSE(plain)
    if therefore and therefore.start() and not (because and 0 < because.start() <= therefore.end()):
        return sentence.part(therefore.end()), reason_in(sentence.part(0, therefore.start()))
    if because and because.start():
        return sentence.part(0, because.start()), sentence.part(because.end()).text
    if because and "," in plain:
        comma = plain.index(",")
        return sentence.part(comma), sentence.part(because.end(), comma).text
    return sentence, ""


def reason_in(sentence: Utterance) -> str:
    return sentence.after(links.BECAUSE.pattern).text
