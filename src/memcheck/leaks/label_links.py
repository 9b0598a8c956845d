"""The words between a label and a value, in English and Chinese: do they link the two?"""

from enum import IntEnum
from functools import lru_cache

from memcheck.leaks.scan_text import regex

DECORATION = str.maketrans(dict.fromkeys("👉_*`\"'“”‘’「」『』《》【】[]<\\", " "))
ASIDE = r"(?<![:=|])(?<![:=|] )(?<![:=|]  )[(（](?!redacted)[^()（）]{0,40}[)）]"
SIGNS = " \t:=>-—–→⇒➜~)）"

CHANGE = (
    r"(?:chang|updat|rotat|switch|revert|default|renew|regenerat|replac)"
    r"(?:e|es|ed|s|ing)?|(?:re)?set"
)
ADVERBS = (
    r"(?:(?:is|was|are|were|s|has|have|had|been|got|will|should|must|be|now|still|just|also|currently"
    r"|actually|always|simply|then|back|again|already|temporarily|today|yesterday|recently|literally"
    r"|probably|both|all|apparently|indeed|this|here|value|below|as follows|the following) ){0,4}"
)
WHOSE = (
    r"(?:(?:for|of|on|at|in|to|from|used|that|which|she|he|i|we|they|you|there|(?:\w+ ){1,2}"
    r"(?:gave|sent|shared|chose|uses|provided))\b(?:[^.,;!?:|]|[.:]\w){0,70}? )?"
)
SAYS = (
    r"(?:is|was|are|s|be|now|still|remains|stays|became|becomes|equals|reads|being"
    rf"|(?:{CHANGE}) (?:\w+ )?(?:from|(?:from \S+ )?(?:to|as|with))) "
)
TYPE_IT = r"(?:prompt ?)?[,:;]? ?(?:just |then )?(?:enter|type(?: in)?|use|try|paste) "
# Any other words may lead to the value too, if they end in a link and bring in no new subject.
LINK = r"(?:\b(?:is|was|now|being|be)|^of|[:→是为成即]|[成为]了|了[,，]) ?$"
OTHER_SUBJECT = (
    r"(?:(?<![a-z])(?:\w*ids?|name|named|commit|hash|sha\d*|fingerprint|checksum|digest|version|path"
    r"|file|ticket|branch|item|entry|request|trace|see|prefix|length|format|user|username|account"
    r"|login|owner|by|host|server|ssid|network|hint|ref|job|build|run|tag|fix|pr|model|address|mint"
    r"|project|table|folder|bucket|etag|md5|jti|arn|number|code|error|session|label|alias|contact)"
    r"|文件|单|号|用户|版本|服务|提示|[^密]码|名|名称|名字|表|时间|日期|分支|提交|地址|指纹|哈希值?|人"
    r"|脚本|字段|变量|路径|目录|接口|条目|项目|模型|前缀|任务|主机|策略|算法|工具|管理器|会话|记录|标识)"
    r"[ :]*(?:is|was|是|为)?[ :=]*$"
)

# In "the password for the admin account is", the account only says whose password it is.
OWNED_BY = r"^(?:for|of|on|to) (?!.*(?: is | was |[,;]|\. ))"

# Chinese needs no spaces, so its links are told by their characters, all of them function words.
CHINESE_LINK = frozenset(
    "已经现在目前还就都也统一暂时默认依然仍旧被刚才先我们他她你要应该直同样则均是为改成回修设置定换"
    "重更新变的用填写输入叫如下了给把临初始后来今昨天早上晚"
    "请记住值即这个好像其实又再替轮发分别別约变更预化调整恢复见着著 ,，:"
)
CHINESE_ENDINGS = "(?:[是为成回用填写叫即定]|[成为回]了|用[着著]|输入|默认)$"


class LabelLink(IntEnum):
    """How firmly the words around a value say that it is the secret."""

    NONE = 0
    NEAR = 1  # the password, which I keep forgetting: X
    BESIDE = 2  # password X
    SAID = 3  # the password is X
    ASSIGNED = 4  # password: X


@lru_cache(maxsize=1024)
def link_of(gap: str, changing: bool = False) -> LabelLink:
    """Return the link that `gap` makes. `changing`: a verb like "reset" precedes the label."""
    if gap in ("-", ")", "]"):  # one slug, or one expression
        return LabelLink.NONE
    words = gap.translate(DECORATION)
    if "(" in words or "（" in words:
        words = regex(ASIDE).sub(" ", words)
    words = " ".join(words.split())
    if not words.strip("(（，"):
        return LabelLink.BESIDE
    if not words.strip(SIGNS):
        return LabelLink.ASSIGNED if ":" in words or "=" in words else LabelLink.SAID
    if words == "|":
        return LabelLink.SAID
    bare = words.rstrip(SIGNS + ",，")
    signed = words.rstrip(",，") != bare
    if bare.isascii():
        link = _english_link(f"{bare} ", signed, changing)
    else:
        link = _chinese_link(regex(r"[从從由] ?[!-~]+").sub("", bare), signed)
    is_apart = not regex(r"[_/-]|\.\w").match(gap)  # else the label is part of a name
    if not link and is_apart and regex(LINK).search(words[-8:]):
        link = LabelLink.NEAR
    is_other = link and not bare.endswith(" to") and names_other(words)
    return LabelLink.NONE if is_other and not regex(OWNED_BY).search(words) else link


def names_other(words: str) -> bool:
    """Return whether the words end by naming something that is no secret, like a user or an id."""
    return bool(regex(OTHER_SUBJECT).search(words[-30:].rstrip(" *`\"'")))


def _english_link(words: str, signed: bool, changing: bool) -> LabelLink:
    if changing and regex(rf"{WHOSE}(?:back )?(?:to|as|with|from) ").fullmatch(words):
        return LabelLink.SAID
    ending = rf"(?:(?:{CHANGE}) )?{ADVERBS}" if signed else SAYS + ADVERBS
    if regex(TYPE_IT).fullmatch(words):
        return LabelLink.NEAR if words.endswith(("use ", "try ")) else LabelLink.BESIDE
    words = regex(r"^, (?:(?:which|it) (?:[\w ]{1,30}, )?)").sub("", words)
    return LabelLink.SAID if regex(WHOSE + ADVERBS + ending).fullmatch(words) else LabelLink.NONE


def _chinese_link(words: str, signed: bool) -> LabelLink:
    if CHINESE_LINK.issuperset(words) and (signed or regex(CHINESE_ENDINGS).search(words)):
        return LabelLink.SAID if words.endswith("用") else LabelLink.ASSIGNED
    return LabelLink.NONE


def speaks_of_change(before: str) -> bool:
    return bool(regex(rf"\b(?:{CHANGE})\b").search(before))
