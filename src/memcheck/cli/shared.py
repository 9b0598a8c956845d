"""memcheck shared."""

import functools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import click

from memcheck.cli.help import Group
from memcheck.cli.options import Command, as_typed, language_option, now_option, reporting
from memcheck.errors import describe
from memcheck.host_paths.openclaw import openclaw_workspace, workspace_around
from memcheck.host_paths.settings import env_path
from memcheck.install.git_hooks import install_hooks
from memcheck.install.plan import InstallStep
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.show import show
from memcheck.report.status import FAILED, PASSED
from memcheck.shared import present
from memcheck.shared.cache import Digest, write_cache
from memcheck.shared.clone import Clone
from memcheck.shared.recovery import opened, places
from memcheck.shared.screen import notice_upkeep, screened, standing
from memcheck.shared.search import search
from memcheck.shared.settings import checked_agent
from memcheck.shared.sync import deliver, pull, retry_set_aside
from memcheck.shared.write import WriteRequest, retract_entry, seed, upgrade, write_entry
from memcheck.store.layout import CACHE_NAME
from memcheck.store.shared import SHARED_NAMES, copied_title
from memcheck.text.decode import decode

ASK_WORKFLOW = Phrase(
    "Add the GitHub workflow that checks every push?", "要添加检查每次推送的 GitHub 工作流吗？"
)
ASK_READ_STEP = Phrase(
    'Add a step that reads the cache under "## Every Session" in {path}?',
    "要在 {path} 的“## Every Session”中添加读取缓存的步骤吗？",
)
_text_option = functools.partial(click.option, type=as_typed)


class _FileName(click.Choice[str]):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(str(value).upper().removesuffix(".MD"), param, ctx)


class SharedOptions(NamedTuple):
    """The options that all the commands have."""

    console: Console
    home: Path | None
    workspace: Path
    now: datetime

    @contextmanager
    def clone(self, agent: str | None = None) -> Iterator[Clone]:
        """Open the clone, and print its notices however the command ends."""
        with opened(self.home, self.workspace, self.now, agent) as clone:
            try:
                self.console.adopt(clone.policy)
                yield clone
            finally:
                for notice in clone.notices:
                    self.console.warn(notice)

    def refresh(self, clone: Clone) -> Digest:
        notice_upkeep(clone)
        memory, language = screened(clone), self.console.language
        for workspace in clone.other_workspaces:
            write_cache(clone, memory, workspace, language)
        return write_cache(clone, memory, self.workspace, language)

    def refresh_after_writing(self, clone: Clone) -> None:
        """Refresh the cache. A failure is only a notice, since the write itself is safe."""
        try:
            self.refresh(clone)
        except OSError as error:
            clone.notice(describe(error))


def _workspace_meant() -> Path:
    """Return the calling agent's workspace, which our plugin names, or else the one we are in."""
    here = Path() if os.path.isfile(CACHE_NAME) else workspace_around(Path.cwd())
    return env_path("MEMCHECK_WORKSPACE") or here or openclaw_workspace()


def _with_options(function: Command) -> Command:
    folder = click.Path(file_okay=False, path_type=Path)

    @click.option("--home", type=folder, help="The clone. Default: ~/.openclaw/shared-memory.")
    @click.option(
        "--workspace",
        type=folder,
        help="The agent's workspace. Default: the one you are in, else ~/.openclaw/workspace.",
    )
    @now_option
    @reporting()
    @functools.wraps(function)
    def run(
        console: Console, home: Path | None, workspace: Path | None, now: datetime, **others: Any
    ) -> Any:
        workspace = (workspace or _workspace_meant()).expanduser().absolute()
        return function(SharedOptions(console, home, workspace, now), **others)

    return run


@click.group("shared", cls=Group)
@language_option
def command(lang: str | None) -> None:
    """One memory for many agents, in a git repository that they share.

    \b
    Examples:
      memcheck shared install git@github.com:me/shared-memory.git --agent-id agent-home
      memcheck shared write --category Habit --title Mornings "No messages before nine."
      memcheck shared sync
    """


