"""The answer to each of Claude Code's events that concerns memory."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from memcheck.gate.private_history import history_path
from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_config, claude_memory_folder
from memcheck.host_paths.settings import existing_folders
from memcheck.integrations.claude import signs
from memcheck.integrations.claude.pending import alone, judge_pending, rewrite_of
from memcheck.integrations.event import CHANGES, HostEvent, Speaker, field, paragraphs, parse_event
from memcheck.integrations.watch import HostSession
from memcheck.phrase import Phrase
from memcheck.store.layout import INDEX_NAME
from memcheck.store.locate import locate
from memcheck.store.roles import is_handoff, is_likeness
from memcheck.text.printable import shown_path

HookReply = dict[str, Any]


REFUSED = Phrase(
    "memcheck refused this edit, and the file is unchanged. Correct it as below and try again.",
    "memcheck 拒绝了这次编辑，文件没有改动。请按下面的提示改正后重试。",
)
STILL_WRONG = Phrase(
    "memcheck: the latest changes to memory left these problems.",
    "memcheck：最近对记忆的改动留下了以下问题。",
)
EXTRACTED = Phrase(
    "memcheck saved {count} {count:memory|memories} from this conversation in {folder}/",
    "已为您提炼本轮记忆 ✅ 提炼结果：{count}条，写入位置：{folder}/",
)


class Call(NamedTuple):
    """One call of the hook."""

    event: HostEvent
    arguments: list[str]
    cwd: Path
    session: HostSession
    speaker: Speaker


def answer(data: bytes, arguments: list[str]) -> HookReply:
    speaker, reply = Speaker(arguments), {}
    with speaker.noting_faults():
        event = parse_event(data)
        if handler := _HANDLERS.get(field(event, "hook_event_name", str)):
            cwd = Path(os.path.realpath(field(event, "cwd", str, ".")))
            with suppress(OSError):  # Paths are shown from here, and the language is chosen here.
                os.chdir(cwd)
            session = HostSession("claude", field(event, "session_id", str, ""))
            reply = handler(Call(event, arguments, cwd, session, speaker))
    remarks = map(speaker.console.render, speaker.remarks)
    if message := paragraphs([*remarks, reply.pop("systemMessage", "")]):
        reply["systemMessage"] = message
    return reply


def _specific(call: Call, **fields: str) -> HookReply:
    if not all(fields.values()):
        return {}
    return {"hookSpecificOutput": {"hookEventName": call.event["hook_event_name"], **fields}}


def _target(call: Call) -> tuple[Path, str | None]:
    """Return the real file that a tool writes, and the store that may hold it."""
    named = call.cwd / field(field(call.event, "tool_input", dict), "file_path", str)
    return Path(os.path.realpath(named)), signs.store_around(str(named), str(call.cwd))


def _before_edit(call: Call) -> HookReply:
    if (tool := field(call.event, "tool_name", str)) not in signs.EDITING_TOOLS:
        return {}
    file, store = _target(call)
    rewrite = rewrite_of(tool, call.event["tool_input"])
    disk = locate(Path(store), must_exist=False) if store else alone(file)
    hosted = signs.is_host_folder(str(disk.root / disk.within), str(call.cwd)) if store else False
    inner = disk.root.relative_to(call.cwd).parts if disk.root.is_relative_to(call.cwd) else ()
    if not hosted and is_likeness("/".join(inner), ""):
        return {}  # A template or a fixture, in a project that git does not keep.
    if (verdict := judge_pending(disk, file, rewrite, hosted=hosted)) is None:
        return {}
    if store and not verdict.findings:
        call.session.watch(disk, edited=file)
    refusal = call.speaker.findings(REFUSED, [verdict])
    return _specific(call, permissionDecision="deny", permissionDecisionReason=refusal)


def _after_edit(call: Call) -> HookReply:
    """Record the edited store at once: the next command may be an `rm`."""
    if field(call.event, "tool_name", str) in signs.EDITING_TOOLS and (store := _target(call)[1]):
        disk = locate(Path(store), must_exist=False)
        if history_path(disk.root / disk.within).exists():  # If not, the file was no memory.
            call.session.watch(disk, author="claude")
    return {}


def _on_start(call: Call) -> HookReply:
    from memcheck.integrations.startup import start
    from memcheck.loader.layers import default_layers

    stores = [layer.folder for layer in default_layers(call.cwd)]
    stores += existing_folders((claude_config() / "agent-memory").glob("*"))
    own = Path(os.path.realpath(claude_memory_folder(call.cwd)))
    if own.is_dir() or history_path(own).exists():  # It may be empty so far, or deleted whole.
        stores.append(own)
    project = working_tree(call.cwd)
    if project is None and (call.cwd in stores or any(map(is_handoff, os.listdir(call.cwd)))):
        project = call.cwd
    if project == Path.home().resolve():
        project = None
    texts = start(call.session, project, dict.fromkeys(stores), call.speaker)
    return _specific(call, additionalContext=paragraphs(texts))


def _on_prompt(call: Call) -> HookReply:
    from memcheck.loader.present import context_for

    if not signs.opted_in("load", call.arguments):
        return {}
    context = context_for(field(call.event, "prompt", str), call.cwd, call.speaker.console.language)
    return _specific(call, additionalContext=context)


def _on_stop(call: Call) -> HookReply:
    # An agent that is only still working because of a hook must be let go. It hears next time.
    held = bool(call.event.get("stop_hook_active"))
    verdicts = call.session.review_all(call.speaker, settle=not held)
    text = call.speaker.findings(STILL_WRONG if held else CHANGES, verdicts)
    if text and not held:
        return {"decision": "block", "reason": text}
    if signs.opted_in("extract", call.arguments):
        with call.speaker.noting_faults():
            _extract(call)
    return {"systemMessage": text}


def _extract(call: Call) -> None:
    from memcheck.extract.run import extract_if_due
    from memcheck.extract.where import folder_to_write

    transcript = Path(field(call.event, "transcript_path", str)).expanduser()
    if not transcript.exists():
        return  # The host writes it late, or has been told to keep none.
    # Unattended, we never start a store inside somebody's project.
    store = folder_to_write(None, call.cwd)
    if not any((store / sign).exists() for sign in (INDEX_NAME, "SOUL.md")):
        store = claude_memory_folder(call.cwd)
    result = extract_if_due(transcript, call.cwd, datetime.now().astimezone(), store)
    if result.kept:
        remark = EXTRACTED(count=len(result.kept), folder=shown_path(result.folder))
        call.speaker.remarks.append(remark)


_HANDLERS: dict[str, Callable[[Call], HookReply]] = {
    "SessionStart": _on_start,
    "UserPromptSubmit": _on_prompt,
    "PreToolUse": _before_edit,
    "PostToolUse": _after_edit,
    "Stop": _on_stop,
}
