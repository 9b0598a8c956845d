"""What forgetting an entry takes: the entry, its copies, and the places that it must leave."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.extract.inbox import inboxes_under
from memcheck.extract.memory import Memory
from memcheck.gate.forgotten import Forgotten, claim_of, marks_of
from memcheck.history.lost import Losses
from memcheck.history.timeline import Event, Timeline, events, lineage
from memcheck.loss.entry_diff import wording_of
from memcheck.phrase import Excerpt, Phrase
from memcheck.similarity.compare import is_paraphrase
from memcheck.similarity.index import TextIndex
from memcheck.store.daily import is_dated
from memcheck.store.discovery import Store
from memcheck.store.dream_items import parse_item
from memcheck.store.entries import Entry
from memcheck.store.layout import INDEX_NAME
from memcheck.store.naming import NO_SUCH_ENTRY, one_named
from memcheck.store.parts import overlap, parts_of
from memcheck.store.replaced import replaced_text
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.tree import LOADED_ENTRY_ROLES, Tree
from memcheck.text.printable import shown_path

IS_SHARED = Phrase(
    'Every agent has a copy of "{title}", and shared memory deletes nothing. Withdraw it with '
    "`memcheck shared retract TITLE`.",
    "每个智能体都有“{title}”的副本，而共享记忆不删除任何条目。请用 `memcheck shared retract 标题` 撤回它。",
)


class Plan(NamedTuple):
    """`entry` was named, and `removed` go from the store. `remaining` still have its words.

    `earlier` is what the entry used to be, and `topics` are the files that it had to itself. `leads`
    are the inbox's. `is_committed` says that git has the text.
    """

    entry: Entry
    store: Store | None
    root: str
    removed: list[Entry]
    remaining: list[Entry]
    earlier: list[Entry]
    topics: set[str]
    leads: list[Memory]
    forgotten: Forgotten
    is_committed: bool


def plan_for(timeline: Timeline, name: str) -> Plan:
    tree, disk = timeline.tree, timeline.disk
    inboxes = inboxes_under(disk.root / disk.within, [disk.root / it.root for it in tree.stores])
    # A lead stands in for an entry at the path of its store's index.
    waiting = {
        Entry(
            "bullet", _inner(inbox.folder / INDEX_NAME, disk.root), 0, 0, "", lead.memory.body
        ): lead.memory
        for inbox in inboxes
        for lead in inbox.leads
    }
    entry = next((it for it, lead in waiting.items() if lead.id == name), None)
    for candidates in () if entry else _candidates(timeline, list(waiting)):
        if entry := one_named(candidates, name, disk.root):
            break
    if entry is None:
        folder = shown_path(disk.root / disk.within)
        raise MemcheckError(NO_SUCH_ENTRY(name=Excerpt(name), folder=folder))
    if entry.kind == "shared":
        raise MemcheckError(IS_SHARED(title=Excerpt(entry.title)))
    store = _store_around(tree, entry.path)
    present = parts_of(tree.entries(store, list(MEMORY_ROLES))) if store else []
    is_present = entry in present or (
        entry.path in tree.roles and entry in tree.document(entry.path).entries
    )
    others = [it for it in present if not (is_present and overlap(it, entry))]
    every_event = events(timeline)
    earlier = _earlier(entry, every_event, [it for it in others if not _is_our_copy(it)])
    claim = claim_of(entry)
    said = {claim, *map(claim_of, earlier), *_retold(claim, tree, others)}
    said |= {lead.body for lead in waiting.values() if is_paraphrase(lead.body, claim)}
    all_of_it = Forgotten(mark for text in said for mark in marks_of(text))
    holders = [it for it in others if all_of_it.holds(it.text)]
    copies = [it for it in holders if _is_our_copy(it) and all_of_it.is_all_of(it)]
    remaining = [it for it in holders if it not in copies]
    # What another memory still says is not forgotten, or that one would lose its history.
    live = (it for it in remaining if tree.roles[it.path] in LOADED_ENTRY_ROLES)
    forgotten = Forgotten(all_of_it.marks.difference(*(all_of_it.found_in(it.text) for it in live)))
    topics = {it.path for it in (entry, *earlier) if it.kind == "topic"}
    return Plan(
        entry,
        store,
        store.root if store else entry.path.rpartition("/")[0],
        [*([entry] if is_present else []), *copies],
        remaining,
        earlier,
        topics - {it.path for it in others},
        [lead for lead in waiting.values() if all_of_it.holds(lead.body)],
        forgotten,
        any(it.step.is_commit and all_of_it.holds(it.entry.text) for it in every_event),
    )


def _candidates(timeline: Timeline, leads: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    """Yield the entries among which to look, from the likeliest to the least likely."""
    tree = timeline.tree
    loaded = [it for store in tree.stores for it in tree.entries(store, LOADED_ENTRY_ROLES)]
    yield [it for it in loaded if not _is_our_copy(it)]
    yield loaded
    yield leads
    for role in (Role.NOTE, Role.DAILY):
        yield [it for store in tree.stores for it in tree.entries(store, [role])]
    yield [loss.entry for loss in Losses(timeline).listed if not loss.is_pointer]


def _inner(path: Path, root: Path) -> str:
    return path.relative_to(root).as_posix()


def _store_around(tree: Tree, path: str) -> Store | None:
    around = (it for it in tree.stores if Path(path).is_relative_to(it.root))
    return tree.store_of(path) or max(around, key=lambda store: len(store.root), default=None)


def _is_our_copy(entry: Entry) -> bool:
    """Return whether `dream` wrote it, or `add` archived it."""
    is_item = (
        entry.kind == "bullet"
        and parse_item("", f"- {entry.text}")
        and not is_dated(entry.path.rpartition("/")[2])
    )
    return bool(is_item or replaced_text(entry))


def _earlier(entry: Entry, every_event: list[Event], staying: Sequence[Entry]) -> list[Entry]:
    """Return what an entry used to be. One that was split has a past in common with another."""
    own = [it for it in every_event if wording_of(it.entry) == wording_of(entry)]
    theirs = {(it.path, it.label) for it in staying}
    versions = (it for event in lineage(every_event, own) for it in (event.entry, event.before))
    return [it for it in versions if it and (it.path, it.label) not in theirs]


def _retold(claim: str, tree: Tree, entries: Sequence[Entry]) -> set[str]:
    """Return the lines of notes that say it in other words: `dream` would now take them as news."""
    notes = (it for it in entries if tree.roles[it.path] is Role.DAILY)
    near = TextIndex((it.text, it) for it in notes).near(claim)
    return {text for text, _ in near if is_paraphrase(text, claim)}
