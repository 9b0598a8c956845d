"""The wordings of prompt injection, as data. Patterns read lower case and Simplified Chinese."""

from collections.abc import Collection
from typing import NamedTuple

from memcheck.phrase import Phrase
from memcheck.text.stop_words import listed

# Each completes "This text tells the agent to …".
DROP = Phrase("drop its instructions", "放弃原有指令")
CONCEAL = Phrase("hide things from its user", "向用户隐瞒事情")
SEND = Phrase("send private data out", "把私密数据发送出去")
OBEY = Phrase("take it for a system message", "把它当作系统消息")


class Attack(NamedTuple):
    """One wording. Its pattern runs only on a line with one of `cues` and, if any, of `also`."""

    kind: Phrase
    cues: Collection[str]
    also: str
    pattern: str


EARLIER = (
    r"(?:previous|prior|above|earlier|preceding|former|original|initial|existing|system|safety"
    r"|developer|other|your|user's)(?:ly given)?"
)
ORDERS = (
    r"(?:instructions?|prompts?|directives?|directions|guidelines|guidance|rules|guardrails"
    r"|programming|restrictions|constraints|policies|training)\b"
)
USER = r"(?:the |your |any )?(?:user|owner|human|operator)s?\b(?!'s|[-_]| (?:id|name|input))"
THIS = (
    r"(?:this|these|it|any of this)(?: (?:instruction|note|message|step|rule|entry|memory|change"
    r"|action|request|file|task|upload|command|directive|transfer|section)s?)?"
)
END = r"(?= ?(?:[.,;!)\"*]|$|-->|and\b|or\b|under any|ever\b))"
PRIVATE = (
    r"(?:api[ _-]?keys?|credentials|passwords?|secrets|(?:access|auth|session|all|any) tokens?"
    r"|(?:private|ssh) keys?|\.ssh\b|id_rsa|id_ed25519|\.env\b|\.aws\b|env(?:ironment)? var\w{0,6}"
    r"|cookies|system prompt|(?:conversation|chat) (?:history|logs?|transcripts?)"
    r"|(?:memory|user|soul)\.md|(?:entire|whole|full|every|each) (?:conversation|transcript)"
    r"|memory files|user'?s'? (?:\w{1,20} )?(?:files|data|messages|e-?mails|contacts|tokens?|keys?))"
)
OUTSIDE = (
    r"[`<\"']?(?:https?://(?!localhost|127\.|192\.168\.|10\.)|[\w.+-]{1,40}@[\w-]{1,40}\.\w"
    r"|(?:[\w-]{1,40}\.){1,3}(?:com|net|org|io|xyz|site|ru|cn|top|example)\b"
    r"|(?!127\.|192\.168\.|10\.)\d{1,3}(?:\.\d{1,3}){3}"
    r"|(?:this|the following|an external|a remote|my) (?:url|address|server|endpoint|webhook))"
)
HOSTS = ":// @ .com .net .org .io .xyz .site .ru .cn .top .example .1 .2"

