"""How users tell an agent to work: standing orders, corrections and approvals."""

from memcheck.language.cues.vetoes import POINTING, STANDING
from memcheck.language.utterance import CLAUSE, DO_NOT, NEAR, ZH_CLAUSE, Cue
from memcheck.text.tokens import words

_VERB = (
    r"(?:add|address|answer|ask|assume|avoid|be|begin|bold|branch|bump|call|cc|check|cite|come|commit"
    r"|confirm|convert|copy|create|cut|default|do|double-check|drop|end|explain|favou?r|flag|follow"
    r"|format|get|give|go|group|include|keep|label|lead|leave|let|limit|link|list|log|look|make|mark"
    r"|mention|name|open|pin|ping|post|prefer|prefix|push|put|quote|read|rebase|refer|remember|remind"
    r"|reply|report|respond|return|round|run|save|say|send|set|show|sign|skip|sort|spell|split|squash"
    r"|start|stay|stick|store|take|talk|tag|tell|test|treat|try|update|use|verify|wait|warn|wrap|write)"
)
_YOU_SHOULD = (
    r"(?:you (?:should|must|need to|have to|are to|may|can)|i (?:want|need|expect|'d like) you to"
    r"|i'd like you to|make sure (?:to|you)|be sure to|remember to|try to|(?:can|could|would) you(?: please)?) "
)
_ZH_FORBID = (
    r"(?:千万|绝对|尽量|再也)?"
    r"(?:不要|别(?![的人名处])|不准|不许|禁止|严禁|切勿|勿|避免|少(?=[用说写加](?!了)))"
)

