"""What a value looks like by itself: random, or a stand-in for a secret."""

from functools import lru_cache

from memcheck.leaks.scan_text import regex
from memcheck.text.stop_words import listed

UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
UNSPEAKABLE = r"(?i)[^aeiouy]{5}|^[^aeiouy]+$|q[^ul]|[jvxz][^aeiouyptc]"

STAND_IN = (
    r"(?i:example|placeholder|redacted|change[-_]?(?:me|this)|replace[-_]?(?:me|this|with)|dummy"
    r"|sample|x{5}|abcdefg|abc123def|a1b2c3d4)|your|YOUR|Your|fake|FAKE|Fake|xxxx|XXXX"
    r"|12345678|0{10}|([^A0])\1{7}|deadbeef"
)
# Printed in vendors' documentation, and pasted from there into notes. Parts are enough to tell.
DOCUMENTED = listed("""
    16C7e42F292c6912E7710c838347Ae178B4a 4eC39HqLyjWDarjtT1zdp7dc BQokikJOvBiI2HlWgH4olfQ2
    SflKxwRJSMeKKF2QT4fwpMeJf36POk6yJV KMUFsIDTnFmyG3nMiGM6H9FNFUROf3wh7SmqJp
    AAHdqTcvCH1vGWJxfSeofSAs0K5PALDsaw ABC-DEF1234ghIkl
    Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsu QWxhZGRpbjpvcGVuIHNlc2FtZQ
    dXNlcm5hbWU6cGFzc3dvcmQ dXNlcjpwYXNzd29yZA 2YotnFZFEjr1zCsicMWpAA tGzv3JOkF0XG5Qx2TlKWIA
    550e8400-e29b-41d4-a716 123e4567-e89b-12d3-a456
""")
# Words of five letters or more, which hardly ever turn up in a random value.
TYPED_WORDS = (
    r"(?i:secret|token|passw|admin|local|hello|invalid|wrong)|test|Test|TEST|mock|Mock|MOCK"
)


@lru_cache(maxsize=1024)
def looks_random(value: str, *, has_known_prefix: bool = False) -> bool:
    """Return whether a generator made it, unlike a slug, a path, a class name or a model's name.

    Random text spells syllables by chance, so less is asked of a value that `has_known_prefix`.
    """
    if len(value) >= 32 and not value.strip("0123456789abcdef-"):  # a hash or a UUID
        return len(set(value[:64])) > 6 and not value.replace("-", "").isdigit()
    parts = regex(r"[A-Za-z0-9]{4,}").findall(value, 0, 300)
    noise = sum(len(part) for part in parts if _is_noise(part, has_known_prefix))
    return noise >= min(6 if has_known_prefix else 10, len(value) * 0.7) or (
        value.count("-") >= 4 and bool(regex(UUID).search(value, 0, 300))
    )


def _is_noise(part: str, has_known_prefix: bool) -> bool:
    if part.isdigit() or (part.isalpha() and part.islower() and len(part) < 16):
        return False
    digits_inside = len(regex(r"\d[A-Za-z]").findall(part))
    is_base32 = regex(r"[A-Z]{2}[2-7][A-Z]{6}").search(part)
    if is_base32 or digits_inside >= (2 if has_known_prefix else 3):
        return True
    if has_known_prefix and part.isupper() and regex(r"[^AEIOU0-9]{3}").search(part):
        return True
    words = regex(r"[A-Z]{4,}" if part.isupper() else r"[A-Z]?[a-z]{3,}").findall(part)
    spoken = sum(len(word) for word in words if not regex(UNSPEAKABLE).search(word))
    share = 0.9 if has_known_prefix else 0.75 if digits_inside else 0.6
    return spoken < share * len(regex(r"\d{1,8}$").sub("", part))


def is_stand_in(value: str) -> bool:
    """Return whether a token-shaped value was typed as an illustration."""
    return bool(regex(STAND_IN).search(value, 0, 500)) or any(part in value for part in DOCUMENTED)


def is_generated(value: str) -> bool:
    """Return whether a value is random beyond doubt, whatever punctuation or prefix it has.

    Words, even in camel case, seldom change between letters, capitals and digits, and are full of
    vowels.
    """
    longest = max(regex(r"[-_.:/]").split(value[:300]), key=len)
    part = longest if len(longest) >= 20 else regex(r"[-_.:/]").sub("", value[:300])
    if len(set(part)) < 9 or part.isdigit() or regex(TYPED_WORDS).search(part):
        return False
    changes = len(regex(r"[a-z](?=[^a-z])|[A-Z](?=[^A-Za-z])|\d(?=\D)|\W(?=\w)").findall(part))
    letters = regex("[a-z]").findall(part.lower())
    vowels = sum(letter in "aeiou" for letter in letters)
    return changes * 4 >= len(part) or (vowels * 4 < len(letters) and looks_random(value))


def is_typed(value: str) -> bool:
    """Return whether a token of a known format was made up by hand, with words in its body."""
    words = regex(rf"{TYPED_WORDS}|[a-z]{{3}}[-_][a-z]{{3,}}[-_]|abc|xyz|12345").search(value, 8)
    return bool(words) and not is_generated(value)
