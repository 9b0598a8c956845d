"""What `install` and `uninstall` print."""

from collections.abc import Sequence

from memcheck.install.plan import Action, InstallStep
from memcheck.phrase import Phrase, indented, joined, verbatim
from memcheck.report.show import Line, Output
from memcheck.text.printable import shown_path

# What is said of a file, and of a part of a file or of the host: before the step, and after it.
_PLANNED = {
    "installed": Phrase("Will write to {path}.", "将写入 {path}。"),
    "unchanged": Phrase("{path} is up to date.", "{path} 已是最新。"),
    "kept": Phrase("Will leave {path} alone.", "不会改动 {path}。"),
    "removed": Phrase("Will remove {path}.", "将删除 {path}。"),
    "restored": Phrase("Will restore {path}.", "将恢复 {path}。"),
}
_DONE = {
    "installed": Phrase("Installed {path}.", "已安装 {path}。"),
    "unchanged": _PLANNED["unchanged"],
    "kept": Phrase("Kept {path}.", "已保留 {path}。"),
    "removed": Phrase("Removed {path}.", "已删除 {path}。"),
    "restored": Phrase("Restored {path}.", "已恢复 {path}。"),
}
_PART_PLANNED = {
    "installed": Phrase("Will add {part}.", "将添加：{part}。"),
    "unchanged": Phrase("Up to date: {part}.", "已是最新：{part}。"),
    "kept": Phrase("Will skip {part}.", "将跳过：{part}。"),
    **dict.fromkeys(("removed", "restored"), Phrase("Will remove {part}.", "将移除：{part}。")),
}
_PART_DONE = {
    "installed": Phrase("Added {part}.", "已添加：{part}。"),
    "unchanged": _PART_PLANNED["unchanged"],
    "kept": Phrase("Skipped {part}.", "已跳过：{part}。"),
    **dict.fromkeys(("removed", "restored"), Phrase("Removed {part}.", "已移除：{part}。")),
}
NOTHING_TO_DO = Phrase("There was nothing to do.", "没有需要处理的内容。")


def steps_shown(steps: Sequence[InstallStep]) -> Output:
    lines = list(map(step_line, steps))
    return Output([], {"steps": list(map(step_json, steps))}, lines or [NOTHING_TO_DO])


def plan_shown(actions: Sequence[Action]) -> Output:
    lines: list[Line] = []
    for step, _, shows, part in actions:
        lines.append(step_line(step, part, planned=True))
        lines += [indented(verbatim(line), 4) if line else "" for line in shows.splitlines()]
    rows = [_action_json(action) | {"shows": verbatim(action.shows)} for action in actions]
    return Output([], {"steps": [], "planned": rows}, lines)


def actions_shown(actions: Sequence[Action]) -> Output:
    lines = [step_line(action.step, action.part) for action in actions]
    return Output([], {"steps": list(map(_action_json, actions))}, lines or [NOTHING_TO_DO])


def step_line(step: InstallStep, part: Phrase | None = None, *, planned: bool = False) -> Phrase:
    if part:
        said = (_PART_PLANNED if planned else _PART_DONE)[step.action](part=part)
    else:
        said = (_PLANNED if planned else _DONE)[step.action](path=shown_path(step.path))
    return joined([said, step.remark]) if step.remark else said


def step_json(step: InstallStep) -> dict[str, object]:
    return {
        "action": step.action,
        "path": verbatim(shown_path(step.path)),
        "remark": step.remark or "",
    }


def _action_json(action: Action) -> dict[str, object]:
    return step_json(action.step) | {"part": action.part or ""}
