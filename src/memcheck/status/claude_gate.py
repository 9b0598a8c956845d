"""Our hooks in Claude Code, from its settings."""

import json
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_config, claude_memory_folder, claude_settings_files
from memcheck.host_paths.settings import value_in
from memcheck.integrations.claude.install import installed_call, lacks_events, read_settings
from memcheck.phrase import Phrase, verbatim
from memcheck.status.gates import Gate, Problem, command
from memcheck.text.printable import shown_path

_SCOPES = ("managed", "local", "project", "user")

PLUGIN = Phrase("the plugin {name}", "插件 {name}")
DOUBLED = Phrase(
    "Each hook runs more than once, and the agent hears all twice: {places}.",
    "每个钩子都会运行不止一次，智能体会重复收到提示：{places}。",
)
ALL_OFF = Phrase(
    '"disableAllHooks" is set in {path}, so no hook runs. Take that line out.',
    "{path} 中设置了“disableAllHooks”，任何钩子都不会运行。请删除这一行。",
)
NO_PROGRAM = Phrase(
    "{place} calls {program}, which is not there.", "{place} 调用的 {program} 不存在。"
)
OUTDATED = Phrase(
    "The hooks in {path} are not today's, so damage done through the shell may be told late.",
    "{path} 中的钩子不是最新的，通过 shell 造成的损坏可能不会及时告知。",
)


def claude_gate(folder: Path) -> Gate:
    project = folder if (folder / ".claude").is_dir() else working_tree(folder) or folder
    files = dict(zip(claude_settings_files(project), _SCOPES, strict=True))
    settings = {file: json.loads(read_settings(file).text) for file in files}
    calls = {file: call for file, value in settings.items() if (call := installed_call(value))}
    plugins = _plugins_in(list(settings.values()))
    places = [*(verbatim(shown_path(it)) for it in calls), *(PLUGIN(name=it) for it in plugins)]
    if not places:
        return Gate("claude", start="memcheck install --host claude" * claude_config().is_dir())

    def again(verb: str, file: Path, *flags: str) -> str:
        scope: list[str | Path] = [] if files[file] == "user" else ["--scope", files[file], project]
        return command("memcheck", verb, "--host", "claude", *scope, *flags)

    problems, runs = [], bool(plugins and shutil.which("memcheck"))
    if plugins and not runs:
        problems.append(
            Problem(NO_PROGRAM(place=places[-1], program="memcheck"), "pipx ensurepath")
        )
    for file, (program, flags) in calls.items():
        mend = again("install", file, *flags)
        if not shutil.which(program[0]):
            missing = NO_PROGRAM(place=shown_path(file), program=program[0])
            problems.append(
                Problem(missing, "pipx ensurepath" if program == ["memcheck"] else mend)
            )
            continue
        runs = True
        if lacks_events(settings[file]):
            problems.append(Problem(OUTDATED(path=shown_path(file)), mend))
    # The host runs the very same command only once.
    if (
        len({shlex.join([*program, *flags]) for program, flags in calls.values()}) + len(plugins)
        > 1
    ):
        own = [file for file in calls if files[file] in ("user", "local")] or list(calls)
        mend = again("uninstall", own[0]) if own else f"claude plugin disable {plugins[-1]}"
        problems.append(Problem(DOUBLED(places=places), mend))
    switches = (file for file, value in settings.items() if "disableAllHooks" in value)
    if (switch := next(switches, None)) and settings[switch]["disableAllHooks"] is True:
        problems, runs = [Problem(ALL_OFF(path=shown_path(switch))), *problems], False
    folders = [project, claude_memory_folder(folder).resolve(), claude_config() / "agent-memory"]
    return Gate("claude", verbatim(places), runs, folders, problems)


def _plugins_in(settings: list[dict[str, Any]]) -> list[str]:
    """Return our enabled plugins. The settings come highest in rank first."""

    def named() -> Iterator[tuple[str, object]]:
        for value in reversed(settings):
            plugins = value_in(value, "enabledPlugins")
            yield from plugins.items() if isinstance(plugins, dict) else ()

    return [name for name, on in dict(named()).items() if on and name.startswith("memcheck@")]
