"""What a handoff's sentence says of a path: that it is there, gone or still to be made."""

import re
from typing import Literal

from memcheck.handoff.passages import Passage, cue_text

_GONE = (
    r"deleted?|deleting|removed?|removing|dropped|rm|retired|renamed?|moved?|merged|folded|split"
    r"|replace[ds]|superseded?s?|formerly|previously|rid of|used to be|cleaned up|gone|discarded"
)
_GONE_ZH = (
    "删|移除|去掉|清理|废弃|弃用|重命名|重新命名|改名|移动|合并|拆|取代|替换|替代|原来|原先|原名"
)
# These reach no further than their own clause.
_DENIED = re.compile(
    r"(?:\b(?:no|not|never|nobody|\w+n't|cannot|without|missing|lost|instead of|old|obsolete|legacy"
    r"|temporary|scratch|reverted|abandoned)\b(?![./-]\w)|没|不再|缺|找不到|临时|未|旧|回滚|撤销)"
    r"(?! ?(?:edit|touch|change|modify|forget))(?:[^,:]|(?<=\.\w\w),|(?<=\.\w{3}),)*:? ?$",
    re.ASCII,
)
_LOCATED = re.compile(r"\b(?:is|are|lives?) (?:now )?(?:in|at|under) $|\bplan: ?$|位于 ?$")
# The path leads its line or cell, follows a label, or is where something is.
_POINTED_AT = re.compile(r"(?:^[\W\d]*|[|:]\W*|\b(?:in|at|under|to|from) \W*|[在到于是] ?)$")
# It was thought of or tried, and then was not made or not kept.
_GIVEN_UP = re.compile(
    r"\b(?:considered|decided (?:against|not to)|rejected|abandoned|scrapped|ruled out|gave up"
    r"|thought (?:of|about)|dead ends?|lived|used to (?:be|live)|was (?:once|originally))\b(?![./-]\w)"
    r"|放弃|否决|原本的 ?$|本来想|原本想|原计划|考虑过|曾经|不[要用必需](?:再)?(?:创建|新建|建立|新增|添加)",
    re.ASCII,
)
_PLANNED = re.compile(
    r"\b(?:todo|to-do|to do|next|will|'ll|shall|should|would|could|might|must|needs?|plan(?:ned|s)?"
    r"|going to|want|intend|propos\w+|consider|maybe|later|tomorrow|yet to|still to|remaining"
    r"|pending|backlog|future|upcoming|roadmap|follow-?ups?|ideas?|not (?:yet|done|started)|if"
    r"|outstanding|unfinished|open (?:items|tasks)|action items|left to|to (?:be|create|write|add)"
    r"|(?:waiting|blocked) (?:on|for)|awaiting|suggest|recommend|(?:named|things) like"
    r"|e\.g|for example|such as)\b(?![./-]\w)|\[ \]|[☐⬜⏳]"
    r"|预计|规划中|以后[再要]|形如|名如|可以(?:新建|新增|加|写)"
    r"|待办|待做|待建|待创建|待完成|待处理|待写|下一步|下次|接下来|后续|计划|打算|准备|需要|还需|还要|还得|尚未"
    r"|未完成|明天|之后|稍后|将要|将会|建议|应该|考虑|如果|例如|比如|遗留|还差|再[补写建加做]",
    re.ASCII,
)
# A heading or a lead-in is short and is about all that follows, so looser words will do there.
_PLANS_BELOW = re.compile(
    r"(?:\bnot|n't) (?:yet |been )?(?:built|implemented|written|created|finished|get to|do|work)\b"
    r"|\b(?:suggest\w+|recommend\w+|gaps|wish ?list|nice to have|stretch|deferred|postponed"
    r"|out of scope|pick up|open questions|priorities|to-?dos|action plan|to (?:build|implement))\b"
    r"|^\W*(?:[还尚]?[没未]|尚?待|规划|未来|以后|暂缓)|下一位|剩[余下]|余下|优先(?:事项|级|序)",
    re.ASCII,
)
# "Cover it with", "Port the": an order, whatever its verb, unless it needs the file to be there.
_ORDER = re.compile(
    r"\W*(?:\d+\W+)?(?:(?:then|also|first|finally),? )?"
    r"(?!(?:in|on|at|of|to|by|for|from|with|into|via|per|after|before|under|over|inside|during"
    r"|all|both|only|just|also|and|but|so|now|here|there|then|when|while|since|because|like|about"
    r"|today|what|where|how|why|use|run|note|keep|find|follow|wrote|made|built|ran|got|kept|left"
    r"|behind|beside|between|below|above|within|through|across|around|among|until|unlike|as"
    r"|update|edit|change|adjust|tweak|mind|consult|compare"
    r"|took|did|found|began|broke|gave|sent|set|split|put|rewrote|rebuilt|cut|saw)\b)"
    r"[a-z]+(?<!ed)(?<!ing)(?<![^s]s)(?<!ly) (?:it|them|the|an?|these|those) "
)
_VERBS = re.compile(
    rf"\b(?P<gone>{_GONE})\b(?![./-]\w)|(?P<gone_zh>{_GONE_ZH})"
    r"|(?P<make>\b(?:create|write|add|make|draft|generate|build|implement|extract|save|put"
    r"|introduce|scaffold|stub out|break out|factor out|pull out|set up|author"
    r"|(?:creat|writ|generat|produc|sav)es|outputs?|emits)\b(?![./-]\w)|会(?:生成|写|创建|输出)"
    r"|再[补写建加做](?!了))"
    r"|(?P<read>\b(?:(?:re)?read|see|review|open|check|consult|continue|resume|fix|edit"
    r"|start (?:with|from|at))\b(?![./-]\w)"
    r"|读|查看|参见|详见|参考|先看|见|继续)"
    r"|\b(?:created|wrote|written|added|updated|edited|changed|modified|fixed|kept|saved)\b"
    r"|(?:创建|新建|新增|添加|更新|修改|修复|写|改|保留)了|已(?:创建|新建|更新|修改)",
    re.ASCII,
)
# After "removed" or "moved", these lead to the place that is still there.
_STILL_THERE = re.compile(
    r"(?:\b(?:in|to|into|with|by|(?<!such )as)|->|→|[到为至进入成在]了?)\W*$", re.ASCII
)
_PART_OF = re.compile(r" ?(?:[中里内]|的|'s)")
_SAID_AFTER = re.compile(
    r"^\W{0,3}(?:->|→|=>)"
    r"|\b(?:was|were|is|are|been|got|now) (?:\w+ )?(?:deleted|removed|dropped|gone|renamed|moved"
    r"|merged|replaced|retired|missing|planned|folded|split|superseded|generated|ignored|absent)\b"
    r"|\b(?:deleted|removed|gone|dropped|planned|todo|missing|generated|obsolete|pending)"
    r" ?(?:$|[),|]|(?:in|on|as|because|since|today|yesterday|it)\b)"
    r"|\bnever (?:existed|landed)\b|(?:\bis |\()optional\b|\(可选|^ (?:would|could|might)\b"
    r"|\b(?:throwaway|rolled back|not (?:kept|checked in))\b|已(?:整并|下线|回滚)"
    r"|\b(?:renamed|moved) to\b|\bbecame\b|\bis now \S+\.\w|\bno longer\b|\bgit-?ignored\b"
    r"|不再(?:需要|使用)|不在了|不要了|没了|留[给到待]"
    r"|(?:not|n't|never) (?:\w+ )?(?:exists?|created|written|started|there|committed|tracked|made"
    r"|yet|in (?:git|th\w+ repo))\b|\b(?:to|will|should|must) be\b|\bto (?:do|write|create|come)\b"
    r"|\bneeds (?:writing|creating)|\bwill (?:hold|contain|have)\b|\b(?:untracked|local only)\b"
    r"|已经?被?(?:删|移|废|弃|改名|重命名|重新命名|合并|并入|拆)|(?:删除|删掉|移除|删)了?(?:$|[),|])|不存在"
    r"|(?:还没|尚未|还未|未|待|没有?)有?(?:创建|建|写|编写|开始|生成|提交|做|补|实现)|计划中"
    r"|改名|重命名|重新命名|更名|删[档文]|移到|移至|挪到|移动到|并入|合并[到进]|拆[成分]|不入库|被忽略",
    re.ASCII,
)
_ABSENT_HEADING = re.compile(
    r"^\W*(?:files? )?(?:deleted|removed|retired|gone|missing)(?: files?| \w+ session)?\W*$"
    r"|^\W*(?:old|from|before|was|旧\w*|原\w*)\W*$|^\W*已?(?:删除|移除|废弃)了?的?(?:文件|档案)?\W*$"
)
_OFF_MACHINE = re.compile(
    r"\bon (?:the |my |our )?(?:\w+ )?(?:server|host|vps|nas|laptop|pi|box|machine|branch)\b"
    r"|\b(?:on|in) branch\b|\bbucket\b|\b(?:get|post|endpoint|route|url|branch)\b[ :]*$|~/"
    r"|\b(?:untracked|git-?ignored|local[- ]only)\b|未跟踪|[不非未]入库"
    r"|\b(?:sent|e?mailed|uploaded|downloaded|attached) [^ ,]* ?$|\battached to\b"
    r"|\bnot (?:in (?:git|th\w+ repo)|tracked|checked in)\):|\b(?:ported|adapted|borrowed)\b.* from $"
    r"|^\W*(?:packages|libraries|dependencies|deps|依赖):|(?:取自|抄自|移植自)[^,]*$|[\w-]+/[\w-]+(?:'s| 的) $"
    r"|\b(?:in|on) (?:google drive|dropbox|sharepoint|onedrive)\b|在 ?(?:云端|云盘|nas\b)|附件[里中:]"
    r"|(?:上传|下载|发送|发来)[了的] ?$"
    r"|服务器|主机上|分支[上里中]|网盘|(?:接口|路由)[ :]*$",
    re.ASCII,
)


