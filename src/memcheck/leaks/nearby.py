"""Words that can hardly be anything but a password, in a sentence about one or about logging in.

Elsewhere the wording must link a value to its label. Here the value's look makes up for that.
"""

from collections.abc import Iterator

from memcheck.language.sentences import first_clause, last_clause
from memcheck.leaks.label_links import names_other
from memcheck.leaks.scan_text import REACH, ScanText, regex
from memcheck.leaks.values import Value, is_unmistakable, value_at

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
CUES = "pass|pw|cred|log|sign|unlock|decrypt|auth|ssid|wi-?fi|sudo|密|口令|登|解"


def find_nearby(scan: ScanText) -> Iterator[Value]:
    text, end = scan.text, 0
    if not any(sign in text for sign in "!@$%&^") and not regex(r"#(?<=\w#)").search(text):
        return
    while sign := regex(SIGN).search(text, end):
        end = sign.end()
        if not regex(CUES).search(scan.lowered, max(0, end - REACH), end + REACH):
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
