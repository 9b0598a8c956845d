"""Passwords that people chose, near a word that says so: in prose, labels and tables."""

from collections.abc import Iterator
from functools import lru_cache

from memcheck.leaks.label_links import LabelLink, link_of, names_other, speaks_of_change
from memcheck.leaks.leak import Leak
from memcheck.leaks.logins import find_in_pairs, find_nearby, second_of_pair
from memcheck.leaks.scan_text import REACH, ScanText, label_text, regex
from memcheck.leaks.values import WORD, Value, could_be_password, is_unmistakable, value_at
from memcheck.phrase import Phrase

PASSWORD = Phrase("password", "密码")

CUES = (" code", "key", "secret", "密", "令", "码", "碼")
# One search for these is quicker than five, and passes over "mapping" and "keeping".
P_CUES = r"p(?:ass|w|/w|sk|in(?<![a-z]pin)(?![a-z]))"
LABEL = (
    r"pass(?:word|wd|phrase|code|wort)s?|pass phrase|(?:require|store|key|db)pass\b|pwd(?![a-z])"
    r"|(?<![a-z])(?:pass|pw|p/w|psk|pin(?: code| number|[码碼])?)(?![a-z])"
    r"|(?:door|gate|alarm|unlock|lockbox|garage|safe) code|(?:wi-?fi|wpa2?|pre-shared) key"
    r"|密[码碼]|口令|(?:授[权權]|解[锁鎖]|[门門]禁|通行)[码碼]"
)
# These mostly label long random words or the names of things, and sometimes a chosen secret.
KEY_LABEL = r"secret(?:[ _-]?key)?|api[ _-]?key|密[钥鑰]"
ANY_LABEL = f"{LABEL}|({KEY_LABEL})"
# "pass" and "pin" are everyday words too, and NOPASSWD is none.
OTHER_SENSE = (
    r"(?:first|second|third|last|next|final|one|single|each|every|tests?|all|checks?|review|render"
    r"|boarding|season|day|forward|backward|\d\w*|to|will|must|should|then|gpio|version|commit"
    r"|qa|security|ski|bus|rail|gym|lint|cleanup)"
    r"[ _-](?:pass|pin)$|(?:免|无|無)密.$|淘口令$"
    r"|\b1password$|(?:\bno|without)[ _-]?passw\w+$|/(?:etc|bin)/passwd$"
)
LOGIN_WORDS = r"user|login|wi-?fi|db|ssh|admin|root|sudo"
USER_AND = r"(?:user|name|login|account|mail|邮箱|[号户名])\w* ?(?:/|and|&|和|与|及|、|\+)? ?$"
SHORT_CODE = r"(?:pin|code|[门門锁鎖]|支付|取款|卡|机|柜|箱|door|safe|lock|alarm).{0,9}$"
VARIANT = (
    r"(?i)_+(?![a-z0-9])|[_-]?\d\b|[_-](?:prod|production|dev|staging|test|old|new|admin|root)\b"
)
# What follows a count or the name of a tool, and never a password.
UNIT = (
    r" ?(?:[位次天个個秒条條年月]|分[钟鐘]|小[时時]|加密|哈希|算法|管理|生成"
    r"|[里裡中](?:面|的|$|[。，]))"
    r"| (?:char|digit|bit|times|days|seconds|iteration|round|users|files|tests|rows|hash|encod)"
)
APP_PASSWORD = r"(?!.*\b(?:from|with|kept|same)\b)[a-z]{4}(?: [a-z]{4}){3}(?! ?[a-z])"
LIST_TITLE = r"passwords|密[码碼](?:列表|清[单單]|汇总|[记記][录錄])?"
ON_NEXT_LINE = (
    r"\s*(?:```\w*\s*|value: [\"']?)?[>`]? ?([!-<>-_a-~]{6,64}(?<![:,\"'])=*)[`\"']?[ \t]*(?:\n|$)"
)
NAMED_AFTER = (
    r"(?<![!#-&(-_a-~])([!#-&(-_a-~]{6,40}+)[`\"'”」]? ?"
    r"(?:(?:as|for|is|when \w+ \w* ?for) (?:the |an? |your |my |his |her |their )(?:[\w-]+ ){0,3}"
    r"|(?:这个|這個|作为|当作|當作|当|做|就是|是|设为|设成)[^ -~，。]{0,8}"
    r"(?: ?[A-Za-z-]{2,12} ?[^ -~，。]{0,4})?)$"
)
# After a label that is named last, these show that it was only half of another noun.
ENDS_PHRASE = (
    r"$|[\n.,;)，。；）!]| (?:for|of|on|to|when|and|now|in|at)\b|登|进|進|连|連|解|就|即|了"
)


