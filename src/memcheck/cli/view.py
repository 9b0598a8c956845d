"""memcheck view."""

from pathlib import Path

import click

from memcheck.cli.options import reporting
from memcheck.errors import MemcheckError
from memcheck.host_paths.claude import claude_config, claude_memory_folder
from memcheck.host_paths.everywhere import all_memory_folders
from memcheck.host_paths.openclaw import openclaw_state
from memcheck.host_paths.settings import existing_folders
from memcheck.phrase import Phrase, joined
from memcheck.report.console import Console
from memcheck.report.status import COULD_NOT_RUN, PASSED
from memcheck.view.present import as_json, page
from memcheck.view.survey import StoreView, survey

NO_STORE = Phrase(
    "No memory store was found in {paths}. Name a folder that has a MEMORY.md, or run "
    "`memcheck view --all`.",
    "{paths} 中没有找到记忆库。请指定含有 MEMORY.md 的文件夹，或运行 `memcheck view --all`。",
)
NONE_AT_ALL = Phrase(
    "No host keeps memory for this user under {paths}. Name a memory folder to see it.",
    "{paths} 下没有这个用户的记忆。请指定要查看的记忆文件夹。",
)
SKIPPED = Phrase("{folder} was not read.", "没有读取 {folder}。")


@click.command("view")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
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
        views, complete = _survey_each([*paths, *all_memory_folders()], console)
        nothing = NONE_AT_ALL(paths=[claude_config(), openclaw_state()])
    else:
        looked = list(paths) or [Path.cwd(), claude_memory_folder(Path.cwd())]
        views, complete = survey(paths or existing_folders(looked)), True
        nothing = NO_STORE(paths=looked)
    for view in views:
        console.adopt(
            view.policy.language if len(views) == 1 else None, view.policy.secret_patterns
        )
    if not views:
        console.say(nothing)
    if console.format == "json":
        console.json({"stores": [as_json(view, console) for view in views]})
    elif views:
        console.write("\n".join(page(views, console, full=full)))
    unread = any(file.problem for view in views for file in view.files)
    return PASSED if complete and not unread else COULD_NOT_RUN


def _survey_each(folders: list[Path], console: Console) -> tuple[list[StoreView], bool]:
    """One folder's broken policy must not hide the other stores."""
    views: dict[Path, StoreView] = {}
    complete = True
    for folder in folders:
        try:
            views |= {view.folder: view for view in survey([folder])}
        except MemcheckError as error:
            console.warn(joined([SKIPPED(folder=folder), error.phrase]))
            complete = False
    return list(views.values()), complete
