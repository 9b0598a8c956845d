"""frontmatter-syntax, frontmatter-schema and why-how: the form of a topic."""

import re
from collections.abc import Iterator, Sequence

from memcheck.language.why_how import find_labels
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Context, Finding
from memcheck.store.document import Document
from memcheck.store.fields import Fault
from memcheck.store.frontmatter import LIMIT_FAULTS, TYPES, Frontmatter

_QUOTE = Phrase(
    'Put the whole value in double quotes, as in description: "Mirror: rinse only, see #27".',
    '给整个值加上英文双引号，例如 description: "镜片: 只冲洗，见 #27"。',
)
_FAULTS = {
    "unclosed": (
        Phrase("The frontmatter is never closed.", "frontmatter 没有结束。"),
        Phrase('Add a line "---" after its last field.', "在最后一个字段之后加一行“---”。"),
    ),
    "yaml": (
        Phrase(
            "The frontmatter is not valid YAML: {detail}.",
            "frontmatter 不是合法的 YAML：{detail}。",
        ),
        _QUOTE,
    ),
    "mapping": (
        Phrase("The frontmatter is not a list of fields.", "frontmatter 不是一组字段。"),
        Phrase(
            'Write each field as "key: value", with an ASCII colon and a space.',
            "每个字段写成“key: value”，用英文冒号，后面加一个空格。",
        ),
    ),
    "repeated": (
        Phrase(
            'The key "{key}" is there twice, and YAML keeps only the last.',
            "字段“{key}”出现了两次，YAML 只会保留最后一个。",
        ),
        Phrase("Merge the two into one.", "把两处合并成一处。"),
    ),
    "cut": (
        Phrase(
            'YAML cuts "{key}" at " #" and takes the rest for a comment.',
            "YAML 会在“ #”处截断“{key}”，把后面的文字当成注释。",
        ),
        _QUOTE,
    ),
}

NO_TABS = Phrase(
    "Take out the tab that starts a line. YAML indents with spaces only.",
    "请删掉行首的制表符。YAML 只能用空格缩进。",
)
NO_FRONTMATTER = Phrase("This topic has no frontmatter.", "这个主题文件没有 frontmatter。")
ADD_FRONTMATTER = Phrase(
    'Start the file with "---", a line for each of {keys}, and another "---".',
    "在文件开头写上“---”，接着为 {keys} 各写一行，再写一行“---”。",
)
MISSING = Phrase('The frontmatter has no "{key}".', "frontmatter 缺少“{key}”。")
EMPTY = Phrase('The field "{key}" is empty or is not text.', "字段“{key}”是空的，或者不是文本。")
UNKNOWN_TYPE = Phrase('"{type}" is not a memory type.', "“{type}”不是记忆类型。")
_FILL = {
    "name": Phrase(
        'Give it a line "name: " with a short title.', "写一行“name: ”，后面是简短的标题。"
    ),
    "description": Phrase(
        'Give it a line "description: " with one sentence on when the entry matters.',
        "写一行“description: ”，用一句话说明这条记忆何时有用。",
    ),
    "type": Phrase(
        'Give it a line "type: " with user, feedback, project or reference.',
        "写一行“type: ”，取值为 user、feedback、project 或 reference。",
    ),
}
BAD_TRIGGERS = Phrase('"triggers" is not a list of strings.', "“triggers”不是字符串列表。")
LIST_TRIGGERS = Phrase(
    "Write it as triggers: [first, second].", "请写成 triggers: [first, second]。"
)
_LACKS = {
    ("why", "how"): (
        Phrase(
            "This {type} entry gives neither a reason nor when it applies.",
            "这条 {type} 记忆既没有写原因，也没有写何时适用。",
        ),
        Phrase(
            'Add a line that starts with "**Why:**" and one that starts with "**How to apply:**".',
            "加上以“**Why:**”（或“**原因：**”）和“**How to apply:**”（或“**如何应用：**”）开头的两行。",
        ),
    ),
    ("why",): (
        Phrase(
            "This {type} entry says when it applies but gives no reason.",
            "这条 {type} 记忆写了何时适用，但没有写原因。",
        ),
        Phrase(
            'Add a line that starts with "**Why:**".', "加上以“**Why:**”或“**原因：**”开头的一行。"
        ),
    ),
    ("how",): (
        Phrase(
            "This {type} entry gives a reason but not when it applies.",
            "这条 {type} 记忆写了原因，但没有写何时适用。",
        ),
        Phrase(
            'Add a line that starts with "**How to apply:**".',
            "加上以“**How to apply:**”或“**如何应用：**”开头的一行。",
        ),
    ),
}
FILL_LABEL = Phrase(
    "The label is there: write its text after it.", "标签已经有了，请在它后面写上内容。"
)


