"""E-mail addresses of people, unlike those of roles, robots, examples and SSH logins."""

from collections.abc import Iterator

from memcheck.leaks.leak import Leak
from memcheck.leaks.scan_text import ScanText, regex
from memcheck.phrase import Phrase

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
    if masked or "reply" in mailbox or regex(NOT_MAIL_HOSTS).search(host):
        return False
    roles = [part in ROLES.split() for part in parts]
    if regex(r"(?:john|jane)\.?doe|zhang_?san|abc|1234567?8?9?").fullmatch(mailbox):
        return False
    if regex(PERSONAL_HOSTS).fullmatch(host):
        return not (roles and (all(roles) or parts[0] == "your"))
    if any(roles) or regex(LOGIN).search(scan.before(start)):
        return False
    is_full_name = regex(r"[a-z]+\.[a-z]{2,}\d*").fullmatch(mailbox)
    return bool(is_full_name) or any(map(regex(SAYS_MAIL).search, scan.lead_ins(start)))
