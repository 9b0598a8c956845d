"""Records of the form `{"role": …, "content": …}`."""

from memcheck.text.tokens import words
from memcheck.transcripts import claude, codex, openclaw
from memcheck.transcripts.speech import RawRecord, Speaker, Speech, texts_in, time_of

ROLES: dict[str, Speaker] = {"user": "user", "human": "user", "assistant": "assistant"}


def speech_in(record: RawRecord) -> Speech | None:
    fields = {key.lower(): value for key, value in record.items()}
    role = ROLES.get("".join(words(str(fields.get("role")))))
    if not role:
        return None
    texts = texts_in(fields.get("content"))
    if role == "user":
        # A conversation exported from a host still holds what the host injected.
        texts = [openclaw.typed(codex.typed(claude.typed(text))) for text in texts]
    return Speech(role, "\n".join(texts), time_of(fields.get("timestamp")))
