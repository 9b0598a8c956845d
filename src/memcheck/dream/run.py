"""One run: the gates, the notes, the merge and a single write."""

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from datetime import datetime
from typing import NamedTuple

from memcheck.dream import due
from memcheck.dream.consolidate import consolidate, mark
from memcheck.dream.given import Given, verified
from memcheck.dream.merge import Merge
from memcheck.dream.notes import DailyNote, Workspace, latest
from memcheck.dream.proposals import with_proposals
from memcheck.dream.runs import DreamRun, edits_of, read_runs, recording
from memcheck.dream.sorting import sort, without_routine, without_slight
from memcheck.dream.state import State, after_run, number, read_state, stamp, write_state
from memcheck.dream.statements import Statement, statements
from memcheck.errors import MemcheckError
from memcheck.gate.draft import Draft
from memcheck.gate.forgotten import forgotten_in
from memcheck.gate.tracked import distrusted
from memcheck.gate.verdict import Verdict
from memcheck.gate.writer import apply, editing, rehearse
from memcheck.llm.client import Model, ModelError
from memcheck.phrase import Phrase

# The rest of the time is kept for the built-in way, should the model fail.
MODEL_SHARE = 0.8

TIMED_OUT = Phrase(
    "The run was stopped after {seconds:g} seconds, and nothing was written. Run it again with a "
    "longer --timeout.",
    "整合在 {seconds:g} 秒后中止，没有写入任何内容。请加大 --timeout，再重新运行。",
)
FELL_BACK = Phrase(
    "The notes were sorted the built-in way, since {cause}.",
    "已改用内置方式整理笔记，因为{cause}。",
)
UNREAD = Phrase("{path} was not read: {cause}.", "没有读取 {path}：{cause}。")
DISTRUSTED = Phrase("OpenClaw has marked it untrusted", "OpenClaw 已把它标记为不可信")
OLDER_DAYS = Phrase(
    "Only the latest 10 days were read, which leaves out {count} older {count:day|days}.",
    "只读取了最近 10 天的笔记，更早的 {count} 天没有读取。",
)
NOT_TEXT = Phrase(
    "{path} cannot be read: {cause}. Restore it, then run this again.",
    "无法读取 {path}：{cause}。请先恢复它，再重新运行。",
)


class DreamRequest(NamedTuple):
    now: datetime
    force: bool = False
    dry_run: bool = False
    model: Model | None = None
    seconds: float = due.RUN_SECONDS
    given: Sequence[Given] = ()


class Start(NamedTuple):
    """What set a run off. `hours` is None before the first."""

    hours: float | None
    sessions: int


class DreamResult(NamedTuple):
    """A run's outcome. `files` were changed, or would be. `verdict` has the gate's warnings."""

    notes: list[DailyNote]
    merge: Merge
    files: list[str]
    verdict: Verdict
    notices: list[Phrase]
    next_hours: float


def dream(
    workspace: Workspace, request: DreamRequest, on_start: Callable[[Start], None]
) -> due.Stop | DreamResult:
    now = request.now
    if not request.force and (stop := due.not_due(workspace, _state(workspace), now)):
        return stop
    with due.exclusive(workspace) as alone:
        # Another run may have finished since we looked.
        state = _state(workspace)
        if not alone or due.is_held_by_another(workspace, state, now):
            return due.Stop("lock", due.LOCKED)
        stop = due.not_due(workspace, state, now)
        if stop and not request.force:
            return stop
        if not request.dry_run:
            workspace.keep_state_out_of_commits()
        on_start(Start(due.hours_since(state, now), due.new_sessions(workspace, state, now)))
        return _Consolidation(workspace, request, state, is_due=stop is None).outcome()


def _state(workspace: Workspace) -> State:
    return read_state(Draft(workspace.snapshot.again()), workspace.state_path)


