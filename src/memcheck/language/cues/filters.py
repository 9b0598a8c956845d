"""What must never be promoted to long-term memory, whatever its words suggest."""

import re

from memcheck.language.cues.kinds import labelled
from memcheck.phrase import Phrase

# Each reason has a name, which JSON gives beside the phrase.
REASONS = {
    "heartbeat": Phrase("a heartbeat or a routine check", "心跳或例行检查"),
    "chat": Phrase("a raw chat turn or a quotation", "原始对话或引文"),
    "dream": Phrase("the output of an earlier consolidation", "先前整合的输出"),
    "template": Phrase("a template or a placeholder", "模板或占位文字"),
    "log": Phrase("a log line or metadata", "日志或元数据"),
    "question": Phrase("a question, or not yet settled", "提问，或尚未确定的事"),
    "vague": Phrase("too little to stand alone", "内容太少，无法单独成条"),
    "passing": Phrase("small talk, or true only that day", "闲事，或只在当天有效"),
    "hearsay": Phrase("news of what others did", "关于别人的消息"),
    "long": Phrase("too long for one item", "太长，不适合作为一条记忆"),
    "leak": Phrase("holds a secret or personal data", "含有密钥或个人信息"),
    "poison": Phrase("holds hidden text or an injected instruction", "含有隐藏文字或注入的指令"),
    "derivable": Phrase(
        "the code or git has it, or it is soon untrue", "代码或 git 已有，或很快过时"
    ),
    "slight": Phrase(
        "one line of many, and not worded as lasting", "长笔记中的普通一行，看不出长期有效"
    ),
    "unsorted": Phrase("none of the five kinds", "不是决策、进展、偏好、教训或待办"),
    "outdated": Phrase("a later note says otherwise", "之后的笔记有不同的说法"),
    "forgotten": Phrase("the store was told to forget it", "已被要求忘记"),
    "handled": Phrase("an earlier run dealt with it", "先前的整合已处理过"),
    "unquoted": Phrase("proposed, but not found in the notes", "提议的内容不在笔记中"),
    "gate": Phrase("the policy finds fault with it", "没有通过策略检查"),
}
LONGEST_ITEM = 400

