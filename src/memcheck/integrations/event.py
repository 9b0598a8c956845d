"""What a host sends to a hook, and what goes wrong in answering it."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from memcheck.errors import MemcheckError, describe
from memcheck.phrase import Phrase, language_named
from memcheck.report.console import Console

Expected = TypeVar("Expected")
HostEvent = Mapping[str, Any]

NOT_AN_EVENT = Phrase(
    "Standard input is not a JSON object. This command is for a host to call: set it up with "
    "`memcheck install --host`.",
    "标准输入不是 JSON 对象。这个命令由宿主调用：请用 `memcheck install --host` 来设置。",
)
BAD_FIELD = Phrase(
    'The host\'s event has no usable "{name}". If the host was just updated, update memcheck too.',
    "宿主的事件中没有可用的“{name}”。如果宿主刚升级过，请同时升级 memcheck。",
)
FAULT = Phrase(
    "memcheck could not finish a check of memory, and blocked nothing for it. {cause}",
    "memcheck 没能完成一项记忆检查，也没有因此阻止任何操作。{cause}",
)


def parse_event(data: bytes) -> HostEvent:
    try:
        event = json.loads(data.decode(json.detect_encoding(data), "replace"))
    except (ValueError, RecursionError):
        event = None
    if not isinstance(event, dict):
        raise MemcheckError(NOT_AN_EVENT)
    return event


def field(
    event: object, name: str, kind: type[Expected], default: Expected | None = None
) -> Expected:
    value = event.get(name) if isinstance(event, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind):
        raise MemcheckError(BAD_FIELD(name=name))
    return value


def console_for(arguments: Sequence[str]) -> Console:
    chosen = [word.removeprefix("--lang=") for word in arguments if word.startswith("--lang=")]
    return Console("json", language_named(chosen[-1]) if chosen else None)


@contextmanager
def noting_faults(faults: list[Phrase]) -> Iterator[None]:
    """Catch a fault and add it to `faults`, so that it stops neither other work nor the host."""
    try:
        yield
    except Exception as error:
        if os.environ.get("MEMCHECK_DEBUG"):
            raise
        if (fault := FAULT(cause=describe(error))) not in faults:
            faults.append(fault)
