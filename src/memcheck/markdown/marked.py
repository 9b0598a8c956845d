"""The blocks that memcheck keeps in files of other people, between two comments.

<!-- memcheck:dream:NAME:start v1 -->     …  <!-- memcheck:dream:NAME:end -->
<!-- memcheck:handoff begin v1 -->        …  <!-- memcheck:handoff end -->
<!-- memcheck:steps:start format=1 -->    …  <!-- memcheck:steps:end -->
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from memcheck.errors import NEWER_FORMAT, NewerFormatError
from memcheck.markdown.outline import outline

BLOCK_FORMAT = 1
_MARKER = (
    r"\s*<!--\s*memcheck:(?P<name>[a-z]+(?::[a-z]+)??)[: ](?P<side>start|begin|end)"
    r"(?: (?:v|format=)(?P<version>\d{1,9}))?\s*-->(?P<rest>.*)"
)


class Marker(NamedTuple):
    """A marker on line `at`, counted from 0. `rest` is what somebody appended to that line."""

    at: int
    name: str
    opens: bool
    rest: str


def markers(text: str, owner: str, path: object) -> list[Marker]:
    """Return the markers of `dream`, `handoff` or `steps`. Those of a newer format raise."""
    found = {
        at: match
        for at, line in enumerate(text.split("\n"))
        if "memcheck:" in line
        and (match := re.match(_MARKER, line))
        and match["name"].partition(":")[0] == owner
    }
    # Markers in a fence are an example, unless they are the only pair and the fence is a stray one.
    fenced = outline(text).fenced
    if len(found) != 2 or found.keys() <= fenced:
        found = {at: match for at, match in found.items() if at not in fenced}
    if any(int(match["version"] or BLOCK_FORMAT) > BLOCK_FORMAT for match in found.values()):
        raise NewerFormatError(NEWER_FORMAT(path=path))
    return [
        Marker(at, it["name"], it["side"] != "end", it["rest"].strip()) for at, it in found.items()
    ]


def marked_blocks(found: Sequence[Marker]) -> list[tuple[Marker, Marker]]:
    """Return each start with the end that follows it at once.

    A start whose end was deleted must not pair with a later one, and take the user's text with it.
    """
    return [
        (start, end)
        for start, end in pairwise(found)
        if start.opens and not end.opens and start.name == end.name and not start.rest
    ]


def with_block(text: str, block: str, old: tuple[Marker, Marker] | None) -> str:
    """Return the text with a block in place of an old one, or else at its end.

    The file keeps or lacks its last line end as before, so that `without_block` undoes this.
    """
    if old:
        lines = text.split("\n")
        lines[old[0].at : old[1].at + 1] = filter(None, [block, old[1].rest])
        return "\n".join(lines)
    body = text.removesuffix("\n")
    return f"{body}\n\n{block}{text[len(body) :]}" if text else block + "\n"


def without_block(text: str, old: tuple[Marker, Marker]) -> str:
    """Return the text without a block and the blank line before it."""
    (start, end), lines = old, text.split("\n")
    first = start.at - 1 if start.at and not lines[start.at - 1] else start.at
    lines[first : end.at + 1] = filter(None, [end.rest])
    return "\n".join(lines)
