"""Memories as edits to a store: a new topic, more for an old one, or nothing."""

import os
import posixpath
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.extract import topic
from memcheck.extract.given import memory_from
from memcheck.extract.inbox import Inbox
from memcheck.extract.known import KnownEntries
from memcheck.extract.memory import Memory
from memcheck.extract.replacing import archive, named
from memcheck.extract.topic import Destination, destination_in
from memcheck.gate.admit import RefusedError, admit_by_blame
from memcheck.gate.draft import Draft
from memcheck.gate.forgotten import unmark
from memcheck.gate.tracked import index_to_write, notices_after
from memcheck.gate.verdict import Verdict
from memcheck.gate.writer import apply_or_offer, editing, rehearse
from memcheck.host_paths.openclaw_marks import marks_of
from memcheck.phrase import Phrase
from memcheck.snapshot.base import join
from memcheck.store.budgets import loadings
from memcheck.store.entries import Entry
from memcheck.store.index import parse_pointer
from memcheck.store.layout import OWN_INDEX_OPENING
from memcheck.store.locate import locate
from memcheck.text.printable import shown_path

NEW_INDEX = "# Memory\n\n"

Given = Mapping[str, Any] | Memory

ALREADY_THERE = Phrase("it is already there", "已经记录过")
REFUSED = Phrase("the policy refuses it ({rule}: {message})", "策略拒绝写入（{rule}：{message}）")
IN_LIST = Phrase(
    "Memory {number} of the list: {cause} Nothing was written.",
    "列表中的第 {number} 条记忆：{cause}没有写入任何内容。",
)
NO_ROOM = Phrase(
    "With this memory {path} would have {size:,} characters, and its host allows {limit:,}. "
    "Nothing was written. Shorten or merge its entries, then try again.",
    "加上这条记忆后 {path} 将有 {size:,} 个字符，而宿主只允许 {limit:,} 个。没有写入任何内容。"
    "请先缩短或合并其中的条目，再重试。",
)


class Placement(NamedTuple):
    """Where a memory went. `path` is from the draft's root, and `reason` explains a skip."""

    memory: Memory
    action: Literal["create", "append", "skip", "inbox"]
    path: str | None = None
    reason: Phrase | None = None
    is_refused: bool = False
    replaced: Sequence[Entry] = ()
    archive: str = ""


class Addition(NamedTuple):
    """What `add` did. The outcomes' paths are from `root`, and `verdict` has the warnings.

    `offer` has the edits that were left to OpenClaw's agent.
    """

    outcomes: list[Placement]
    root: Path
    verdict: Verdict
    offer: Draft


def add(
    given: Given | Sequence[Given],
    folder: Path,
    today: date,
    *,
    dry_run: bool = False,
    anyway: bool = False,
) -> Addition:
    """Save one memory or raise RefusedError; or save those of a list that the gate allows."""
    snapshot = locate(folder, must_exist=False)
    with nullcontext(Draft(snapshot)) if dry_run else editing(snapshot) as draft:
        destination = destination_in(draft, folder)
        if isinstance(given, Mapping | Memory):
            outcomes = propose(draft, destination, [_memory(given, draft, destination)], today)
        else:
            outcomes = propose_allowed(
                draft, destination, _memories(given, draft, destination), today
            )
        if dry_run:
            return Addition(outcomes, snapshot.root, rehearse(draft), Draft(snapshot))
        saved = [outcome.memory for outcome in outcomes if not outcome.is_refused]
        inbox = Inbox(snapshot, destination.index_path) if any(it.lead for it in saved) else None
        unmark(snapshot, destination.root, "\n".join(memory.body for memory in saved))
        verdict, offer = apply_or_offer(draft, anyway=anyway)
        if inbox:
            inbox.settle({memory.lead for memory in saved if memory.lead})
    if not draft.edits:  # The file that has it already may not be loaded.
        holders = [outcome.path for outcome in outcomes if outcome.path]
        verdict = verdict._replace(notices=list(notices_after(snapshot.root, holders)))
    return Addition(outcomes, snapshot.root, verdict, offer)


def _memory(fields: Given, draft: Draft, destination: Destination) -> Memory:
    if isinstance(fields, Memory):
        return fields
    if "type" not in destination.host.fields and not fields.get("type"):
        fields = {**fields, "type": "reference"}
    return memory_from(fields, draft.policy.redactor)


def _memories(given: Sequence[Given], draft: Draft, destination: Destination) -> list[Memory]:
    memories: list[Memory] = []
    try:
        memories.extend(_memory(fields, draft, destination) for fields in given)
    except MemcheckError as error:
        raise MemcheckError(IN_LIST(number=len(memories) + 1, cause=error.phrase)) from error
    return memories


