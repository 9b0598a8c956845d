"""The deadlines in a store that have passed."""

import re
from collections.abc import Iterator
from datetime import date

from memcheck.history.timeline import Timeline
from memcheck.language.cues.kinds import MET
from memcheck.language.cues.memories import FALLS_DUE
from memcheck.language.dates import WRITTEN_DAY, Dated, dates_in, past_days_in
from memcheck.language.utterance import folded_in_place
from memcheck.loader.age import last_changed
from memcheck.loader.layers import Layer
from memcheck.store.discovery import Store
from memcheck.store.entries import Entry
from memcheck.store.tree import LOADED_ENTRY_ROLES

# As `extract` notes a day: "by Friday. (Friday = 2026-08-21)".
_NOTED_DAY = r"[(;] ?([^();=]{1,30}) = (\d{4}-\d\d-\d\d)"
_LONGEST_LINE = 600


def passed_deadlines(
    timeline: Timeline, store: Store, today: date
) -> Iterator[tuple[Entry, date, str]]:
    """Yield each entry with a day gone by on which something fell due, and the line that says so."""
    layer = Layer(timeline.disk, timeline.tree, store, timeline.policy.redactor)
    lines = [
        (entry, line)
        for entry in timeline.tree.entries(store, LOADED_ENTRY_ROLES)
        for line in entry.text.split("\n")
        if not entry.is_withdrawn and any(_due_days(line, today))
    ]
    # A date without a year is read from the day on which its entry last changed.
    written = last_changed([(layer, entry) for entry, _ in lines])
    for (entry, line), day in zip(lines, written, strict=True):
        if (due := max(_due_days(line, day or today), default=today)) < today:
            yield entry, due, line


def _due_days(line: str, written: date) -> Iterator[date]:
    if len(line) > _LONGEST_LINE or not re.search(r"\d", line):
        return
    plain = folded_in_place(line)
    for words, day in re.findall(_NOTED_DAY, plain):
        plain = plain.replace(words, day, 1)
    for start, end, day in _dates(plain, written):
        if day and FALLS_DUE(f"{plain[:start]}@{plain[end:]}") and not MET(plain):
            yield day


def _dates(plain: str, written: date) -> Iterator[Dated]:
    """Yield the dates that name a day of a month. "On Friday" may be every Friday."""
    for dated in dates_in(plain, written):
        text = plain[dated.start : dated.end]
        if (found := WRITTEN_DAY.search(text)) and re.search(r"\d", text):
            days = past_days_in(found[0], written) if found["year"] else [dated.day]
            yield from (dated._replace(day=day) for day in days)
