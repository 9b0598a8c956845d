"""Passwords with no label: after a user's name, or unmistakable in a sentence about logging in."""

from collections.abc import Iterator
from functools import lru_cache

from memcheck.language.sentences import first_clause, last_clause
from memcheck.leaks.label_links import LabelLink, link_of, names_other
from memcheck.leaks.scan_text import REACH, ScanText, label_text, regex
from memcheck.leaks.values import Value, could_be_password, is_unmistakable, value_at

SEPARATORS = ("/", "／", "cred", "login", "账密", "帳密")
CUES = "log|sign|cred|acc|user|wi-?fi|ssid|[登账帐帳]|用户"
# The first group says that a password follows. The others only name an account.
LABEL = (
    r"(\b(?:log(?:ged)?[ -]?(?:in|on)s?|sign(?:ed)?[ -]?in|cred(?:ential)?s?)\b|[账帐帳]密"
    r"|登[录錄入陆](?:信息|資訊|方式)?)"
    r"|\b(?:account|user(?:name)?|wi-?fi|ssid)\b|[账帐帳][号號户戶]|用户名?"
)
USER = r"[`\"']?[A-Za-z0-9][\w.@\\-]{0,40}+[`\"']?"
PAIR = rf"(?<![\w./:@-]){USER}(?: ?[/／] ?|:)[`\"']?(?=[!-~]{{6}})"
NO_USER = r"(?i)[\w-]*(?:profile|vault|env|secret|file|keychain|macos|windows|ios|android)[/:]"
ADMIN = r"(?<![\w./:@-])(?:admin|root|administrator)`?( / |／|/)`?"
ANNOUNCED = rf"[\s`\"']{{0,3}}{USER}(?: ?[/／,，、] ?|:| and | ?和 ?)[`\"']?"
# Other words that a password follows, each after the cue of the lines to search.
LEADS = {
    "p:": r"\bu: ?\S{2,40}[ ,/|]{1,3}p: ?",
    "ssid": r"\bssid\b.{1,50}?\bkey(?: is|:)? ",
    "unlock": r"\bunlock(?:s|ed)? (?:[\w-]{1,20} ){0,4}with ",
    "账密": r"账密[ :：是为]{0,3}[a-z][\w.@-]{1,40} ",
    "帳密": r"帳密[ :：是為]{0,3}[a-z][\w.@-]{1,40} ",
}
# Letters, digits and a sign that names and versions do not have. The search starts at the sign.
SIGN = r"[!@#$%&*^](?<=[A-Za-z0-9].)(?!\*)"
WORD_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789" + "!@#$%&*^_.+-"
NAME_WITH_SIGN = (
    r"[\w.-]+#\d+!?|\d+%.*|[\w.-]+@(?:v?\d+(?:\.\w+)+|\d\d?|[0-9a-f]{7,40}|[a-z][\w.-]*\d)"  # issue, package
    r"|.*%[0-9A-F]{2}.*|\w+[&*^]\w{1,4}|[A-Z]&[A-Z].*"
)
ABOUT_PASSWORDS = r"passw|passphrase|\bpwd?\b|密[码碼]|口令|[账帳]密"
ABOUT_LOGGING_IN = (
    r"cred(?:ential)?s?\b|(?:log|sign)(?:ged|ed|s)?[ -]?(?:in|on)|unlock|decrypt|authenticat"
    r"|ssid\b|wi-?fi\b|sudo\b|登[录錄入陆]|解[锁鎖密压壓]"
)
# A sentence about logging in names users and hosts too, so the word must be the means.
MEANS = r"(?:with|using|type|enter|用|输入|/|\w:(?=\S|$)) ?[`\"']?$"
NEARBY_CUES = "pass|pw|cred|log|sign|unlock|decrypt|auth|ssid|wi-?fi|sudo|密|口令|登|解"


def find_in_pairs(scan: ScanText) -> Iterator[Value]:
    for cue, pattern in LEADS.items():
        for lead in scan.matches([cue], pattern + "[`\"']?") if cue in scan.lowered else ():
            if is_unmistakable(led := value_at(scan.text, lead.end())):
                yield led
    for start, end in scan.lines_with(SEPARATORS):
        line = scan.lowered[start:end]
        if regex(CUES).search(line):
            for label in regex(LABEL).finditer(line):
                at = start + label.end()
                again = scan.lowered.find(f" {label[0]} ", at, at + REACH)
                tail = scan.text[at : min(at + REACH if again < 0 else again, end)]
                if value := _after_label(tail, bool(label[1])):
                    yield value._replace(start=at + value.start)
        if "admin" in line or "root" in line:
            for user in regex(ADMIN).finditer(scan.lowered, start, end):
                value = value_at(scan.text, user.end())
                may_be_path = user[1] == "/" and regex(r"[A-Z]?[a-z]{8,}\d+").fullmatch(value.text)
                if is_unmistakable(value) and not may_be_path:
                    yield value


def second_of_pair(text: str, start: int) -> Value | None:
    """Return the password of a pair that a label such as "user/password" has announced."""
    if pair := regex(ANNOUNCED).match(text, start):
        value = value_at(text, pair.end())
        if could_be_password(value, LabelLink.SAID):
            return value
    return None


@lru_cache(maxsize=1024)
def _after_label(tail: str, promised: bool) -> Value | None:
    for pair in regex(PAIR).finditer(tail):
        gap = label_text(tail[: pair.start()].lower())
        if link_of(gap) > LabelLink.NEAR or regex(r"(?: \S+){0,5} (?:with|as|using) ").fullmatch(
            gap
        ):
            value = value_at(tail, pair.end())
            if regex(NO_USER).match(pair[0]):
                continue
            is_code = value.text.isdigit() and pair[0][0].isalpha()
            link = LabelLink.SAID if is_code else LabelLink.BESIDE
            if could_be_password(value, link) if promised else is_unmistakable(value):
                return value
    return None


def find_nearby(scan: ScanText) -> Iterator[Value]:
    text, end = scan.text, 0
    if not any(sign in text for sign in "!@$%&^") and not regex(r"#(?<=\w#)").search(text):
        return
    while sign := regex(SIGN).search(text, end):
        end = sign.end()
        if not regex(NEARBY_CUES).search(scan.lowered, max(0, end - REACH), end + REACH):
            end += REACH // 4
            continue
        lead = text[max(0, sign.start() - 40) : sign.start()]
        word = lead[len(lead.rstrip(WORD_CHARACTERS)) :].lstrip("*_.+-")
        value = value_at(text, sign.start() - len(word))
        end = max(value.end, sign.end())
        if _is_strong(value) and _is_about_logging_in(scan, value):
            yield value


def _is_strong(value: Value) -> bool:
    text = value.text
    return (
        8 <= len(text) <= 32
        and bool(regex(r"(?=.*\d)[^ =:,?|\\()]*$").match(text))
        and not regex(NAME_WITH_SIGN).fullmatch(text)
        and is_unmistakable(value)
    )


def _is_about_logging_in(scan: ScanText, value: Value) -> bool:
    before = last_clause(scan.before(value.start))
    if regex(r"[/?][!-~]*$").search(before) or names_other(before):
        return False
    after = first_clause(scan.after(value.end, REACH // 2))
    sentence = f"{before} {after}"
    return bool(
        regex(ABOUT_PASSWORDS).search(sentence)
        or (regex(MEANS).search(before) and regex(ABOUT_LOGGING_IN).search(sentence))
    )
