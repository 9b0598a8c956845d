"""Facts of the work that its files do not show: deadlines, decisions, limits and owners."""

from datetime import date

from memcheck.language.cues.vetoes import POINTING
from memcheck.language.dates import dates_in
from memcheck.language.utterance import CANNOT, DO_NOT, NEAR, Cue

_WE = r"\b(?:we|the team|our team)"
_WE_HAVE = rf"{_WE}(?:'ve| have| has)? (?:\w+ly |all |now |just )?"

_TIME_BOUND = Cue(
    r"\b(?:deadline|due(?! to)|freez\w+|frozen|embargo\w*|cut-?off|go(?:es|ing)?[ -]live|launch(?:es|ing)?"
    r"|ship(?:s|ping)?|releas(?:e|es|ing)|demo|audit|expires?|sunset\w*|retire[sd]?|deprecated|ends"
    r"|shut(?:s|ting)? down|decommission\w*|milestone|cutover|migration|kicks? off|scheduled|postponed"
    r"|(?:moved|pushed|slipped) (?:back )?to|on (?:leave|vacation|holiday)|out of office|opens|closes"
    r"|is (?:out|away|off)|starts|begins|goes out|(?:meeting|review|exam|event|conference) is)\b",
    rf"\b(?:must|ha(?:ve|s) to|needs? to|got to|{CANNOT}|no|not|nothing|nobody|{DO_NOT}|need)\b"
    r".*\b(?:by|before|until|till|after|through|no later than)\b",
    r"^no (?:\w+ )?(?:deploy\w*|releases|merges|changes|pushes)\b",
    r"月份?[初中底]?(?:我们)?(?:就?要|将|会|打算|计划)",
    r"^(?:the|our) (?:[\w-]+ ){1,4}(?:(?:gets?|will be|is being|are being) \w+|[a-z]+[^s]s (?:on|in|by|at)\b)",
    r"^(?!i |my |it |that |he |she |you )(?:[\w-]+ ){1,4}(?:runs? out|close|open|end|start|begin|expire"
    r"|lapses?|renews?|stops?|takes? (?:place|effect)|goes? (?:to|on)|arrives?|lands?)\b",
    r"(?<=[^,]{2})(?:停止|用完|开放|生效|启动|结束|关闭|举[行办]|开[始学工])",
    r"\bwe(?:'re| are|'ll| will) (?:not )?(?!talk|see|chat|continu|pick|look|get|hav|still)\w+",
    r"截止|截至|期限|死线|deadline|ddl|上线|发布|发版|交付|交稿|提测|验收|冻结|封版|封板|到期|下线|停用|停服"
    r"|审计|演示|评审|开业|开售|开幕|推迟到|延期到|提前到|改到|定在|休假|请假",
    r"(?:前|以后|之后|为止|期间|起|开始).*(?:要|必须|得|不能|不要|别|不准|不许|禁止|完成|需要"
    r"|务必|暂停)|不再|暂停",
    r"(?:必须|务必|要|得|需要|最晚|最迟).*(?:前|内|为止)|最晚|最迟",
)
_ERRAND = Cue(
    r"^(?:please |can you |could you )?(?:remind|book|schedule|set|send|draft|write|show|list|find|add"
    r"|check|tell|make|move|put|give|create|get|change|update|look)\b",
    r"\bi(?:'ll| will| won'?t| can'?t| cannot)\b|\b(?:was|were|shipped|released|went|did|had)\b",
    r"^(?:请|麻烦)?你?(?:帮我|提醒我|给我|查|看|把)|已经.{0,6}了|^我(?:明天|后天|下周)?再",
)
_PAST = Cue(
    r"\b(?:since|yesterday|ago|last (?:\w+day|week|month))\b", r"昨天|上个?(?:周|星期|礼拜|月)"
)
_FREEZE = Cue(
    r"\b(?:code|merge|feature|release|deploy\w*|change|hiring|content) freeze\b",
    r"\b(?:is|are) (?:frozen|embargoed|under embargo|off[ -]limits) (?:until|till|for|through|during)\b",
    r"^no (?:\w+ )?(?:deploy\w*|releases|merges) (?:on|over|during|after)\b",
    r"\bis (?:on (?:\w+ )?(?:leave|vacation|holiday|sabbatical)|out of (?:the )?office) (?:until|till|through)\b",
    r"(?:周[一二三四五六日末]|节假日|[节假]前)(?:都|一律)?(?:不|禁止|不准|不能)(?:部署|上线|发版|发布|合并)",
    r"(?:计划|预计|定在)(?:明年|今年)?(?:第[一二三四]季度|q[1-4]|[上下]半年)[^,]{0,6}(?:发布|上线|交付)",
    r"[周天月]内?冻结|冻结[到至]|冻结期|封版期|代码冻结|(?:期间|之前|以前|结束前),?(?:都"
    r"|一律)?(?:不能|不得|禁止|不准|不许|不允许)",
)

