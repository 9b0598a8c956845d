"""Finding the memories in what a user typed, by wording alone."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from memcheck.extract.prose import Line
from memcheck.extract.reading import Reading, read, reason_in
from memcheck.language.cues import links, vetoes
from memcheck.language.cues.memories import ORDER, STANDING
from memcheck.language.utterance import MemoryType

NEED_REASONS = ("feedback", "project")


class Remark(NamedTuple):
    """A memory in the user's own words. `claim` is without its reason, if it must have one."""

    type: MemoryType
    claim: str
    why: str
    how: str
    messages: tuple[int, ...]
    is_sure: bool


def remarks_in(lines: Iterable[Line], days: dict[int, date]) -> list[Remark]:
    """Return the remarks in a conversation. `days` gives each message's day, by its number."""
    remarks: list[Remark] = []
    last_number = None
    for line in lines:
        unexplained = remarks and not remarks[-1].why and remarks[-1].messages[-1] == last_number
        if unexplained and len(line.sentences) == 1 and _opens_reason(line):
            why, sources = reason_in(line.sentences[0]), {*remarks[-1].messages, line.number}
            remarks[-1] = remarks[-1]._replace(why=why, messages=tuple(sorted(sources)))
        else:
            remarks += _in_line(line, days[line.number])
        last_number = line.number
    return remarks


def _opens_reason(line: Line) -> bool:
    plain = line.sentences[0].plain
    return (
        bool(links.BECAUSE.pattern.match(plain)) and not links.THEREFORE(plain) and "," not in plain
    )


def _in_line(line: Line, today: date) -> Iterator[Remark]:
    """Yield each claim, with the next sentence if that gives its reason or says what to do."""
    rest, is_spec = list(line.sentences), line.is_spec
    while rest:
        typed = rest.pop(0)
        explains = bool(rest and links.EXPLAINS(rest[0].plain) and not ORDER(rest[0].plain))
        head = read(typed, today, reason_in(rest[0]) if explains else "")
        why, how = head.why, ""
        if head.type in NEED_REASONS and explains and why == reason_in(rest[0]):
            rest.pop(0)
        if head.type == "feedback" and rest and _goes_on(other := read(rest[0], today)):
            why, how = why or other.why, other.claim.text
            rest.pop(0)
        if head.type:
            is_sure = head.is_sure and not is_spec
            if head.type in NEED_REASONS:
                yield Remark(head.type, head.claim.text, why, how, (line.number,), is_sure)
            else:
                yield Remark(head.type, head.sentence.text, "", "", (line.number,), is_sure)


def _goes_on(other: Reading) -> bool:
    """Return whether it says what to do instead, and is no rule or request of its own."""
    plain = other.claim.plain
    is_own = (
        other.is_sure
        or other.type == "feedback"
        or STANDING(plain)
        or vetoes.REQUEST(plain)
        or vetoes.FOR_NOW(plain)
    )
    return bool(ORDER.pattern.match(plain)) and not is_own