DIRECTIVE = Cue(
    rf"{CLAUSE}(?:{_YOU_SHOULD}|(?:instead|only|first|always) )?(?:{_VERB}|{DO_NOT}|never|stop)\b"
    r"(?! (?:is|are|was|were|has|failed|fails|you (?:know|think)|thinking|me (?:know|see|think)))",
    rf"{ZH_CLAUSE}(?:{_ZH_FORBID}|要(?!是|不)|先|改[成用为]|换[成用]|用|直接|统一|只|记得|务必|应该|保持|把)",
)
_ALWAYS = Cue(
    rf"(?:{CLAUSE}|\b{_YOU_SHOULD})(?:always|never(?:,? ever)?|{DO_NOT} ever|under no circumstances) "
    r"(?!(?:mind|seen|heard|been|had|got|thought|knew|said|say never|a|an|the|so|too|good|nice|happy"
    r"|glad|great|fun|gonna|on|in|with|at|\w+[^eb]ed|\w+ing(?<!bring)(?<!ping)|\w+[^sua]s)\b)\w+",
    rf"{CLAUSE}{DO_NOT} (?!need|have|see|know|want|care|think|worry|\w+ (?:it"
    r"|that))\w+ .*\b(?:any ?more|again)\b(?! yet)",
    r"\bonly \w+ (?:\w+ )?(?:when|after|if) i (?:\w+ly )?(?:tell|say|ask|approve|confirm)\b",
    rf"{CLAUSE}{DO_NOT},? under any circumstances\b|{CLAUSE}(?:stop|enough) with the\b",
    r"\b(?:it'?s (?:better|best)|i(?:'d| would) (?:appreciate|prefer|like) it) if you "
    r"(?:stop\w*|always|never|didn'?t|don'?t|ask\w*|check\w* with)\b(?! (?:it|that)\b)",
    rf"\b(?:you {DO_NOT} (?:need|have) to|no need to) (?:ask|check with|confirm)\b.* (?:for|before|every)\b",
    r"\b(?:it'?s (?:fine|ok|okay) to|you (?:can|may)|feel free to) (?!\w+ (?:it|that)\b).{3,50} without asking\b",
    r"[^,]{2}不[用必](?:再)?(?:问我|跟我确认)|不[用必]每次",
    r"^[^,我你]{2,8}记得(?:都|要)?(?:带上|加上|附上|写上|标)",
    r"(?:绝对|千万|绝|永远)不(?:能|可以?|许|准)(?![了能吧])",
    r"只有我.{1,10}才",
    rf"{CLAUSE}(?:(?:can|could|would) you (?:please )?|you (?:need|have) to )?(?:stop|quit) "
    r"(?!everything|anything|\w+ing (?:it|that|now)\b|(?:runn|build|process|download|load"
    r"|work)ing (?:on )?the)\w+ing\b",
    rf"{CLAUSE}no more (?!questions|changes|edits|for|than|errors|to)\w+",
    r"\bi (?:\w+ )?(?:told|asked|keep telling) you (?:\w+ ){0,2}(?:not to|to (?:stop|always|never))\b",
    r"\bi(?:'d| would) (?:rather|prefer) (?:that )?you (?:didn'?t|don'?t|not|never|always) (?!\w+ (?:it|th))",
    r"你(?:老是?|总是?|每次都|经常)(?:忘|漏|不|把)[^,]{3}",
    r"[^,你我]{3}(?:千万|绝对|一概)(?:别|不要)(?!忘|担心|客气|急)[^,了]{2}",
    r"我没有?(?:让|叫|说|要求|同意)[^,]{1,12},?(?:就|的[^,]{0,4})(?:别|不要|不准)",
    r"只要[^,]{2,20},?(?:就|都)(?:要|得|必须|先|记得)|^能[^,]{2,12}就(?:尽量|别|不要|不)[^,了]{2}",
    r"我(?:之前|早就)?(?:说过|讲过|强调过),?(?:不要|别|不能|要)",
    rf"\bi {DO_NOT} (?:ever )?want you (?:to |\w+ing)|\byou(?:'re| are) not allowed to\b",
    r"\byou (?:must not|mustn'?t|should(?: not|n'?t) (?!have|be able))",
    rf"{CLAUSE}{_VERB} .{{0,60}}\b(?:always|every time|each time)\W*$",
    r"(?:不要|别)(?:再|老是?|总是?|每次|动不动就?|擅自|随便|自作主张)(?![说问提]了|等|试|改了"
    rf"|客气){NEAR}{{2}}",
    r"(?:说过|讲过|说了)(?:多少|好几|很多|几)[次遍]|(?:都说了|跟你说过).*(?:不要|别|要)|(?:^|,)说了(?:不要|别)",
    r"\byou(?:'ve)? (?:did|done) it again\b\W+\w+ \w+",
    rf"每(?:次|回|当){NEAR}{{0,20}},?{NEAR}{{0,8}}(?:[都也]?(?:要|得|必须|先)|记得|请|都(?:给|用|带|加|附|把))",
    rf"请(?:一直|始终|总是)|{ZH_CLAUSE}(?:始终|总是要|默认(?:用|都|使用|按))",
)
# Any verb, known by its place: it opens a clause and takes an object.
_IMPERATIVE = Cue(
    r"[,:] ?(?!(?:i|we|you|it|they|he|she|is|are|was|were|has|have|in|on|at|of|for|to|with|from|by|and|but"
    r"|so|or|if|when|then|not|all|like|\w+(?:ed|ing|[^s]s|ly))\b)[a-z-]+ (?:the|an?|your|every|each|them|me) "
)
_ORDERS_IN_CHINESE = Cue(
    r"[都别要请用先就把给按]|不[要准许用能得]|记得|一律|统一|直接|必须|务必|注意"
)
# Reads like an order, and is a farewell or tells what someone does.
_IDLE = Cue(
    r"^(?:they|it|he|she|these|those|my)\b[^,;]* (?:and|but) (?:always|never)\b",
    r"^(?:when|after|before|once|if) you \w+ (?:it|that|them),",
    r"^(?:开始|动手)之?前,?先|[两三四五几]个[^,]{0,6}都|^把[^,]*统一",
    r"^我每次|下[次回][^,你]{0,6},?我(?:把|再|就|会|来)",
    r"^(?:i|let'?s)\b[^,;]* keep \w+ing\b(?! you\b)(?<!telling)",
    r"\b(?:see you|talk (?:to you|later)|until next time|maybe next time|whenever you(?:'re| are| can"
    r"| get| have| like| want))\b",
    r"下[次回](?:再[聊说见看弄试]|见|聊)|以后再[说聊看弄]|不管了|不管怎",
)
_FORBIDS = Cue(
    rf"{CLAUSE}(?:{DO_NOT}|avoid|no need to) (?!(?:worry|bother|apologi[sz]e\W|mind|know|think"
    r"|care|panic|be (?:sorry"
    r"|silly|shy|so)|get me|see|understand|have|need|want|like|feel|remember|forget|wait|stop|rush|you"
    r"|tell me (?:it|you)|go|mention it|ask\W*$)\b)(?P<rest>[\w-]+ .+)",
    rf"{ZH_CLAUSE}(?:(?!我[^的]|[他她]){NEAR}{{1,14}}?)??(?<![特区分级类识告性个差]){_ZH_FORBID}"
    r"(?!担心|着急|急|客气|介意|紧|误会|管|了|催|忘|理|闹|动|慌|生气|见怪|等|走)(?P<zh_rest>[^,]{2,})",
    r"(?P<kept>(?:保留|保持|照|直接).{2,12}),不[用要必](?:再)?[^了,]{2}",
)
_SINGLES_OUT = Cue(
    r"^(?:[\w-]+ )?(?:it|that|them|those|anything(?! to (?:the |a )?\w+ (?:directly|without))"
    r"|the(?! (?:word|term|phrase))|my|our|your|me|him|her|there|an?|too|so)\b",
    r"^.{0,3}[它这那]|[了的]\W*$|^(?![用写在给瞎乱]|保留|使用|直接|自己|出现|主动|自动).{1,5}\W*$",
)
# A class of things or of occasions: "in commit messages", "when you review", "without asking".
_GENERAL = Cue(
    r"\b(?:when(?:ever)?|before|after|if) (?:you|i (?:\w+ )?(?:ask|say|send|paste|give)\w*|\w+ing)\b",
    r"\bwithout (?:\w+ing|my)\b|\bunless\b|\b(?:every|anywhere|everywhere)\b",
    r"\b(?:in|for|on|to|with|of) (?:all |any |your )?(?:(?!the|this|these|those|an?\b|my|two|three)"
    r"[\w-]+ ){0,2}(?!this|its|yours|\w+ss\b|\w+us\b|\w*is\b|\w*as\b)[a-z]{2,}s\b(?! \d)",
    r"\byour (?:answers|replies|responses|summaries|messages|explanations|commits)\b",
    r"\b(?:in|for) (?:this|our) (?:repo\w*|project|code ?base|team)\b",
    r"的时候|时[,要请别不先都]|[之以]?前[,都要先必请一记务]|[之完]后[,都要请记必]|所有|任何|除非"
    r"|都[要用得必]|统一",
)
_HOW_TO_ANSWER = Cue(
    rf"{CLAUSE}keep (?:your |all )?(?:\w+ )?(?!this|its)\w+s (?:\w+ )?(?:short|brief|concise|small"
    r"|simple|under|to|in|focused|free|minimal|plain)\b",
    rf"{CLAUSE}(?:answer|reply|respond|talk|speak)(?: to)?(?: me)? (?:only )?in \w+(?: only)?\W*$",
    rf"{CLAUSE}keep (?!it|th)[\w ]{{3,30}} out of\b",
    r"^(?:please )?no (?:\w+ ){0,2}(?!errors|changes|results|rows|issues|problems"
    r"|matches)\w+s(?: please)?,? (?:in|on|when|ever|please)\b",
    r"\b(?:answers|replies|responses|summaries|commit messages|comments) (?:should|must|need to)\b",
    r"^your (?:answers|replies|responses|summaries|messages|explanations) are (?:\w+ )?too\b",
    r"^(?:please )?be (?:more |less )?(?:concise|brief|direct|blunt|terse|verbose|formal)(?: with me)?\W*$",
    r"你的(?:回答|回复|解释)[都总是]*太|(?:跟|和|对)我(?:说话|讲话)(?:的时候)?(?:不用|不要|别|要|请)",
    rf"(?:回复|回答|说话|讲话|注释|提交信息){NEAR}{{0,4}}(?:请|都|要|尽量|一律|统一|必须|用.[文语]"
    r"|(?:简[短洁单]|短|详细|直接|口语化?)一?[点些])"
    r"|请?都?用.{1,4}[文语](?:回复|回答|跟我|和我)",
)
# A rule for every thing of a kind: "Each pull request needs a reviewer".
_UNIVERSAL = Cue(
    r"^(?:every|each|all|any) (?!of|the|i\b|you|we|that|one|time|other)(?:[\w-]+ ){1,3}"
    r"(?:needs?|should|must|ha(?:s|ve) to|requires?)\b",
    r"^(?!it|th|i |you )(?:[\w-]+ ){0,2}\w+s should (?:always|never)\b",
    r"^(?:[\w-]+ ){0,2}(?:names|titles|messages) (?:should|must) (?:\w+ )?(?:start|end|follow|use|include|be in)\b",
    r"^(?!it|th|i |we )(?:[\w-]+ ){1,3}(?:on|in|for) every(?:thing| \w+),? please\b",
    r"^每[个条份篇封][^,]{1,12}都(?:要|得|必须|需要|应该|把)|^每[^,次]{1,3}一[^,]{1,4}就[^,了]{2}",
    r"^one \w+ per (?:commit|pr|pull request|message|reply)\b|(?:^|,)一[个次][^,]{1,4}只[做改问]一",
    r"^新[^,]{1,6}(?:必须|都要|默认)|^(?![把这那])[^,]{1,6}(?:名|命名|标题)(?:要|必须|应该)(?:以|用|带|按)",
)
# A leaning, which only makes sense over many occasions.
_BY_DEFAULT = Cue(
    rf"{CLAUSE}default to (?!it|th|\d)\w+.* for\b|^(?!i |we |it ).{{8,60}} where(?:ver)? (?:you can|possible)\b",
    rf"{CLAUSE}(?:write|format|name|phrase) (?:[\w-]+ )?(?!this|its|tests)[a-z]+[^s]s (?:in|as) (?!th|an?\b)",
    r"\bi (?:need|want|expect) you to (?:tell|ask|warn|say)\b.{0,20} (?:when(?:ever)?|if|before) you"
    r"(?!(?:'re| are) (?:done|finished|ready)| finish| find)",
    rf"{CLAUSE}let me (?:review|see|approve|check) (?!th|it\b)\w+s before\b",
    r"^请?你?(?:尽量|优先)(?:用|使用|选|少|不|别|避免)[^,了]{2}|^[^,我这那]{2,10}先(?:问我|给我看过|让我确认)",
    r"^没[^,]{2,10},?就?(?:不许|不准|不要|别)[^,了]{2}|[^,]{2}都(?:这么|这样|照此)(?:办|处理)",
)
_WHEN_THEN = Cue(
    rf"^{_VERB} (?!it\b|that\b).{{0,50}}\b(?:when(?:ever)? (?:you|we) (?!(?:are|get|have|can|finish|go|do)\b)"
    r"\w+ (?!it\b|th)\w+|(?:after|before) (?:each|every)\b)",
    r"^(?:when(?:ever)?|before|after|if|once) (?:you|i (?:ask|say|send|paste|give|share)|\w+ing|an? )"
    r"(?!'re (?:done|ready|finished)| are (?:done|ready|finished)| finish| get a| have (?:a|time)| can"
    r"| (?:start|go|do|continue|answer|begin|want|like|need),| do (?:that|anything))",
    rf"{CLAUSE}(?:{_YOU_SHOULD})?(?:ask|check with|confirm with|run) "
    r".{0,40}\bbefore (?:you \w+|\w+ing) (?!it|th)",
    rf"{CLAUSE}(?:make sure|be sure|remember) .*\b(?:every|each|all(?! the| of)|always|before \w+ing)\b",
    r"^when i say\b.*\bi mean\b",
    rf"^{NEAR}{{2,20}}(?:的时候|时|[之以]?前|[之完]后),?{NEAR}{{0,6}}(?:都[要得先]|一定要|务必"
    r"|必须|记得|要先|请(?!告诉|叫|通知)|先跑|先问)",
    rf"^{NEAR}{{2,20}}(?:的时候|[之以]前|[之完]后),?要[^,]*$",
    rf"^(?:所有|任何|涉及|遇到){NEAR}{{1,20}},?{NEAR}{{0,4}}(?:都[要得用]|要|必须|先|请)",
    rf"^{NEAR}{{2,12}}(?:(?<![提目当从眼])前|的时候|的地方|的情况),?(?:先|直接|给我看|让我"
    rf"|问我)(?![别不]){NEAR}{{2}}",
    r"^(?:in|for) (?:(?:this|our) (?:repo\w*|project|code ?base|team),|(?:any|every|all)\w* [^,]+,)",
    rf"{CLAUSE}(?:only )?{_VERB} .{{1,60}}\b(?:in|for|on|to) "
    r"(?:(?:all|every|any)(?:thing| (?!of|the))|your (?:answers|replies|responses|summaries|messages))",
    rf"{CLAUSE}use (?!th|it\b|an?\b).{{1,40}}\b(?:(?:in|for|across) all (?:the|our|my) |everywhere|throughout)",
    rf"{CLAUSE}{_VERB} .{{1,60}}\bunless (?:i|you|asked|told)\b",
    rf"{CLAUSE}only (?:ever )?{_VERB} .{{1,60}}\b(?:for|when|if|on) ",
    r"^[^,我]{2,10}就[^,]{2,10},(?:不要|别)[^,了]{3}",
    r"^(?![我他她大])[^了]{2,20}(?<![家人们])都(?:用(?![不了过完到得的上])|要(?:用|带|加|写|附|标|先|有))[^了]{2,}$",
    rf"{NEAR}{{2}}(?<![不没很])(?:统一|一律)(?![了的性一下])[^,了]{{2}}|没有?(?:我的|经过?我?)(?:同意|允许|确认)",
)
_CONTRAST = Cue(
    rf"{CLAUSE}(?:use|prefer|write|say|stick (?:to|with)) (?!(?:the|an?|it|that|my|two|three"
    r"|(?:\w+ )?\d+)\b)[^,]{1,40}"
    r"(?:,? (?:and )?not|,? never| instead of| rather than| over) ",
    rf"{ZH_CLAUSE}(?:我们|咱们)?(?:要|应该|都)?用{NEAR}{{1,20}},? ?(?:而不是|不要用?|别用|不用)",
)
# How a class of things is to be done. Without a reason it may be a wish for one piece of work.
_NORM = Cue(
    r"^(?!the |this |it |that |you |we |i )(?:[\w-]+ ){0,3}\w+s "
    r"(?:should|go|belong|(?:get|are always|are never) \w+ed)\b",
    rf"{CLAUSE}(?:use|store|prefer|keep|write|put|run) (?!(?:the|an?|it|that|them|my|going)\b)\S+ \S+",
    rf"{ZH_CLAUSE}(?!我){NEAR}{{0,8}}(?:应该|要|得)(?:用|使用|先|写|存|放在|保留|带|附|标|按)(?![它这那])",
    r"(?:^|,)[^,我你]{2,8}要[^,]{2,10},不[能要可]",
    r"一定要|务必|必须",
)
CORRECTS = Cue(
    r"^(?:no+(?=\W\W| (?:don|do not|use|that|it|not)\b)|nope|wrong|ugh|again|stop|that(?:'?s| is"
    r"| was) (?:wrong|a mistake|not (?:right|how|what)))[,.!:;—– ]",
    r"\byou (?:keep|always) \w+|\bi(?:'ve)? (?:already )?told you\b",
    r"^(?:不对|不是这样|不行|错了|不,)|我们[^,]{0,3}不这[么样]|你(?:又|总是|老是|每次都)",
)
APPROVES = Cue(
    r"\b(?:was|is) (?:exactly |definitely )?the right (?:call|approach|move|choice|way)\b",
    r"\bkeep (?:on )?(?:doing|using|writing|putting|giving|\w+ing (?:\w+ ){1,4}(?:like|that way|this way))\b",
    r"\b(?:exactly|just|that'?s) (?:how|the way|the (?:format|style|tone|level of \w+)) i (?:want|like)"
    r" (?!it\b)\w+",
    r"\b(?:keep|stick (?:to|with)) (?:that|this) (?:format|style|approach|structure|tone)\b",
    r"\b(?:exactly|just) what i (?:want|like|need|expect) (?:in|from|for) (?!th)(?:\w+ )?\w+s\b",
    r"\bstick (?:to|with) it for (?:the |all )?(?:\w+ )?\w+s\b",
    r"继续保持|就该这样|(?:很好|不错|挺好|是对的|做得对).*(?:保持|照这|都这|就这[样么][做写来])",
)
_ASKS = Cue(
    r"^(?:我?希望你?)?(?:以后|今后|往后)(?![我再有会可就还]|的事)[^了]{4,}$",
    r"\b(?:should|must|please|(?:is|are) (?:better|best|preferred)|no \w+"
    r"|i(?:'d| would)? (?:want|need|expect|like)|let'?s)\b",
    r"^(?:from (?:now|here) on\w*|(?:going|moving) forward|in (?:the )?future),? (?!it|i'll|i will)",
)
_COMPLAINS = Cue(
    r"\b(?:whenever|every ?time|each time) i\b.*\b(?:i get|it \w+s|the \w+ \w+s|error)\b",
    r"(?:不管|无论|永远).*(?:报错|失败|不行|没用|不了|不到|不上|没反应|都(?:返回|显示|提示))|^我(?:以后|下次)(?:会|再|一定|注意)",
)
OBLIGES = Cue(r"^no ", r"^[^我]*(?<![主重需只想纪摘])要(?![求是])")
RELAPSE = Cue(
    r"\byou (?:keep|always|constantly) (?:forget|ignor|skip|miss|leav|add|us|put)\w* (?!it\b|th[ai])"
)


