"""A new entry from what an agent gives, and the file that it belongs in."""

import re
from collections import Counter
from collections.abc import Iterable

from memcheck.errors import MemcheckError
from memcheck.markdown.outline import is_rule, outline
from memcheck.phrase import Excerpt, Phrase
from memcheck.shared.pages import EntryText, Page, block_of, family_of
from memcheck.store.shared import SHARED_NAMES, Retraction, title_key
from memcheck.text.tokens import fold

# A heading, a stamp, a retraction, or an open fence or comment that would swallow later entries.
_STRUCTURE = (
    r"(?i)\s*+(?:#{1,6}(?:\s|$|[\[【［])|[_*]+(?:更新|updated)\s*[:：]"
    r"|(?:[-*+]\s+)?(?:`{3,}+(?![^`]*`)|~{3})|<!--|Retracted 已撤回)"
)
# English cues are matched from the start of a word.
_CUES = {
    "USER": "user owner prefer habit like dislike hate favou?rite communicat personal family birthday "
    "diet tone 主人 用户 偏好 习惯 喜欢 讨厌 沟通 作息 家人 生日 饮食 称呼 口味",
    "RULES": "rule polic never always must forbid prohibit safety approv "
    "规则 铁律 禁止 严禁 必须 不得 不准 不要 红线 安全 规范 原则",
    "TOOLS": "tool script command config setting cli\\b alias device printer "
    "工具 脚本 命令 指令 配置 设置 设备",
    "KNOWLEDGE": "knowledge lesson pitfall gotcha tip\\b practice learn bug fix workaround "
    "知识 踩坑 经验 教训 技巧 实践 用法 排查",
}
_CATEGORY_WEIGHT, _TITLE_WEIGHT = 10, 2

BAD_HEADING = Phrase(
    '"[{category}] {title}" cannot be a heading. Give a category without brackets and a title, '
    "each one line of plain text.",
    "“[{category}] {title}”不能作为标题行。分类不能含方括号，分类和标题都必须是一行普通文字。",
)
NO_TEXT = Phrase(
    "The entry has no text. Give it as the last argument or on standard input.",
    "条目没有内容。请把内容作为最后一个参数，或从标准输入传入。",
)


def compose(category: str, title: str, text: str, stamp: str) -> EntryText:
    category = re.sub(r"^[\[【［](.*)[\]】］]$", r"\1", category.strip()).strip()
    title = title.strip()
    body = _inert("\n".join(line.rstrip() for line in text.splitlines()).strip("\n"))
    if not body.strip():
        raise MemcheckError(NO_TEXT)
    heading = f"## [{category}] {title}"
    blocks = Page.parse(f"{heading}\n\n{body}\n\n{stamp}").blocks
    reads_back = [(block.entry.category, block.entry.title) for block in blocks]
    is_one_line = len(heading.splitlines()) == 1
    if not (category and title and is_one_line and reads_back == [(category, title)]):
        raise MemcheckError(BAD_HEADING(category=Excerpt(category), title=Excerpt(title)))
    return blocks[0]


def retracted(block: EntryText, retraction: Retraction, stamp: str) -> EntryText:
    """Return an entry with its heading as it was, and the retraction in the place of its text."""
    heading = block.text.partition("\n")[0]
    return block_of(f"{heading}\n\n{retraction.line}\n\n{stamp}{block.after_stamp}")


def _inert(text: str) -> str:
    """Put a backslash before each line that would read as the file's own structure."""
    lines = text.split("\n")
    while True:
        prose = outline("\n".join(lines)).prose
        live = (at for at, line in enumerate(prose) if is_rule(line) or re.match(_STRUCTURE, line))
        if (at := next(live, None)) is None:
            return "\n".join(lines)
        start = len(prose[at]) - len(prose[at].lstrip())
        lines[at] = f"{lines[at][:start]}\\{lines[at][start:]}"


def choose_family(known: Iterable[tuple[str, EntryText]], block: EntryText) -> str:
    """Return the family that has the category, else that its words suggest, else KNOWLEDGE."""
    entry = block.entry
    category = title_key(entry.category)
    if category.upper() in SHARED_NAMES:
        return category.upper()
    holders = Counter(
        family_of(path) for path, other in known if title_key(other.entry.category) == category
    )
    fields = ((category, _CATEGORY_WEIGHT), (entry.title, _TITLE_WEIGHT), (entry.body, 1))

    def score(family: str) -> tuple[int, bool]:
        cues = "|".join(
            rf"(?<![a-z]){cue}" if cue.isascii() else cue for cue in _CUES[family].split()
        )
        hits = sum(weight * len(set(re.findall(cues, fold(text)))) for text, weight in fields)
        return hits, family == "KNOWLEDGE"

    # Rules are always loaded, so one "never" must not make rules of all its category.
    if not score("RULES")[0]:
        holders.pop("RULES", None)
    return holders.most_common(1)[0][0] if holders else max(SHARED_NAMES, key=score)
