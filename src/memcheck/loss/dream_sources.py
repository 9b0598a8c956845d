"""Items that `dream` copied from daily notes. While its note still says it, one is never lost."""

import re
from collections.abc import Iterable
from functools import cache

from memcheck.snapshot.base import join
from memcheck.store.entries import Entry
from memcheck.store.tree import Tree
from memcheck.text.tokens import words

_CITING = r"(?s)(?:\[[ xX]\] )?(.+) \((?:[^()·]* · )?([^()]+\.(?i:md))\)"
_ARCHIVE_LINK = r"[^\n\[]{0,30}\[[^\]]{0,20}\]\((?:memory/)?archive/dream\.md\)\W?"


def still_in_their_notes(entries: Iterable[Entry], before: Tree, after: Tree) -> set[Entry]:
    """Those whose every word is in the note that they cite. The link to the archive says nothing."""
    from urllib.parse import unquote

    @cache
    def said_in(path: str) -> set[str]:
        return set(words(after.document(path).text)) if path in after.roles else set()

    def is_held(entry: Entry) -> bool:
        match, store = re.fullmatch(_CITING, entry.text), before.store_of(entry.path)
        if not (match and store):
            return re.fullmatch(_ARCHIVE_LINK, entry.text) is not None
        note = join(store.root, unquote(match[2]))
        return set(words(match[1].replace("&lt;", "<"))) <= said_in(note)

    return set(filter(is_held, entries))
