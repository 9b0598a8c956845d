"""What only the `openclaw` program may change: its schedule and its settings."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.host_paths.openclaw import (
    openclaw_setting,
    openclaw_state,
    plugin_is_barred,
    plugin_is_on,
    plugins_listed,
)
from memcheck.install.plan import Action, InstallStep, Receipt
from memcheck.phrase import Excerpt, Phrase
from memcheck.text.printable import command_line

_SECONDS = 120
# The schedule is in a database, so a step names the command that shows it.
_SCHEDULE = Path("openclaw cron")
_ENTRY = ("hooks", "internal", "entries", "memcheck")
_PLUGIN = ("plugins", "entries", "memcheck")
_SWITCH = ("hooks", "internal", "enabled")

FAILED = Phrase(
    "`openclaw {command}` failed: {cause}\nSee that OpenClaw is up to date and its Gateway is "
    "running, then run this again. What was done already is not done twice.",
    "`openclaw {command}` 失败：{cause}\n请确认 OpenClaw 已是新版且 Gateway 正在运行，再重新运行。"
    "已完成的步骤不会重复。",
)
NO_ANSWER = Phrase("no answer in {seconds} seconds", "{seconds} 秒内没有响应")
NO_LIST = Phrase("it printed no list of jobs", "它没有输出任务列表")
BY_HAND = Phrase(
    "`openclaw` is not on PATH, so this is left for you to run: {command}",
    "PATH 中没有 `openclaw`，请自行运行：{command}",
)
JOBS_BY_HAND = Phrase(
    "`openclaw` is not on PATH. If these jobs exist, remove them with `openclaw cron rm`: {names}",
    "PATH 中没有 `openclaw`。如果有这些定时任务，请用 `openclaw cron rm` 删除：{names}",
)
JOB = Phrase("the scheduled job {name}", "定时任务 {name}")
JOBS = Phrase("the scheduled jobs", "定时任务")
JOBS_LEFT = Phrase(
    "The Gateway did not answer, so they may still run. Start it, then run this again.",
    "Gateway 没有响应，这些任务可能还会运行。请启动它，再重新运行这条命令。",
)
HOOK_ON = Phrase(
    "the setting in openclaw.json that enables the hook", "openclaw.json 中启用钩子的设置"
)
PLUGIN_ON = Phrase(
    "the setting in openclaw.json that enables the plugin", "openclaw.json 中启用插件的设置"
)
BARRED = Phrase(
    "plugins.enabled is false, or plugins.deny names memcheck. Change that, then run this again.",
    "plugins.enabled 为 false，或 plugins.deny 中列有 memcheck。请修改后重新运行。",
)


class Job(NamedTuple):
    schedule: str
    command: list[str]


def _is_on_path() -> bool:
    return shutil.which("openclaw") is not None


def scheduling(jobs: Mapping[str, Job], workspace: Path) -> Iterator[Action]:
    """Yield the actions that schedule jobs. One with the right command keeps the user's times."""
    listed = _listed_jobs() if _is_on_path() else []
    for name, job in jobs.items():
        part = JOB(name=name)
        namesakes = [row for row in listed if row.get("name") == name]
        if any((row.get("payload") or {}).get("argv") == job.command for row in namesakes):
            yield Action(InstallStep("unchanged", _SCHEDULE), part=part)
            continue
        adding = [
            "cron", "add", job.schedule, "--name", name,
            "--command-argv", json.dumps(job.command, ensure_ascii=False),
            "--command-cwd", str(workspace), "--no-deliver",
        ]  # fmt: skip
        replacing = [["cron", "rm", str(row["id"])] for row in namesakes]
        yield _running(InstallStep("installed", _SCHEDULE), part, [*replacing, adding])


def unscheduling(names: Sequence[str]) -> Iterator[Action]:
    if not _is_on_path():
        yield Action(InstallStep("kept", _SCHEDULE, JOBS_BY_HAND(names=list(names))), part=JOBS)
        return
    try:
        listed = _listed_jobs()
    except MemcheckError:
        yield Action(InstallStep("kept", _SCHEDULE, JOBS_LEFT), part=JOBS)
        return
    for row in listed:
        if row.get("name") in names:
            removing = ["cron", "rm", str(row["id"])]
            yield _running(InstallStep("removed", _SCHEDULE), JOB(name=row["name"]), [removing])


