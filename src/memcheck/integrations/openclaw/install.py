"""Installing into an OpenClaw workspace: skills, AGENTS.md, the hook and the schedule."""

import hashlib
import json
import os
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.host_paths.openclaw import openclaw_state, openclaw_workspace, shared_clone
from memcheck.install.plan import (
    Action,
    Receipt,
    language_flags,
    own_program,
    placing,
    skills_in,
    taking_away,
)
from memcheck.install.step import InstallStep
from memcheck.integrations.openclaw import program as program
from memcheck.integrations.openclaw.program import Job
from memcheck.integrations.openclaw.steps import adding_steps, removing_steps
from memcheck.phrase import Language, Phrase
from memcheck.resources import resource

# Off the hour and the half hour, when bots are throttled, and clear of OpenClaw's dreaming at 03:00.
# `extract` and `dream` decide for themselves whether they are due. A job that fails is backed off.
_JOBS = {
    "sync": Job("7,37 * * * *", ["shared", "sync"]),
    "extract": Job("13,43 * * * *", ["extract", "--latest", "--if-due", "--yes"]),
    "dream": Job("47 4,10,16,22 * * *", ["dream"]),
    "health": Job("23 */6 * * *", ["guard", "--health", "--exit-zero"]),
}
_PLAIN_COMMAND = b'["memcheck", "hook", "openclaw"]'

NO_WORKSPACE = Phrase(
    "There is no OpenClaw workspace at {path}. Run `openclaw setup`, or name the folder: "
    "`memcheck install --host openclaw FOLDER`.",
    "{path} 不是 OpenClaw 工作区。请运行 `openclaw setup`，或指定文件夹："
    "`memcheck install --host openclaw 文件夹`。",
)
NOT_SHARED = Phrase(
    "There is no shared memory yet. Run this again after `memcheck shared install`.",
    "还没有共享记忆。请在 `memcheck shared install` 之后重新运行。",
)
SYNC = Phrase("the scheduled `shared sync`", "定时运行的 `shared sync`")


def plan_install(folder: Path | None, language: Language) -> list[Action]:
    workspace, receipt = _workspace(folder), Receipt(openclaw_state())
    if not workspace.is_dir():
        raise MemcheckError(NO_WORKSPACE(path=workspace))
    jobs, flags = {}, language_flags(language)
    is_shared = (shared_clone() / ".git").exists()
    for purpose, (schedule, words) in _JOBS.items():
        if purpose == "sync":
            words = [*words, "--workspace", str(workspace)]
        if purpose != "sync" or is_shared:
            jobs[_job_name(purpose, workspace)] = Job(schedule, [*own_program(), *words, *flags])
    actions = [
        *placing(skills_in(workspace), receipt),
        adding_steps(workspace, language, receipt),
        *placing(_hook_files(flags), receipt),
        program.enabling_hook(receipt),
        *program.scheduling(jobs, workspace),
    ]
    if not is_shared:
        actions.append(Action(InstallStep("kept", shared_clone(), NOT_SHARED), part=SYNC))
    return actions


def plan_uninstall(folder: Path | None) -> list[Action]:
    workspace, receipt = _workspace(folder), Receipt(openclaw_state())
    actions = [
        *program.unscheduling([_job_name(purpose, workspace) for purpose in _JOBS]),
        *removing_steps(workspace, receipt),
        *taking_away(skills_in(workspace), receipt),
    ]
    # One hook serves all the workspaces, so it goes with the last.
    if all(Path(name) == workspace or not os.path.isdir(name) for name in receipt.named("steps")):
        actions += [*program.disabling_hook(receipt), *taking_away(_hook_files([]), receipt)]
    return actions


def _workspace(folder: Path | None) -> Path:
    return (folder or openclaw_workspace()).resolve()


def _job_name(purpose: str, workspace: Path) -> str:
    return f"memcheck-{purpose}-{hashlib.sha256(os.fsencode(workspace)).hexdigest()[:6]}"


def _hook_files(flags: list[str]) -> dict[Path, bytes]:
    """Return the hook's files, for the state folder: a Gateway need not load a workspace's."""
    command = json.dumps([*own_program(), "hook", "openclaw", *flags]).encode()
    folder = openclaw_state() / "hooks" / "memcheck"
    shipped = [resource("hooks/openclaw") / name for name in ("HOOK.md", "handler.js")]
    return {folder / f.name: f.read_bytes().replace(_PLAIN_COMMAND, command) for f in shipped}
