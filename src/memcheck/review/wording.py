"""Changes as rows, which the terminal, the page, the card and a job's summary all show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from memcheck.history.present import NOT_COMMITTED
from memcheck.history.timeline import Timeline
from memcheck.leaks.redact import Redactor
from memcheck.phrase import MORE, Excerpt, Phrase, verbatim
from memcheck.review.changes import Change
from memcheck.snapshot.base import join
from memcheck.store.entries import Entry

TEXT_LENGTH = 200
# Of the start that two versions share, so much is shown before the first difference.
_LEAD_IN, _LONGEST_KEY = 60, 8000
# Of one agent's changes of one kind to one file in a day, more than these are only counted.
_LISTED, _LISTED_OF_A_NOTE = 25, 3

SOMEBODY = Phrase("somebody", "作者未知")
ACTIONS = {
    "added": Phrase("added", "新增"),
    "changed": Phrase("changed", "修改"),
    "removed": Phrase("removed", "删除"),
    "retracted": Phrase("retracted", "撤回"),
}
OF_A_NOTE = Phrase("{count} entries of a note", "笔记中的 {count} 条")
TITLED = Phrase("{title}: {text}", "{title}：{text}")


class Row(NamedTuple):
    """One change in words. `old` is what a changed entry said."""

    author: Phrase
    day: Phrase
    action: str
    path: Phrase
    text: Phrase
    old: Phrase | None = None


def differing(before: Entry | None, entry: Entry, redactor: Redactor) -> tuple[Excerpt, Excerpt]:
    """Return what an entry said and says, from just before the place where they differ."""
    old, new = before.text if before else "", entry.text
    if before and old.split() == new.split():
        old, new = (f"{it.title} {it.description}" for it in (before, entry))
    # They are redacted before they are cut to length: the end of a key is not recognised as one.
    same = _alike(old, new)
    around = slice(max(same - _LONGEST_KEY, 0), same + _LONGEST_KEY)
    old, new = (" ".join(redactor.without_leaks(it[around]).split()) for it in (old, new))
    start = _alike(old, new) - _LEAD_IN
    if start > 0 and max(len(old), len(new)) > TEXT_LENGTH:
        old, new = f"…{old[start:]}", f"…{new[start:]}"
    return Excerpt(old[: TEXT_LENGTH + 1], TEXT_LENGTH), Excerpt(
        new[: TEXT_LENGTH + 1], TEXT_LENGTH
    )


def _alike(one: str, other: str) -> int:
    """Return the length of the start that two texts share."""
    return sum(takewhile(bool, map(eq, one, other)))


def rows_of(changes: Sequence[Change], timeline: Timeline) -> Iterator[Row]:
    """Yield the rows by agent, and then with the newest day first. Paths are from the folder."""
    redactor, within = timeline.policy.redactor, join(timeline.disk.within, "")
    groups = defaultdict(list)
    for change in changes:
        groups[change.author, change.step.date[:10], change.entry.path, change.action].append(
            change
        )
    order = sorted(groups, key=lambda key: key[1] or "9", reverse=True)
    for key in sorted(order, key=lambda key: (not key[0], key[0])):
        group, (author, day, path, action) = groups[key], key
        who = verbatim(Excerpt(author)) if author else SOMEBODY
        when = verbatim(day) if day else NOT_COMMITTED
        place = verbatim(path.removeprefix(within))
        if group[0].is_in_a_note and len(group) > _LISTED_OF_A_NOTE:
            yield Row(who, when, action, place, OF_A_NOTE(count=len(group)))
            continue
        for change in group[:_LISTED]:
            old, new = differing(change.before, entry := change.entry, redactor)
            is_bare = entry.is_prose or entry.title == entry.text
            text = verbatim(new) if is_bare else TITLED(title=Excerpt(entry.title), text=new)
            done = "retracted" if change.is_retraction else action
            yield Row(who, when, done, place, text, verbatim(old) if change.before else None)
        if rest := len(group[_LISTED:]):
            yield Row(who, when, action, place, MORE(count=rest))
