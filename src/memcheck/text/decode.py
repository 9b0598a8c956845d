"""Bytes to text and back, for files as people and their editors save them."""

import codecs
import re
from math import inf
from pathlib import Path
from typing import NamedTuple

from memcheck.text.chinese import simplified_in_place

_SAMPLE = 65_536
# A file of more than _SMALL bytes gets about _GLANCES looks of _GLANCE bytes before it is decoded.
_SMALL, _GLANCE, _GLANCES = 1024, 128, 8
_CONTROL_BYTES = bytes([*range(8), *range(14, 27), *range(28, 32)])
# What people's editors save, the likeliest first. Any other code page would only be a wrong guess.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "gb18030", "cp950", "cp1252"]
_ENCODINGS += ["utf_16_le", "utf_16_be"]  # without a byte order mark
# Windows PowerShell appends in UTF-16, and other programs append UTF-8 to what it wrote.
MIXED = "UTF-8 + UTF-16"
_LINE = rb"(?s)((?:[\t\r -~\x1b]|[\xc2-\xf4][\x80-\xbf]{1,3})*+(?:\n(?!\0)|\Z))|((?:..)*?\n\0|.+)"


class Decoded(NamedTuple):
    """`text` has no byte order mark, "\\n" for every line end and U+FFFD for invalid bytes."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    damaged: bool = False

    @property
    def is_mixed(self) -> bool:
        """Whether some line is in another encoding than the rest, and not just one byte."""
        garbled_line = self.damaged and re.search("(?:\ufffd[^\n\ufffd]*+){3}", self.text)
        return self.encoding == MIXED or bool(garbled_line)


def text_of(file: Path) -> str:
    """Return a file's text. One that is not there is empty."""
    return decode(file.read_bytes()).text if file.is_file() else ""


def decode(data: bytes) -> Decoded:
    # Nearly every file is UTF-8, and to load the detector and ask it would double a commit's time.
    if b"\0" not in data and "\ufffd" not in (text := data.decode(errors="replace")):
        mark = codecs.BOM_UTF8 if text.startswith("\ufeff") else b""
        return Decoded(_unix_line_ends(text.removeprefix("\ufeff")), "utf-8", mark)
    if text := _with_utf16_lines(data):
        return Decoded(_unix_line_ends(text.removeprefix("\ufeff")), MIXED)
    encoding = _encoding_of(data)
    text = data.decode(encoding, "replace")
    mark = "\ufeff".encode(encoding) if text.startswith("\ufeff") else b""
    damaged = "\ufffd" in text and text.encode(encoding, "replace") != data
    return Decoded(_unix_line_ends(text.removeprefix("\ufeff")), encoding, mark, damaged)


def _with_utf16_lines(data: bytes) -> str:
    """Return the text of a file that has whole lines in both UTF-8 and UTF-16, or else nothing."""
    lines = re.findall(_LINE, data) if b"\n\0" in data or data.endswith(b"\0") else []
    if sum(len(narrow) for narrow, _ in lines if len(narrow) > 3) < 8:
        return ""
    wide_text = "".join(wide.decode("utf-16-le", "replace") for _, wide in lines)
    if not _is_legible(wide_text):
        return ""
    return "".join(
        narrow.decode(errors="replace") + wide.decode("utf-16-le", "replace")
        for narrow, wide in lines
    )


def _encoding_of(data: bytes) -> str:
    """Return the codec of charset-normalizer's best reading, or UTF-8 where it has none."""
    from charset_normalizer import from_bytes

    # With a threshold, it would give up on UTF-8 that is full of symbols or of hidden text.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    for reading in found:
        if reading.bom and reading.encoding in ("utf_16", "utf_32"):  # Edits keep the byte order.
            return f"utf-{reading.encoding[-2:]}-{'le' if data[0] == 0xFF else 'be'}"
        if reading.encoding in ("ascii", "utf_8") and b"\0" not in data:
            return "utf-8"
    # Its own order is swayed by a file's English, where only a word or a byte is anything else.
    valid = {reading.encoding for reading in found} - ({"cp1252"} if b"\0" in data else set())
    names = [name for name in _ENCODINGS[1:] if name in valid or name == "utf_8"]
    best = min(names, key=lambda name: _garbled(data.decode(name, "replace")))
    return codecs.lookup(best).name