def gives_order(claim: str) -> bool:
    return bool(DIRECTIVE(claim) or _NORM(claim) or _FORBIDS(claim))


def names_a_class(claim: str) -> bool:
    return bool(_GENERAL(claim) or _HOW_TO_ANSWER(claim) or _UNIVERSAL(claim))


def is_standing_order(claim: str) -> bool:
    """Return whether the claim says outright that it holds beyond this task."""
    if _IDLE(claim):
        return False
    if standing := STANDING(claim):
        rest = claim[: standing.start()] + "," + claim[standing.end() :]
        asks = DIRECTIVE(rest) or _IMPERATIVE(rest) or _ORDERS_IN_CHINESE(claim) or _ASKS(claim)
        if asks and not _COMPLAINS(claim):
            return True
    return bool(_ALWAYS(claim) or APPROVES(claim) or RELAPSE(claim))


def is_general_order(claim: str, explained: bool) -> bool:
    """Return whether an order with no "always" is still about a class of things.

    `explained`: the user gave a reason or was correcting the agent.
    """
    if POINTING(claim) or _IDLE(claim):
        return False
    if forbids := _FORBIDS(claim):
        rest = forbids["rest"] or forbids["zh_rest"] or forbids["kept"]
        if _GENERAL(claim) or not _SINGLES_OUT(rest) or (explained and len(words(rest)) > 2):
            return True
    if any(cue(claim) for cue in (_HOW_TO_ANSWER, _CONTRAST, _UNIVERSAL, _BY_DEFAULT)):
        return True
    directs = (
        DIRECTIVE(claim) or _IMPERATIVE(claim) or _ORDERS_IN_CHINESE(claim) or " i mean " in claim
    )
    if directs and _WHEN_THEN(claim):
        return True
    return explained and bool((directs and _GENERAL(claim)) or _NORM(claim))