class _Consolidation:
    def __init__(
        self, workspace: Workspace, request: DreamRequest, state: State, is_due: bool
    ) -> None:
        self.workspace, self.request, self.state, self.is_due = workspace, request, state, is_due
        self.started = time.monotonic()
        self.notices: list[Phrase] = []

    def check_time(self) -> None:
        if time.monotonic() - self.started > self.request.seconds:
            raise MemcheckError(TIMED_OUT(seconds=float(self.request.seconds)))

    def outcome(self) -> DreamResult:
        workspace, now = self.workspace, self.request.now
        last = due.last_run(self.state, now)
        notes, left_out = latest(workspace.notes(now), last and last.astimezone(now.tzinfo).date())
        if left_out:
            self.notices.append(OLDER_DAYS(count=left_out))
        found = self._with_model(self._screened(self._sorted(notes)))
        # The run that the agent follows up may have read further back than this one does.
        given = self.request.given
        cited = [
            note
            for note in workspace.notes(now)
            if note not in notes and any(it.cites(workspace.store.inner(note.path)) for it in given)
        ]
        found += list(
            verified(given, [*found, *self._screened(self._sorted(cited))], workspace.policy)
        )
        found = sorted(self._screened(found), key=lambda each: each.day)
        # Only now are other writers kept waiting: a model may have taken minutes.
        with editing(workspace.snapshot) as draft:
            for path in workspace.page_paths:
                if path in draft.base.files and (cause := draft.tree.document(path).problem):
                    raise MemcheckError(NOT_TEXT(path=path, cause=cause))
            handled = {each for run in read_runs(workspace) if not run.undone for each in run.marks}
            merge = consolidate(draft, workspace, found, handled, self.check_time)
            files = sorted(draft.edits)
            self.check_time()
            verdict = self._write(draft, merge)
        hours = number(self.state, "config", "minHours")
        return DreamResult(notes, merge, files, verdict, [*self.notices, *verdict.notices], hours)

    def _sorted(self, notes: Sequence[DailyNote]) -> list[Statement]:
        found = []
        untrusted = distrusted(self.workspace.snapshot.root, [note.path for note in notes])
        for day, path in notes:
            document = self.workspace.tree.document(path)
            if cause := DISTRUSTED if path in untrusted else document.problem:
                self.notices.append(UNREAD(path=path, cause=cause))
                continue
            for each in statements(document, self.workspace.store.inner(path), day):
                self.check_time()
                found.append(sort(each, self.workspace.policy))
        return without_slight(without_routine(found))

    def _screened(self, found: list[Statement]) -> list[Statement]:
        """Reject what the store was told to forget."""
        forgotten = forgotten_in(self.workspace.snapshot, self.workspace.store.root)
        return [it._replace(reason="forgotten") if forgotten.holds(it.text) else it for it in found]

    def _with_model(self, found: list[Statement]) -> list[Statement]:
        if self.request.model is None:
            return found
        redactor = self.workspace.policy.redactor
        until = self.started + MODEL_SHARE * self.request.seconds
        # Only a model makes a run last long enough for another tool to start beside it.
        lock = due.announced(self.workspace, self.request.now)
        try:
            with nullcontext() if self.request.dry_run else lock:
                return with_proposals(found, self.request.model, redactor, until)
        except ModelError as error:
            self.notices.append(FELL_BACK(cause=error.phrase))
            return found

    def _write(self, draft: Draft, merge: Merge) -> Verdict:
        """Write the blocks and the state as one edit. An empty forced run is not recorded."""
        workspace, now = self.workspace, self.request.now
        if self.request.dry_run or not (draft.edits or self.is_due):
            return rehearse(draft)
        tally, sessions = merge.counts(), self.state.get("sessionsTouched") or []
        state = read_state(draft, workspace.state_path)
        write_state(draft, workspace.state_path, after_run(state, now, sessions, tally["kept"]))
        run = DreamRun(
            at=stamp(now),
            counts=tally,
            edits=edits_of(merge, workspace.policy.redactor),
            created=[path for path in draft.edits if draft.original(path) is None],
            marks=[mark(each.statement) for each in merge.dispositions if each.is_settled],
            previous=state.get("lastConsolidatedAt"),
            sessions=sessions,
        )
        with recording(workspace, run):
            return apply(draft)
