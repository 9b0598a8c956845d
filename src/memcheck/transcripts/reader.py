"""A transcript of any host, as a stream of numbered messages."""

import itertools
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase
from memcheck.text.tokens import words
from memcheck.transcripts import claude, codex, database, openclaw
from memcheck.transcripts.records import records_in
from memcheck.transcripts.speech import RawRecord, Speaker, Speech, texts_in, time_of

# An agent CLI used as a model keeps our prompt as if its user had typed it.
OWN_PROMPT_OPENING = "[memcheck]"
# Nobody types more. Past it, the opening and closing paragraphs are kept and the paste is dropped.
TEXT_LIMIT = 32_000

_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\0-\x08\x0e-\x1f\x7f]")

CANNOT_READ = Phrase(
    "Cannot read {path}: {cause}. Name a transcript file, or use --latest.",
    "无法读取 {path}：{cause}。请指定对话记录文件，或使用 --latest。",
)
NOT_A_TRANSCRIPT = Phrase(
    "{path} holds no conversation. Give a Claude Code, OpenClaw or Codex transcript, "
    'or JSON with "role" and "content".',
    "{path} 中没有对话。请提供 Claude Code、OpenClaw 或 Codex 的对话记录，"
    '或含有 "role" 和 "content" 的 JSON。',
)
NO_SUCH_SESSION = Phrase(
    "{path} holds no session {session}. Leave out --session to read the latest direct chat.",
    "{path} 中没有会话 {session}。去掉 --session 即可读取最近的私聊。",
)
NO_DIRECT_CHAT = Phrase(
    "{path} holds no direct chat. Name a session with --session.",
    "{path} 中没有私聊。请用 --session 指定会话。",
)
PLAIN_ROLES: dict[str, Speaker] = {"user": "user", "human": "user", "assistant": "assistant"}


class Transcript(NamedTuple):
    """A file, one session of a database, or standard input if there is no path."""

    path: Path | None
    session: str | None = None

    def __str__(self) -> str:
        return str(self.path or "<stdin>")


class Message(NamedTuple):
    """A spoken turn. `number` counts all user and assistant records from 0, silent ones too."""

    number: int
    role: Speaker
    text: str
    time: datetime | None = None
    is_scripted: bool = False


def transcript_at(path: Path, session: str | None = None) -> Transcript:
    """Return the transcript in a file: in a database, the named or else latest direct chat."""
    try:
        if not path.is_file():  # A pipe can be read only once.
            return Transcript(path)
        with path.open("rb") as file:
            if file.read(len(database.MAGIC)) != database.MAGIC:
                return Transcript(path)
    except OSError as error:
        raise MemcheckError(CANNOT_READ(path=path, cause=error.strerror)) from error
    for window in database.windows_in(path):
        if window.session == session or (session is None and window.direct):
            return Transcript(path, window.session)
    missing = NO_SUCH_SESSION if session else NO_DIRECT_CHAT
    raise MemcheckError(missing(path=path, session=session))


def messages_in(
    transcript: Transcript, on_skipped: Callable[[], None] = lambda: None
) -> Iterator[Message]:
    """Yield what the owner typed and what the agent replied. Nothing is redacted yet."""
    speeches = _speeches(records_of(transcript, on_skipped), transcript)
    for number, (role, text, time, is_scripted) in enumerate(_without_heartbeats(speeches)):
        text = _TERMINAL_CODES.sub("", _bounded(text)).strip()
        if text and not text.startswith(OWN_PROMPT_OPENING):
            # JSON can spell half a surrogate pair, which no file or terminal takes.
            text = text.encode("utf-8", "replace").decode("utf-8")
            yield Message(number, role, text, time, is_scripted)


def records_of(transcript: Transcript, on_skipped: Callable[[], None]) -> Iterator[RawRecord]:
    path, session = transcript
    try:
        if path and session:
            yield from database.records_in(path, session)
        else:
            with path.open("rb") if path else sys.stdin.buffer as stream:
                yield from records_in(stream, on_skipped)
    except OSError as error:
        raise MemcheckError(CANNOT_READ(path=transcript, cause=error.strerror or error)) from error


def _speeches(records: Iterator[RawRecord], transcript: Transcript) -> Iterator[Speech]:
    known = False
    for record in records:
        kind = record.get("type")
        if kind in codex.RECORD_TYPES and "payload" in record:
            yield from codex.speeches_in(itertools.chain([record], records))
            return
        known = known or any(key.lower() in ("role", "type") for key in record)
        if speech := _speech_in(record):
            yield speech
    if not known:
        raise MemcheckError(NOT_A_TRANSCRIPT(path=transcript))


def _speech_in(record: RawRecord) -> Speech | None:
    kind = record.get("type")
    if kind == "attachment" or (kind in ("user", "assistant") and "message" in record):
        return claude.speech_in(record)
    if kind == "message" and "message" in record:
        return openclaw.speech_in(record)
    return _plain_speech_in(record)


def _plain_speech_in(record: RawRecord) -> Speech | None:
    """Read a record of the form `{"role": …, "content": …}`."""
    fields = {key.lower(): value for key, value in record.items()}
    role = PLAIN_ROLES.get("".join(words(str(fields.get("role")))))
    if not role:
        return None
    texts = texts_in(fields.get("content"))
    if role == "user":
        # A conversation exported from a host still holds what the host injected.
        texts = [openclaw.typed(codex.typed(claude.typed(text))) for text in texts]
    return Speech(role, "\n".join(texts), time_of(fields.get("timestamp")))


def _without_heartbeats(speeches: Iterable[Speech]) -> Iterator[Speech]:
    """Blank the host's filler replies, and heartbeat prompts, known only by their reply."""
    held = None
    for speech in speeches:
        reply = speech.text.strip() if speech.role == "assistant" else ""
        if held:
            yield held._replace(text="") if reply == openclaw.HEARTBEAT_REPLY else held
        is_filler = reply in (openclaw.HEARTBEAT_REPLY, openclaw.SILENT_REPLY)
        held = speech._replace(text="") if is_filler else speech
    if held:
        yield held


def _bounded(text: str) -> str:
    if len(text) <= TEXT_LIMIT:
        return text
    ends = (text.partition("\n\n")[0], text.rpartition("\n\n")[2])
    return "\n\n".join(end for end in ends if len(end) <= TEXT_LIMIT // 16)
