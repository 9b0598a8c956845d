"""Whether a statement that only its wording has sorted will still matter in a month.

"Finished", "chose" and "turns out" are said of errands and small talk as often as of work. So a
statement must be the writer's own, outlast its day, and name something besides the cue.
"""

import re
from functools import cache

from memcheck.language.cues.kinds import Kind
from memcheck.text.chinese import has_han
from memcheck.text.tokens import fold, stem, terms

_HEARSAY = (
    r"^(?:(?:i|we) )?(?:read|saw|heard|watched|came across|skimmed)\b|\baccording to\b"
    r"|\b(?:article|post|video|podcast|news|tweet|story) (?:on|about|says?|said|saying)\b"
    r"|\b(?:someone else|another (?:team|company)|a competitor)\b"
    r"|听说|据说|据报道|^[看读][了到].{0,12}(?:文章|新闻|视频|帖子|报道)|别人|人家|隔壁|竞品"
)
# What an assistant does every day, and the upkeep of its own memory.
_ERRAND = (
    r"\b(?:briefing|digest|inbox|weather|forecast|reminders?|heartbeat|standup|compact(?:ed|ion)"
    r"|(?:daily|morning|evening|nightly|weekly|routine|usual|today's) (?:\w+ )?(?:check|summary|report"
    r"|note|log|review|update|sweep|backup|run|post)s?|memory (?:maintenance|flush|review|files?)"
    r"|(?:reading|reviewing|checking|catching up|answering|replying))\b"
    r"|[早晚日简播]报|(?:新闻|天气|摘要|消息).{0,2}(?:推送|发送)|的提醒|未读|例行|巡检|心跳"
    r"|(?:今[天日]|每日|当天)的?.{0,2}(?:日志|笔记|总结|记录|摘要|检查)|记忆(?:整理|维护)|整理记忆"
)
_BUILDS = (
    r"\b(?:implemented|automated|launched|shipped|script|cron|bot|service|feature|page|app|api"
    r"|pipeline|skill|integration)\b|实现|开发|上线|脚本|自动|功能|机器人|系统|页面|接口|服务"
)
_OF_THE_DAY = (
    r"\b(?:today|tonight|this (?:morning|afternoon|evening|time)|for now|at the moment)\b"
    r"|今[天晚早日]|中午|晚上|这次|暂时|暂且|刚才"
)
_MARKED_OUT = (
    r"\b(?:milestones?|incidents?|outage|important|remember|from now on|cancell?ed|deadline)\b"
    r"|里程碑|事故|故障|重要|记住|从今以后|截止|⭐"
)
_NOTHING_HAPPENED = (
    r"\b(?:nothing|no|not)\b.{0,12}\b(?:important|incidents?)"
    r"|(?:没有?|无|未|不)(?:什么)?(?:重要|故障|事故)"
)

_LEISURE = (
    r"\b(?:movie|film|song|joke|poem|meme|restaurants?|pizza|takeaway|takeout|lunch|dinner|breakfast"
    r"|nap|asleep|mood|tired|funny|quiet|stay (?:in|home))\b"
    r"|电影|首歌|笑话|散步|逛街|外卖|奶茶|[午晚早][饭餐]|吃|喝|睡|心情|安静|在线|闲聊"
)
_LASTING = (
    r"\b(?:always|never|every|each|only|from now on|going forward|default|policy|rule|because|since"
    r"|instead|rather than|over|must|next time|prefers?|hates)\b"
    r"|以后|今后|一律|统一|每[天次周月]|总是|默认|因为|必须|否则|不然|下次|习惯|偏好|不喜欢|讨厌|改[用为成]"
)
# Picking is a decision when it is of something with a name, or for a purpose.
_PICKED = r"\b(?:chose|picked|went with|opted for)\b|选择?了"
_PURPOSE = r"\b(?:for|as)\b|[,;(]|作为|用[于来]|做|方案$"
_LIKES_THIS_ONE = (
    r"\b(?:likes?|loves?) (?:the|this|that|my|our)(?: \w+){1,3}\W*$|喜欢(?:[这那]|\W*$)"
)
_REMARK = (
    r"^(?:otherwise|always (?:nice|good|fun|great|a)|never (?:a|been|seen))\b"
    r"|^(?:i )?(?:reali[sz]ed|noticed) (?:that )?i (?:had|was)\b|[今明后]天.{0,2}(?:[雨雪]|降温)"
)

