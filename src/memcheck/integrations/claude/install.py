"""Installing the plugin's hooks and skills into a user's or a project's Claude Code settings."""

import json
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_config
from memcheck.install import plan
from memcheck.install.plan import Action, InstallStep, Receipt
from memcheck.integrations.claude.json_text import Route, appended, inside, removed, value_at
from memcheck.phrase import Language, Phrase
from memcheck.resources import resource
from memcheck.text.decode import decode
from memcheck.text.printable import shown_path

_FILES = {"user": "settings.json", "project": "settings.json", "local": "settings.local.json"}
_NO_SETTINGS = "{}\n"

NOT_JSON = Phrase(
    "{path} is not valid JSON (line {line}, column {column}), so nothing was changed. Correct it, "
    "then run this again.",
    "{path} 不是合法的 JSON（第 {line} 行第 {column} 列），因此没有改动任何内容。请改正后重新运行。",
)
MISSHAPEN = Phrase(
    '{path} does not hold what Claude Code expects at "{key}", so nothing was changed. Correct it, '
    "then run this again.",
    "{path} 中的“{key}”不符合 Claude Code 的格式，因此没有改动任何内容。请改正后重新运行。",
)
HOOKS_OFF = Phrase(
    'No hook runs while "disableAllHooks" is set there.',
    "只要其中设置了“disableAllHooks”，任何钩子都不会运行。",
)
NEXT_SESSION = Phrase("They run from the next session on.", "从下一个会话开始生效。")
HOOKS = Phrase("memcheck's hooks in {path}", "{path} 中的 memcheck 钩子")
Hooks = Mapping[str, Sequence[Mapping[str, Any]]]
_PLAIN_CALL = "memcheck hook claude"
_SIGNATURE = '|| echo \'{"systemMessage": "memcheck could not run'


class Settings(NamedTuple):
    """A settings file. `text` keeps its line ends. One that is missing or blank reads as `{}`."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    blank: str | None = None

    def encoded(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding, "surrogateescape")


def plan_install(
    project: Path, scope: str, features: Sequence[str], language: Language
) -> list[Action]:
    folder = _folder(project, scope)
    file, receipt = folder / _FILES[scope], Receipt(folder)
    flags = [f"--{feature}" for feature in features]
    if scope == "project":  # This file is committed, so nothing in it may be true of us alone.
        hooks = our_hooks(["memcheck"], flags)
    else:
        hooks = our_hooks(plan.own_program(), [*flags, *plan.language_flags(language)])

    def merge() -> None:
        now = read_settings(file)  # The host may have written it since the plan was made.
        earlier = receipt.notes.get(f"settings {file}", {})
        text = without_hooks(now.text, earlier.get("blanks", {}))
        note = {"existed": file.exists(), "blank": now.blank} if text == now.text else earlier
        receipt.note(f"settings {file}", {**note, "blanks": blanks_in(text, hooks)})
        receipt.write(file, now.encoded(with_hooks(text, hooks)))

    text = read_settings(file).text
    remark = HOOKS_OFF if json.loads(text).get("disableAllHooks") else None
    if has_hooks(text, hooks):
        merging = Action(InstallStep("unchanged", file, remark))
    else:
        call = hooks["Stop"][0]["hooks"][0]["command"].partition(" || ")[0]
        shown = f"{', '.join(hooks)}: {call}"
        merging = Action(InstallStep("installed", file, remark or NEXT_SESSION), merge, shown)
    merging = merging._replace(part=HOOKS(path=shown_path(file)))
    return [merging, *plan.placing(plan.skills_in(folder), receipt)]


def plan_uninstall(project: Path, scope: str) -> list[Action]:
    folder = _folder(project, scope)
    file, receipt = folder / _FILES[scope], Receipt(folder)
    note = receipt.notes.get(f"settings {file}", {})
    now = read_settings(file)
    text = without_hooks(now.text, note.get("blanks", {}))
    was_made = text == _NO_SETTINGS and note.get("existed") is False and not file.is_symlink()

    def unmerge() -> None:
        if was_made:
            receipt.delete(file)
        else:
            was_blank = text == _NO_SETTINGS and note.get("blank") is not None
            receipt.write(file, now.encoded(note["blank"] if was_blank else text))
        receipt.note(f"settings {file}", None)

    actions = []
    if text != now.text:
        step = InstallStep("removed" if was_made else "restored", file)
        actions.append(Action(step, unmerge, part=HOOKS(path=shown_path(file))))
    # A project's two settings files share one folder of skills.
    if set(receipt.named("settings")) <= {str(file)}:
        actions += plan.taking_away(plan.skills_in(folder), receipt)
    return actions


def _folder(project: Path, scope: str) -> Path:
    if scope == "user":
        return claude_config()
    project = project.resolve()
    is_own = (project / ".claude").is_dir() or working_tree(project) == Path.home().resolve()
    return (project if is_own else working_tree(project) or project) / ".claude"


def read_settings(file: Path) -> Settings:
    if not file.exists():
        return Settings(_NO_SETTINGS)
    data = file.read_bytes()
    _, encoding, mark, _ = decode(data)
    text = data[len(mark) :].decode(encoding, "surrogateescape")
    if not text.strip():
        return Settings(_NO_SETTINGS, encoding, mark, blank=text)
    try:
        key = misshapen_key(json.loads(text))
    except json.JSONDecodeError as error:
        raise MemcheckError(NOT_JSON(path=file, line=error.lineno, column=error.colno)) from None
    if key:
        raise MemcheckError(MISSHAPEN(path=file, key=key))
    return Settings(text, encoding, mark)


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


def installed_call(settings: object) -> tuple[list[str], list[str]] | None:
    """Return the program that our hooks in these settings call, and their flags."""
    text = json.dumps(settings)
    if not (handlers := _our_handlers(text)):
        return None
    program, _, flags = (
        value_at(text, handlers[0])["command"].partition(" || ")[0].partition(" hook claude")
    )
    return shlex.split(program), shlex.split(flags)


def lacks_events(settings: dict[str, Any]) -> bool:
    """Return whether our hooks in these settings are called on fewer events or tools than today's."""
    routes = _our_handlers(json.dumps(settings))
    called = {(event, settings["hooks"][event][at].get("matcher")) for _, event, at, *_ in routes}
    wanted = our_hooks(["memcheck"], []).items()
    return any((event, groups[0].get("matcher")) not in called for event, groups in wanted)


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
