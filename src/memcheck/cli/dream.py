"""memcheck dream."""

import sys
from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.model_options import model_options
from memcheck.cli.options import PATH, SECONDS, now_option, reporting, webhook_options
from memcheck.dream.cards import Cards
from memcheck.dream.due import RUN_SECONDS, Stop
from memcheck.dream.given import items_in
from memcheck.dream.notes import Workspace, open_workspace
from memcheck.dream.present import result_shown, runs_shown, undo_shown
from memcheck.dream.run import DreamRequest, DreamResult, dream
from memcheck.dream.runs import read_runs, undo_last_run
from memcheck.errors import describe
from memcheck.llm.client import Model
from memcheck.report.console import Console
from memcheck.report.show import show


@click.command("dream")
@click.argument("path", default=".", type=PATH)
@click.option("--force", is_flag=True, help="Run even if it is not due. The lock still holds.")
@click.option("--dry-run", is_flag=True, help="Report, but write and send nothing.")
@click.option("--verbose", is_flag=True, help="List each line that was merged or rejected.")
@click.option("--silent", is_flag=True, help="Send no card and print no report.")
@click.option(
    "--propose", is_flag=True, help="Run now, with more items from standard input, as JSON."
)
@click.option("--history", "list_runs", is_flag=True, help="List the earlier runs.")
@click.option("--undo", is_flag=True, help="Take back the last run.")
@webhook_options
@click.option(
    "--timeout",
    type=SECONDS,
    default=RUN_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="When to give the run up.",
)
@now_option
@reporting()
@model_options
def command(
    console: Console,
    path: Path,
    force: bool,
    dry_run: bool,
    verbose: bool,
    silent: bool,
    propose: bool,
    list_runs: bool,
    undo: bool,
    webhook: str | None,
    webhook_secret: str | None,
    timeout: float,
    now: datetime,
    model: Model | None,
) -> None:
    """Consolidate the latest daily notes into marked blocks of MEMORY.md.

    A run is due after 24 hours and 5 new sessions, so it is safe to call on a schedule.

    \b
    Examples:
      memcheck dream ~/.openclaw/workspace
      memcheck dream --force --dry-run --verbose
      memcheck dream --undo
    """
    if propose + list_runs + undo > 1:
        raise click.UsageError("Give only one of --propose, --history and --undo.")
    workspace = open_workspace(path)
    console.adopt(workspace.policy)
    if list_runs:
        output = runs_shown(workspace, read_runs(workspace)[::-1])
    elif undo:
        output = undo_shown(workspace, undo_last_run(workspace, dry_run=dry_run), dry_run=dry_run)
    else:
        is_piped = sys.stdin and not sys.stdin.isatty()
        given = items_in(sys.stdin.buffer.read() if is_piped else b"") if propose else []
        cards = Cards(workspace.folder.name, console.render, console.warn)
        if not (silent or dry_run):
            cards.connect(webhook, webhook_secret)
        request = DreamRequest(now, force or propose, dry_run, model, timeout, given)
        result = _announced(workspace, request, cards)
        output = result_shown(workspace, result, dry_run=dry_run, verbose=verbose)
    show(output._replace(lines=()) if silent and not list_runs else output, console)


def _announced(workspace: Workspace, request: DreamRequest, cards: Cards) -> Stop | DreamResult:
    try:
        result = dream(workspace, request, cards.started)
    except Exception as error:
        cards.failed(describe(error))
        raise
    if isinstance(result, DreamResult):
        cards.finished(result)
    return result
