"""Installing into an OpenClaw workspace: skills, AGENTS.md, the plugin and the schedule."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.writer import rewrite
from memcheck.host_paths.openclaw import (
    hook_folder,
    openclaw_state,
    openclaw_workspace,
    plugin_folder,
    shared_clone,
    workspace_around,
)
from memcheck.install import plan
from memcheck.install.plan import Action, InstallStep, Receipt
from memcheck.integrations.openclaw import program
from memcheck.integrations.openclaw.program import Job
from memcheck.markdown.marked import Marker, marked_blocks, markers, with_block, without_block
from memcheck.phrase import Language, Phrase
from memcheck.resources import resource
from memcheck.text.decode import text_of
from memcheck.text.printable import shown_path

# Off the hour and the half hour, when bots are throttled, and clear of OpenClaw's dreaming at 03:00.
# `extract` and `dream` decide for themselves whether they are due. A job that fails is backed off.
_JOBS = {
    "sync": Job("7,37 * * * *", ["shared", "sync"]),
    "extract": Job("13,43 * * * *", ["extract", "--latest", "--if-due", "--inbox"]),
    "dream": Job("47 4,10,16,22 * * *", ["dream"]),
    "health": Job("23 */6 * * *", ["guard", "--health", "--exit-zero"]),
}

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
_START, _END = "<!-- memcheck:steps:start format=1 -->", "<!-- memcheck:steps:end -->"
STEPS = Phrase(
    """\
## Memory checks (memcheck)

1. As a session starts, run `memcheck guard`, unless its result is in your context. Read every
   file that it lists: `SESSION-HANDOFF.md`, the daily notes and their addenda. On a gap alert, mend
   the gap and tell the user.
2. Before a task, run `memcheck load 'the task'`.
3. Save a lasting fact with `memcheck add`. Append to notes; never overwrite one.
4. When the conversation ends, use /extract-memories, then run `memcheck handoff`.""",
    """\
## 记忆检查（memcheck）

1. 会话开始时运行 `memcheck guard`（如果上下文中已有结果则不必）。阅读它列出的每个文件：
   `SESSION-HANDOFF.md`、每日笔记及其追加记录。出现断层警告时，先修复，再报告给用户。
2. 开始任务前运行 `memcheck load '任务描述'`。
3. 用 `memcheck add` 保存长期记忆。笔记只追加，不覆盖。
4. 对话结束时，主动调用 /extract-memories 提炼关键记忆，再运行 `memcheck handoff`。""",
)
PART = Phrase("memcheck's steps in {path}", "{path} 中的 memcheck 步骤")


def plan_install(folder: Path | None, features: Sequence[str], language: Language) -> list[Action]:
    workspace, receipt = _workspace(folder), Receipt(openclaw_state())
    if not workspace.is_dir():
        raise MemcheckError(NO_WORKSPACE(path=workspace))
    jobs, flags = {}, plan.language_flags(language)
    is_shared = (shared_clone() / ".git").exists()
    for purpose, (schedule, words) in _JOBS.items():
        if purpose == "sync":
            words = [*words, "--workspace", str(workspace)]
        if purpose != "sync" or is_shared:
            command = [*plan.own_program(), *words, *flags]
            jobs[_job_name(purpose, workspace)] = Job(schedule, command)
    flags += [f"--{feature}" for feature in features]
    enabling = program.enabling_plugin([*plan.own_program(), "hook", "openclaw", *flags])
    actions = [
        *plan.placing(plan.skills_in(workspace), receipt),
        adding_steps(workspace, language, receipt),
        *plan.placing(plugin_files(), receipt),
        enabling,
        *(_removing_hook(receipt) if enabling.step.action != "kept" else ()),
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
        *plan.taking_away(plan.skills_in(workspace), receipt),
    ]
    # One plugin serves all the workspaces, so it goes with the last.
    if all(Path(name) == workspace or not os.path.isdir(name) for name in receipt.named("steps")):
        actions += [*program.disabling_plugin(), *plan.taking_away(plugin_files(), receipt)]
        actions += _removing_hook(receipt)
    return actions


def plan_end_of_sync(workspace: Path) -> list[Action]:
    """Return the action that removes a workspace's scheduled `shared sync`, if it may have one."""
    if f"steps {workspace.resolve()}" not in Receipt(openclaw_state()).notes:
        return []
    return list(program.unscheduling([_job_name("sync", workspace.resolve())]))


def _removing_hook(receipt: Receipt) -> list[Action]:
    """Return the actions that take away the first release's folder hook. The receipt knows it."""
    files = {hook_folder() / name: b"" for name in ("HOOK.md", "handler.js")}
    return [*program.disabling_hook(receipt), *plan.taking_away(files, receipt)]


def _workspace(folder: Path | None) -> Path:
    return (folder or workspace_around(Path.cwd()) or openclaw_workspace()).resolve()


def _job_name(purpose: str, workspace: Path) -> str:
    return f"memcheck-{purpose}-{hashlib.sha256(os.fsencode(workspace)).hexdigest()[:6]}"


def plugin_files() -> dict[Path, bytes]:
    shipped = sorted(resource("hooks/openclaw").iterdir())
    return {plugin_folder() / file.name: file.read_bytes() for file in shipped}


def has_steps(workspace: Path) -> bool:
    return bool(_blocks_in(text_of(workspace / "AGENTS.md")))


def with_steps(text: str, block: str) -> str:
    return with_block(text, block, next(iter(_blocks_in(text)), None))


def without_steps(text: str) -> str:
    for old in reversed(_blocks_in(text)):
        text = without_block(text, old)
    return text


def _blocks_in(text: str) -> list[tuple[Marker, Marker]]:
    return marked_blocks(markers(text, "steps", "AGENTS.md"))


def adding_steps(workspace: Path, language: Language, receipt: Receipt) -> Action:
    file, block = workspace / "AGENTS.md", f"{_START}\n{STEPS.render(language)}\n{_END}"
    is_noted, part = f"steps {workspace}" in receipt.notes, PART(path=shown_path(file))

    def note() -> None:
        if not is_noted:
            receipt.note(f"steps {workspace}", {"existed": os.path.lexists(file)})

    def add() -> None:
        note()
        rewrite(file, lambda text: with_steps(text, block))

    if block in text_of(file):  # It may have come with a clone of the workspace.
        return Action(InstallStep("unchanged", file), None if is_noted else note, part=part)
    return Action(InstallStep("installed", file), add, block, part)


def removing_steps(workspace: Path, receipt: Receipt) -> Iterator[Action]:
    file = workspace / "AGENTS.md"
    was_made = receipt.notes.get(f"steps {workspace}") == {"existed": False}

    def remove() -> None:
        if has_block:
            rewrite(file, lambda text: without_steps(text) or (None if was_made else ""))
        receipt.note(f"steps {workspace}", None)

    rest = without_steps(text_of(file))
    has_block = rest != text_of(file)
    # A note that outlived its block would keep the plugin installed for ever.
    if has_block or f"steps {workspace}" in receipt.notes:
        step = InstallStep("removed" if was_made and not rest else "restored", file)
        yield Action(step, remove, part=PART(path=shown_path(file)))
