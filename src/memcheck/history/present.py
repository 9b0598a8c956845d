"""What `history` and `restore` print."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from memcheck.history.lost import Loss
from memcheck.history.restore import Restoration, copy_stem
from memcheck.history.timeline import UNCOMMITTED, Event, Step, Timeline
from memcheck.phrase import Excerpt, Phrase, joined, verbatim
from memcheck.report.diff import offer_lines
from memcheck.report.show import Output
from memcheck.store.entries import Entry
from memcheck.text.printable import shown_path

NOT_COMMITTED = Phrase("not yet committed", "尚未提交")
COMMIT = Phrase("{date}  commit {id} by {author}", "{date}  {author} 的提交 {id}")
RECORD = Phrase("{date}  record {id}", "{date}  记录 {id}")
RECORD_BY = Phrase("{date}  record {id} by {author}", "{date}  {author} 的记录 {id}")
ENTRY = Phrase('{path}:{line}  "{text}"', "{path}:{line}  “{text}”")
SHALLOW = Phrase(
    "This clone is shallow, so older commits were not read. Run `git fetch --unshallow`.",
    "这是浅克隆，更早的提交没有读取。请运行 `git fetch --unshallow`。",
)
ACTIONS = {
    "added": Phrase("  added    {entry}", "  新增  {entry}"),
    "changed": Phrase("  changed  {entry}", "  修改  {entry}"),
    "moved": Phrase("  moved    {entry}", "  移动  {entry}"),
    "removed": Phrase("  removed  {entry}", "  删除  {entry}"),
}
WAS = Phrase("      was  {entry}", "  原为  {entry}")
NO_MATCH = Phrase(
    'No entry, past or present, matches "{name}". Try its file name or a few of its words.',
    "过去和现在都没有与“{name}”匹配的条目。请试试它的文件名或其中的几个词。",
)
NO_ENTRIES = Phrase("This store has had no entries yet.", "这个记忆库还没有过条目。")
OLDER = Phrase(
    "{count} older {count:change is|changes are} not shown; --limit 0 shows all.",
    "还有 {count} 个更早的改动没有显示；--limit 0 可以显示全部。",
)
NOTHING_LOST = Phrase("No entry is lost.", "没有丢失的条目。")
MEANT = Phrase("(deleted on purpose)", "（有意删除）")
REDACTED = Phrase("(a leak in it is redacted)", "（其中的敏感内容已遮盖）")
HOW = Phrase(
    "{count} lost {count:entry|entries}. Add ids to this command to bring some back, or "
    "`--all --yes` for every one.",
    "共有 {count} 个丢失的条目。在这条命令后加上编号可以找回其中几个，加上 `--all --yes` 则全部找回。",
)
RESTORED = Phrase(
    "Restored {count} {count:entry|entries} in {files} {files:file|files}.",
    "已在 {files} 个文件中找回 {count} 个条目。",
)
ADD_THEM = Phrase("`git add` them before you commit.", "提交之前请先 `git add`。")
FAULTS = Phrase(
    "They bring back {count} {count:error|errors} of their own, which `memcheck check` lists.",
    "它们原有的 {count} 个错误也一并回来了，可以用 `memcheck check` 查看。",
)
BESIDE = Phrase(
    "{path} has other text now, so its old text is in {copy}. Merge the two, or keep one.",
    "{path} 现在是别的内容，所以旧内容放在了 {copy}。请合并两者，或只留一个。",
)
REFUSED = Phrase("Not restored: {entry}. {cause}", "未能找回：{entry}。{cause}")
ACCEPTED = Phrase(
    "The deletions so far count as meant. `memcheck restore` can still undo them.",
    "到目前为止的删除都已记为有意删除，仍然可以用 `memcheck restore` 找回。",
)
READING = Phrase("Reading the history", "正在读取历史")


def events_shown(timeline: Timeline, found: Sequence[Event], name: str, limit: int) -> Output:
    """Show the newest `limit` events, or all for 0. `name` is what was asked about."""
    root = timeline.disk.root
    steps = [list(group) for _, group in groupby(found, lambda event: event.step.id)]
    newest = [event for group in reversed(steps) for event in group][: limit or None]
    lines = list(_event_lines(newest, root))
    if not found:
        lines.append(NO_MATCH(name=Excerpt(name)) if name else NO_ENTRIES)
    elif len(found) > len(newest):
        lines.append(OLDER(count=len(found) - len(newest)))
    data = {"events": [_event_json(event, root) for event in newest], "total": len(found)}
    return Output([timeline.policy], data, lines, in_rows=True)


def losses_shown(timeline: Timeline, listed: Sequence[Loss]) -> Output:
    root = timeline.disk.root
    lost = [_loss_json(loss, root) for loss in listed]
    data = {"lost": lost, "restored": [], "refused": [], "files": []}
    lines = [*loss_lines(listed, root), HOW(count=len(listed)) if listed else NOTHING_LOST]
    return Output([timeline.policy], data, lines, in_rows=True)


def restoration_shown(timeline: Timeline, listed: Sequence[Loss], done: Restoration) -> Output:
    root, back = timeline.disk.root, {loss.id for loss in done.restored}
    data: dict[str, object] = {
        "lost": [_loss_json(loss, root) for loss in listed if loss.id not in back],
        "restored": [_loss_json(loss, root) for loss in done.restored],
        "refused": [_loss_json(loss, root) | {"reason": cause} for loss, cause in done.refused],
        "files": [verbatim(shown_path(root / path)) for path in done.paths],
    }
    data["for_agent"] = offered = offer_lines(done.offer)
    beside = [
        BESIDE(path=shown_path(root / path), copy=shown_path(root / copy))
        for path in dict.fromkeys(loss.entry.path for loss in done.restored)
        for copy in done.paths
        if copy.startswith(copy_stem(path))
    ]
    closing = [RESTORED(count=len(done.restored), files=len(done.paths))]
    if done.faults:
        closing.append(FAULTS(count=done.faults))
    if timeline.disk.repo and done.paths:
        closing.append(ADD_THEM)
    refusals = [
        REFUSED(entry=_entry_phrase(loss.entry, root), cause=cause) for loss, cause in done.refused
    ]
    lines = [*loss_lines(done.restored, root), *beside, joined(closing), *offered]
    return Output([timeline.policy], data, lines, [*done.notices, *refusals], in_rows=True)


def loss_lines(losses: Sequence[Loss], root: Path) -> Iterator[Phrase]:
    for step, group in groupby(losses, lambda loss: loss.step):
        yield joined([_step_phrase(step), MEANT]) if step.meant else _step_phrase(step)
        for loss in group:
            row = [verbatim(f"  {loss.id}"), _entry_phrase(loss.entry, root)]
            yield joined([*row, REDACTED] if loss.redacted else row, "  ")


def _event_lines(newest: Sequence[Event], root: Path) -> Iterator[Phrase]:
    for title, group in groupby(newest, lambda event: _step_phrase(event.step)):
        yield title
        for event in group:
            entry = _entry_phrase(event.entry, root)
            yield ACTIONS[event.action](entry=entry)
            if event.before and (before := _entry_phrase(event.before, root)) != entry:
                yield WAS(entry=before)


def _event_json(event: Event, root: Path) -> dict[str, object]:
    return {
        "action": event.action,
        **_entry_json(event.entry, root),
        **_step_json(event.step),
        "before": _entry_json(event.before, root) if event.before else None,
    }


def _loss_json(loss: Loss, root: Path) -> dict[str, object]:
    return {
        "id": loss.id,
        "kind": "pointer" if loss.is_pointer else loss.entry.kind,
        **_entry_json(loss.entry, root),
        **_step_json(loss.step),
        "deliberate": loss.step.meant,
        "redacted": loss.redacted,
    }


def _step_phrase(step: Step) -> Phrase:
    if step.id == UNCOMMITTED:
        return NOT_COMMITTED
    phrase = COMMIT if step.is_commit else RECORD_BY if step.author else RECORD
    return phrase(date=step.date[:16].replace("T", " "), id=step.id[:8], author=step.author)


def _entry_phrase(entry: Entry, root: Path) -> Phrase:
    path = shown_path(root / entry.path)
    return ENTRY(path=path, line=entry.line, text=Excerpt(entry.label))


def _step_json(step: Step) -> dict[str, object]:
    return {
        "commit": step.id if step.is_commit else None,
        "record": int(step.id) if step.is_record else None,
        "author": verbatim(step.author) if step.author else None,
        "date": step.date or None,
    }


def _entry_json(entry: Entry, root: Path) -> dict[str, object]:
    return {
        "path": verbatim(shown_path(root / entry.path)),
        "line": entry.line,
        "title": verbatim(entry.title),
        "text": verbatim(entry.text),
    }
