"""A handoff's text as passages, each with the headings and lead-ins that it stands under."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memcheck.markdown.outline import heading
from memcheck.store.document import Document
from memcheck.text.tokens import fold

# How far from a citation its cues are looked for. This keeps a huge line linear.
_REACH = 240
_ITEM = re.compile(r"(\s*+)(?:[-*+•]\s|\d{1,3}[.)]\s|\d{1,3}、)")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!\.)[.!?;]\**(?:\s|$)|[。；！？]")
_LABEL = re.compile(r"\s*\*\*[^*]{1,60}\*\*\s*|.{1,200}[:：][*_\s]*")
_REPO = r"(?:repo(?:sitory)?|project|codebase|checkout)"
_ELSEWHERE = re.compile(
    r"\b(?:upstream|fork(?:ed)?|vendor(?:ed|'s)?|submodule|third[- ]party|their|dependency)\b"
    r"|\b(?:repos|repositories)\b|\b(?:pinned|pins?|bumped)\b.* (?:to|at) "
    rf"|\b(?:other|another|separate|sibling|external|different) (?:\w+ )?{_REPO}"
    r"|\b(?:in|of|from|to|on|see) (?:the |our )?"
    rf"(?!(?:this|the|our|my|same|current|local|git|main|workspace|memory) )[\w./-]+ {_REPO}"
    r"|^\W*(?!(?:this|the|our|my|current|local|git|main|workspace|memory) )[\w./-]+ repo\b"
    r"|\brepo(?:sitory)?:? [\w.]+[/-][\w.-]+"
    r"|上游|子模块|第三方|对方|他们|依赖库|(?:另一个?|另外|其他|其它|别的|外部|隔壁).{0,8}(?:仓库|项目|库|专案|repo)"
    r"|(?:(?<!git)(?<!git )(?<=[a-z0-9 ])|前端|后端|文档|官网) ?(?:仓库|储存库|库)(?!文件)"
    r"|(?:\w-\w+ ?(?:项目|专案)|\w ?(?:项目|专案)[的里中])"
    r"|仓库 ?[\w.]+[/-][a-z]",
    re.ASCII,
)
# "In harbour-ui", but not "In progress" or "In follow-up".
_PLACE_HEADING = re.compile(r"\W*(?:(?:changes|work) )?in \w+[-/](?!up\b)[\w-]+\W*")


class Passage(NamedTuple):
    """A paragraph, list item, table row or fenced line.

    `above` is the folded headings and lead-ins, outermost first. `columns` is a table's header.
    """

    text: str
    line: int
    above: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    fenced: bool = False

    def place(self, offset: int) -> tuple[int, int]:
        start = self.text.rfind("\n", 0, offset)
        return self.line + self.text.count("\n", 0, start + 1), offset - start

    def around(self, start: int, end: int) -> tuple[str, str]:
        """The rest of the sentence on each side, as it was written."""
        before = _SENTENCE_END.split(self.text[max(start - _REACH, 0) : start] + "\0")[-1][:-1]
        return before, _SENTENCE_END.split(self.text[end : end + _REACH])[0]

    def column_at(self, offset: int) -> str:
        if not self.columns:
            return ""
        number = self.text.count("|", 0, offset)
        return self.columns[number] if number < len(self.columns) else ""

    def is_elsewhere(self, sentence: str) -> bool:
        """Whether a folded sentence, or what it stands under, speaks of another repository."""
        in_column = any(re.fullmatch(r"repo\w*|仓库", name) for name in self.columns)
        return (
            in_column
            or any(map(_ELSEWHERE.search, (sentence, *self.above)))
            or any(map(_PLACE_HEADING.fullmatch, self.above))
        )


def cue_text(text: str) -> str:
    """Text as cues are looked for in it: folded, on one line, without emphasis or backticks."""
    return re.sub(r"\s+", " ", re.sub(r"[*`]", "", fold(text))).replace("’", "'")


def passages(document: Document) -> Iterator[Passage]:
    headings: dict[int, str] = {}
    # Each open lead-in by its indent. A paragraph's is -1, so that it holds a whole list.
    leads: dict[int, str] = {}
    columns: tuple[str, ...] = ()
    for number, text, fenced in _blocks(document):
        if "|" not in document.lines[number - 2]:
            columns = ()
        if not fenced and (titled := heading(text)):
            headings = {level: name for level, name in headings.items() if level < titled[0]}
            leads = {}
            yield Passage(text, number, (*headings.values(),))
            # The title names the whole handoff, whatever words it has.
            if titled[0] > 1 or number > document.body_line + 1:
                headings[titled[0]] = cue_text(titled[1][:_REACH])
            continue
        item, is_row = _ITEM.match(text), text.lstrip().startswith("|")
        indent = len(item[1]) if item else -1
        if not fenced and not is_row:
            leads = {depth: lead for depth, lead in leads.items() if depth < indent}
        above = (*headings.values(), *leads.values())
        yield Passage(text, number, above, columns if is_row else (), fenced)
        if is_row and not columns:
            columns = tuple(cue_text(cell).strip() for cell in text.split("|"))
        if fenced and re.match(r"\W*git log\b", text):
            leads[-1] = "git log"
        elif not fenced and (item or _LABEL.fullmatch(text[-200:].rpartition("\n")[2])):
            leads[indent] = cue_text(text[-_REACH:]).strip()


def _blocks(document: Document) -> Iterator[tuple[int, str, bool]]:
    """Wrapped lines are joined, since a sentence's verb may be on the line before."""
    outline = document.outline
    held: list[str] = []
    for at, line in enumerate([*outline.prose, ""]):
        alone = at in outline.fenced or heading(line) or line.lstrip().startswith("|")
        labelled = re.match(r"\s*+(?:\*\*|[\w ]{1,20}(?:: |：))", line)
        if held and (alone or labelled or not line.strip() or _ITEM.match(line) or len(held) > 40):
            yield at + 1 - len(held), "\n".join(held), False
            held = []
        if alone:
            yield at + 1, document.lines[at] if at in outline.fenced else line, at in outline.fenced
        elif line.strip():
            held.append(line)
