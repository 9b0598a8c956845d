"""Ask a model for JSON: redacted on the way out, validated on the way back."""

import itertools
import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.leaks.redact import Redactor
from memcheck.phrase import Phrase
from memcheck.transcripts.reader import OWN_PROMPT_OPENING

DEFAULT_TIMEOUT = 120.0
# Ollama's context is often 4,000 tokens, and a Chinese character takes about one.
PIECE_LENGTH = 2000

Schema = Mapping[str, Any]

Send = Callable[[str, Schema, float], str]
OBJECTS_TRIED = 200
BAD_REPLY = Phrase("the model's reply was not the JSON asked for", "模型的回复不是所要求的 JSON")
TIMED_OUT = Phrase("the model gave no reply in {seconds:g} s", "模型在 {seconds:g} 秒内没有回复")


class Model(NamedTuple):
    """A language model. `send` comes from `server.sender` or `command.sender`."""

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


def list_schema(name: str, fields: Mapping[str, Schema], most: int) -> Schema:
    """Return the schema of an object whose one key holds up to `most` objects of these fields."""
    item = {"type": "object", "required": list(fields), "properties": dict(fields)}
    items = {"type": "array", "maxItems": most, "items": item}
    return {"type": "object", "required": [name], "properties": {name: items}}


def json_in(reply: str, schema: Schema) -> Mapping[str, Any]:
    """Return the last object that fits. Agent CLIs echo the prompt, think aloud and add fences."""
    from jsonschema import Draft202012Validator, validators

    # Lengths are not checked: they only stop a model's rambling.
    unbounded = dict.fromkeys(("maxLength", "maxItems"), lambda *_: ())
    lenient = validators.extend(Draft202012Validator, unbounded)  # type: ignore[no-untyped-call]
    reply = reply.rpartition("</think>")[2]
    starts = [start.start() for start in re.finditer(r'\{\s*"', reply)]
    decoder = json.JSONDecoder(strict=False)
    for start in itertools.islice(reversed(starts), OBJECTS_TRIED):
        try:
            value: Mapping[str, Any] = decoder.raw_decode(reply, start)[0]
        except (ValueError, RecursionError):
            continue
        if lenient(schema).is_valid(value):
            return value
    raise ModelError(BAD_REPLY)


class ModelError(MemcheckError):
    """The error for no usable reply. Its phrase is a clause, for the caller's notice."""
