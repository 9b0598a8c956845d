"""The five kinds of thing that are worth keeping from a daily note, and the wording of each.

The patterns are for folded text: lower case, half-width punctuation and Simplified characters.
"""

import re
from typing import Literal

from memcheck.phrase import Phrase

Kind = Literal["decisions", "progress", "preferences", "lessons", "todos"]

TITLES: dict[Kind, Phrase] = {
    "decisions": Phrase("Decisions", "决策"),
    "progress": Phrase("Progress", "进展"),
    "preferences": Phrase("Preferences", "偏好"),
    "lessons": Phrase("Lessons", "教训"),
    "todos": Phrase("To-dos", "待办"),
}

_LABELS: dict[Kind, str] = {
    "decisions": r"decisions?(?: made| taken| log)?|decided|agreed|决策|决定|决议|结论",
    "progress": r"progress|done|completed?|finished|shipped|accomplish(?:ed|ments)|achievements"
    r"|milestones?|wins|what (?:i|we) did|what got done|进展|进度|已?完成|成果|里程碑",
    "preferences": r"preferences?|prefs|likes|偏好|喜好|习惯",
    "lessons": r"lessons?(?: learn(?:ed|t))?|learn(?:ed|t|ings?)|what (?:i|we) learn(?:ed|t)|til"
    r"|mistakes?|takeaways?|gotchas?|pitfalls?|insights?|note to self"
    r"|(?:经验)?教训|经验|心得|踩坑|坑|学到的?|注意|反思|收获",
    "todos": r"to[- ]?dos?(?: list)?|action items?|actions?|follow[- ]?ups?|next(?: steps?| up)?"
    r"|open (?:items|tasks|loops)|pending|reminders?|(?:for )?tomorrow"
    r"|待办|待跟进|待处理|待完成|未完成|跟进|后续|下一步|明[日天](?:计划)?|提醒",
}
_BEFORE_LABEL = (
    r"(?:(?:key|main|important|new|open|today's|user|user's|project|work|technical) "
    r"|今[日天]的?|重要|关键|主要|用户|项目|工作|技术|本周)*"
)
_AFTER_LABEL = r"(?: today| noted| observed|事项|记录|总结|清单|情况|计划|的?(?:工作|任务|事))?"

_WE = r"(?:(?:i|we|i've|we've) )?(?:(?:also|finally|just|then|successfully|have) )*"
_PERSON = (
    r"(?!(?:i|we|it|this|that|which|looks?|feels?|seems?|sounds?) )"
    r"(?:the |our |my )?[\w'-]+(?: [\w'-]+)?"
)
_ACHIEVED = (
    r"finished|completed|implemented|shipped|launched|released|deployed|published|migrated|built"
    r"|created|delivered|submitted|installed|configured|integrated|upgraded|signed|set up"
    r"|rolled out|wrapped up|automated|finali[sz]ed|rewrote|rewritten|renewed|filed|booked"
    r"|imported|redesigned|hired|secured|(?:wrote|fixed|replaced|recorded)(?= the)"
)

