"""Our hooks in the text of a Claude Code settings file."""

import json
import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from memcheck.integrations.claude.json_text import Route, appended, inside, removed, value_at
from memcheck.resources import resource

Hooks = Mapping[str, Sequence[Mapping[str, Any]]]

_PLAIN_CALL = "memcheck hook claude"
_SIGNATURE = '|| echo \'{"systemMessage": "memcheck could not run'


def our_hooks(program: Sequence[str], flags: Sequence[str]) -> Hooks:
    """Return the plugin's hooks, calling that program."""
    hooks: dict[str, Any] = json.loads(resource("hooks/hooks.json").read_bytes())["hooks"]
    call = shlex.join([*program, "hook", "claude", *flags])
    for groups in hooks.values():
        for handler in groups[0]["hooks"]:
            handler["command"] = call + handler["command"].removeprefix(_PLAIN_CALL)
    return hooks


def has_hooks(text: str, hooks: Hooks) -> bool:
    """Return whether the settings have exactly these hooks of ours."""
    present = all(
        group in (value_at(text, ["hooks", event]) or [])
        for event, groups in hooks.items()
        for group in groups
    )
    return present and len(_our_handlers(text)) == sum(map(len, hooks.values()))


def blanks_in(text: str, hooks: Hooks) -> dict[str, str]:
    """Return the white space in each empty container that we fill, for uninstall to put back."""
    routes: list[Route] = [[], ["hooks"], *(["hooks", event] for event in hooks)]
    empty = [route for route in routes if value_at(text, route) in ({}, [])]
    return {_name(route): inside(text, route) for route in empty}


def with_hooks(text: str, hooks: Hooks) -> str:
    if value_at(text, ["hooks"]) is None:
        return appended(text, [], "hooks", hooks)
    for event, groups in hooks.items():
        if value_at(text, ["hooks", event]) is None:
            text = appended(text, ["hooks"], event, groups)
        else:
            text = appended(text, ["hooks", event], None, groups[0])
    return text


def without_hooks(text: str, blanks: Mapping[str, str]) -> str:
    """Return the text without our handlers, and without the containers that we added for them."""
    while handlers := _our_handlers(text):
        *route, key = handlers[-1]
        if len(value_at(text, route)) == 1:
            *route, key = route[:-1]  # The group goes, with its matcher.
            while route and len(value_at(text, route)) == 1 and _name(route) not in blanks:
                *route, key = route
        text = removed(text, route, key, blanks.get(_name(route), ""))
    return text


def misshapen_key(settings: object) -> str | None:
    """Return the first key on the way to the hooks that does not hold what the host expects."""
    if not isinstance(settings, dict):
        return "{…}"
    hooks = settings.get("hooks", {})
    if not isinstance(hooks, dict):
        return "hooks"
    return next((f"hooks.{key}" for key in hooks if not isinstance(hooks[key], list)), None)


def _our_handlers(text: str) -> list[Route]:
    return [
        ["hooks", event, group_place, "hooks", place]
        for event, groups in (value_at(text, ["hooks"]) or {}).items()
        for group_place, group in enumerate(groups)
        if isinstance(group, dict) and isinstance(group.get("hooks"), list)
        for place, handler in enumerate(group["hooks"])
        if isinstance(handler, dict) and _SIGNATURE in str(handler.get("command"))
    ]


def _name(route: Route) -> str:
    return "/".join(map(str, route))
