"""memcheck install."""

from collections.abc import Sequence
from pathlib import Path

import click

from memcheck.cli.options import Command, reporting
from memcheck.errors import MemcheckError
from memcheck.git.repo import Repo, clean_environment
from memcheck.install.git_hooks import install_hooks
from memcheck.install.plan import Action, carry_out, path_warning
from memcheck.install.present import actions_shown, plan_shown, steps_shown
from memcheck.phrase import Phrase, joined
from memcheck.report.console import Console
from memcheck.report.show import show
from memcheck.report.status import COULD_NOT_RUN, PASSED

# "" is no host: git and GitHub.
_HOSTS_OF_OPTION = {
    **dict.fromkeys(("server", "workflow", "action"), ("",)),
    **dict.fromkeys(("scope", "load", "extract"), ("claude",)),
    "dry_run": ("claude", "openclaw"),
}
WITHOUT_GIT = Phrase(
    "For memory that git does not keep, use --host claude or --host openclaw.",
    "如果记忆不在 git 中，请改用 --host claude 或 --host openclaw。",
)
GO_AHEAD = Phrase("Make these changes?", "要进行这些改动吗？")
NOT_CHANGED = Phrase("Nothing was changed.", "没有改动任何内容。")
NEEDS_YES = Phrase(
    "Nothing was changed: there is no terminal to ask on. Add --yes to make these changes.",
    "没有改动任何内容：没有可供询问的终端。加上 --yes 即可进行这些改动。",
)


def target_options(command: Command) -> Command:
    """Add the options that say what to install or uninstall."""
    folder = click.Path(exists=True, file_okay=False, path_type=Path)
    options = (
        click.argument("path", required=False, type=folder),
        click.option("--server", is_flag=True, help="The pre-receive hook of a bare repository."),
        click.option("--workflow", is_flag=True, help="The GitHub workflow that runs the Action."),
        click.option(
            "--host",
            type=click.Choice(("claude", "openclaw"), case_sensitive=False),
            help="An agent host's hooks and skills. PATH is the project, or the workspace.",
        ),
        click.option(
            "--scope",
            type=click.Choice(("user", "project", "local"), case_sensitive=False),
            help="Which of Claude Code's settings. Default: user, or project if PATH is given.",
        ),
        click.option("--dry-run", is_flag=True, help="With --host: show the changes, make none."),
        click.option("--yes", "-y", is_flag=True, help="Do not ask first."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def require_options_to_fit(host: str | None) -> None:
    """Raise a usage error for an option that this host would ignore."""
    given = click.get_current_context().params
    for name, hosts in _HOSTS_OF_OPTION.items():
        if given.get(name) and (host or "") not in hosts:
            fit = "does not go with --host" if "" in hosts else f"needs --host {'|'.join(hosts)}"
            raise click.UsageError(f"--{name.replace('_', '-')} {fit}.")


def repo_at(path: Path | None) -> Repo:
    try:
        return Repo(path.resolve(), clean_environment()) if path else Repo.current()
    except MemcheckError as error:
        raise MemcheckError(joined([error.phrase, WITHOUT_GIT])) from None


def claude_scope(scope: str | None, path: Path | None) -> str:
    return scope or ("project" if path else "user")


@click.command("install")
@target_options
@click.option("--action", metavar="OWNER/REPO@REF", help="Where the workflow finds the Action.")
@click.option("--load", is_flag=True, help="Claude Code: add related memories to each prompt.")
@click.option("--extract", is_flag=True, help="Claude Code: save new memories without asking.")
@reporting()
def command(
    console: Console,
    path: Path | None,
    server: bool,
    workflow: bool,
    host: str | None,
    scope: str | None,
    dry_run: bool,
    yes: bool,
    action: str | None,
    load: bool,
    extract: bool,
) -> int:
    """Install the git hooks, the server's hook, the GitHub workflow, or an agent host's hooks.

    It is safe to repeat. A hook that is there already is kept, and still runs.

    \b
    Examples:
      memcheck install
      memcheck install --server /srv/git/memory.git
      memcheck install --workflow
      memcheck install --host claude --load
      memcheck install --host openclaw
    """
    require_options_to_fit(host)
    if host:
        from memcheck.integrations.claude import install as claude_install
        from memcheck.integrations.openclaw import install as openclaw_install

        if host == "claude":
            features = [name for name, wanted in (("load", load), ("extract", extract)) if wanted]
            scope = claude_scope(scope, path)
            plan = claude_install.plan_install(path or Path(), scope, features, console.language)
        else:
            plan = openclaw_install.plan_install(path, console.language)
        status = run_plan(console, plan, ask=host == "openclaw" and not yes, dry_run=dry_run)
        if warning := path_warning():
            console.warn(warning)
        return status
    repo = repo_at(path)
    steps = []
    if workflow or action:
        from memcheck.install.workflow import install_workflow

        steps += install_workflow(repo, action)
    if server or not steps:
        steps += install_hooks(repo, server=server, language=console.language)
    show(steps_shown(steps), console)
    return 0


def run_plan(console: Console, actions: Sequence[Action], *, ask: bool, dry_run: bool) -> int:
    if dry_run or (ask and any(action.take for action in actions)):
        show(plan_shown(actions), console)
        if not dry_run and not console.can_ask:
            console.warn(NEEDS_YES)
            return COULD_NOT_RUN
        if dry_run or not console.confirm(GO_AHEAD):
            console.say(NOT_CHANGED)
            return PASSED
    carry_out(actions)
    show(actions_shown(actions), console)
    return PASSED
