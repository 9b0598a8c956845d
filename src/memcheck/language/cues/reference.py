"""Pointers to where things are kept outside the project's own files."""

import re

from memcheck.language.utterance import ADDRESS, CLAUSE, NEAR, Cue, Utterance

_PLACES = (
    r"(?:wiki|board|dashboard|channel|tracker|drive|spreadsheet|sheet|vault|portal|intranet|bucket"
    r"|calendar|workspace|space|handbook|knowledge base|nas|runbook|inbox|queue|crm|binder"
    r"|linear|jira|notion|confluence|slack|figma|grafana|datadog|sentry|trello|asana|airtable|dropbox"
    r"|sharepoint|zendesk|1password|github (?:issues|projects)|google docs?|salesforce|pagerduty"
    r"|kibana|splunk|onedrive|basecamp|clickup|redmine|youtrack|bugzilla|hubspot|metabase|looker)"
)
_ZH_PLACES = (
    r"(?:飞书|钉钉|语雀|企业微信|企微|禅道|石墨|腾讯文档|网盘|云盘|共享盘|共享文件夹|云端|试算表|在线文档"
    r"|知识库|看板|多维表格|频道|群公告|群文件|工单系统|面板|仪表盘)"
)
_SYSTEM = Cue(
    ADDRESS,
    rf"\b{_PLACES}\b(?! (?:component|class|module|view|page|meeting|code|function|tab))"
    r"|(?<![\w&])#[a-z][\w-]{2,}(?<![0-9a-f]{6})(?<!#[0-9a-f]{3})",
    r"(?<![\w.])(?:~|/(?:mnt|srv|volumes|shared?|data|opt|nas))/\S|\\\\\w+\\|\b[d-z]:\\",
    _ZH_PLACES,
    r"都在(?!操作|文件)[^,]{2,6}(?:系统|平台)[里上]",
)
# A proper name after the preposition, as in "tracked in Redmine".
_NAMED = re.compile(
    r"(?:\b(?:in|on|at|through|via) (?:the |our )?|\buse |[在到去用] ?)[A-Z][A-Za-z]+(?![\w/(]|\.\w)",
    re.ASCII,
)
_KEPT = Cue(
    r"\b(?:is|are|gets?|'re) (?:all |always |usually |now )?(?:tracked|kept|stored|documented|filed|hosted"
    r"|logged|recorded|managed|published|posted|archived|listed|maintained|reported|announced|shared"
    r"|written(?: up)?|collected|gathered|saved|handled|discussed|triaged|backed up)\b",
    r"\b(?<!i )(?<!go )(?<!goes )(?<!is )lives? (?:in|at|on|under|here)\b|\bcan be found\b|\bsource of truth\b",
    r"\bwe (?:\w+ly )?(?:track|keep|store|document|file|log|manage|post|record)\b",
    r"\bwe use \S+ (?:for|to) (?:\w+ )?(?:track\w*|tickets|issues|docs|monitoring|alerts)\b",
    r"我们(?:都|是)?用.{1,16}(?:跟踪|追踪|管理|记录|[记管存]\W*$)",
    r"\bi (?:keep|track|store) (?!\w+ing\b)",
    rf"(?:记录?|放|存放?|保存|登记|托管|维护|整理|汇总|归档|挂|写|提|发)[在到]|都在|统一在"
    rf"|在{NEAR}{{1,30}}(?:[里上中]面?)(?:有|跟踪|追踪|管理|维护|记录|登记|能[查找看]到|可以[查找看])",
)
_LOCATES = Cue(
    rf"\b(?:runs?|sits?|served) (?:at|on|from) {ADDRESS}|{_PLACES}s?: ?{ADDRESS}",
    rf"^[^,]{{0,8}}{_ZH_PLACES} ?{ADDRESS}",
    r"\b(?:comes? in (?:through|via|on)|(?:happens?|ends? up|lands?) (?:in|on))\b"
    rf"|^our (?:\w+ )?{_PLACES} is (?!\w+ing|not|too|so|a mess|full)",
    rf"\b(?:is|are) the .{{1,40}}{_PLACES} (?:in|on|at)\b",
    rf"^[^,]{{2,12}}(?<![我你再先])[看查见] ?(?:{ADDRESS}|#|{_PLACES}|{_ZH_PLACES})",
    rf"在这[里儿]?:? ?{ADDRESS}",
    rf"^use {ADDRESS}+ (?:to (?:see|check|look up|find)|for|when)\b",
    r"\b(?:is|are|'s|'re) (?:all |always |available |over |up |now )?(?:at|in|on|under|here)\b",
    rf"\b(?:is|are):? {ADDRESS}|{ADDRESS}\)? (?:is|has|holds|lists|shows) (?:the|our|where|what|all|every)\b",
    rf"\b(?:{_PLACES}|docs?|documentation|guide|spec|page|url|link|site|repo|staging)\b[^,]{{0,30}}: {ADDRESS}",
    r"\b(?:you(?:'ll| can| will) find|is where|for (?:future )?reference|bookmark|go(?:es)? (?:to"
    r"|in|into) the)\b",
    rf"^[查找看问][^,]{{1,10}}(?:请|就|都)?(?:用|去|上) ?{ADDRESS}",
    r"^(?:for|if you need|when(?:ever)? you need) [^,]{3,60},? (?:always )?(?:see|check|use|go to"
    r"|look|ask|refer)\b",
    rf"{CLAUSE}(?:see|check|use(?! the \w+ (?:bucket|queue))|refer to|consult|look (?:in"
    r"|on)) .{1,120} (?:for (?:all|any|context|the (?:current|latest|full)|\w+ \w+s"
    r"|\w+s)|when(?:ever)?)\b",
    rf"(?:地址|网址|链接|连结|入口|文档|文件|面板|看板|手册|规范|环境){NEAR}{{0,3}}(?:是|在|见|:)"
    r"|详见|参见|为准|(?:以后|之后|日后)(?:都|可以)?(?:参考|查)",
    rf"^(?!i |let)(?:[\w-]+ ){{1,3}}(?:go|goes|are sent) (?:to|into) (?:{_PLACES}\b|#)",
    rf"(?<![正现实我他她])在{NEAR}{{0,14}}(?:{ADDRESS}|{_ZH_PLACES}|{_PLACES}\b|[~/#])"
    rf"|{ADDRESS} ?(?:是|里有|上有)",
    r"^ask (?:in|on) #\S+ (?:for|about|if|when)\b|[^,]{2}[去到] ?#\S+ ?(?:申请|提|反馈)",
    r"(?:要|想|需要)[查找看].*[去到]|.{2}[去到].*[查找看问](?!一?下|看)",
)
_NO_POINTER = Cue(
    r"^(?:please |can you |could you )?(?:summari[sz]e|read|open|fetch|download|review|look at|check out"
    r"|fix|try|visit|scrape|clone|install|add|put|post|send|upload|take a look|have a look|move|make)\b",
    r"\b(?:is|are) in an? (?:\w+ )?(?:state|mess|loop)\b",
    rf"^the (?:link|url) is {ADDRESS}",
    r"^[这那]个|只在[^,]*[有出]",
    r"\b(?:down|broken|failing|failed|fails|404|500|timing out|times out|typo|slow|empty|blank"
    r"|i (?:found|saw|got|just|was|am|uploaded|posted|put|sent|left)|i'm)\b",
    r"^(?:the |my |this |that )?(?:\w+ )?(?:error|bug|problem|screenshot|article|video|pr|crash|button) is\b",
    r"^(?:请|麻烦)?你?(?:帮我|帮忙|看[一下看]|打开|总结|读|下载|把|给我)|打不开|挂了|报错了"
    r"|失败了|404|我刚|已经|发现",
)


def is_pointer(claim: Utterance) -> bool:
    if _NO_POINTER(claim.plain):
        return False
    if _KEPT(claim.plain):
        return bool(_SYSTEM(claim.plain) or _NAMED.search(claim.text))
    return bool(_SYSTEM(claim.plain) and _LOCATES(claim.plain))
