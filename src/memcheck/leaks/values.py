"""Where a typed value ends, and whether it could be a password."""

from typing import NamedTuple

from memcheck.leaks.label_links import LabelLink
from memcheck.leaks.scan_text import regex
from memcheck.leaks.shapes import is_generated, is_stand_in, looks_random

QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "「": "」", "『": "』"}
WORD = r"(?![`\"'|:=>*(,;)\]-])[!-~][!#-&(-_a-{}~]*"
NEXT_FIELD = r"[;&,](?=[A-Za-z_ ]{2,20}=)|</|\\n|<br"
LONGEST = 128

REFERENCE = r"""(?x)
    ^(?: [<{\[(/\\] | [~.]{1,2}[/\\] | [A-Za-z]:[/\\] | -{1,2}[a-z] | \.[a-z]      # blank, path
       | [#@!][a-z-]+$ | \#\d+$ | [A-Z]{2,}-\d{1,5}$                              # tag, ticket
       | \$(?:[{(]|[A-Z_][A-Z0-9_]*\b|[a-z_]+\d?\b|[a-z]+[A-Z][A-Za-z]*$|\d)      # variable
       | %[\w(]+[%)s]$ | [A-Z][A-Z0-9]*(?:_[A-Z0-9]*[A-Z][A-Z0-9]*)+(?:_\d\d?)?$
       | [A-Za-z_][\w.]*(?:\[|\((?![A-Za-z0-9]*\d)|\(\w*\)$)                      # code
       | [a-z_]\w*(?:\.[A-Za-z_]+\d?)+$ | [a-z_-]+=\w{0,5}$ | _*[a-z]+(?:_[a-z]+)*_*$
       | \w*(?i:passw(?:or)?d|_pass|pwd|secret)_?\d?$ | (?:env|file|vault|secret|ssm|keychain):
       | [a-z][\w.-]*(?:/[\w.-]+){2,}/?$ | [a-z_-]+[/:][a-z_/-]+\d?$ )            # store's path
    | ![01], | \)\{ | === | ^[*A-Za-z_.]+[=:]\**$ | ^_[A-Za-z_]+$                      # code again
    | :// | \$\{ | \{\{ | \{\w*\} | \]\( | @[\w.-]+\.[a-z]{2,}$ | ^[a-z]+@$
    | \*{3} | \.\.\. | [xX]{4} | ^[xX*#.?_-]+$                                    # masked
    | \.(?:md|txt|env|json|ya?ml|toml|ini|conf|cfg|kdbx|gpg|pem|key|py|js|ts|sh|xlsx?|docx?|pdf)\b
    | (?i:your|example|placeholder|redacted|changeme|dummy)
"""
MEASURE = r"""(?xi)
    (?:19|20)\d\d[-/.]\d\d?(?:[-/.]\d\d?(?:T.*)?)? | \d\d?[-/.]\d\d?[-/.]\d{2,4} | \d\d?:\d\d.*
    | v?\d+(?:\.\d+)+(?::\d+|[-+]\w+)? | \d{1,3}[-~/]\d{1,3} | [\d,.]+(?:\+|%[a-z]*)
    | (?:>=?|min-?|max-?)?\d{1,4}(?:-\d{1,3})?\+?-?
      (?:char|digit|bit|byte|word|letter|day|week|month|year|hour|min|sec|time|factor|step|round
        |ms|[dhsmkx])(?:acter|ute|ond)?s?(?:-[a-z]+)*
    | [a-z]+=\d*\.\d+ | [\^~]\d+\.\d.* | 20\d\d-?(?:q[1-4]|w\d\d) | q[1-4][-/]?20\d\d
"""
TECHNOLOGY = r"""(?xi)
    (?:1password|argon2(?:id|i|d)?|[bs]crypt|pbkdf2|(?:hmac|scram)?-?sha-?\d{1,3}|md5|aes-?\d{0,3}
      |rsa-?\d{0,4}|base(?:32|58|64)|utf-?\d+|oauth-?2|[2m]fa|fido2|u2f|wpa[23]?|ed25519|x\.?509
      |sm[234]|rfc-?\d+|iso-?\d+|ipv[46]|k8s|s3|ec2|auth0|ntlm(?:v2)?|chacha20|802\.1x|tls-?1
      |[hre]s256|caching_sha2|keepass\w*|mschapv2|u?int\d+|varchar\d*|pkcs\#?\d+)
    (?:[-_/+.(][\w/+.()-]*)?
"""
HOST_OR_VERSION = r"[a-z]+(?:[-_][a-z]+){0,1}[-_]v?\d\d?|[a-z]+(?:[-_][a-z]+)*[-_]v\d\d?"
MADE_UP = r"[!@#$%&*^]|^[A-Za-z]+\d{3,}$|^(?:[a-z]+-){3,}\d+$|^(?:[A-Z][a-z]{2,}+[-_.]?){2,}\d{2,}$"
LETTERS = r"[A-Za-z]+(?:[-_ /.'][A-Za-z]+)*[!?]?"
# Words that stand where a password would, and the defaults that every tutorial prints.
NOT_PASSWORDS = """
    none null true false empty blank unset unknown hidden secret secrets string default same
    admin root guest user username test demo postgres mysql redis grafana raspberry minioadmin
    vault keychain keyring bitwarden vaultwarden lastpass dashlane keeper enpass doppler infisical
    environment elsewhere incorrect invalid valid wrong random unique private separate
    overwritten forgotten weak strong boolean integer varchar text input prompt whatever todo
    plaintext cleartext something anything mismatch manager database keystore external ask
    foobar value localhost hostname otherwise response callback argument keyword anonymous
"""
FILLER = """
    a an the in on at to of by for from with as is are see ask not no same and or per via use
    here this that it only auto case one self single non pre re be must my never too please
"""
DESCRIBES = r"(?:ed|ing|[ai]ble|ly|[nct]al|ive|[oa]ry|less|[st]ions?|ments?|[ae]nc[ey]|ic|ous|ity)$"
# More endings of the words that complete "the password is …" without being it.
QUALITY = (
    r"(?:[ae]nt|al|ful|ward|where|thing|[ae]te|ure|case|line|ten|[^s]s|ish|ile|proof|sense|safe"
    r"|wide|side|ory)$|^(?:un|non|in|over|under|every|some|auto|multi)"
)
SIGN = r"[!@#$%&*^+?~]"
CODE = r"^[!@$&*#][A-Za-z_.]+=?$|^#[0-9a-fA-F]{6,8}$|^0x|[\[(].*[\])]|\\[a-z]|\w\{|\*\*"
# What the passwords in examples are made of, however their letters are disguised.
STOCK = (
    r"pas+w|pass|pwd|test|demo|sample|change|default|dummy|fake|letmein|qwerty|hunter|troubador"
    r"|foo(?![dlt])|abc|xyz|wrong"
)
# People do choose these, but then with a number of their own.
USUAL = r"secret|secure|strong|admin|welcome|local|temp|user|root|guest|postgres|mysql"
OWN_NUMBER = r"(?<!\d)(?!0?123|000|111|456)\d{3}"
_SPELT = str.maketrans("@430$1", "aaeosi")