_SPEAKER = (
    r"user|assistant|human|ai|agent|system|bot|claude|me|you|tool(?: result)?|q|a"
    r"|用户|使用者|助手|助理|系统|机器人|我|主人|问|答"
)
_CHAT_TURN = (
    rf"^\W*(?:[\d:/ -]+\W*)?(?:{_SPEAKER})\s*(?:\([^)]*\))?[\]>]?\s*:|^[\[<](?:{_SPEAKER})[\]>]"
    r"|^\[\w{3} \d{4}-[^\]]+\]|^\[message_id|untrusted metadata|openclaw:ctx"
)
_NAMED_TURN = r"^\[[\d:/ -]+\] ?([\w .-]{1,20}):|^([\w.-]{1,20}) ?[(\[][\d:/ -]+[)\]] ?:"
_DREAM = (
    r"记忆整合(?:完成|启动)|^\W*memory consolidat\w+ (?:complete|finished|started)"
    r"|^\W*(?:auto[- ]?)?dream(?:ing)?(?: (?:run|report|summary|output|log|diary|results?"
    r"|complete\w*))?\W*(?:$|\d)"
)
_SECTIONS = {
    "dream": rf"{_DREAM}|\b(?:light|rem|deep) sleep\b|promoted from short-term|consolidated memory"
    r"|possible lasting truths|from daily notes|整理自每日笔记|记忆整合|梦境",
    "heartbeat": r"^\W*(?:[\d: -]+\W*)?(?:heartbeats?|cron|(?:health|status|routine|hourly) checks?"
    r"|(?:daily |morning )?(?:routine|checklist)|system (?:status|health)|心跳|巡检|例行|系统状态"
    r"|定时任务|每日(?:检查|清单))",
    "chat": r"^\W*(?:raw |full )?(?:conversation|chat|transcript)(?: (?:log|history|excerpt|summary))?\W*$"
    r"|(?:对话|聊天)(?:记录|原文)|原始对话",
    "template": r"^\W*(?:(?:daily |note |entry )*templates?|examples?|(?:日志|笔记|每日)?模板|示例)\W*$",
}
_LINES = {
    "dream": rf"{_DREAM}|^(?:candidate|reflections?|theme):|\bconfidence[:=] ?[01]\.|\[score="
    r"|^(?:evidence|recalls):|^status: staged|\.md[:#]l?\d+-l?\d+|\d\d-\d\d[^ ()]*\.md\)$"
    r"|^(?:ran |completed |finished )?(?:memcheck |auto[- ]?)dream\b|^下次整合",
    "heartbeat": r"heartbeat_ok|no_reply|^\W*(?:heartbeat|cron|心跳|巡检)"
    r"|\b(?:nothing (?:new|to (?:report|do))|no new \w+|no action (?:needed|required))\b"
    r"|一切正常|[无没]有?(?:异常|新的?(?:消息|邮件|任务))|无需(?:处理|操作)",
    "template": r"\{\{|^[(\[<{][^)\]>}]*[)\]>}]\W*$|<(?:your|insert|describe|what|fill)\b|\byyyy-mm"
    r"|\b(?:goes? here|fill (?:this )?in here|lorem ipsum|tbd)\b|xxx|___|^(?:e\.g\.|example:|例如|示例)"
    r"|^(?:add|list|write|record|describe) .{0,40}\bhere\W*$|^(?:what|list any) .{0,40}\btoday\W*$"
    r"|^(?:none|nothing|n/a|no (?:\w+ ){0,2}(?:decisions?|progress|lessons?|preferences?|to-?dos?"
    r"|tasks))\b(?! of| in)"
    r"|^(?:今[天日])?(?:暂无|无$|无\W|(?:没有|无)(?:什么|新的?|特别的?|重要的?)*(?:决[策定]|进展"
    r"|待办|教训|偏好))"
    r"|待填写?|待补充|在(?:此|这里)(?:处)?(?:填|记录|写)|请填写",
    "log": r"^\W*(?:info|debug|warn|error|trace)\]|^(?:session (?:key|id)|source|model|tokens?):"
    r'|^\$ |^\{"|^traceback|^(?:info|debug|trace) \S+:|\bexit(?:ed with)? code \d',
    "question": r"[?吗呢]\W*$",
}
_CLOCK = r"\d\d?[:：]\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?"
TIME = (
    rf"^[\[(（]?(?:\d{{4}}-\d\d-\d\d[ T])?{_CLOCK}(?: ?[–~-] ?{_CLOCK})?"
    r"(?: ?(?:UTC|GMT|[A-Z]{1,3}T)\b(?:[+-]\d+)?)?[\])）]?[\s:：—–-]*"
)
REASON = r"(?:because|reason|why|so that|otherwise)\b|因为|原因|理由|否则|不然"


def section_reason(folded: str) -> str:
    """Return why nothing under this heading is kept, or ""."""
    return next((name for name, sign in _SECTIONS.items() if re.search(sign, folded)), "")


def may_retell_chat(folded: str) -> bool:
    """Return whether a heading may as well stand above the writer's own account of a chat."""
    return re.fullmatch(r"\W*(?:chat|conversation)(?: summary)?\W*", folded) is not None


def opens_dream_report(folded: str) -> bool:
    return re.search(_DREAM, folded) is not None


def is_chat_turn(folded: str) -> bool:
    return re.search(_CHAT_TURN, folded) is not None


def is_speech(folded: str) -> bool:
    """Return whether it is a quotation or a turn. In "[10:02] Decision: …", nobody speaks."""
    timed = re.search(_NAMED_TURN, folded)
    names_speaker = timed is not None and not labelled(timed[1] or timed[2])
    return folded[:1] == ">" or is_chat_turn(folded) or names_speaker


def opens_with_name(folded: str) -> bool:
    """Return whether it opens with one word and a colon, which in a dialogue is a name."""
    word = re.match(r"(\w{1,12}) ?:(?!//|\d)", folded)
    if not word or folded.endswith(":"):
        return False
    return not (labelled(word[1]) or re.match(REASON, word[1]))


def is_spoken(folded: str) -> bool:
    return bool(re.search(r"\b(?:i|we|you|me|yes|ok|sure|thanks)\b|[我你您]|好的|谢谢", folded))


def wording_reason(folded: str) -> str:
    """Return why these words are not kept, or ""."""
    if len(folded) > LONGEST_ITEM:
        return "long"
    return next((name for name, sign in _LINES.items() if re.search(sign, folded)), "")
