"""Secrets outside memory: in code, docs and commit messages.

These are full of things that look like credentials, so only strong evidence makes an error: a
known format, a private key, or a credible value under a credential's label.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from memcheck.leaks.assignments import find_assigned
from memcheck.leaks.commands import IN_ADDRESS, WALLET_PHRASE, find_in_commands
from memcheck.leaks.escapes import through_escapes
from memcheck.leaks.labels import COOKIE, LABELLED
from memcheck.leaks.leak import Leak, without_overlaps
from memcheck.leaks.passwords import PASSWORD, find_passwords
from memcheck.leaks.scan_text import ScanText, regex
from memcheck.leaks.secrets import PRIVATE_KEY, find_own, find_private_keys
from memcheck.leaks.shapes import UUID, is_generated, is_typed
from memcheck.leaks.tokens import find_tokens
from memcheck.leaks.values import is_credible_password
from memcheck.store.layout import PAGE_ENDINGS

FileKind = Literal["generated", "test", "sample", "prose", "source", "settings"]
Grade = Literal["error", "warning"] | None

# Matched against a path in lower case, in this order.
PATHS: dict[FileKind, str] = {
    "generated": r"(?:^|/)(?:node_modules|vendor|site-packages|third[-_]party|\.next|\.yarn)/"
    r"|[.-]lock(?:\.\w+)?$|\.(?:sum|map|svg|drawio|css|snap|po|min\.js)$",
    "test": r"(?:^|[/._-])(?:_*tests?_*|spec|e2e|_*mocks?_*|fixtures?|testdata|cypress)/"
    r"|[._-](?:tests?|spec|cy|stories)\.(?!md|txt)\w+$|(?:^|/)conftest\.py$",
    "sample": r"(?:^|[/._-])(?:examples?|samples?|templates?|tutorials?\d*|lessons?|demos?|seeds?)(?:[/._-]|$)",
    "prose": rf"(?:{'|'.join(map(re.escape, PAGE_ENDINGS))}|\.log|^commit_editmsg)$",
    "source": r"\.(?:py|[cm]?[jt]sx?|go|kts?|java|rb|cs|rs|php|[ch](?:pp)?|swift|dart|scala|vue)$",
}
# A bundle has whole programs on one line.
BUNDLE = r"\.[cm]?js$"
BUNDLE_LINE = 1000
ASSERTS = r"\bassert|\bexpect\(|@Test\b"
# A key may as well be that of a cache or of a table, unless its name says what it opens.
CREDENTIAL = (
    r"(?:(?:api|app|access|secret|private|auth|master|admin|sign(?:ing)?|crypt(?:ion|o)?|aes|hmac|jwt"
    r"|licen[cs]e|service|role|consumer|subscription|account|write|deploy|webhook|merchant|server"
    r"|shared)[ _.-]?key|secret|token|bearer|basic|authorization|credentials?|sonar\.login|[_ (][as]k| -u| --user"
    r"|[密秘私金]钥|令牌|授权码)"
)
# Between a label and its value: punctuation, an aside, or the words that join the two.
BETWEEN = r"\W{0,12}(?:(?:\([^()]{0,30}\)|is|or|value|base64|str(?:ing)?|[bru]|[^{}]{0,300}default)\W{1,12})?"
KEY_VARIABLE = r"(?:[A-Z0-9]_KEY(?:_[A-Z0-9]+)*|\b[Xx]-[\w-]+-[Kk]ey)\W{1,8}$"
LOCAL_HOST = r"@(?:localhost|127\.0\.0\.1|[\w-]+(?![\w.-])|[\w.-]*example)"


def find_outside(text: str, own_patterns: Mapping[str, str], path: str) -> list[Leak]:
    """Return the credentials in a file that is not memory. A doubtful one is not `severe`."""
    kind = kind_of_file(path, text)
    leaks = through_escapes(text, lambda plain: list(_graded(ScanText(plain), kind)))
    return without_overlaps([*find_own(text, own_patterns), *leaks])


def kind_of_file(path: str, text: str) -> FileKind:
    path = path.lower()
    if regex(BUNDLE).search(path) and max(map(len, text.split("\n"))) > BUNDLE_LINE:
        return "generated"
    kind = next((kind for kind, pattern in PATHS.items() if regex(pattern).search(path)), None)
    # A script named test_something is often a try-out against the real service.
    if (
        kind in (None, "source")
        and "test" in path.rpartition("/")[2]
        and regex(ASSERTS).search(text)
    ):
        return "test"
    return kind or "settings"


def _graded(scan: ScanText, kind: FileKind) -> Iterator[Leak]:
    """Yield the errors first, so that a value found twice keeps its stronger grade."""
    reads_labels = kind not in ("generated", "test")
    found = [*find_private_keys(scan), *find_tokens(scan, by_label=reads_labels)]
    if reads_labels:
        found += [*find_assigned(scan), *find_in_commands(scan)]
    if kind == "prose" or (kind == "settings" and "密码" in scan.text):
        found += find_passwords(scan)
    grades = [(leak, _grade(scan, leak, kind)) for leak in found]
    yield from (leak for leak, grade in grades if grade == "error")
    yield from (leak._replace(severe=False) for leak, grade in grades if grade == "warning")


def _grade(scan: ScanText, leak: Leak, kind: FileKind) -> Grade:
    value = scan.text[leak.start : leak.end]
    if leak.kind in (PRIVATE_KEY, WALLET_PHRASE):
        return "error"
    if kind == "source" and leak.kind in (PASSWORD, LABELLED) and _is_identifier(scan, leak):
        return None
    if leak.kind in (PASSWORD, IN_ADDRESS):
        is_local = leak.kind is IN_ADDRESS and regex(LOCAL_HOST).match(scan.text, leak.end)
        if kind == "sample" or not is_credible_password(value):
            return None
        return "warning" if is_local else "error"
    if leak.kind in (LABELLED, COOKIE):
        grade = _grade_of_label(scan, leak, kind) if is_generated(value) else None
        return "warning" if grade and kind == "sample" else grade
    # Anyone can sign a token of their own, and tests and tutorials do.
    if value.startswith("eyJhbG") and kind in ("test", "sample"):
        return None
    return None if kind not in ("settings", "source") and is_typed(value) else "error"


def _is_identifier(scan: ScanText, leak: Leak) -> bool:
    """Return whether a value in a program is a name: a word outside any string or comment."""
    line = scan.text[max(0, leak.start - 300) : leak.start].rpartition("\n")[2]
    is_text = any(line.count(quote) % 2 for quote in "\"'`") or regex(r"#|//|^\s*\*").search(line)
    return scan.text[leak.start : leak.end].isidentifier() and not is_text


def _grade_of_label(scan: ScanText, leak: Leak, kind: FileKind) -> Grade:
    """Return how firmly the words before a random value call it a credential."""
    before = scan.before(leak.start, 400)
    # A link is made to be handed on, and its ids with it.
    if regex(r"://[!#-&(-;=?-~]*$").search(before) and regex(UUID).match(scan.text, leak.start):
        return None
    if leak.kind is COOKIE:
        return "error" if "cookie" in before else None
    written = scan.text[max(0, leak.start - 60) : leak.start]
    if regex(KEY_VARIABLE).search(written):
        return "error"
    lead_ins = (*scan.lead_ins(leak.start), scan.lowered[max(0, leak.start - 320) : leak.start])
    if any(regex(rf"{CREDENTIAL}[\w.-]{{0,30}}(?:{BETWEEN})$").search(it) for it in lead_ins):
        return "error"
    # The ids that are called keys are mostly hashes, or short.
    value = scan.text[leak.start : leak.end]
    is_unlike_id = len(value) >= 32 and value not in (value.lower(), value.upper())
    is_near_label = kind == "prose" and regex(CREDENTIAL).search(before[-60:])
    return "warning" if is_unlike_id or is_near_label else None