# "made" is said to be done, "cited" is pointed at, "named" is only met in passing, and "away" is
# deleted, given up or elsewhere.
PathStatus = Literal["made", "cited", "named", "planned", "away"]


def status_of(passage: Passage, start: int, end: int) -> PathStatus:
    before, after = map(cue_text, passage.around(start, end))
    above = (*passage.above, passage.column_at(start))
    verb = next(reversed(list(_VERBS.finditer(before))), None)
    if passage.is_elsewhere(f"{before}x.x{after}") or any(
        map(_OFF_MACHINE.search, (before, *above))
    ):
        return "away"
    if _is_gone(verb, before, after) or _is_denied_after(after):
        return "away"
    kind = verb.lastgroup if verb else "none"
    if verb and kind == "read" and re.fullmatch(r"(?:(?!new |新).){,30}", before[verb.end() :]):
        return "planned" if re.search(r"\b(?:if|once|when)\b|如果", before + after) else "cited"
    if re.match(r" ?\(?(?:already (?:written|exists|there)|已经?(?:写好|存在))", after):
        return "made"
    if any(map(_ABSENT_HEADING.search, above)) or _is_given_up(before, verb, above):
        return "away"
    if _LOCATED.search(before) or "[x]" in passage.text[:12].lower():
        return "cited"
    if verb and kind is None:  # a past tense, which only "will be" can undo
        is_future = re.search(r"\b(?:be|get|needs?) (?:\w+ )?$", before[: verb.start()])
        return "planned" if is_future else "made"
    is_to_do = "[ ]" in passage.text[:12] or kind == "make"
    if is_to_do or _is_planned(before, after, above):
        return "planned"
    # What points at the first path of a list points at them all.
    lead = re.sub(
        r"(?<![\w./-])(?:[\w./-]+\.[a-z]+(?:[ ,、和与及]|and )+)+$", "", before, flags=re.A
    )
    return "cited" if _POINTED_AT.search(lead) or passage.text[start] == "[" else "named"