# Cues, and words that could be said of anything.
_LIGHT_WORDS = """
decided decision chose picked agreed opted settled went go going finished completed complete done
implemented created built wrote written fixed deployed installed delivered submitted configured set
turns turned realized realised noticed discovered found learned learnt need needs remember follow
like likes love loves prefer prefers want wants asked said told tell ask talk think look check see
wait try keep make get take bother continue work test run update change fix task job thing stuff
issue problem bug typo error feature item step part option one first second third last next other
rest approach way idea plan draft version file note list request question answer reply message
today tomorrow yesterday later soon now again already still just finally really actually also more
bit lot little small quick minor few several all everything nothing something anything fine good
great nice ok okay right wrong helpful careful easy simple successfully monday tuesday wednesday
thursday friday saturday sunday day morning afternoon evening time user him her he she out up not no
"""
_LIGHT_HAN = (
    r"决定|选择|采用|完成|完毕|实现|创建|搞定|发现|原来|注意|意识到|学到|需要|记得|跟进|喜欢|确认"
    r"|任务|工作|事情|东西|问题|功能|修改|修复|更新|测试|处理|文件|内容|部分|方案|选项|办法|要求|情况"
    r"|今天|明天|昨天|最后|最终|继续|已经|其实|所有|全部|一下|一些|观察|考虑|看错|顺利|不错|什么"
    r"|用户|老板|成功|终于|基本|相关|[一二三两几第个这那的了是在有没不还再先就都也很挺把按我你他她它们"
    r"想看说等试做好多少小要吧啊]"
)
# In words, of which a Chinese one has about two characters.
_FEWEST_WORDS: dict[Kind, int] = {"lessons": 2}
_A_FULL_LESSON = 5


def rejection_reason(text: str, kind: Kind) -> str:
    """Return why a statement is not worth keeping, as a key of `filters.REASONS`, or ""."""
    folded = fold(text)

    def has(pattern: str) -> bool:
        return re.search(pattern, folded) is not None

    if kind in ("decisions", "progress") and has(_HEARSAY):
        return "hearsay"
    if kind == "progress" and is_errand(folded):
        return "heartbeat"
    if _substance(folded) < _FEWEST_WORDS.get(kind, 1):
        return "vague"
    if has(_REMARK):
        return "passing"
    if has(_LASTING) or kind == "todos":
        return ""
    names_something = re.search(r"(?<=.)(?<![.!?] )\b[A-Z]\w|(?<=[^\x00-\x7f])[A-Za-z]", text)
    is_passing = {
        "decisions": has(_LEISURE)
        or (not names_something and (has(_OF_THE_DAY) or (has(_PICKED) and not has(_PURPOSE)))),
        "progress": has(_LEISURE) and not has(_BUILDS),
        "preferences": has(_LIKES_THIS_ONE) or has(_OF_THE_DAY),
        "lessons": has(f"{_LEISURE}|{_OF_THE_DAY}") and _substance(folded) < _A_FULL_LESSON,
    }
    return "passing" if is_passing[kind] else ""


def is_errand(folded: str) -> bool:
    """Return whether it tells of an errand. Building what runs an errand is not one."""
    return bool(re.search(_ERRAND, folded)) and not re.search(_BUILDS, folded)


def _substance(folded: str) -> float:
    """Count the words that say what a statement is about."""
    left = set(terms(re.sub(_LIGHT_HAN, " ", folded))) - _light_stems()
    characters = sum(len(term) == 1 and has_han(term) for term in left)
    return characters / 2 + sum(len(term) > 1 and not has_han(term) for term in left)


@cache
def _light_stems() -> frozenset[str]:
    return frozenset(map(stem, _LIGHT_WORDS.split()))


def is_marked_out(folded: str) -> bool:
    """Return whether it tells of an incident or a deadline, or says itself that it matters."""
    is_marked = re.search(_MARKED_OUT, folded, re.ASCII) is not None
    return is_marked and not re.search(_NOTHING_HAPPENED, folded)
