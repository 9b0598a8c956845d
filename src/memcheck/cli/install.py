"""memcheck install and memcheck uninstall."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from memcheck.cli.options import Command, reporting
from memcheck.errors import MemcheckError
from memcheck.git.repo import Repo
from memcheck.install.git_hooks import install_hooks, set_fixing, uninstall_hooks
from memcheck.install.plan import Action, path_warning
from memcheck.install.present import actions_shown, plan_shown, steps_shown
from memcheck.install.workflow import install_workflow, uninstall_workflow
from memcheck.integrations.claude import install as claude_install
from memcheck.integrations.openclaw import install as openclaw_install
from memcheck.phrase import Phrase, joined
from memcheck.report.console import Console
from memcheck.report.show import show
from memcheck.report.status import COULD_NOT_RUN, PASSED

# "" is no host: git and GitHub.
_HOSTS_OF_OPTION = {
    **dict.fromkeys(("server", "workflow", "action", "fix"), ("",)),
    **dict.fromkeys(("scope", "extract"), ("claude",)),
    **dict.fromkeys(("load", "dry_run"), ("claude", "openclaw")),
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


class Target(NamedTuple):
    """The options that say what to install or uninstall."""

    path: Path | None
    server: bool
    workflow: bool
    host: str | None
    scope: str | None
    dry_run: bool
    yes: bool

    @property
    def claude_scope(self) -> str:
        return self.scope or ("project" if self.path else "user")

    def repo(self) -> Repo:
        try:
            return (
                Repo.at((self.path or Path()).resolve())
                if self.path or self.server
                else Repo.current()
            )
        except MemcheckError as error:
            raise MemcheckError(joined([error.phrase, WITHOUT_GIT])) from None


def _checked(target: Target) -> Target:
    """Return the target, or raise a usage error for an option that its host would ignore."""
    given = click.get_current_context().params
    for name, hosts in _HOSTS_OF_OPTION.items():
        if given.get(name) and (target.host or "") not in hosts:
            fit = "does not go with --host" if "" in hosts else f"needs --host {'|'.join(hosts)}"
            raise click.UsageError(f"--{name.replace('_', '-')} {fit}.")
    return target


def _target_options(command: Command) -> Command:
    """Add the options of a `Target`."""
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


@click.command("install")
@_target_options
@click.option("--action", metavar="OWNER/REPO@REF", help="Where the workflow finds the Action.")
@click.option("--fix", is_flag=True, help="Have the hook mend a commit itself, where it can.")
@click.option("--load", is_flag=True, help="With --host: add related memories to each prompt.")
@click.option("--extract", is_flag=True, help="Claude Code: have the agent save new memories.")
@reporting()
def command(
    console: Console, action: str | None, fix: bool, load: bool, extract: bool, **options: Any
) -> int:
    """Install the git hooks, the server's hook, the GitHub workflow, or an agent host's hooks.

    It is safe to repeat. A hook that is there already is kept, and still runs.

    \b
    Examples:
      memcheck install
      memcheck install --fix
      memcheck install --server /srv/git/memory.git
      memcheck install --workflow
      memcheck install --host claude --load
      memcheck install --host openclaw
    """
    target = _checked(Target(**options))
    if target.host:
        features = ["load"] * load + ["extract", "inbox"] * extract
        if target.host == "claude":
            project, scope = target.path or Path(), target.claude_scope
            plan = claude_install.plan_install(project, scope, features, console.language)
        else:
            plan = openclaw_install.plan_install(target.path, features, console.language)
        ask = target.host == "openclaw" and not target.yes
        status = _run_plan(console, plan, ask=ask, dry_run=target.dry_run)
        if warning := path_warning():
            console.warn(warning)
        return status
    if fix and (target.server or target.workflow or action):
        raise click.UsageError("--fix is for the hooks of a clone, where commits are made.")
    repo = target.repo()
    steps, remarks = [], []
    if target.workflow or action:
        steps += install_workflow(repo, action)
    if target.server or not steps:
        steps += install_hooks(repo, server=target.server, language=console.language)
        remarks = set_fixing(repo, on=fix)
    show(steps_shown(steps)._replace(remarks=remarks), console)
    return 0


@click.command("uninstall")
@_target_options
@reporting()
def uninstall_command(console: Console, **options: Any) -> int:
    """Undo what `install` did with the same options.

    \b
    Examples:
      memcheck uninstall --workflow
      memcheck uninstall --host claude
    """
    target = _checked(Target(**options))
    if target.host:
        if target.host == "claude":
            plan = claude_install.plan_uninstall(target.path or Path(), target.claude_scope)
        else:
            plan = openclaw_install.plan_uninstall(target.path)
        return _run_plan(console, plan, ask=False, dry_run=target.dry_run)
    repo = target.repo()
    steps = uninstall_workflow(repo) if target.workflow else []
    if target.server or not target.workflow:
        steps += uninstall_hooks(repo, server=target.server)
        set_fixing(repo, on=False)
    show(steps_shown(steps), console)
    return 0


def _run_plan(console: Console, actions: Sequence[Action], *, ask: bool, dry_run: bool) -> int:
    if dry_run or (ask and any(action.take for action in actions)):
        show(plan_shown(actions), console)
        if not dry_run and not console.can_ask:
            console.warn(NEEDS_YES)
            return COULD_NOT_RUN
        if dry_run or not console.confirm(GO_AHEAD):
            console.say(NOT_CHANGED)
            return PASSED
    for action in actions:
        if action.take:
            action.take()
    show(actions_shown(actions), console)
    return PASSED
