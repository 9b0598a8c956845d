"""Cutting text to length, and giving the words that are cut a home in a topic."""

import posixpath
import re
import unicodedata

from memcheck.fix.context import FixContext
from memcheck.markdown.links import is_local, links_in, target_path
from memcheck.phrase import Phrase
from memcheck.store.compose import link_to
from memcheck.store.entries import FROM_INDEX
from memcheck.text.chinese import has_han


def moved(text: str, source: str, destination: str) -> str:
    """Return a line of `source`, with its links made to work from `destination`."""
    if posixpath.dirname(source) == posixpath.dirname(destination):
        return text
    for link in reversed(list(filter(is_local, links_in(text, 0)))):
        if path := target_path(source, link.target):
            text = relinked(text, link.start, link.end, link.target, link_to(destination, path))
    return text


def relinked(line: str, start: int, end: int, old: str, new: str) -> str:
    """Return the line with another target in one link. A `#fragment` stays."""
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
    """Return the text's words. A run of Chinese is one: its characters could be anywhere."""
    return set(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold()))