_DECISION = Cue(
    rf"(?:{_WE_HAVE}|\bi(?:'ve| have)? )(?:decided|agreed(?: with [\w ]{{1,20}}?)? (?:to|on|that)"
    r"|settled on|opted|committed to|standardi[sz]ed on|ruled out)\b",
    rf"{_WE_HAVE}(?:chose|chosen|picked|went with|(?:switched|moved|migrated) (?:\w+ ){{0,3}}(?:to|from)"
    r"|adopted|dropped|stopped (?:using|supporting))\b",
    rf"(?:{_WE}(?:'re| are| is|'ll| will)(?: be)? |\blet'?s )(?:not |no longer )?(?:go(?:ing)? with"
    r"|stick(?:ing)? (?:with|to)|standardi[sz]\w+ on|settle on|stay(?:ing)? (?:on|with))\b",
    rf"{_WE}(?:'re| are| is|'ll| will| won'?t)(?: be)? (?:not "
    r"|no longer )?(?:going to )?(?:(?:switch|mov|migrat)"
    r"(?:e|ing)? (?:\w+ ){0,4}(?:to|from|off|away)|dropp?(?:ing)?|retir(?:e|ing)|deprecat\w+|sunset\w*"
    r"|phas\w+ out|replac\w+|rewrit\w+|ripping out|support(?:ing)?|us(?:e|ing)|target(?:ing)?)\b",
    rf"{_WE}(?: won'?t be| will not be|(?:'re| are) no longer) (?!\w+ing (?:it|that)\b)\w+ing\b",
    rf"{_WE_HAVE}promised\b|我们(?:已经)?(?:答应|承诺)|^(?:当初)?选(?=[^,]{{2,16}}是因为)",
    r"(?:[今明]年|[这本下]个?季度)我们(?:不|只)(?=做|支持|接)",
    r"^(?:decided|agreed|final (?:answer|call)):|\b(?:the|our) plan is to\b",
    r"\b(?:decision|verdict)(?: is| was| made)?(?::| to\b| that\b)|\bit'?s (?:decided|settled|final)\b",
    r"^(?=.{4,},就这么定了)|(?<![个的])决定(?![了的]?[吗么]|权|不了|性|于)|敲定|拍板|定下来"
    r"|定了[,:]|说好了?|商量好|达成一致|最终(?:选|用|采用|方案)"
    r"|最[终后](?:还是)?(?:选了|选择了?|定了|采用)|结论(?:是|:)",
    r"(?:我们|咱们|团队|项目|公司)[^,]{0,10}(?:选了|选用|选择了?|采用|改用|换成|迁移?到|切换?到"
    r"|放弃|不再|弃用|就[用选])",
    r"^(?:第?[一二三][版期]|首[版期]|v\d|mvp) ?(?:先|暂)?(?:不|只)(?=做|支持|上)",
    r"方案就?(?:定为|定成|确定|选)|就定|就用(?=[^它这那,][^,]+[吧了])",
)
# A choice that only the agent's last words can explain.
ACCEPTS_PROPOSAL = Cue(
    r"\b(?:go(?:ing)? with|use|take|adopt) (?:that|this|your|the) (?:approach|plan|design|proposal)\b",
    r"\b(?:go(?:ing)? with|take) (?:option|plan|approach) (?P<label>[a-d1-4])\b",
    r"(?:用|按|采用|选)(?:这个|那个|你的|你说的|这套)方案|(?:用|按|采用"
    r"|选)方案 ?(?P<zh_label>[a-d1-4一二三四])",
)
_PROPOSAL = Cue(r"\bi(?:'d| would)? (?:suggest|recommend|propose)\b", r"建议|推荐|方案是")

