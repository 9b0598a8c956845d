"""One memory before it is a file. Writing a remark up as one adds only dates and the source."""

import re
from datetime import date
from typing import NamedTuple

from memcheck.extract.finder import NEED_REASONS, Remark
from memcheck.language.cues import links
from memcheck.language.dates import days_named, with_dates
from memcheck.language.utterance import (
    EDGES,
    ENDS,
    URL,
    Cue,
    MemoryType,
    folded_in_place,
    utterance_of,
)
from memcheck.phrase import Phrase
from memcheck.store.compose import clipped
from memcheck.text.chinese import has_han, language_of
from memcheck.text.tokens import words

DESCRIPTION_LENGTH = 120
NO_REASON = Phrase(
    "No reason was given. Source, {day}: “{said}”", "用户没有说明原因。出处（{day}）：“{said}”"
)
AS_SAID = Phrase("As the user put it: “{said}”", "按用户原话：“{said}”")
REFERS_TO = Phrase(
    "{said} (This accepted the agent's proposal: “{proposal}”)",
    "{said}（采纳的是助手的提议：“{proposal}”）",
)
NAME_LENGTH = 50
HAN_NAME_LENGTH = 28
# A piece with fewer words than this is too little for a name.
LEAST_WORDS = 3
LEAST_HAN = 6
_NOT_IN_NAME = Cue(
    links.PREAMBLE.source,
    r"(?:so|please|from (?:now|here) on|going forward|in (?:the )?future|in general|next time|as a rule"
    r"|rule of thumb|honestly|personally|make sure (?:to|you)|remember to|(?:can|could) you|the|our|an?"
    r"|i(?:'ve)? (?:already )?told you(?: already)?|i(?:'m| am|'ve|'d)?|we(?:'re|'ve)?|really|strongly"
    r"|absolutely)[,: ]",
    r"所以|不过|很好,|说[过了]多少[次遍]了|我们[^,]{0,3}不这[么样][^,]{0,2},|以后|今后|往后|从现在开始|请"
    r"|我(?!们?[家是没])们?的?",
)
# A clause that only sets the scene for the next one.
_LEADS_ON = Cue(
    r"^(?:when\w*|if|before|after|for|in|(?:every|each|any) time|let'?s go with)\b",
    r"^(?:比起|只要|如果|除非|就用)|(?:的时候|[之以][前后]|的话|定了)$",
)
_LAST_PHRASE = re.compile(
    r" (?:and|but|so|when\w*|before|after|unless|without|that|which|because|instead|rather|under)\b"
)
_LOOSE_END = re.compile(
    r"(?: (?:a|an|the|and|or|but|so|of|to|in|on|at|for|with|by|from|as|is|are|be|that|this|my|our|your"
    r"|i|we|you|they|what|until|before|after|when|if|since|rather|than|under|over|about|into|lives?))+$"
)


class Memory(NamedTuple):
    """A memory to save. `messages` are the numbers of the messages that it came from."""

    type: MemoryType
    name: str
    description: str
    body: str
    why: str = ""
    how: str = ""
    messages: tuple[int, ...] = ()
    triggers: tuple[str, ...] = ()


def written_up(remark: Remark, day: date) -> Memory:
    language = language_of(remark.said)  # Labels follow the text, whatever the reports are in.
    said, why = _with_dates_noted(remark.said, day), _with_dates_noted(remark.why, day)
    claim, how = (_as_sentence(with_dates(text, day)) for text in (remark.claim, remark.how))
    if remark.type in NEED_REASONS:
        why = why or NO_REASON(day=day, said=remark.said).render(language)
        how = how or AS_SAID(said=_with_dates_noted(remark.claim, day)).render(language)
    else:
        how = ""
        why = "" if remark.why in remark.said else why
    if remark.proposal:
        said = REFERS_TO(said=said, proposal=remark.proposal).render(language)
    description = capitalised(clipped(claim.rstrip(ENDS), DESCRIPTION_LENGTH))
    return Memory(remark.type, name_for(claim), description, said, why, how, remark.messages)


def _with_dates_noted(text: str, day: date) -> str:
    """Return the user's words unchanged, followed by the dates that they refer to."""
    days = days_named(text, day)
    notes = dict.fromkeys(f"{text[start:end]} = {named}" for start, end, named in days)
    note = f"（{'；'.join(notes)}）" if has_han(text) else f" ({'; '.join(notes)})"
    return _as_sentence(text) + (note if notes else "")


def _as_sentence(text: str) -> str:
    if not text or text[-1] in ENDS or URL.search(text.split()[-1]):
        return text
    return text + ("。" if has_han(text) else ".")


def name_for(text: str) -> str:
    """Return the opening clause, less the words that every memory could start with."""
    before_address = URL.split(text)[0]
    cut = before_address != text and len(words(before_address)) >= LEAST_WORDS
    line = " ".join((before_address if cut else URL.sub(" ", text)).split())
    line = utterance_of(line).after(_NOT_IN_NAME).text
    line = re.sub(r"[\[\]<>`*\"“”「」]", "", line).strip(EDGES + ENDS) or text
    if has_han(line):
        clause = re.split("[，；。：！]", line)[0]
        stands_alone = len(clause) >= LEAST_HAN and not _LEADS_ON(folded_in_place(clause))
        name = clause if stands_alone else line
        return clipped(name, HAN_NAME_LENGTH).rstrip(f"{EDGES}{ENDS}在是") or name
    clause = re.split(r"[,;:.] | [—–-] ", line)[0]
    stands_alone = len(clause.split()) >= LEAST_WORDS and not _LEADS_ON(folded_in_place(clause))
    name = clause if stands_alone else line
    if len(name) > NAME_LENGTH:
        name, cut = _whole_phrases(name), True
    return capitalised(without_loose_end(name) if cut else name)


def _whole_phrases(name: str) -> str:
    """Cut a name to length, before a joining word if that keeps most of it."""
    ends = [match.start() for match in _LAST_PHRASE.finditer(name)]
    fitting = [end for end in ends if NAME_LENGTH // 2 <= end <= NAME_LENGTH]
    if fitting:
        return name[: fitting[-1]]
    return clipped(name, NAME_LENGTH).rstrip("…")


def without_loose_end(text: str) -> str:
    """Return the text without the last words that lead on to what was cut off."""
    return _LOOSE_END.sub("", text.rstrip(EDGES + ENDS)).rstrip(EDGES + ENDS) or text


def capitalised(text: str) -> str:
    """Capitalise the first word, unless it is an address, an identifier or Latin amid Chinese."""
    is_word = re.match("[a-z'-]+(?:,? |$)", text) and not has_han(text)
    return text[0].upper() + text[1:] if is_word else text
