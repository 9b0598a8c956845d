"""OpenClaw's records, which are the same in JSON Lines and in SQLite."""

import re
from datetime import datetime, timedelta, timezone

from memcheck.host_paths.settings import value_in
from memcheck.transcripts.speech import RawRecord, Speech, texts_in, time_of, without_spans

HOST_OPENINGS = (
    "[OpenClaw ",
    "[cron:",
    "[Inter-session message]",
    "A new session was started via",
    "Read HEARTBEAT.md",
    "Pre-compaction memory flush.",
    "[System Message]",
    "A scheduled reminder has been triggered",
    "GatewayRestart:",
)
HEARTBEAT_REPLY = "HEARTBEAT_OK"
SILENT_REPLY = "NO_REPLY"

_INTERNAL = re.compile(
    r"<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>.*?(?:<<<END_OPENCLAW_INTERNAL_CONTEXT>>>|\Z)", re.DOTALL
)
_TRAILING_CONTEXT = re.compile(r"^(?:Context: ⟦openclaw:ctx⟧|Untrusted context \().*", re.S | re.M)
_CONTEXT_BLOCK = re.compile(
    r"^[^\n]{0,200}(?:⟦openclaw:ctx⟧|\(untrusted[^\n)]*\):)[ \t]*(?:\n|\Z)"
    r"(?:\s*```.*?(?:\n```[ \t]*$|\Z)|(?:[ \t]*\S[^\n]*(?:\n|\Z))*)",
    re.DOTALL | re.MULTILINE,
)
_SYSTEM_LINE = re.compile(r"^System(?: \(untrusted\))?: .*", re.MULTILINE)
# What a channel puts before a message: in brackets the chat and the time, and then the sender,
# unless the chat is with one person whose id is in the brackets.
_TIME = r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d[^\]\n]*\]"
_SENDER = r"[^\s:，。,\[]{1,60}(?:[^\n:，。,(]{0,40}\([^\n()]{1,60}\))?"
_ENVELOPE = re.compile(
    rf"^[ \t]*\[(?:(?:[A-Z][a-z]{{2}} |[^\]\n]{{1,200}}? id:\d[^\]\n]{{0,60}}?){_TIME}"
    rf"|[A-Z][^\]\n]{{0,200}}?{_TIME}[ \t]*(?:{_SENDER}: )?)",
    re.MULTILINE,
)
# Anybody may speak in a group, and such an envelope does not say whether it was the owner.
_IN_A_GROUP = re.compile(
    rf"^[ \t]*\[[A-Z][^\]\n]{{0,200}}?(?: id:-|@g\.us| channel id:| oc_)[^\]\n]{{0,100}}?{_TIME}",
    re.MULTILINE,
)
# A notice in brackets runs to the end of its paragraph, with the advice that the host adds to it.
_NOTICE = re.compile(
    r"^[ \t]*\[(?:System|Bootstrap|Queued|Retry|Chat messages|Image|Audio|Video)\b.*(?:\n.+)*"
    r"|^\[media attached.*(?:\n.*\b(?:MEDIA|tool|paths)\b.*)?|^---\nQueued #\d+.*",
    re.MULTILINE,
)
# The host adds the time to the prompts of heartbeats and jobs, which nobody typed just then, and
# tells the agent how to pass over those and a subagent's report in silence.
_SCHEDULED = re.compile(rf"^Current time: |{HEARTBEAT_REPLY}|{SILENT_REPLY}", re.MULTILINE)
_MESSAGE_ID = re.compile(r"\A\s*\[message_id: [^\]\n]*\]\s*(?:[^\s:，。,.][^\n:，。,.]{0,40}: )?")
_ANY_MESSAGE_ID = re.compile(r"\[message_id: [^\]\n]*\]")
_REPLY_QUOTE = re.compile(r'\[Replying to: ".*?"\]', re.DOTALL)
_ZONE = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d)? GMT([+-])(1[0-4]|0?\d)(?::([0-5]\d))?")


def speech_in(record: RawRecord) -> Speech | None:
    message = record["message"]
    role = value_in(message, "role")
    if role not in ("user", "assistant"):
        return None
    text = "\n".join(texts_in(message.get("content")))
    time = time_of(record.get("timestamp") or message.get("timestamp"))
    if role == "assistant":
        return Speech(role, text, time)
    is_owner = value_in(message, "__openclaw", "senderIsOwner")
    from_owner = value_in(message, "provenance", "kind") in (None, "external_user") and (
        not _IN_A_GROUP.search(text) if is_owner is None else is_owner is not False
    )
    return Speech(role, typed(text) if from_owner else "", _on_senders_clock(time, text))


def typed(text: str) -> str:
    """Return the part of a user's text that OpenClaw and its channels did not put there."""
    text = without_spans(_INTERNAL.sub("", text), "active_memory_plugin")
    if "⟦" in text or "ntrusted" in text:
        text = _CONTEXT_BLOCK.sub("", _TRAILING_CONTEXT.sub("", text))
    text = without_spans(text, "file")
    for pattern in (_SYSTEM_LINE, _MESSAGE_ID, _ANY_MESSAGE_ID, _REPLY_QUOTE):
        text = pattern.sub("", text)
    # An envelope also ends the notice before it.
    text = _ENVELOPE.sub("\n\n", text).strip()
    if text.startswith(HOST_OPENINGS) or _SCHEDULED.search(text):
        return ""
    return re.sub(r"\n{3,}", "\n\n", _NOTICE.sub("", text)).strip()


def _on_senders_clock(time: datetime | None, text: str) -> datetime | None:
    """Return the time in the sender's zone, if the envelope gives it: "tomorrow" is theirs."""
    zone = _ZONE.search(text, 0, 2000)
    if not time or not zone:
        return time
    offset = timedelta(hours=int(zone[2]), minutes=int(zone[3] or 0))
    return time.astimezone(timezone(-offset if zone[1] == "-" else offset))
