"""memcheck restore."""

from pathlib import Path

import click

from memcheck.cli.history import read_timeline
from memcheck.cli.options import reporting
from memcheck.errors import MemcheckError
from memcheck.gate.private_history import accept_losses
from memcheck.gate.writer import editing
from memcheck.history.choice import (
    chosen_losses,
    steps_in_scope,
    store_and_entries,
)
from memcheck.history.lost import Losses
from memcheck.history.present import ACCEPTED, loss_lines, losses_shown, restoration_shown
from memcheck.history.restore import restore
from memcheck.loss.trailer import TRAILER
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.show import Output, show

CONFIRM = Phrase("Bring back {count} {count:entry|entries}?", "要找回这 {count} 个条目吗？")
NOT_CONFIRMED = Phrase(
    "Nothing was changed. Add --yes to bring back {count} {count:entry|entries}.",
    "没有改动任何内容。加上 --yes 即可找回这 {count} 个条目。",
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
        if disk.repo:
            raise MemcheckError(USE_TRAILER(trailer=TRAILER))
        accept_losses(disk)
        show(Output([], {"accepted": True}, [ACCEPTED]), console)
        return 0
    timeline = read_timeline(disk, console)
    losses = Losses(timeline, steps_in_scope(timeline, since, commit))
    listed = losses.listed
    if not names and not (everything and listed):
        show(losses_shown(timeline, listed), console)
        return 0
    chosen = chosen_losses(listed, names, disk.root) if names else listed
    if not yes and (everything or len(chosen) > len(names)):
        if console.format == "text":
            show(
                losses_shown(timeline, chosen)._replace(lines=loss_lines(chosen, disk.root)),
                console,
            )
        if not console.confirm(CONFIRM(count=len(chosen))):
            raise MemcheckError(NOT_CONFIRMED(count=len(chosen)))
    with editing(timeline.disk) as draft:
        outcome = restore(draft, losses, chosen)
    show(restoration_shown(timeline, listed, outcome), console)
    return int(bool(outcome.refused))
