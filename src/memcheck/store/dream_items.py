"""The lines that `dream` writes into its blocks, each of which names the note that it came from."""

import re
from datetime import date
from typing import NamedTuple

from memcheck.store.daily import day_of

_ITEM = r"(?s)[-*+] (?:\[([ xX])\] )?(.+) \((?:([^()·]*) · )?([^()]+\.(?i:md))\)\s*"


class DreamItem(NamedTuple):
    """A line that names its source note. Any other line in a block is somebody's own."""

    block: str
    line: str
    text: str
    subject: str
    source: str
    is_open: bool

    @property
    def day(self) -> date:
        return day_of(self.source) or date.min


def item_line(text: str, source: str, subject: str = "", *, is_todo: bool = False) -> str:
    source = source.replace("(", "%28").replace(")", "%29")
    box = "[ ] " if is_todo else ""
    return f"- {box}{text} ({subject} · {source})" if subject else f"- {box}{text} ({source})"


def parse_item(block: str, line: str) -> DreamItem | None:
    match = re.fullmatch(_ITEM, line)
    return (
        DreamItem(block, line, match[2], match[3] or "", match[4], match[1] == " ")
        if match
        else None
    )
