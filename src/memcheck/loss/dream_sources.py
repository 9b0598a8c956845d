"""Items that `dream` copied from daily notes. While its note still says it, one is never lost."""

import re
from collections.abc import Iterable
from functools import cache

from memcheck.snapshot.base import join
from memcheck.store.dream_items import parse_item
from memcheck.store.entries import Entry
from memcheck.store.tree import Tree
from memcheck.text.tokens import words

_ARCHIVE_LINK = r"[^\n\[]{0,30}\[[^\]]{0,20}\]\((?:memory/)?archive/dream\.md\)\W?"


def still_in_their_notes(entries: Iterable[Entry], before: Tree, after: Tree) -> set[Entry]:
    """Return the items whose every word is in the note they cite, and the archive's link."""
    from urllib.parse import unquote

    @cache
    def said_in(path: str) -> set[str]:
        return set(words(after.document(path).text)) if path in after.roles else set()

    def is_held(entry: Entry) -> bool:
        item, store = parse_item("", f"- {entry.text}"), before.store_of(entry.path)
        if not (item and store):
            return re.fullmatch(_ARCHIVE_LINK, entry.text) is not None
        note = join(store.root, unquote(item.source))
        return set(words(item.text.replace("&lt;", "<"))) <= said_in(note)

    return set(filter(is_held, entries))
