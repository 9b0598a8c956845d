"""Wording that makes a statement no memory, whatever else it holds."""

from memcheck.language.utterance import CLAUSE, DO_NOT, NEAR, ZH_CLAUSE, Cue

_AUXILIARY = r"(?:is|are|was|were|do|does|did|can|could|would|will|should|shall|have|has|may)"
QUESTION = Cue(
    r"\?\W*$",
    rf"^(?:what|which|who|why|how|where|when)(?:'s| (?!(?:i|we|you|it|they) )(?:\w+ )?{_AUXILIARY}\b)",
    r"^(?:is|are|does|did|should|shall|can|could|would|do) (?:i|we|you|it|there|this|that|they)\b",
    r"(?:吗|么|好不好|行不行|对不对)\W*$",
)
# Where the question starts in "I am vegan, what can I cook?".
QUESTION_CLAUSE = Cue(
    rf"{CLAUSE}\b(?:what|which|who|why|how|where|any (?:idea|tip|suggestion|recommendation)s?"
    rf"|{_AUXILIARY} (?:i|we|you|it|there|this|that)|ok(?:ay)?\?|got it\?)",
    rf"(?:^|[,;:]){NEAR}*(?:[吗呢么]\W*$|怎么|什么|哪|是不是|能不能|要不要|有没有|好不好|行不行"
    r"|多少|如何|是否)",
)
POLITE_REQUEST = Cue(
    r"^(?:can|could|would|will) you (?:please )?(?!tell|explain|check|see|remember (?:wh|if|how))",
    r"^(?:你|以后|今后)*(?:能不能|可不可以|能否|可以)",
)

HYPOTHETICAL = Cue(
    rf"{CLAUSE}(?:suppos(?:e|ing)|imagine|assum(?:e|ing)|what if|let'?s say|say (?:i|we)|if only)\b",
    r"\bif (?:i|we) (?:ever|were|was|had|could|did|went|won|\w+ed)\b|\bif it were\b",
    r"\b(?:hypothetical\w*|in theory|some ?day|one day|ideal world|another life|wish (?:i|we))\b",
    r"\b(?:maybe|perhaps|probably|possibly|(?:i|we) (?:might|may)|i guess|wonder\w*|not sure)\b",
    r"\b(?:thinking (?:about|of)|considering|toying with|leaning towards?|tempted|(?<!, )whether)\b",
    r"\b(?:haven'?t|have not|not yet|not|nothing is|nothing'?s) (?:been )?(?:decided|settled|final)",
    r"\b(?:undecided|tbd|tentative\w*|can'?t decide|(?:need|have|yet) to decide)\b",
    r"假如|假设|假使|万一|要是(?:我|哪天|以后|能)|如果(?:哪天|有一天|将来|我是|当初)|(?:如果|要是).*[会该]",
    r"也许|或许|说不定|没准|可能(?:会|要|想|得|就)|(?<!不)可能(?!的)(?<!尽可能)|在考虑|考虑(?:一下|要不)",
    r"[还尚][没未](?:有)?(?:决定|定|想好|确定)|不确定(?!的|时|就)|待定|再[说看]吧|要不要|是不是|纠结|犹豫",
)
# Takes back what came before it on the line.
TAKEN_BACK = Cue(
    r"\b(?:just|only) (?:kidding|joking|a joke|a thought|an idea|an example|musing|daydreaming)\b",
    r"\bthinking (?:aloud|out loud)\b|\b(?:scratch|forget|ignore) (?:that|what i said|i said)\W*$",
    r"^(?:actually,? |oh,? )?(?:never ?mind|jk|kidding|just for (?:now|today)|just this once)\W*$",
    r"开(?:个)?玩笑|说着玩|随便(?:想想|说说)|随口一说|当我没说|^算了\W*$|举个例子而已",
)
OFF_THE_RECORD = Cue(
    rf"\boff the record\b|\b(?:{DO_NOT}|no need to) (?:remember|memori[sz]e|save|note|record) "
    r"(?:this|that|any of this)(?: down)?(?: *[,.:;!]|$| (?:to|in) memory| but\b)",
    r"(?:不要|不用|别|不必)(?:记住|记下来?|记录|记|保存)(?:这[个条句些]|[,。:!]|$)|别写进记忆",
)

