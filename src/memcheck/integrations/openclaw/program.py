"""What only the `openclaw` program may change: its schedule, and which hooks are enabled."""

import json
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.host_paths.openclaw import openclaw_setting, openclaw_state
from memcheck.install.plan import Action, InstallStep, Receipt
from memcheck.phrase import Excerpt, Phrase

_SECONDS = 120
# The schedule is in a database, so a step names the command that shows it.
_SCHEDULE = Path("openclaw cron")
_ENTRY = ("hooks", "internal", "entries", "memcheck")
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
ENABLED = Phrase(
    "the setting in openclaw.json that enables the hook", "openclaw.json 中启用钩子的设置"
)
SWITCHED_OFF = Phrase(
    "hooks.internal.enabled is false, so no hook runs. `openclaw hooks enable memcheck` turns on "
    "this one and any others that are enabled.",
    "hooks.internal.enabled 为 false，任何钩子都不会运行。`openclaw hooks enable memcheck` "
    "会开启这个钩子以及其他已启用的钩子。",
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
    for row in _listed_jobs():
        if row.get("name") in names:
            removing = ["cron", "rm", str(row["id"])]
            yield _running(InstallStep("removed", _SCHEDULE), JOB(name=row["name"]), [removing])


def enabling_hook(receipt: Receipt) -> Action:
    switch, config = openclaw_setting(*_SWITCH), _config()
    if switch is False:
        return Action(InstallStep("kept", config, SWITCHED_OFF))
    # With the switch on and no hook named, all hooks run. Naming ours would stop the others.
    runs_all = switch is True and not openclaw_setting(*_ENTRY[:-1])
    if runs_all or openclaw_setting(*_ENTRY, "enabled") is True:
        return Action(InstallStep("unchanged", config), part=ENABLED)
    action = _running(InstallStep("installed", config), ENABLED, [["hooks", "enable", "memcheck"]])
    depth = next((n for n in (1, 2, 3) if openclaw_setting(*_ENTRY[:n]) is None), len(_ENTRY))

    def enable() -> None:
        if openclaw_setting(*_ENTRY) is None:
            receipt.note("enabled", {"made": depth, "had_switch": switch is not None})
        _run("hooks", "enable", "memcheck")

    return action._replace(take=enable) if action.take else action


def disabling_hook(receipt: Receipt) -> Iterator[Action]:
    """Yield the action that unsets the keys we made. `hooks disable` would leave our entry."""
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
    yield _running(InstallStep("restored", _config()), ENABLED, unsetting)


def _config() -> Path:
    return openclaw_state() / "openclaw.json"


def _running(step: InstallStep, part: Phrase, commands: Sequence[Sequence[str]]) -> Action:
    shown = "\n".join(shlex.join(["openclaw", *words]) for words in commands)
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
