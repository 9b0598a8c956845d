"""Whether a handoff says that a path exists. Only structure or a few verbs say so."""

import re
from typing import Literal

from memcheck.handoff.passages import Passage, cue_text

# "stated" is by a verb or a link, and "listed" by its place in a list or after a label. "absent" is
# said to be gone, planned or elsewhere. Anything else is only "named", which claims nothing.
PathStatus = Literal["stated", "listed", "named", "absent"]

MADE = (
    r"\b(?:created|wrote|written|added|updated|edited|changed|modified|fixed|saved|finished|built"
    r"|implemented|rewrote|rewritten|refactored|recorded|documented|drafted)\b"
    r"|(?:创建|新建|新增|添加|更新|修改|修复|完成|实现|写|改)[了好]|已经?(?:创建|新建|建立|更新|修改|写)"
)
POINTS = (
    r"\b(?:see|(?:re)?read|review|consult|edit|continue in|start (?:with|from))\b"
    r"|\b(?:is|are|lives?)(?: now)? (?:in|at|under) $|[参详]?见|读|[请先]看|查看|参考|[写记录存放明]在|位于"
)
MOVED_TO = r"(?:\b(?:renamed|moved)\b.* to|->|→|(?:改名|命名)为|移[动]?到) ?$"
GONE = (
    r"\b(?:delet(?:ed?|ions?)|remov(?:ed?|als?)|dropped|retired|gone|reverted|renamed|moved|replaced"
    r"|eliminat\w+|decommissioned|abandoned|missing|old|throwaway|untracked|(?:git-?)?ignored)\b"
    r"|删|移除|去掉|废弃|放弃|改名|重命名|旧|不入库"
)
PLANNED = (
    r"\b(?:todo|to-do|to do|next(?! session\b)|will|would|should|planned|pending|remaining|backlog"
    r"|to be|to (?:create|write|add|build)|if|once|recommend\w*|suggest\w*|propos\w*|e\.g)\b|\[ \]"
    r"|待|下一[步位]|计划|打算|剩余|后续|建议|留给|如果|例如"
)
DENIED = r"\b(?:no|not|never|nobody|\w+n't)\b|没|未(?!来)|不[存再在要]"
_ABSENT = re.compile(f"{GONE}|{PLANNED}|{DENIED}", re.ASCII)
_VERB = re.compile(f"(?P<made>{MADE})|(?P<points>{POINTS})|(?P<absent>{_ABSENT.pattern})", re.ASCII)
# Between a verb and its path: other paths, and a few words that end in a preposition or a colon.
_OBJECT = re.compile(
    r"\W*(?:(?:\S+ ){0,5}(?:in|to|at|into) |(?:\S+ ){0,3}\S*: ?|(?:the |an? |new )*|[^ -~]{0,6}[到在] ?)\W*"
)
_LINKING = r"(?:was|were|is|are|has|have|been|now|does|still|and|then|\w+ed and) |已经?被?|还|尚"
_OTHER_PATHS = re.compile(
    r"(?<![\w./-])(?:[\w./-]+(?:\.[a-z]+|/)(?:[ ,、和与及+]|and )+)+$", re.ASCII
)
# A remark in brackets, before any other path: "in commit 4be91c7 (since renamed)", "(now b.py)".
_ASIDE = rf"[^(./]{{0,40}}\((?:(?:since |later |now |已经?|后来)*(?:{GONE})(?=\)| to |为)|now \W?\w+[./]\w)"
# The start of an item or of a cell, or a short label.
_LEADS = re.compile(r"(?:^[\W\d]*(?:x\] )?|\| ?|^\W*[^:]{1,24}: ?)\W*$")


def status_of(passage: Passage, start: int, end: int) -> PathStatus:
    before, after = map(cue_text, passage.around(start, end))
    above = (*passage.above, passage.column_at(start))
    if (
        passage.is_elsewhere(f"{before}x.x{after}")
        or before.endswith("~~")
        or _is_taken_back(after)
    ):
        return "absent"
    if re.search(MOVED_TO, before):
        return "absent" if any(re.search(PLANNED, it) for it in (before, *above)) else "stated"
    before = _OTHER_PATHS.sub("", before)
    verbs = list(_VERB.finditer(re.split(r",|\b(?:but|so)\b", before)[-1]))
    # In "fixed the missing import in", what is gone is not the file.
    if verbs[1:] and re.fullmatch(GONE, verbs[-1][0]) and before.endswith((" in ", " from ")):
        verbs.pop()
    if verbs and verbs[-1].lastgroup == "absent":
        return "absent"
    if verbs and _OBJECT.fullmatch(verbs[-1].string, verbs[-1].end()):
        # "Will be written to" is a plan, but "don't edit" still points.
        is_undone = any(verb["absent"] for verb in verbs) and verbs[-1]["made"]
        return "absent" if is_undone or re.search(r"\bif\b|如果", after) else "stated"
    if any(map(_ABSENT.search, above)):
        return "absent"
    is_done = re.match(rf" ?(?:was |is |has been )?(?:{MADE})", after, re.ASCII)
    if passage.text[start] == "[" or is_done or re.match(r"\W*\[x\]", passage.text, re.I):
        return "stated"
    is_heading = passage.text.lstrip().startswith("#")
    return "listed" if _LEADS.search(before) and not is_heading else "named"


def _is_taken_back(after: str) -> bool:
    """Return whether the words just after a path, or after its list, say that it is not there."""
    said = re.sub(r"^(?: ?(?:,|、|,? ?and|和|与|及) ?[\w./-]+\.[a-z]+)+", "", after)
    state = rf"\W*(?:{_LINKING})*(?:{_ABSENT.pattern})"
    # "Removed the dead links" is about what is in the file.
    is_absent = re.match(rf"{state}(?! (?:the|an?|its|all) )", said, re.ASCII)
    return bool(
        is_absent
        or re.match(r"\W{0,3}(?:->|→)", said)
        or re.match(_ASIDE, said, re.ASCII)
        or re.search(rf"(?:{GONE}) (?:it|them)\b", said)
    )
