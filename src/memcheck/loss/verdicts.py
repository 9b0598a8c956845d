"""When what a change lost is enough for `entry-loss`."""

import re
from collections.abc import Callable, Iterator, Sequence

from memcheck.leaks.leak import MARKER
from memcheck.loss.entry_diff import by_path, texts_of, wording_of
from memcheck.loss.missing import Missing, is_harmful, lines_of
from memcheck.loss.quick_check import replaces_body
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules import entry_loss as say
from memcheck.rules.base import Change, Context
from memcheck.rules.finding import Finding, Place
from memcheck.rules.placeholder import placeholders_in
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.entries import Entry
from memcheck.store.roles import Role
from memcheck.store.tree import ENTRY_ROLES, Tree

_COUNTED = (*ENTRY_ROLES, Role.DAILY)
_Sieve = Callable[[list[Entry]], list[Entry]]


def is_allowed(message: str) -> bool:
    """Whether a commit message has the trailer, alone or in a list of rules."""
    pattern = r"(?im)^[ \t]*memcheck-allow[ \t]*[:：](?:.*[ \t,，])?entry-loss(?![\w-])"
    return re.search(pattern, message) is not None


def findings(change: Change, context: Context) -> Iterator[Finding]:
    excuse = "trailer" if change.commit and is_allowed(change.commit.message) else ""
    seen = set()
    for parent in change.parents:
        for finding in _Against(parent, change, context).findings():
            if (finding.path, finding.keys) not in seen:
                seen.add((finding.path, finding.keys))
                yield finding._replace(suppressed_by=excuse)