def enabling_plugin(command: list[str]) -> Action:
    if plugin_is_barred():
        return Action(InstallStep("kept", _config(), BARRED), part=PLUGIN_ON)
    if plugin_is_on() and openclaw_setting(*_PLUGIN, "config", "command") == command:
        return Action(InstallStep("unchanged", _config()), part=PLUGIN_ON)
    entry = {
        "enabled": True,
        "hooks": {"allowConversationAccess": True},
        "config": {"command": command},
    }
    values: dict[str, object] = {".".join(_PLUGIN): entry}
    if (allowed := plugins_listed("allow")) and "memcheck" not in allowed:
        values["plugins.allow"] = [*allowed, "memcheck"]
    return _running(InstallStep("installed", _config()), PLUGIN_ON, _setting(values))


def disabling_plugin() -> Iterator[Action]:
    if openclaw_setting(*_PLUGIN) is None:
        return
    # What holds nothing but our entry goes with it.
    held = [openclaw_setting(*_PLUGIN[:depth]) for depth in (2, 1)]
    alone = takewhile(lambda value: isinstance(value, dict) and len(value) == 1, held)
    commands = [["config", "unset", ".".join(_PLUGIN[: len(_PLUGIN) - len(list(alone))])]]
    # An empty list would allow every plugin.
    if "memcheck" in (allowed := plugins_listed("allow")) and len(allowed) > 1:
        commands += _setting({"plugins.allow": [it for it in allowed if it != "memcheck"]})
    yield _running(InstallStep("restored", _config()), PLUGIN_ON, commands)


def _setting(values: Mapping[str, object]) -> list[list[str]]:
    return [
        ["config", "set", key, json.dumps(value, ensure_ascii=False), "--strict-json"]
        for key, value in values.items()
    ]


def disabling_hook(receipt: Receipt) -> Iterator[Action]:
    """Yield the action that unsets the keys of the folder hook. `hooks disable` would leave our entry."""
    entries = openclaw_setting(*_ENTRY[:-1])
    if not isinstance(entries, dict) or "memcheck" not in entries:
        return
    note = receipt.notes.get("enabled", {})
    made, is_alone = note.get("made", len(_ENTRY)), len(entries) == 1
    depth = len(_ENTRY)
    for only in ({"memcheck"}, {"enabled", "entries"}, {"internal"}):
        held = openclaw_setting(*_ENTRY[: depth - 1])
        if not (made < depth and isinstance(held, dict) and held.keys() <= only):
            break
        depth -= 1
    keys: list[Sequence[str]] = [_ENTRY[:depth]]
    # Left on with no hook named, the switch would start every hook that OpenClaw finds.
    # It stays for hooks that were named after ours, which may have counted on it.
    is_ours = not note.get("had_switch") and (is_alone or note.get("made") == len(_ENTRY))
    if is_ours and depth >= len(_SWITCH) and openclaw_setting(*_SWITCH) is True:
        keys.insert(0, _SWITCH)
    unsetting = [["config", "unset", ".".join(key)] for key in keys]
    yield _running(InstallStep("restored", _config()), HOOK_ON, unsetting)


def _config() -> Path:
    return openclaw_state() / "openclaw.json"


def _running(step: InstallStep, part: Phrase, commands: Sequence[Sequence[str]]) -> Action:
    shown = "\n".join(command_line("openclaw", *words) for words in commands)
    if not _is_on_path():
        return Action(InstallStep("kept", step.path, BY_HAND(command=shown)), part=part)
    return Action(step, partial(_run_all, commands), shown, part)


def _run_all(commands: Sequence[Sequence[str]]) -> None:
    for words in commands:
        _run(*words)


def _listed_jobs() -> list[dict[str, Any]]:
    output = _run("cron", "list", "--all", "--json")
    # Plugins and the doctor may print their own lines first.
    for opening in re.finditer(r"(?m)^\{", output):
        with suppress(ValueError, KeyError, TypeError):
            listing, _ = json.JSONDecoder().raw_decode(output, opening.start())
            return [dict(row) for row in listing["jobs"]]
    raise MemcheckError(FAILED(command="cron list", cause=NO_LIST))


def _run(*words: str) -> str:
    command = " ".join(words[:2])
    try:
        done = subprocess.run(
            [shutil.which("openclaw") or "openclaw", *words],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise MemcheckError(FAILED(command=command, cause=NO_ANSWER(seconds=_SECONDS))) from None
    if done.returncode:
        raise MemcheckError(FAILED(command=command, cause=Excerpt(done.stderr or done.stdout, 300)))
    return done.stdout
