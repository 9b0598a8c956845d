"""Who added, changed, moved and removed each entry, and when."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from memcheck.history.timeline import Step, Timeline
from memcheck.loss.entry_diff import EntryDiff, wording_of
from memcheck.loss.missing import entry_diff
from memcheck.store.entries import Entry

EventKind = Literal["added", "changed", "moved", "removed"]


class Event(NamedTuple):
    """One change to an entry. `before` is what a changed or moved entry was."""

    action: EventKind
    entry: Entry
    step: Step
    before: Entry | None = None


def events(timeline: Timeline) -> list[Event]:
    """Return the timeline's events, oldest first."""
    found: list[Event] = []
    seen: set[tuple[bool, str]] = set()
    for step in timeline.walk(timeline.steps):
        for event in _of_step(step, entry_diff(*timeline.documents(step))):
            paths = (entry.path for entry in (event.entry, event.before) if entry)
            signs = set(_signs(event))
            if any(map(timeline.is_kept, paths)) and not (step.repeats and signs <= seen):
                found.append(event)
                seen |= signs
    return found


def lineage(all_events: list[Event], chosen: list[Event]) -> list[Event]:
    """Return the chosen events, with all that their entries were before and became after."""
    wordings = {wording for event in chosen for _, wording in _signs(event)}
    for event in reversed(all_events):
        if event.before and wording_of(event.entry) in wordings:
            wordings.add(wording_of(event.before))
    for event in all_events:
        if event.before and wording_of(event.before) in wordings:
            wordings.add(wording_of(event.entry))
    return [event for event in all_events if wording_of(event.entry) in wordings]


def _signs(event: Event) -> Iterator[tuple[bool, str]]:
    """Yield each wording that the event brings (True) or takes away (False)."""
    yield event.action != "removed", wording_of(event.entry)
    if event.before:
        yield False, wording_of(event.before)


def _of_step(step: Step, diff: EntryDiff) -> Iterator[Event]:
    for entry in diff.gone:
        if successor := diff.successors.get(entry):
            yield Event("changed", successor, step, entry)
        else:
            yield Event("removed", entry, step)
    taken = set(diff.successors.values())
    yield from (Event("added", entry, step) for entry in diff.fresh if entry not in taken)
    homes = {(entry.path, wording_of(entry)) for entry in diff.new}
    now = {wording_of(entry): entry for entry in diff.new}
    for entry in diff.old:
        wording = wording_of(entry)
        if wording in now and (entry.path, wording) not in homes:
            yield Event("moved", now[wording], step, entry)
