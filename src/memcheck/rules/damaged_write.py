"""damaged-write: what a tool showed, or what a note already had, written into it as new."""

import re
from collections.abc import Iterator

from memcheck.markdown.blocks import LIST_MARKER
from memcheck.markdown.outline import heading
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Context, Finding
from memcheck.store.document import Document
from memcheck.store.entries import MOMENT, SEPARATOR

# A line's number as the hosts' read tools put it: "   12→", "12\t", "00012| ", "L12: ".
_NUMBERED = r"(?m)^ *L?(\d{1,6})(?: ?[|→│]|\t|:(?= |$)|[#:]\w{2,4}\|) ?(.*)"
_LEAST_LINES = 3
# A shorter section, such as "Nothing new", may well be true twice.
_LEAST_LETTERS = 40

NUMBERED = Phrase(
    "Lines {first} to {last} start with the line numbers that a read tool shows.",
    "第 {first} 至 {last} 行以读取工具显示的行号开头。",
)
UNNUMBER = Phrase(
    "Write them again without the numbers, and see that the tool had shown the whole file.",
    "请去掉行号后重写这些行，并确认工具当时显示了完整的文件。",
)
DOUBLED = Phrase(
    'The section "{title}" is here a second time, word for word. The first is on line {line}.',
    "“{title}”这一节一字不差地出现了第二次，第一次在第 {line} 行。",
)
APPEND_ONLY_NEWS = Phrase(
    "Delete the copy, and any that follow it. Append only what the file does not have yet.",
    "请删除这份副本及其后的副本。只追加文件里还没有的内容。",
)


def damaged_write(document: Document, context: Context) -> Iterator[Finding]:
    yield from _numbered_lines(document)
    yield from _doubled_sections(document)


def _numbered_lines(document: Document) -> Iterator[Finding]:
    runs: list[list[tuple[int, re.Match[str]]]] = []
    for at, line in enumerate(
        document.outline.prose if re.search(_NUMBERED, document.text) else ()
    ):
        if match := re.match(_NUMBERED, line):
            above = runs[-1][-1] if runs else None
            if not (above and above[0] == at - 1 and int(above[1][1]) == int(match[1]) - 1):
                runs.append([])
            runs[-1].append((at, match))
    for run in runs:
        # A table or a list may count its lines too, but has no Markdown after the numbers.
        texts = [match[2].strip() for _, match in run]
        is_page = any(
            heading(it) or LIST_MARKER.match(it) or it in ("---", SEPARATOR) for it in texts
        )
        first, last = run[0][0] + 1, run[-1][0] + 1
        is_page |= bool(re.match(r" *\d+→\S", run[0][1][0])) or (first == 1 and "" in texts)
        in_table = re.fullmatch(r"[-: ]*\|[-:| ]*", document.lines[first - 2])
        if len(run) >= _LEAST_LINES and is_page and not in_table:
            message = NUMBERED(first=first, last=last)
            yield Finding(document.path, first, message, UNNUMBER, keys=("\n".join(texts[:3]),))


def _doubled_sections(document: Document) -> Iterator[Finding]:
    """Yield the first of each row of sections that repeat earlier ones under the same headings."""
    prose = document.outline.prose
    starts = [
        (at, it) for at, line in enumerate(prose) if "#" in line[:4] and (it := heading(line))
    ]
    if len({titled for _, titled in starts}) == len(starts):
        return
    seen: dict[tuple[object, ...], int] = {}
    above: list[tuple[int, str]] = []
    stamp, in_copy = "", False
    for (at, titled), (end, _) in zip(starts, [*starts[1:], (len(prose), None)], strict=True):
        above = [*(outer for outer in above if outer[0] < titled[0]), titled]
        # In a log, the same words after another time are another event.
        stamp = titled[1] if re.search(MOMENT, titled[1]) else stamp
        body = " ".join(" ".join(document.lines[at + 1 : end]).split()).rstrip("-* ")
        if len(body.encode()) < _LEAST_LETTERS:
            continue
        is_dated = stamp == titled[1]
        first = seen.setdefault((titled if is_dated else tuple(above), stamp, body), at)
        if first != at and not in_copy:
            message = DOUBLED(title=Excerpt(titled[1]), line=first + 1)
            yield Finding(document.path, at + 1, message, APPEND_ONLY_NEWS, keys=(body,))
        in_copy = first != at
