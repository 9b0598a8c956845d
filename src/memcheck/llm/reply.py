"""The JSON in a model's reply."""

import itertools
import json
import re
from collections.abc import Mapping
from typing import Any

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase

Schema = Mapping[str, Any]

OBJECTS_TRIED = 200

BAD_REPLY = Phrase("the model's reply was not the JSON asked for", "模型的回复不是所要求的 JSON")
TIMED_OUT = Phrase("the model gave no reply in {seconds:g} s", "模型在 {seconds:g} 秒内没有回复")


def list_schema(name: str, fields: Mapping[str, Schema], most: int) -> Schema:
    """Return the schema of an object whose one key holds up to `most` objects of these fields."""
    item = {"type": "object", "required": list(fields), "properties": dict(fields)}
    items = {"type": "array", "maxItems": most, "items": item}
    return {"type": "object", "required": [name], "properties": {name: items}}


def json_in(reply: str, schema: Schema) -> Mapping[str, Any]:
    """Return the last object that fits. Agent CLIs echo the prompt, think aloud and add fences."""
    reply = reply.rpartition("</think>")[2]
    starts = [start.start() for start in re.finditer(r'\{\s*"', reply)]
    decoder = json.JSONDecoder(strict=False)
    for start in itertools.islice(reversed(starts), OBJECTS_TRIED):
        try:
            value: Mapping[str, Any] = decoder.raw_decode(reply, start)[0]
        except (ValueError, RecursionError):
            continue
        if fits(value, schema):
            return value
    raise ModelError(BAD_REPLY)


def fits(value: Any, schema: Schema) -> bool:
    """Return whether a value fits, whatever its lengths, which only stop a model's rambling."""
    from jsonschema import Draft202012Validator, validators

    unbounded = dict.fromkeys(("maxLength", "maxItems"), lambda *_: ())
    lenient = validators.extend(Draft202012Validator, unbounded)  # type: ignore[no-untyped-call]
    return bool(lenient(schema).is_valid(value))


class ModelError(MemcheckError):
    """The error for no usable reply. Its phrase is a clause, for the caller's notice."""
