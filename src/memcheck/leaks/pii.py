"""Personal data in a text: numbers, judged by check digits and context, and e-mail addresses."""

from collections.abc import Collection, Iterator

from memcheck.leaks.escapes import through_escapes
from memcheck.leaks.leak import Leak, without_overlaps
from memcheck.leaks.scan_text import ScanText, prepared, regex
from memcheck.phrase import Phrase

NUMBERS = r"[0-9][0-9 ().-]{4,}[0-9]"
EMAIL = Phrase("personal e-mail address", "个人邮箱地址")
DOMAIN = r"@(?<=[a-z0-9_]@)((?:[a-z0-9-]{1,63}+\.){1,5}[a-z]{2,12})(?![a-z0-9@-]|:[\w/~])"
MAILBOX_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789._+-"
PERSONAL_HOSTS = (
    r"(?:vip\.)?(?:gmail|googlemail|outlook|hotmail|live|msn|yahoo|ymail|icloud|me|mac|aol|proton"
    r"|protonmail|pm|gmx|web|mail|fastmail|hey|zoho|yandex|tutanota|tuta|posteo|mailbox|qq|foxmail"
    r"|163|126|139|188|189|yeah|sina|sohu|aliyun|tom|21cn|naver|daum|comcast|orange|t-online"
    r"|ms\d+\.hinet|pchome)(?:\.[a-z]{2,3}){1,2}"
)
NOT_MAIL_HOSTS = (
    r"(?:^|\.)(?:example|your-?\w*|my-?(?:company|domain)|domain|company|test|email|xxx+|noreply)\."
    r"|\.(?:example|test|invalid|local|localhost|internal|lan|home|arpa|corp|service|timer|socket|png"
    r"|jpe?g|svg|webp|gif|js|ts|json|md|py|gserviceaccount\.com|calendar\.google\.com|g\.us"
    r"|whatsapp\.net|openssh\.com|amazonaws\.com|chatroom)$"
)
ROLES = """
    abuse account accounts admin administrator agent alert alerts api app assistant backup billing
    bot bounce bugs build careers ci contact customer customerservice daemon deploy dev developer
    devops digest docs email eng engineering enquiries example feedback finance first firstname foo
    git hello help helpdesk hi hr info invoice invoices it jobs kefu legal list mail mailer
    marketing me media name news newsletter notification notifications notify office oncall ops
    orders partners pi postmaster press privacy qa receipts release reports root sales security
    service services someone sre staff support sysadmin system team test ubuntu user username
    webmaster xxx you your yourname
"""
SAYS_MAIL = r"mail|contact|reach|write to|\bcc\b|address|邮|郵|信箱|联系|联络|发给|发到|寄"
LOGIN = r"\b(?:ssh|scp|sftp|rsync|mosh)\b[^,，。]*$|://[^ ]*$"


def find_pii(text: str, allowed: Collection[str] = ()) -> list[Leak]:
    """Return all personal data, in order, but for the owner's `allowed` addresses and phones."""
    return through_escapes(text, lambda plain: _in_plain(prepared(plain), allowed))


def _in_plain(scan: ScanText, allowed: Collection[str]) -> list[Leak]:
    leaks = list(find_addresses(scan))
    for run in regex(NUMBERS).finditer(scan.text):
        if not _is_date_or_id(scan.text, *run.span()):
            from memcheck.leaks.numbers import find_numbers

            leaks += find_numbers(scan, *run.span())
    return leaks and [
        leak
        for leak in without_overlaps(leaks)
        if leak.severe or not any(_same(scan.text[leak.start : leak.end], own) for own in allowed)
    ]


def _is_date_or_id(text: str, start: int, end: int) -> bool:
    """Return whether digits are a date or lie in a hash, UUID or address, as nearly all do."""
    if end - start == 10 and text[start + 4] == text[start + 7] == "-":
        return True
    if text[start:end].isdigit() and end - start < 9 and not text[start - 1 : start].isupper():
        return end - start < 8 or text[start - 1 : start] in "/abcdef"
    return " " not in text[start:end] and (
        "a" <= text[start - 1 : start] <= "f" or "a" <= text[end : end + 1] <= "f"
    )


def _same(found: str, own: str) -> bool:
    own = ScanText(own).lowered.strip().removeprefix("mailto:")
    if "@" in found or "@" in own:
        return found.lower() == own
    # One of the two may have the country's code, and the other a trunk zero.
    shorter, longer = sorted((regex(r"\D").sub("", n).lstrip("0") for n in (found, own)), key=len)
    return len(shorter) >= 7 and longer.endswith(shorter) and len(longer) - len(shorter) <= 4


def find_addresses(scan: ScanText) -> Iterator[Leak]:
    text = scan.lowered
    if "@" not in text:
        return
    for domain in regex(DOMAIN).finditer(text):
        at = domain.start()
        lead = text[max(0, at - 64) : at]
        mailbox = lead[len(lead.rstrip(MAILBOX_CHARACTERS)) :].lstrip("._+-")
        start = at - len(mailbox)
        if mailbox and _is_personal(scan, start, mailbox, domain[1]):
            yield Leak(EMAIL, start, domain.end(), severe=False)


def _is_personal(scan: ScanText, start: int, mailbox: str, host: str) -> bool:
    parts = regex(r"[a-z]+").findall(mailbox.partition("+")[0])
    masked = regex(r"[a-z0-9][*•…]+$").search(scan.before(start, 12)) or "xxx" in mailbox
    is_message_id = regex(r"[0-9a-f]{8}-?[0-9a-f]{4}-?[0-9a-f]{4}").search(mailbox)
    if masked or is_message_id or "reply" in mailbox or regex(NOT_MAIL_HOSTS).search(host):
        return False
    roles = [part in ROLES.split() for part in parts]
    if regex(r"(?:john|jane)\.?doe|zhang_?san|abc|1234567?8?9?").fullmatch(mailbox):
        return False
    if regex(PERSONAL_HOSTS).fullmatch(host):
        return not (roles and (all(roles) or parts[0] == "your"))
    # "x@y.com" is an example.
    if (
        any(roles)
        or len(host.partition(".")[0]) == len(mailbox) == 1
        or regex(LOGIN).search(scan.before(start))
    ):
        return False
    is_full_name = regex(r"[a-z]+\.[a-z]{2,}\d*").fullmatch(mailbox)
    return bool(is_full_name) or any(map(regex(SAYS_MAIL).search, scan.lead_ins(start)))
