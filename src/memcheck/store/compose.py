"""Writing a store's text: pointers, file names, and text cut to length."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import count

from memcheck.store.roles import is_handoff

ELLIPSIS = "…"
_TITLE_LENGTH = 60
# Names that Windows keeps for devices, and those that would make a folder look like a store.
_RESERVED = r"con|prn|aux|nul|(?:com|lpt)\d|memory|soul|knowledge"


def length(text: str) -> int:
    return len(unicodedata.normalize("NFC", text))


def cut_to(text: str, room: int, *, at_clause: bool = True) -> str:
    """Return the start of a text, with no link, code or emphasis left open, or nothing if none fits.

    It ends after a word or, `at_clause`, after a clause that takes most of the room.
    """
    if length(text) <= room:
        return text
    head = text[: max(room, 0)]
    clause_ends = [match.start() for match in re.finditer(r"[,;.] |[，；。]| —", head)]
    word_ends = [match.start() for match in re.finditer(r"[\s\u3000-\u9fff\uff0c]", head)]
    late_clause_ends = [end for end in clause_ends if at_clause and end > room * 0.6]
    for end in (*reversed(late_clause_ends), *reversed(word_ends)):
        kept = head[:end].rstrip(" ,;:，；：、—-")
        if kept and _is_closed(kept):
            return kept + ELLIPSIS
    return ""


def clipped(text: str, room: int, *, at_clause: bool = True) -> str:
    """Return the text on one line that fits, cut within a word only if there is no other way."""
    line = " ".join(text.split())
    return (
        line
        if length(line) <= room
        else cut_to(line, room, at_clause=at_clause) or line[: room - 1] + ELLIPSIS
    )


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
    """Return text on one line, without what would start a link, code or a comment."""
    return " ".join(text.translate(str.maketrans("[]<>`\\", "()‹›'/")).split())


def numbered(stem: str, separator: str = "-") -> Iterator[str]:
    """Yield a name, and then the same with 2, 3 and so on, to try until one is free."""
    yield stem
    yield from (f"{stem}{separator}{number}" for number in count(2))


def pointer_line(index: str, path: str, title: str, hook: str, limit: int) -> str:
    """Return the line by which an index points to a file, cut to the limit."""
    target = link_to(index, path)
    room = min(_TITLE_LENGTH, limit - length(f"- []({target})"))
    line = f"- [{clipped(link_title(title), max(room, 1)) or ELLIPSIS}]({target})"
    hook = cut_to(link_title(hook), limit - length(f"{line} — "))
    return f"{line} — {hook}" if hook else line


def name_words(text: str) -> list[str]:
    """Return the words for a file's name: letters and digits, the same on every system."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower().replace("'", ""))


def is_reserved(stem: str) -> bool:
    """Return whether a file of this name would be taken for something else than a page of memory."""
    return bool(re.fullmatch(_RESERVED, stem)) or is_handoff(f"{stem}.md")


def field_lines(fields: Mapping[str, object]) -> str:
    """Return fields as YAML, quoted where they need it. Hosts read a field from one line."""
    from frontmatter.default_handlers import YAMLHandler
    from yaml import SafeDumper  # libyaml's own would spell an emoji out as a number.

    return YAMLHandler().export(dict(fields), Dumper=SafeDumper, sort_keys=False, width=2**30)
