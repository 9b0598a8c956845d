"""What `install` and `uninstall` print."""

from collections.abc import Sequence

from memcheck.install.plan import Action, InstallStep
from memcheck.phrase import Phrase, indented, joined, verbatim
from memcheck.report.show import Line, Output
from memcheck.text.printable import shown_path

_DONE = {
    "installed": Phrase("Installed {path}.", "已安装 {path}。"),
    "unchanged": Phrase("{path} is up to date.", "{path} 已是最新。"),
    "kept": Phrase("Kept {path}.", "已保留 {path}。"),
    "removed": Phrase("Removed {path}.", "已删除 {path}。"),
    "restored": Phrase("Restored {path}.", "已恢复 {path}。"),
}
NOTHING_TO_DO = Phrase("There was nothing to do.", "没有需要处理的内容。")
_PLANNED = {
    "installed": Phrase("Will write to {path}.", "将写入 {path}。"),
    "unchanged": Phrase("{path} is up to date.", "{path} 已是最新。"),
    "kept": Phrase("Will leave {path} alone.", "不会改动 {path}。"),
    "removed": Phrase("Will remove {path}.", "将删除 {path}。"),
    "restored": Phrase("Will restore {path}.", "将恢复 {path}。"),
}
# What is said of a part of a file or of the host: before the step, and after it.
_TAKING_OUT = (
    Phrase("Will remove {part}.", "将移除：{part}。"),
    Phrase("Removed {part}.", "已移除：{part}。"),
)
_OF_PART = {
    "installed": (
        Phrase("Will add {part}.", "将添加：{part}。"),
        Phrase("Added {part}.", "已添加：{part}。"),
    ),
    "unchanged": (Phrase("Up to date: {part}.", "已是最新：{part}。"),) * 2,
    "kept": (
        Phrase("Will skip {part}.", "将跳过：{part}。"),
        Phrase("Skipped {part}.", "已跳过：{part}。"),
    ),
    "removed": _TAKING_OUT,
    "restored": _TAKING_OUT,
}


def steps_shown(steps: Sequence[InstallStep]) -> Output:
    return Output(
        [], {"steps": list(map(step_json, steps))}, list(map(step_line, steps)) or [NOTHING_TO_DO]
    )


def plan_shown(actions: Sequence[Action]) -> Output:
    lines: list[Line] = []
    for step, _, shows, part in actions:
        said = (
            _OF_PART[step.action][0](part=part)
            if part
            else _PLANNED[step.action](path=shown_path(step.path))
        )
        lines.append(_with_remark(said, step))
        lines += [indented(verbatim(line), 4) if line else "" for line in shows.splitlines()]
    rows = [_action_json(action) | {"shows": verbatim(action.shows)} for action in actions]
    return Output([], {"steps": [], "planned": rows}, lines)


def actions_shown(actions: Sequence[Action]) -> Output:
    lines = [
        _with_remark(_OF_PART[step.action][1](part=part), step) if part else step_line(step)
        for step, _, _, part in actions
    ]
    return Output([], {"steps": list(map(_action_json, actions))}, lines or [NOTHING_TO_DO])


def step_line(step: InstallStep) -> Phrase:
    return _with_remark(_DONE[step.action](path=shown_path(step.path)), step)


def step_json(step: InstallStep) -> dict[str, object]:
    return {
        "action": step.action,
        "path": verbatim(shown_path(step.path)),
        "remark": step.remark or "",
    }


def _action_json(action: Action) -> dict[str, object]:
    return step_json(action.step) | {"part": action.part or ""}


def _with_remark(sentence: Phrase, step: InstallStep) -> Phrase:
    return joined([sentence, step.remark]) if step.remark else sentence
