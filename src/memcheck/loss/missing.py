"""What one tree holds that a later one lacks: entries, and pointers to files still there."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property

from memcheck.loss.entry_diff import EntryDiff, still_held, texts_of
from memcheck.loss.placeholders import says_it_is_empty
from memcheck.markdown.links import local_links, target_path
from memcheck.snapshot.base import changed_paths, join
from memcheck.store.document import Document
from memcheck.store.dream_items import parse_item
from memcheck.store.entries import Entry
from memcheck.store.index import parse_pointer
from memcheck.store.layout import INSTRUCTION_FILES, is_page
from memcheck.store.reach import reachable
from memcheck.store.roles import MEMORY_ROLES, Role, is_archived, serves_as_handoff
from memcheck.store.tree import Tree
from memcheck.text.tokens import words

# Hosts and agents empty, delete or rewrite these as a matter of course.
_SCRATCH_NAMES = ("heartbeat.md", "bootstrap.md", "dreams.md")
POINTED_AT = (Role.TOPIC, Role.NOTE, Role.INDEX)
_ARCHIVE_LINK = r"[^\n\[]{0,30}\[[^\]]{0,20}\]\((?:memory/)?archive/dream\.md\)\W?"


def is_kept(path: str, role: Role | None) -> bool:
    """Return whether what a file says is meant to stay."""
    scratch = path.rpartition("/")[2].lower() in _SCRATCH_NAMES or "/dreaming/" in path
    return role in MEMORY_ROLES and not serves_as_handoff(path, role) and not scratch


def pointer_entries(index: Document) -> list[Entry]:
    """Return each pointer as an entry whose title is its target."""
    return _pointers_on(_lines_only_in(index, {}), index.path)


def _pointers_on(lines: Mapping[int, str], path: str) -> list[Entry]:
    return [
        Entry("bullet", path, number, number, target, pointer.text)
        for number, line in lines.items()
        if (pointer := parse_pointer(line, number))
        and (target := target_path(path, pointer.links[0].target))
    ]


def _lines_only_in(document: Document, others: Mapping[str, Document]) -> dict[int, str]:
    """Return, by number, the lines of prose that the other version of the file lacks."""
    other = others.get(document.path)
    known = {"", *(other.outline.prose if other else ())}
    return {at: line for at, line in enumerate(document.outline.prose, 1) if line not in known}


def entry_diff(before: Mapping[str, Document], after: Mapping[str, Document]) -> EntryDiff:
    """Compare the entries, skipping indexes in which only pointers changed: they may be long."""

    def is_idle(old: Document, new: Document) -> bool:
        changed = set(old.lines) ^ set(new.lines)
        return old.role is Role.INDEX and all(parse_pointer(line, 0) for line in changed if line)

    idle = {path for path in before.keys() & after.keys() if is_idle(before[path], after[path])}
    old, new = ([side[path] for path in side if path not in idle] for side in (before, after))
    return EntryDiff(old, new)


class Missing:
    """What a later tree lacks, as ever narrower lists. Each costs more than the one above it."""

    def __init__(self, before: Tree, after: Tree) -> None:
        self.before, self.after = before, after
        changed = sorted(changed_paths(before.snapshot, after.snapshot))
        self._old = _texts_among(changed, before)
        self._new = _texts_among(changed, after)
        self.diff = entry_diff(self._old, self._new)

    def _of_memory(self, entries: Sequence[Entry]) -> list[Entry]:
        roles = self.before.roles
        kept = (entry for entry in entries if is_kept(entry.path, roles.get(entry.path)))
        return [entry for entry in kept if not (entry.is_prose and says_it_is_empty(entry.text))]

    @cached_property
    def gone(self) -> list[Entry]:
        """Entries that no changed file has word for word."""
        return self._of_memory(self.diff.gone)

    @cached_property
    def without_successor(self) -> list[Entry]:
        """The entries that are gone and were not moved, merged or reworded."""
        return self._of_memory(self.diff.lost)

    def still_stated(self, entries: Collection[Entry]) -> set[Entry]:
        """Return the entries that some other entry says as well. This reads every store."""
        if not entries:
            return set()
        paths = [path for path, role in self.after.roles.items() if role in MEMORY_ROLES]
        paths += [path for path in INSTRUCTION_FILES if path in self.after.snapshot.files]
        paths += sorted(filter(is_page, self.after.linked))
        documents = self.after.documents(paths)
        present = [entry for document in documents for entry in texts_of(document)]
        cited = still_in_their_notes(entries, self.before, self.after)
        others = [entry for entry in entries if entry not in cited]
        return cited | still_held(others, present, loosely=True)

    @cached_property
    def unlinked(self) -> list[Entry]:
        """Pointers that no changed file has any more, though their target is still there."""
        dropped = [
            pointer
            for index in self._old.values()
            if index.role is Role.INDEX
            for pointer in _pointers_on(_lines_only_in(index, self._new), index.path)
            if self.after.roles.get(pointer.title) in POINTED_AT and not is_archived(pointer.title)
        ]
        linked = {
            (target_path(found.path, link.target) or "").rpartition("/")[2]
            for found in (self._new.values() if dropped else ())
            for link in local_links(list(_lines_only_in(found, self._old).values()))
        }
        return [entry for entry in dropped if entry.title.rpartition("/")[2] not in linked]

    @cached_property
    def unreached(self) -> list[Entry]:
        """The unlinked pointers whose target nothing else leads to."""
        reached = {
            path
            for store in (self.after.stores if self.unlinked else ())
            for path in reachable(self.after, store, store.first_indexes)
        }
        return [entry for entry in self.unlinked if entry.title not in reached]


def _texts_among(paths: Sequence[str], tree: Tree) -> dict[str, Document]:
    pages = [path for path in paths if path in tree.snapshot.files and is_page(path)]
    return dict(zip(pages, tree.documents(pages), strict=True))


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
