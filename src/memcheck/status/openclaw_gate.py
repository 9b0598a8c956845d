"""Our plugin in OpenClaw, and the files that the host leaves out."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.tracked import exclusions
from memcheck.host_paths import openclaw
from memcheck.host_paths.settings import existing_folders, read_json
from memcheck.integrations.openclaw.install import has_steps, plugin_files
from memcheck.phrase import Phrase, joined
from memcheck.status.gates import Gate, Problem, command
from memcheck.store.layout import OWN_INDEX_NAME
from memcheck.text.printable import shown_path

PLUGIN = Phrase("the plugin", "插件")
HOOK = Phrase("the folder hook", "文件夹钩子")
IN = Phrase("In {path}/:", "{path}/：")
NOT_JSON = Phrase(
    "{path} is not valid JSON5. `openclaw doctor` mends it.",
    "{path} 不是合法的 JSON5。可用 `openclaw doctor` 修复。",
)
BARRED = Phrase(
    "OpenClaw's settings bar the plugin: plugins.enabled is false, or plugins.deny names it.",
    "OpenClaw 的设置禁止加载这个插件：plugins.enabled 为 false，或 plugins.deny 中列有它。",
)
NOT_ENABLED = Phrase(
    "It is installed, but OpenClaw's settings do not let it run in full.",
    "已经安装，但 OpenClaw 的设置不允许它完整运行。",
)
HOOK_ONLY = Phrase(
    "Only the folder hook is installed, which cannot refuse an edit.",
    "只安装了文件夹钩子，它无法拒绝编辑。",
)
DOUBLED = Phrase(
    "The plugin and the folder hook are both on, so the agent hears all twice.",
    "插件和文件夹钩子同时开启，智能体会重复收到提示。",
)
OUTDATED = Phrase("The plugin's files are not today's.", "插件文件不是最新的。")
NO_PROGRAM = Phrase(
    "The plugin calls {program}, which is not there.", "插件调用的 {program} 不存在。"
)
NO_STEPS = Phrase(
    "{path} has no steps, skills or schedule of memcheck's.",
    "{path} 中没有 memcheck 的步骤、技能和定时任务。",
)
UNSEEN = Phrase("Nothing gives {path} to the model.", "没有任何途径把 {path} 交给模型。")


def openclaw_gate() -> Gate:
    if (file := openclaw.openclaw_state() / "openclaw.json").is_file() and read_json(file) is None:
        raise MemcheckError(NOT_JSON(path=shown_path(file)))
    workspaces = [it.resolve() for it in existing_folders(openclaw.openclaw_workspaces().values())]
    has_plugin, has_hook = openclaw.plugin_is_on(), openclaw.hook_is_on()
    call = openclaw.openclaw_setting("plugins", "entries", "memcheck", "config", "command")
    call = list(map(str, call)) if call and isinstance(call, list) else ["memcheck"]
    flags = [word for word in call if word.startswith("--")]
    install = command("memcheck", "install", "--host", "openclaw", *flags)
    is_placed = openclaw.plugin_folder().is_dir()
    detail = PLUGIN if is_placed else HOOK if openclaw.hook_folder().is_dir() else None
    is_live, problems = has_plugin and bool(shutil.which(call[0])), []
    if is_placed and openclaw.plugin_is_barred():
        denied = json.dumps([it for it in openclaw.plugins_listed("deny") if it != "memcheck"])
        allow = command("openclaw", "config", "set", "plugins.deny", denied)
        problems.append(Problem(BARRED, f"{allow} && openclaw config set plugins.enabled true"))
    elif detail and (fault := _fault(has_plugin, has_hook, call[0])):
        problems.append(Problem(fault, install))
    for workspace in workspaces:
        problems += _of_workspace(workspace, f"{install} {command(workspace)}".strip(), detail)
    start = install if workspaces else ""
    return Gate("openclaw", detail, is_live or has_hook, workspaces, problems, start)


def _fault(has_plugin: bool, has_hook: bool, program: str) -> Phrase | None:
    if not has_plugin:
        return HOOK_ONLY if has_hook else NOT_ENABLED
    if not shutil.which(program):
        return NO_PROGRAM(program=program)
    files = plugin_files().items()
    if not all(file.is_file() and file.read_bytes() == content for file, content in files):
        return OUTDATED
    return DOUBLED if has_hook else None


def _of_workspace(workspace: Path, install: str, installed: Phrase | None) -> Iterator[Problem]:
    shown = shown_path(workspace)
    for found in exclusions(workspace, ""):
        yield Problem(joined([IN(path=shown), found.message, found.hint]))
    if (workspace / OWN_INDEX_NAME).exists() and not openclaw.is_plugged_in():
        yield Problem(UNSEEN(path=shown_path(workspace / OWN_INDEX_NAME)), install)
    elif installed and not has_steps(workspace):
        yield Problem(NO_STEPS(path=shown), install)
