"""The entries of a shared file: a heading, a few lines and a stamp. One may be retracted."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from memcheck.markdown.outline import Outline, is_rule
from memcheck.text.digest import digest
from memcheck.text.tokens import fold

SHARED_NAMES = ("USER", "KNOWLEDGE", "RULES", "TOOLS")

_HEADING = r" {0,3}##(?:\s++|(?=[\[【［])|$)(?:[\[【［]([^\]】］]*+)[\]】］](?!\())?(.*)"
_STAMP = (
    r"(?i)\s*+([_*])(?:更新|updated)\s*[:：]\s*(\d{4}-\d\d-\d\d)\s++by\s++(\S.{0,200}?)\s*\1\s*"
)
_RETRACTION = r"Retracted 已撤回 \(([0-9a-f ]+)\)(?:: (.*))?"
_CLASH_COPY = r"(.*) \(conflict: .+\)"
_SIGNED_SUBJECT = r"\s*(?:🧠\s*\[([^\]\n]+)\]|\[([^\]\n]+)\]\s*更新)"


class Retraction(NamedTuple):
    """The line that stands in the place of a withdrawn text. `marks` are hashes of that text."""

    marks: Iterable[str]
    reason: str = ""

    @property
    def line(self) -> str:
        line = f"Retracted 已撤回 ({' '.join(dict.fromkeys(self.marks))})"
        return f"{line}: {self.reason}" if self.reason else line


class Stamp(NamedTuple):
    date: str
    agent: str
    line: int


class SharedEntry(NamedTuple):
    """An entry on lines `line` to `end_line`, from its heading to its last text.

    `stray_line` is the first text after the stamp, or 0. The copy that a clash leaves of a
    retracted entry `is_withdrawn` with it.
    """

    line: int
    end_line: int
    category: str
    title: str
    body: str
    stamp: Stamp | None
    stray_line: int = 0
    is_withdrawn: bool = False

    @property
    def retraction(self) -> Retraction | None:
        found = self.body.startswith("Retracted") and re.fullmatch(_RETRACTION, self.body)
        return Retraction(found[1].split(), found[2] or "") if found else None

    @property
    def mark(self) -> str:
        """A hash of the text, whatever its case, its spaces and the marks between clauses."""
        said = re.sub(r"[\s,;!、。]|\.(?!\d)", "", fold(self.body))
        return digest(said, 8)


def parse_stamp(line: str, number: int) -> Stamp | None:
    if line.lstrip()[:1] not in ("_", "*") or not (match := re.fullmatch(_STAMP, line)):
        return None
    return Stamp(match[2], match[3].replace("\\_", "_"), number)


def parse_shared(lines: Sequence[str], outline: Outline) -> list[SharedEntry]:
    headings = [
        (at, match)
        for at, line in enumerate(outline.prose)
        if "##" in line and (match := re.match(_HEADING, line))
    ]
    ends = [*(at for at, _ in headings[1:]), len(lines)]
    entries = [
        _entry(lines, outline, match, range(at + 1, end))
        for (at, match), end in zip(headings, ends, strict=False)
    ]
    if not (retracted := {entry.title for entry in entries if entry.retraction}):
        return entries
    return [
        entry._replace(
            is_withdrawn=bool(entry.retraction) or copied_title(entry.title) in retracted
        )
        for entry in entries
    ]


def _entry(
    lines: Sequence[str], outline: Outline, heading: re.Match[str], span: range
) -> SharedEntry:
    prose = outline.prose
    content = [
        at for at in span if at in outline.fenced or (prose[at].strip() and not is_rule(prose[at]))
    ]
    stamp = next(filter(None, (parse_stamp(prose[at], at + 1) for at in content)), None)
    stamp_at = stamp.line - 1 if stamp else span.stop
    body = [
        (lines[at] if at in outline.fenced else prose[at]).rstrip()
        for at in content
        if at < stamp_at
    ]
    return SharedEntry(
        line=span.start,
        end_line=content[-1] + 1 if content else span.start,
        category=(heading[1] or "").strip(),
        title=heading[2].strip(),
        body="\n".join(filter(None, body)),
        stamp=stamp,
        stray_line=next((at + 1 for at in content if at > stamp_at), 0),
    )


def title_key(title: str) -> str:
    """Return a key that is the same for titles differing only in case, width, spacing or script."""
    return "".join(fold(title).split())


def copied_title(title: str) -> str | None:
    """Return the title of the entry beside which a clash has put the entry of this title."""
    return found[1] if (found := re.fullmatch(_CLASH_COPY, title)) else None


def signer(message: str) -> str | None:
    """Return the id of the agent that a commit's subject names."""
    signed = re.match(_SIGNED_SUBJECT, message)
    return (signed[1] or signed[2]).strip() if signed else None
