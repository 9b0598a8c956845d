"""Codex's records. It stores a turn twice, as an item and as an event."""

import re
from collections.abc import Iterable, Iterator

from memcheck.host_paths.settings import value_in
from memcheck.transcripts.speech import RawRecord, Speaker, Speech, texts_in, time_of

RECORD_TYPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted")
HOST_OPENINGS = (
    "# AGENTS.md instructions",
    "<environment_context>",
    "<subagent_notification>",
    "<codex_internal_context",
    "<goal_context>",
    "<hook_prompt",
    "<user_instructions>",
    "<skill>",
    "<user_shell_command>",
    "<turn_aborted>",
)
EVENT_ROLES: dict[str, Speaker] = {
    "user_message": "user",
    "UserMessage": "user",
    "agent_message": "assistant",
    "AgentMessage": "assistant",
}
# An event lies next to its item, so a file that has events shows one long before this many items.
ITEMS_HELD = 32

_REQUEST_HEADING = re.compile(r"^## My request(?: for Codex)?:", re.MULTILINE)


def speeches_in(records: Iterable[RawRecord]) -> Iterator[Speech]:
    """Yield the speeches from the events if the file has them, else from the items."""
    records = iter(records)
    held: list[Speech] = []
    for record in records:
        if event := _event(record):
            yield event
            yield from filter(None, map(_event, records))
            return
        if item := _item(record):
            held.append(item)
        if len(held) == ITEMS_HELD:
            break
    yield from held
    yield from filter(None, map(_item, records))


def _event(record: RawRecord) -> Speech | None:
    if record.get("type") != "event_msg":
        return None
    event = record.get("payload")
    content = value_in(event, "message")
    if value_in(event, "type") == "item_completed":
        event = value_in(event, "item")
        content = value_in(event, "content")
    role = EVENT_ROLES.get(str(value_in(event, "type")))
    return _speech(role, content, record) if role else None


def _item(record: RawRecord) -> Speech | None:
    item = record.get("payload")
    role = value_in(item, "role")
    if record.get("type") != "response_item" or role not in ("user", "assistant"):
        return None
    return _speech(role, value_in(item, "content"), record)


def _speech(role: Speaker, content: object, record: RawRecord) -> Speech:
    texts = [typed(text) if role == "user" else text for text in texts_in(content)]
    return Speech(role, "\n".join(texts), time_of(record.get("timestamp")))


def typed(text: str) -> str:
    """Return the part of a user's text that Codex or the editor did not put there."""
    return "" if text.lstrip().startswith(HOST_OPENINGS) else _REQUEST_HEADING.split(text)[-1]
