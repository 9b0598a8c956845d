"""memcheck history."""

from itertools import groupby
from pathlib import Path

import click

from memcheck.cli.options import reporting
from memcheck.history import present
from memcheck.history.choice import is_named, store_and_entries, timeline_of
from memcheck.history.events import Event, events, lineage
from memcheck.phrase import Excerpt, Phrase
from memcheck.report.console import Console
from memcheck.report.text import inert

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
    timeline = timeline_of(disk, console)
    found = events(timeline)
    if name := " ".join(names):
        found = lineage(found, [one for one in found if is_named(one.entry, name, disk.root)])
    steps = [list(group) for _, group in groupby(found, lambda event: event.step.id)]
    newest = [event for group in reversed(steps) for event in group][: limit or None]
    if disk.repo and disk.repo.is_shallow:
        console.warn(present.SHALLOW)
    if console.format == "json":
        rows = [_as_json(event, disk.root, console) for event in newest]
        console.json({"events": rows, "total": len(found)})
    elif not found:
        console.say(NO_MATCH(name=Excerpt(name)) if name else NO_ENTRIES)
    else:
        _print(newest, disk.root, console)
        if len(found) > len(newest):
            console.say(OLDER(count=len(found) - len(newest)))


def _print(newest: list[Event], root: Path, console: Console) -> None:
    for heading, group in groupby(newest, lambda event: present.step_phrase(event.step)):
        console.write(inert(console.render(heading)))
        for event in group:
            entry = present.entry_phrase(event.entry, root)
            console.write(inert(console.render(ACTIONS[event.action](entry=entry))))
            if event.before and (before := present.entry_phrase(event.before, root)) != entry:
                console.write(inert(console.render(WAS(entry=before))))


def _as_json(event: Event, root: Path, console: Console) -> dict[str, object]:
    return {
        "action": event.action,
        **present.entry_json(event.entry, root, console),
        **present.step_json(event.step, console),
        "before": present.entry_json(event.before, root, console) if event.before else None,
    }
