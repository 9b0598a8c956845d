"""The numbers of commits that a handoff claims, and what each says that it covers."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from memcheck.handoff.passages import Passage, cue_text
from memcheck.language.dates import WRITTEN_DAY
from memcheck.language.numbers import number_words, value_of

_DIGITS = r"(?<![A-Za-z\d#./-])(?<!\d[,:])(?:\d{1,3},\d{3}|\d{1,6})(?!\d|[.,/:-]\d)"
_NUMBER = rf"(?:{_DIGITS}|(?<![\w-])(?:{number_words(2, 20)})|(?:[二三四五六七八九]?十)?[一二两兩三四五六七八九十])"
_GAP = r"[*` \n]{0,4}"
_CLAIM = re.compile(
    rf"(?i)({_NUMBER})\+?{_GAP}(?:(?:new|git|more|small|total|local|atomic) )?commits(?![a-z])"
    rf"|({_DIGITS}){_GAP}commit(?=[.,)]|$| (?:this|today|since|on|from)\b| \()"
    rf"|({_NUMBER}){_GAP}[多余餘]?[次个個笔筆条條]{_GAP}新?的?(?:git ?|代[码碼])?(?:提交|commits?)"
    rf"|(?:提交|commit ?)了?{_GAP}({_NUMBER}){_GAP}[多余餘]?次"
    rf"|(?:(?<![a-z])commits(?: made| today| this session)?|commit count|提交(?:次|总|總)?[数數]量?"
    r"|提交(?=[:：] ?\d+ ?[次个個]))"
    rf"{_GAP}[:：|=为為]{_GAP}({_DIGITS})"
    r"(?![a-z]|\s?(?!commits|this|today|since|in )[a-z])"
)
# A number is this session's tally where it leads its clause, or follows one of these words.
_TALLY_BEFORE = re.compile(
    r"(?:^(?:git ?|(?u:\W)|\d)*|[,:(|—–] ?|\b(?:made|did|pushed|landed|added|created|shipped|produced|merged|took"
    r"|came to|total(?: of)?|session (?:has|had)|(?:i|we) have|in|across|plus|another|including"
    r"|today|yesterday) "
    r"|(?:共有?|计|做了|完成了?|推送了|用了|花了|其中|另外?有?|分|目前|会话|今[天日]|昨[天晚]|本次) ?)"
    r"(?:(?:over|more than|at least|about|around|roughly|nearly|some|超过|至少|约|大概|近|[~>]) ?)?$",
    re.ASCII,
)
_NOT_DONE = re.compile(
    r"\b(?:will|should|would|plan|todo|if|said|says|ahead|behind)\b[^,]*$|\[ \]"
    r"|(?:计划|预计|打算|如果|表单|用户|客户)[^,]*$",
    re.ASCII,
)
_NOT_A_TALLY_AFTER = re.compile(
    r" ?(?:(?:are|were|is|still|remain) )*(?:ahead|behind|ago|instead|of history"
    r"|back|later|before (?:that|head)|per|each"
    r"|a (?:day|week)|left|to go|unpushed|not |waiting|pending|squashed|reverted|cherry|from \D"
    r"|之?[前后]|未|没|尚未|还没|待|失败|被|表单|申请|订单|审核|作业|压缩|合并成)"
)
_OTHER_SPAN = re.compile(
    r"\b(?:weeks?|months?|years?|sprint|quarter|days|all[- ]time|so far in|overall|lifetime"
    r"|(?:previous|earlier|prior) sessions?|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|(?:pr|mr|pull request) ?[#!]?\d+|(?:repo|repository|history) (?:now|total|size|is))\b"
    r"|(?<!main )(?<!master )\bbranch\b(?!:? (?:main|master))|\b(?:feat\w*|fix|release)/"
    r"|[本上这每]个?(?:周|月|星期|季度)|周[一二三四五六日]|今年|累计|历史|(?<!主)(?<!main )分支"
    r"|仓库(?:现在|目前|总)?[共已有]|\d ?天",
    re.ASCII,
)
_AT_LEAST = re.compile(
    r"(?:\b(?:over|more than|at least|in|took|across|with|plus|another|including)"
    r"|超过|至少|用了|花了|其中|另外?有?|分|>) ?$|\w ?\($",
    re.ASCII,
)
_A_PART = re.compile(
    r" ?(?:touch|fix|change|deal|that|which|for (?!th\w+ session)|涉及|用于|是|修)"
)
_SESSION = re.compile(r" (?:this session|today|since)\b")
_WHOLE = re.compile(r"\b(?:session|total|today|in all|altogether)\b|会话|共|今天|本次", re.ASCII)
_REVISION = r"(?:[0-9a-f]{7,40}[~^]?\d?|HEAD|v?\d+(?:\.\d+)+)(?![\w-])"
_RANGES = (
    rf"({_REVISION})\.\.\.?({_REVISION})",
    r"([\w/~^-]+)\.\.(?:\.(?=HEAD))?([\w/~^-]+)",
    rf"({_REVISION}) ?(?:to|through|→|->|–|到|至) ?({_REVISION})",
    rf"between ({_REVISION}) and ({_REVISION})",
    rf"(?:[Ss]ince|[Aa]fter|[自从從])\s?(?:commit |tag |提交 ?)?({_REVISION})()",
    rf"({_REVISION}) ?(?:以[来來]|之[后後])()",
)


class Count(NamedTuple):
    """A claimed number of commits. `scope` is the folded words around it; `revisions`, a range."""

    number: int
    line: int
    column: int
    scope: str
    heading: str
    revisions: tuple[str, str] | None = None
    # It counts some of the work, or says "over": only too high a number is false.
    at_least: bool = False
    rough: bool = False
    # Any other number may be right, as the branch's total, but is never called wrong.
    is_tally: bool = True


def claimed_counts(passages: Iterable[Passage]) -> Iterator[Count]:
    for passage in passages:
        if not passage.fenced:
            for found in _CLAIM.finditer(passage.text):
                if count := _count(passage, found):
                    yield count


def _count(passage: Passage, found: re.Match[str]) -> Count | None:
    group = found.lastindex or 0
    written = passage.around(*found.span())
    before, after = map(cue_text, written)
    # Where a sentence has several claims, each keeps its own clause.
    if _CLAIM.search(written[0]) or _CLAIM.search(written[1]):
        clause = r"[,，、]| and "
        written = re.split(clause, written[0])[-1], re.split(clause, written[1])[0]
    near = re.sub("[`*]", "", f"{written[0]} {found[0].replace(found[group], '#')} {written[1]}")
    scope, revisions = cue_text(near), _revisions(near)
    if passage.is_elsewhere(f"{before}#{after}") or found[group] == "一":
        return None
    if not revisions and _counts_something_else(before, after, scope, passage):
        return None
    if not revisions and re.search(r"\bsince\b|以来", scope) and not WRITTEN_DAY.search(scope):
        revisions = None if re.search("handoff|session|交接|会话", scope) else ("", "")
    is_part = (_AT_LEAST.search(before) or _A_PART.match(after)) and not _WHOLE.search(scope)
    is_floor = re.search(r"[+多余餘]", found[0]) or re.search(
        "(?:over|than|least|超过|至少) ?$", before
    )
    return Count(
        value_of(found[group]),
        *passage.place(found.start(group)),
        scope,
        " ".join(passage.above[-1:]),
        revisions,
        at_least=bool(is_floor or (is_part and not revisions)),
        is_tally=bool(revisions or _TALLY_BEFORE.search(before) or _SESSION.match(after)),
        rough=bool(re.search(r"(?:about|around|roughly|nearly|some|~|约|大概|近) ?$", before)),
    )


def _counts_something_else(before: str, after: str, scope: str, passage: Passage) -> bool:
    return bool(
        _NOT_DONE.search(before)
        or _NOT_A_TALLY_AFTER.match(after)
        or any(map(_OTHER_SPAN.search, (scope, *passage.above[-1:])))
    )


def _revisions(text: str) -> tuple[str, str] | None:
    for pattern in _RANGES:
        if found := re.search(pattern, text, re.ASCII):
            return found[1], found[2] or "HEAD"
    return None
