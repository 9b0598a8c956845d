"""memcheck restore."""

from itertools import groupby
from pathlib import Path

import click

from memcheck.cli.options import reporting
from memcheck.errors import MemcheckError
from memcheck.gate.private_history import accept_losses
from memcheck.gate.verdict import shown_path
from memcheck.gate.writer import editing
from memcheck.history import present
from memcheck.history.choice import is_named, steps_in_scope, store_and_entries, timeline_of
from memcheck.history.lost import Loss, Losses
from memcheck.history.restore import Restoration, restore
from memcheck.phrase import Excerpt, Phrase, joined, verbatim
from memcheck.report.console import Console
from memcheck.report.text import inert
from memcheck.rules.entry_loss import TRAILER
from memcheck.snapshot.disk import DiskSnapshot

NOTHING_LOST = Phrase("No entry is lost.", "没有丢失的条目。")
MEANT = Phrase("(deleted on purpose)", "（有意删除）")
REDACTED = Phrase("(a leak in it is redacted)", "（其中的敏感内容已遮盖）")
HOW = Phrase(
    "{count} lost {count:entry|entries}. Add ids to this command to bring some back, or "
    "`--all --yes` for every one.",
    "共有 {count} 个丢失的条目。在这条命令后加上编号可以找回其中几个，加上 `--all --yes` 则全部找回。",
)
CONFIRM = Phrase("Bring back {count} {count:entry|entries}?", "要找回这 {count} 个条目吗？")
NOT_CONFIRMED = Phrase(
    "Nothing was changed. Add --yes to bring back {count} {count:entry|entries}.",
    "没有改动任何内容。加上 --yes 即可找回这 {count} 个条目。",
)
NO_MATCH = Phrase(
    'No lost entry matches "{name}". `memcheck restore` lists them.',
    "没有与“{name}”匹配的丢失条目。`memcheck restore` 可以列出它们。",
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
REFUSED = Phrase("Not restored: {entry}. {cause}", "未能找回：{entry}。{cause}")
ACCEPTED = Phrase(
    "The deletions so far count as meant. `memcheck restore` can still undo them.",
    "到目前为止的删除都已记为有意删除，仍然可以用 `memcheck restore` 找回。",
)
USE_TRAILER = Phrase(
    'This store is in git. End the commit message with the line "{trailer}" instead.',
    "这个记忆库在 git 中。请改为在提交说明的末尾加上一行“{trailer}”。",
)


@click.command("restore")
@click.argument("entries", metavar="[ENTRY]...", nargs=-1)
@click.option("--store", type=click.Path(path_type=Path), help="Default: the working directory.")
@click.option("--all", "everything", is_flag=True, help="Bring back every lost entry.")
@click.option("--since", metavar="REV", help="Only what was lost after this commit or record.")
@click.option("--commit", metavar="REV", help="Only what this commit or record lost.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.option("--accept", is_flag=True, help="Outside git: say that the deletions were meant.")
@reporting()
def command(
    console: Console,
    entries: tuple[str, ...],
    store: Path | None,
    everything: bool,
    since: str | None,
    commit: str | None,
    yes: bool,
    accept: bool,
) -> int:
    """List lost entries, or put chosen ones back with their index lines. Later edits stay.

    ENTRY is an id from the list, a file, a title or some words of an entry.

    \b
    Examples:
      memcheck restore
      memcheck restore "night ferry"
      memcheck restore --since HEAD --all --yes
    """
    disk, names = store_and_entries(store, entries)
    if accept:
        if names or everything or since or commit:
            raise click.UsageError("--accept takes no entries, --all, --since or --commit.")
        return _accept(disk, console)
    timeline = timeline_of(disk, console)
    if disk.repo and disk.repo.is_shallow:
        console.warn(present.SHALLOW)
    losses = Losses(timeline, steps_in_scope(timeline, since, commit))
    listed = losses.listed
    if not names and not (everything and listed):
        _list(listed, disk.root, console)
        return 0
    chosen = _chosen(listed, names, disk.root) if names else listed
    if not yes and (everything or len(chosen) > len(names)):
        if console.format == "text":
            _print(chosen, disk.root, console)
        if not console.confirm(CONFIRM(count=len(chosen))):
            raise MemcheckError(NOT_CONFIRMED(count=len(chosen)))
    with editing(timeline.disk) as draft:
        outcome = restore(draft, losses, chosen)
    _report(outcome, listed, disk, console)
    return int(bool(outcome.refused))


def _accept(disk: DiskSnapshot, console: Console) -> int:
    if disk.repo:
        raise MemcheckError(USE_TRAILER(trailer=TRAILER))
    accept_losses(disk)
    if console.format == "json":
        console.json({"accepted": True})
    else:
        console.say(ACCEPTED)
    return 0


def _chosen(listed: list[Loss], names: list[str], root: Path) -> list[Loss]:
    ids: set[str] = set()
    for name in names:
        matches = [loss for loss in listed if loss.id == name.lower()]
        matches = matches or [loss for loss in listed if is_named(loss.entry, name, root)]
        if not matches:
            raise MemcheckError(NO_MATCH(name=Excerpt(name)))
        ids.update(loss.id for loss in matches)
    return [loss for loss in listed if loss.id in ids]


def _list(listed: list[Loss], root: Path, console: Console) -> None:
    if console.format == "json":
        rows = [_as_json(loss, root, console) for loss in listed]
        console.json({"lost": rows, "restored": [], "refused": [], "files": []})
        return
    _print(listed, root, console)
    console.say(HOW(count=len(listed)) if listed else NOTHING_LOST)


def _print(losses: list[Loss], root: Path, console: Console) -> None:
    for step, group in groupby(losses, lambda loss: loss.step):
        heading = joined([present.step_phrase(step), *[MEANT] * step.meant])
        console.write(inert(console.render(heading)))
        for loss in group:
            parts = verbatim(f"  {loss.id}"), present.entry_phrase(loss.entry, root)
            console.write(
                inert(console.render(joined([*parts, *[REDACTED] * loss.redacted], "  ")))
            )


def _report(outcome: Restoration, listed: list[Loss], disk: DiskSnapshot, console: Console) -> None:
    root = disk.root
    for notice in outcome.notices:
        console.warn(notice)
    if console.format == "json":
        done = {loss.id for loss in outcome.restored}
        refused = [
            _as_json(loss, root, console) | {"reason": console.render(cause)}
            for loss, cause in outcome.refused
        ]
        console.json(
            {
                "lost": [_as_json(loss, root, console) for loss in listed if loss.id not in done],
                "restored": [_as_json(loss, root, console) for loss in outcome.restored],
                "refused": refused,
                "files": [console.clean(shown_path(root / path)) for path in outcome.paths],
            }
        )
        return
    _print(outcome.restored, root, console)
    for loss, cause in outcome.refused:
        console.warn(REFUSED(entry=present.entry_phrase(loss.entry, root), cause=cause))
    closing = [RESTORED(count=len(outcome.restored), files=len(outcome.paths))]
    closing += [FAULTS(count=outcome.faults)] * bool(outcome.faults)
    console.say(joined(closing + [ADD_THEM] * bool(disk.repo and outcome.paths)))


def _as_json(loss: Loss, root: Path, console: Console) -> dict[str, object]:
    return {
        "id": loss.id,
        "kind": "pointer" if loss.is_pointer else loss.entry.kind,
        **present.entry_json(loss.entry, root, console),
        **present.step_json(loss.step, console),
        "deliberate": loss.step.meant,
        "redacted": loss.redacted,
    }