def find_passwords(scan: ScanText) -> Iterator[Leak]:
    values = [*find_in_pairs(scan), *find_nearby(scan)]
    cues = {cue for cue in CUES if cue in scan.lowered}.union(regex(P_CUES).findall(scan.lowered))
    if cues:
        values += [*_labelled(scan, cues), *_in_columns(scan), *_in_lists(scan)]
    for value in values:
        yield Leak(PASSWORD, value.start, value.end)


def _in_lists(scan: ScanText) -> Iterator[Value]:
    for name, start in scan.titled_lists(("passwords", "密码", "密碼"), LIST_TITLE):
        value = value_at(scan.text, start)
        if is_unmistakable(value) and not names_other(name):
            yield value


def _labelled(scan: ScanText, cues: set[str]) -> Iterator[Value]:
    for label in scan.matches(cues, ANY_LABEL):
        start, end = label.span()
        # What follows the label's next use is that one's to judge.
        repeated = f"{label[0]} " if label[0].isascii() else label[0]
        again = scan.lowered.find(repeated, end, end + REACH)
        head = scan.text[max(0, start - 60) : end]
        tail = scan.text[end : again + len(label[0]) if again > 0 else end + REACH + 60]
        for value in _around_label(head, label[0], tail):
            if not label[1] or (len(value.text) < 24 and is_unmistakable(value)):
                yield value._replace(start=end + value.start)


@lru_cache(maxsize=4096)
def _around_label(head: str, label: str, tail: str) -> list[Value]:
    """Return the values near the label that ends `head`, placed from the label's end."""
    head = head.rpartition("\n")[2]
    if values := list(_after_label(label_text(head.lower()), label, tail)):
        return values
    if label not in ("pass", "pin") and regex(r"\d").search(head):
        before = head[: -len(label)]
        match = regex(ENDS_PHRASE).match(tail) and regex(NAMED_AFTER).search(label_text(before))
        if match and is_unmistakable(value := Value(match[1], match.start(1) - len(head), False)):
            return [value]
    return []


def _after_label(head: str, label: str, tail: str) -> Iterator[Value]:
    line = tail.partition("\n")[0]
    is_title = head.lstrip("-* ").startswith("#") or line.startswith("**")
    is_title = is_title or head.lstrip("- ").startswith("name: ")  # a variable, in YAML
    if (line.strip(" \t*") or is_title) and not line.strip(" \t:：*|>是为為如下"):
        is_result = label == "pass" and ":" not in line  # a test's, and no label
        match = None if is_result else regex(ON_NEXT_LINE).match(tail, len(line))
        if match and could_be_password(
            value := Value(match[1], match.start(1), False), LabelLink.BESIDE
        ):
            yield value
        return
    if line.startswith(">") and "</" not in line:  # <password> is a blank to fill in
        return
    variant = regex(VARIANT).match(line) if label.isascii() else None
    skip = variant.end() if variant else 0
    for word in regex(WORD).finditer(line, skip):
        gap = label_text(line[skip : word.start()].lower())
        if len(gap) > REACH or (not gap and label.isascii() and word[0][0] != "/"):
            return
        if _is_worth_judging(line, word.start(), word.end(), gap):
            link = link_of(gap, speaks_of_change(head))
            if link and regex(OTHER_SENSE).search(head):
                return
            if link and (tied := _linked_value(head, label, line, word.start(), link)):
                yield tied


