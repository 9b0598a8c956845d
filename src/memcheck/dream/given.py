"""Items that an agent words itself. Each must name a note that bears it out."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from memcheck.dream.chunks import without_markup
from memcheck.dream.sorting import harm_in
from memcheck.dream.statements import Statement
from memcheck.errors import MemcheckError
from memcheck.language.cues.kinds import TITLES, Kind
from memcheck.language.cues.substance import shares_subject
from memcheck.phrase import Phrase
from memcheck.rules.policy import Policy
from memcheck.text.decode import decode
from memcheck.text.tokens import fold
from memcheck.transcripts.records import parsed

BAD_ITEMS = Phrase(
    'Give the items on standard input as a JSON list: [{{"kind": "lessons", "text": "…", "source": '
    '"memory/2026-03-04.md"}}]. The kinds are {kinds}. Nothing was written.',
    '请从标准输入传入 JSON 列表：[{{"kind": "lessons", "text": "…", "source": '
    '"memory/2026-03-04.md"}}]。kind 可选：{kinds}。没有写入任何内容。',
)
# What these lines say is no ground for an item.
_NO_GROUND = ("leak", "poison", "dream", "template")


class Given(NamedTuple):
    kind: Kind
    text: str
    source: str


def items_in(data: bytes) -> list[Given]:
    rows = parsed(decode(data).text)
    if not isinstance(rows, list) or not all(map(_is_item, rows)):
        raise MemcheckError(BAD_ITEMS(kinds=list(TITLES)))
    return [Given(*(row[key] for key in Given._fields)) for row in rows]


def _is_item(row: Any) -> bool:
    is_whole = isinstance(row, dict) and all(isinstance(row.get(key), str) for key in Given._fields)
    return is_whole and row["kind"] in TITLES


def verified(
    given: Sequence[Given], found: Sequence[Statement], policy: Policy
) -> Iterator[Statement]:
    """Yield each item as a statement of its note, or with the reason why it is not kept."""
    for kind, text, source in given:
        text = without_markup(text.encode(errors="replace").decode())
        lines = [it for it in found if it.source == source and it.reason not in _NO_GROUND]
        note = fold("\n".join(f"{it.subject} {it.text}" for it in lines))
        if shares_subject(fold(text), note):
            item = Statement(text, source, lines[0].line, lines[0].day, kind)
            yield item._replace(reason=harm_in(item, policy))
        else:
            yield Statement(text, "", 0, date.min, kind, reason="unquoted")
