"""The hex strings that a handoff presents as commits of its own repository."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from memcheck.handoff.passages import Passage, cue_text

_HEX = re.compile(
    r"(?<![\w/#@=-])(?<!\w\.)(?:[0-9a-f]{7,40}|[0-9A-F]{7,40}|[0-9a-f]{64})(?![\w/@-]|\.\w)",
    re.ASCII,
)
_COMMIT = r"(?:\bcommit(?:s|ted)?\b|提交)"
# The cue stands right before the hash, or before a list of hashes.
_CUE = re.compile(
    rf"(?:{_COMMIT}(?: ?(?:hash|id|sha|range)s?\b|记录|哈希|号|了|范围)?"
    r"|\bhead\b|\b(?:main|master) (?:is (?:now )?)?(?:at|@)|\bgit (?:show|revert|cherry-pick|sha)"
    r"|\b(?:landed|merged|pushed|reverted|cherry-picked)(?: (?:it|to \w+|into \w+))?"
    r"|\b(?:fix|fixed|shipped|introduced|done|implemented|added) in"
    r"|\bcommit (?:on|to) (?:main|master)|\bcommitted [^,]{1,60} (?:as|in)|已?(?:合并|推送|回滚|合入)了?|修复于)"
    r"(?: ?(?:\b(?:is|was|are|were|as|at|in|now|from|today|this session)\b"
    r"|[为是在于到至:=(\[@—–-]|指向|位于|分别|现在|目前))* ?"
    r"(?:[0-9a-f]{7,40}(?: ?\([^()]*\))?(?:[ ,、.]|and|to|和|与|到)+)*$",
    re.ASCII,
)
_CUE_AFTER = re.compile(r" ?(?:is the (?:\w+ )?commit\b|commit\b|这[次个]提交|的?提交(?![了给到]))")
# "Fixed the timer (1a2b3c4)": git's own short form, alone in brackets after finished work.
_WORK_DONE = re.compile(
    r"\W*(?:x\W+)?(?:(?:fixed|added|implemented|refactored|removed|rewrote|shipped)\b"
    r"|已?(?:修复|修正|修好|新增|实现|重构))[^()]*\($"
)
_LISTS_COMMITS = re.compile(rf"{_COMMIT}|\bgit (?:log|history)\b|git ?(?:记录|历史)", re.ASCII)
_NOT_OURS = re.compile(
    r"\b(?:squash\w*|rebased|amended|(?:was|were) dropped|rewritten|force-pushed|no longer|gone|lost|stash\w*"
    r"|unpushed|local[- ]only|e\.g|for example|placeholder|gist|docker|digest|checksum)\b"
    r"|(?:not|n't|never) (?:yet |been )?(?:exist|pushed)"
    r"|压缩|变基|丢弃|不存在|[未没]推送|例如|比如|镜像|校验|订单|工单|表单|单号",
    re.ASCII,
)
_NAME = r"(?:`[\w./-]+`|\w+(?:[-/]\w+)+|[A-Za-z]+[A-Z]\w*|lib\w+)"
# "libfoo's commit", "in React commit", "`acme/ui` 的提交".
_OWNER_BEFORE = re.compile(
    rf"(?:(?P<name>{_NAME}|(?<=[a-z] )[A-Z]\w+)(?: at| @|:)? "
    r"|\b(?:on|for|to|from|in|with|at|against|needs|uses) (?P<bare>[a-z]\w+) |(?P<owner>[\w`-]+)(?:['’]s | ?的 ?))"
    r"(?:(?:latest|last) |最新)?(?:commit|提交|HEAD)\W*$",
    re.ASCII,
)
# "commit 1a2b3c4 of libfoo".
_OWNER_AFTER = re.compile(
    rf"[`*]* (?:\(?(?:in|of|from) (?P<name>{_NAME}|[A-Z]\w+|\w+(?=$|[,)]))|\((?P<aside>{_NAME})\))",
    re.ASCII,
)
_OWN = re.compile(
    r"main|master|develop|git|head|pr|wip|history|total|today|yesterday|session|night|\w+day"
    r"|an?|the|this|that|my|our|one|its|last|latest|first|final|merge|local|git|\w+ed"
    r"|follow-up|clean-up|\w+-good|[\d-]+|(?:feat\w*|fix|origin|release)/.*|.*\.\w{1,4}"
)


class CitedHash(NamedTuple):
    text: str
    line: int
    column: int


def cited_hashes(passages: Iterable[Passage]) -> Iterator[CitedHash]:
    for passage in passages:
        for found in _HEX.finditer(passage.text):
            if _is_claim(passage, found):
                yield CitedHash(found[0].lower(), *passage.place(found.start()))


def _is_claim(passage: Passage, found: re.Match[str]) -> bool:
    if re.fullmatch(
        r"20\d\d[01]\d[0-3]\d\d*|\w{32}|(?:de|ef)faced|acceded", found[0]
    ):  # a date, an MD5, a word
        return False
    written = passage.around(*found.span())
    before, after = map(cue_text, written)
    if not _is_presented(passage, found, before, after):
        return False
    if passage.fenced:
        return not passage.is_elsewhere("")
    if _leads_line(before) and not after.startswith(" ("):
        after = ""  # the commit's subject, which may speak of anything
    sentence = f"{before}#{after}"
    if re.match(r"[`*]* (?:on|in|of|to) `[\w-]+/", written[1]) and passage.names_other_place:
        return False
    if passage.is_elsewhere(sentence) or any(map(_NOT_OURS.search, (sentence, *passage.above))):
        return False
    if re.match(r"`?\]\(\w+://| ?[条个笔行元]", written[1]):
        return False
    # The owner of the first hash of a list owns them all.
    lead = re.sub(r"(?:\W+(?:[0-9a-f]{7,40}|and))+\W*$", "", written[0], flags=re.ASCII)
    owners = (_OWNER_BEFORE.search(lead), _OWNER_AFTER.match(written[1]))
    names = [owner[owner.lastgroup or 0].strip("`").lower() for owner in owners if owner]
    return all(map(_OWN.fullmatch, names))


def _leads_line(before: str) -> bool:
    return not re.search(r"[^\W\d]", before)


def _is_presented(passage: Passage, found: re.Match[str], before: str, after: str) -> bool:
    stands_out = _leads_line(before) or (before.endswith("(") and after.strip() == ")")
    listed = stands_out and bool(passage.above) and _LISTS_COMMITS.search(passage.above[-1])
    if passage.fenced:
        return bool(listed)
    column = passage.column_at(found.start())
    if listed or _LISTS_COMMITS.search(column):
        return True
    if column in ("hash", "sha", "哈希"):
        return any(map(_LISTS_COMMITS.search, passage.above))
    in_range = re.match(r"\.\.\.?(?:[0-9a-f]{7}|head)", after) or re.search(r"\w\.\.$", before)
    if in_range and not found[0].isdigit() and re.search(_COMMIT, before + after, re.ASCII):
        return True
    is_short = len(found[0]) == 7 and not found[0].isdigit()
    if is_short and after.startswith(")") and _WORK_DONE.match(before):
        return True
    cue = _CUE.search(before)
    if cue and found[0].isdigit():  # "merged 1200000 rows"
        return bool(re.match(rf"{_COMMIT}|head", cue[0], re.ASCII))
    return bool(cue or _CUE_AFTER.match(after))
