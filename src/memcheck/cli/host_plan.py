"""`install --host` and `uninstall --host`: showing a plan, asking, and carrying it out."""

from collections.abc import Sequence

from memcheck.cli.install import report_steps, steps_json
from memcheck.gate.verdict import shown_path
from memcheck.install.plan import Action, carry_out
from memcheck.install.step import InstallStep
from memcheck.phrase import Phrase, joined
from memcheck.report.console import Console
from memcheck.report.status import COULD_NOT_RUN, PASSED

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
GO_AHEAD = Phrase("Make these changes?", "要进行这些改动吗？")
NOT_CHANGED = Phrase("Nothing was changed.", "没有改动任何内容。")
NEEDS_YES = Phrase(
    "Nothing was changed: there is no terminal to ask on. Add --yes to make these changes.",
    "没有改动任何内容：没有可供询问的终端。加上 --yes 即可进行这些改动。",
)


def run_plan(console: Console, actions: Sequence[Action], *, ask: bool, dry_run: bool) -> int:
    if dry_run or (ask and any(action.take for action in actions)):
        _show(console, actions)
        if not dry_run and not console.can_ask:
            console.warn(NEEDS_YES)
            return COULD_NOT_RUN
        if dry_run or not console.confirm(GO_AHEAD):
            console.say(NOT_CHANGED)
            return PASSED
    carry_out(actions)
    _report(console, actions)
    return PASSED


def _report(console: Console, actions: Sequence[Action]) -> None:
    if console.format == "json":
        console.json({"steps": _rows(console, actions)})
        return
    for step, _, _, part in actions:
        if part:
            _say(console, _OF_PART[step.action][1](part=part), step)
        else:
            report_steps(console, [step])
    if not actions:
        report_steps(console, [])


def _show(console: Console, actions: Sequence[Action]) -> None:
    if console.format == "json":
        rows = _rows(console, actions)
        for row, action in zip(rows, actions, strict=True):
            row["shows"] = console.clean(action.shows)
        console.json({"steps": [], "planned": rows})
        return
    for step, _, shows, part in actions:
        whole = _PLANNED[step.action](path=shown_path(step.path))
        _say(console, _OF_PART[step.action][0](part=part) if part else whole, step)
        for line in shows.splitlines():
            console.write(f"    {console.clean(line)}".rstrip())


def _rows(console: Console, actions: Sequence[Action]) -> list[dict[str, str]]:
    rows = steps_json(console, [action.step for action in actions])
    for row, action in zip(rows, actions, strict=True):
        row["part"] = console.render(action.part) if action.part else ""
    return rows


def _say(console: Console, sentence: Phrase, step: InstallStep) -> None:
    console.say(joined([sentence, step.remark]) if step.remark else sentence)