@command.command("install")
@click.argument("url")
@_text_option("--agent-id", required=True, metavar="ID", help="This agent's name in stamps.")
@click.option("--yes", is_flag=True, help="Edit AGENTS.md and, on GitHub, add the workflow.")
@click.option("--workflow/--no-workflow", default=None, help="Add the workflow, or do not ask.")
@_with_options
def install_command(
    options: SharedOptions, url: str, agent_id: str, yes: bool, workflow: bool | None
) -> None:
    """Clone the shared repository, or seed an empty one, and set this agent up. Safe to repeat.

    \b
    Example:
      memcheck shared install git@github.com:me/shared-memory.git --agent-id agent-home --yes
    """
    # Slow to import, and no other command needs them.
    from memcheck.install.workflow import WORKFLOW_FILE
    from memcheck.shared import install as setup

    console, workspace, agent = options.console, options.workspace, checked_agent(agent_id)
    steps = [setup.ensure_clone(url, places(options.home)[0])]
    with options.clone(agent) as clone:
        if steps[0].action == "installed":
            clone.remember(made=True)
        pull(clone)
        seed(clone)
        steps += install_hooks(clone.repo, language=console.language)
        has_workflow = WORKFLOW_FILE in clone.snapshot(clone.head).files
        on_github = "github" in url.lower()
        if workflow is None and not has_workflow and on_github:
            workflow = yes or console.confirm(ASK_WORKFLOW)
        if workflow:
            steps += setup.add_workflow(clone)
        deliver(clone)
        options.refresh(clone)
        agents = workspace / setup.AGENTS_NAME
        if setup.has_read_step(workspace):
            steps.append(InstallStep("unchanged", agents))
        elif yes or console.confirm(ASK_READ_STEP(path=agents)):
            steps.append(setup.add_read_step(workspace, console.language))
        offers = []
        if not (workflow or has_workflow):
            offers.append(present.OFFER_WORKFLOW if on_github else present.OFFER_SERVER)
        if not setup.has_read_step(workspace):
            offers.append(present.OFFER_READ_STEP(name=CACHE_NAME))
        show(present.installation_shown(clone, steps, offers), console)


@command.command("uninstall")
@click.option("--dry-run", is_flag=True, help="Show the changes, make none.")
@click.option("--yes", "-y", is_flag=True, hidden=True)
@_with_options
def uninstall_command(options: SharedOptions, dry_run: bool, yes: bool) -> None:
    """Undo `shared install` for this agent. A clone with anything that the remote lacks is kept.

    \b
    Example:
      memcheck shared uninstall
    """
    from memcheck.install.present import actions_shown, plan_shown
    from memcheck.integrations.openclaw.install import plan_end_of_sync
    from memcheck.shared.uninstall import plan_leaving, plan_parting

    actions = [*plan_end_of_sync(options.workspace), *plan_leaving(options.workspace)]
    if (places(options.home)[0] / ".git").exists():
        with options.clone() as clone:
            pull(clone)
            if not dry_run:
                deliver(clone)
            actions += plan_parting(clone)
    for action in () if dry_run else actions:
        if action.take:
            action.take()
    show(plan_shown(actions) if dry_run else actions_shown(actions), options.console)


@command.command("read")
@_with_options
def read_command(options: SharedOptions) -> None:
    """Pull, and print the four files and their last update.

    \b
    Example:
      memcheck shared read
    """
    with options.clone() as clone:
        pull(clone)
        show(present.memory_shown(clone, screened(clone)), options.console)


