"""Values that code or settings give to a credential's name.

The syntax pairs the two, so a value may hold any punctuation and a name may have any suffix.
"""

from collections.abc import Iterator

from memcheck.leaks.labels import HARMLESS, LABELLED, PUBLIC_VALUE, opens_nothing
from memcheck.leaks.leak import Leak
from memcheck.leaks.passwords import OTHER_SENSE, PASSWORD
from memcheck.leaks.scan_text import ScanText, regex
from memcheck.leaks.shapes import is_generated, is_stand_in
from memcheck.leaks.values import is_credible_password

CUES = ("key", "secret", "token", "pass", "pw", "sonar.login")
NAME = r"(?:(pass(?:word|wd|phrase)?|pwd?)|key|secret|token|sonar\.login)([\w.-]{0,30}+)"
VARIANT = r"(?i)[_-]?(?:\d*|prod(?:uction)?|dev|staging|live|old|new|admin|root|db|str|value)"
# What a suffix can make of a name: something about the credential, and not the credential.
ATTRIBUTE = (
    r"(?:ids?|names?|ur[il]|endpoint|host|file|path|dir|hash(?:ed)?|sha\d*|md5|digest|checksum|salt"
    r"|fingerprint|arn|ref|type|field|label|header|prefix|regex|re|pattern|chars|format|hint|text"
    r"|error|message|address|mint|contract|version|class|icon|placeholder|selector|alias|policy"
    r"|commit|rev)"
)
_CLOSE = r"[\\\"'`*\]]{0,4}"
# From the end of a name to its value. The first may lead to a value with no quotes.
LINKS = (
    rf"{_CLOSE} *(?:[:?]?=>?|:-?)(?![=:])[ \t*]*",  # NAME=v, "name": v, ${NAME:-v}
    r" *:? +&?[A-Za-z][\w.\[\]<>| ]{0,30}?= *",  # name: str = "v"
    rf"{_CLOSE}\)? *(?:\|\||\?\?|\?:|or) *",  # getenv("NAME") or "v"
    r"[\"'],[^()\n]{0,80}?\bdefault *= *",  # add_argument("--name", default="v")
    r"\" *\{[^{}]{0,300}?\bdefault *= *",  # Terraform's variable "name" { default = "v" }
    r" *= *\(\s*",  # NAME = ("v"), as a formatter wraps it
    r"[\"']?\s+value *[=:] *",  # <add key="name" value="v">
)
# Links that only some words before the name allow.
SPECIAL_LINKS = {
    r"\( ?[\"'][\w.-]*$": r"[\"'], *",  # setProperty("name", "v")
    r"\b(?:set|with)\w*$": r"\(",  # setName("v")
    r"(?:#define|\bENV) +\w*$": r"[ \t]+",
}
QUOTED = r"[bruBRU@]?\\?(?:'([^'\s]{6,300}?)\\?'|\"([^\"\s]{6,300}?)\\?\"|`([^`\s]{6,300})`)"
_BARE_END = r"""[\"'`]?(?:[ \t]|$)|[;&,][A-Za-z_ ]{2,30}=|;?[\"']|\\n|[^ -~]"""
BARE = rf"(?m)(?:base64:)?+((?![\"'`])(?:(?!{_BARE_END})[!-~]){{6,300}}+)(?={_BARE_END})"
ELEMENT = r">([^<\s]{6,300})</"
# A value that the program works out, or that names a place.
NOT_LITERAL = (
    r"\$[{(]|\{\{|%[\[(s]|://|^\$\w+(?:$|[-.\[])|^\$\w+\$|^(?:\.{0,2}/|~/)[\w.-]+/|^<|^\w+\(.*\)$"
)
EXPRESSION = r"[\[({]|[,;:)}]$|^[!&*@]?[A-Za-z_$][\w$]*(?:(?:\.|->|::|\?\.)[A-Za-z_$][\w$]*)+!?$"


def find_assigned(scan: ScanText) -> Iterator[Leak]:
    for name in scan.matches(CUES, NAME):
        if span := _value_after(scan, name.start(), name.end()):
            value = scan.text[span[0] : span[1]]
            if "..." in value or scan.text.startswith(("...", "…"), span[1]):  # cut short
                continue
            if not _is_credential(scan, *name.span(), name.start(2)) or regex(NOT_LITERAL).search(
                value
            ):
                continue
            if name[1]:
                if is_credible_password(value):
                    yield Leak(PASSWORD, *span)
            elif _is_key(value) and not opens_nothing(scan, *span):
                yield Leak(LABELLED, *span)


def _is_key(value: str) -> bool:
    is_random = len(value) >= 16 and value.isascii() and is_generated(value)
    return is_random and not is_stand_in(value) and not regex(PUBLIC_VALUE).match(value)


def _is_credential(scan: ScanText, start: int, end: int, word_end: int) -> bool:
    """Return whether a name has a credential's word whole, and no other word takes that back."""
    text = scan.text
    suffix = text[word_end:end]
    # "keyboard" and "PASSED" go on with the word, and "bypass" ends with it.
    if regex(r"[a-z]|[A-Z](?![a-z])").match(suffix) or "." in suffix:
        return False
    opens_word = not text[start - 1 : start].isalpha() or regex("[a-z][A-Z]").match(text, start - 1)
    if word_end - start <= 4 and text[start] in "pP" and not opens_word:
        return False
    words = regex(r"[A-Z]?[a-z]+\d*|[A-Z]+\d*(?![a-z])").findall(suffix)
    if any(regex(ATTRIBUTE).fullmatch(word.lower()) for word in words):
        return False
    # In passwordField the last word says what it is. In DB_PASSWORD_PROD it only says which.
    is_password = text[start] in "pP"
    if is_password and not suffix.isupper() and not regex(VARIANT).fullmatch(suffix):
        return False
    name = scan.before(word_end, 40)
    return not (regex(HARMLESS).search(name) or regex(OTHER_SENSE).search(name))


def _value_after(scan: ScanText, name_start: int, end: int) -> tuple[int, int] | None:
    text = scan.text
    if not regex(r"[\\\"'`*\])]{0,4}\s*[-:=?|,>{(&\w]|\s+[\"']").match(text, end):
        return None
    if element := regex(ELEMENT).match(text, end):
        return element.span(1)
    head = text[max(0, name_start - 60) : name_start]
    special = [link for lead, link in SPECIAL_LINKS.items() if regex(lead).search(head)]
    for link in (*LINKS, *special):
        if found := regex(link).match(text, end):
            if quoted := regex(QUOTED).match(text, found.end()):
                return quoted.span(quoted.lastindex or 0)
            bare = (
                regex(BARE).match(text, found.end()) if link is LINKS[0] or "ENV " in head else None
            )
            if bare and _is_setting(text, found.start(), bare[1]):
                return _trimmed(text, *bare.span(1))
    return None


def _is_setting(text: str, link: int, value: str) -> bool:
    """Return whether a value with no quotes is text, as in a shell or YAML, and not code."""
    is_variable = text[link] == "=" and text[link - 1].isupper() and text[link + 1] != " "
    return (is_variable and len(value) >= 32) or not regex(EXPRESSION).search(value.rstrip("}"))


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Return a bare value's span without what closes its sentence or its `${NAME:-…}`."""
    closing = "}" if text[start - 2 : start] == ":-" else ""
    return start, start + len(text[start:end].rstrip("." + closing))
