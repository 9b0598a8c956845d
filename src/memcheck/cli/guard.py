"""memcheck guard."""

from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.options import PATH, now_option, reporting
from memcheck.git.repo import Repo, clean_environment
from memcheck.guard.present.commands import health_shown, scan_shown
from memcheck.guard.present.html import page
from memcheck.guard.record import record, runs_with
from memcheck.guard.scan import Scan, scan
from memcheck.guard.subject import default_folder
from memcheck.install.git_hooks import install_hooks
from memcheck.install.present import steps_shown
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.html import require_page
from memcheck.report.show import Output, show
from memcheck.state import save
from memcheck.store.locate import locate
from memcheck.text.printable import shown_path

NOT_RECORDED = Phrase(
    "This run was not recorded: {path} cannot be written.", "这次扫描没有记录：无法写入 {path}。"
)


@click.command("guard")
@click.argument("path", required=False, type=PATH)
@click.option("--scan", "quick", is_flag=True, help="The start-up scan. This is the default.")
@click.option("--deep", is_flag=True, help="Also find orphans, old addenda and unrecorded events.")
@click.option("--health", is_flag=True, help="Scan, then show the trend of all recorded runs.")
@click.option(
    "--html",
    metavar="FILE",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Also write the trend as one page. Implies --health.",
)
@click.option(
    "--min-score", metavar="N", type=click.IntRange(0, 100), default=0, help="Fail under N."
)
@click.option("--strict", is_flag=True, help="Fail on a gap alert, or on any other warning.")
@click.option("--quiet", is_flag=True, help="Print text only on an alert or a failure.")
@click.option("--exit-zero", is_flag=True, help="Exit 0 whatever is found, as a schedule needs.")
@click.option("--install", is_flag=True, help="Install the git hooks that stop bad commits.")
@now_option
@reporting()
def command(
    console: Console,
    path: Path | None,
    quick: bool,
    deep: bool,
    health: bool,
    html: Path | None,
    min_score: int,
    strict: bool,
    quiet: bool,
    exit_zero: bool,
    install: bool,
    now: datetime,
) -> int:
    """Say whether the handoff can be trusted and what to read, and judge uncommitted work.

    \b
    Examples:
      memcheck guard
      memcheck guard --deep --strict --min-score 80
      memcheck guard --health --html health.html
    """
    health = health or html is not None
    if quick + deep + health + install > 1:
        raise click.UsageError("Give only one of --scan, --deep, --health and --install.")
    path = path or default_folder(now)
    if install:
        repo = Repo(locate(path).root, clean_environment())
        show(steps_shown(install_hooks(repo, language=console.language)), console)
        return 0
    if html:
        require_page(html)
    result = scan(path, now, deep=deep)
    console.adopt(result.verdict.policy)
    failed = result.fails(strict, min_score)
    if health:
        output = _health(result, min_score, html, console)
    else:
        record(result)
        output = scan_shown(result, min_score)
    show(output._replace(lines=()) if quiet and not (failed or result.alert) else output, console)
    return int(failed and not exit_zero)


def _health(result: Scan, min_score: int, html: Path | None, console: Console) -> Output:
    runs = runs_with(result)
    if not record(result):
        console.warn(NOT_RECORDED(path=shown_path(result.snapshot.state_folder)))
    if html:
        save(html, page(result, runs, console))
    return health_shown(result, min_score, runs, html, console)
