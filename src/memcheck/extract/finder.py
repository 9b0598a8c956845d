"""Finding the memories in what a user typed, by wording alone."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from memcheck.extract.prose import paragraphs_in
from memcheck.extract.reading import Reading, readings_of, reason_in
from memcheck.language.cues import feedback, links, project, vetoes
from memcheck.language.utterance import ADDRESS, ENDS, MemoryType, Utterance, utterance_of
from memcheck.similarity.compare import similarity
from memcheck.text.chinese import has_han
from memcheck.transcripts.reader import Message

# Sentences after a claim that may still belong to it.
SUPPORT_LIMIT = 2
SAME_SUBJECT = 0.15
NEED_REASONS = ("feedback", "project")


class Remark(NamedTuple):
    """A memory in the user's own words. `proposal` is what the agent offered, if they took it."""

    type: MemoryType
    claim: str
    said: str
    why: str
    how: str
    messages: tuple[int, ...]
    proposal: str = ""


def remarks_in(messages: Iterable[Message], days: dict[int, date]) -> list[Remark]:
    """Return the remarks in a conversation. `days` gives each message's day, by its number."""
    remarks: list[Remark] = []
    reply, last_number = "", None
    for message in messages:
        if message.role == "assistant":
            reply = message.text
            continue
        whole = utterance_of(message.text)
        if vetoes.OFF_THE_RECORD(whole.plain):
            continue
        unexplained = remarks and not remarks[-1].why and remarks[-1].messages[-1] == last_number
        if unexplained and links.OPENS_REASON(whole.plain) and "\n" not in whole.text:
            sources = (*remarks[-1].messages, message.number)
            remarks[-1] = remarks[-1]._replace(why=reason_in(whole), messages=sources)
        else:
            remarks += _in_message(message, days[message.number], reply)
        last_number = message.number
    return remarks


def _in_message(message: Message, today: date, reply: str) -> Iterator[Remark]:
    for sentences, are_rules in paragraphs_in(message.text):
        readings = list(readings_of(sentences, today, are_rules))
        found = list(_grouped(readings, message.number))
        yield from found or _accepted_proposal(readings, reply, message.number)


def _grouped(readings: list[Reading], number: int) -> Iterator[Remark]:
    """Yield each claim, with the sentences around it that give its reason or say what to do."""
    place = free = 0
    while place < len(readings):
        head, before = readings[place], readings[free:place][-1:]
        place += 1
        if not head.type:
            continue
        said, why, how = [head.sentence.text], head.why, ""
        for other in readings[place : place + SUPPORT_LIMIT]:
            role = _role_of(other, head)
            if not role:
                break
            said.append(other.sentence.text)
            why = why or (reason_in(other.sentence) if role == "why" else other.why)
            how = how or (other.claim.text if role == "how" else "")
            place += 1
        if before and not why and _leads_to(before[0].sentence, head.sentence):
            why = before[0].sentence.text
            said.insert(0, why)
        free = place
        why, how = why or _unmarked_reason(head), how or _how_in(head)
        yield Remark(head.type, head.claim.text, as_one_text(said), why, how, (number,))


def _role_of(other: Reading, head: Reading) -> str | None:
    plain = other.sentence.plain
    is_vetoed = vetoes.HYPOTHETICAL(plain) or vetoes.FOR_NOW(plain) or vetoes.QUESTION(plain)
    if not plain or is_vetoed or links.CLOSING(plain) or links.NEW_SUBJECT(plain):
        return None
    related = similarity(other.claim.text, head.claim.text) >= SAME_SUBJECT
    if other.type == head.type:
        if feedback.APPROVES(plain) or feedback.RELAPSE(head.claim.plain):
            return "how"
        if not related or (other.why and head.why) or ADDRESS in plain:
            return None
        return "how" if feedback.DIRECTIVE(plain) else "more"
    if other.type:
        return None
    if links.EXPLAINS(plain):
        return "why"
    if feedback.DIRECTIVE(plain) and not vetoes.POINTING(plain):
        return "how" if head.type == "feedback" or links.REFERS_BACK(plain) else None
    explains = head.type in ("feedback", "project") and not head.why and related
    return "why" if explains and not vetoes.POINTING(plain) else None


def _leads_to(before: Utterance, claim: Utterance) -> bool:
    follows = links.THEREFORE.pattern.match(claim.plain)
    return bool(before.text and (follows or links.INCIDENT(before.plain)))


def _unmarked_reason(reading: Reading) -> str:
    """Return a reason given without "because", as in "No deploys on Fridays, support is thin"."""
    claim = reading.claim
    if reading.type not in NEED_REASONS:
        return ""
    if motive := links.MOTIVE(claim.plain):
        return claim.part(motive.end()).text
    *before, last = claim.split(links.COMMA)
    follows_rule = any(reading.type == "project" or feedback.gives_order(c.plain) for c in before)
    return last.text if follows_rule and links.STATES_FACT(last.plain) else ""


def _how_in(reading: Reading) -> str:
    """Return the clause that says what to do, or else the one that says when."""
    sentence, claim = reading.sentence, reading.claim
    therefore = links.THEREFORE(sentence.plain)
    if therefore and therefore.start() and sentence.text.startswith(claim.text):
        return sentence.part(therefore.end()).text
    if scope := links.SCOPE(claim.plain):
        return claim.text if reading.type == "project" else claim.part(*scope.span()).text
    orders = [clause for clause in claim.split(links.COMMA)[1:] if feedback.DIRECTIVE(clause.plain)]
    return as_one_text([order.text for order in orders]) if orders else ""


def as_one_text(sentences: list[str]) -> str:
    text = sentences[0]
    for sentence in sentences[1:]:
        if text[-1] not in ENDS:
            text += "，" if has_han(text) else ","
        text += sentence if text[-1] in "。！？，" else f" {sentence}"
    return text


def _accepted_proposal(readings: list[Reading], reply: str, number: int) -> Iterator[Remark]:
    for sentence, claim, why, _ in readings:
        accepts = project.ACCEPTS_PROPOSAL(claim.plain)
        if not accepts or vetoes.HYPOTHETICAL(claim.plain) or vetoes.FOR_NOW(claim.plain):
            continue
        offers = project.offer_cue(accepts["label"] or accepts["zh_label"])
        offered = [s for line, _ in paragraphs_in(reply) for s in line if offers(s.plain)]
        if len(offered) == 1:
            proposal = offered[0].text
            yield Remark("project", proposal, sentence.text, why, "", (number,), proposal)
