"""A remark written up as a memory, with nothing added but dates and the source."""

from datetime import date

from memcheck.extract.finder import Remark
from memcheck.extract.memory import NEED_REASONS, Memory
from memcheck.extract.naming import capitalised, name_for
from memcheck.language.dates import days_named, with_dates
from memcheck.language.utterance import ENDS, URL
from memcheck.phrase import Language, Phrase
from memcheck.store.compose import clipped
from memcheck.text.chinese import has_han, simplified

DESCRIPTION_LENGTH = 120

NO_REASON = Phrase(
    "No reason was given. Source, {day}: “{said}”", "用户没有说明原因。出处（{day}）：“{said}”"
)
AS_SAID = Phrase("As the user put it: “{said}”", "按用户原话：“{said}”")
REFERS_TO = Phrase(
    "{said} (This accepted the agent's proposal: “{proposal}”)",
    "{said}（采纳的是助手的提议：“{proposal}”）",
)


def written_up(remark: Remark, day: date) -> Memory:
    language = language_of(remark.said)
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


def language_of(text: str) -> Language:
    """Return the text's language. A memory's labels follow it, whatever the reports are in."""
    if not has_han(text):
        return "en"
    han = "".join(filter(has_han, text))
    return "zh" if simplified(han) == han else "zh-TW"


def _with_dates_noted(text: str, day: date) -> str:
    """Return the user's words unchanged, followed by the dates that they refer to."""
    notes = dict.fromkeys(
        f"{text[start:end]} = {named}" for start, end, named in days_named(text, day)
    )
    if not notes:
        return _as_sentence(text)
    return _as_sentence(text) + (
        f"（{'；'.join(notes)}）" if has_han(text) else f" ({'; '.join(notes)})"
    )


def _as_sentence(text: str) -> str:
    if not text or text[-1] in ENDS or URL.search(text.split()[-1]):
        return text
    return text + ("。" if has_han(text) else ".")
