"""Memories as edits to a store: a new topic, more for an old one, or nothing."""

import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Literal, NamedTuple

from memcheck.extract import topic
from memcheck.extract.given import memory_from
from memcheck.extract.known import KnownEntries
from memcheck.extract.memory import Memory
from memcheck.extract.topic import Destination, destination_in
from memcheck.gate.admit import RefusedError, admit_by_blame
from memcheck.gate.config import base_policy
from memcheck.gate.draft import Draft
from memcheck.gate.verdict import Verdict
from memcheck.gate.writer import apply, editing, rehearse
from memcheck.phrase import Phrase
from memcheck.store.entries import Entry
from memcheck.store.index import parse_pointer
from memcheck.store.locate import locate
from memcheck.store.roles import Role

NEW_INDEX = "# Memory\n\n"

ALREADY_THERE = Phrase("it is already there", "已经记录过")
REFUSED = Phrase("the policy refuses it ({rules})", "策略拒绝写入（{rules}）")


class Placement(NamedTuple):
    """Where a memory went. `path` is from the draft's root, and `reason` explains a skip."""

    memory: Memory
    action: Literal["create", "append", "skip"]
    path: str | None
    reason: Phrase | None = None


def add(
    fields: Mapping[str, Any], folder: Path, *, dry_run: bool = False
) -> tuple[Placement, Path, Verdict]:
    """Save one memory, or raise RefusedError. Return its place, the root and the warnings."""
    snapshot = locate(folder, must_exist=False)
    memory = memory_from(fields, base_policy(snapshot)[0].redactor)
    with nullcontext(Draft(snapshot)) if dry_run else editing(snapshot) as draft:
        [outcome] = propose(draft, destination_in(draft, folder), [memory])
        verdict = rehearse(draft) if dry_run else apply(draft)
    return outcome, snapshot.root, verdict


def propose(draft: Draft, destination: Destination, memories: Sequence[Memory]) -> list[Placement]:
    store = destination.store
    known = KnownEntries(draft.tree.entries(store, (Role.TOPIC, Role.INDEX)) if store else [])
    return [_place(draft, destination, memory, known) for memory in memories]


def propose_allowed(
    draft: Draft, destination: Destination, memories: Sequence[Memory]
) -> list[Placement]:
    """Place memories as `propose` does, but skip those that the gate refuses."""
    placed: list[Placement] = []

    def attempt(refused: Mapping[Memory, str]) -> dict[Memory, str]:
        placed[:] = propose(draft, destination, [m for m in memories if m not in refused])
        return _blamed(draft, placed)

    refused = admit_by_blame(draft, attempt)
    return placed + [Placement(m, "skip", None, REFUSED(rules=rule)) for m, rule in refused.items()]


def _blamed(draft: Draft, placed: Sequence[Placement]) -> dict[Memory, str]:
    """Return the last memory written where the gate finds its first error, with that rule."""
    verdict = draft.judge() if draft.edits else Verdict()
    if not verdict.errors:
        return {}
    error = verdict.errors[0]
    for paths in ({error.path}, {place.path for place in error.related}):
        if there := [it.memory for it in placed if it.action != "skip" and it.path in paths]:
            return {there[-1]: error.rule}
    raise RefusedError(verdict.located(draft.base.root))


def _place(
    draft: Draft, destination: Destination, memory: Memory, known: KnownEntries
) -> Placement:
    if same := known.saying(memory):
        return Placement(memory, "skip", same.path, ALREADY_THERE)
    body = topic.body_of(memory, destination)
    if related := known.topic_for(memory):
        path = related.path
        draft.append(path, ("" if draft.text(path).endswith("\n\n") else "\n") + body)
        outcome = Placement(memory, "append", path)
    else:
        outcome = Placement(memory, "create", path := _create(draft, destination, memory))
    known.add(Entry("topic", path, 1, 1, memory.name, body, memory.description, memory.type))
    return outcome


def _create(draft: Draft, destination: Destination, memory: Memory) -> str:
    # A key that is cut or in lower case is no longer recognised, so none may reach a name or a hook.
    name, description = map(draft.policy.redactor.without_leaks, (memory.name, memory.description))
    shown = memory._replace(name=name, description=description)
    taken = {path.casefold() for path in (*draft.base.files, *draft.edits)}
    path = next(
        path
        for path in topic.paths_for(shown, destination)
        if path.casefold() not in taken and not os.path.lexists(draft.base.root / path)
    )
    draft.write(path, topic.topic_text(memory, destination))
    pointer = topic.pointer_to(path, shown, destination, draft.policy.limits.index_line_length)
    index = draft.text(destination.index_path)
    last_line = index.removesuffix("\n").rpartition("\n")[2]
    gap = "\n" if last_line.strip() and not parse_pointer(last_line, 1) else ""
    draft.append(destination.index_path, f"{gap if index else NEW_INDEX}{pointer}\n")
    return path
