"""The texts that files will have once OpenClaw has run a `write`, an `edit` or an `apply_patch`.

New text whose place we cannot find is put at the file's end, so that it is still judged.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from memcheck.integrations.event import HostEvent, field
from memcheck.integrations.matching import as_written, folded
from memcheck.text.decode import text_of

_FILE = r"(?m)^[ \t]*\*\*\* (Add|Delete|Update) File: (.+?)[ \t]*$\n?"
_MOVE = r"\A[ \t]*\*\*\* Move to: (.+?)[ \t]*\n"


def next_texts(
    tool: str, arguments: HostEvent, workspace: Path, *, appends: bool = False
) -> dict[Path, str | None]:
    """Return each file's next text, or None if it is deleted. `appends` is how `write` works now."""
    if tool == "apply_patch":
        return _patched(field(arguments, "input", str, "").replace("\r\n", "\n"), workspace)
    file = _file(field(arguments, "path", str), workspace)
    if tool == "write":
        kept = text_of(file).removesuffix("\n") if appends else ""
        return {file: f"{kept}\n" * bool(kept) + field(arguments, "content", str)}
    text = text_of(file)
    for edit in field(arguments, "edits", list, [arguments]):
        old, new = (field(edit, key, str).replace("\r\n", "\n") for key in ("oldText", "newText"))
        found = as_written(old, text)
        text = f"{text}\n{new}" if found is None else text.replace(found, new, 1)
    return {file: text}


def _file(name: str, workspace: Path) -> Path:
    return workspace / os.path.expanduser(name.removeprefix("@").removeprefix("file://"))


def _patched(patch: str, workspace: Path) -> dict[Path, str | None]:
    texts: dict[Path, str | None] = {}
    _, *parts = re.split(_FILE, re.split(r"(?m)^\*\*\* End Patch", patch)[0])
    for action, name, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        file = _file(name, workspace)
        if action == "Add":
            texts[file] = "".join(f"{line[1:]}\n" for line in body.split("\n") if line[:1] == "+")
        elif action == "Delete":
            texts[file] = None
        else:
            text = _updated(texts[file] or "" if file in texts else text_of(file), body)
            texts[file] = None
            texts[_file(move[1], workspace) if (move := re.match(_MOVE, body)) else file] = text
    return texts


def _updated(text: str, body: str) -> str:
    lines, at = text.removesuffix("\n").split("\n") if text else [], 0
    for anchor, rows in _chunks(body):
        old = [row[1:] for row in rows if row[:1] != "+"]
        if anchor and (found := _place_of([anchor], lines, at)) is not None:
            at = found + 1
        place = _place_of(old, lines, at) if old else at if anchor else None
        if place is None:
            lines += [row[1:] for row in rows if row[:1] == "+"]
            continue
        there, new = iter(lines[place:]), []
        for row in rows:  # A line of context stays as the file has it.
            line = row[1:] if row[:1] == "+" else next(there)
            new += [] if row[:1] == "-" else [line]
        lines[place : place + len(old)], at = new, place + len(new)
    return "\n".join(lines) + ("" if text and text[-1] != "\n" else "\n")


def _chunks(body: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the text after each `@@`, and the rows under it."""
    parts = ["", *re.split(r"(?m)^@@ ?(.*)$\n?", body)]
    for anchor, chunk in zip(parts[::2], parts[1::2], strict=True):
        rows = [row for row in chunk.strip("\n").split("\n") if row[:1] in " +-"]
        if any(rows):
            yield anchor, rows


def _place_of(wanted: list[str], lines: list[str], start: int) -> int | None:
    for ours, theirs in ((wanted, lines), (list(map(folded, wanted)), list(map(folded, lines)))):
        for at in range(start, len(theirs) - len(ours) + 1):
            if theirs[at] == ours[0] and theirs[at : at + len(ours)] == ours:
                return at
    return None
