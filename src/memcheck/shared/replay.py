"""Making the pending commits again on the remote's tip: a rebase that merges entries, not lines."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from memcheck.errors import MemcheckError
from memcheck.gate.admit import RefusedError, admit
from memcheck.gate.verdict import MESSAGE_PATH
from memcheck.git.log import Commit, commits
from memcheck.loss.entry_diff import EntryDiff
from memcheck.phrase import Excerpt, Phrase, joined
from memcheck.shared.backlog import LEAST_COMMITS, add_together, appended
from memcheck.shared.checkout import move_to
from memcheck.shared.clone import CONFIG_NAME, Clone
from memcheck.shared.merge import (
    Edit,
    OverruledError,
    Write,
    edits_between,
    edits_keeping,
    header_of,
)
from memcheck.shared.pages import family_of
from memcheck.shared.refused import set_aside
from memcheck.shared.stack import NotStoredError, Result, Stack
from memcheck.snapshot.base import Snapshot, UnreadableError, changed_paths
from memcheck.store.document import Document
from memcheck.store.entries import Entry
from memcheck.store.roles import Role
from memcheck.store.shared import SHARED_NAMES, copied_title
from memcheck.text.printable import command_line

UPGRADE_TRAILER = "Memcheck-Upgrade: "
# Neither names an agent: the entries that come back are not all this one's.
_RESTORE_MESSAGE, _RESTORER = "🧠 恢复远程历史改写后丢失的条目", "memcheck"
_FINDINGS_SHOWN, _TITLES_SHOWN = 3, 8

REWRITTEN = Phrase(
    "The remote's history was rewritten: it no longer has commit {commit}. This clone keeps its "
    "entries, and sends again those that the remote lacks.",
    "远程仓库的历史被改写了，其中已没有提交 {commit}。本克隆保留自己的全部条目，"
    "并会重新发送远程缺少的条目。",
)
REMOVED = Phrase(
    "The pull removed {count} {count:entry|entries}: {titles}. Tell the owner: `memcheck review "
    "{root}` shows who did it, and the way back.",
    "这次拉取删除了 {count} 个条目：{titles}。请告知主人：`memcheck review {root}` "
    "会显示是谁删除的，以及如何找回。",
)
LEFT_BEHIND = Phrase(
    "{path} is too large to send, or is a submodule. It remains in the local commit {commit}.",
    "{path} 太大或是子模块，无法发送。它仍留在本地提交 {commit} 中。",
)
BREAKS_RULE = Phrase("{rule} in {path}: {message}", "{path} 违反 {rule}：{message}")


def pending_commits(clone: Clone, *known: str | None) -> list[Commit]:
    if clone.head is None or clone.head in known:
        return []
    return commits(clone.repo, clone.head, known=list(filter(None, known)))


def replay(clone: Clone, tip: str | None, refused: Mapping[str, Phrase] = {}) -> None:
    """Put the clone on `tip` and what is pending. `refused` gives commits to leave out, and why."""
    stack = Stack(clone, tip, tip)
    if clone.synced not in (None, tip):
        _take_in(stack, str(clone.synced), tip)
    pending = pending_commits(clone, clone.synced, tip)
    # Most pulls have a write or two pending, which need not be read for this.
    backlog = pending if len(pending) >= LEAST_COMMITS else []
    additions = {
        it.id: write for it in backlog if it.id not in refused and (write := appended(clone, it))
    }
    for only_adds, group in groupby(pending, lambda commit: commit.id in additions):
        row = list(group)
        if only_adds and add_together(stack, row, [additions[commit.id] for commit in row]):
            continue
        for commit in row:
            if commit.id in refused:
                set_aside(clone, write_of(clone, commit), refused[commit.id])
            elif not _add_unchanged(stack, commit):
                _add_what_passes(stack, write_of(clone, commit))
    move_to(clone, stack.tip, tip)
    clone.pending = stack.commits


def _take_in(stack: Stack, held: str, tip: str | None) -> None:
    """Tell of the entries that the remote's new commits remove, and undo what a rewrite lost."""
    clone = stack.clone
    ancestor = clone.repo.last_shared(held, tip) if tip else None
    if ancestor != held:
        clone.notice(REWRITTEN(commit=held[:8]))
        edits = list(edits_keeping(*map(clone.pages, (held, ancestor, tip))))
        _add_what_passes(stack, clone.signed(_RESTORE_MESSAGE, edits, _RESTORER))
    elif lost := _removed(clone.snapshot(held), clone.snapshot(tip)):
        titles = [Excerpt(entry.title) for entry in lost[:_TITLES_SHOWN]]
        clone.notice(REMOVED(count=len(lost), titles=titles, root=command_line(clone.root)))


