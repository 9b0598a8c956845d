"""One memory before it is a file. Writing a remark up as one adds only a name, dates and labels."""

import re
from datetime import date
from typing import NamedTuple

from memcheck.extract.finder import NEED_REASONS, Remark
from memcheck.extract.subject import capitalised, name_for
from memcheck.language.cues.links import SCOPE
from memcheck.language.dates import days_named, with_dates
from memcheck.language.utterance import ENDS, URL, MemoryType, utterance_of
from memcheck.phrase import Phrase
from memcheck.text.chinese import has_han, language_of
from memcheck.text.digest import digest
from memcheck.text.tokens import fold

DESCRIPTION_LENGTH = 120
_DESCRIPTIONS: dict[MemoryType, Phrase] = {
    "user": Phrase("The user on: {name}", "用户谈{name}"),
    "feedback": Phrase("Instruction on: {name}", "{name}的要求"),
    "project": Phrase("Project note on: {name}", "{name}的安排"),
    "reference": Phrase("Where to find: {name}", "{name}的位置"),
}
# These are short, or unrelated topics would look alike for sharing them.
NO_REASON = Phrase("Not given.", "未说明。")
WHENEVER = Phrase("Whenever this comes up: {name}.", "涉及{name}时。")


class Memory(NamedTuple):
    """A memory to save. `messages` are the numbers of the messages that it came from.

    `hook` is for the index, if the description is not. `lead` is the id of the lead that it settles.
    """

    type: MemoryType
    name: str
    description: str
    body: str
    why: str = ""
    how: str = ""
    messages: tuple[int, ...] = ()
    triggers: tuple[str, ...] = ()
    hook: str = ""
    is_sure: bool = True
    lead: str = ""
    # Its name was given, and not just taken from its first words.
    is_named: bool = False
    # The names of the entries whose place it takes.
    replaces: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return digest(spelling(self.body), 8)


def spelling(text: str) -> str:
    """Return the text without case, spaces and punctuation, but for that of C#, C++ and 1.5."""
    return re.sub(r"(?!(?<=\d)\.\d)[^\w+#]|_|(?<![\w+])[+#]+", "", fold(text)) or text


def written_up(remark: Remark, day: date) -> Memory:
    language = language_of(remark.claim)  # Labels follow the text, whatever the reports are in.
    name = name_for(remark.claim)
    description = _DESCRIPTIONS[remark.type](name=name).render(language)
    # In "I swim on Monday and Friday", no one day is meant.
    is_habit = remark.type == "user" and len(days_named(remark.claim, day)) > 1
    texts = remark.claim, remark.why, remark.how
    body, why, how = (_as_sentence(it) if is_habit else _with_dates_noted(it, day) for it in texts)
    if remark.type in NEED_REASONS:
        why = why or NO_REASON.render(language)
        how = how or _scope_of(remark.claim, day) or WHENEVER(name=name).render(language)
    hook = capitalised((remark.claim if is_habit else with_dates(remark.claim, day)).rstrip(ENDS))
    memory = Memory(remark.type, name, description, body, why, how, remark.messages)
    return memory._replace(hook=hook, is_sure=remark.is_sure)


def _scope_of(claim: str, day: date) -> str:
    scope = SCOPE(utterance_of(claim).plain)
    text = claim[scope.start() : scope.end()] if scope else ""
    return capitalised(_as_sentence(with_dates(text, day))) if len(text) < len(claim) - 2 else ""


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
