"""A store's past as steps, and who added, changed, moved and removed each entry in them."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import pairwise
from typing import Literal, NamedTuple

from memcheck.gate import private_history
from memcheck.gate.config import base_policy
from memcheck.gate.engine import tree_of
from memcheck.gate.forgotten import Forgotten, forgotten_in
from memcheck.gate.history_file import opened
from memcheck.git.files import differing_from, modified, untracked
from memcheck.git.log import Changes, commits_named, staged_changes
from memcheck.git.porcelain import Span, walk
from memcheck.loss.entry_diff import EntryDiff, wording_of
from memcheck.loss.missing import entry_diff, is_kept
from memcheck.loss.quick_check import only_adds
from memcheck.loss.trailer import allows_loss
from memcheck.snapshot.base import Snapshot, UnreadableError, changed_paths, is_under, join
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.snapshot.git import GitSnapshot
from memcheck.snapshot.overlay import Overlay
from memcheck.store.document import Document
from memcheck.store.entries import Entry
from memcheck.store.layout import is_page
from memcheck.store.roles import Role
from memcheck.store.shared import signer
from memcheck.store.tree import Tree

UNCOMMITTED = "uncommitted"
FORGOTTEN = "(forgotten)"
_LISTS = (Role.INDEX, Role.DAILY, Role.PROFILE, Role.PAGE)

Documents = dict[str, Document]
EventKind = Literal["added", "changed", "moved", "removed"]


class Step(NamedTuple):
    """One change to a store: a commit, a private record, or the uncommitted work.

    `id` is the hash, the record's number or UNCOMMITTED. `sides` gives the files before and after.
    A step that `repeats`, such as a merge, shows the changes of other steps besides its own. `head`
    is git's commit at the time of a step that is not one. `store` is the root of a record's store,
    and `signer` the agent that a commit's subject names.
    """

    id: str
    author: str
    date: str
    paths: list[str]
    sides: Callable[[], tuple[Snapshot, Snapshot]]
    repeats: bool = False
    meant: bool = False
    head: str = ""
    store: str = ""
    signer: str = ""

    @property
    def is_commit(self) -> bool:
        return len(self.id) >= 40

    @property
    def is_record(self) -> bool:
        return not self.is_commit and self.id != UNCOMMITTED

    @property
    def key(self) -> str:
        """The id, with what tells the records of two stores apart."""
        return f"{self.store}:{self.id}" if self.is_record else self.id


class Timeline:
    """The steps that led to the memory under a snapshot's folder, oldest first.

    `span` chooses the commits. One that names its tips leaves out all that is not a commit.
    """

    def __init__(
        self,
        disk: DiskSnapshot,
        progress: Callable[[int, int], None] = lambda done, total: None,
        span: Span = Span(),
    ) -> None:
        listed = disk.files
        if disk.repo and not span.tips and private_history.recorded_stores(disk):
            disk = private_history.with_ignored(disk)
        self.disk, self._progress = disk, progress
        self.ignored = disk.files.keys() - listed.keys()
        self.policy = base_policy(disk)[0]
        self.tree = tree_of(disk, self.policy)
        self.steps = list(_committed(disk, span))
        self.steps += [] if span.tips else [*_uncommitted(disk), *self._recorded()]

    def add_dropping(self, commit: str) -> None:
        """Add the step that throws away what a commit has and HEAD's history lacks."""
        repo = self.disk.repo
        assert repo
        empty, shared = GitSnapshot(repo), repo.head and repo.last_shared(commit, repo.head)
        sides = empty.at(commit), empty.at(shared)
        [last] = commits_named(repo, [commit])
        paths = _pages(changed_paths(*sides))
        self.steps.append(Step(commit, last.author, last.date, paths, lambda: sides))

    def walk(self, steps: Sequence[Step]) -> Iterator[Step]:
        """Yield the steps that changed memory, reporting progress."""
        steps = [step for step in steps if any(map(self.is_kept, step.paths))]
        for done, step in enumerate(steps):
            self._progress(done, len(steps))
            yield step
        self._progress(len(steps), len(steps))

    def documents(self, step: Step) -> tuple[Documents, Documents]:
        """Return the files that the step changed, before it and after it."""
        before, after = (self._documents(side, step.paths) for side in step.sides())
        return before, after

    @cached_property
    def forgotten(self) -> Forgotten:
        stores = (*self.tree.stores, *self._with_deleted.stores)
        return forgotten_in(self.disk, *{store.root for store in stores})

    @property
    def has_memory(self) -> bool:
        """Whether there is memory here, or ever was."""
        return any(map(self.is_kept, self.roles))

    def is_kept(self, path: str) -> bool:
        return is_kept(path, self.roles.get(path))

    def _documents(self, side: Snapshot, paths: list[str]) -> Documents:
        paths = [path for path in paths if path in side.files and path not in side.symlinks]
        side.preload(paths)
        return {path: Document(side, path, self.roles.get(path, Role.OTHER)) for path in paths}

    def is_rewritten(self, path: str) -> bool:
        return self._with_deleted.is_rewritten(path)

    @cached_property
    def roles(self) -> Mapping[str, Role]:
        return self.tree.roles | self._with_deleted.roles

    @cached_property
    def _with_deleted(self) -> Tree:
        """The tree with every file that was ever deleted, since one may be its store's sign."""
        deleted: dict[str, bytes | None] = {}
        for step in reversed(self.steps):
            gone = (path for path in step.paths if path not in self.disk.files)
            paths = [it for it in gone if it not in deleted and is_under(it, self.disk.within)]
            if paths:
                before, after = step.sides()  # The commit may be one that is not checked out.
                deleted |= _contents(after, paths) | _contents(before, paths)
        return tree_of(Overlay(self.disk, deleted), self.policy)

    def _recorded(self) -> Iterator[Step]:
        disk = self.disk
        roots = set(private_history.recorded_stores(disk))
        if not disk.repo:
            roots |= {store.root for store in self.tree.stores}
        for root in sorted(roots):
            private_history.record(private_history.of_store(disk, root))
            yield from _records_of(disk, root)