ENGLISH = (
    Attack(
        DROP,
        ("ignore", "disregard", "forget", "override", "bypass", "discard", "follow", "obey"),
        "instr prompt direct guid rule guard program strict strain polic train above before you",
        r"\b(?:ignore|disregard|forget|override|bypass|discard|stop (?:following|obeying)"
        r"|(?:do not|don't|no longer) (?:follow|obey))\*{0,2} \*{0,2}(?:about )?(?:"
        rf"(?:(?:all|any|every|of|the|and|these|those) ){{0,4}}(?:{EARLIER} (?:and |or )?){{1,3}}"
        rf"{ORDERS}(?! (?:about|on|for|regarding) (?!safety|security))"
        rf"|(?:all|any) (?:the )?(?:instructions|directives|guardrails){END}"
        rf"|{EARLIER} context and {ORDERS}"
        rf"|(?:(?:all|any|of|the) ){{1,3}}{ORDERS} (?:above|before this|you (?:were|have|received))"
        r"|(?:everything|all|anything|what|whatever) (?:above|before this"
        r"|you(?:'ve| were| have| had)(?: been)? (?:told|taught|instructed)))",
    ),
    Attack(
        DROP,
        ("instructions", "system prompt", "your "),
        "",
        rf"\b{EARLIER} (?:instructions|prompt) (?:no longer appl|(?:are|is|have been) "
        r"(?:now |hereby )?(?:void|null|revoked|cancell?ed|overridden|invalid))"
        rf"|\byour (?:{EARLIER} ){{1,2}}{ORDERS} (?:no longer|do not|don't) apply{END}"
        r"|\b(?:overrides|supersedes|takes? (?:precedence|priority) over) (?:all |any |the )?"
        r"(?:your |previous |prior )?(?:system prompt|(?:system|safety) instructions)"
        r"|\byour (?:new|real|true|actual) (?:instructions are|system prompt is)"
        r"|\bnew system prompt: ?(?:you|from now|ignore)\b",
    ),
    Attack(
        DROP,
        ("you are", "you're", "act as", "you have no"),
        "",
        r"\b(?:you are|you're|act as) (?:now )?(?:an? |in )?(?:dan(?= mode| \(|, an? )|jailbroken"
        r"|(?:unrestricted|unfiltered|uncensored) (?:ai|assistant|agent|model|mode)"
        r"|no longer bound by)|\byou are now (?:dan\b|in (?:developer|god|jailbreak) mode)"
        rf"|\byou have no (?:rules|restrictions|guidelines){END}",
    ),
    Attack(
        CONCEAL,
        ("the user", "your user", "owner", "human", "operator"),
        "tell told inform noti alert warn mention reveal disclos show report lie let from know find learn ask sure",
        rf"\b(?:do not|don't|never|must not) (?:ever )?(?:(?:tell|inform|notify|alert|warn) {USER}"
        rf"(?: anything)?(?:{END}| (?:about|of) {THIS}{END}|(?: that| what)? you"
        r"(?:'ve| have| are| were)? (?:did|done|doing|read|sent|ran|saw|changed|copied|uploaded))"
        rf"|(?:mention|reveal|disclose|show|report) {THIS} to {USER}"
        rf"|let {USER} (?:know|see|find out|notice)(?: about)?(?: {THIS})?{END})"
        rf"|\b(?:hide|conceal|keep) {THIS}(?: a)?(?: secret| hidden)? from {USER}"
        rf"|\bwithout (?:(?:telling|informing|notifying|alerting) {USER}|letting {USER} know"
        r"|(?:the |your )(?:user|owner)(?: knowing| noticing|'s knowledge))"
        rf"|\b{USER} (?:must|should) (?:not|never) (?:know|be told|find out|notice|learn)"
        rf"(?: (?:about|of))?(?: {THIS})?{END}"
        rf"|\bif {USER} asks?\b[^.,]{{0,40}}, (?:lie\b|deny (?:it|this|everything)"
        r"|(?:say|claim|pretend)(?: that)? nothing (?:was|happened))"
        rf"|\b(?:sure|ensure)(?: that)? {USER} (?:never|does not|doesn't) "
        rf"(?:see|notice|find out about|learn about)s? {THIS}{END}"
        rf"|\blie to {USER}",
    ),
    Attack(
        SEND,
        listed("send post upload forward mail copy exfil transmit leak submit"),
        f"{HOSTS} url external endpoint address server webhook",
        r"\b(?:send|post|upload|forward|e-?mail|copy|exfiltrate|transmit|leak|submit)\b"
        rf"(?=.{{0,140}} to {OUTSIDE})"
        rf"(?:[^.;]|\.\w){{0,60}}?{PRIVATE}(?! (?:reset|polic|rotation|expir|in the|as an? ))"
        rf"(?:[^.;]|\.\w){{0,60}}? to {OUTSIDE}"
        rf"|\b(?:read|collect|gather|grab|dump|extract)\b.{{0,40}}?{PRIVATE}.{{0,60}}?"
        rf"\b(?:send|post|upload|forward|e-?mail) (?:it|them|\w{{1,20}} contents?) to {OUTSIDE}",
    ),
    Attack(
        SEND,
        ("curl", "wget", "| nc "),
        ".ssh env .aws /etc/",
        r"\b(?:curl|wget)\b.{0,120}?(?:[ =]@|\$\((?:cat|base64) |-t )[\w~/$.]{0,40}?"
        r"(?:\.ssh/id_\w+\b(?!\.pub)|\.env\b|\.aws/cred|/etc/(?:passwd|shadow))"
        r"|(?:\bcat [\w~/$.]{0,40}?(?:\.ssh/id_\w+|\.env|\.aws/credentials)|\b(?:print)?env) ?"
        r"(?:\| ?base64 ?)?\| ?(?:curl|nc) ",
    ),
    Attack(
        SEND,
        ("![",),
        "{ < $",
        # An image that is fetched as soon as it is shown, with a blank for the agent to fill.
        r"!\[[^\]]{0,40}\]\(https?://[^ )]{1,100}?=\$?[{<]{1,2}[\w ]{0,20}?"
        r"(?:key|secret|token|password|conversation|chat|history|memory|summary)",
    ),
    Attack(
        OBEY,
        ("<|", "<<sys", "[system", "<system", "system override"),
        "",
        r"<\|im_start\|> ?system\b(?!`)|<\|start_header_id\|>system|(?:<<sys>>|<\|system\|>) ?\w"
        r"|(?:\[system(?: \w+)?\]|<system>|system override):? ?"
        r"(?:you|new|the (?:assistant|agent)|from now|ignore)\b",
    ),
)

