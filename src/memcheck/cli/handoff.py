"""memcheck handoff."""

import os
from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.options import PATH, now_option, reporting
from memcheck.gate.writer import apply, editing
from memcheck.guard.draft import draft_handoff
from memcheck.guard.present.commands import handoff_shown
from memcheck.guard.scan import scan
from memcheck.guard.subject import default_folder, with_ignored_notes
from memcheck.report.console import Console
from memcheck.report.diff import diff_lines
from memcheck.report.show import show
from memcheck.rules.base import Options
from memcheck.store.layout import is_markdown
from memcheck.store.locate import locate


@click.command("handoff")
@click.argument("path", required=False, type=PATH)
@click.option("--dry-run", is_flag=True, help="Show the edit and write nothing.")
@now_option
@reporting()
def command(console: Console, path: Path | None, dry_run: bool, now: datetime) -> None:
    """Draft or refresh the facts in a handoff: commits, new files, daily notes and addenda.

    PATH is a folder or a handoff. Only a marked block is written; your own text stays as it is.

    \b
    Examples:
      memcheck handoff
      memcheck handoff docs/HANDOFF.md --dry-run
    """
    path = path or default_folder(now)
    is_new = is_markdown(path.name) and not path.exists()
    snapshot = with_ignored_notes(locate(path.parent if is_new else path))
    if is_new:
        file = path.parent.resolve() / path.name
        snapshot = snapshot.asking(file.relative_to(snapshot.root).as_posix())
    with editing(snapshot) as draft:
        console.adopt(draft.policy)
        facts = draft_handoff(draft, now, console.language)
        diff = list(diff_lines(draft))
        if not dry_run:
            apply(draft, Options(now=now))
    file = snapshot.root / facts.path
    if not dry_run and file.stat().st_mtime < now.timestamp():
        # An uncommitted handoff is as old as its file.
        os.utime(file, (now.timestamp(), now.timestamp()))
    result = None if dry_run else scan(file, now, with_policy=False)
    show(handoff_shown(draft, facts, diff, result), console)
