"""Claude Code's records."""

import re

from memcheck.host_paths.settings import value_in
from memcheck.transcripts.speech import RawRecord, Speech, texts_in, time_of, without_spans

NOT_SPOKEN_FLAGS = ("isMeta", "isSidechain", "teamName", "isCompactSummary")
INJECTED_TAGS = ("system-reminder", "ide_opened_file", "ide_selection", "user-prompt-submit-hook")
HOST_OPENINGS = (
    "<command-name>",
    "<command-message>",
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "<task-notification>",
    "<teammate-message",
    "[Request interrupted by user",
    "This session is being continued from a previous conversation",
)


def speech_in(record: RawRecord) -> Speech | None:
    time = time_of(record.get("timestamp"))
    spoken = not any(record.get(flag) for flag in NOT_SPOKEN_FLAGS)
    content = value_in(record, "message", "content")
    if record["type"] == "assistant":
        return Speech("assistant", "\n".join(texts_in(content)) if spoken else "", time)
    origin = value_in(record, "origin", "kind")
    if record["type"] == "attachment":
        # What is typed while the agent works has no user record.
        queued = record.get("attachment")
        kind, mode = value_in(queued, "type"), value_in(queued, "commandMode")
        if kind != "queued_command" or mode != "prompt":
            return None
        content, origin = value_in(queued, "prompt"), value_in(queued, "origin", "kind") or origin
        spoken = spoken and not value_in(queued, "isMeta")
    if not spoken or origin not in (None, "human") or _holds_tool_result(content):
        return Speech("user", "", time)
    is_scripted = str(record.get("entrypoint")).startswith("sdk")
    return Speech("user", "\n".join(map(typed, texts_in(content))), time, is_scripted)


def _holds_tool_result(content: object) -> bool:
    return isinstance(content, list) and any(value_in(b, "type") == "tool_result" for b in content)


def typed(text: str) -> str:
    """Return the part of a user's text that Claude Code did not put there."""
    text = without_spans(text, *INJECTED_TAGS).strip()
    if not text.startswith(HOST_OPENINGS):
        return text
    if not text.startswith("<command-"):
        return ""
    arguments = re.search(r"<command-args>(.*?)</command-args>", text, re.DOTALL)
    return arguments[1] if arguments else ""
