"""The options that commands share."""

import functools
import os
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from memcheck.phrase import LANGUAGES, language_named
from memcheck.report.console import Console
from memcheck.report.status import exit_status
from memcheck.text.decode import decode

Command = Callable[..., Any]

PATH = click.Path(path_type=Path)
SECONDS = click.FloatRange(0, 86_400, min_open=True)

paths_argument = click.argument("paths", metavar="[PATH]...", nargs=-1, type=PATH)
store_to_write_option = click.option(
    "--store", type=PATH, metavar="DIR", help="The store, made if need be. Default: this project's."
)
anyway_option = click.option(
    "--anyway", is_flag=True, help="Also write files that OpenClaw will then distrust."
)
language_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    metavar="[en|zh|zh-TW]",
    help="The language of reports and help. Default: the configuration's, else the locale's.",
)


def webhook_options(command: Command) -> Command:
    secret = click.option(
        "--webhook-secret", metavar="TEXT", help="Default: $MEMCHECK_WEBHOOK_SECRET."
    )
    address = click.option(
        "--webhook", metavar="URL", help="A Feishu or Lark bot. Default: $MEMCHECK_WEBHOOK."
    )
    return address(secret(command))


def reporting(formats: Sequence[str] = ("text", "json")) -> Callable[[Command], Command]:
    """Add `--format` and `--lang`. The command gets a `console`, and returns its exit status."""

    def decorate(command: Command) -> Command:
        @click.option("--format", type=click.Choice(formats), default="text", help="How to print.")
        @language_option
        @functools.wraps(command)
        def run(format: str, lang: str | None, **arguments: Any) -> None:
            context = click.get_current_context()
            groups = (context.parent or context, context.find_root())
            lang = lang or next(filter(None, (it.params.get("lang") for it in groups)), None)
            console = Console(format, language_named(lang or ""))
            call = functools.partial(command, console=console, **arguments)
            context.exit(exit_status(call, console, (click.ClickException, click.exceptions.Exit)))

        return run

    return decorate


def as_typed(argument: str) -> str:
    """Return the argument, decoded anew if the locale could not read it, as GBK under UTF-8."""
    is_garbled = any("\udc80" <= character <= "\udcff" for character in argument)
    return decode(os.fsencode(argument)).text if is_garbled else argument


def _moment(context: click.Context, option: click.Parameter, text: str | None) -> datetime:
    try:
        moment = datetime.fromisoformat(text) if text else datetime.now()
        return moment if moment.tzinfo else moment.astimezone()
    except (ValueError, OverflowError):
        raise click.BadParameter("write it as 2026-03-04 or 2026-03-04T09:30:00+08:00") from None


now_option = click.option(
    "--now", metavar="ISO-8601", callback=_moment, help="The time to use in place of the clock."
)