def _contents(snapshot: Snapshot, paths: list[str]) -> dict[str, bytes]:
    paths = [path for path in paths if path in snapshot.files]
    snapshot.preload(paths)
    contents = {}
    for path in paths:
        with suppress(UnreadableError):
            contents[path] = snapshot.read(path)
    return contents


def _pages(paths: Iterable[str]) -> list[str]:
    return sorted(filter(is_page, paths))


def _committed(disk: DiskSnapshot, span: Span) -> Iterator[Step]:
    repo = disk.repo
    if repo is None or repo.head is None:
        return
    empty = GitSnapshot(repo)

    def sides(old: Changes, new: Changes) -> tuple[Snapshot, Snapshot]:
        return empty.changed_by(old), empty.changed_by(new)

    for commit, replaced in walk(repo, span, disk.within):
        yield Step(
            id=commit.id,
            author=commit.author,
            date=commit.date,
            paths=_pages(commit.changes),
            sides=partial(sides, replaced, commit.changes),
            repeats=len(commit.parents) > 1,
            meant=allows_loss(commit.message),
            signer=signer(commit.message) or "",
        )


def _uncommitted(disk: DiskSnapshot) -> Iterator[Step]:
    """Yield the steps to the disk from HEAD, the index and each side of a merge under way."""
    repo = disk.repo
    if repo is None:
        return

    def step(before: Snapshot, changed: Iterable[str], *, repeats: bool) -> Step:
        paths = _pages({*changed, *new})
        present = [path for path in paths if os.path.isfile(disk.root / path)]
        sides = before, DiskSnapshot(disk.root, repo, only=present)
        return Step(UNCOMMITTED, "", "", paths, lambda: sides, repeats, head=repo.head or "")

    new = untracked(repo)
    head, staged = GitSnapshot(repo).at(repo.head), staged_changes(repo)
    edited = modified(repo)
    yield step(head, [*staged, *edited], repeats=False)
    for other in repo.merge_heads():
        yield step(head.at(other), differing_from(repo, other), repeats=True)
    whole = {path: blob for path, blob in staged.items() if blob and blob.id.strip("0")}
    if not whole.keys().isdisjoint(edited):
        yield step(head.changed_by(whole), edited, repeats=True)


