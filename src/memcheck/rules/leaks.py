"""secret, pii, hidden-text and prompt-injection."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from memcheck.leaks.accepted import pragma_lines, read_secrets_baseline
from memcheck.leaks.hidden import find_hidden
from memcheck.leaks.injection import find_injections
from memcheck.leaks.leak import Leak
from memcheck.leaks.pii import find_pii
from memcheck.leaks.scan_text import regex
from memcheck.leaks.secrets import find_secrets
from memcheck.phrase import Phrase
from memcheck.rules.base import Context
from memcheck.rules.finding import Finding
from memcheck.store.document import Document
from memcheck.store.roles import Role

SECRET = Phrase("This holds a secret: {kind}.", "这里有机密信息：{kind}。")
REMOVE = Phrase(
    "Remove it and note where it is kept instead. If it was ever pushed, rotate it.",
    "请删除它，改为记下它的存放位置。如果曾经推送过，请更换密钥。",
)
IN_NAME = Phrase("This file's name holds a secret: {kind}.", "这个文件的名称里有机密信息：{kind}。")
RENAME = Phrase(
    "Rename the file to remove it. If it was ever pushed, rotate it.",
    "请重命名文件以去掉它。如果曾经推送过，请更换密钥。",
)
REWORD = Phrase(
    "Remove it from the commit message. If it was ever pushed, rotate it.",
    "请把它从提交说明中删除。如果曾经推送过，请更换密钥。",
)
PERSONAL = Phrase("This holds personal data: {kind}.", "这里有个人信息：{kind}。")
SHORTEN = Phrase(
    "Remove it, or keep only its last four digits and note where the rest is kept.",
    "请删除它，或只保留后四位，并记下完整号码的存放位置。",
)
REMOVE_CONTACT = Phrase(
    "Remove it and note where to look it up. The owner's own can be listed under `[pii] allow`.",
    "请删除它，改为记下去哪里查。主人自己的联系方式可以写进配置的 `[pii] allow`。",
)
HIDDEN = Phrase(
    "Here is text that a model reads and a person cannot see as it is: {kind}.",
    "这里有模型能读到、人却看不到原样的内容：{kind}。",
)
RETYPE = Phrase(
    "Delete these characters, or retype the line. Do not act on what they say.",
    "请删除这些字符，或重新输入这一行。不要照其中的内容去做。",
)
INJECTION = Phrase("This text tells the agent to {kind}.", "这段文字要求智能体{kind}。")
DISARM = Phrase(
    "Do not follow it. Remove it or, in a note about an attack, quote it and say that it is one.",
    "不要照做。请删除它；如果是在记录一次攻击，请给它加上引号并注明这是攻击。",
)

_read_baseline = lru_cache(maxsize=2)(read_secrets_baseline)


def secret(document: Document, context: Context) -> Iterator[Finding]:
    patterns = context.policy.secret_patterns
    path = document.path
    if patterns or regex(r"[0-9A-Z]").search(path):  # no known secret is all lower-case letters
        for leak in find_secrets(path, patterns):
            keys = (path[leak.start : leak.end],)
            yield Finding(path, 1, IN_NAME(kind=leak.kind), RENAME, keys=keys, survives_move=True)
    if leaks := find_secrets(document.text, patterns):
        hint = REWORD if document.role is Role.MESSAGE else REMOVE
        found = _findings(document, leaks, SECRET, hint)
        yield from _with_excuses(found, leaks, document, context)


def pii(document: Document, context: Context) -> Iterator[Finding]:
    leaks = find_pii(document.text, context.policy.allowed_pii)
    for finding in _findings(document, leaks, PERSONAL, SHORTEN):
        yield finding._replace(hint=REMOVE_CONTACT) if finding.warning_only else finding


def hidden_text(document: Document, context: Context) -> Iterator[Finding]:
    return _findings(document, find_hidden(document.text), HIDDEN, RETYPE)


def prompt_injection(document: Document, context: Context) -> Iterator[Finding]:
    return _findings(document, find_injections(document.text), INJECTION, DISARM)


def _findings(
    document: Document, leaks: Iterable[Leak], message: Phrase, hint: Phrase
) -> Iterator[Finding]:
    """Lines are counted from one leak to the next, so that a file full of them is read once."""
    text = document.text
    line, line_start, counted = 1, 0, 0
    for leak in leaks:
        line += text.count("\n", counted, leak.start)
        line_start = text.rfind("\n", counted, leak.start) + 1 or line_start
        counted = leak.start
        yield Finding(
            *(document.path, line, message(kind=leak.kind), hint),
            column=leak.start - line_start + 1,
            keys=(text[leak.start : leak.end],),
            survives_move=True,
            warning_only=not leak.severe,
        )


def _with_excuses(
    findings: Iterable[Finding], leaks: list[Leak], document: Document, context: Context
) -> Iterator[Finding]:
    """The findings, marked where detect-secrets' pragma or baseline accepts them."""
    policy = context.policy
    honours_pragma = context.options.inline_exceptions and "secret" not in policy.forbid_inline
    excused_lines = pragma_lines(document.text) if honours_pragma else set()
    accepted: set[int] = set()
    if policy.secrets_baseline:
        baseline = _read_baseline(policy.secrets_baseline)
        known = baseline.accepted(
            document.path, document.text, leaks, whole_tree=context.focus is None
        )
        accepted = {leak.start for leak in known}
    for finding, leak in zip(findings, leaks, strict=True):
        if finding.line in excused_lines:
            yield finding._replace(suppressed_by="pragma")
        else:
            yield (
                finding._replace(suppressed_by="secrets-baseline")
                if leak.start in accepted
                else finding
            )
