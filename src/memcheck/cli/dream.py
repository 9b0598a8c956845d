"""memcheck dream."""

from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.model_options import model_options
from memcheck.cli.options import now_option, reporting
from memcheck.dream import present
from memcheck.dream.cards import Cards
from memcheck.dream.due import RUN_SECONDS, Stop
from memcheck.dream.notes import Workspace, open_workspace
from memcheck.dream.run import DreamRequest, DreamResult, dream
from memcheck.dream.runs import DreamRun, read_runs, undo
from memcheck.errors import describe
from memcheck.llm.client import Model
from memcheck.phrase import Phrase, joined, verbatim
from memcheck.report.console import Console

UNDID = Phrase("Took back the run of {at}.", "已撤销 {at} 的整合。")
WOULD_UNDO = Phrase(
    "Dry run: the run of {at} would be taken back.", "试运行：将会撤销 {at} 的整合。"
)
UNDONE = Phrase("(undone)", "（已撤销）")
NO_RUNS = Phrase("This store has had no run yet.", "这个记忆库还没有整合过。")
WARNING = Phrase("{path}:{line} {rule}: {message}", "{path}:{line} {rule}：{message}")


@click.command("dream")
@click.argument("path", default=".", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Run even if it is not due. The lock still holds.")
@click.option("--dry-run", is_flag=True, help="Report, but write and send nothing.")
@click.option("--verbose", is_flag=True, help="List each line that was merged or rejected.")
@click.option("--silent", is_flag=True, help="Send no card and print no report.")
@click.option("--history", "list_runs", is_flag=True, help="List the earlier runs.")
@click.option("--undo", is_flag=True, help="Take back the last run.")
@click.option("--webhook", metavar="URL", help="A Feishu or Lark bot. Default: $MEMCHECK_WEBHOOK.")
@click.option("--webhook-secret", metavar="TEXT", help="Default: $MEMCHECK_WEBHOOK_SECRET.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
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
    if list_runs and undo:
        raise click.UsageError("Give only one of --history and --undo.")
    workspace = open_workspace(path)
    console.adopt(workspace.policy.language, workspace.policy.secret_patterns)
    if list_runs:
        _list_runs(workspace, console)
        return
    if undo:
        _undo(workspace, console, dry_run, silent)
        return
    cards = Cards(console, workspace.folder.name)
    if not (silent or dry_run):
        cards.connect(webhook, webhook_secret)
    try:
        result = dream(workspace, DreamRequest(now, force, dry_run, model, timeout), cards.started)
    except Exception as error:
        cards.failed(describe(error))
        raise
    if isinstance(result, Stop):
        _say_stop(result, console, silent)
        return
    cards.finished(result)
    _warn(result, console)
    if console.format == "json":
        details = present.as_json(workspace, result, console)
        console.json({"ran": True, "gate": None, "dry_run": dry_run, **details})
    elif not silent:
        for line in present.lines(workspace, result, dry_run, verbose):
            console.say(line)


def _say_stop(stop: Stop, console: Console, silent: bool) -> None:
    if console.format == "json":
        console.json({"ran": False, "gate": stop.gate, "message": console.render(stop.message)})
    elif not silent:
        console.say(stop.message)


def _warn(outcome: DreamResult, console: Console) -> None:
    for notice in outcome.notices:
        console.warn(notice)
    for found in outcome.verdict.findings:
        console.warn(
            WARNING(path=found.path, line=found.line, rule=found.rule, message=found.message)
        )


def _run_json(run: DreamRun) -> dict[str, object]:
    return {"at": run.at, **run.counts, "undone": run.undone}


def _list_runs(workspace: Workspace, console: Console) -> None:
    runs = read_runs(workspace)[::-1]
    if console.format == "json":
        console.json({"runs": list(map(_run_json, runs))})
        return
    for run in runs:
        console.say(
            joined([verbatim(run.at), present.tally(run.counts), *[UNDONE] * run.undone], "  ")
        )
    if not runs:
        console.say(NO_RUNS)


def _undo(workspace: Workspace, console: Console, dry_run: bool, silent: bool) -> None:
    run = undo(workspace, dry_run=dry_run)
    if console.format == "json":
        console.json({"run": _run_json(run._replace(undone=not dry_run))})
    elif not silent:
        console.say((WOULD_UNDO if dry_run else UNDID)(at=run.at))
