"""One turn of a conversation, and the parts that the hosts' formats have in common."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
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
    # A program gave the prompt, as in `claude -p`.
    is_scripted: bool = False


def texts_in(content: object) -> list[str]:
    """Return a message's texts, without its tool calls, tool results and images."""
    texts = []
    for block in content if isinstance(content, list) else [content]:
        if isinstance(block, dict) and str(block.get("type", "text")).lower() in TEXT_BLOCKS:
            block = block.get("text")
        if isinstance(block, str):
            texts.append(block.replace("\r\n", "\n"))
    return texts


def without_spans(text: str, *tags: str) -> str:
    """Return the text without `<tag>…</tag>` spans. An unclosed one runs to the end."""
    if "<" not in text:
        return text
    return re.sub(rf"<({'|'.join(tags)})(?:\s[^<>]*)?>.*?(?:</\1>|\Z)", "\n", text, flags=re.DOTALL)


def time_of(value: object, zone: tzinfo | None = None) -> datetime | None:
    """Parse ISO 8601, by default in `zone` or else locally, or (milli)seconds since 1970."""
    with suppress(ValueError, OverflowError, OSError):
        if isinstance(value, str):
            time = datetime.fromisoformat(value)
            time = time.replace(tzinfo=time.tzinfo or zone)
            return time if time.tzinfo else time.astimezone()
        if isinstance(value, int | float):
            return datetime.fromtimestamp(value / 1000 if value > MILLISECONDS_FROM else value, UTC)
    return None