# In the order in which they are tried: "decided to finish it" is a decision.
_CUES: tuple[tuple[Kind, str], ...] = (
    (
        "lessons",
        r"\b(?:learn(?:ed|t) (?:that|the hard way|to|not|today)|lesson (?:is|was|here|learn\w+)"
        r"|next time\b(?! (?:i|we) (?:meet|talk|see))|in hindsight|should(?:n't| not)? have \w+)"
        rf"|^{_WE}learn(?:ed|t)\b(?! about| some| a )|\bthe hard way\b"
        r"|学到(?!了?(?:很多|不少))|教训|踩了?.{0,3}坑|吃了.{0,3}亏|才知道"
        r"|下次(?:要|得|记得|别|不要|应该|先|一定)",
    ),
    (
        "decisions",
        r"\b(?:decided|chose|opted|settled on|agreed (?:with \w+ )?(?:to|on|that)|agreed with \w+(?=: )"
        r"|(?:the |final )decision (?:is|was)|made the (?:call|decision)|standardi[sz](?:ed|ing) on"
        r"|ruled out|(?:we|i)(?:'re|'m| are| am|'ll| will) (?:go(?:ing)?|stick(?:ing)?|stay(?:ing)?) with)\b"
        rf"|^{_WE}(?:going with|sticking with|adopted|(?:went with|picked) .+ (?:for|over|as|instead|because)"
        r"|switch(?:ed|ing) (?:[\w-]+ ){0,4}(?:from|to)|dropp(?:ed|ing) .+ (?:for|in favou?r of))\b"
        r"|^(?:we're|we are|we'll|we will) (?:mov|switch|migrat|dropp?|replac|keep|us)(?:e|ing)?\b"
        r".* (?:to|with|for|because|instead)\b|^final (?:pick|choice|call)\b|\b(?:approved|vetoed) the\b"
        r"|^(?:we )?(?:use|using|will use) .+ (?:instead of|rather than|from now on)\b"
        r"|(?:就|改成|换成|改为|切换到)(?:用|按)|使?用.{1,25}(?:替代|代替|取代)"
        r"|不再(?:使用|用|考虑|做)|放弃了?.{1,20}[,改]"
        r"|^(?:from now on|going forward),? we\b|\bwe(?:'ll| will) (?:use|keep|stop|no longer)\b"
        r"|(?<![的个做])决定(?![权性于因了])|决定了(?:[用要把不,:]|采用)|采用|选择了|选定|选用|敲定"
        r"|商定|拍板|定下|定了[用由:]"
        r"|改用|弃用|(?:最终|最后|我们|还是)选|^选择(?!困难|太|很)|确定(?:用|使用|了|为|把)"
        r"|定[为在]|统一(?:用|使用|改)|以后.{0,10}(?:统一|一律)|达成一致|说好",
    ),
    (
        "preferences",
        r"\b(?:prefers?|preferred|would rather|'d rather|dislikes|hates|can't stand|preference (?:is|for))\b"
        rf"|^{_PERSON} (?:really )?(?:(?:likes|loves)(?! (?:it|this|that|today's)\b)|(?:doesn't"
        rf"|does not) (?:like|want))\b"
        rf"|^{_PERSON} (?:always|never) wants\b"
        rf"|^{_PERSON} (?:wants|expects) (?!to )"
        r".*\b(?:always|never|every|all|not|only|no|without|kept|replies|answers|reports|summaries)\b"
        r"|\b(?:asked|told|wants|reminded) (?:me|us) (?:to (?:always|never|stop)|not to|never to)\b"
        r"|\b(?:asked|told|said|wants)\b.*\b(?:from now on|going forward|in future)\b"
        r"|喜欢(?!这[次个]|今天|昨天)|偏好|偏爱|讨厌|反感|倾向于?"
        r"|习惯(?:[用于在先把看]|了?.{0,6}不)|不希望|更愿意|宁[可愿]"
        r"|(?:希望|要求|让我|说|叮嘱).{0,20}(?:以后|今后|一律|总是|每次|都要|都用|不要|别再|尽量|简洁|简短)"
        r"|(?:说|要求|强调|交代|提醒我?).{0,12}(?:别|不要|不许|不准|务必|一定要)|不想(?:再|被|收到|看到)"
        r"|^\w+ (?:said|says|insists|asked for)\b:? (?:no|never|always|not to|to (?:always|never"
        r"|keep))\b(?! to| thanks|\W*$)"
        r"|风格(?:要|应|是|偏|保持)",
    ),
    (
        "todos",
        r"^(?:(?:i|we) )?(?:still |also )?(?:needs? to|have to|remember to|don't forget to|follow up)\b"
        r"|\b(?:still needs? to|remind (?:me|\w+) to)\b|\bstill needs? \w+ing\b"
        r"|^(?:(?:i|we) )?(?:must|should|will|promised to) .*\b(?:tomorrow|next week|(?:by|before"
        r"|on) \w+day)\b"
        r"|^(?:(?:i|we) will|i'll|we'll|will) (?:ask|send|check|call|email|follow|remind|book|confirm)\b"
        r"|^(?:ask|email|call|remind|ping|chase|send|book|renew|confirm) "
        r"(?:the|an?|him|her|them|(?!\w+ed )\w+(?<!went) (?:about|if|to|the))\b"
        r"|^(?:[本这下]?周.|月底|\d+[号日]|明天)之?前(?!.*了)"
        r"|^(?:我们?)?(?:还|仍)(?:需要?|要|得)|^(?:记得|别忘了?|需要(?!注意)|待(?!机|遇))|需要?跟进"
        r"|待(?:确认|跟进|处理)"
        r"|^(?:明天|明早|后天|下周.?|周.|月底)之?前?(?:上午|下午)?(?:还?要|得|需要?|记得|必须|再|去)",
    ),
    (
        "lessons",
        r"\b(?:turn(?:s|ed) out|(?:discovered|reali[sz]ed|found out|found|noticed) that|beware|watch out)\b"
        r"|^(?:(?:i|we) )?(?:discovered|reali[sz]ed|found out) (?!an? )|^(?:never|always|avoid) (?!mind)"
        r"|^(?:do not|don't) (?!really|know|think|have|remember|see|feel|mind).+(?:[,;:] | because )"
        r"|\b(?:must|has to|have to|needs? to)\b.+(?:, or |or else )|^(?:important|warning|caution|tip):"
        r"|\bsilently (?!pass)|\botherwise\b|\bonly works (?:if|when|with)\b"
        r"|发现(?![了有]?一[个家只些条本])(?=.*(?:会|不|必须|只|要|才|其实|比|导致|限))"
        r"|注意(?![力到]|休息|身体|安全$)|以后.{0,20}(?:一定|必须|务必|要先|不要|别)"
        r"|,(?:一定要|必须|要提前|要先|得先)|原来.{2,}(?:是|会|要|不|只)|意识到|否则|不然|切记"
        r"|千万(?:别|不|要)",
    ),
    (
        "progress",
        rf"(?:^|[,;] |\band ){_WE}(?:{_ACHIEVED})\b(?! (?:by|in) )"
        rf"|\b(?:is|are|was|were|has been|have been|got) (?:now |finally |fully |all )?"
        rf"(?:done|live|complete|approved|in production|{_ACHIEVED})\b(?! (?:by|in|with|on|as|for"
        rf"|to|when|using) )"
        r"|^(?:[\w.-]+ ){1,3}(?:published|shipped|launched|released|deployed|delivered) (?:on|to|in|at)\b"
        r"|\bwent live\b|\b(?:is|are) (?:now (?:live|working|running|in)|live (?:in|on|at))\b"
        r"|完成(?![度率])|(?:[写做]了一[个套份版]|开发了|新增了)|已经?[换改升].了|实现了|已实现"
        r"|创建了|已创建|上线了|已.{0,4}(?:上线|发布|部署|交付|提交|迁移|接入|签)"
        r"|(?:发布|部署|交付|迁移|接入|搭建|签订|签|跑通|打通|通过)了|搞定|完毕|正式(?:上线|发布)"
        r"|[做写改搭建装修配迁翻理][完好]了?(?!像|的)|^(?:实现|创建|搭建)",
    ),
)

