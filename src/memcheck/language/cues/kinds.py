"""The five kinds of thing that are worth keeping from a daily note, and the wording of each."""

import re
from typing import Literal, NamedTuple

from memcheck.language.cues.cue import Cue
from memcheck.language.cues.vetoes import HEDGED
from memcheck.phrase import Phrase

Kind = Literal["decisions", "progress", "preferences", "lessons", "todos"]

TITLES: dict[Kind, Phrase] = {
    "decisions": Phrase("Decisions", "决策"),
    "progress": Phrase("Progress", "进展"),
    "preferences": Phrase("Preferences", "偏好"),
    "lessons": Phrase("Lessons", "教训"),
    "todos": Phrase("To-dos", "待办"),
}
LASTING: tuple[Kind, ...] = ("decisions", "preferences", "lessons")

_LABELS: dict[Kind, str] = {
    "decisions": r"decisions?(?: made| taken| log)?|decided|agreed|决策|决定|决议",
    "progress": r"progress|done|completed?|finished|shipped|accomplish(?:ed|ments)|achievements"
    r"|milestones?|wins|what (?:i|we) did|进展|进度|已?完成|成果|里程碑",
    "preferences": r"preferences?|prefs|rules?|偏好|喜好|规则|规矩|(?:^|(?<=用户)|(?<=主人)|(?<=老板)|(?<=任务))要求",
    "lessons": r"lessons?(?: learn(?:ed|t))?|learn(?:ed|t|ings?)|what (?:i|we) learn(?:ed|t)|til"
    r"|mistakes?|takeaways?|gotchas?|pitfalls?|note to self|教训|经验|心得|踩坑|学到的?|注意",
    "todos": r"to[- ]?dos?(?: list)?|action items?|follow[- ]?ups?|next(?: steps?| up)?"
    r"|open (?:items|tasks|loops)|pending|reminders?|(?:for )?tomorrow"
    r"|待办|待跟进|待处理|待完成|未完成|跟进|后续|下一步|明[日天](?:计划)?|提醒",
}
_BEFORE_LABEL = r"(?:(?:key|main|important|new|open|today's|user|project) |用户|今[日天]的?|重要|关键|主要|项目|本周)*"
_AFTER_LABEL = r"(?: today| noted| observed|事项|记录|总结|清单|情况|计划|的?(?:工作|任务|事))?"


class Row(NamedTuple):
    """A way of wording a kind. If it `is_sure`, it needs no label even in a long note."""

    kind: Kind
    is_sure: bool
    cue: Cue


