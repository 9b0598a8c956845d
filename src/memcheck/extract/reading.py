"""One sentence read in its setting: its claim, its reason and its type of memory, if any."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from memcheck.language.cues import feedback, links, project, reference, user, vetoes
from memcheck.language.cues.do_not_save import not_worth_saving
from memcheck.language.cues.reasoned import is_lasting, type_by_reason
from memcheck.language.utterance import ADDRESS, URL, MemoryType, Utterance, utterance_of
from memcheck.leaks.leak import MARKER
from memcheck.text.tokens import words

LEAST_WORDS = 3


class _Setting(NamedTuple):
    """What the sentences around a claim say of it."""

    today: date
    reason: str = ""
    corrects: bool = False
    asked_to_remember: bool = False
    part_of_a_task: bool = False
    part_of_a_change: bool = False


class Reading(NamedTuple):
    sentence: Utterance
    claim: Utterance
    why: str
    type: MemoryType | None = None


def readings_of(sentences: list[Utterance], today: date, are_rules: bool) -> Iterator[Reading]:
    setting = _Setting(today, asked_to_remember=are_rules)
    for place, sentence in enumerate(sentences):
        request = sentence.after(links.PREAMBLE).plain
        if vetoes.COMMISSION(request):
            setting = setting._replace(part_of_a_task=True)
        changing = setting.part_of_a_change and not links.BY_THE_WAY(sentence.plain)
        setting = setting._replace(part_of_a_change=changing or bool(vetoes.CHANGE(request)))
        yield _read(sentences, place, setting)


def _read(sentences: list[Utterance], place: int, setting: _Setting) -> Reading:
    typed = sentences[place]
    sentence = _without_question(typed.after(links.PREAMBLE).after(links.TASK))
    claim, why = _claim_and_reason(sentence)
    reading = Reading(sentence, claim, why)
    if not _says_enough(claim) or not_worth_saving(URL.sub("", sentence.text)):
        return reading
    reasons = [s.plain for s in sentences[place + 1 : place + 2] if links.EXPLAINS(s.plain)]
    setting = setting._replace(
        reason=utterance_of(why).plain or "".join(reasons),
        corrects=any(feedback.CORRECTS(s.plain) for s in sentences[max(place - 1, 0) : place + 1]),
        asked_to_remember=setting.asked_to_remember or bool(vetoes.ASKS_TO_REMEMBER(typed.plain)),
    )
    kind = _type_of(claim, setting)
    follows_from_user = kind == "project" and user.is_about_user(utterance_of(why).plain)
    if follows_from_user and not project.WE(claim.plain) and links.THEREFORE(sentence.plain):
        kind = None
    if kind and (kind != "feedback" or feedback.is_standing_order(claim.plain)):
        return reading._replace(type=kind)
    # In "I am colour-blind, so fix this chart", the reason is the memory.
    cause = utterance_of(why)
    fact = _type_of(cause, _Setting(setting.today)) if why and not _is_unreal(sentence) else None
    if fact and (links.THEREFORE(sentence.plain) or (fact == "user" and not kind)):
        lasting = not (vetoes.POINTING(claim.plain) or vetoes.FOR_NOW(claim.plain))
        return Reading(sentence if lasting else cause, cause, "", fact)
    return reading._replace(type=kind)


def can_be_memory(sentence: Utterance) -> bool:
    """Return whether nothing rules the sentence out, though no cue may mark it."""
    claim = _claim_and_reason(_without_question(sentence))[0]
    passing = vetoes.FOR_NOW(claim.plain) and not vetoes.STANDING(claim.plain)
    ruled_out = passing or _is_unreal(claim) or links.CLOSING(claim.plain)
    return _says_enough(claim) and not (ruled_out or not_worth_saving(URL.sub("", sentence.text)))


def _is_unreal(statement: Utterance) -> bool:
    return bool(vetoes.HYPOTHETICAL(statement.plain) or vetoes.REPORTED(statement.plain))


def _says_enough(claim: Utterance) -> bool:
    return len(words(claim.text)) >= LEAST_WORDS or bool(user.SELF(claim.plain))


def _without_question(sentence: Utterance) -> Utterance:
    if not vetoes.QUESTION(sentence.plain):
        return sentence
    if vetoes.POLITE_REQUEST(sentence.plain) and feedback.is_standing_order(sentence.plain):
        return sentence
    question = vetoes.QUESTION_CLAUSE(sentence.plain)
    return sentence.part(0, question.start() if question else 0)


def _claim_and_reason(sentence: Utterance) -> tuple[Utterance, str]:
    plain = sentence.plain
    therefore = links.THEREFORE(plain)
    because = links.BECAUSE(plain)
    if therefore and therefore.start() and not (because and 0 < because.start() <= therefore.end()):
        return sentence.part(therefore.end()), reason_in(sentence.part(0, therefore.start()))
    if because and because.start():
        claim, reason = sentence.part(0, because.start()), sentence.part(because.end())
        return claim if _says_enough(claim) and "之所以" not in plain else sentence, reason.text
    if because and "," in plain:
        comma = plain.index(",")
        return sentence.part(comma), sentence.part(because.end(), comma).text
    for aside in links.ASIDE.pattern.finditer(plain):
        before, after = sentence.part(0, aside.start()), sentence.part(aside.end())
        rules = feedback.gives_order(before.plain) or type_by_reason(before.plain, after.plain)
        if rules and links.EXPLAINS(after.plain.partition(",")[0]):
            return before, after.text
        if links.EXPLAINS(before.plain) and feedback.is_standing_order(after.plain):
            return after, before.text
    return sentence, ""


def reason_in(sentence: Utterance) -> str:
    return sentence.after(links.BECAUSE).text


def _type_of(claim: Utterance, setting: _Setting) -> MemoryType | None:
    plain, asked = claim.plain, setting.asked_to_remember
    if _is_unreal(claim) or plain.endswith(":") or vetoes.ABOUT_WORDS(plain):
        return None
    standing = feedback.is_standing_order(plain)
    if vetoes.FOR_NOW(plain) and not (asked or vetoes.STANDING(plain) or feedback.APPROVES(plain)):
        return None
    if vetoes.WORK_ON_WORDS(plain) and not (standing or asked or _opens_rule(plain)):
        return None
    if reference.is_pointer(claim):
        return "reference"
    if project.is_deadline(plain, setting.today):
        return "project"
    if user.is_about_user(plain) and not (standing and feedback.DIRECTIVE.pattern.match(plain)):
        return "user"
    if standing:
        return "feedback"
    return _type_by_weak_signs(plain, setting) or (_type_when_asked(plain) if asked else None)


def _type_by_weak_signs(plain: str, setting: _Setting) -> MemoryType | None:
    explained = setting.corrects or is_lasting(setting.reason)
    if vetoes.SYMPTOM(plain) or (_ends_with_task(plain, setting) and not explained):
        return None
    kind: MemoryType | None = None
    if project.is_about_project(plain):
        kind = "project"
    elif feedback.is_general_order(plain, explained):
        kind = "feedback"
    else:
        kind = type_by_reason(plain, setting.reason)
    # "No, doses must have a unit" is a lesson for the agent more than a fact of the project.
    return "feedback" if kind and setting.corrects and not project.is_decision(plain) else kind


def _ends_with_task(plain: str, setting: _Setting) -> bool:
    if setting.part_of_a_task or not setting.part_of_a_change:
        return setting.part_of_a_task
    for_one_case = vetoes.CHANGE(plain) or not feedback.names_a_class(plain)
    return bool(for_one_case and not (project.WE(plain) or project.is_decision(plain)))


def _opens_rule(plain: str) -> bool:
    """Return whether it opens with an occasion, not a request: "When you write a summary, …"."""
    scope = links.SCOPE(plain)
    return bool(scope and scope.start() == 0)


def _type_when_asked(plain: str) -> MemoryType | None:
    if vetoes.POINTING(plain) or MARKER in plain:
        return None
    if ADDRESS in plain:
        return "reference"
    if feedback.DIRECTIVE(plain) or feedback.OBLIGES(plain):
        return "feedback"
    return "user" if user.SELF(plain) else "project"
