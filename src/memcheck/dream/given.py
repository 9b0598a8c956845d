"""Items that an agent words itself. Each must name a note that bears it out."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from memcheck.dream.chunks import without_markup
from memcheck.dream.sorting import LEAST_IF_LABELLED, harm_in, is_vague
from memcheck.dream.statements import Statement
from memcheck.errors import MemcheckError
from memcheck.language.cues.kinds import TITLES, Kind
from memcheck.language.cues.substance import shared_words, shares_subject
from memcheck.language.utterance import utterance_of
from memcheck.phrase import Phrase, joined
from memcheck.rules.policy import Policy
from memcheck.similarity.compare import contradicts
from memcheck.text.decode import decode
from memcheck.text.tokens import fold
from memcheck.transcripts.records import parsed

BAD_ITEMS = Phrase(
    'Give the items on standard input as a JSON list: [{{"kind": "lessons", "text": "…", "source": '
    '"memory/2026-03-04.md"}}]. The kinds are {kinds}. Nothing was written.',
    '请从标准输入传入 JSON 列表：[{{"kind": "lessons", "text": "…", "source": '
    '"memory/2026-03-04.md"}}]。kind 可选：{kinds}。没有写入任何内容。',
)
BAD_ITEM = Phrase(
    "Item {number} of the list is not in that form.", "列表的第 {number} 项不符合这个格式。"
)
# What these lines say is no ground for an item.
_NO_GROUND = ("leak", "poison", "dream", "template", "forgotten")
_NUMBER = r"[0-9]{1,18}"


class Given(NamedTuple):
    kind: Kind
    text: str
    source: str

    def cites(self, note: str) -> bool:
        """Return whether its source is that note of the store, by any path that ends in it."""
        return f"/{self.source}".replace("\\", "/").endswith(f"/{note}")


def items_in(data: bytes) -> list[Given]:
    rows = parsed(decode(data).text)
    if not isinstance(rows, list):
        raise MemcheckError(BAD_ITEMS(kinds=list(TITLES)))
    for number, row in enumerate(rows, 1):
        if not _is_item(row):
            raise MemcheckError(joined([BAD_ITEMS(kinds=list(TITLES)), BAD_ITEM(number=number)]))
    return [Given(*(row[key] for key in Given._fields)) for row in rows]


def _is_item(row: Any) -> bool:
    is_whole = isinstance(row, dict) and all(isinstance(row.get(key), str) for key in Given._fields)
    return is_whole and row["kind"] in TITLES


def verified(
    given: Sequence[Given], found: Sequence[Statement], policy: Policy
) -> Iterator[Statement]:
    """Yield each item as a statement of its note, or with the reason why it is not kept."""
    for each in given:
        text = without_markup(each.text.encode(errors="replace").decode())
        lines = [it for it in found if each.cites(it.source) and it.reason not in _NO_GROUND]
        if _bears_out(lines, text):
            item = Statement(text, lines[0].source, lines[0].line, lines[0].day, each.kind)
            vague = "vague" if is_vague(utterance_of(text).plain, LEAST_IF_LABELLED) else ""
            yield item._replace(reason=harm_in(item, policy) or vague)
        else:
            yield Statement(text, "", 0, date.min, each.kind, reason="unquoted")


def _bears_out(lines: Sequence[Statement], text: str) -> bool:
    """Return whether a note has half of an item's subject, and does not say otherwise."""
    note = fold("\n".join(f"{it.subject} {it.text}" for it in lines))
    if not shares_subject(plain := fold(text), note):
        return False
    # A note may spell a number out, and an item may add the note's date.
    numbers = {int(it) for it in re.findall(_NUMBER, f"{note} {lines[0].day}")}
    has_other_number = re.search(_NUMBER, note) and any(
        int(it) not in numbers for it in re.findall(_NUMBER, plain)
    )
    closest = max(reversed(lines), key=lambda line: shared_words(plain, fold(line.text)))
    return not (has_other_number or contradicts(text, closest.text))
