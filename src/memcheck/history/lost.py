"""The entries that a store once had and no longer has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple

from memcheck.history.timeline import Documents, Step, Timeline
from memcheck.leaks.leak import MARKER
from memcheck.leaks.screen import is_poisoned
from memcheck.loss.blank_form import is_reset
from memcheck.loss.entry_diff import still_held, texts_of, wording_of
from memcheck.loss.missing import POINTED_AT, entry_diff, pointer_entries
from memcheck.loss.placeholders import placeholders_in
from memcheck.loss.quick_check import only_adds
from memcheck.snapshot.overlay import Overlay
from memcheck.store.document import Document
from memcheck.store.entries import Entry
from memcheck.store.reach import reachable
from memcheck.store.roles import MEMORY_ROLES, Role, is_archived
from memcheck.text.digest import digest


class Loss(NamedTuple):
    """A lost entry. `document` is its file as it was before `step`, with leaks redacted.

    A lost pointer is an entry whose title is its target.
    """

    entry: Entry
    document: Document
    step: Step
    is_pointer: bool = False
    redacted: bool = False

    @property
    def id(self) -> str:
        text = f"{self.entry.path}\0{wording_of(self.entry)}"
        return digest(text, 8, errors="surrogatepass")


class Losses:
    """What the steps in `scope`, or else all steps, lost."""

    def __init__(self, timeline: Timeline, scope: Sequence[Step] | None = None) -> None:
        steps = timeline.steps
        self._scope = {step.id for step in (steps if scope is None else scope)}
        # Earlier steps matter only to tell what a merge or a record merely repeats.
        if not any(step.repeats and step.id in self._scope for step in steps):
            steps = list(dropwhile(lambda step: step.id not in self._scope, steps))
        self._timeline = timeline
        self._dropped: dict[tuple[str, str], Loss] = {}
        self._seen: set[tuple[str, str]] = set()
        self._documents: dict[str, Document] = {}
        self._copies: dict[Document, Document] = {}
        # The last pointer to each file that an index has dropped.
        self.pointers: dict[str, Loss] = {}
        for step in timeline.walk(steps):
            self._follow(step, *map(self._remembered, timeline.documents(step)))

    @cached_property
    def listed(self) -> list[Loss]:
        """The losses, newest first, and those of one step in the order of their files."""
        order = {step.id: place for place, step in enumerate(self._timeline.steps)}
        found = (*self._missing(), *self._unreached())
        losses = [loss for loss in found if loss.step.id in self._scope]
        return sorted(losses, key=lambda it: (-order[it.step.id], it.entry.path, it.entry.line))

    @cached_property
    def reached(self) -> set[str]:
        tree = self._timeline.tree
        return {path for it in tree.stores for path in reachable(tree, it, it.first_indexes)}

    def _remembered(self, documents: Documents) -> Documents:
        """Return the files as if they had never had what was forgotten since."""
        forgotten = self._timeline.forgotten
        if not forgotten.marks:
            return documents
        kept = Overlay(None, {path: forgotten.without(it) for path, it in documents.items()})
        return {path: Document(kept, path, documents[path].role) for path in kept.files}

    def _key(self, entry: Entry) -> tuple[str, str]:
        return self._day_of(entry.path), wording_of(entry)

    def _day_of(self, path: str) -> str:
        """Return a daily note's day, or "". The same words on another day are another event."""
        return path.rpartition("/")[2][:10] if self._timeline.roles.get(path) is Role.DAILY else ""

    def _follow(self, step: Step, before: Documents, now: Documents) -> None:
        shrunk = {
            old.path: old
            for old in before.values()
            if self._timeline.is_kept(old.path)
            and not (old.path in now and only_adds(old, now[old.path]))
        }
        if not shrunk:
            return
        diff, lost = entry_diff(before, now), defaultdict(list)
        # A form's empty field is no successor to the answer.
        reset = {
            path for path, new in now.items() if path in shrunk and is_reset(shrunk[path], new)
        }
        for entry in diff.gone:
            key = self._key(entry)
            if entry.path in shrunk and not (step.repeats and key in self._seen):
                self._seen.add(key)
                self._dropped.pop(key, None)
                if entry not in diff.successors or entry.path in reset:
                    lost[entry.path].append(entry)
        losses: list[Loss] = []
        self._copies.clear()
        for path, old in shrunk.items():
            if not self._timeline.is_rewritten(path) or path in reset or _is_wiped(now.get(path)):
                losses += self._cleaned(lost[path], old, step)
            if old.role is Role.INDEX:
                self._note_pointers(old, now.get(path), step)
        # Entries with leaks that went alone were removed for those leaks.
        if not all(loss.redacted for loss in losses):
            self._dropped.update((self._key(loss.entry), loss) for loss in losses)

    def _clean_copy(self, old: Document) -> Document:
        if old not in self._copies:
            data = self._timeline.policy.redactor.cleaned_file(old.data)
            self._copies[old] = Document(Overlay(None, {old.path: data}), old.path, old.role)
        return self._copies[old]

    def _cleaned(self, entries: list[Entry], old: Document, step: Step) -> Iterator[Loss]:
        if not entries:
            return
        clean = self._clean_copy(old)
        # If redaction joined entries, all the file's are offered; those still there drop out later.
        originals, copies = list(texts_of(old)), list(texts_of(clean))
        twins = dict(zip(originals, copies, strict=True)) if len(originals) == len(copies) else {}
        stand_ins = {found.line for found in placeholders_in(old) if found.alone}
        for entry in entries:
            text = old.lines_of(entry)
            if is_poisoned(text) or (entry.line == entry.end_line and entry.line in stand_ins):
                continue
            for copy in [twins[entry]] if twins else copies:
                if twins or not is_poisoned(clean.lines_of(copy)):
                    yield Loss(copy, clean, step, redacted=MARKER in clean.lines_of(copy))

    def _note_pointers(self, old: Document, new: Document | None, step: Step) -> None:
        kept = {pointer.title for pointer in pointer_entries(new)} if new else set()
        if all(pointer.title in kept for pointer in pointer_entries(old)):
            return
        clean = self._clean_copy(old)
        for pointer in pointer_entries(clean):
            repeated = step.repeats and pointer.title in self.pointers
            if pointer.title not in kept and not repeated and not is_poisoned(pointer.text):
                self.pointers[pointer.title] = Loss(pointer, clean, step, is_pointer=True)

    def _missing(self) -> Iterator[Loss]:
        files, roles = self._timeline.disk.files, self._timeline.roles
        present = [path for path in files if roles.get(path) in MEMORY_ROLES]
        by_day: defaultdict[str, list[Loss]] = defaultdict(list)
        for (day, _), loss in self._dropped.items():
            if not self._is_back(loss):
                by_day[day].append(loss)
        for day, losses in by_day.items():
            # A copy that git ignores, such as a backup, does not stand for the entry.
            copies = self._timeline.ignored - {loss.entry.path for loss in losses}
            paths = [path for path in present if not day or self._day_of(path) == day]
            paths = [path for path in paths if path not in copies]
            entries = [entry for path in paths for entry in texts_of(self._current(path))]
            # A paraphrase may lack the very detail that is wanted back.
            held = still_held([loss.entry for loss in losses], entries, loosely=False)
            yield from (loss for loss in losses if loss.entry not in held)

    def _current(self, path: str) -> Document:
        if path not in self._documents:
            self._documents[path] = Document(self._timeline.disk, path, self._timeline.roles[path])
        return self._documents[path]

    def _is_back(self, loss: Loss) -> bool:
        """Return whether a loss's own file has all its lines again, perhaps among newer ones."""
        entry = loss.entry
        if entry.path not in self._timeline.disk.files or entry.kind not in ("topic", "section"):
            return False
        now = self._current(entry.path)
        if entry.kind == "topic" and now.subject != loss.document.subject:
            return False
        return _stripped(entry.text.split("\n")) <= _stripped(now.lines)

    def _unreached(self) -> Iterator[Loss]:
        for target, loss in self.pointers.items():
            exists = target in self._timeline.disk.files and not is_archived(target)
            pointed_at = exists and self._timeline.roles.get(target) in POINTED_AT
            if pointed_at and target not in self.reached:
                yield loss


def _stripped(lines: Iterable[str]) -> set[str]:
    return {"", *(line.strip() for line in lines)}


def _is_wiped(document: Document | None) -> bool:
    """Return whether a file was deleted, emptied or abridged. Other edits to SOUL.md are free."""
    return document is None or not document.entries or any(placeholders_in(document))
