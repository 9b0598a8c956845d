"""What one version of the shared files changed in another, entry by entry."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from memcheck.git.log import REGULAR_MODE
from memcheck.shared.pages import EntryText, Pages, family_of
from memcheck.store.shared import SHARED_NAMES


class Edit(NamedTuple):
    """One change. `before` and `after` are texts, or None for what is not there.

    An `intro` is the text above a file's first entry. A `file` is any other file, whole, and its
    `before` is a blob's id. A `split` has no text: it is made afresh on whatever it meets.
    """

    kind: Literal["entry", "intro", "file", "split"]
    path: str
    before: str | None = None
    after: str | None = None
    mode: str = REGULAR_MODE


class Write(NamedTuple):
    """A commit, in a form that can be made again on another parent."""

    message: str
    author: str
    email: str
    date: str
    edits: Sequence[Edit] = ()

    @property
    def subject(self) -> str:
        return self.message.strip().partition("\n")[0]


def edits_between(before: Pages, after: Pages, paths: Collection[str]) -> Iterator[Edit]:
    """Yield the edits to these shared files. An entry that only moved in its family is none."""
    for family in SHARED_NAMES:
        own = sorted(path for path in paths if family_of(path) == family)
        for path in own:
            old = before[path].intro if path in before else None
            if path in after and (old is None or old.strip() != after[path].intro.strip()):
                yield Edit("intro", path, old, after[path].intro)
        yield from _entry_edits(_blocks_in(before, own), _blocks_in(after, own))


def _blocks_in(pages: Pages, paths: Sequence[str]) -> list[tuple[str, EntryText]]:
    return [(path, block) for path in paths if path in pages for block in pages[path].blocks]


def _entry_edits(
    old: list[tuple[str, EntryText]], new: list[tuple[str, EntryText]]
) -> Iterator[Edit]:
    removed, added = _missing_from(new, old), _missing_from(old, new)
    retitled = len(removed) == len(added) == 1
    for path, block in added:
        earlier = next((row for row in removed if retitled or row[1].key == block.key), None)
        if earlier:
            removed.remove(earlier)
        yield Edit("entry", path, earlier[1].text if earlier else None, block.text)
    for path, block in removed:
        yield Edit("entry", path, block.text, None)


def _missing_from(
    others: list[tuple[str, EntryText]], rows: list[tuple[str, EntryText]]
) -> list[tuple[str, EntryText]]:
    unmatched = Counter(block.text for _, block in others)
    missing = []
    for path, block in rows:
        unmatched[block.text] -= 1
        if unmatched[block.text] < 0:
            missing.append((path, block))
    return missing


def edits_keeping(held: Pages, ancestor: Pages, remote: Pages) -> Iterator[Edit]:
    """Yield the edits that put back into a rewritten remote whatever this clone held of it."""
    for family in SHARED_NAMES:
        top = remote.top(family)
        for path in filter(held.can_edit, held.paths(family)):
            # If the rewrite undid an upgrade, the entries of its parts go back into the one file.
            is_wanted = top not in remote or not remote.can_edit(top) or path in remote[top].intro
            if path not in remote and is_wanted:
                yield Edit("intro", path, None, held[path].intro)
        earlier = {block.key: block.text for _, block in ancestor.blocks(family)}
        for path, block in _missing_from(list(remote.blocks(family)), list(held.blocks(family))):
            yield Edit("entry", path, earlier.get(block.key), block.text)
