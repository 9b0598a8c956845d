"""What is prose in a Markdown text, and what is code or a comment. It takes linear time."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_FENCE = r"\s*+(?:[-*+]\s+)?(`{3,}+(?=[^`]*$)|~{3,})"
_CODE_SPAN = r"(?<!`)(`{1,3}+)(?!`).{1,500}?(?<!`)\1(?!`)"
_FAR_REACHING = (b"```", b"~~~", b"<!--", b"-->")


class Outline(NamedTuple):
    """A text's `prose` lines, code and comments blanked, and its `fenced` lines, from 0."""

    prose: Sequence[str]
    fenced: frozenset[int] = frozenset()


def outline(text: str) -> Outline:
    """Return a text's outline. An unclosed fence or comment is prose: it must not hide the rest."""
    lines = text.split("\n")
    if "```" not in text and "~~~" not in text and "<!--" not in text:
        return Outline(lines)
    fenced: set[int] = set()
    longest: dict[str, int] = {}
    number = 0
    while number < len(lines):
        line = lines[number]
        last = None
        if ("```" in line or "~~~" in line) and (fence := re.match(_FENCE, line)):
            last = _closing_line(lines, number, fence[1], longest)
            if last is not None:
                fenced.update(range(number, last + 1))
                lines[number : last + 1] = [""] * (last + 1 - number)
        elif "<!--" in line:
            lines[number] = _without_comments(line)
            if lines[number].lstrip().startswith("<!--"):
                last = _closing_line(lines, number, "-->", longest)
            if last is not None:
                hidden, _, rest = lines[last].partition("-->")
                lines[number : last + 1] = [""] * (last - number) + [" " * (len(hidden) + 3) + rest]
        number = (number if last is None else last) + 1
    return Outline(lines, frozenset(fenced))


def may_reach_far(data: bytes) -> bool:
    """Return whether UTF-8 text has a mark that can make code or a comment of other lines."""
    return any(mark[0] in data and mark in data for mark in _FAR_REACHING)


def _closing_line(
    lines: list[str], opened: int, closer: str, longest: dict[str, int]
) -> int | None:
    """Return the line that closes a block. `longest` notes the closers left, to spare searches."""
    mark = closer[0]
    if len(closer) > longest.get(mark, len(closer)):
        return None
    seen = 0
    for number in range(opened + 1, len(lines)):
        line = lines[number]
        if mark == "-":
            if closer in line:
                return number
        elif mark in line and not (run := line.strip()).strip(mark):
            if len(run) >= len(closer):
                return number
            seen = max(seen, len(run))
    longest[mark] = seen
    return None


def _without_comments(line: str) -> str:
    searched = without_code(line)
    pieces, done = [], 0
    while (start := searched.find("<!--", done)) >= 0 and (end := line.find("-->", start)) >= 0:
        pieces += [line[done:start], " " * (end + 3 - start)]
        done = end + 3
    return "".join(pieces) + line[done:]


def without_code(line: str) -> str:
    """Return the line at the same length, with each code span turned into backticks."""
    return re.sub(_CODE_SPAN, lambda span: "`" * len(span[0]), line) if "`" in line else line


def heading(line: str) -> tuple[int, str] | None:
    """Return the level and the text of a `#` heading."""
    if "#" not in line[:4] or not (match := re.match(r" {0,3}(#{1,6})(?:\s+(.*)|$)", line)):
        return None
    return len(match[1]), (match[2] or "").strip()


def is_rule(line: str) -> bool:
    """Return whether the line is a horizontal rule, or the underline of a heading."""
    marks = line.replace(" ", "").strip()
    return len(marks) >= 3 and marks[0] in "-*_=" and not marks.strip(marks[0])


def position(text: str, offset: int) -> tuple[int, int]:
    """Return the line and the column of an offset, both from 1."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def line_count(text: str) -> int:
    """Return the number of lines, without the blank ones at the end."""
    text = text.rstrip()
    return text.count("\n") + 1 if text else 0


def with_blank_line(text: str) -> str:
    """Return the text, ready for another paragraph to follow."""
    return text + "\n" * (0 if text.endswith("\n\n") else 1 if text.endswith("\n") else 2)