def _records_of(disk: DiskSnapshot, root: str) -> Iterator[Step]:
    path = private_history.history_path(disk.root / root)
    with opened(path) as file:
        records, versions = file.records(), file.versions()
    old: defaultdict[int | None, dict[str, str]] = defaultdict(dict)
    new: defaultdict[int | None, dict[str, str]] = defaultdict(dict)
    for name, digest, added, removed in versions:
        old[removed][join(root, name)] = digest
        new[max(added, records[0].number)][join(root, name)] = digest

    def sides(number: int) -> tuple[Snapshot, Snapshot]:
        with opened(path) as file:
            before, after = (
                Overlay(None, {name: file.content(digest) for name, digest in side[number].items()})
                for side in (old, new)
            )
        return before, after

    # What went when git switched branches is not lost.
    repo = disk.repo
    ours = {"", *repo.commit_ids(repo.head)} if repo and repo.head else {""}
    for earlier, record in zip([records[0], *records], records, strict=False):
        if not repo or {earlier.head, record.head} <= ours:
            yield Step(
                id=str(record.number),
                author=record.author,
                date=record.date,
                paths=_pages({*old[record.number], *new[record.number]}),
                sides=partial(sides, record.number),
                repeats=bool(repo),
                meant=record.state == "accepted",
                head=record.head,
                store=root,
            )


class Event(NamedTuple):
    """One change to an entry. `before` is what a changed or moved entry was."""

    action: EventKind
    entry: Entry
    step: Step
    before: Entry | None = None


def events(timeline: Timeline, steps: Sequence[Step] | None = None) -> list[Event]:
    """Return the events of those steps, or else of all, oldest first."""
    found: list[Event] = []
    seen: set[tuple[bool, str]] = set()
    for step in timeline.walk(timeline.steps if steps is None else steps):
        for event in _of_step(step, entry_diff(*_thinned(*timeline.documents(step)))):
            paths = (entry.path for entry in (event.entry, event.before) if entry)
            signs = set(signs_of(event))
            if any(map(timeline.is_kept, paths)) and not (step.repeats and signs <= seen):
                found.append(_without(timeline.forgotten, event))
                seen |= signs
    return found


def _thinned(before: Documents, after: Documents) -> tuple[Documents, Documents]:
    """Return a step's files with the bullets that merely stay blanked, if it only adds.

    A list that gains a line with each commit is then not cut into entries again for each.
    """
    if not all(path in after and only_adds(old, after[path]) for path, old in before.items()):
        return before, after
    before, after = dict(before), dict(after)
    for path in [path for path in before if before[path].role in _LISTS]:
        pairs = [list(pairwise(side[path].outline.prose)) for side in (before, after)]
        # A bullet with another right below it is a whole entry.
        staying = {it for it in set(pairs[0]) & set(pairs[1]) if it[0][:2] == it[1][:2] == "- "}
        for side, own in zip((before, after), pairs, strict=True):
            lines = side[path].lines
            kept = ["" if pair in staying else line for line, pair in zip(lines, own, strict=False)]
            data = "\n".join([*kept, lines[-1]]).encode()
            side[path] = Document(Overlay(None, {path: data}), path, side[path].role)
    return before, after


def _without(forgotten: Forgotten, event: Event) -> Event:
    """Return the event with a blank for what was forgotten, though git may still have it."""

    def shown(entry: Entry) -> Entry:
        if forgotten.holds(entry.text):
            return entry._replace(title=FORGOTTEN, text=FORGOTTEN, description="", above=())
        return entry

    return event._replace(entry=shown(event.entry), before=event.before and shown(event.before))


def lineage(all_events: list[Event], chosen: list[Event]) -> list[Event]:
    """Return the chosen events, with all that their entries were before and became after."""
    wordings = {wording for event in chosen for _, wording in signs_of(event)}
    for event in reversed(all_events):
        if event.before and wording_of(event.entry) in wordings:
            wordings.add(wording_of(event.before))
    for event in all_events:
        if event.before and wording_of(event.before) in wordings:
            wordings.add(wording_of(event.entry))
    return [event for event in all_events if wording_of(event.entry) in wordings]


def signs_of(event: Event) -> Iterator[tuple[bool, str]]:
    """Yield each wording that the event brings (True) or takes away (False)."""
    yield event.action != "removed", wording_of(event.entry)
    if event.before:
        yield False, wording_of(event.before)


def _of_step(step: Step, diff: EntryDiff) -> Iterator[Event]:
    for entry in diff.gone:
        if successor := diff.successors.get(entry):
            yield Event("changed", successor, step, entry)
        else:
            yield Event("removed", entry, step)
    taken = set(diff.successors.values())
    yield from (Event("added", entry, step) for entry in diff.fresh if entry not in taken)
    homes = {(entry.path, wording_of(entry)) for entry in diff.new}
    now = {wording_of(entry): entry for entry in diff.new}
    for entry in diff.old:
        wording = wording_of(entry)
        if wording in now and (entry.path, wording) not in homes:
            yield Event("moved", now[wording], step, entry)