class Value(NamedTuple):
    text: str
    start: int
    quoted: bool
    last: bool = False  # its sentence ends with it

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def value_at(text: str, start: int) -> Value:
    """Return the value at `start`, up to its closing quote or the sentence's punctuation."""
    if closing := QUOTES.get(text[start - 1 : start]):
        end = text.find(closing, start, start + LONGEST + 2)
        if end >= start and "\n" not in text[start:end]:
            return Value(text[start:end], start, True)
    word = regex(WORD).match(text, start, start + LONGEST + 2)
    value = regex(NEXT_FIELD).split(word[0], 1)[0] if word else ""
    if "***" not in value and "..." not in value:
        unopened = "".join(pair[1] for pair in ("()", "[]", "{}") if pair[0] not in value)
        value = value.rstrip(".,;:?\\" + unopened).removesuffix("**").rstrip(".,")
    return Value(value, start, False, bool(regex(r"\.?$|\. ").match(text, start + len(value))))


def could_be_password(value: Value, link: LabelLink) -> bool:
    """Return whether it may be a password. The more ordinary it is, the firmer its link must be."""
    text = value.text
    if not 6 <= len(text) <= LONGEST or not text.isascii() or link <= LabelLink.NEAR:
        return False
    if text.isdigit():
        return link >= LabelLink.SAID and text.strip("0") != ""
    if regex(LETTERS).fullmatch(text):
        return _could_be_words(value, link)
    if " " in text and not _is_phrase(text.split()):
        return False
    if link is LabelLink.BESIDE and not value.quoted and regex(HOST_OR_VERSION).fullmatch(text):
        return False
    return bool(regex("[A-Za-z0-9].*[A-Za-z0-9]").search(text)) and not (
        regex(REFERENCE).search(text)
        or regex(MEASURE).fullmatch(text)
        or regex(TECHNOLOGY).fullmatch(text)
    )