_LIMIT = Cue(
    r"\b(?:must|mustn'?t|(?:is|are|'re) (?:not allowed|required|forbidden|obliged|not permitted))\b"
    r"(?! (?:have (?:been|\w+ed|\w+en)|be (?!\w+ed\b|kept|\w*able|\w*ible|\w*ant\b|under"
    r"|at (?:least|most)|in\b)))",
    r"\b(?:ha(?:s|ve) to|needs? to) (?:\w+ )?(?:stay|remain|fit (?:in|on)|keep|support|comply"
    r"|work (?:on|offline|with)"
    r"|run (?!it|the|again|first)\w+|go through|be (?:approved|reviewed|signed|compatible|kept"
    r"|stored|hosted))\b",
    rf"{_WE}(?: {CANNOT}|(?:'re| are) (?:stuck|locked|limited|capped|unable)) (?!(?:find|see|tell|figure"
    r"|get|reproduce|continue|proceed|seem|wait|connect|log|reach|open|access|be sure|know|hear"
    r"|both|all|just)\b)",
    rf"^(?!i |you |it )(?:[\w-]+ ){{1,4}}(?:{CANNOT} (?:leave|exceed|go (?:over|above)"
    r"|be (?:shared|stored|sent|used"
    r"|changed|published)))\b|^nothing (?:can|may|gets|goes) .*\b(?:during|without)\b",
    rf"{_WE} only have \W?\d",
    r"\b(?:legal|compliance|security|finance|client|customer|contract|regulator|law|policy|auditors?"
    r"|insurer|landlord|funder|bank|vendor|management|licen[sc]e)(?: team)? (?:\w+ly "
    r"|only )?(?:requires?|forbids?|mandates?|prohibits?|insists?"
    r"|demands?|accepts(?<=only accepts)|allows?|(?:won'?t|doesn'?t|does not) (?:allow|let)|says we|wants(?! an? ))\b",
    r"\b(?:budget|quota|sla|cap) (?:for [\w ]{1,30} )?is (?:capped|limited|fixed|only|at most|\W?\d)",
    r"\b(?:is|are) (?:capped at|(?:rate[ -])?limited to|out of scope)\b|\bhard (?:limit|requirement|constraint)\b",
    r"\b(?:can|may) (?:never|only) (?:be \w+ed|leave|run|deploy|go)\b",
    r"\b(?:needs?|requires?) (?:\w+ ){1,3}(?:approvals?|sign-?off|reviewers)\b",
    r"必须(?!说|承认|的)|不得(?!不|了|已)|不允许|严禁|(?:不能|不可以)(?:超过|低于|少于|高于|用"
    r"|使用|改|动|出|离开|对外"
    r"|上传|升级|引入|依赖|存|公开|删|[连上]外网)(?!了)|只能(?:用|使用|在|跑|部署|走|放|存|支持|由)"
    r"|[要得需](?:兼容|支持到)",
    r"(?:限流|限额|限速)[^,]{0,6}\d|(?:[一二首本]期|[第首][一二]?版)(?:先|暂)?不(?:做|支持)",
    r"依法|按(?:规定|合同|法规)|[要得需][^,]{0,12}\d[^,]{0,4}以[内下]",
    r"\b(?:ha(?:s|ve) to|needs? to) be (?:under|below|within|at (?:least|most)) \W?\d",
    r"(?:客户|甲方|法务|部门|合规|合同|监管|老板|公司|财务|领导|学校|平台)[^,]{0,4}(?:要求|规定|不让"
    r"|限制|只[接收认]|只允许)",
    r"(?:预算|配额|上限|额度)[^,]{0,6}(?:只有|最多|不超过|是|为|控制在) ?[\d一二两三四五六七八九十每]",
)
_PRACTICE = Cue(
    rf"{_WE} (?:always|never|only|usually|no longer|{DO_NOT}(?: ever)?) (?!(?:know|have|need|see|want"
    r"|look|get|got|had|saw|think|care|understand|talk|\w+[^e]ed)\b)\w+",
    rf"{_WE} (?:use|deploy|release|ship|follow|support|target|host|bill|publish|run)s? "
    r"(?!it\b|that\b|into\b|out\b|the tests)",
    r"\b(?:our|the team'?s?|company|team) (?:\w+ )?(?:policy|convention|rule|standard|priority|goal) is\b",
    r"\b(?:the|our) (?:\w+ )?(?:goal|target|priority|focus) (?:for|this) [\w ]{2,20} is\b",
    r"\b(?:this|our|the) (?:project|team|company|client|repo) (?:only )?(?:uses|targets|supports)\b",
    r"\bthe (?:\w+ )?(?:reason|point|goal|purpose|motivation) (?:we|of|for|behind)\b.{5,80}\bis\b",
    r"\b(?:is|are) (?:being )?(?:driven|motivated) by\b|\bis (?:our|the) (?:top|main|first) priority\b",
    r"\b(?:project|rewrite|migration|redesign|refactor) is (?:\w+ly |all )?about\b",
    r"^(?!i |you |who |it |that )[\w ]{2,30} (?:owns|is (?:responsible for|in charge of|the owner of"
    r"|taking over|handling|leading|our (?:\w+ )?contact)|signs off|has the final say"
    r"|approves (?:all|every))\b",
    r"\b(?:is|are) (?:owned|maintained) by\b|\bis the (?:\w+ ){0,2}(?:contact|owner|lead|approver) (?:for|of|on)\b",
    r"\b(?:our|most of our) (?:users|customers|clients|readers) are (?:mostly|mainly|all|largely)\b",
    r"^we(?:'re| are) an? (?:[\w-]+ ){0,3}(?:team|startup|company|shop|agency|non-?profit|business)\b",
    r"我们的(?:用户|客户|读者)(?:大多|大部分|主要|基本|多数|都是)|优先级最高|最高优先级",
    r"我们(?:团队|公司|组)(?:一共|总共|就|只有|有)+[\d一两三四五六七八九十几]+ ?个?人|我们是一家",
    r"^[^,我]{2,10}的(?:事情?|问题)(?:都|就|直接)?找(?![不到一了我出])[^,]{2,6}\W*$",
    r"(?:我们|咱们)(?:团队|公司|项目|组|这边|店里?)?[^,]{0,4}(?:一直|一般|通常|从不|从来不|一律"
    r"|统一|只用|只支持|用的是|都用|都是|每[周月天]|固定|的?(?:规定|约定|惯例|规矩|原则))",
    r"之所以.*是(?:因为|为了)|(?:目标|目的|初衷|首要任务|重点)是(?!什么)"
    rf"|[由归]{NEAR}{{1,10}}(?:负责|维护|审批|接手|管)|负责人是",
    r"(?:项目|重构|改版|迁移|重写)[^,]{0,4}是(?:因为|为了)",
)
_AIM = Cue(r"\b(?:goal|purpose|motivation)\b", r"目标|目的|初衷|是为了")
_NOT_THE_WORK = Cue(
    r"^(?:you|i|it|that|there|he|she|they|something|someone|people|one|what) (?:\w+ly )?(?:must|ha[sv]|need)",
    r"\b(?:error|exception|says|warning)\b.*\bmust\b",
    r"^(?:你|我|他|她)(?!们)|报错|提示",
)
_VAGUE = Cue(
    r"^(?:on |to (?:go with|use|do) )?(?:it|that(?=\W*$| one)|those|them|yours?|(?:option"
    r"|plan) \w|[a-d1-4]\W*$)\b",
    r"^(?:to |not to )?(?:take a (?:break|walk|nap)|skip|stop|leave it|call it|go (?:home|out"
    r"|to bed)|wait|ask|try|give it)",
    r"^(?:就?用|按)?(?:它|这样|那样|方案 ?\w)|^(?:先|去|出去)?(?:休息|睡|吃|下班|走|看看|试试|等等)|^[吧就好]",
)
# In "option B, the nightly batch", the label says nothing and the rest does.
_LABEL_EXPLAINED = Cue(
    r"^(?:option|plan|approach) \w ?[,:(—–-] ?(?=the |an? )",
    r"^方案 ?[a-d1-4一二三四]吧?[,:(](?=.{2,}(?:那个|那套|的)$)|那[个套]$",
)
WE = Cue(_WE, r"我们|咱们")


