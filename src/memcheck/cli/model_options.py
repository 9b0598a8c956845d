"""The options that name a model, for `extract` and `dream`."""

import functools
from typing import Any

import click

from memcheck.cli.options import SECONDS, Command
from memcheck.errors import MemcheckError
from memcheck.llm import command, server
from memcheck.llm.client import DEFAULT_TIMEOUT, Model
from memcheck.phrase import Phrase

ONE_WAY_ONLY = Phrase(
    "Give either --model with --base-url, or --command, but not both.",
    "请只用一种方式：--model 加 --base-url，或者 --command。",
)
NEEDS_BOTH = Phrase(
    "--model and --base-url go together: --model qwen3 --base-url http://localhost:11434/v1",
    "--model 和 --base-url 要一起使用：--model qwen3 --base-url http://localhost:11434/v1",
)


def model_options(function: Command) -> Command:
    """Add the model options to a command, which then takes `model`. Put it below `reporting`."""

    @click.option("--model", "model_name", metavar="NAME", help="Let this model propose.")
    @click.option(
        "--base-url",
        metavar="URL",
        help=f"Its OpenAI-compatible server. A key is read from {server.KEY_VARIABLE}.",
    )
    @click.option(
        "--command",
        "command_line",
        metavar="CMD",
        help="Or a program that reads a prompt and prints a reply, such as 'claude -p'.",
    )
    @click.option(
        "--model-timeout",
        type=SECONDS,
        default=DEFAULT_TIMEOUT,
        show_default=True,
        metavar="SECONDS",
        help="How long to wait for each reply.",
    )
    @functools.wraps(function)
    def with_model(
        model_name: str | None,
        base_url: str | None,
        command_line: str | None,
        model_timeout: float,
        **options: Any,
    ) -> Any:
        model = None
        if command_line is not None:
            if model_name or base_url:
                raise MemcheckError(ONE_WAY_ONLY)
            model = Model(command.sender(command_line), model_timeout)
        elif model_name and base_url:
            model = Model(server.sender(model_name, base_url), model_timeout)
        elif model_name or base_url:
            raise MemcheckError(NEEDS_BOTH)
        return function(model=model, **options)

    return with_model
