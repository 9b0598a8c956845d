"""Ask a model for JSON: redacted on the way out, validated on the way back."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from memcheck.leaks.redact import Redactor
from memcheck.llm.reply import Schema, json_in
from memcheck.transcripts.reader import OWN_PROMPT_OPENING

DEFAULT_TIMEOUT = 120.0
# Ollama's context is often 4,000 tokens, and a Chinese character takes about one.
PIECE_LENGTH = 2000

Send = Callable[[str, Schema, float], str]


class Model(NamedTuple):
    """A language model. `send` comes from `server.sender` or `command.sender`."""

    name: str
    send: Send
    timeout: float = DEFAULT_TIMEOUT

    def ask(
        self, prompt: str, schema: Schema, redactor: Redactor, seconds: float | None = None
    ) -> Mapping[str, Any]:
        """Return an object that fits the schema, or raise ModelError.

        `seconds` can shorten the time-out. Servers enforce a schema without showing it to the
        model, so the prompt ends with it.
        """
        text = (
            f"{OWN_PROMPT_OPENING} {redactor.without_leaks(prompt)}\n\n"
            "Reply with one JSON object and nothing else. It must fit this JSON Schema:\n"
            f"{json.dumps(schema, ensure_ascii=False)}"
        )
        limit = self.timeout if seconds is None else min(seconds, self.timeout)
        return json_in(self.send(text, schema, limit), schema)
