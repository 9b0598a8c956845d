"""Bytes to text and back, for files as people and their editors save them."""

import codecs
import math
import re
from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

_SAMPLE = 65_536
_CONTROL_BYTES = bytes([*range(8), *range(14, 27), *range(28, 32)])
# What people's editors save, the likeliest first. Any other code page would only be a wrong guess.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "gb18030", "cp950", "cp1252"]
_ENCODINGS += ["utf_16_le", "utf_16_be"]  # without a byte order mark
# Real notes stay under half of this, and misread bytes are far over it.
_MOST_DOUBT = 0.6


class Decoded(NamedTuple):
    """`text` has no byte order mark, "\\n" for every line end and U+FFFD for invalid bytes."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    damaged: bool = False


def decode(data: bytes) -> Decoded:
    encoding = _encoding_of(data)
    text = data.decode(encoding, "replace")
    mark = "\ufeff".encode(encoding) if text.startswith("\ufeff") else b""
    damaged = "\ufffd" in text and text.encode(encoding, "replace") != data
    return Decoded(_unix_line_ends(text.removeprefix("\ufeff")), encoding, mark, damaged)


def _encoding_of(data: bytes) -> str:
    """Return the codec of charset-normalizer's best reading, or UTF-8 where it has none."""
    # With a threshold, it would give up on UTF-8 that is full of symbols or of hidden text.
    found = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    best = min(found, key=lambda it: (_doubt(it), _ENCODINGS.index(it.encoding)), default=None)
    if best is None or best.encoding == "ascii" or _doubt(best) > _MOST_DOUBT:
        return "utf-8"
    if best.encoding in ("utf_16", "utf_32"):  # An edit is to be saved in the same byte order.
        return f"utf-{best.encoding[-2:]}-{'le' if data[0] == 0xFF else 'be'}"
    return codecs.lookup(best.encoding).name


def _doubt(reading: CharsetMatch) -> float:
    """Return how unlike a language a reading looks. Text is never valid UTF-8 by chance."""
    if reading.bom or (reading.encoding in ("ascii", "utf_8") and b"\0" not in reading.raw):
        return -1
    if len(reading.raw) - len(str(reading)) == 1:
        # A lone Chinese character is a stray byte that swallowed a key's first letter.
        return math.inf
    if reading.encoding.startswith("utf_16") and "\n" in str(reading)[:200]:
        return min(reading.chaos, _MOST_DOUBT)  # Misread bytes do not break into lines.
    return round(reading.chaos - reading.coherence / 10, 2)


def is_binary(data: bytes) -> bool:
    """Whether there is no text to read. A stray NUL does not hide the text around it."""
    sample = data[:_SAMPLE]
    if b"\0" not in data or len(sample.translate(None, _CONTROL_BYTES)) >= 0.95 * len(sample):
        return False
    return not _encoding_of(data).startswith(("utf-16", "utf-32"))


def reencode(original: bytes, text: str) -> bytes:
    """`text` saved the way `original` was. Whatever did not change keeps its bytes.

    Raises UnicodeEncodeError if the file's encoding lacks one of the new characters.
    """
    decoded = decode(original)
    if text == decoded.text:
        return original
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
