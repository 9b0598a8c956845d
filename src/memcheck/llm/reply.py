"""The JSON in a model's reply."""

import itertools
import json
import re
from collections.abc import Mapping
from typing import Any

from memcheck.llm.failure import ModelError
from memcheck.phrase import Phrase

Schema = Mapping[str, Any]

OBJECTS_TRIED = 200
TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
}

BAD_REPLY = Phrase("the model's reply was not the JSON asked for", "模型的回复不是所要求的 JSON")


def list_schema(name: str, fields: Mapping[str, Schema], most: int) -> Schema:
    """An object whose one key holds up to `most` objects, each with all of the fields."""
    item = {"type": "object", "required": list(fields), "properties": dict(fields)}
    items = {"type": "array", "maxItems": most, "items": item}
    return {"type": "object", "required": [name], "properties": {name: items}}


def json_in(reply: str, schema: Schema) -> Mapping[str, Any]:
    """The last object that fits. Agent CLIs echo the prompt, think aloud and add fences."""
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
    """Checks `type`, `enum`, `required`, `properties` and `items`, which every server enforces."""
    if "type" in schema and type(value) not in TYPES[schema["type"]]:
        return False
    if "enum" in schema and value not in schema["enum"]:
        return False
    if isinstance(value, list):
        return all(fits(item, schema.get("items", {})) for item in value)
    if isinstance(value, dict):
        properties = schema.get("properties", {})
        return all(key in value for key in schema.get("required", ())) and all(
            fits(value[key], properties[key]) for key in properties if key in value
        )
    return True
