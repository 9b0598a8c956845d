"""Writing a store's text: pointers, file names, and text cut to length."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from itertools import count

ELLIPSIS = "…"


def length(text: str) -> int:
    return len(unicodedata.normalize("NFC", text))


def cut_to(text: str, room: int) -> str:
    """The start of the text, ending after a word, with no link, code or emphasis left open."""
    if length(text) <= room:
        return text
    head = text[: max(room, 0)]
    clause_ends = [match.start() for match in re.finditer(r"[,;.] |[，；。]| —", head)]
    word_ends = [match.start() for match in re.finditer(r"[\s\u3000-\u9fff\uff0c]", head)]
    late_clause_ends = [end for end in clause_ends if end > room * 0.6]
    for end in (*reversed(late_clause_ends), *reversed(word_ends)):
        kept = head[:end].rstrip(" ,;:，；：、—-")
        if kept and _is_closed(kept):
            return kept + ELLIPSIS
    return ""


def _is_closed(text: str) -> bool:
    pairs = zip("([（<", ")]）>", strict=True)
    balanced = all(text.count(start) <= text.count(end) for start, end in pairs)
    return balanced and text.count("`") % 2 == text.count("**") % 2 == 0


def link_to(source: str, path: str) -> str:
    """The target of a link in the file `source`."""
    relative = posixpath.relpath("/" + path, "/" + posixpath.dirname(source))
    return re.sub(r"[%\s()<>#?:\\`]", lambda match: _percent(match[0]), relative)


def _percent(character: str) -> str:
    return "".join(f"%{byte:02X}" for byte in character.encode())


def link_title(text: str) -> str:
    return " ".join(text.translate(str.maketrans("[]`", "()'")).split())


def numbered(stem: str, separator: str = "-") -> Iterator[str]:
    """Yield a name, and then the same with 2, 3 and so on, to try until one is free."""
    yield stem
    yield from (f"{stem}{separator}{number}" for number in count(2))