class _Against:
    """The change against one of its parents."""

    def __init__(self, parent: Tree, change: Change, context: Context) -> None:
        self.parent, self.change, self.context = parent, change, context
        self.missing = Missing(parent, context.tree)
        self._present = context.tree.snapshot.files
        self._wordings: dict[Document, set[str]] = {}

    def findings(self) -> Iterator[Finding]:
        yield from self._blank_handoffs()
        yield from self._narrowed(self.missing.gone, self._entry_sieves(), self._of_entries)
        yield from self._narrowed(self.missing.unlinked, self._pointer_sieves(), self._of_pointers)

    def _narrowed(
        self,
        suspects: list[Entry],
        sieves: Iterator[_Sieve],
        judge: Callable[[list[Entry]], Iterator[Finding]],
    ) -> Iterator[Finding]:
        """Each sieve costs more than the last, and runs only while there is still a case."""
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
        text = lines_of(entry, self.parent.document(entry.path))
        # A private history has only the marker to show where a secret was.
        redacted = MARKER in text and not self.context.options.repo
        return redacted or is_harmful(text, self.context.policy)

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
        return self._is_in(self.change.ancestor, entry) and self._is_one_sides(entry)

    def _is_one_sides(self, entry: Entry) -> bool:
        others = [parent for parent in self.change.parents if parent is not self.parent]
        return not all(self._is_in(parent, entry) for parent in others)

    def _of_entries(self, lost: list[Entry]) -> Iterator[Finding]:
        told = set()
        for path, entries in by_path(lost).items():
            role = self.parent.roles[path]
            if message := self._reason(path, role, entries):
                # Undated notes are free-form, and are rewritten more often than they are lost.
                warning_only = role is Role.NOTE and message.en == say.OF_FILE.en
                yield self._finding(path, message, entries)._replace(warning_only=warning_only)
                told.add(path)
        for store in self.parent.stores:
            for roles in (ENTRY_ROLES, _COUNTED):  # so that many dailies do not hide the rest
                entries = [entry for entry in lost if store.files.get(entry.path) in roles]
                paths = {entry.path for entry in entries}
                if paths - told and (total := self._total_if_too_many(store, roles, len(entries))):
                    message = say.OF_STORE(
                        count=len(entries), total=total, names=say.names(entries)
                    )
                    path = store.index_path or min(paths)
                    related = tuple(map(Place, sorted(paths - {path})))
                    yield self._finding(path, message, entries)._replace(related=related)
                    told |= paths
        # One topic is under the limits, and its rewrite may be meant.
        for path, entries in by_path(lost).items():
            if path not in told and self._is_written_over(path):
                message = say.WRITTEN_OVER(names=say.names(entries))
                yield self._finding(path, message, entries)._replace(warning_only=True)

    def _is_written_over(self, path: str) -> bool:
        if self.parent.roles[path] is not Role.TOPIC or path not in self._present:
            return False
        return replaces_body(self.parent.document(path), self.context.tree.document(path))

    def _reason(self, path: str, role: Role, lost: list[Entry]) -> Phrase | None:
        values = {"count": len(lost), "names": say.names(lost)}
        if role is Role.SHARED:
            return say.SHARED(**values)
        if self._is_emptied(path):
            return say.EMPTIED(**values)
        if self._has_new_placeholder(path):
            return say.STOOD_IN(**values)
        if role is Role.PROFILE:
            return None
        total = len(self.parent.document(path).entries)
        if self._too_many(len(lost), total):
            return say.OF_FILE(total=total, **values)
        # A few sections may be many paragraphs.
        paragraphs = sum(entry.text.count("\n\n") + 1 for entry in lost if entry.kind == "section")
        if len(lost) == total and self._too_many(paragraphs, paragraphs):
            return say.OF_FILE(total=total, **values)
        if role in _COUNTED and (added := list(filter(self._is_one_sides, lost))):
            return say.IN_MERGE(count=len(added), names=say.names(added))
        return None

    def _of_pointers(self, lost: list[Entry]) -> Iterator[Finding]:
        for path, entries in by_path(lost).items():
            total = len(self.parent.document(path).pointers)
            wiped = path not in self._present or self._is_emptied(path)
            if wiped or self._too_many(len(entries), total) or self._has_new_placeholder(path):
                names = say.few([Excerpt(entry.title) for entry in entries])
                message = say.OF_INDEX(count=len(entries), total=total, names=names)
                yield self._finding(path, message, entries)

    def _blank_handoffs(self) -> Iterator[Finding]:
        for path in sorted(self.context.focus or ()):
            if self.parent.roles.get(path) is Role.HANDOFF:
                trees = (self.context.tree, self.change.final or self.context.tree)
                blank = all(path in tree.roles and not _text(tree, path) for tree in trees)
                if blank and all(_text(parent, path) for parent in self.change.parents):
                    yield Finding(path, 1, say.BLANK_HANDOFF, say.WRITE_HANDOFF, warning_only=True)

    def _too_many(self, lost: int, total: int) -> bool:
        limits = self.context.policy.limits
        return lost >= limits.loss_entries and lost * 100 > total * limits.loss_percent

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
        document = self.context.tree.document(path)
        return not document.pointers and not any(entry.text for entry in texts_of(document))

    def _has_new_placeholder(self, path: str) -> bool:
        if path not in self._present:
            return False
        new = len(list(placeholders_in(self.context.tree.document(path))))
        return bool(new) and new > len(list(placeholders_in(self.parent.document(path))))

    def _finding(self, path: str, message: Phrase, lost: Sequence[Entry]) -> Finding:
        commit = self.change.commit
        scope = f"--commit {commit.id[:10]}" if commit and commit.id else "--since HEAD"
        hint = (
            say.RESTORE(scope=scope, trailer=say.TRAILER) if self.context.options.repo else say.KEEP
        )
        keys = ("\n".join(map(wording_of, lost)),)
        return Finding(path, 1, message, hint, keys=keys, survives_move=True)


def _text(tree: Tree, path: str) -> str:
    return tree.document(path).text.strip() if path in tree.snapshot.files else ""


def _among(entries: list[Entry], others: list[Entry]) -> list[Entry]:
    return list(filter(set(others).__contains__, entries))


def _without(entries: list[Entry], others: set[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry not in others]