def syntax(document: Document, context: Context) -> Iterator[Finding]:
    found = document.frontmatter
    if found is None or not found.faults:
        return
    asked = context.tree.host_of(document.path).fields
    # Only the hosts with types are known to read it as YAML, and so to lose what it says.
    is_optional = "type" not in asked
    # Where none is asked for, a first `---` may be a horizontal rule.
    for fault in found.faults if found.fields or asked else ():
        if fault.kind not in LIMIT_FAULTS:
            message = _FAULTS[fault.kind][0](key=Excerpt(fault.key), detail=fault.detail)
            keys = (f"{fault.kind} {fault.key}", "")
            at = Finding(document.path, fault.line, message, _hint(fault, document), fault.column)
            yield at._replace(keys=keys, whole_file=True, warning_only=is_optional)


def _hint(fault: Fault, document: Document) -> Phrase:
    head = "\n".join(document.lines[: document.body_line - 1])
    if fault.kind == "yaml" and re.search(r"(?m)^ *\t", head):
        return NO_TABS
    wrong_colon = fault.kind == "yaml" and re.search(r"(?m)^\w+(?:：|:\S)", head)
    return _FAULTS["mapping" if wrong_colon else fault.kind][1]


def schema(document: Document, context: Context) -> Iterator[Finding]:
    found, asked = document.frontmatter, context.tree.host_of(document.path).fields
    if found is None and asked:
        hint = ADD_FRONTMATTER(keys=list(asked))
        yield Finding(document.path, 1, NO_FRONTMATTER, hint, whole_file=True)
    for key, line, message, hint in _schema_faults(found or Frontmatter({}, 0, 1), asked):
        masked = found is None or bool(found.faults)
        yield Finding(
            document.path, line, message, hint, keys=(key,), whole_file=True, masked=masked
        )


def _may_be_slugged(frontmatter: Frontmatter) -> bool:
    """Return whether Claude Code may have emptied the name: it keeps only a name's ASCII."""
    letters = filter(str.isalpha, frontmatter.text("description"))
    return frontmatter.text("node_type") == "memory" and not all(map(str.isascii, letters))


def _schema_faults(
    frontmatter: Frontmatter, asked: Sequence[str]
) -> Iterator[tuple[str, int, Phrase, Phrase]]:
    for key in asked:
        hint = _FILL[key]
        if (field := frontmatter.field(key)) is None:
            yield key, 1, MISSING(key=key), hint
        elif not (text := frontmatter.text(key)):
            if not (key == "name" and _may_be_slugged(frontmatter)):
                yield key, field.line, EMPTY(key=key), hint
        elif key == "type" and frontmatter.type not in TYPES:
            yield key, field.line, UNKNOWN_TYPE(type=Excerpt(text)), hint
    triggers = frontmatter.field("triggers")
    if triggers and triggers.value and "type" in asked:
        listed = isinstance(triggers.value, list)
        if not listed or len(frontmatter.triggers) < len(triggers.value):
            yield "triggers", triggers.line, BAD_TRIGGERS, LIST_TRIGGERS


def why_how(document: Document, context: Context) -> Iterator[Finding]:
    frontmatter = document.frontmatter
    if frontmatter is None or frontmatter.type not in ("feedback", "project"):
        return
    if "type" not in context.tree.host_of(document.path).fields:
        return
    labels = find_labels(document.lines, document.outline, document.body_line)
    written: set[str] = {label for label, found in labels.items() if found.text}
    lacking = tuple(label for label in ("why", "how") if label not in written)
    if not lacking:
        return
    message, hint = _LACKS[lacking]
    empty = [found.line for found in labels.values() if not found.text]
    body = document.body
    first_text = document.body_line + body.count("\n", 0, len(body) - len(body.lstrip()))
    yield Finding(
        document.path,
        min(empty, default=min(first_text, document.line_count)),
        message(type=frontmatter.type),
        FILL_LABEL if len(empty) == len(lacking) else hint,
        whole_file=True,
    )
