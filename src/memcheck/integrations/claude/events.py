"""The answer to each of Claude Code's events that concerns memory."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from memcheck.gate.private_history import history_path, stores_with_history, was_in
from memcheck.gate.verdict import Verdict
from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_config, claude_memory_folder, is_claudes_own
from memcheck.host_paths.settings import existing_folders
from memcheck.integrations import signs
from memcheck.integrations.claude.edits import as_mended, edited
from memcheck.integrations.claude.tools import EDITING_TOOLS, ROAMING_TOOLS
from memcheck.integrations.event import CHANGES, HostEvent, Speaker, field, paragraphs, parse_event
from memcheck.integrations.pending import REFUSED, judge_pending
from memcheck.integrations.watch import HostSession
from memcheck.phrase import Phrase
from memcheck.store.layout import INDEX_NAME
from memcheck.store.locate import locate
from memcheck.store.roles import is_handoff
from memcheck.text.decode import text_of
from memcheck.text.printable import shown_path

HookReply = dict[str, Any]
# A nudge costs the user a turn of the model's. With no lead, it takes this many of their messages.
_WORTH_A_TURN = 4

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
            # The host runs no hook in a project whose settings it does not obey.
            os.environ.setdefault("CLAUDE_PROJECT_DIR", str(cwd))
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


def _target(call: Call) -> Path:
    return call.cwd / field(field(call.event, "tool_input", dict), "file_path", str)


def _before_tool(call: Call) -> HookReply:
    tool, arguments = field(call.event, "tool_name", str), field(call.event, "tool_input", dict)
    if tool == "Skill":
        from memcheck.integrations.claude.skills import is_our_skill

        is_ours = is_our_skill(field(arguments, "skill", str), call.cwd)
        return _specific(call, permissionDecision="allow" if is_ours else "")
    if tool not in EDITING_TOOLS:
        return {}
    file = _target(call)
    if (text := edited(text_of(file), tool, arguments)) is None:
        return {}
    texts = {file: as_mended(text) if is_claudes_own(file.parent) else text}
    verdict = judge_pending(texts, call.cwd, call.session, call.speaker)
    refusal = call.speaker.findings(REFUSED, [verdict])
    return _specific(call, permissionDecision="deny", permissionDecisionReason=refusal)


def _after_tool(call: Call) -> HookReply:
    tool = field(call.event, "tool_name", str)
    if tool in EDITING_TOOLS:
        call.session.save_after_edit(_target(call), call.cwd)
    if tool not in ROAMING_TOOLS:
        return {}
    _on_arrival(call)
    # What a subagent is told, its parent must still hear.
    is_main = "agent_id" not in call.event
    verdicts = call.session.review_all(call.speaker, lambda it: is_main and _is_damage(it))
    text = call.speaker.findings(CHANGES, list(filter(_is_damage, verdicts)))
    return _specific(call, additionalContext=text)


def _is_damage(verdict: Verdict) -> bool:
    """Return whether it has an error that the agent's next step is not about to mend."""
    return any(found.rule not in ("index-link", "duplicate") for found in verdict.errors)


def _on_arrival(call: Call) -> HookReply:
    """Watch the stores of a working tree that is new to the session."""
    if not call.session.stamps.has_seen(str(call.cwd)):
        call.session.stamps.see(str(call.cwd))
        for folder in _stores(call):
            call.session.watch(locate(folder, must_exist=False))
    return {}


def _stores(call: Call) -> list[Path]:
    from memcheck.loader.layers import default_layers

    stores = [layer.folder for layer in default_layers(call.cwd)]
    stores += existing_folders((claude_config() / "agent-memory").glob("*"))
    own = Path(os.path.realpath(claude_memory_folder(call.cwd)))
    if own.is_dir() or history_path(own).exists():  # It may be empty so far, or deleted whole.
        stores.append(own)
    # So may a store in the project, and then nothing else would lead to it.
    if (top := working_tree(call.cwd)) and top != Path.home().resolve():
        stores += [folder for folder in stores_with_history(top) if was_in(top, folder)]
    return list(dict.fromkeys(stores))


def _on_start(call: Call) -> HookReply:
    from memcheck.integrations.startup import start

    stores, project = _stores(call), working_tree(call.cwd)
    if project is None and (call.cwd in stores or any(map(is_handoff, os.listdir(call.cwd)))):
        project = call.cwd
    if project == Path.home().resolve():
        project = None
    texts = start(call.session, project, stores, call.speaker)
    with call.speaker.noting_faults():
        call.session.stamps.see(str(call.cwd))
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
    verdicts = call.session.review_all(call.speaker, lambda verdict: not held)
    text = call.speaker.findings(STILL_WRONG if held else CHANGES, verdicts)
    if text and not held:
        # A "block" would reach the model twice, the second time with our whole command line.
        return _specific(call, additionalContext=text)
    nudge = ""
    if signs.opted_in("extract", call.arguments):
        with call.speaker.noting_faults():
            nudge = _extract(call, may_nudge=not held)
    return {"systemMessage": text, **_specific(call, additionalContext=nudge)}


def _extract(call: Call, *, may_nudge: bool) -> str:
    """Run `extract --if-due`, and return the words that ask the agent for the memories."""
    from memcheck.extract.brief import brief_for
    from memcheck.extract.run import ExtractRequest, extract
    from memcheck.extract.where import folder_to_write
    from memcheck.transcripts.reader import transcript_at

    transcript = Path(field(call.event, "transcript_path", str)).expanduser()
    if not transcript.exists():
        return ""  # The host writes it late, or has been told to keep none.
    # Unattended, we never start a store inside somebody's project.
    store = folder_to_write(None, call.cwd)
    if not any((store / sign).exists() for sign in (INDEX_NAME, "SOUL.md")):
        store = claude_memory_folder(call.cwd)
    now, inbox = datetime.now().astimezone(), signs.opted_in("inbox", call.arguments)
    request = ExtractRequest(transcript_at(transcript), store, call.cwd, now, if_due=True)
    result = extract(request._replace(inbox=inbox), True)
    if result.kept:
        remark = EXTRACTED(count=len(result.kept), folder=shown_path(result.folder))
        call.speaker.remarks.append(remark)
    if not (may_nudge and result.owners_messages):
        return ""
    brief = brief_for(folder_to_write(store, call.cwd), once=True)
    is_worth_it = brief.leads or result.owners_messages >= _WORTH_A_TURN
    return call.speaker.brief(brief) if is_worth_it else ""


_HANDLERS: dict[str, Callable[[Call], HookReply]] = {
    "SessionStart": _on_start,
    "UserPromptSubmit": _on_prompt,
    "SubagentStart": _on_arrival,
    "PreToolUse": _before_tool,
    "PostToolUse": _after_tool,
    "PostToolUseFailure": _after_tool,
    "Stop": _on_stop,
}
