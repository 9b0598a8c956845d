"""The group of commands. A command's module is imported when it is used."""

from importlib import import_module

import click

from memcheck.cli.help import Group, note_language
from memcheck.cli.hook import CALLERS, run_hook
from memcheck.cli.options import language_option
from memcheck.version import VERSION

JOBS = {
    "Set up": ("install", "uninstall", "status", "baseline"),
    "Check and mend": ("check", "fix", "view", "rules", "explain"),
    "Start and end a session": ("guard", "load", "handoff"),
    "Save memories": ("add", "extract", "dream", "shared"),
    "Look back, and take back": ("review", "history", "restore", "forget"),
    "For other programs": ("hook",),
}
COMMANDS = tuple(name for names in JOBS.values() for name in names)
# A command is the `command` of the module of its name. These are `NAME_command` in another's.
_HOUSED_IN = {"explain": "rules", "uninstall": "install", "restore": "history", "hook": "main"}


class _LazyGroup(Group):
    headings = JOBS

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        note_language(ctx, args)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"memcheck.cli.{_HOUSED_IN.get(cmd_name, cmd_name)}")
        attribute = f"{cmd_name}_command" if cmd_name in _HOUSED_IN else "command"
        command: click.Command = getattr(module, attribute)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="memcheck")
@language_option
def memcheck(lang: str | None) -> None:
    """A policy gate for the Markdown memory that AI agents keep in git.

    Exit status: 0 no error, 1 policy errors, 2 could not run.

    \b
    Examples:
      memcheck check
      memcheck install
      memcheck fix --help
    """


@click.command("hook", context_settings={"ignore_unknown_options": True})
@click.argument("caller", type=click.Choice(list(CALLERS)))
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def hook_command(caller: str, arguments: tuple[str, ...]) -> None:
    """What agent hosts, git and GitHub Actions call. `memcheck install` sets that up.

    It speaks its caller's protocol and exit codes.

    \b
    Example:
      memcheck hook claude < event.json
    """
    click.get_current_context().exit(run_hook([caller, *arguments]))
