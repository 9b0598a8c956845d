"""One turn of a conversation, and the parts that the hosts' formats have in common."""

import re
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

RawRecord = dict[str, Any]
Speaker = Literal["user", "assistant"]

TEXT_BLOCKS = ("text", "input_text", "output_text")
# Seconds since 1970 stay below this until the year 5138; milliseconds passed it in 1973.
MILLISECONDS_FROM = 10**11


class Speech(NamedTuple):
    """A user or assistant record. The text is empty if neither the owner nor the agent spoke."""

    role: Speaker
    text: str
    time: datetime | None = None


def field(record: object, *keys: str) -> Any:
    """Return a nested value, or None where the record has another shape."""
    for key in keys:
        record = record.get(key) if isinstance(record, dict) else None
    return record


def texts_in(content: object) -> list[str]:
    """Return a message's texts, without its tool calls, tool results and images."""
    blocks = content if isinstance(content, list) else [content]
    texts = [
        field(block, "text") if _is_text_block(block) else block
        for block in blocks
        if isinstance(block, str) or _is_text_block(block)
    ]
    return [text.replace("\r\n", "\n") for text in texts if isinstance(text, str)]


def _is_text_block(block: object) -> bool:
    return isinstance(block, dict) and str(block.get("type", "text")).lower() in TEXT_BLOCKS


def without_spans(text: str, *tags: str) -> str:
    """Return the text without `<tag>…</tag>` spans. An unclosed one runs to the end."""
    if "<" not in text:
        return text
    return re.sub(rf"<({'|'.join(tags)})(?:\s[^<>]*)?>.*?(?:</\1>|\Z)", "\n", text, flags=re.DOTALL)


def time_of(value: object) -> datetime | None:
    try:
        if isinstance(value, str):
            time = datetime.fromisoformat(value)
            return time if time.tzinfo else time.astimezone()
        if isinstance(value, int | float):
            return datetime.fromtimestamp(value / 1000 if value > MILLISECONDS_FROM else value, UTC)
    except (ValueError, OverflowError, OSError):
        pass
    return None
