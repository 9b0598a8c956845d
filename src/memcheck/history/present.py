"""Entries and steps as `history` and `restore` print them."""

from pathlib import Path

from memcheck.gate.verdict import shown_path
from memcheck.history.timeline import UNCOMMITTED, Step
from memcheck.phrase import Excerpt, Phrase
from memcheck.report.console import Console
from memcheck.rules.entry_loss import label_of
from memcheck.store.entries import Entry

NOT_COMMITTED = Phrase("not yet committed", "尚未提交")
COMMIT = Phrase("{date}  commit {id} by {author}", "{date}  {author} 的提交 {id}")
RECORD = Phrase("{date}  record {id}", "{date}  记录 {id}")
RECORD_BY = Phrase("{date}  record {id} by {author}", "{date}  {author} 的记录 {id}")
ENTRY = Phrase('{path}:{line}  "{text}"', "{path}:{line}  “{text}”")
SHALLOW = Phrase(
    "This clone is shallow, so older commits were not read. Run `git fetch --unshallow`.",
    "这是浅克隆，更早的提交没有读取。请运行 `git fetch --unshallow`。",
)


def step_phrase(step: Step) -> Phrase:
    if step.id == UNCOMMITTED:
        return NOT_COMMITTED
    phrase = COMMIT if step.is_commit else RECORD_BY if step.author else RECORD
    return phrase(date=step.date[:16].replace("T", " "), id=step.id[:8], author=step.author)


def entry_phrase(entry: Entry, root: Path) -> Phrase:
    path = shown_path(root / entry.path)
    return ENTRY(path=path, line=entry.line, text=Excerpt(label_of(entry)))


def step_json(step: Step, console: Console) -> dict[str, object]:
    return {
        "commit": step.id if step.is_commit else None,
        "record": None if step.is_commit or step.id == UNCOMMITTED else int(step.id),
        "author": console.clean(step.author) or None,
        "date": step.date or None,
    }


def entry_json(entry: Entry, root: Path, console: Console) -> dict[str, object]:
    return {
        "path": console.clean(shown_path(root / entry.path)),
        "line": entry.line,
        "title": console.clean(entry.title),
        "text": console.clean(entry.text),
    }
