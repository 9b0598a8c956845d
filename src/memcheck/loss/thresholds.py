"""What a change lost, where that is enough to report."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from memcheck.leaks.leak import MARKER
from memcheck.leaks.redact import Redactor
from memcheck.leaks.screen import screen
from memcheck.loss.accidents import overwritten_lines, speaks_of_memory, unexplained_topics
from memcheck.loss.blank_form import is_reset
from memcheck.loss.entry_diff import by_path, texts_of, wording_of
from memcheck.loss.leaving import leaving
from memcheck.loss.missing import Missing
from memcheck.loss.placeholders import placeholders_in
from memcheck.loss.quick_check import replaces_body
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.entries import Entry
from memcheck.store.roles import Role
from memcheck.store.tree import ENTRY_ROLES, Tree

_COUNTED = (*ENTRY_ROLES, Role.DAILY)
_Sieve = Callable[[list[Entry]], list[Entry]]


FileReason = Literal["emptied", "stood-in", "written-over", "shared", "merge", "file"]
Reason = FileReason | Literal["index", "store", "topics", "daily", "reset", "left", "blank-handoff"]


class LossQuestion(NamedTuple):
    """A change, and how much it may lose: under `least_entries`, or up to `most_percent`.

    `ancestor` is what the sides of a merge or a force push last shared, and `final` is where a push ends.
    """

    parents: Sequence[Tree]
    after: Tree
    changed: Collection[str]
    ancestor: Tree | None
    final: Tree | None
    least_entries: int
    most_percent: int
    redactor: Redactor
    in_git: bool
    message: str = ""


class LostEntries(NamedTuple):
    """Entries that went from a file, or from a store and its `other_paths`, out of `total`."""

    reason: Reason
    path: str
    entries: Sequence[Entry] = ()
    total: int = 0
    other_paths: Sequence[str] = ()
    may_be_meant: bool = False
    # In a merge, those of the entries that one side had added.
    added: Sequence[Entry] = ()

    @property
    def wording(self) -> str:
        return "\n".join(map(wording_of, self.entries))


def losses(question: LossQuestion) -> list[LostEntries]:
    """Return what the change lost against any of its parents, each loss once."""
    found: dict[tuple[str, str], LostEntries] = {}
    for parent in question.parents:
        for lost in _Against(parent, question).losses():
            found.setdefault((lost.path, lost.wording), lost)
    return list(found.values())


class _Against:
    """The change against one of its parents."""

    def __init__(self, parent: Tree, change: LossQuestion) -> None:
        self.parent, self.change, self.after = parent, change, change.after
        self.missing = Missing(parent, self.after)
        self._present = self.after.snapshot.files
        self._wordings: dict[Document, set[str]] = {}

    def losses(self) -> Iterator[LostEntries]:
        found = [*self._blank_handoffs(), *self._reset_profiles()]
        told = {lost.path for lost in found}
        gone = [entry for entry in self.missing.gone if entry.path not in told]
        found += self._narrowed(gone, self._entry_sieves(), self._of_entries)
        found += self._narrowed(self.missing.unlinked, self._pointer_sieves(), self._of_pointers)
        yield from found
        if not any(lost.reason in ("store", "index") for lost in found):
            yield from self._left_the_gate()

    def _narrowed(
        self,
        suspects: list[Entry],
        sieves: Iterator[_Sieve],
        judge: Callable[[list[Entry]], Iterator[LostEntries]],
    ) -> Iterator[LostEntries]:
        """Yield the losses left after the sieves. Each is dearer, and runs only if any remain."""
        for sieve in sieves:
            if not any(judge(suspects)):
                return
            suspects = sieve(suspects)
        yield from judge(suspects)

    def _entry_sieves(self) -> Iterator[_Sieve]:
        yield lambda lost: [entry for entry in lost if not self._another_side_dropped(entry)]
        yield lambda lost: _among(lost, self.missing.without_successor)
        yield lambda lost: [entry for entry in lost if not self._was_harmful(entry)]
        last = self.missing
        if self.change.final:
            last = Missing(self.parent, self.change.final)
            yield lambda lost: _among(lost, last.without_successor)
        yield lambda lost: _without(lost, last.still_stated(lost))

    def _pointer_sieves(self) -> Iterator[_Sieve]:
        yield lambda lost: [entry for entry in lost if not self._another_side_dropped(entry)]
        yield lambda lost: _among(lost, self.missing.unreached)
        if final := self.change.final:
            yield lambda lost: _among(lost, Missing(self.parent, final).unreached)

    def _was_harmful(self, entry: Entry) -> bool:
        text = self.parent.document(entry.path).lines_of(entry)
        # A private history has only the marker to show where a secret was.
        redacted = MARKER in text and not self.change.in_git
        return redacted or any(screen(text, self.change.redactor))

    def _is_in(self, tree: Tree | None, entry: Entry) -> bool:
        if tree is None or entry.path not in tree.snapshot.files:
            return False
        document = tree.document(entry.path)
        if document not in self._wordings:
            self._wordings[document] = {
                *map(wording_of, texts_of(document)),
                *(" ".join(pointer.text.split()) for pointer in document.pointers),
            }
        return wording_of(entry) in self._wordings[document]

    def _another_side_dropped(self, entry: Entry) -> bool:
        # With one parent it is a force push: what both had was taken by commits that stay.
        is_forced = len(self.change.parents) == 1
        return self._is_in(self.change.ancestor, entry) and (is_forced or self._is_one_sides(entry))

    def _is_one_sides(self, entry: Entry) -> bool:
        others = [parent for parent in self.change.parents if parent is not self.parent]
        return not all(self._is_in(parent, entry) for parent in others)

    def _of_entries(self, lost: list[Entry]) -> Iterator[LostEntries]:
        told = set()
        for path, entries in by_path(lost).items():
            if found := self._of_file(path, entries):
                yield found
                told.add(path)
        lost = [entry for entry in lost if not self.parent.is_rewritten(entry.path)]
        for store in self.parent.stores:
            for roles in (ENTRY_ROLES, _COUNTED):  # so that many dailies do not hide the rest
                entries = [entry for entry in lost if store.files.get(entry.path) in roles]
                paths = {entry.path for entry in entries}
                if paths - told and (total := self._total_if_too_many(store, roles, len(entries))):
                    path = store.index_path or min(paths)
                    # Where the agent is told to prune, each file that stays is judged alone.
                    if store.host.is_pruned and paths <= self._present.keys():
                        continue
                    yield LostEntries("store", path, entries, total, sorted(paths - {path}))
                    told |= paths
        # One topic is under the limits, and its rewrite may be meant.
        for path, entries in by_path(lost).items():
            if path not in told and self._is_written_over(path):
                yield LostEntries("written-over", path, entries, may_be_meant=True)
        yield from self._by_accident([entry for entry in lost if entry.path not in told])

    def _by_accident(self, lost: list[Entry]) -> Iterator[LostEntries]:
        """Yield the losses under the limits that nothing in the change accounts for."""
        change = self.change
        kinds: dict[Reason, list[Entry]] = {
            "topics": unexplained_topics(
                lost, self.parent, self.after, change.changed, change.message
            ),
            "daily": overwritten_lines(lost, self.missing.diff, self.parent, change.message),
        }
        for reason, entries in kinds.items():
            if entries:
                path, *others = by_path(entries)
                yield LostEntries(reason, path, entries, other_paths=others, may_be_meant=True)

    def _left_the_gate(self) -> Iterator[LostEntries]:
        places = leaving(self.parent, self.after, self.change.changed)
        final, parents = self.change.final or self.after, self.change.parents
        # A merge only repeats such a move, and a push may undo it.
        olds = [old for old in places if all(old in parent.roles for parent in parents)]
        olds = [old for old in olds if old == places[old] or old not in final.roles]
        entries = [entry for old in olds for entry in self.parent.document(old).entries]
        if entries:
            path, *others = (places[old] for old in olds)
            yield LostEntries("left", path, entries, len(olds), others, may_be_meant=True)

    def _reset_profiles(self) -> Iterator[LostEntries]:
        for path in sorted(self.change.changed):
            ends = (self.after, self.change.final or self.after)
            if not all(it.roles.get(path) is Role.PROFILE for it in (*self.change.parents, *ends)):
                continue
            pairs = product(self.change.parents, ends)
            if all(is_reset(old.document(path), new.document(path)) for old, new in pairs):
                gone = [entry for entry in self.missing.gone if entry.path == path]
                if len(gone) > 1:
                    yield LostEntries("reset", path, gone)

    def _is_written_over(self, path: str) -> bool:
        if self.parent.roles[path] is not Role.TOPIC or path not in self._present:
            return False
        return replaces_body(self.parent.document(path), self.after.document(path))

    def _of_file(self, path: str, lost: list[Entry]) -> LostEntries | None:
        role = self.parent.roles[path]
        if role is Role.SHARED:
            return LostEntries("shared", path, lost)
        if self._is_emptied(path):
            return LostEntries("emptied", path, lost)
        if self._has_new_placeholder(path):
            return LostEntries("stood-in", path, lost)
        if self.parent.is_rewritten(path):
            is_deleted = role is not Role.PROFILE and path not in self._present
            is_news = is_deleted and not speaks_of_memory(self.change.message)
            return (
                LostEntries("file", path, lost, len(lost), may_be_meant=True) if is_news else None
            )
        total = len(self.parent.document(path).entries)
        # A few sections may be many paragraphs.
        paragraphs = sum(entry.text.count("\n\n") + 1 for entry in lost if entry.kind == "section")
        is_all = len(lost) == total and self._too_many(paragraphs, paragraphs)
        if is_all or self._too_many(len(lost), total):
            is_cut_down = role is not Role.DAILY and self._is_cut_down(path, len(lost), total)
            if not (is_cut_down and self._is_routine(path, len(lost), total)):
                # Undated notes are free-form, and are rewritten more often than they are lost.
                may_be_meant = is_cut_down or role is Role.NOTE
                return LostEntries("file", path, lost, total, may_be_meant=may_be_meant)
        if role in _COUNTED and (added := list(filter(self._is_one_sides, lost))):
            return LostEntries("merge", path, lost, added=added)
        return None

    def _is_cut_down(self, path: str, lost: int, total: int) -> bool:
        """Return whether the host has the agent prune this file, and a fair part of it is left."""
        is_wiped = len(_text(self.after, path)) * 3 < len(_text(self.parent, path))
        return self.parent.host_of(path).is_pruned and not (is_wiped and lost * 3 > total * 2)

    def _is_routine(self, path: str, lost: int, total: int) -> bool:
        """Return whether a pruning keeps half the entries and most of the length, or is announced."""
        is_as_long = len(_text(self.after, path)) * 4 > len(_text(self.parent, path)) * 3
        return (is_as_long and lost * 2 <= total) or speaks_of_memory(self.change.message)

    def _of_pointers(self, lost: list[Entry]) -> Iterator[LostEntries]:
        for path, entries in by_path(lost).items():
            total = len(self.parent.document(path).pointers)
            wiped = path not in self._present or self._is_emptied(path)
            if wiped or self._too_many(len(entries), total) or self._has_new_placeholder(path):
                yield LostEntries("index", path, entries, total)

    def _blank_handoffs(self) -> Iterator[LostEntries]:
        for path in sorted(self.change.changed):
            if self.parent.roles.get(path) is Role.HANDOFF:
                trees = (self.after, self.change.final or self.after)
                blank = all(path in tree.roles and not _text(tree, path) for tree in trees)
                if blank and all(_text(parent, path) for parent in self.change.parents):
                    yield LostEntries("blank-handoff", path, may_be_meant=True)

    def _too_many(self, lost: int, total: int) -> bool:
        return lost >= self.change.least_entries and lost * 100 > total * self.change.most_percent

    def _total_if_too_many(self, store: Store, roles: Sequence[Role], lost: int) -> int:
        if not any(path in self._present for path in store.files):
            total = len(self.parent.entries(store, roles))
            if lost == total:  # a store that is deleted whole, however small
                return total
        total = len(store.paths(Role.TOPIC))  # one entry each, so they need not be read
        if self._too_many(lost, total):
            total += len(self.parent.entries(store, [r for r in roles if r is not Role.TOPIC]))
        return total if self._too_many(lost, total) else 0

    def _is_emptied(self, path: str) -> bool:
        if path not in self._present:
            return False
        document = self.after.document(path)
        return not document.pointers and not any(entry.text for entry in texts_of(document))

    def _has_new_placeholder(self, path: str) -> bool:
        if path not in self._present:
            return False
        new = len(list(placeholders_in(self.after.document(path))))
        return bool(new) and new > len(list(placeholders_in(self.parent.document(path))))


def _text(tree: Tree, path: str) -> str:
    return tree.document(path).text.strip() if path in tree.snapshot.files else ""


def _among(entries: list[Entry], others: list[Entry]) -> list[Entry]:
    return list(filter(set(others).__contains__, entries))


def _without(entries: list[Entry], others: set[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry not in others]
