"""A text prepared for scanning: the lines worth a closer look, and what labels a place in it.

Most text holds no leak, so detectors first look for literal cues, which is many times quicker than
any regular expression, and compile a pattern only when its cue is there.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from memcheck.text.chinese import simplified_in_place

Span = tuple[int, int]

REACH = 100  # how far a label may stand from its value

FULL_WIDTH_WORD = "[０-９Ａ-Ｚａ-ｚ＠＋]"
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；（）"}
# Other spellings of the signs after a label, and of 账 in 账号.
LABEL_SIGNS = str.maketrans("：＝／｜\u3000\xa0帐", ":=/|  账")

DELIMITER_ROW = r"\n[ \t>]*+(?=[^\n|]*+\|)[|: \t]*+-[-|: \t]*+(?![^\n])"
NAMED_ITEM = r"\n{1,2}[ \t]{0,8}[-*] ([^\n:：]{1,40}[:：][ *`\"']{0,5}+).*"
CELL = r"(?:[^|\\]++|\\.?)+"


@cache
def regex(pattern: str) -> re.Pattern[str]:
    """Compile in ASCII mode, so that a word ends between a Chinese character and a key."""
    return re.compile(pattern, re.ASCII)


@lru_cache(maxsize=1)
def prepared(text: str) -> "ScanText":
    """Return a text ready to be scanned. Several rules ask for the same one in turn."""
    return ScanText(text)


def label_text(words: str) -> str:
    """Return lower-case words around a value, with one spelling for each label and sign."""
    return words if words.isascii() else simplified_in_place(words).translate(LABEL_SIGNS)


class Cell(NamedTuple):
    start: int
    end: int
    header: str


class ScanText:
    """A text being scanned. `text` and `lowered` keep the offsets of the one that was given."""

    def __init__(self, text: str) -> None:
        if not text.isascii() and regex(FULL_WIDTH_WORD).search(text):
            text = text.translate(FULL_WIDTH)
        self.text = text
        # The dotted capital I is the one letter that grows in lower case.
        self.lowered = text.replace("İ", "I").lower()

    def lines_with(self, cues: Iterable[str]) -> list[Span]:
        """Return the lines that hold any of the lower-case cues."""
        text = self.lowered
        lines = set()
        for cue in cues:
            if cue in text:
                found = text.find(cue)
                while found >= 0:
                    end = text.find("\n", found)
                    end = len(text) if end < 0 else end
                    lines.add((text.rfind("\n", 0, found) + 1, end))
                    found = text.find(cue, end)
        return sorted(lines)

    def matches(self, cues: Iterable[str], pattern: str) -> Iterator[re.Match[str]]:
        """Yield a pattern's matches in the lower-case lines that hold a cue."""
        for start, end in self.lines_with(cues):
            yield from regex(pattern).finditer(self.lowered, start, end)

    def before(self, position: int, reach: int = REACH) -> str:
        return label_text(self.lowered[max(0, position - reach) : position].rpartition("\n")[2])

    def after(self, position: int, reach: int = REACH) -> str:
        return label_text(self.lowered[position : position + reach].partition("\n")[0])

    def lead_ins(self, position: int) -> Iterator[str]:
        """Yield what may label a value: the words before, its column's header, the line above."""
        before = self.before(position)
        yield before
        if (cell := self._cell_at(position)) and position - cell.start < 8:
            yield f"{cell.header} | "
        elif len(before) < 30 and before.strip(" \t>-*`\"'") in ("", "value:"):
            above = self.lowered[max(0, position - 2 * REACH) : position].split("\n")[-5:-1]
            for line in reversed(above):
                if line.strip() and not line.lstrip().startswith(("```", "~~~")):
                    if not regex(r"[\w+/]{40}").search(line):  # else both are rows of encoded data
                        label = label_text(line[-REACH:]).rstrip("|>- ")
                        yield label if ":" in label[-3:] or label.endswith("是") else f"{label} | "
                    return

    def titled_lists(self, cues: Iterable[str], title: str) -> Iterator[tuple[str, int]]:
        """Yield the name and the value's start of each `- name: value` under such a title."""
        for heading in self.matches(cues, rf"(?:{title})[*:： \t]*+$"):
            position = heading.end()
            while item := regex(NAMED_ITEM).match(self.lowered, position):
                if regex(rf"(?:{title})[*:： \t]*+$").search(item[0][-REACH:]):
                    break  # the next list's title
                yield label_text(item[1]), item.end(1)
                position = item.end()

    def _cell_at(self, position: int) -> Cell | None:
        index = bisect_right(self.cells, position, key=lambda cell: cell.start) - 1
        return self.cells[index] if index >= 0 and position < self.cells[index].end else None

    @cached_property
    def cells(self) -> list[Cell]:
        """The body cells of the Markdown tables."""
        text = self.lowered
        if "|" not in text:
            return []
        cells: list[Cell] = []
        rules = list(regex(DELIMITER_ROW).finditer(text))
        for number, rule in enumerate(rules, 1):
            row = text[text.rfind("\n", 0, rule.start()) + 1 : rule.start()].lstrip(" \t>")
            headers = [label_text(name.strip()[-REACH:]) for name in regex(CELL).findall(row)]
            limit = rules[number].start() if number < len(rules) else len(text)
            position = rule.end()
            while line := regex(r"\n[ \t>]*+([^\n|]*+\|.*)").match(text, position, limit):
                found = regex(CELL).finditer(text, *line.span(1))
                cells += [Cell(*at.span(), name) for name, at in zip(headers, found, strict=False)]
                position = line.end()
        return cells
