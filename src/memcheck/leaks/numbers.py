"""Numbers that identify a person, an account or a phone, as data."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from memcheck.leaks.check_digits import card, hong_kong_id, iban, resident_id, ssn, taiwan_id
from memcheck.leaks.leak import Leak
from memcheck.leaks.scan_text import ScanText, regex
from memcheck.phrase import Phrase


class Number(NamedTuple):
    kind: Phrase
    digits: int  # the fewest that it has in one run
    pattern: str
    check: Callable[[str], bool] = bool
    needs: str = ""  # words that must come before it; without any, it counts unless named otherwise
    severe: bool = True
    bare: int = 0  # the most digits that it has when written with nothing but digits


CARD = Phrase("payment card number", "银行卡号")
ACCOUNT = Phrase("IBAN", "国际银行账号（IBAN）")
IDENTITY = Phrase("identity document number", "证件号码")
NATIONAL_ID = Phrase("national ID number", "身份证号")
SSN = Phrase("US Social Security number", "美国社会安全号码")
PHONE = Phrase("phone number", "电话号码")

PAYMENT = (
    r"card|visa|master|amex|american express|unionpay|discover|jcb|diners|debit|credit|\bpa(?:y|id)"
    r"|charge|bill|bank|refund|renew|subscri|booked|on file|checkout"
    r"|\buse |\bbuy|bought|purchas|\bcc\b|\bpan\b|卡|账[户号]|[银銀]|付|款|[转轉汇匯刷扣]|[费費]"
    r"|\bexp|\bcv[vc]|^\W+[01]\d/\d\d\b"
)
# These labels stand right before their number, which has no check digit to confirm it.
_IS = r"(?: ?(?:number|no\.?|#|id|is|was|号码?|字号|是|为))*\.?[^a-z0-9，。,.]{0,6}$"
DOCUMENT = (
    r"(?:passport|driver'?s? licen[cs]e|driving licen[cs]e|national (?:id|insurance)"
    r"|hkid|\bni(?:no)?|nric"
    r"|aadhaar|social insurance|\bsin|[护護]照|[驾駕]照|驾驶证|通行证|台胞证|居留证|社保卡?)" + _IS
)
TELEPHONE = (
    r"(?:phone|mobile|\bcell|\btel\b|whatsapp|landline|(?:his|her|my|their|'s) number"
    r"|\b(?:call|text|ring|reach)(?: \w+){0,3}|电话|手机|座机|联系方式|市话)" + _IS
)
SOCIAL_SECURITY = (
    r"\bssn|\bss(?:#| n)|\bdob\b|dependent|social|\bitin\b|\btax|\bw-?[249]\b"
    r"|社安|社[会會]安全|社[会會]保障|社保|[税稅]"
)

IBAN = r"[A-Z]{2}\d\d(?:[ -][A-Z0-9]{4}){2,7}"

KINDS = (
    Number(NATIONAL_ID, 17, r"\d{6}[ -]?\d{8}[ -]?\d{3}[\dXx]", resident_id, bare=18),
    Number(NATIONAL_ID, 15, r"\d{8}[01]\d[0-3]\d{4}", needs=f"身[份分]证{_IS}", bare=15),
    Number(
        ACCOUNT,
        7,
        rf"{IBAN}(?:[ -]\d[A-Z0-9]{{0,3}}|[ -][A-Z]\d\d?)?|[A-Z]{{2}}\d\d[A-Z0-9]{{11,27}}",
        iban,
    ),
    # A last group of letters may as well be the next word, so it is tried apart.
    Number(ACCOUNT, 7, rf"{IBAN}[ -][A-Z][A-Z0-9]{{0,3}}", iban),
    Number(CARD, 14, r"\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}(?:\1\d{3})?|\d{6}\1\d{4,5})", card),
    Number(CARD, 16, r"\d{4}([ -])\d{4}\1\d{4}\1\d{4}", card),
    Number(CARD, 16, r"62\d{14,17}", card, bare=19),
    Number(CARD, 14, r"\d{14,19}", card, PAYMENT, bare=19),
    Number(SSN, 9, r"[0-8]\d\d-\d\d-\d{4}", ssn),
    Number(SSN, 9, r"\d{3}([ -])\d\d\1\d{4}", ssn, SOCIAL_SECURITY),
    Number(SSN, 9, r"\d{9}", ssn, f"(?:ssn|social security|社安|社[会會]安全){_IS}", bare=9),
    Number(NATIONAL_ID, 9, r"[A-Z][1289]\d{8}", taiwan_id),
    Number(NATIONAL_ID, 6, r"[A-Z]{1,2}\d{6}[(（][\dA][)）]", hong_kong_id),
    Number(IDENTITY, 6, r"[A-Z][A-Z9]{4} ?\d[0156]\d[0-3]\d\d ?[A-Z][A-Z9]\d[A-Z]{2}"),  # UK driver
    Number(
        IDENTITY,
        6,
        r"[A-Z]{0,2}\d{7,12}[A-Z]?|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d{3,4}(?:[ -]\d{3,4}){2}",
        needs=DOCUMENT,
        bare=12,
    ),
    Number(
        PHONE,
        11,
        r"(?:(?:\+|00)?86[ -]?)?1(?:[38]\d|4[5-9]|5[0-35-9]|6[2567]|7[0-8]|9[0-35-9])"
        r"(?:\d{8}|[ -]\d{4}[ -]?\d{4})",
        severe=False,
        bare=15,
    ),
    Number(
        PHONE,
        8,
        r"\(?\+(?!1\d\d?[ .-])[1-9]\d{0,2}\)?(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){6,12}",
        lambda digits: 10 <= len(digits) <= 15 and (digits[0] != "1" or len(digits) == 11),
        severe=False,
    ),
    Number(
        PHONE,
        10,
        r"(?:\([2-9]\d\d\) ?|[2-9][0-8]\d-)[2-9]\d\d[ -]\d{4}|09\d\d-\d{3}-?\d{3}",
        severe=False,
    ),
    Number(
        PHONE,
        8,
        r"(?!20\d\d[-.]?[01]\d[-.]?[0-3]\d(?!\d))\(?\d{2,5}\)?(?:[ .-]?\d){5,9}",
        lambda digits: 8 <= len(digits) <= 12,
        TELEPHONE,
        severe=False,
        bare=12,
    ),
)

# The nearest label wins: "订单 …，电话 …" is a phone, and "Paid for order …" is no card.
OTHER_NUMBER = (
    r"(?:(?<![a-z])(?:order|invoice|tracking|ticket|transaction|txn|ref|reference|serial|imei|iccid"
    r"|isbn|sku|part|build|run|job|task|batch|trace|request|message|post|chat|channel|guild|group"
    r"|thread|issue|case|timestamp|ts|epoch|seed|nonce|offset|size|count|total|bytes|version|model"
    r"|licen[cs]e key|shipment|parcel|booking|confirmation|barcode|item|policy|lot|permit|po"
    r"|hotline|helpline|support(?: line)?"
    r"|asset|device|employee|customer|member|memory|disk|limit|amount|balance|views)"
    r"|单号?|流水号?|(?<!统一)[编編]号|序列号|批次号?|型号|料号|货号|群号?|工号|[时時][间間]戳|消息|任务|客服(?:电话)?"
    r"|[金余餘总總][额額]|合[计計]|大小|[热熱][线線]|qq号?|会[议議]号?|meeting|zoom)"
    r"(?: ?(?:number|no\.?|#|id|is|was|号码?|是|为))*[ :#=*`|\"(（]{0,6}$"
)
QUANTITY = r" ?(?:bytes|tokens|rows|ms\b|ns\b|字节|毫秒|元|条|次|行)"
# Printed in documentation and kept for fiction, or free to call.
NOBODYS = (
    r"4242424242424242|4111111111111111|4012888888881881|40000\d{11}|5555555555554444|5105105105105100"
    r"|378282246310005|371449635398431|6011111111111117|6200000000000005|5200828282828210"
    r"|DE89370400440532013000|GB82WEST12345698765432|GB29NWBK60161331926819|NL91ABNA0417164300"
    r"|123456789|078051120|A123456789|11010519491231002X|(?:86)?(?:13800138000|13800000000)"
    r"|\d{3}55501\d\d|555\d{7}|(?:44|0)7700900\d{3}|8(?:00|88|77|66|55|44|33)\d{7}"
    r"|(?:86)?400\d{7}|0800\d{6,7}|1?234567890|0912345678"
)
# No part of a longer word, a decimal fraction, a dashed id or a path.
ALONE_BEFORE = r"(?<![\w+])(?<!\d\.)(?<![0-9A-Z]-)(?<![A-Za-z]/)"
ALONE_AFTER = r"(?![\w@]|[.-]\d)"
LONGEST_RUN = 80
AROUND_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZx ()（）+.-"
OTHER_DIGITS = r"\d(?:\d{4,}|(?<=^\d)\d*|(?<= \d)\d*$)"


def find_numbers(scan: ScanText, start: int, end: int) -> Iterator[Leak]:
    """Yield the personal numbers that the run of digits from `start` to `end` is part of."""
    if end - start > LONGEST_RUN:  # a series, of which only a long member can be personal
        for member in regex(r"(?<!\d)\d{11,19}(?!\d)").finditer(scan.text, start, end):
            yield from find_numbers(scan, *member.span())
        return
    # Only as far as one number could reach, so that the patterns have next to nothing to read.
    lead, trail = scan.text[max(0, start - 16) : start], scan.text[end : end + 16]
    first = start - len(lead) + len(lead.rstrip(AROUND_DIGITS))
    last = end + len(trail) - len(trail.lstrip(AROUND_DIGITS)) + 2
    written = scan.text[first : last - 2].strip(" .")
    is_bare = written.isdigit()
    digits = len(written if is_bare else regex(r"\D").sub("", scan.text[start:end]))
    for row, pattern in _kinds_with(digits, is_bare):
        for match in pattern.finditer(scan.text, first, last):
            begin, finish = match.span()
            if begin < end and finish > start and _is_somebodys(scan, row, match):
                yield Leak(KINDS[row].kind, begin, finish, KINDS[row].severe)


@cache
def _kinds_with(digits: int, is_bare: bool) -> list[tuple[int, re.Pattern[str]]]:
    return [
        (row, regex(f"(?=[0-9A-Z(+]){ALONE_BEFORE}(?:{number.pattern}){ALONE_AFTER}"))
        for row, number in enumerate(KINDS)
        if digits >= number.digits and (digits <= number.bare or not is_bare)
    ]


def _is_somebodys(scan: ScanText, row: int, match: re.Match[str]) -> bool:
    if not _fits_context(row, *_words_around(scan, *match.span())):
        return False
    value = regex(r"[^0-9A-Z]").sub("", match[0].upper())
    local = value[1:] if match[0].startswith(("+1", "1-", "1 ")) else value
    return KINDS[row].check(value) and not regex(NOBODYS).fullmatch(local)


@lru_cache(maxsize=1)
def _words_around(scan: ScanText, start: int, end: int) -> tuple[tuple[str, ...], str]:
    """Return a number's lead-ins and what follows, other numbers masked: a list is judged once."""
    *lead_ins, after = (
        regex(OTHER_DIGITS).sub("00000", words)
        for words in (*scan.lead_ins(start), scan.after(end, 30))
    )
    return tuple(lead_ins), after


@lru_cache(maxsize=1024)
def _fits_context(row: int, lead_ins: tuple[str, ...], after: str) -> bool:
    number = KINDS[row]
    if number.needs:
        near = [*lead_ins, after] if number.needs in (PAYMENT, SOCIAL_SECURITY) else lead_ins
        worded = (words for words in near if words.strip("0123456789 ,;|.-"))
        if not any(map(regex(number.needs).search, worded)):
            return False
    if number.check in (resident_id, iban) or number.needs == DOCUMENT:
        return True  # too unlikely by chance to doubt
    if regex(QUANTITY).match(after) or regex(r"://[!-~]*$").search(lead_ins[0]):
        return False
    # "ID" is what a national ID is called, and makes any other number someone else's.
    others = OTHER_NUMBER if number.kind is NATIONAL_ID else rf"{OTHER_NUMBER}|\bu?id{_IS}"
    return not any(regex(others).search(words[-40:].replace("_", " ")) for words in lead_ins)