def is_unmistakable(value: Value) -> bool:
    """Return whether it is enough like a password to need only a weak hint."""
    text = value.text
    if len(text) < 8 or "/" in text or not regex(r"[a-z].*\d|\d.*[a-z]").search(text):
        return False
    is_made_up = regex(MADE_UP).search(text) or (not text.islower() and looks_random(text))
    return bool(is_made_up) and could_be_password(value, LabelLink.BESIDE)


def _could_be_words(value: Value, link: LabelLink) -> bool:
    text, lowered = value.text, value.text.lower()
    is_generated = text.isalpha() and not text[1:].islower() and looks_random(text)
    if link is LabelLink.BESIDE and not value.quoted:
        return len(text) >= 12 and is_generated
    if regex(r"passw|passph|pass$|pwd|secret|token|key$|vault|cred|xxx|[./]").search(lowered):
        return False
    if is_stand_in(text) or regex(TECHNOLOGY).fullmatch(text) or text.isupper():
        return False
    words = regex("[a-z]+").findall(lowered)
    if len(words) > 1:
        return (value.quoted or "_" not in text) and _is_phrase(words)
    if len(text) >= 8 and is_generated:
        return True
    if words[0] in NOT_PASSWORDS.split() or regex(DESCRIBES).search(words[0]):
        return False
    if value.quoted or text.endswith("!"):
        return link >= LabelLink.SAID
    if link is LabelLink.SAID:
        return len(text) >= 9 and text.islower() and value.last and not regex(QUALITY).search(text)
    return link is LabelLink.ASSIGNED and len(text) >= 8 and text.islower()


def _is_phrase(words: list[str]) -> bool:
    """Return whether these are three or more unrelated words, unlike "same-as-staging"."""
    common = {*FILLER.split(), *NOT_PASSWORDS.split()}
    return (
        len(words) >= 3
        and common.isdisjoint(word.lower() for word in words)
        and all(word.isalnum() and not word.endswith("ed") for word in (words[0], words[-1]))
    )


def is_credible_password(text: str) -> bool:
    """Return whether somebody might really use it, unlike the ones in tutorials and tests."""
    kinds = sum(bool(regex(kind).search(text)) for kind in ("[a-z]", "[A-Z]", r"\d", SIGN))
    if len(text) < 8 or kinds < 2 or not regex(rf"\d|{SIGN}").search(text) or " " in text:
        return False
    if regex(CODE).search(text) or not could_be_password(Value(text, 0, True), LabelLink.BESIDE):
        return False
    spelt = text.lower().translate(_SPELT)
    is_usual = regex(USUAL).search(spelt) and not regex(OWN_NUMBER).search(text)
    if is_usual or regex(STOCK).search(spelt):
        return len(text) >= 20 and is_generated(text)
    return kinds > 2 or not regex(r"123|[-_].*[-_]|^[a-z]+[-_]\d\d?$").search(text)