@command.command("write")
@click.argument("text", type=as_typed, required=False)
@_text_option("--category", metavar="WORD", help="The word in brackets, such as Habit or 踩坑.")
@_text_option("--title", metavar="TITLE", help="An entry of this title is updated.")
@click.option("--file", type=_FileName(SHARED_NAMES), help="Default: chosen from the words.")
@_text_option(
    "--replace",
    metavar="TITLE",
    help="The entry to update. Without it, give --category and --title.",
)
@_with_options
def write_command(
    options: SharedOptions, text: str | None, file: str | None, **names: str | None
) -> int:
    """Add or update one entry of 1 to 5 lines, from TEXT or standard input, and push it.

    \b
    Example:
      memcheck shared write --category Habit --title Mornings "No messages before nine."
    """
    for name in () if names["replace"] else ("category", "title"):
        if names[name] is None:
            raise click.MissingParameter(param_hint=f"'--{name}'", param_type="option")
    if text in (None, "-"):
        has_input = sys.stdin and (text or not sys.stdin.isatty())
        text = decode(sys.stdin.buffer.read()).text if has_input else ""
    category, title, replace = names["category"] or "", names["title"] or "", names["replace"]
    request = WriteRequest(category, title, text or "", file, replace)
    with options.clone() as clone:
        written = write_entry(clone, request)
        options.refresh_after_writing(clone)
        kept_title = replace and (copied_title(replace) or replace)
        show(present.write_shown(clone, title or kept_title or "", written), options.console)
    return FAILED if written.delivery == "set-aside" or written.action == "withdrawn" else PASSED


@command.command("retract")
@click.argument("title", type=as_typed)
@_text_option("--reason", metavar="TEXT", default="", help="Why, for whoever reads the file.")
@click.option("--file", type=_FileName(SHARED_NAMES), help="Needed if several have the title.")
@_with_options
def retract_command(options: SharedOptions, title: str, reason: str, file: str | None) -> int:
    """Withdraw an entry for every agent. Its title stays, with a stamped line that says so.

    \b
    Example:
      memcheck shared retract Mornings --reason "The owner is up at six now."
    """
    with options.clone() as clone:
        written = retract_entry(clone, title, reason, file)
        options.refresh_after_writing(clone)
        show(present.write_shown(clone, title, written), options.console)
    return FAILED if written.delivery == "set-aside" else PASSED


@command.command("sync")
@click.option("--retry", is_flag=True, help="Try again the writes that were set aside.")
@_with_options
def sync_command(options: SharedOptions, retry: bool) -> int:
    """Pull, push what is pending and refresh the cache. Silent unless something needs attention.

    \b
    Example:
      memcheck shared sync
    """
    with options.clone() as clone:
        pull(clone, tidy=True)
        if retry:
            retry_set_aside(clone)
        deliver(clone)
        options.refresh(clone)
        show(present.sync_shown(clone), options.console)
    return FAILED if len(clone.set_aside) > clone.overruled else PASSED


@command.command("search")
@click.argument("words", type=as_typed, nargs=-1, required=True)
@_with_options
def search_command(options: SharedOptions, words: tuple[str, ...]) -> None:
    """Pull, and print the lines that match, with two lines of context.

    \b
    Example:
      memcheck shared search label printer
    """
    with options.clone() as clone:
        pull(clone)
        hits = search(standing(screened(clone)), " ".join(words))
        show(present.hits_shown(clone, hits), options.console)


@command.command("merge")
@_with_options
def merge_command(options: SharedOptions) -> None:
    """Pull, and rebuild the cache from every rule and each other file's 20 newest entries.

    \b
    Example:
      memcheck shared merge
    """
    with options.clone() as clone:
        pull(clone)
        show(present.digest_shown(clone, options.refresh(clone)), options.console)


@command.command("upgrade")
@click.argument("files", nargs=-1, type=_FileName(SHARED_NAMES))
@click.option("--dry-run", is_flag=True, help="Show the files that it would write.")
@_with_options
def upgrade_command(options: SharedOptions, files: tuple[str, ...], dry_run: bool) -> int:
    """Split the files that are too long, or the named ones, by category into a folder each.

    \b
    Example:
      memcheck shared upgrade KNOWLEDGE --dry-run
    """
    with options.clone() as clone:
        upgraded = upgrade(clone, files, dry_run=dry_run)
        if not dry_run:
            options.refresh_after_writing(clone)
        show(present.upgrade_shown(clone, upgraded, dry_run=dry_run), options.console)
    return FAILED if upgraded.delivery == "set-aside" else PASSED
