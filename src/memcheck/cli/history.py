"""memcheck history."""

from pathlib import Path

import click

from memcheck.cli.options import reporting
from memcheck.history.choice import is_named, store_and_entries, timeline_of
from memcheck.history.events import events, lineage
from memcheck.history.present import READING, SHALLOW, events_shown
from memcheck.history.timeline import Timeline
from memcheck.report.console import Console
from memcheck.report.show import show
from memcheck.snapshot.disk import DiskSnapshot


@click.command("history")
@click.argument("words", metavar="[ENTRY]", nargs=-1)
@click.option("--store", type=click.Path(path_type=Path), help="Default: the working directory.")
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
    timeline = read_timeline(disk, console)
    found = events(timeline)
    if name := " ".join(names):
        found = lineage(found, [one for one in found if is_named(one.entry, name, disk.root)])
    show(events_shown(timeline, found, name, limit), console)


def read_timeline(disk: DiskSnapshot, console: Console) -> Timeline:
    timeline = timeline_of(disk, console.progress(READING))
    console.adopt(timeline.policy)
    if disk.repo and disk.repo.is_shallow:
        console.warn(SHALLOW)
    return timeline