FOR_NOW = Cue(
    r"\b(?:for now|right now|just now|(?:at|for) the moment|this (?:once|time|one)|just (?:once|here)"
    r"|temporar\w+|for the time being|hold on|hang on|one sec\w*|brb|half ?way|in the middle of)\b",
    r"(?<!from )(?<!starting )(?<!of )\b(?:today|tonight|this (?:morning|afternoon|evening))\b",
    r"\b(?:for|in) (?:a|an|the next|\w+) (?:few |couple of )?(?:sec\w*|min\w*|moment|bit|hours?)\b",
    r"\bfor this (?!project|repo|codebase|team|client|kind|sort|type|company|product|app|year)\w+",
    r"\bin this (?:chat|session|conversation|case|reply|answer|message|draft|email)\b",
    r"\byet\W*$|\bin a (?:hurry|rush)\b",
    r"\b(?:until|till|while) (?:i|after lunch|(?:the )?(?:ci|build|tests?) (?:is|are|pass)\w*"
    r"|it (?:finishes|is done)|that (?:runs|finishes))\b",
    r"暂时|暂且|临时|这次(?!重构|改版|迁移|项目|活动|发布|上线)|这回|本次|这一次|(?<!从)今天(?!起"
    r"|开始)|今晚|今早|这会儿|此刻|眼下|一会儿?|待会"
    r"|稍等|等一?下|正在|马上|刚刚?才|先别|先不|先这样|[几十两五]分钟",
)
# The thing in hand, which a later session will not have before it.
POINTING = Cue(
    r"\b(?:this|these)\b(?! (?:and|project|repo\w*|code ?base|team|company|client|product|app|service"
    r"|library|package|site|website|business"
    r"|rewrite|migration|release|kind|sort|type|house|shop|week|month|year|quarter|sprint|\w+day|days)\b)",
    r"\b(?:here|above|below|attached)\b|\b(?:line|row|page|step|slide|paragraph|column|cell) \d",
    r"\b(?:the|that) (?:first|second|third|last|other|former|latter|previous|next) "
    r"(?!(?:\w+ )?(?:week|month|quarter|year|\w*day|release|sprint|versions)|of\b|time|minute)",
    r"\b(?:the|that) (?:\w+ )?(?:one|ones|option|draft|sentence|paragraph|variable|typo)\b",
    r"(?<!s )\b(?:that|those) (?:\w+ )?(?:file|line|part|bit|function|button|test|word|tab|image|link)s?\b",
    r"(?<![于像])[这那](?![个]?(?: ?app|应用|网站|平台|项目|专案|仓库|团队|公司|客户|产品|系统|周"
    r"|星期|礼拜|月|季度)|[种类样么边里儿])"
    r"(?:[个些段句张份行条篇版本首家款]|一)|^这[里儿](?=[别不要用改])"
    r"|第 ?[\d一二三四五六七八九十]+ ?[个行段页张版句列种]|上面|下面",
)

