"""memcheck fix."""

from pathlib import Path

import click

from memcheck.cli.options import anyway_option, paths_argument, reporting
from memcheck.fix.present import fixes_shown
from memcheck.fix.run import fix_folders, fix_staged
from memcheck.gate.local import NO_STORE
from memcheck.gate.verdict import Verdict
from memcheck.git.repo import Repo
from memcheck.report.console import Console
from memcheck.report.show import show
from memcheck.snapshot.disk import tracked_files
from memcheck.store.default_store import folder_to_read
from memcheck.store.locate import locate_all


@click.command("fix")
@paths_argument
@click.option("--staged", is_flag=True, help="Mend only what the next commit brings, and stage it.")
@click.option("--diff", "only_show", is_flag=True, help="Show the edits, and change nothing.")
@click.option(
    "--redact", is_flag=True, help="Also replace secrets and personal data with a marker."
)
@anyway_option
@click.option("--pre-commit", is_flag=True, hidden=True)
@reporting()
def command(
    console: Console,
    paths: tuple[Path, ...],
    staged: bool,
    only_show: bool,
    redact: bool,
    anyway: bool,
    pre_commit: bool,
) -> int:
    """Mend what can be mended without losing or inventing anything, and list the rest.

    \b
    Examples:
      memcheck fix --diff
      memcheck fix --staged
      memcheck fix .claude/memory --redact
    """
    if staged and paths:
        raise click.UsageError("--staged takes no PATH: it mends the commit being made here.")
    how = {"redact": redact, "only_show": only_show, "anyway": anyway}
    if staged:
        result = fix_staged(Repo.current(), **how)
    elif pre_commit:
        result = fix_folders([tracked_files(Repo.current())], **how)
        # pre-commit itself fails a hook that edits files, and old debt must not stop a commit.
        result = result._replace(left=Verdict(), offers=[])
    else:
        snapshots = (found for path in paths or [folder_to_read()] for found in locate_all(path))
        result = fix_folders(snapshots, **how)
    no_store = NO_STORE(paths=[str(path) for path in paths or [Path.cwd()]])
    notices = [] if result.left.stores or pre_commit or staged else [no_store]
    show(fixes_shown(result, notices, only_show=only_show), console)
    return int(result.left.fails())
