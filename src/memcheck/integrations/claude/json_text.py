"""Adding to a JSON text and taking away from it, leaving every other character as it is.

Removing a member that was appended gives back the text that it was appended to.
"""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

# The keys and list positions that lead to an object or a list.
Route = Sequence[str | int]

_SPACE = re.compile(r"[ \t\r\n]*")


class _Member(NamedTuple):
    key: str | int
    start: int
    value: int
    end: int


class _Container(NamedTuple):
    """A JSON object or list. `start` and `end` bound what lies between its brackets."""

    start: int
    end: int
    members: list[_Member]


def value_at(text: str, route: Route) -> Any:
    """Return the value at a route, or None if there is none."""
    value = json.loads(text)
    try:
        for step in route:
            value = value[step]
    except LookupError:
        return None
    return value


def appended(text: str, route: Route, key: str | None, value: object) -> str:
    """Return the text with one more member, laid out like its neighbours. A list takes no `key`."""
    start, end, members = _container(text, route)
    line_end = "\r\n" if "\r\n" in text else "\n"
    unit = found[1] if (found := re.search(r'\n([ \t]+)"', text)) else "  "
    opening_line = text[:start].rpartition("\n")[2]
    outer = opening_line.removesuffix(opening_line.lstrip(" \t"))
    gap = text[start : members[0].start] if members else line_end + outer + unit
    member = json.dumps(value, indent=unit if "\n" in gap else None)
    member = member.replace("\n", line_end + gap.rpartition("\n")[2])
    member = member if key is None else f"{json.dumps(key)}: {member}"
    if members:
        return f"{text[: members[-1].end]},{gap}{member}{text[members[-1].end :]}"
    return f"{text[:start]}{gap}{member}{line_end}{outer}{text[end:]}"


def removed(text: str, route: Route, key: str | int, blank: str = "") -> str:
    """Return the text without a member. If it was the only one, `blank` is left in its place."""
    start, end, members = _container(text, route)
    place = max(place for place, member in enumerate(members) if member.key == key)
    if place:
        return text[: members[place - 1].end] + text[members[place].end :]
    if len(members) > 1:
        return text[: members[0].start] + text[members[1].start :]
    return text[:start] + blank + text[end:]


def inside(text: str, route: Route) -> str:
    start, end, _ = _container(text, route)
    return text[start:end]


def _container(text: str, route: Route) -> _Container:
    container = _container_from(text, _skip(text, 0))
    for step in route:
        # Of two members with one key, a JSON reader keeps the last.
        values = {member.key: member.value for member in container.members}
        container = _container_from(text, values[step])
    return container


def _container_from(text: str, bracket: int) -> _Container:
    read = json.JSONDecoder().raw_decode
    members: list[_Member] = []
    at = _skip(text, bracket + 1)
    while text[at] not in "]}":
        key, value = len(members), at
        if text[bracket] == "{":
            key, after_key = read(text, at)
            value = _skip(text, _skip(text, after_key) + 1)
        end = read(text, value)[1]
        members.append(_Member(key, at, value, end))
        at = _skip(text, end)
        if text[at] == ",":
            at = _skip(text, at + 1)
    return _Container(bracket + 1, at, members)


def _skip(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
