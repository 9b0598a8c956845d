"""memcheck view."""

from pathlib import Path

import click

from memcheck.cli.options import paths_argument, reporting
from memcheck.host_paths.claude import claude_config, claude_memory_folder
from memcheck.host_paths.everywhere import all_memory_folders
from memcheck.host_paths.openclaw import openclaw_state
from memcheck.host_paths.settings import existing_folders
from memcheck.report.console import Console
from memcheck.report.show import show
from memcheck.report.status import COULD_NOT_RUN, PASSED
from memcheck.store.hosts import AT_HOME
from memcheck.view.present import NO_STORE, NONE_AT_ALL, views_shown
from memcheck.view.survey import survey, survey_each


@click.command("view")
@paths_argument
@click.option("--all", "everywhere", is_flag=True, help="Show every store of this user.")
@click.option("--full", is_flag=True, help="List every entry that is cut, not the first ten.")
@reporting()
def command(console: Console, paths: tuple[Path, ...], everywhere: bool, full: bool) -> int:
    """Show what the host loads from each store, and which entries it never does.

    Without PATH: the stores under this folder, and Claude Code's memory of this project.

    \b
    Examples:
      memcheck view --all
      memcheck view ~/.openclaw/workspace --full
    """
    if everywhere:
        views, skipped = survey_each([*paths, *all_memory_folders(AT_HOME)])
        nothing = NONE_AT_ALL(paths=[claude_config(), openclaw_state()])
    else:
        looked = list(paths) or [Path.cwd(), claude_memory_folder(Path.cwd())]
        views, skipped = survey(paths or existing_folders(looked)), []
        nothing = NO_STORE(paths=looked)
    show(views_shown(views, skipped, nothing, full=full), console)
    unread = any(file.problem for view in views for file in view.files)
    return COULD_NOT_RUN if skipped or unread else PASSED
