"""memcheck history and memcheck restore."""

from pathlib import Path

import click

from memcheck.cli.options import PATH, anyway_option, reporting
from memcheck.errors import MemcheckError
from memcheck.gate.local import NO_STORE
from memcheck.gate.private_history import accept_losses, recorded_stores
from memcheck.gate.writer import editing
from memcheck.history import present
from memcheck.history.choice import chosen_losses, steps_in_scope, store_and_entries
from memcheck.history.lost import Losses
from memcheck.history.restore import restore
from memcheck.history.timeline import Timeline, events, lineage
from memcheck.loss.trailer import TRAILER
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.show import Output, show
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.naming import is_named

CONFIRM = Phrase("Bring back {count} {count:entry|entries}?", "要找回这 {count} 个条目吗？")
NOT_CONFIRMED = Phrase(
    "Nothing was changed. Add --yes to bring back {count} {count:entry|entries}.",
    "没有改动任何内容。加上 --yes 即可找回这 {count} 个条目。",
)
USE_TRAILER = Phrase(
    'This store is in git. End the commit message with the line "{trailer}" instead.',
    "这个记忆库在 git 中。请改为在提交说明的末尾加上一行“{trailer}”。",
)
ALSO_TRAILER = Phrase(
    'A commit that deletes committed memory still needs the line "{trailer}".',
    "如果提交会删除已提交过的记忆，仍需在提交说明中加上一行“{trailer}”。",
)
_store_option = click.option("--store", type=PATH, help="Default: the working directory.")


@click.command("history")
@click.argument("words", metavar="[ENTRY]", nargs=-1)
@_store_option
@click.option(
    "--limit", type=click.IntRange(0), default=100, show_default=True, help="0 shows every change."
)
@reporting()
def command(console: Console, words: tuple[str, ...], store: Path | None, limit: int) -> None:
    """Show who added, changed, moved and removed entries, and when, newest first.

    ENTRY is a file, a title or some words of an entry, which is followed through moves and
    rewordings. Outside git, this starts the store's private history if it has none.

    \b
    Examples:
      memcheck history
      memcheck history "night ferry"
    """
    disk, names = store_and_entries(store, words)
    timeline = _read_timeline(disk, console)
    found = events(timeline)
    if name := " ".join(names):
        found = lineage(found, [one for one in found if is_named(one.entry, name, disk.root)])
    show(present.events_shown(timeline, found, name, limit), console)


@click.command("restore")
@click.argument("entries", metavar="[ENTRY]...", nargs=-1)
@_store_option
@click.option("--all", "everything", is_flag=True, help="Bring back every lost entry.")
@click.option("--since", metavar="REV", help="Only what was lost after this commit or record.")
@click.option("--commit", metavar="REV", help="Only what this commit or record lost.")
@click.option(
    "--dropped", metavar="REV", help="Only what went with this commit, in a reset or a force push."
)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.option("--accept", is_flag=True, help="Say that what git never had was deleted on purpose.")
@anyway_option
@reporting()
def restore_command(
    console: Console,
    entries: tuple[str, ...],
    store: Path | None,
    everything: bool,
    since: str | None,
    commit: str | None,
    dropped: str | None,
    yes: bool,
    accept: bool,
    anyway: bool,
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
        if names or everything or since or commit or dropped:
            raise click.UsageError("--accept takes no entries, --all, --since or --commit.")
        if disk.repo and not recorded_stores(disk):
            raise MemcheckError(USE_TRAILER(trailer=TRAILER))
        accept_losses(disk)
        remarks = [ALSO_TRAILER(trailer=TRAILER)] if disk.repo and disk.repo.head else []
        show(Output([], {"accepted": True}, [present.ACCEPTED], remarks=remarks), console)
        return 0
    if dropped and (since or commit or not disk.repo):
        raise click.UsageError("--dropped is for a store in git, and takes no --since or --commit.")
    timeline = _read_timeline(disk, console, dropped)
    scope = timeline.steps[-1:] if dropped else steps_in_scope(timeline, since, commit)
    losses = Losses(timeline, scope)
    listed = losses.listed
    if not names and not (everything and listed):
        show(present.losses_shown(timeline, listed), console)
        return 0
    chosen = chosen_losses(listed, names, disk.root) if names else listed
    if not yes and (everything or len(chosen) > len(names)):
        if console.format == "text":
            lines = present.loss_lines(chosen, disk.root)
            show(Output([timeline.policy], {}, lines, in_rows=True), console)
        if not console.confirm(CONFIRM(count=len(chosen))):
            raise MemcheckError(NOT_CONFIRMED(count=len(chosen)))
    with editing(timeline.disk) as draft:
        outcome = restore(draft, losses, chosen, anyway=anyway)
    show(present.restoration_shown(timeline, listed, outcome), console)
    return int(bool(outcome.refused or outcome.offer.edits))


def _read_timeline(disk: DiskSnapshot, console: Console, dropped: str | None = None) -> Timeline:
    timeline = Timeline(disk, console.progress(present.READING))
    if dropped and disk.repo:
        timeline.add_dropping(disk.repo.require_commit(dropped))
    if not timeline.has_memory:
        raise MemcheckError(NO_STORE(paths=[str(disk.root / disk.asked)]))
    console.adopt(timeline.policy)
    if disk.repo and disk.repo.is_shallow:
        console.warn(present.SHALLOW)
    return timeline