def offer_cue(label: str | None) -> Cue:
    """Return the cue for the agent's sentence that offered "option B", or else its one proposal."""
    return Cue(rf"^\W*(?:option|plan|approach|方案) ?{label}(?!\w).{{6}}") if label else _PROPOSAL


def is_deadline(claim: str, today: date) -> bool:
    if _ERRAND(claim) or _PAST(claim):
        # What is past or done may be only the remark that follows the deadline.
        opening, comma, _ = claim.partition(",")
        return bool(comma) and is_deadline(opening, today)
    return bool(_FREEZE(claim) or (_TIME_BOUND(claim) and any(dates_in(claim, today))))


def is_decision(claim: str) -> bool:
    return bool(_DECISION(claim))


def is_about_project(claim: str) -> bool:
    if decision := _DECISION(claim):
        chosen = _LABEL_EXPLAINED.pattern.sub("", claim[decision.end() :].strip(" ,:。.!了"))
        names_nothing = POINTING(chosen.partition(" for ")[0][:30]) or _VAGUE(chosen)
        return len(chosen) > 1 and not names_nothing
    if _ERRAND(claim):
        return False
    if practice := _PRACTICE(claim):
        return not POINTING(claim[: practice.end() + 2] if _AIM(claim) else claim)
    return bool(_LIMIT(claim) and not (POINTING(claim) or _NOT_THE_WORK(claim)))
