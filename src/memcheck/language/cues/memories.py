"""The wording of each type of memory in what a person types. The first row that fits decides."""

from typing import NamedTuple

from memcheck.language.cues.cue import Cue
from memcheck.language.utterance import MemoryType


class Row(NamedTuple):
    """A way of saying something that lasts. If it `is_sure`, people seldom say it of anything else."""

    type: MemoryType
    is_sure: bool
    cue: Cue


STANDING = Cue(
    r"<standing>",
    r"(?:<start>|[你我]们?|希望|建议|记[住得])以后(?!我[给会再来])",
    r"^每次[^,又我]{2,12}?,?(?:都要|记得|请|必须|先)",
    yes="from now on, be brief | 以后别强推 | 你以后查股票 | 每次发版都要打标签",
    no="the future tense | 以后我给你换 | 毕业以后去了深圳 | 每次又要全部点一遍",
)
ORDER = Cue(
    r"<start>(?:<forbid>|<steer>|always\b)(?! (?:is|are|was|you|mind|worry|know)\b)",
    r"(?:\byou |你<few>)<must>",
    r"\bi ?<want> you to\b",
    yes="use tabs | 不要强推 | you must sign | 你以后应该先查 | i want you to sign",
    no="use is rare | never mind | 我用过",
)
FORBIDS = Cue(r"^(?:please )?<forbid>", yes="don't mock it | 别强推", no="use tabs | 特别好")
DEADLINE = Cue(
    r"(?:<must>|<forbid>).*<deadline>",
    r"<deadline>.*(?:<must>|<forbid>|要)",
    r"\b(?:is|are) <deadline>|截止|冻结",
    yes="it must ship by friday | 周三之前不能改 | the tender is due on monday",
    no="it broke on monday",
)
# For text with "@" in the place of a date.
FALLS_DUE = Cue(
    r"\b(?:due(?! to)|deadline|expires)\b[^,;.@]{0,24}@",
    r"<must>[^;.]{0,60}\b(?:by|before) @|\b(?:frozen|freeze|paused|on hold)\b[^;.@]{0,24}\buntil @",
    r"(?:截止|到期|期限)[^,;。@]{0,6}@|@[^,;。]{0,8}(?:截止|到期)",
    r"(?:<must>|要在?)[^,;。]{0,4}@ ?[之以]?前|@ ?[之以]?前[^,;。]{0,4}(?:<must>|<forbid>|要|完成|提交|交付|上线)",
    yes="the tender is due on @ | it must ship by @ | 报名截止@ | @之前必须交付",
    no="fixed by ann on @ | before @ we used files | never ship on fridays (@) | @之前用的是顺丰",
)
_POINTER = Cue(
    r"<kept>.{0,60}(?:§|<place>)",
    r"<place>.{0,20}\b(?:is|are)(?: at)? §",
    yes="bugs are tracked in jira | 报价都记在飞书 | the wiki is at example.com",
    no="open the wiki | we live in porto",
)
_STANDING_ORDER = Cue(
    rf"^(?!if ).*?(?:{'|'.join(STANDING.patterns)}).*(?:<forbid>|<must>|<start><steer>|都|要|请|先|用)",
    r"<start>(?:<forbid>|<steer>).*<standing>",
    r"^(?=[a-z])<standing>,? (?!(?:i|it|they|there|he|she)\b)(?<!you )",
    r"^你?(?:以后|今后)(?![我再有会可就还也]|的)[^了]{5,}$",
    r"^(?:please )?(?:always|never)(?: ever)? (?!(?:mind|an?|the|been|seen|heard|\w+[^e](?:ed|[^su]s)|\w+ing)\b)\w+ \w",
    r"<start>(?:stop \w+ing any|(?:千万|绝对)(?:别|不)|(?:不要|别)(?:每次|总是?|老是?|擅自))",
    yes="以后报价都用人民币 | don't use emoji any more | never round totals | 千万别强推 "
    "| from now on, print it in red | 以后过敏原写在最前面",
    no="always a pleasure | never tried it | 以后再聊 | stop the server",
)
_TASTE = Cue(
    r"^(?:in general,? )?i (?:(?:<degree>|<usually>) )*(?!like|love|enjoy)<taste>(?! (?:the|your|you|how|what)\b)",
    r"^我(?:<degree>|<usually>)*<taste>(?![了的你,])",
    yes="i really dislike tabs | 我一直喜欢先看结论",
    no="i like the summary | i'd like a table | 我习惯了",
)
_IDENTITY = Cue(
    r"\bi(?:'m| am) (?:\w+ly )?(?:<trait>|an? (?!bit|little|lot)(?:[\w-]+ ){0,2}\w+(?:er|or|ist|ent|ian)\b)",
    r"(?:\bmy (?:\w+'s )?|我的)<of-mine><few>(?:\bis\b|\bare\b|是)",
    r"<start>(?:call me (?!at|on|back|when|if)|叫我|i (?:live in|work (?:as|at|for))\b)",
    r"^(?:我|本人)?(?:对<few>)?<trait>(?!原)|^我是一?[名位个]<few>[师员生理家](?:,|<end>)",
    yes="i'm a nurse practitioner | my timezone is utc | call me sam | 我对花生过敏",
    no="i'm a bit lost | call me back | 我是说另一个",
)
_DECISION = Cue(
    r"<start>(?:we(?:'ve|'re| have| are)? |我们|咱们|最终|最后)(?:\w+ly )?<chose>(?! \w+ing)",
    r"^(?:decided|decision)\b|就这么定了",
    yes="we've decided to keep the monolith | 最终选了 kafka | decided: no cdn",
    no="have you decided | 这个决定太难了",
)
_WHERE = Cue(
    r"(?:\b(?:is|are|at|in|see|for)\b|[:在是到看用]).{0,30}(?:§|[/\\][\w.-]+[/\\]|#[a-z])|§ (?:has|is)\b",
    r"(?:\b(?:in|on|to|through|use)\b|[在去到以用])<few><place>",
    r"<kept><few>(?:\b(?:in|on|at)\b|[里上中 ])",
    yes="the script is in ~/bin/x | 值班表在钉钉群公告里 | tickets are filed in redmine",
    no="open the folder",
)
_GENERAL_ORDER = Cue(
    r"<start><forbid>(?!了| (?:know|worry|think)\b| \w+ the (?!.*\b(?:in|for|by|unless|without|directly)\b))",
    r"(?:\byou (?:\w+ )?|你<few>)(?:<must>|<forbid>|要|keep \w+ing|老是|总是)",
    r"\bi (?:don't |always )?<want> (?:that )?(?:you|all|every)\b|\bif you \w+ me\b|<want>你|\byour \w+ (?:is|are)\b",
    r"(?:<occasion>|<recurring>|<usually>|<standing>|^(?:for|in) |[时前后]).*(?:<start><steer>|先|请)|先(?:问|给)我",
    r"<start>(?:<steer>|only \w+).*(?:<occasion>|<recurring>|<usually>|\b(?:not|instead of|rather than|more)\b)",
    r"^(?:please )?(?:keep|use|prefer|write|stick to|default to) (?!the |an? )(?:\w+ ){0,3}\w+[^s]s\b|^no \w+",
    r"(?:不要|别|不准|不许|禁止)[^了]{2}|^(?:回答|回复|说话|以后)|继续保持",
    yes="don't guess part numbers | you should ask first | i want you to lint first "
    "| before a release, run the tests | use pnpm, not npm | keep your answers short | 商品名不要翻译",
    no="don't touch the layout | 不要了",
)
_ABOUT_ME = Cue(
    r"\bi(?:'m| am) (?!(?:\w+ly |still |just |not )?(?:\w+ing|done|back|sorry|sure|here|ready|confused)\b)",
    r"\bi(?:'ve| have|'d)? (?:(?:<degree>|\w+ly) )*"
    r"(?:<usually>|<taste>|have|been|rather|find|won't|will not|cannot)(?! the\b)",
    r"(?:<start>|that )i (?:\w+ly |don't |do not )?(?!\w+ed\b|(?:think|see|meant?|know|want|need|got"
    r"|was|had|did|will|would|can|can't|just|said|saw|made|understand|remember"
    r"|agree|am|don't|didn't|haven't)\b)\w+(?! the\b| why\b)\b",
    r"\bmy (?:\w+ ){1,2}(?:is|are|has|have)\b|\b(?:for|to|with) me\b",
    r"(?:^|,)(?:我|本人)(?![们想要让觉看发问试先再刚就把也已需希]|<few>了<end>)|我<few><taste>",
    yes="i'm on windows | i only buy used phones | i teach chemistry | my son has asthma | 我不会开车",
    no="i'm restarting it | i pasted the wrong thing | i think so | 我看一下",
)
_NORM = Cue(
    r"<must>|\brequire[sd]\b|\bi ?<want>|我(?:<want>|要)|[^主重需只想]要[^是求]",
    r"<chose>|<start>(?:we(?:'ll| will)? |let's |[我咱]们?)?(?:use|start with|用)|使用|^不",
    r"<recurring>|<usually>|<standing>",
    r"<start><we>(?! \w+ed\b)(?<!let's)|\bwe're\b|\b(?:goal|plan|focus|purpose|rule) (?:is|will)\b|目标|目的|重点",
    yes="the app must work offline | let's use stun | the shop shuts on fridays | we share one database",
    no="the page loads | we released it",
)
_PLAIN_FACT = Cue(
    r"(?:^|\bi think |, )(?!(?:there|i|you|all|now|it|that|which)\b)(?:[\w'./-]+ ){1,6}"
    r"(?:is|are|uses|has|means|owns|handles) (?!(?:\w+ )?(?:\w+ing|done|still|now|too|so|gone|missing|empty|down)\b)",
    r"^[^,我你]{2,14}(?:指的是|(?<![但还就不于可总老])是|负责|叫|只[有收]|没有)[^,了]{2}|[由归]<few>(?:负责|管|接手)",
    yes="ana owns the importer | 三成指的是单批用量",
    no="the build is running | there is a typo | 还是老样子",
)

ROWS = (
    Row("reference", True, _POINTER),
    Row("user", True, _TASTE),
    Row("user", True, _IDENTITY),
    Row("feedback", True, _STANDING_ORDER),
    Row("project", True, _DECISION),
    Row("feedback", False, _GENERAL_ORDER),
    Row("user", False, _ABOUT_ME),
    Row("reference", False, _WHERE),
    Row("project", False, _NORM),
    Row("project", False, _PLAIN_FACT),
)
