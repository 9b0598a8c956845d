"""The options that name a model, for `extract` and `dream`."""

import functools
from collections.abc import Callable
from typing import Any

import click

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


def model_options(function: Callable[..., Any]) -> Callable[..., Any]:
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
        type=click.FloatRange(0, 86_400, min_open=True),
        default=DEFAULT_TIMEOUT,
        show_default=True,
        metavar="SECONDS",
        help="How long to wait for each reply.",
    )
    @functools.wraps(function)
    def with_model(
        *arguments: Any,
        model_name: str | None,
        base_url: str | None,
        command_line: str | None,
        model_timeout: float,
        **options: Any,
    ) -> Any:
        model = _chosen(model_name, base_url, command_line, model_timeout)
        return function(*arguments, model=model, **options)

    return with_model


def _chosen(
    name: str | None, base_url: str | None, command_line: str | None, timeout: float
) -> Model | None:
    if command_line is not None:
        if name or base_url:
            raise MemcheckError(ONE_WAY_ONLY)
        return Model("--command", command.sender(command_line), timeout)
    if name and base_url:
        return Model(name, server.sender(name, base_url), timeout)
    if name or base_url:
        raise MemcheckError(NEEDS_BOTH)
    return None
