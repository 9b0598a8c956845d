"""A handoff's text as passages, each with the headings and lead-ins that it stands under."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from memcheck.language.sentences import first_clause, last_clause
from memcheck.markdown.blocks import LIST_MARKER, Block, BlockKind, blocks
from memcheck.store.document import Document
from memcheck.text.tokens import fold

# How far from a citation its cues are looked for. This keeps a huge line linear.
_REACH = 240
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
# A folder outside this tree, a server, or a repository by its owner and name.
_OTHER_PLACE = re.compile(
    r"(?<![\w./])(?:[A-Za-z]:[\\/]\w|~/|\.\./[\w-]+(?![\w.-])|/(?:home|Users|mnt|root|opt|srv|var/www)/\w)"
    r"|\b[Oo]n the (?:\w+ )?(?:server|host|VPS)\b|服务器上"
    r"|\b(?:in|on|to|of) `(?!(?:feat\w*|\w*fix|release|chore|origin|claude|codex|dev|src|docs|lib|app|tests?)/)"
    r"[\w-]+/[\w-]+`(?! branch)",
    re.ASCII,
)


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
        """Return the rest of the sentence on each side, as it was written."""
        before, after = self.text[max(start - _REACH, 0) : start], self.text[end : end + _REACH]
        return last_clause(before), first_clause(after)

    def column_at(self, offset: int) -> str:
        if not self.columns:
            return ""
        number = self.text.count("|", 0, offset)
        return self.columns[number] if number < len(self.columns) else ""

    def is_elsewhere(self, sentence: str) -> bool:
        """Return whether a folded sentence, or its headings, speak of another repository."""
        in_column = any(re.fullmatch(r"repo\w*|仓库", name) for name in self.columns)
        return (
            in_column
            or any(map(_ELSEWHERE.search, (sentence, *self.above)))
            or any(map(_PLACE_HEADING.fullmatch, self.above))
        )

    @property
    def names_other_place(self) -> bool:
        """Whether it speaks of a folder or a repository that is not this one."""
        is_named = any(map(_OTHER_PLACE.search, (self.text, *self.above)))
        return is_named or self.is_elsewhere(cue_text(self.text[:2000]))


def cue_text(text: str) -> str:
    """Return text ready for cues: folded, on one line, without emphasis or backticks."""
    return re.sub(r"\s+", " ", re.sub(r"[*`]", "", fold(text))).replace("’", "'")


def passages(document: Document) -> Iterator[Passage]:
    prose = document.outline.prose
    # The title names the whole handoff, whatever words it has, so nothing stands under it.
    title = None
    headings: tuple[str, ...] = ()
    # Each open lead-in by its indent. A paragraph's is -1, so that it holds a whole list.
    leads: dict[int, str] = {}
    columns: tuple[str, ...] = ()
    for block in blocks(
        document.outline, partial(_is_wrapped, prose), start=document.body_line - 1
    ):
        number, fenced = block.first + 1, block.kind == "code"
        text = (
            document.lines[block.first]
            if fenced
            else "\n".join(prose[block.first : block.last + 1])
        )
        if "|" not in document.lines[number - 2]:
            columns = ()
        if block.kind == "heading":
            if block.headings[-1][0] == 1:
                title = block.headings[0] if number <= document.body_line + 1 else None
            headings = tuple(cue_text(it[1][:_REACH]) for it in block.headings if it != title)
            leads = {}
            yield Passage(text, number, headings[:-1])
            continue
        item, is_row = LIST_MARKER.match(text), text.lstrip().startswith("|")
        indent = len(item["indent"]) if item else -1
        if not fenced and not is_row:
            leads = {depth: lead for depth, lead in leads.items() if depth < indent}
        yield Passage(text, number, (*headings, *leads.values()), columns if is_row else (), fenced)
        if is_row and not columns:
            columns = tuple(cue_text(cell).strip() for cell in text.split("|"))
        if fenced and re.match(r"\W*git log\b", text):
            leads[-1] = "git log"
        elif not fenced and (item or _LABEL.fullmatch(text[-200:].rpartition("\n")[2])):
            leads[indent] = cue_text(text[-_REACH:]).strip()


def _is_wrapped(prose: Sequence[str], block: Block, at: int, kind: BlockKind) -> bool:
    """Return whether a line goes on from the one above, which may have its sentence's verb."""
    is_labelled = re.match(r"\s*+(?:\*\*|[\w ]{1,20}(?:: |：))", prose[at])
    follows = block.kind in ("item", "text") and at == block.last + 1 and at - block.first <= 40
    return follows and kind == "text" and not is_labelled
