"""Cutting text to length, and giving the words that are cut a home in a topic."""

import posixpath
import re
import unicodedata

from memcheck.fix.context import FixContext
from memcheck.markdown.outline import links_in
from memcheck.phrase import Phrase
from memcheck.store.entries import FROM_INDEX
from memcheck.store.index import is_local, target_path
from memcheck.text.tokens import has_han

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


def moved(text: str, source: str, destination: str) -> str:
    """A line of `source`, with its links made to work from `destination`."""
    if posixpath.dirname(source) == posixpath.dirname(destination):
        return text
    for link in reversed(list(filter(is_local, links_in(text, 0)))):
        if path := target_path(source, link.target):
            text = relinked(text, link.start, link.end, link.target, link_to(destination, path))
    return text


def relinked(line: str, start: int, end: int, old: str, new: str) -> str:
    """The line with another target in one link. A `#fragment` stays."""
    before, _, after = line[start:end].rpartition(old.partition("#")[0])
    return line[:start] + before + new + after + line[end:]


def keep_words(context: FixContext, topic: str, text: str, heading: Phrase = FROM_INDEX) -> None:
    """Add the text to the topic, unless the topic has all its words.

    Whole, because loose words mean nothing, and under a heading, so that it fills no empty Why.
    """
    present = context.tree.document(topic).text + context.ending(topic)
    if _words(text) <= _words(present):
        return
    title = f"## {heading.render('zh' if has_han(text) else 'en')}"
    last_heading = present.rpartition("\n## ")[2].partition("\n")[0]
    opening = "" if f"## {last_heading}" == title else f"\n{title}\n"
    context.add_ending(topic, f"{opening}\n{text.strip()}\n")


def _words(text: str) -> set[str]:
    """A run of Chinese is one word: its characters alone could be anywhere."""
    return set(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold()))
