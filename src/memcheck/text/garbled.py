"""Text that was UTF-8, was read in a code page, and was then saved as that reading."""

import re

# Turned back into that code page, it shows UTF-8's own bytes: a few Chinese characters in a row,
# a dash or a quote, an emoji, or in a western page an accented letter.
# Each is a pattern of its own: one that starts with a fixed set of bytes is many times quicker.
_CHINESE = rb"[\xe3-\xe9\xef][\x80-\xbf]{2}"
_SIGNS = {
    "gb18030": (_CHINESE * 4, rb"\xe2\x80[\x80-\xa6?]", rb"\xf0\x9f[\x8c-\xa7][\x80-\xbf]"),
    "cp1252": (
        _CHINESE * 2,
        rb"\xe2[\x80-\x9e][\x80-\xbf]",
        rb"\xf0\x9f",
        rb"\xc3(?<=[a-z]\xc3)[\xa0-\xbc]",
    ),
    "latin-1": (_CHINESE * 2, rb"\xe2\x80[\x80-\xbf]", rb"\xf0\x9f"),
}
# People type a few question marks in a row too.
_LEAST_LOST = 12


def is_garbled(text: str) -> bool:
    """Return whether a text has such a reading in it, or the marks of characters that were lost."""
    lost = re.findall(r"(?<![\w?])\?{3,}", text) if "???" in text else []
    if len(lost) > 1 and sum(map(len, lost)) >= _LEAST_LOST:
        return True
    if text.isascii():
        return False
    readings = ((text.encode(page, "replace"), signs) for page, signs in _SIGNS.items())
    return "\ufffd\ufffd" in text or any(
        re.search(sign, data) for data, signs in readings if not data.isascii() for sign in signs
    )
