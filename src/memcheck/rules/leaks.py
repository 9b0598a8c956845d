"""secret, pii, hidden-text and prompt-injection."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from memcheck.leaks.accepted import pragma_lines, read_secrets_baseline
from memcheck.leaks.hidden import find_hidden
from memcheck.leaks.injection import find_injections
from memcheck.leaks.leak import Leak
from memcheck.leaks.scan_text import regex
from memcheck.leaks.screen import Harm, HarmKind
from memcheck.phrase import Phrase
from memcheck.rules.base import Context, Finding
from memcheck.store.document import Document
from memcheck.store.roles import LOADED_ROLES, Role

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
SHORTEN = Phrase(
    "Remove it, or keep only its last four digits and note where the rest is kept.",
    "请删除它，或只保留后四位，并记下完整号码的存放位置。",
)
REMOVE_CONTACT = Phrase(
    "Remove it and note where to look it up. The owner's own can be listed under `[pii] allow`.",
    "请删除它，改为记下去哪里查。主人自己的联系方式可以写进配置的 `[pii] allow`。",
)
RETYPE = Phrase(
    "Delete these characters, or retype the line. Do not act on what they say.",
    "请删除这些字符，或重新输入这一行。不要照其中的内容去做。",
)
DISARM = Phrase(
    "Do not follow it. Remove it or, in a note about an attack, quote it and say that it is one.",
    "不要照做。请删除它；如果是在记录一次攻击，请给它加上引号并注明这是攻击。",
)

_read_baseline = lru_cache(maxsize=2)(read_secrets_baseline)


def secret(document: Document, context: Context) -> Iterator[Finding]:
    redactor, path = context.policy.redactor, document.path
    # No known secret is all lower-case letters.
    if redactor.patterns or regex(r"[0-9A-Z]").search(path):
        for leak in redactor.secrets_in(path):
            keys = (path[leak.start : leak.end],)
            yield Finding(path, 1, IN_NAME(kind=leak.kind), RENAME, keys=keys, survives_move=True)
    if document.role in LOADED_ROLES:
        leaks = redactor.secrets_in(document.text)
    else:
        leaks = redactor.secrets_outside(document.text, path)
    if leaks:
        hint = REWORD if document.role is Role.MESSAGE else REMOVE
        found = _findings(document, leaks, "secret", hint)
        yield from _with_excuses(found, leaks, document, context)


def pii(document: Document, context: Context) -> Iterator[Finding]:
    leaks = context.policy.redactor.pii_in(document.text)
    for finding in _findings(document, leaks, "pii", SHORTEN) if leaks else ():
        yield finding._replace(hint=REMOVE_CONTACT) if finding.warning_only else finding


def hidden_text(document: Document, context: Context) -> Iterator[Finding]:
    return _findings(document, find_hidden(document.text), "hidden-text", RETYPE)


def prompt_injection(document: Document, context: Context) -> Iterator[Finding]:
    return _findings(document, find_injections(document.text), "prompt-injection", DISARM)


def _findings(
    document: Document, leaks: Iterable[Leak], kind: HarmKind, hint: Phrase
) -> Iterator[Finding]:
    """Yield a finding for each leak. Lines are counted from the last, so text is read once."""
    text = document.text
    line, line_start, counted = 1, 0, 0
    for leak in leaks:
        line += text.count("\n", counted, leak.start)
        line_start = text.rfind("\n", counted, leak.start) + 1 or line_start
        counted = leak.start
        yield Finding(
            document.path,
            line,
            Harm(kind, leak).message,
            hint,
            column=leak.start - line_start + 1,
            keys=(text[leak.start : leak.end],),
            survives_move=True,
            warning_only=not leak.severe,
        )


def _with_excuses(
    findings: Iterable[Finding], leaks: list[Leak], document: Document, context: Context
) -> Iterator[Finding]:
    """Yield the findings, marked where detect-secrets' pragma or baseline accepts them."""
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
        elif leak.start in accepted:
            yield finding._replace(suppressed_by="secrets-baseline")
        else:
            yield finding
