"""Finding "the rest is unchanged" and the like, standing where content was.

A placeholder speaks of the file and of nothing else, so a line is one only if nearly all its words
are from the lists here. "The rest of the timetable is unchanged" is a fact, and passes.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memcheck.markdown.blocks import LIST_MARKER
from memcheck.markdown.outline import without_code
from memcheck.store.document import Document
from memcheck.store.roles import Role
from memcheck.text.chinese import simplified

_LONGEST = 160
# One of these is in every placeholder. Most files have none, and need no pattern.
_CUES = (
    "unchanged", "same", "omit", "truncat", "brevity", "as before", " as they", " as it was",
    "as is", "as-is", "intact", "identical", "no change", "not shown", "the rest", "existing_",
    "unmodified", "untouched", "preserved", "retained", "snip", "elided", "rest of", "existing ",
    "previous ", "original content", "remainder", "remaining ", "...", "…", "⋯",
    "不变", "不變", "略", "同前", "同上", "原有", "原样", "原樣", "照旧", "照舊", "未改", "未变",
    "未變", "不动", "不動", "相同", "保留", "一样", "一樣", "截断", "截斷", "赘述", "贅述",
    "原文", "的内容", "的內容", "more lines", "showing lines", "capped", "clipped", " cut",
    "to expand",
)  # fmt: skip
# The words of a placeholder, by what they say. Chinese is matched in Simplified characters.
_VOCABULARY = (
    (
        "same",
        r"unchanged|unmodified|untouched|same|intact|as[ -]is|as (?:before|above|they were|it was)"
        r"|not (?:changed|modified)|no changes?|preserved|retained|keep|kept|identical",
        "不变|不动|未[作做]?(?:改动|修改|更改|变动|变更|改|变)|无变化|原样|照旧|同前|同上|相同|一样|保留",
    ),
    (
        "cut",
        r"omitted|truncated|elided|snip(?:ped)?|not shown|brevity|and so on",
        "省略|从略|略去|(?:(?<![以之])[前中后下])?略|截断|不再?赘述",
    ),
    (
        "rest",
        r"rest|remainder|remaining|existing|previous|prior|earlier|older|original|others?|else"
        r"|more|above|below",
        "其余|其他|其它|剩余|剩下|余下|以下|以上|后续|后面|前面|之前|此前|先前|原有|原来|原先|现有|已有|上述|中间|下同|旧(?=内容)",
    ),
    (
        "file",
        r"files?|documents?|contents?|entry|entries|sections?|memory|memories|notes?|text|lines?"
        r"|items?|bullets?|list|index|body|paragraphs?",
        "内容|条目|记忆|笔记|记录|纪录|章节|部分|部份|段落|文件|文档|档案|正文|原文|下文|上文|前文|文字|索引",
    ),
    (
        "filler",
        r"the|of|this|these|all|every\w*|is|are|remains?|stays?|left|has|have|been|here|go(?:es)?"
        r"|for|as|before|and|to|in|continues?d?|follows?|exactly|previously|version|insert|see|\d+",
        r"保持|维持|此处|这里|所有|全部|完全|若干|[过太]长|[的均都皆已与和跟同条行项等为]",
    ),
)
# These say where the text went, so nothing is missing.
_ELSEWHERE = r"\b(?:moved|archived?|see(?! (?:the )?previous version))\b|\.md\b|\]\(|移[到至入]|归档|[参详]见"
_ELLIPSIS = r"\.\.\.|…|⋯|。。。"
_BRACKETED = r"(?:\[.*\]|<.*>|\{.*\}|【.*】|/\*.*\*/|//.*)"
_AT_THE_END = rf"<!--.*-->|\[[^\[\]]*\]$|\(?(?:{_ELLIPSIS})[^.…]+(?:{_ELLIPSIS})?\)?\.?$"
# A whole text that says only that there is no memory, and perhaps where it will go.
_NOTHING_YET = (
    r"(?i)[\W_]*(?:(?:no(?: \w+)? (?:memories|notes|entries|learnings|patterns|lessons)|nothing|none)"
    r"(?: (?:here|saved|recorded|stored|noted|yet|so far))*|(?:[\w. ]{0,30} is (?:\w+ )?)?empty"
    r"|(?:[暂暫尚]?[无無]|[还還][没沒]有)(?:[记記][忆憶录錄]|[内內]容)?|空)"
    r"(?:[.。] ?.*(?:\bhere\b|这里|這裡|此处).*)?[\W_]*"
)
_HOST_CUT = r"\[\W*truncated, read \S+ for full content|\(truncated \S+: kept \d+"
# A tool's notice that it cut its output says so, says of what, and has none but such words.
_TOOL_CUT = r"truncated|omitted|capped|clipped|more lines|showing lines|cut|expand|截断"
_TOOL_UNIT = r"lines?|char(?:acter)?s|bytes|tokens|[km]b|output|response|results?|content|输出"
_TOOL_FILLER = (
    r"use|offset|limit|continue|read|file|has|in|of|to|at|for|this|call|the|beyond|parameter|total"
    r"|out|tool|next|more|remaining|was|and|exceeds|full|only|first|last|warning"
    r"|parameters|view|original|token|count|off|ctrl|o|[已被]|过长"
)


class Placeholder(NamedTuple):
    """A placeholder in a file. One that is `alone` has its line to itself."""

    line: int
    column: int
    text: str
    alone: bool

    @property
    def is_tool_notice(self) -> bool:
        return _is_tool_notice(self.text.lower())


def says_it_is_empty(text: str) -> bool:
    """Return whether a text is a stub, such as "Nothing saved yet", and so no memory."""
    return len(text) <= 2 * _LONGEST and re.fullmatch(_NOTHING_YET, text) is not None


def placeholders_in(document: Document) -> Iterator[Placeholder]:
    for at in _lines_with_cues(document.text.lower()):
        if _is_own_text(document, at) and not _is_an_order(document, at):
            original = document.lines[at].rstrip()
            text = original.lstrip()
            if len(text) <= _LONGEST and _stands_in(text, alone=True):
                yield Placeholder(at + 1, len(original) - len(text) + 1, text, True)
            elif (tail := _tail(original)) and _stands_in(tail, alone=False):
                yield Placeholder(at + 1, original.rfind(tail) + 1, tail, False)


def _lines_with_cues(text: str) -> Iterator[int]:
    """Yield the indexes of the lines with a cue. One search of the text beats asking each line."""
    ends = set()
    for cue in _CUES:
        end = 0
        while (place := text.find(cue, end)) >= 0:
            end = text.find("\n", place)
            ends.add(end := len(text) if end < 0 else end)
    number = counted = 0
    for end in sorted(ends):
        number += text.count("\n", counted, end)
        counted = end
        yield number


def _is_own_text(document: Document, at: int) -> bool:
    """Return whether a line is plain text: no code, quote, table, frontmatter or wrapped tail."""
    line = document.lines[at].lstrip()
    if at in document.outline.fenced or at + 1 < document.body_line or line[:1] in ">|":
        return False
    above = document.lines[at - 1].rstrip() if at else ""
    wrapped = len(above) > 50 and (above[-1].isalpha() or above[-1] in ",;，；")
    return not (wrapped and line[0].isalpha() and not line[0].isupper())


def _is_an_order(document: Document, at: int) -> bool:
    """Return whether a line of instructions tells the agent what to keep, or is in a list of cases."""
    if document.role is not Role.INSTRUCTIONS:
        return False
    line = document.lines[at].strip()
    if not re.search(rf"[\[(<【（]|{_ELLIPSIS}", line):
        return bool(LIST_MARKER.match(line) or re.match(r"(?i)keep|leave|preserve|保[留持]", line))
    above = (it for it in reversed(document.lines[:at]) if it.strip() and not LIST_MARKER.match(it))
    lead_in = document.lines[at - 1] + "\n" + next(above, "")
    return bool(
        re.search(r"(?im)(?:like|such as|e\.g\.|examples?|例如|比如|类似.*)[:：]\W*$", lead_in)
    )


def _tail(line: str) -> str:
    end = line[-_LONGEST:]
    if not any(sign in end for sign in ("[", "<!--", "...", "…")):
        return ""
    found = re.search(_AT_THE_END, without_code(end))
    return found[0] if found else ""


def _stands_in(line: str, *, alone: bool) -> bool:
    if not line.isascii():
        line = simplified(line)
    marker = LIST_MARKER.match(line) or re.match(r"#+\s+", line)
    text = line[marker.end() if marker else 0 :].lower().strip("*_ ")
    if (re.search(_HOST_CUT, text) and "`" not in text) or (alone and _is_tool_notice(text)):
        return True
    if re.search(rf"{_ELSEWHERE}|[`\"“「?]|^\[[ x]\]|^\[\[|memcheck:", text):
        return False
    dotted = bool(re.search(rf"^\W*(?:{_ELLIPSIS})|(?:{_ELLIPSIS})\W*$", text))
    marked = dotted or bool(re.fullmatch(_BRACKETED, text))
    aside = marked or bool(re.fullmatch(r"\(.*\)\W?", text))
    kinds, own_words = _words(text.replace("existing code", "existing text") if dotted else text)
    state = bool(kinds & {"same", "cut"})
    if own_words:
        enough = {"rest", "file"} <= kinds and ((aside and state) or _is_between_dots(text))
        return own_words <= 2 and (enough or (alone and marked and state and "rest" in kinds))
    if aside and "rest" in kinds and "previous version" in text:
        return True
    if {"rest", "file"} <= kinds:
        led = marked and not text[0].isalpha()  # unlike "more notes...", which trails off
        return state or led or (aside and bool(re.search("rest of|here", text)))
    if state and "rest" in kinds:
        # In a list of changes, "everything else is unchanged" is the last of them.
        return aside or not marker or "rest" in text
    if (
        state
        and "file" in kinds
        and not marker
        and re.search("remain|stay|brevity|不变|省略", text)
    ):
        return True
    return alone and aside and state and not re.search(r"no change|同上|无变化|\bkee?pt?\b", text)


def _is_tool_notice(text: str) -> bool:
    is_aside = re.fullmatch(
        rf"(?:[\[(<（【]|{_ELLIPSIS}|warning:).*(?:[\])>）】]|{_ELLIPSIS})", text
    )
    if not (is_aside and re.search(_TOOL_CUT, text) and re.search(_TOOL_UNIT, text)):
        return False
    known = rf"(?<![a-z])(?:{_TOOL_CUT}|{_TOOL_UNIT}|{_TOOL_FILLER})(?![a-z])"
    return not re.search(r"[^\W\d]", re.sub(known, " ", text))


def _is_between_dots(text: str) -> bool:
    return bool(re.match(rf"\W*(?:{_ELLIPSIS}).*(?:{_ELLIPSIS})\W*$|\[(?:{_ELLIPSIS})", text))


def _words(text: str) -> tuple[set[str], float]:
    """Return the kinds of our words in a text, and how many others. A Chinese one counts a half."""
    kinds = set()
    text = text.replace("_", " ").replace("原文", "原有正文")
    for kind, english, chinese in _VOCABULARY:
        pattern = rf"\b(?:{english})\b" if text.isascii() else rf"\b(?:{english})\b|{chinese}"
        text, count = re.subn(pattern, " ", text, flags=re.A)
        if count:
            kinds.add(kind)
    others = re.findall(r"[a-z]+|[^\W\d_]", text)
    return kinds, sum(1 if word.isascii() else 0.5 for word in others)
