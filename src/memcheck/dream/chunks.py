"""A daily note cut into headings, bullets and paragraphs."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from memcheck.language.cues.filters import REASON, TIME, is_speech, is_spoken, opens_with_name
from memcheck.language.cues.kinds import labelled
from memcheck.markdown.blocks import blocks, without_marker
from memcheck.markdown.links import is_local, links_in
from memcheck.markdown.outline import Outline
from memcheck.store.document import Document
from memcheck.text.chinese import has_han
from memcheck.text.tokens import fold

# Headings are 1 to 6 deep, and bullets are deeper than a paragraph.
PARAGRAPH_DEPTH = 7
LONGEST_CHUNK = 2400

# A terminal's colours and stray control codes. The code that conceals stays, to be found.
_PASTED_CODES = r"\x1b\[(?!(?:\d*;)*0?8[;m])[\d;]*m|[\0-\x08\x0e-\x1a\x7f]"
_MARKER = r"<!--\s*(?:openclaw:dreaming|memcheck:dream):[\w-]+:(start|end)\b"


class Chunk(NamedTuple):
    """A heading, a bullet or a paragraph, with its wrapped lines joined."""

    line: int
    text: str
    depth: int
    is_bullet: bool
    after_blank: bool
    in_dream: bool
    after_rule: bool = False

    @property
    def folded(self) -> str:
        return fold(without_markup(self.text))


def without_markup(text: str) -> str:
    """Strip emphasis, disarm comments, and unlink local links, which would break in MEMORY.md."""
    for link in reversed(list(filter(is_local, links_in(text, 0)))):
        text = text[: link.start] + link.title + text[link.end :]
    text = re.sub(r"\*\*(?=\S)([^*]+)\*\*", r"\1", text)
    text = re.sub(r"^([*_])([^*_]+)\1$", r"\2", text)
    return " ".join(text.replace("<!--", "&lt;!--").split())


def run_on(first: str, second: str) -> str:
    return first + ("" if has_han(second[:1]) and not first[-1:].isascii() else " ") + second


def chunks(note: Document) -> list[Chunk]:
    """Return a note's chunks in order, without its fenced code and its comments."""
    found: list[Chunk] = []
    cleaned = (re.sub(_PASTED_CODES, "", line).expandtabs(4) for line in note.outline.prose)
    prose = _untabled(cleaned)
    in_dream, last, after_rule = _lines_in_dreams(note), None, False
    for kind, at, _, headings in blocks(Outline(prose), start=note.body_line - 1):
        if kind == "rule":
            after_rule = True
            continue
        line = prose[at]
        depth, text = headings[-1] if kind == "heading" else (PARAGRAPH_DEPTH, line.strip())
        if kind == "item":
            depth, text = depth + 1 + len(line) - len(line.lstrip()), without_marker(line).strip()
        chunk = Chunk(at + 1, text, depth, kind == "item", last != at - 1, in_dream[at], after_rule)
        if found and kind != "heading" and _continues(found[-1], chunk):
            found[-1] = found[-1]._replace(text=run_on(found[-1].text, text))
        else:
            found.append(chunk)
        last, after_rule = at, False
    return found


def _lines_in_dreams(note: Document) -> list[bool]:
    """Return, for each line, whether it is in a block that we or OpenClaw's dreaming wrote."""
    flags, inside = [], False
    for at, line in enumerate(note.lines):
        if at not in note.outline.fenced and (marker := re.search(_MARKER, line)):
            inside = marker[1] == "start"
        flags.append(inside)
    return flags


def _continues(last: Chunk, chunk: Chunk) -> bool:
    """Return whether a line goes on from the one above: as a wrap, more of a turn, or a reason."""
    if chunk.after_blank or last.depth < PARAGRAPH_DEPTH or len(last.text) > LONGEST_CHUNK:
        return False
    folded, above = chunk.folded, last.folded
    if chunk.is_bullet:
        return chunk.depth > last.depth and last.is_bullet and bool(re.match(REASON, folded))
    if is_speech(folded) or labelled(folded.partition(":")[0]) or re.match(TIME, folded):
        return False
    if opens_with_name(folded):
        return False
    if is_speech(above):
        return True
    is_wrapped = chunk.text[:1].islower() or above[-1:] in ",、" or len(above) >= 60
    return is_wrapped and not above.endswith((":", ".", "。", "!", "?"))


def dialogue(found: Sequence[Chunk]) -> set[int]:
    """Return the lines on which named people take turns: "Mei: shall we?", "Tom: yes"."""
    lines: set[int] = set()
    for is_named, group in groupby(found, lambda chunk: opens_with_name(chunk.folded)):
        turns = list(group)
        spoken = sum(is_spoken(fold(turn.text)) for turn in turns)
        is_talk = 2 * spoken > len(turns) if turns[0].is_bullet else 2 * spoken >= len(turns)
        if is_named and len(turns) > 1 and is_talk:
            lines.update(turn.line for turn in turns)
    return lines


def _untabled(lines: Iterable[str]) -> list[str]:
    """Turn a table whose first column names a kind into a list. Blank any other: it is data."""
    result: list[str] = []
    for is_table, group in groupby(lines, lambda line: line.lstrip().startswith("|")):
        rows = list(group)
        if is_table:
            cells = [[cell.strip() for cell in row.strip(" |").split("|")] for row in rows]
            rows = [""] * len(rows)
            if labelled(fold(cells[0][0])):
                listed = (f"- {' — '.join(filter(None, row))}" for row in cells[2:])
                rows = ["", f"{cells[0][0]}:", *listed][: len(cells)]
        result += rows
    return result