UNFINISHED = Cue(r"<not-yet>", yes="tried to deploy | 预计下周完成", no="deployed | 完成了")
# What tells a lesson or a preference from a report: it says what to do, or what comes of it.
GENERAL = Cue(
    r"<forbid>|<must>|<standing>|<or-else>|<taste>|\b(?:always|only|instead|rather than)\b|以后|要先|才能|而不是",
    yes="never retry a payment | 改配置要先备份",
    no="the build took an hour | 已部署",
)
AT_PRESENT = Cue(r"<at-present>|<for-now>", yes="currently down | 当前阶段", no="always")
ERRAND = Cue(
    r"^(?!.*<machinery>).*<errand>",
    yes="sent the briefing | 早报发送完成",
    no="signed the lease | built a script for the briefing",
)
# Said of a task with a deadline: it no longer waits.
MET = Cue(
    r"\[x\]|~~|[✅✔]|\b(?:done|met|was|were|paid|cancel+ed)\b|已[经于]?(?:<done>|<milestone>|提交|取消)",
    yes="[x] file the return | it was due in may | 已提交",
    no="the return is due in may",
)
# Work that leaves nothing behind.
CHORE = Cue(r"^(?:i |we )?<chore>", yes="tested the mailer | 重启了网关", no="shipped the mailer")
# A remark on the keeping of notes, and not on what they say.
BOOKKEEPING = Cue(
    r"<noting>[^,;]{0,12}(?:memory|soul|user|agents)\.md",
    r"(?:memory|soul|user|agents)\.md ?已?<noting>",
    r"^记录(?!的)",
    yes="lesson saved to memory.md | memory.md 已更新 | 记录了她的口味",
    no="never overwrite memory.md",
)
# A heading that could stand over anything, and so is no subject for its items.
ANY_TITLE = Cue(
    r"<any-title>|\d\d[-/:.]\d\d|\b20\d\d\b",
    yes="morning notes | 今日总结 | 03-04",
    no="ferry kiosk | 茶叶店小程序",
)
# What a to-do and its report say besides the task: when, and that it is to do or done.
TASK_FRAME = Cue(
    r"\b(?:by|before|on|until) (?:next )?(?:\w+day|the \d+\w\w|the end of \w+)\b",
    r"(?:[本这下]?周[一二三四五六日末]|下周|月底|[明今后][天早晚])(?:之?前)?|<task-frame>",
    yes="by friday | 周五前 | remember to",
    no="paint the gate",
)
# The writer says that it matters, or it is an event that later work must reckon with.
MARKED_OUT = Cue(
    r"(?<!no )(?<!nothing )(?<![没无不])(?<!没有)<weighty>",
    yes="an outage at noon | 重要:换了仓库",
    no="nothing important | 没有故障",
)
_OWNERS_WISH = Cue(
    r"^(?:(?:the )?<owner>|(?!i |we |it |this |that )\w+ |[^,:]{2}(?=[不喜偏习讨希]))"
    r"(?:<degree>|<usually>| )*(?:doesn't )?(?!l\w+ the )<taste>(?! (?:this|it)\b|[这那了良])",
    r"^(?:(?:the )?<owner>|\w+ |..)<few>(?:<says>|<want>|wants).{0,40}"
    r"(?:<standing>|以后|\b(?:always|ever)\b|<forbid>)",
    r"^(?:the )?<owner><few>(?:规则|规矩|偏好|\brule)<few>:",
    yes="mara prefers short answers | 她希望以后周报都用表格 | 用户加了一条规则:先打电话",
    no="sam loves this song | 客户很喜欢这次的演示",
)
_DECIDED = Cue(
    r"^[^,;。]{0,16}?(?<![的个做并来])<decided>(?![权性于因的]|,|<end>)",
    r"^(?:from now on|going forward|以后)<few>(?:we\b|统一|一律|都)",
    yes="sam decided to sell the van | 以后早报统一七点发",
    no="这个决定权在他",
)
_CHOSEN = Cue(
    r"(?<![的个做])<chose>(?![权性于因的])",
    r"^(?:we're|we are) \w+ing .* (?:to|for)\b",
    yes="we went with postgres | we're moving the blog to astro",
    no="we are late",
)
_LEARNT = Cue(
    r"\bthe hard way\b|\bnext time\b|\bin hindsight\b|教训:|学到[^,]{0,5}:"
    r"|<start>(?:下次|以后)<few>(?:<must>|<forbid>|要|先)",
    yes="next time, confirm the berth | 以后改配置一定要先备份",
    no="see you tomorrow",
)
_FOUND_OUT = Cue(
    r"<learnt>(?![了有]?一[个家])",
    r"(?:<must>|<forbid>).*(?:<or-else>|, or )|^(?:never|always|avoid) (?!mind|nice|good)",
    yes="turns out it caches | it must be signed, or the check fails",
    no="发现一家咖啡店 | always nice to hear",
)
_TO_DO = Cue(
    r"^(?:(?:i|we) )?(?:still |also )?(?:needs? to|have to|remember to|follow up)\b|^ask \w+ (?:if|about|to)\b",
    r"^(?:我们?)?(?:还?需要|还[要得]|记得|别忘了|(?:明天|[下本]?周.|月底)(?:之?前|要|得))",
    yes="still need to get the list | 周五前把报价单发出去",
    no="it needs to be fast | 明天降温",
)
_MILESTONE = Cue(
    r"^(?:(?:i|we) )?(?:finally |successfully )?(?=[a-z])<milestone>|\b(?:is|are|was|were|went) (?:now )?live\b",
    r"(?:已经?|正式|成功)<milestone>|<milestone>(?:了|完成|成功)|签了",
    yes="shipped the offline mode | 退款流程已经上线",
    no="the released version is old | 发布流程",
)
_DONE = Cue(
    r"(?:^|\band )(?:(?:i|we) )?(?=[a-z])(?:<done>|<milestone>)",
    r"<done>了|已经?<done>|^<done>(?!度)",
    yes="rotated the keys and deployed them | 完成了积分页面",
    no="完成度大约六成",
)

# In the order in which they are tried: "decided to finish it" is a decision.
ROWS = (
    Row("lessons", True, _LEARNT),
    Row("decisions", True, _DECIDED),
    Row("preferences", True, _OWNERS_WISH),
    Row("decisions", False, _CHOSEN),
    Row("todos", False, _TO_DO),
    Row("lessons", False, _FOUND_OUT),
    Row("progress", True, _MILESTONE),
    Row("progress", False, _DONE),
)


def labelled(label: str, *, bare: bool = False) -> Kind | None:
    """Return the kind that a heading or lead-in names: "Key decisions", "决策 / Decisions".

    Unless it must be `bare`, a kind that lasts may be of anything: "包装方面的偏好".
    """
    for part in re.split(r"[/(|&、与和]| and | [-—] ", label):
        part = re.sub(r"^(?:[\W\d_]|[一二三四五六]\W)+|[\W\d_]+$", "", part)
        for kind, pattern in _LABELS.items():
            before = (
                r"(?:[\w' ]{1,20}(?<![a-z]))?" if kind in LASTING and not bare else _BEFORE_LABEL
            )
            if re.fullmatch(f"{before}(?:{pattern}){_AFTER_LABEL}", part):
                return kind
    return None


def worded(folded: str) -> Row | None:
    """Return the row that a statement's own words fit."""
    for row in ROWS:
        if cue := row.cue(folded):
            clause = _clause_at(folded, cue.end() - 1)
            is_open = HEDGED(clause) or (row.kind == "progress" and UNFINISHED(clause))
            if row.kind == "todos" or not is_open:
                return row
    return None


def _clause_at(folded: str, place: int) -> str:
    """Return the sentence up to the pause after `place`: what follows cannot take a cue back."""
    start = re.split(r"[。;]|\. ", folded[:place])[-1]
    return start + re.split(r"[,。;]|\. | (?:so|because|but) ", folded[place:])[0]