def _is_planned(before: str, after: str, above: tuple[str, ...]) -> bool:
    if _ORDER.match(before):
        return True
    if re.search(r"\b(?:once|when|until) $", before):
        return bool(re.match(r" (?:exists|lands|is (?:there|written|ready|in place))", after))
    return any(map(_PLANNED.search, (before, *above))) or any(map(_PLANS_BELOW.search, above))


def _is_given_up(before: str, verb: re.Match[str] | None, above: tuple[str, ...]) -> bool:
    """Return whether a path's plan was given up, unless the text has gone on to its successor."""
    if verb and verb.lastgroup is None:
        return False
    clause = re.split(r"\b(?:but|so|now|instead|favou?r of)\b|改[用为]|现在|所以", before)[-1]
    return any(map(_GIVEN_UP.search, (clause, *above[-2:])))


def _is_denied_after(after: str) -> bool:
    # What is said after a list of paths is said of each.
    said = re.sub(r"^(?: ?(?:,|、|,? ?and|和|与|及) ?[\w./-]+\.[a-z]+)+", "", after)
    said = re.split(r",|\b(?:and|but)\b|[\w-]\.[a-z]{1,4}\b(?<!now \w\.\w\w)", said)[0]
    undone = (
        r"^ ?is now \S+\.\w|\b(?:deleted|removed|reverted|dropped) (?:it|them|both)\b|[又后]被?删"
        r"|^ (?:was|were|has been) \w+ and (?:then )?(?:deleted|removed)"
    )
    return bool(
        _SAID_AFTER.search(said) or _OFF_MACHINE.search(said + ".") or re.search(undone, after)
    )


def _is_gone(verb: re.Match[str] | None, before: str, after: str) -> bool:
    """Return whether the path itself was removed or denied, and not something in it."""
    if _STILL_THERE.search(before) or _PART_OF.match(after):
        return bool(re.search(r"(?:\b(?:not|never|\w+n't) (?:\w+ ){1,3}to|没有?写到) ?$", before))
    if before.endswith(" from "):
        return verb is not None and verb[0].startswith(("renam", "mov", "split"))
    if before.endswith("~~") or _DENIED.search(before):
        return True
    return verb is not None and verb.lastgroup in ("gone", "gone_zh")
