"""memory/dream-state.json, which other tools write too: their keys are kept."""

import json
from datetime import UTC, datetime
from typing import Any

from memcheck.errors import MemcheckError
from memcheck.gate.draft import Draft
from memcheck.phrase import Phrase
from memcheck.transcripts.speech import time_of

State = dict[str, Any]

FORMAT = 1
FORMAT_KEY = "memcheckFormat"
DEFAULTS: State = {
    "lastConsolidatedAt": None,
    "consolidationLock": None,
    "sessionsTouched": [],
    "config": {"minHours": 24, "minSessions": 5},
    "stats": {"dreamsCompleted": 0, "memoriesExtracted": 0},
    FORMAT_KEY: FORMAT,
}

NOT_AN_OBJECT = Phrase(
    "{path} is not a JSON object: {cause}. Mend it, or delete it to start afresh.",
    "{path} 不是 JSON 对象：{cause}。请修复它，或删除它以重新开始。",
)
WRONG_VALUE = Phrase(
    "In {path}, {key} must be like {example}. Mend it, or remove that key.",
    "{path} 中的 {key} 应形如 {example}。请改正，或删除这个键。",
)


def read_state(draft: Draft, path: str) -> State:
    """Return the state file's content, or raise if a key that we use has the wrong type."""
    try:
        state = json.loads(draft.text(path).strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise MemcheckError(NOT_AN_OBJECT(path=path, cause=error)) from None
    if not isinstance(state, dict):
        raise MemcheckError(NOT_AN_OBJECT(path=path, cause=type(state).__name__))
    last = state.get("lastConsolidatedAt")
    if last and not moment(last):
        example = '"2026-04-11T23:00:00Z"'
        raise MemcheckError(WRONG_VALUE(path=path, key="lastConsolidatedAt", example=example))
    for key, default in DEFAULTS.items():
        if default is not None and not _is_like(state.get(key), default):
            raise MemcheckError(WRONG_VALUE(path=path, key=key, example=json.dumps(default)))
    return state


def _is_like(value: object, default: object) -> bool:
    if value is None:
        return True
    if isinstance(default, dict):
        return isinstance(value, dict) and all(_is_like(value.get(k), default[k]) for k in default)
    if isinstance(default, list):
        return isinstance(value, list)
    return isinstance(value, int | float) and 0 <= value < 1e12


def number(state: State, table: str, key: str) -> float:
    value = (state.get(table) or {}).get(key)
    return float(DEFAULTS[table][key] if value is None else value)


def moment(value: object) -> datetime | None:
    """Parse a time, by default in UTC. A small number is none: it may be a process id."""
    return None if isinstance(value, int | float) and value <= 1e9 else time_of(value, UTC)


def stamp(now: datetime) -> str:
    return now.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def after_run(state: State, now: datetime, counted: list[Any], kept: int) -> State:
    """Return the state after a run. Sessions added meanwhile are left for the next one."""
    touched = [each for each in state.get("sessionsTouched") or [] if each not in counted]
    return {
        **state,
        **{key: default for key, default in DEFAULTS.items() if state.get(key) is None},
        "lastConsolidatedAt": stamp(now),
        "consolidationLock": None,
        "sessionsTouched": touched,
        "stats": with_counts(state, 1, kept),
    }


def with_counts(state: State, dreams: int, memories: int) -> State:
    steps = {"dreamsCompleted": dreams, "memoriesExtracted": memories}
    counts = {key: max(int(number(state, "stats", key)) + step, 0) for key, step in steps.items()}
    return (state.get("stats") or {}) | counts


def write_state(draft: Draft, path: str, state: State) -> None:
    draft.write(path, json.dumps(state, indent=2, ensure_ascii=False) + "\n")