def _removed(before: Snapshot, after: Snapshot) -> list[Entry]:
    """Return the entries that are gone, but for clash copies, which go when they are settled."""
    paths = list(filter(family_of, changed_paths(before, after)))
    old, new = (
        [Document(side, path, Role.SHARED) for path in sorted(paths) if path in side.files]
        for side in (before, after)
    )
    return [
        it for it in EntryDiff(old, new).lost if not (it.is_withdrawn or copied_title(it.title))
    ]


def make_pending(clone: Clone, write: Write) -> None:
    """Add to the clone's pending writes what the gate lets through of this one."""
    stack = Stack(clone, clone.head, clone.synced)
    _add_what_passes(stack, write)
    stack.keep()


def _add_what_passes(stack: Stack, write: Write) -> None:
    """Commit a write's edits, and set aside those that the gate refuses."""

    def attempt(edits: Sequence[Edit]) -> Phrase | None:
        part = write._replace(edits=edits)
        try:
            stack.add(part)
        except NotStoredError:
            raise
        except MemcheckError as error:
            stack.clone.overruled += isinstance(error, OverruledError) and len(edits) == 1
            if not _is_the_message(error):
                return _cause(error)
            set_aside(stack.clone, part, _cause(error))  # No half would fare better.
        return None

    for edit, cause in admit(write.edits, attempt):
        set_aside(stack.clone, write._replace(edits=[edit]), cause)


def _is_the_message(error: MemcheckError) -> bool:
    findings = error.verdict.errors if isinstance(error, RefusedError) else []
    return any(finding.path == MESSAGE_PATH for finding in findings)


def _cause(error: MemcheckError) -> Phrase:
    if not isinstance(error, RefusedError):
        return error.phrase
    return joined(
        BREAKS_RULE(rule=finding.rule, path=finding.path, message=finding.message)
        for finding in error.verdict.errors[:_FINDINGS_SHOWN]
    )


def _add_unchanged(stack: Stack, commit: Commit) -> bool:
    """Take a commit byte for byte, if nobody else touched its files and it passes."""
    clone = stack.clone
    parent = next(iter(commit.parents), None)
    if len(commit.parents) > 1 or not stack.has_as_at(parent, commit.changes):
        return False
    with suppress(MemcheckError):
        own = clone.snapshot(commit.id)
        changes = {path: blob for path, blob in commit.changes.items() if path != CONFIG_NAME}
        files = {path: own.read(path) if blob else None for path, blob in changes.items()}
        modes = {path: blob.mode for path, blob in changes.items() if blob}
        as_it_is = parent == stack.tip and changes == commit.changes
        stack.add(header_of(commit), Result(files, modes), commit.id if as_it_is else None)
        return True
    return False


def write_of(clone: Clone, commit: Commit) -> Write:
    first, *others = commit.parents or (None,)
    edits = list(_edits(clone, commit, first))
    for other in others:  # of a merge, only what it made itself
        new = {(edit.path, edit.after) for edit in _edits(clone, commit, other)}
        edits = [edit for edit in edits if (edit.path, edit.after) in new]
    if f"\n{UPGRADE_TRAILER}" in commit.message:  # its index and its parts are made afresh
        touched = set(map(family_of, commit.changes))
        edits = [edit for edit in edits if edit.kind != "intro"]
        edits += [Edit("split", f"{family}.md") for family in SHARED_NAMES if family in touched]
    return header_of(commit)._replace(edits=edits)


def _edits(clone: Clone, commit: Commit, parent: str | None) -> Iterator[Edit]:
    before, after = clone.pages(parent), clone.pages(commit.id)
    mergeable = {path for path in commit.changes if before.can_edit(path) and after.can_edit(path)}
    yield from edits_between(before, after, mergeable)
    for path, blob in commit.changes.items():
        was = before.snapshot.files.get(path)
        if path in mergeable or path == CONFIG_NAME or was == (blob and blob.id):
            continue
        if blob is None:
            yield Edit("file", path, was)
            continue
        try:
            content = after.snapshot.read(path).decode(errors="surrogateescape")
        except UnreadableError:
            clone.notice(LEFT_BEHIND(path=path, commit=commit.id[:8]))
            continue
        yield Edit("file", path, was, content, blob.mode)
