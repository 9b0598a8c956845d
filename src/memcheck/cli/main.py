"""The group of commands. Each is the `command` of its own module, imported when it is used."""

from importlib import import_module

import click

from memcheck.cli.hook import CALLERS, run_hook
from memcheck.cli.options import language_option
from memcheck.version import VERSION

COMMANDS = (
    "check", "fix", "rules", "explain", "baseline", "install", "uninstall", "guard", "handoff",
    "view", "history", "restore", "shared", "load", "add", "extract", "dream", "hook",
)  # fmt: skip


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if cmd_name == "hook":
            return hook
        command: click.Command = import_module(f"memcheck.cli.{cmd_name}").command
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="memcheck")
@language_option
def memcheck(lang: str | None) -> None:
    """A policy gate for the Markdown memory that AI agents keep in git.

    Exit status: 0 no error, 1 policy errors, 2 could not run.

    \b
    Examples:
      memcheck check      judge the memory under this folder
      memcheck install    stop bad commits from now on
    """


@click.command("hook", context_settings={"ignore_unknown_options": True})
@click.argument("caller", type=click.Choice(list(CALLERS)))
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def hook(caller: str, arguments: tuple[str, ...]) -> None:
    """What agent hosts, git and GitHub Actions call. `memcheck install` sets that up.

    It speaks its caller's protocol and exit codes.

    \b
    Example:
      memcheck hook claude < event.json
    """
    click.get_current_context().exit(run_hook([caller, *arguments]))