def _is_legible(text: str) -> bool:
    # Accents in a row betray a wrong code page, but say nothing against a reading as UTF-16.
    sample = re.sub("[\xc0-\xff]", "a", text[:_SAMPLE])
    return _garbled(sample) * 4 <= len(sample)


def _garbled(text: str) -> int:
    """Return how many characters nobody types: invalid or rare ones, and runs of accents."""
    rare = re.sub("[\t-\u02ff\u2000-\u2bff]", "", simplified_in_place(text))
    runs = re.findall("[\xa1-\xff][\x80-\u02ff\u2010-\u2122]+|[\0\u3041-\u30ff]", text)
    # One Chinese character alone is a stray byte that swallowed the next letter.
    common = len(rare.encode("gb2312", "ignore")) // 2 if len(rare) > 1 else 0
    return len(rare) - common + sum(map(len, runs))


def is_binary(data: bytes) -> bool:
    """Whether there is no text to read. A stray NUL does not hide the text around it."""
    sample = data[:_SAMPLE]
    if b"\0" not in data or len(sample.translate(None, _CONTROL_BYTES)) >= 0.95 * len(sample):
        return False
    if len(data) > _SMALL and not _may_be_wide(sample):
        return True
    text, encoding, mark, _ = decode(data)
    is_wide = encoding.startswith(("utf-16", "utf-32"))
    return not (encoding == MIXED or (is_wide and (mark or _is_legible(text))))


def _may_be_wide(sample: bytes) -> bool:
    """Return False at a glance for an image or an archive, which the detector is slow to reject."""
    if (
        sample.startswith((codecs.BOM_LE, codecs.BOM_BE, codecs.BOM_UTF32_BE))
        or b"\r\0\n" in sample
    ):
        return True
    first = max(sample.find(b"\0"), 0)
    places = range(first, len(sample), max((len(sample) - first) // _GLANCES, _GLANCE))
    windows = (sample[at + odd : at + odd + _GLANCE] for at in places for odd in (0, 1))
    return any(
        _is_legible(window.decode(codec, "replace"))
        for window in windows
        if len(window) == _GLANCE
        for codec in ("utf-16-le", "utf-16-be")
    )


def reencode(original: bytes, text: str) -> bytes:
    """`text` saved the way `original` was. Whatever did not change keeps its bytes.

    Raises UnicodeEncodeError if the file's encoding lacks one of the new characters.
    """
    decoded = decode(original)
    if text == decoded.text:
        return original
    if decoded.encoding == MIXED:
        raise UnicodeEncodeError(MIXED, text, 0, len(text), "no one encoding")
    if decoded.encoding == "utf-8" and not decoded.damaged and b"\r" not in original:
        return decoded.mark + text.encode(errors="surrogateescape")
    # Only UTF-8 is ever read with invalid bytes in it, and they are to stay as they are.
    errors = "surrogateescape"
    raw = original[len(decoded.mark) :].decode(decoded.encoding, errors)
    line_end = "\r\n" if raw.count("\r\n") * 2 > raw.count("\n") else "\n"
    if "\r" in raw and "\n" not in raw:
        line_end = "\r"
    stored: dict[str, list[str]] = {}
    for line in reversed(_lines_with_ends(raw)):
        seen = line.encode(decoded.encoding, errors).decode(decoded.encoding, "replace")
        stored.setdefault(_unix_line_ends(seen), []).append(line)
    saved = [_as_stored(line, stored, line_end) for line in _lines_with_ends(text)]
    return decoded.mark + "".join(saved).encode(decoded.encoding, errors)


def _as_stored(line: str, stored: dict[str, list[str]], line_end: str) -> str:
    if stored.get(line):
        return stored[line].pop()
    if line.endswith("\n") and stored.get(line[:-1]):  # the old last line, which gains an end
        return stored[line[:-1]].pop() + line_end
    return line.replace("\n", line_end)


def _lines_with_ends(text: str) -> list[str]:
    return re.findall(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+", text)


def _unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
