"""memcheck handoff."""

import os
from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.options import now_option, reporting
from memcheck.gate.verdict import shown_path
from memcheck.gate.writer import apply, editing
from memcheck.guard.draft import draft_handoff
from memcheck.guard.present.json import scan_json
from memcheck.guard.present.text import brief_lines
from memcheck.guard.scan import scan
from memcheck.guard.subject import default_folder
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.diff import diff_lines
from memcheck.report.text import text_lines
from memcheck.rules.base import Options
from memcheck.store.locate import locate
from memcheck.store.roles import is_markdown

WRITTEN = Phrase(
    "Wrote the facts to {path}. Add what was decided and what comes next, then commit it.",
    "已把事实写入 {path}。请补上做过的决定和下一步，然后提交。",
)


@click.command("handoff")
@click.argument("path", required=False, type=click.Path(path_type=Path))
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
    snapshot = locate(path.parent if is_new else path)
    if is_new:
        file = path.parent.resolve() / path.name
        snapshot.asked = file.relative_to(snapshot.root).as_posix()
    with editing(snapshot) as draft:
        console.adopt(draft.policy.language, draft.policy.secret_patterns)
        facts = draft_handoff(draft, now, console)
        diff = list(diff_lines(draft, console))
        if not dry_run:
            apply(draft, Options(now=now))
    file = snapshot.root / facts.path
    data = {
        "path": console.clean(shown_path(file)),
        "written": not dry_run,
        "commits": len(facts.commits),
        "diff": "\n".join(diff),
    }
    if dry_run:
        if console.format == "json":
            console.json(data)
        else:
            console.write("\n".join(diff))
        return
    if file.stat().st_mtime < now.timestamp():  # an uncommitted handoff is as old as its file
        os.utime(file, (now.timestamp(), now.timestamp()))
    result = scan(file, now, with_policy=False)
    if console.format == "json":
        console.json(data | scan_json(result, console))
        return
    console.say(WRITTEN(path=shown_path(file)))
    if result.verdict.findings:
        console.write("\n".join(text_lines(result.verdict, console)))
    console.write(brief_lines(result, console)[0])
