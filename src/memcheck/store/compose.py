"""Writing a store's text: pointers, file names, and text cut to length."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import count

from memcheck.markdown.emphasis import closed
from memcheck.store.roles import is_handoff

ELLIPSIS = "…"
_TITLE_LENGTH = 60
# From the best to the worst, each with the least share of the room that a cut there must keep.
_PLACES_TO_CUT = (
    # Chinese is often typed with half-width marks, and then no space follows them.
    (r"[,;.] |[，；。]| [—(·]|（|(?<=[\u3000-\u9fff)])[,;]|[,;](?=[\u3000-\u9fff])", 0.4),
    (r"(?i) (?:and|but|or|so|because|which|when|while|unless|until|after|before|with) ", 0.5),
    (r"[、：]|: | [+→] |(?<=[\u3000-\u9fff])[:(+→]", 0.5),
    (r"\s|(?<![*_~])[\u3000-\u9fff]", 0),
)
# Names that Windows keeps for devices, and those that would make a folder look like a store.
_RESERVED = r"con|prn|aux|nul|(?:com|lpt)\d|memory|soul|knowledge"


def length(text: str) -> int:
    return len(unicodedata.normalize("NFC", text))


def cut_to(text: str, room: int, start: int = 0) -> str:
    """Return the start of a text, with no link, code or emphasis left open, or nothing if none fits.

    It is cut past `start`: after a clause if that keeps a fair part, or else after a word.
    """
    if length(text) <= room:
        return text
    for pattern, least in _PLACES_TO_CUT:
        ends = [found.start() for found in re.finditer(pattern, text[: max(room, 0)])]
        for end in reversed(ends):
            kept = text[:end].rstrip(" ,;:，；：、—-")
            has_words = any(map(str.isalnum, kept[start:]))
            if has_words and end - start >= least * (room - start) and _is_closed(kept):
                cut = closed(text, len(kept), ELLIPSIS)
                if length(cut) <= room:
                    return cut
    return ""


def clipped(text: str, room: int) -> str:
    """Return the text on one line that fits, cut within a word only if there is no other way."""
    line = " ".join(text.split())
    return line if length(line) <= room else cut_to(line, room) or line[: room - 1] + ELLIPSIS


def _is_closed(text: str) -> bool:
    pairs = zip("([（<「『“《【", ")]）>」』”》】", strict=True)
    balanced = all(text.count(start) <= text.count(end) for start, end in pairs)
    return balanced and text.count("`") % 2 == 0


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
