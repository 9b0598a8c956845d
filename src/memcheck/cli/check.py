"""memcheck check."""

from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.options import now_option, paths_argument, reporting
from memcheck.gate.local import HOW_TO_START, judge_commit_message, judge_paths, judge_staged
from memcheck.gate.options import selected
from memcheck.gate.verdict import Verdict
from memcheck.git.repo import Repo
from memcheck.integrations.advice import advised_on_disk, advised_when_staged
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.text import old_debt_advice, summary
from memcheck.report.verdicts import FORMATS, report
from memcheck.rules.base import Options
from memcheck.store.default_store import folder_to_read

CHECKING = Phrase("Checking", "正在检查")


@click.command("check")
@paths_argument
@click.option("--staged", is_flag=True, help="Judge the commit being made.")
@click.option("--range", "commit_range", metavar="A..B", help="Judge these commits, as a push.")
@click.option("--history", is_flag=True, help="Find secrets in all past commits.")
@click.option("--all", "everywhere", is_flag=True, help="Judge every store of this user.")
@click.option("--select", metavar="RULE,RULE", multiple=True, help="Run only these rules.")
@click.option("--ignore", metavar="RULE,RULE", multiple=True, help="Leave these rules out.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--semantic", is_flag=True, help="Also find paraphrases with an embedding model.")
@click.option("--pre-commit", is_flag=True, hidden=True)
@click.option("--commit-msg", is_flag=True, hidden=True)
@now_option
@reporting(FORMATS)
def command(
    console: Console,
    paths: tuple[Path, ...],
    staged: bool,
    commit_range: str | None,
    history: bool,
    everywhere: bool,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    strict: bool,
    semantic: bool,
    pre_commit: bool,
    commit_msg: bool,
    now: datetime,
) -> int:
    """Check the memory under PATH, the commit being made, or a push.

    A change fails only on what it makes wrong, so old faults never block it.

    \b
    Examples:
      memcheck check
      memcheck check --staged
      memcheck check --range origin/main..HEAD --format json
    """
    if [staged, history, everywhere, commit_range is not None].count(True) > 1:
        raise click.UsageError("Give only one of --staged, --range, --history and --all.")
    options = Options(selected(select, ignore), now, semantic, progress=console.progress(CHECKING))
    if pre_commit:
        return _for_pre_commit(options, console, strict)
    if commit_msg:
        repo, message = Repo.current(), b"".join(map(Path.read_bytes, paths))
        return report(judge_commit_message(repo, message, options), console, strict=strict)
    if staged or history or commit_range is not None:
        verdict = _judge_git(paths, staged, commit_range, options)
        if staged and console.format == "text":
            verdict = advised_when_staged(verdict, _repo_of(paths))
        elif not history:
            verdict = _with_advice(verdict, paths, console)
        return report(verdict, console, strict=strict)
    if everywhere:
        from memcheck.host_paths.everywhere import all_memory_folders
        from memcheck.store.hosts import AT_HOME

        paths = (*paths, *all_memory_folders(AT_HOME))
    verdict = judge_paths(paths or [Path()], options)
    if not (paths or verdict.stores or verdict.findings):
        verdict = judge_paths(paths := (folder_to_read(),), options)
    if everywhere and not (verdict.stores or verdict.findings):
        verdict = verdict._replace(notices=[HOW_TO_START])
    return _report_tree(_with_advice(verdict, paths, console), console, strict)


def _with_advice(verdict: Verdict, paths: tuple[Path, ...], console: Console) -> Verdict:
    return advised_on_disk(verdict, paths or [Path()]) if console.format == "text" else verdict


def _judge_git(
    paths: tuple[Path, ...], staged: bool, commit_range: str | None, options: Options
) -> Verdict:
    repo = _repo_of(paths)
    if staged:
        verdict = judge_staged(repo, options)
    elif commit_range is not None:
        from memcheck.gate.push import judge_range

        verdict = judge_range(repo, commit_range, options)
    else:
        from memcheck.gate.past_secrets import judge_history

        verdict = judge_history(repo, options)
    folders = [path.resolve() for path in paths]
    if not all(folder.is_relative_to(repo.root) for folder in folders):
        raise click.UsageError(f"Each PATH must lie in the repository {repo.root}.")
    if folders:
        verdict = verdict.under(["/".join(path.relative_to(repo.root).parts) for path in folders])
    return verdict.located(repo.root)


def _repo_of(paths: tuple[Path, ...]) -> Repo:
    """Return PATH's own repository, or else the working directory's, with a hook's index."""
    if paths and paths[0].is_dir() and (named := Repo.containing(paths[0].resolve())):
        here = Repo.containing(Path.cwd())
        if here is None or here.root != named.root:
            return named
    return Repo.current()


def _for_pre_commit(options: Options, console: Console, strict: bool) -> int:
    from memcheck.integrations.git_hooks import pre_commit

    repo = Repo.current()
    if pre_commit.wants_whole_tree(repo):
        verdict = _with_advice(pre_commit.judge_tracked(repo, options), (), console)
        return _report_tree(verdict, console, strict)
    return report(
        advised_when_staged(pre_commit.judge_for_runner(repo, options), repo),
        console,
        strict=strict,
    )


def _report_tree(verdict: Verdict, console: Console, strict: bool) -> int:
    status = report(verdict, console, strict=strict, on_failure=old_debt_advice(verdict))
    if console.format == "text" and verdict.stores and not verdict.findings:
        console.say(summary(verdict))
    return status