REPORTED = Cue(
    r"\b(?:he|she|they|someone|somebody|people|my \w+|the (?:\w+ )?(?:character|author|article|book"
    r"|story|post|tutorial|blog|error|message|warning|email|review|sign|label|readme|linter)) "
    r"(?:\w+ly |always |once |just )?(?:says?|said|wr[io]tes?|thinks?|claims?|told|tells|insists"
    r"|keeps (?:saying|telling)|asked|asks|believes|reads)\b",
    r"\b(?:according to|i (?:read|heard) (?:that|somewhere)|in the (?:story|novel|film|book|poem))\b",
    r"\bas (?:they say|the saying goes)\b|\b(?:i|we) used to\b|\bwhen i was\b",
    r"(?:他|她|有人|别人|朋友|同事|网上|书上|书里|文章|作者|主角|网友|我[妈爸哥姐弟妹]|俗话|报错|提示)"
    rf"{NEAR}{{0,4}}(?:说(?!明)|写道|写着|觉得|认为|以为)|听说|据说|小时候|我(?:以前|曾经|原来)(?!一直|是做)",
)
# A request for one piece of work. The conditions that come with it end with it.
COMMISSION = Cue(
    r"^(?:please |(?:can|could|would) you (?:please )?)?(?:(?:give|show|find|get|make|send) me|help me"
    r"|(?:write|draft|create|build|generate|make|design|plan|add|implement) (?:an?|some|\w+ \w+s for)"
    r"|recommend|suggest|list)\b|^i (?:need|want) an? \w+(?: \w+){0,2} (?:that|to|which)\b",
    r"^我(?:需要|想要|要)一[个份]|^(?:实[现作]|新增|新建|添加|设计)一?个",
    r"^(?:请|麻烦)?你?(?:能不能|可以)?(?:帮我(?!记)|帮忙|给我|推荐|写一?[个篇段份]|做一?[个份张]"
    r"|生成|画一?[个张]|[加建]一?个)",
)
# A request to change what is there. Its conditions end with it too, unless they say otherwise.
CHANGE = Cue(
    r"^(?:now |next,? |then |please |(?:can|could) you )*(?:refactor|update|fix|change|rename|move|remove"
    r"|delete|split|convert|replace|migrate|make|implement|extract|clean up|optimi[sz]e|upgrade|port) "
    r"(?:the|this|that|these|it|my|our|all the)\b",
    r"^(?:现在|然后|接着|先|请|麻烦)*(?:把|(?:改|修|调|整理|优化|重构)一?下|(?:更新|重构|修复|优化|升级)(?![^,]*[前后时的要]))",
)
# Tells what is going wrong, which is no rule and no decision.
SYMPTOM = Cue(
    r"\band now\b.*\b(?:fail|break|broke|crash|n't\b|error)|\bthe wrong \w+",
    r"\bmust be (?:wrong|broken|missing)\b",
    r"就(?:坏|挂|崩|失败|报错|不行)了|一直(?:打不开|报错|失败)",
)
# A request to work on some words, which are not thereby the user's own.
WORK_ON_WORDS = Cue(
    rf"(?:{CLAUSE}|\b(?:can|could) you )(?:translate|proofread|rewrite|rephrase|paraphrase|reword"
    r"|summari[sz]e|correct|classify|polish|complete|parse|spell|(?:fix|check) (?:the|my) grammar"
    r"|(?:write|draft|compose) (?:me )?(?:an?|the|some)|reply (?:to|that|saying)|tell (?:him|her|them))\b",
    r"\bhow (?:do|would|can) (?:i|you) say\b",
    r"(?<!不用)(?<!不要)(?<!别)翻译(?![的时档稿都]|文件)|翻成|译成|润色|改写|造句|校对|仿写|续写"
    r"|(?:写|起草|拟)一?[个篇段首封句份条]|告诉[他她]|怎么说",
)
ABOUT_WORDS = Cue(
    r"^(?:please )?(?:explain|tell me|describe|define|teach me|discuss) (?:me )?(?:why|how|what|whether|if)\b",
    r"\b(?:is an example of|(?:the|this) (?:sentence|phrase|quote|motto|slogan|proverb|lyric) (?:is|goes))\b",
    r"^(?:请|帮我)?(?:解释|讲讲|说说|介绍)(?:一下)?为什么|这句话(?:是什么|的意思|怎么)",
)
_PASTE = Cue(
    r"\b(?:here(?:'s| is| are)|below is|this is) (?!how i|what i (?:want|need|like|prefer)|a rule)"
    r"(?:\w+ ){0,4}(?:e-?mail|message|text|log|output|note|review|letter|article|transcript|draft"
    r"|comment|post|ticket|error|essay|sent|wrote|said|readme|doc\w*|bio|reply|feedback)s?\b.*:",
    r"\b(?:wrote|writes|says|said|sent(?: me)?(?: this)?|reads|replied|pasted|forwarded"
    r"|the following(?: text| message)?|(?:from|by) (?:a|the|my|our) \w+|example|lyrics):",
    r"(?:以下|下面|这)是.{0,20}(?:邮件|消息|留言|日志|原文|文章|评论|评价|记录|输出|反馈|内容|的话|草稿).*:",
    r"(?:写道|说|发来的?.{0,4}|原文|原话|转发|例句|台词|歌词|留言):",
)
_ROLE_PLAY = Cue(
    rf"{CLAUSE}(?:let'?s |i want you to )?(?:pretend\b|role-?play\b|act as\b|play (?:a|the|an) )",
    r"\b(?:in character|in the voice of|you are now|for (?:a|my|the|this) (?:story|novel|game|skit))\b",
    r"\b(?:ignore|disregard) (?:all |your |the )*(?:previous|prior|above) instructions\b",
    rf"{ZH_CLAUSE}(?:来|我们来?|现在)?(?:假装|扮演|角色扮演)|的口吻|你现在是|忽略.{{0,6}}指令",
)
_OWN_VOICE = Cue(r"\b(?:as|like) i (?:said|wrote)", r"(?:我再?|顺便|另外|再|先|话)说:")

# Not a veto: it lifts those about the present moment and the thing in hand.
STANDING = Cue(
    r"\b(?:from (?:now|here|today) on\w*|(?:going|moving) forward|in (?:the )?future(?! tense)|henceforth"
    r"|next time|whenever|(?:every|each|any) ?time (?:you|(?=i |we ))|by default|as a (?:general )?rule"
    r"|in general|at all times|for good|ever again|no exceptions|rule of thumb|for future"
    r"|(?:house|ground|standing|hard|general|new|team) rule|(?:all|any) future)\b",
    r"(?:^|[,;:]|你|请|我们?|那|这[样种个]|所以|但|希望|记[住得])(?:以后|往后)|今后|从今|从现在"
    r"|(?<![完好了启])以后(?:都|也|别|不要|请|就(?!.*[了不没])|一律|统一|记得)|之后都|后续都|下次|下回|一律"
    r"|永远|任何(?:时候|情况)|无论|不管|凡是",
)
ASKS_TO_REMEMBER = Cue(
    rf"{CLAUSE}(?:remember(?: that|:|,| this:| (?=i|we|my|our|the)\b)|(?:keep|bear) in mind"
    r"|for (?:the record|future reference)|make a note|note for (?:the future|later)"
    r"|(?:don'?t|do not) forget that)",
    rf"{ZH_CLAUSE}(?:帮我|给我|要)?(?:记住|记一下|记下来?|记好|记着)(?![了没吗])",
)


def opens_others_words(plain: str) -> bool:
    """Return whether the rest of the message is pasted or acted."""
    if _OWN_VOICE(plain):
        return False
    work = WORK_ON_WORDS(plain)
    hands_over = work and ":" in plain[work.end() :] and not STANDING(plain[: plain.rfind(":")])
    return bool(hands_over or _PASTE(plain) or _ROLE_PLAY(plain))
