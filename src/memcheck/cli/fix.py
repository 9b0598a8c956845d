"""memcheck fix."""

from collections.abc import Iterator
from pathlib import Path

import click

from memcheck.cli.options import reporting
from memcheck.fix.context import Fix
from memcheck.fix.plan import plan_fixes
from memcheck.gate.config import read_policy
from memcheck.gate.engine import judge_tree
from memcheck.gate.local import NO_STORE
from memcheck.gate.verdict import Verdict, combined, shown_path
from memcheck.gate.writer import apply, locked
from memcheck.git.repo import Repo
from memcheck.integrations.git_hooks.pre_commit import tracked_files
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.diff import diff_lines
from memcheck.report.json import verdict_json
from memcheck.report.text import inert
from memcheck.report.verdicts import report
from memcheck.rules.base import Options
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.snapshot.overlay import Overlay
from memcheck.store.locate import locate_all
from memcheck.store.nearest import default_path

MENDED = Phrase("Made {count} {count:fix|fixes}.", "完成了 {count} 处修复。")
WOULD_MEND = Phrase(
    "Would make {count} {count:fix|fixes}. Nothing was changed.",
    "可以完成 {count} 处修复。没有改动任何内容。",
)
LEFT = Phrase("Left for a person or an agent:", "以下问题需要人或智能体处理：")


@click.command("fix")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--diff", "only_show", is_flag=True, help="Show the edits, and change nothing.")
@click.option(
    "--redact", is_flag=True, help="Also replace secrets and personal data with a marker."
)
@click.option("--pre-commit", is_flag=True, hidden=True)
@reporting()
def command(
    console: Console, paths: tuple[Path, ...], only_show: bool, redact: bool, pre_commit: bool
) -> int:
    """Mend what can be mended without losing or inventing anything, and list the rest.

    \b
    Examples:
      memcheck fix --diff
      memcheck fix .claude/memory --redact
    """
    fixes: list[Fix] = []
    diff: list[str] = []
    verdicts = []
    for snapshot in _snapshots(paths, pre_commit):
        policy = read_policy(snapshot)
        console.adopt(policy.language, policy.secret_patterns)
        if only_show:
            draft, made = plan_fixes(snapshot, redact=redact)
            diff += diff_lines(draft, console)
        else:
            with locked(snapshot):  # which first finishes a write that was cut short
                current = tracked_files(Repo.current()) if pre_commit else snapshot.again()
                draft, made = plan_fixes(current, redact=redact)
                if made:
                    apply(draft)
        fixes += [fix._replace(path=shown_path(snapshot.root / fix.path)) for fix in made]
        options = Options(repo=snapshot.repo, cache=snapshot.cache)
        left = judge_tree(Overlay(draft.base, draft.edits), options, policy)
        verdicts.append(left.under([snapshot.asked]).located(snapshot.root))
    # pre-commit itself fails a hook that edits files, and old debt must not stop a commit.
    verdict = Verdict() if pre_commit else combined(verdicts)
    if not verdict.stores and not pre_commit:
        console.warn(NO_STORE(paths=[str(path) for path in paths or [Path.cwd()]]))
    if console.format == "json":
        rows = [
            {
                "rule": fix.rule,
                "path": console.clean(fix.path),
                "message": console.render(fix.done),
            }
            for fix in fixes
        ]
        console.json({"fixes": rows, "diff": "\n".join(diff), **verdict_json(verdict, console)})
        return int(verdict.fails())
    _print_mends(console, fixes, diff, only_show)
    if verdict.findings:
        console.write("")
        console.say(LEFT)
        console.write("")
    return report(verdict, console)


def _snapshots(paths: tuple[Path, ...], pre_commit: bool) -> Iterator[DiskSnapshot]:
    if pre_commit:
        yield tracked_files(Repo.current())
        return
    for path in paths or [default_path()]:
        yield from locate_all(path)


def _print_mends(console: Console, fixes: list[Fix], diff: list[str], only_show: bool) -> None:
    for line in diff:
        console.write(line)
    for fix in [] if only_show else fixes:
        console.write(inert(f"{console.clean(fix.path)}  {fix.rule}  {console.render(fix.done)}"))
    console.say((WOULD_MEND if only_show else MENDED)(count=len(fixes)))
