"""The Why and How to apply of a topic, in the many ways that they are written."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from memcheck.markdown.blocks import without_marker
from memcheck.markdown.outline import Outline, heading, is_rule, without_code

Label = Literal["why", "how"]

WHY_WORDS = r"(?i:why(?![a-z]))|为什么|為什麼|為甚麼|为何|為何|原因|理由"
HOW_WORDS = (
    r"(?i:how[\s-]to[\s-]apply(?![a-z]))"
    r"|(?:如何|怎么|怎麼|怎样|怎樣)(?:应|應|运|運|套|使)?用|(?:应用|應用)方[式法]"
)
# Letters that no text has. With them in place of the words, the forms compile far more quickly.
_STAND_INS = {"why": "ʬ", "how": "ʭ"}
# What stands under a label without being its text.
_FILLER = r"(?i)(?:todo|tbd|待补充?|待補充?|待填写?|待填寫|&nbsp;|`{3,}\w*|~{3,}\w*|[\W_])*+"
_CLOSING_LABEL = r"(?i)[*_]*+(?:related|see also|sources?|links?|相关|相關|另见|另見)[*_]*+[:：]"
# A deeper heading under a label in bold is a part of its text.
_SECTION_LEVEL = 2
_SEPARATORS = " \t\xa0\u3000*_:：.。?？—–-"


class Labelled(NamedTuple):
    line: int
    text: str


@cache
def _label_pattern() -> re.Pattern[str]:
    word = f"{_STAND_INS['why']}++|{_STAND_INS['how']}++"
    note = r"(?:\s*+[(（][^)）]{0,80}[)）])?"
    lead = r"^[^\w#*]*+(?:(?:\*|\d+[.)])\s[^\w#*]*+)?"
    forms = (
        rf"^\s*+#{{1,6}}\s[\W\d_一二三四五]*+({word})[^:：]{{0,60}}(?:[:：]|$)",  # ## Why
        rf"{lead}[*_]{{1,3}}[^\w*]{{0,4}}({word})[^*_]{{0,80}}[*_]{{1,3}}{note}",  # **Why it is:**
        rf"{lead}({word})(?i:\s(?:this|it)(?:\smatters)?)?{note}\s*+(?:[:：—–]|(?<=\s)-\s)",  # Why:
        rf"^[\s>+-]*+[【|]\s*+({word}){note}\s*+[】|]",  # 【原因】, or a table's row
        rf"^({word})[?？]?\s*+$",  # alone on its line, as over an underline
        rf"\*\*({word}){note}(?:[:：]\*\*|\*\*[:：])",  # a bold label after other text
        rf"(?<=[。；;.])\s?({word})[:：]",
    )
    return re.compile("|".join(forms))


def find_labels(lines: Sequence[str], outline: Outline, first_line: int) -> dict[Label, Labelled]:
    """Return each label that is there, with its text. Of several, the first that has text."""
    marks = [
        (at, match)
        for at in range(first_line - 1, len(lines))
        for match in _labels_in(outline.prose[at])
    ]
    found: dict[Label, Labelled] = {}
    for number, (at, match) in enumerate(marks):
        label: Label = "why" if _STAND_INS["why"] in match[match.lastindex or 0] else "how"
        if label in found and found[label].text:
            continue
        next_at, next_match = marks[number + 1] if number + 1 < len(marks) else (len(lines), None)
        cut = next_match.start() if next_match and next_at == at else None
        text = outline.prose[at][match.end() : cut].lstrip(_SEPARATORS).strip()
        if _is_filler(text):
            ends_line = match.end() >= len(lines[at])
            underlined = ends_line and at + 1 < next_at and is_rule(lines[at + 1])
            below = range(at + 2 if underlined and lines[at][:1].isalpha() else at + 1, next_at)
            text = _text_below(lines, outline, below, heading(lines[at]))
            if not text and next_match and next_at > at:  # The next label may be a mere mention.
                lead = without_marker(outline.prose[next_at][: next_match.start()])
                text = "" if _is_filler(lead) else outline.prose[next_at].strip()
        found[label] = Labelled(at + 1, text)
    return found


def before_labels(text: str) -> str:
    """Return what a text says before its first Why or How to apply."""
    lines = text.split("\n")
    for at, line in enumerate(lines):
        for label in _labels_in(line):
            return "\n".join([*lines[:at], line[: label.start()]])
    return text


def without_labels(text: str) -> str:
    """Return a text without the words of its labels, which every topic has."""
    lines = text.split("\n")
    for at, line in enumerate(lines):
        for label in reversed(_labels_in(line)):
            start, end = label.span(label.lastindex or 0)
            lines[at] = lines[at][:start] + lines[at][end:]
    return "\n".join(lines)


def _labels_in(line: str) -> list[re.Match[str]]:
    def stand_in(word: re.Match[str]) -> str:
        return _STAND_INS[word.lastgroup or ""] * len(word[0])

    if not _may_hold_label(line):
        return []
    line = re.sub(f"(?P<why>{WHY_WORDS})|(?P<how>{HOW_WORDS})", stand_in, without_code(line))
    return list(_label_pattern().finditer(line))


def _is_filler(text: str) -> bool:
    return not text or re.fullmatch(_FILLER, text) is not None


def _may_hold_label(line: str) -> bool:
    lowered = line.lower()
    if "why" in lowered or "apply" in lowered:
        return True
    return not line.isascii() and re.search("[为為用]|原因|理由", line) is not None


def _text_below(
    lines: Sequence[str], outline: Outline, span: range, above: tuple[int, str] | None
) -> str:
    collected: list[str] = []
    level = above[0] if above else _SECTION_LEVEL
    for at in span:
        line = lines[at] if at in outline.fenced else outline.prose[at]
        titled = heading(outline.prose[at])
        if is_rule(line) or (titled and titled[0] <= level):
            break
        if not collected and re.match(_CLOSING_LABEL, f"{titled[1]}:" if titled else line):
            break
        if titled and not collected:
            continue
        if line.strip(_SEPARATORS):
            collected.append(line.strip())
        elif collected:
            break
    text = "\n".join(collected)
    return "" if _is_filler(text) else text
