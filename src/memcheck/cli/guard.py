"""memcheck guard."""

import sys
from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.options import now_option, reporting
from memcheck.errors import MemcheckError
from memcheck.gate.verdict import shown_path
from memcheck.guard.present.json import scan_json
from memcheck.guard.present.text import brief_lines, full_lines
from memcheck.guard.record import past_runs, record, run_of
from memcheck.guard.scan import Scan, scan
from memcheck.guard.subject import default_folder
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.state import save

UNDER_MINIMUM = Phrase(
    "The score of {score} is under the minimum of {minimum}.", "得分 {score} 低于下限 {minimum}。"
)
NOT_RECORDED = Phrase(
    "This run was not recorded: {path} cannot be written.", "这次扫描没有记录：无法写入 {path}。"
)
NOT_A_PAGE = Phrase(
    "{path} is not an HTML file, and the page would replace it. Name one such as health.html.",
    "{path} 不是 HTML 文件，写入页面会覆盖它。请改用 health.html 这样的文件名。",
)
PAGE_WRITTEN = Phrase("Wrote {path}.", "已写入 {path}。")


@click.command("guard")
@click.argument("path", required=False, type=click.Path(path_type=Path))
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
        return _install(path, console)
    if html and _holds_something_else(html):
        raise MemcheckError(NOT_A_PAGE(path=html))
    result = scan(path, now, deep=deep)
    console.adopt(result.verdict.policy.language, result.verdict.policy.secret_patterns)
    failed = result.fails(strict, min_score)
    is_silent = quiet and console.format == "text" and not (failed or result.alert)
    for notice in result.verdict.notices:
        console.warn(notice)
    if health:
        _report_health(result, html, console, is_silent)
    else:
        record(result)
        if console.format == "json":
            console.json(scan_json(result, console))
        elif not is_silent:
            console.write("\n".join(full_lines(result, console)))
    if result.score < min_score:
        console.say(UNDER_MINIMUM(score=result.score, minimum=min_score))
    return int(failed and not exit_zero)


def _holds_something_else(file: Path) -> bool:
    if file.resolve().suffix.lower() in (".html", ".htm") or not file.is_file():
        return False
    return file.read_bytes()[:14].lower() not in (b"", b"<!doctype html")


def _report_health(result: Scan, html: Path | None, console: Console, is_silent: bool) -> None:
    from memcheck.guard.present.html import page
    from memcheck.guard.present.trend import chart_lines, trend_json

    runs = sorted([*past_runs(result.snapshot), run_of(result)], key=lambda run: run.time)
    if not record(result):
        console.warn(NOT_RECORDED(path=shown_path(result.snapshot.state_folder)))
    if html:
        save(html, page(result, runs, console).encode())
    if console.format == "json":
        console.json(scan_json(result, console) | trend_json(runs))
    elif not is_silent:
        chart = chart_lines(runs, console, sys.stdout.encoding or "ascii")
        console.write("\n".join([*chart, "", *brief_lines(result, console)]))
        if html:
            console.say(PAGE_WRITTEN(path=html))


def _install(path: Path, console: Console) -> int:
    from memcheck.cli.install import report_steps
    from memcheck.git.repo import Repo, clean_environment
    from memcheck.install.git_hooks import install_hooks
    from memcheck.store.locate import locate

    repo = Repo(locate(path).root, clean_environment())
    report_steps(console, install_hooks(repo, language=console.language))
    return 0
