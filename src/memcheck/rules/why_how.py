"""why-how: a feedback or project topic that lacks its Why or its How to apply."""

from collections.abc import Iterator

from memcheck.language.why_how import find_labels
from memcheck.phrase import Phrase
from memcheck.rules.base import Context, Finding
from memcheck.store.document import Document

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


def why_how(document: Document, context: Context) -> Iterator[Finding]:
    frontmatter = document.frontmatter
    if frontmatter is None or frontmatter.type not in ("feedback", "project"):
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
