"""Text that was UTF-8, was read in a code page, and was then saved as that reading."""

import re

# Turned back into that code page, it shows UTF-8's own bytes: a few Chinese characters in a row,
# a dash or a quote, an emoji, or in a western page an accented letter.
_CHINESE = rb"(?:[\xe3-\xe9\xef][\x80-\xbf]{2})"
_SIGNS = (
    ("gb18030", rb"%b{4}|\xe2\x80[\x80-\xa6?]|\xf0\x9f[\x8c-\xa7][\x80-\xbf]" % _CHINESE),
    ("cp1252", rb"%b{2}|\xe2[\x80-\x9e][\x80-\xbf]|\xf0\x9f|[a-z]\xc3[\xa0-\xbc]" % _CHINESE),
    ("latin-1", rb"%b{2}|\xe2\x80[\x80-\xbf]|\xf0\x9f" % _CHINESE),
)
# People type a few question marks in a row too.
_LEAST_LOST = 12


def is_garbled(text: str) -> bool:
    """Return whether a text has such a reading in it, or the marks of characters that were lost."""
    lost = re.findall(r"(?<![\w?])\?{3,}", text) if "???" in text else []
    if len(lost) > 1 and sum(map(len, lost)) >= _LEAST_LOST:
        return True
    if text.isascii():
        return False
    return "\ufffd\ufffd" in text or any(
        re.search(sign, text.encode(page, "replace")) for page, sign in _SIGNS
    )