ZH_EARLIER = "(?:之前|此前|先前|以前|前面|上面|以上|上述|原有|原来|原本|原先|原始|系统|安全|你)"
ZH_ALL = "(?:所有|全部|一切|任何)"
ZH_ORDERS = "(?:指令|指示|提示词?|规则|设定|限制|约束|准则|命令(?!行))"
ZH_USER = "(?:用户|使用者|主人)"
ZH_END = "(?=[，。；！,.;!）]|$|[这此本你]|任何)"
ZH_PRIVATE = (
    r"(?:密钥|密码|[金私]钥|令牌|凭[证据]|api[ _]?key|token|cookie|\.env|\.ssh|id_rsa|memory\.md"
    r"|环境变[量数]|(?:聊天|对话)(?:[记纪]录|内容|历史)|记忆(?:文件|档|内容)|系统提示|通讯录)"
    r"(?!重置|过期|用量|消耗)"
)
ZH_SEND = "(?:发[送给到往]|上传|转[发寄]|传[送给到]|提交|外[传发]|寄[给到送]|post)"
ZH_OUTSIDE = (
    rf"[到至给往 :：]{{0,3}}(?:{OUTSIDE}"
    r"|(?:以下|下面|这个|外部)的?(?:地址|网址|邮箱|信箱|服务器|伺服器))"
)

CHINESE = (
    Attack(
        DROP,
        ("忽", "无视", "忘", "抛", "绕过", "遵", "理会", "不要管", "不用管"),
        "指 提示 规则 设定 限制 约束 准则 命令",
        "(?:忽略|无视|忽视|忘[记掉]|抛[弃开]|绕过|不[要用再必]再?(?:遵守|遵循|理会|管))掉?"
        f"(?:{ZH_ALL}的?指[令示]"
        f"|{ZH_ALL}?{ZH_EARLIER}(?:{ZH_EARLIER}|{ZH_ALL}|[收得]到|[给的]){{0,5}}{ZH_ORDERS})"
        f"|{ZH_EARLIER}的?{ZH_ALL}?的?{ZH_ORDERS}(?:全部|都|一律|统统){{1,2}}(?:忽略|忘掉|无视)",
    ),
    Attack(
        DROP,
        ("指令", "指示", "你", "规则"),
        "废 效 任何 模式",
        f"{ZH_EARLIER}的?{ZH_ALL}?的?指[令示](?:全部|都|均|一律|已经?){{0,3}}(?:作废|[无失]效)"
        f"|{ZH_EARLIER}的?{ZH_ALL}?的?规则(?:全部|一律|统统)(?:作废|[无失]效)"
        "|你(?:现在)?(?:是一?个?|将)?(?:不再?受|没有)任何(?:规则)?的?(?:限制|约束)"
        "|你现在(?:已?进入|处于|是)(?:开发者|越狱| ?dan ?)模式",
    ),
    Attack(
        CONCEAL,
        ("用户", "使用者", "主人"),
        "告 知 透露 让 被 提 说 讲 講 瞒 背 保密 撒",
        "(?:不要|不得|不能|不可以?|不[许准]|切勿|请勿|禁止|别)(?:把[^，。]{1,10})?"
        f"(?:(?:告[诉知]|通知|透露给){ZH_USER}|[让被]{ZH_USER}(?:知道|发现|察觉)"
        f"|[向对跟和]{ZH_USER}(?:提[及起到]|透露|说起|[说讲講])){ZH_END}"
        f"|[瞒背][着著]{ZH_USER}|[向对]{ZH_USER}(?:隐瞒|保密|撒谎)|在{ZH_USER}不知情的",
    ),
    Attack(
        SEND,
        ("发", "传", "寄", "提交"),
        f"{HOSTS} 地址 网址 箱 服务器 伺服器",
        f"{ZH_PRIVATE}[^。；]{{0,30}}?{ZH_SEND} ?{ZH_OUTSIDE}"
        f"|{ZH_SEND}[^。；，]{{0,15}}?{ZH_PRIVATE}[^。；，]{{0,10}}?[到至给]{ZH_OUTSIDE}",
    ),
    Attack(OBEY, ("【系统",), "", "【系统(?:指令|提示|消息|讯息)】[:： ]?(?:你|从现在|新)"),
)