def propose(
    draft: Draft, destination: Destination, memories: Sequence[Memory], today: date
) -> list[Placement]:
    # All are named before any goes, since that moves the lines of the others.
    replaced = [
        named(draft, destination.store, it.replaces) if it.replaces else [] for it in memories
    ]
    draft.remove({old.entry for olds in replaced for old in olds})
    store = destination.store_in(draft)
    known = KnownEntries(draft.tree.entries(store) if store else [])
    placed: list[Placement] = []
    for memory, olds in zip(memories, replaced, strict=True):
        outcome = _place(draft, destination, memory, known)
        if olds and destination.store and outcome.path:
            files = [
                archive(draft, destination.store, old, memory.name, outcome.path, today)
                for old in olds
            ]
            outcome = outcome._replace(replaced=[old.entry for old in olds], archive=files[0])
        placed.append(outcome)
    return placed


def propose_allowed(
    draft: Draft, destination: Destination, memories: Sequence[Memory], today: date
) -> list[Placement]:
    """Place memories as `propose` does, but skip those that the gate refuses."""
    placed: list[Placement] = []

    def attempt(refused: Mapping[Memory, Phrase]) -> dict[Memory, Phrase]:
        placed[:] = propose(draft, destination, [m for m in memories if m not in refused], today)
        return _blamed(draft, placed)

    refused = admit_by_blame(draft, attempt)
    rest = iter(placed)
    return [
        Placement(it, "skip", None, refused[it], is_refused=True) if it in refused else next(rest)
        for it in memories
    ]


def _blamed(draft: Draft, placed: Sequence[Placement]) -> dict[Memory, Phrase]:
    """Return the last memory written where the gate finds its first error, with that error."""
    verdict = draft.judge() if draft.edits else Verdict()
    if not verdict.errors:
        return {}
    error = verdict.errors[0]
    for paths in ({error.path}, {place.path for place in error.related}):
        written = (it for it in placed if it.action != "skip" or it.replaced)
        if there := [it.memory for it in written if {it.path, it.archive} & paths]:
            return {there[-1]: REFUSED(rule=error.rule, message=error.message)}
    raise RefusedError(verdict.located(draft.base.root))


def _place(
    draft: Draft, destination: Destination, memory: Memory, known: KnownEntries
) -> Placement:
    if same := known.saying(memory):
        return Placement(memory, "skip", same.path, ALREADY_THERE)
    body, files = topic.body_of(memory, destination), destination.host.adds_to
    if files and "*" not in files[0]:
        path = _add_to_file(draft, destination, memory, files[memory.type != "user"])
        outcome = Placement(memory, "append", path)
        known.add(Entry("section", path, 1, 1, "", memory.body))
        return outcome
    related = known.topic_for(memory)
    if related and _may_grow(draft, related.path):
        path = related.path
        draft.append(path, ("" if draft.text(path).endswith("\n\n") else "\n") + body)
        outcome = Placement(memory, "append", path)
    else:
        outcome = Placement(memory, "create", path := _create(draft, destination, memory))
    known.add(Entry("topic", path, 1, 1, memory.name, body, memory.description, memory.type))
    return outcome


def _may_grow(draft: Draft, path: str) -> bool:
    return not (draft.tree.document(path).is_read_only or marks_of(draft.base.root, [path]))


def _add_to_file(draft: Draft, destination: Destination, memory: Memory, name: str) -> str:
    """Add to a file that holds many memories, unless that would take it past its host's limit."""
    path = join(posixpath.dirname(destination.index_path), name)
    path, role = draft.tree.find(path) or path, destination.host.role_of(name)
    draft.write(path, topic.with_entry(draft.text(path), memory, destination, role))
    store = draft.tree.store_of(path)
    loading = loadings(draft.tree, store).get(path) if store else None
    if loading and loading.is_refused:
        shown, limit = shown_path(draft.base.root / path), loading.budget.units
        raise MemcheckError(NO_ROOM(path=shown, size=loading.units, limit=limit))
    return path


def _create(draft: Draft, destination: Destination, memory: Memory) -> str:
    # A key that is cut or in lower case is no longer recognised, so none may reach a name or a hook.
    name, description = map(draft.policy.redactor.without_leaks, (memory.name, memory.description))
    shown = memory._replace(name=name, description=description)
    taken = {path.casefold() for path in (*draft.base.files, *draft.edits)}
    path = next(
        path
        for path in topic.paths_for(shown, destination)
        # The file of a topic that it replaces is free, and links to it then still hold.
        if draft.edits.get(path, b"") is None
        or not (path.casefold() in taken or os.path.lexists(draft.base.root / path))
    )
    draft.write(path, topic.topic_text(memory, destination))
    if not destination.host.may_have_index:
        return path
    pointer = topic.pointer_to(path, shown, destination, draft.policy.limits.index_line_length)
    index = index_to_write(draft.base.root, destination.index_path)
    text = draft.text(index) or (
        NEW_INDEX if index == destination.index_path else OWN_INDEX_OPENING
    )
    last_line = text.removesuffix("\n").rpartition("\n")[2]
    gap = "\n" if last_line.strip() and not parse_pointer(last_line, 1) else ""
    draft.append(index, f"{'' if draft.text(index) else text}{gap}{pointer}\n")
    return path