def _is_worth_judging(line: str, start: int, end: int, gap: str) -> bool:
    """Return False for a sentence's plain words, so that talk of passwords costs little."""
    word = line[start:end].rstrip(".,;:")
    if line.startswith((" /", " and"), end):  # perhaps the user of a pair
        return True
    if not word.isalpha():
        return len(word) >= 4
    if len(word) >= 9 and (end == len(line) or line[end - 1] == "."):
        return True
    is_plain = word[1:].islower() or len(word) < 8
    return not is_plain or not gap.endswith(" ") or not gap.isascii() or ":" in gap or "=" in gap


def _linked_value(head: str, label: str, line: str, start: int, link: LabelLink) -> Value | None:
    if link is LabelLink.NEAR:
        value = value_at(line, start)
        return value if label not in ("pass", "pin") and is_unmistakable(value) else None
    if regex(USER_AND).search(head[: -len(label)]) and (second := second_of_pair(line, start)):
        return second
    if regex(r"app|应用|專用|专用|gmail").search(head) and regex(APP_PASSWORD).match(line, start):
        return Value(line[start : start + 19], start, False)
    value = value_at(line, start)
    if not value.quoted and regex(UNIT).match(line, value.end):
        return None
    if value.text.rstrip("#*").isdigit():
        return value if label != "pass" and _could_be_code(value.text, head, link) else None
    if label.startswith("pin") or label.endswith(" code"):
        return None
    # With no word of logging in, "pass" is as likely a test's or a compiler's.
    if label == "pass" and not regex(LOGIN_WORDS).search(head):
        words_before = r"[a-z\u4e00-\u9fff][ -]" if value.text.isalpha() else r"[a-z] [a-z]+ "
        is_noun = regex(words_before + "pass$").search(head)
        if is_noun or link < LabelLink.ASSIGNED:
            return None
    if not value.quoted and regex(r" [A-Za-z=]|,\s*$|\)").match(line, value.end):
        link = min(link, LabelLink.SAID)  # perhaps the first word of a remark, or a name in code
    return value if could_be_password(value, link) else None


def _could_be_code(digits: str, head: str, link: LabelLink) -> bool:
    if digits.strip("0*") == "" or "**" in digits or len(digits) > 20:
        return False
    is_date = link is LabelLink.BESIDE and regex(r"20\d\d(?:[01]\d[0-3]\d)?").fullmatch(digits)
    shortest = 4 if regex(SHORT_CODE).search(head) else 6
    return len(digits) >= shortest and not is_date


def _in_columns(scan: ScanText) -> Iterator[Value]:
    for cell in scan.cells if "|" in scan.text else ():
        if not _is_password_header(cell.header):
            continue
        content = scan.text[cell.start : cell.end]
        value = value_at(content, len(content) - len(content.lstrip(" \t*`\"'“「")))
        remark = content[value.end :].strip(" *`\"'”」")
        if regex("/|账密").search(cell.header) and (second := second_of_pair(content, 0)):
            yield second._replace(start=cell.start + second.start)
        elif (not remark or remark[0] in "(（,，") and (
            _could_be_code(value.text, cell.header, LabelLink.SAID)
            if value.text.isdigit()
            else could_be_password(value, LabelLink.SAID) and not cell.header.startswith("pin")
        ):
            yield value._replace(start=cell.start + value.start)


@lru_cache(maxsize=256)
def _is_password_header(header: str) -> bool:
    pattern = rf"(?:{LABEL}|账密)[*` ]*(?:[(（].*[)）])?$"
    return bool(regex(pattern).search(header)) and not regex(OTHER_SENSE).search(header)
