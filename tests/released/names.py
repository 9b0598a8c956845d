"""The click tree and the public Python names, a fact a line.

Run as a script, it describes the memcheck of the Python that runs it, so it imports no test helper.
"""

import dataclasses
import inspect
import json

import click

import memcheck
from memcheck.__main__ import main
from memcheck.cli.main import memcheck as group
from memcheck.leaks.redact import redact


def command_line(command=group, name="memcheck"):
    context = click.Context(command, **command.context_settings)
    parameters = command.get_params(context)
    arguments = [it for it in parameters if isinstance(it, click.Argument)]
    yield name
    for parameter in parameters:
        if parameter in arguments:
            spellings = [f"argument {arguments.index(parameter) + 1}"]
        else:
            spellings = parameter.opts + parameter.secondary_opts
        for spelling in spellings:
            yield from (f"{name} {spelling}: {trait}" for trait in _traits(parameter))
    if isinstance(command, click.Group):
        for word in command.list_commands(context):
            yield from command_line(command.get_command(context, word), f"{name} {word}")


def _traits(parameter):
    info = parameter.to_info_dict()
    yield "flag" if info.get("is_flag") else "takes a value"
    if not info["required"]:
        yield "optional"
    if info["multiple"] or info["nargs"] == -1:
        yield "repeats"
    if info["default"] and isinstance(info["default"], str | int | float):
        yield f"default {info['default']}"
    yield from (f"choice {choice}" for choice in info["type"].get("choices", ()))


def python():
    for function in (memcheck.check, memcheck.load, redact, main):
        name, parameters = function.__name__, inspect.signature(function).parameters.values()
        yield f"{name} requires {[it.name for it in parameters if it.default is it.empty]}"
        if function in (redact, main):  # Of these, only the calls in test_surface.py are promised.
            continue
        for place, it in enumerate(parameters, 1):
            if it.kind is not it.KEYWORD_ONLY:
                yield f"{name} argument {place} is {it.name}"
            if it.kind is not it.POSITIONAL_ONLY:
                yield f"{name}({it.name}={'...' if it.default is it.empty else repr(it.default)})"
    for result in (memcheck.Report, memcheck.Finding, memcheck.Loaded, memcheck.Entry):
        if result.__dataclass_params__.frozen:
            yield f"{result.__name__} is frozen"
        for place, field in enumerate(dataclasses.fields(result), 1):
            yield f"{result.__name__} field {place} is {field.name}"
    yield from (f"memcheck exports {name}" for name in memcheck.__all__)


if __name__ == "__main__":
    print(json.dumps({"command_line": list(command_line()), "python": list(python())}))
