"""A memory that an agent or a person hands over, as flags or as JSON."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, cast

from memcheck.errors import MemcheckError
from memcheck.extract.memory import DESCRIPTION_LENGTH, Memory
from memcheck.extract.subject import name_for
from memcheck.language.utterance import MemoryType
from memcheck.leaks.redact import Redactor
from memcheck.phrase import Phrase
from memcheck.store.compose import clipped
from memcheck.store.frontmatter import TYPES
from memcheck.text.decode import decode
from memcheck.transcripts.records import parsed

TEXT_FIELDS = ("type", "name", "description", "body", "why", "how")
# The other keys of a candidate of `extract`, which can be piped in as it is.
IGNORED_FIELDS = ("action", "messages", "path", "reason", "replaced", "sure", "source")
KEYS = (*TEXT_FIELDS, "triggers", "id", "replaces")

NOT_JSON = Phrase(
    'Give the memory with --type and --body, or on standard input as JSON: {{"type": "user", '
    '"body": "…"}}. What came was not a JSON object, or a list of them.',
    '请用 --type 和 --body 给出记忆，或从标准输入传入 JSON：{{"type": "user", "body": "…"}}。'
    "收到的不是 JSON 对象，也不是对象列表。",
)
UNKNOWN_KEY = Phrase(
    "The key {key} is unknown. Use {keys}.", "无法识别的键 {key}。可用的键有：{keys}。"
)
NOT_TEXT = Phrase(
    "{key} must be text; only triggers and replaces may be lists of texts.",
    "{key} 必须是文本；只有 triggers 和 replaces 可以是文本列表。",
)
BAD_TYPE = Phrase("Give a type: one of {types}.", "请给出类型（type），可选：{types}。")
NO_NAME = Phrase("Name the entry that it replaces.", "请指定它要替换的条目。")
NO_BODY = Phrase(
    "The memory has no body. Give its text with --body.", "这条记忆没有正文。请用 --body 给出内容。"
)


def fields_in(data: bytes) -> dict[str, Any] | list[dict[str, Any]]:
    """Return the fields of one memory, or of each in a list."""
    given = parsed(decode(data).text)
    return list(map(_fields, given)) if isinstance(given, list) else _fields(given)


def _fields(given: object) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise MemcheckError(NOT_JSON)
    fields = {key.lower().removesuffix("_to_apply"): value for key, value in given.items()}
    if unknown := sorted(fields.keys() - {*KEYS, *IGNORED_FIELDS}):
        raise MemcheckError(UNKNOWN_KEY(key=unknown[0], keys=list(KEYS)))
    return fields


def memory_from(fields: Mapping[str, Any], redactor: Redactor) -> Memory:
    """Build a memory from given fields. A missing name or description is taken from the body."""
    kind, name, description, body, why, how = (_text(key, fields.get(key)) for key in TEXT_FIELDS)
    if kind.lower() not in TYPES:
        raise MemcheckError(BAD_TYPE(types=list(TYPES)))
    if not body:
        raise MemcheckError(NO_BODY)
    opening = redactor.without_leaks(body).partition("\n\n")[0]
    replaces = _texts("replaces", fields.get("replaces"))
    if fields.get("replaces") and not replaces:
        raise MemcheckError(NO_NAME)
    lead = _text("id", fields.get("id"))
    return Memory(
        cast(MemoryType, kind.lower()),
        " ".join(name.split()) or name_for(redactor.without_leaks(description) or opening),
        " ".join(description.split()) or clipped(opening, DESCRIPTION_LENGTH),
        body,
        why,
        how,
        triggers=_texts("triggers", fields.get("triggers")),
        replaces=replaces,
        is_named=bool(name),
        lead=lead if re.fullmatch("[0-9a-f]{8}", lead) else "",
    )


def _texts(key: str, value: object) -> tuple[str, ...]:
    values = value if isinstance(value, list | tuple) else [value]
    return tuple(filter(None, (_text(key, it) for it in values)))


def _text(key: str, value: object) -> str:
    if not isinstance(value, str | None):
        raise MemcheckError(NOT_TEXT(key=key))
    text = (value or "").encode("utf-8", "replace").decode("utf-8")
    return unicodedata.normalize("NFC", "\n".join(text.replace("\0", "").splitlines())).strip()
