"""The record of runs, kept outside the tracked files, and taking the last one back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from memcheck.dream import due
from memcheck.dream.blocks import DreamFile
from memcheck.dream.merge import Merge
from memcheck.dream.notes import Workspace
from memcheck.dream.state import DEFAULTS, read_state, with_counts, write_state
from memcheck.errors import MemcheckError
from memcheck.gate.draft import Draft
from memcheck.gate.writer import apply, editing
from memcheck.leaks.redact import Redactor
from memcheck.phrase import Phrase
from memcheck.state import JsonFile
from memcheck.store.layout import OWN_INDEX_OPENING

FORMAT = 1
RUNS_KEPT = 30

Blocks = dict[str, list[str]]

DAMAGED = Phrase(
    "The history of runs in {path} is damaged. Delete it to go on without it.",
    "{path} 中的整合历史已损坏。删除它即可继续。",
)
NOTHING_TO_UNDO = Phrase(
    "No run of this store is left to undo. `memcheck dream --history` lists the runs.",
    "这个记忆库没有可以撤销的整合。`memcheck dream --history` 可以列出历史。",
)


class DreamRun(NamedTuple):
    """A recorded run. `edits` has blocks before and after; `marks`, the statements handled."""

    at: str
    counts: dict[str, int]
    edits: dict[str, list[Blocks]]
    created: list[str]
    marks: list[str]
    previous: Any
    sessions: list[Any]
    undone: bool = False


def _file(workspace: Workspace) -> JsonFile:
    return JsonFile(workspace.private("history.json"), FORMAT)


def read_runs(workspace: Workspace) -> list[DreamRun]:
    """Return the recorded runs, oldest first."""
    file = _file(workspace)

    def refuse() -> None:
        raise MemcheckError(DAMAGED(path=file.path))

    return file.read(lambda stored: [DreamRun(**row) for row in stored["runs"]], refuse) or []


@contextmanager
def recording(workspace: Workspace, run: DreamRun) -> Iterator[None]:
    """Record a run around its write: first, so that a kill cannot leave it unrecorded."""
    runs = read_runs(workspace)
    _save(workspace, [*runs, run])
    try:
        yield
    except Exception:
        _save(workspace, runs)
        raise


def _save(workspace: Workspace, runs: Sequence[DreamRun]) -> None:
    _file(workspace).write({"runs": [run._asdict() for run in runs[-RUNS_KEPT:]]})


def erase_from_runs(workspace: Workspace, is_gone: Callable[[str], bool]) -> None:
    """Take lines out of the recorded blocks, so that neither the record nor an undo has them."""

    def kept(blocks: Blocks) -> Blocks:
        return {name: [it for it in lines if not is_gone(it)] for name, lines in blocks.items()}

    runs = read_runs(workspace)
    erased = [
        run._replace(edits={path: list(map(kept, sides)) for path, sides in run.edits.items()})
        for run in runs
    ]
    if erased != runs:
        _save(workspace, erased)


def edits_of(merge: Merge, redactor: Redactor) -> dict[str, list[Blocks]]:
    """Return each file's changed blocks, before and after, redacted: they may hold a key by now."""

    def clean(lines: list[str]) -> list[str]:
        return redactor.without_secrets("\n".join(lines)).split("\n")

    edits = {}
    for before, after in merge.changes():
        old = before.blocks
        new = {name: clean(lines) for name, lines in after.blocks.items() if lines != old.get(name)}
        edits[after.path] = [{name: clean(old[name]) for name in new if name in old}, new]
    return edits


def undo_last_run(workspace: Workspace, *, dry_run: bool) -> DreamRun:
    """Take back the latest run that stands, keeping whatever was written since."""
    with due.exclusive(workspace) as alone:
        if not alone:
            raise MemcheckError(due.LOCKED)
        runs = read_runs(workspace)
        standing = [place for place, run in enumerate(runs) if not run.undone]
        if not standing:
            raise MemcheckError(NOTHING_TO_UNDO)
        run = runs[standing[-1]]
        if dry_run:
            return run
        with editing(workspace.snapshot) as draft:
            for path, (before, after) in run.edits.items():
                text = _reverted(DreamFile(path, draft.text(path)), before, after)
                if path in run.created and not text.removeprefix(OWN_INDEX_OPENING).strip():
                    draft.delete(path)
                else:
                    draft.write(path, text)
            _revert_state(draft, workspace.state_path, run)
            apply(draft)
        runs[standing[-1]] = run._replace(undone=True)
        _save(workspace, runs)
        return run


def _reverted(page: DreamFile, before: Blocks, after: Blocks) -> str:
    for name in reversed(after):
        old, new = before.get(name, []), after[name]
        if name not in page.blocks:
            page.create(name, [])
        lines = page.blocks[name]
        if lines == new:
            lines[:] = old
        else:
            # A heading that the run added stays above what others have put under it.
            added = [line for line in new if line not in old and not line.startswith("#")]
            lines[:] = [line for line in lines if line not in added]
            lines += [line for line in old if line not in new and line not in lines]
        if not lines or (name not in before and lines == new[:1]):
            page.drop(name)
    return page.text


def _revert_state(draft: Draft, path: str, run: DreamRun) -> None:
    state = read_state(draft, path)
    since = [each for each in state.get("sessionsTouched") or [] if each not in run.sessions]
    state |= {
        "lastConsolidatedAt": run.previous,
        "sessionsTouched": run.sessions + since,
        "stats": with_counts(state, -1, -run.counts["kept"]),
    }
    if path in run.created and state == DEFAULTS:
        draft.delete(path)
    else:
        write_state(draft, path, state)