# Not yet so, or only supposed.
_UNSETTLED = (
    r"^(?:maybe|perhaps|if|what if|should (?:i|we)|wonder\w*|thinking|consider\w*|unsure|not sure)\b"
    r"|\b(?:might|probably|(?:asked|asks?|wondered) (?:\w+ )?if|undecided|(?:not|\w+n't|never"
    r"|nothing|no one|nobody)(?: \w+){0,2} (?:decided?|agreed?"
    r"|settled|chosen)|to be decided|whether|no (?:strong |particular )?preference)\b"
    r"|^(?:如果|假如|要是|万一)|也许|或许|可能(?:要|会)?(?:采用|改用|选|喜欢)|要不要|是否"
    r"|(?<!不再)(?<!不)考虑(?!到|后)|犹豫"
    r"|[没未不]有?(?:最终|法|能)?(?:决定|确定|敲定|定下|选定|拍板)|[再待等].{0,4}决定|待定|[没未]有?发现"
)
UNFINISHED = (
    r"\b(?:not|never|cannot|failed to|tried|trying|almost|nearly|half|started|will|would|should"
    r"|once|until|plan(?:ned)? to|postponed|delayed|tomorrow)\b|n't\b"
    r"|[没未]|无法|不能|失败|尝试|一半|开始|预计|计划|打算|准备(?![好完])|争取|希望|将|[快才要需等]"
    r"|明天|下周|推迟|[完好成]后"
)


def labelled(label: str) -> Kind | None:
    """Return the kind that a heading or lead-in names: "Key decisions", "决策 / Decisions"."""
    for part in re.split(r"[/(|&、与和]| and | - ", label):
        part = re.sub(r"^(?:[\W\d_]|[一二三四五六]\W)+|[\W\d_]+$", "", part)
        for kind, pattern in _LABELS.items():
            if re.fullmatch(f"{_BEFORE_LABEL}(?:{pattern}){_AFTER_LABEL}", part):
                return kind
    return None


def is_unsettled(folded: str) -> bool:
    return re.search(_UNSETTLED, folded) is not None


def worded(folded: str) -> Kind | None:
    """Return the kind that a statement's own words show."""
    for kind, pattern in _CUES:
        if not (cue := re.search(pattern, folded)):
            continue
        clause = _clause_at(folded, cue.end() - 1)
        if kind != "todos" and is_unsettled(clause):
            continue
        if kind != "progress" or not re.search(UNFINISHED, clause):
            return kind
    return None


def _clause_at(folded: str, place: int) -> str:
    """Return the sentence up to the pause after `place`: what follows cannot take a cue back."""
    start = re.split(r"[。;]|\. ", folded[:place])[-1]
    return start + re.split(r"[,。;]|\. | (?:so|because|but) ", folded[place:])[0]
