"""What waits because of how the stores stand now: it goes when they no longer stand so."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from memcheck.gate.engine import judge_parsed
from memcheck.gate.forgotten import claim_of
from memcheck.gate.options import on_disk, only
from memcheck.history.timeline import Timeline
from memcheck.phrase import Excerpt, Phrase, joined, verbatim
from memcheck.review.attention import Attention, Way, command
from memcheck.review.deadlines import passed_deadlines
from memcheck.review.mark import hashed
from memcheck.rules.base import Options
from memcheck.store.discovery import Store
from memcheck.store.entries import Entry
from memcheck.store.naming import name_of, place_of
from memcheck.store.shared import copied_title
from memcheck.store.tree import LOADED_ENTRY_ROLES

_TEXT_LENGTH, _LONGEST_BODY = 160, 300

CONTRADICTION = Phrase(
    'Two entries disagree: "{one}" ({place}) and "{other}" ({other_place}).',
    "两个条目互相矛盾：“{one}”（{place}）与“{other}”（{other_place}）。",
)
IF_FIRST_IS_WRONG = Phrase("If the first is wrong", "如果第一个是错的")
IF_SECOND_IS_WRONG = Phrase("If the second is wrong", "如果第二个是错的")
PASSED = Phrase(
    'A deadline passed on {day}: "{text}" ({place}).', "期限已于 {day} 过去：“{text}”（{place}）。"
)
IF_OVER = Phrase("If the whole entry is over", "如果整个条目都已过时")
IS_BACK = Phrase("{place} has a text that was forgotten.", "{place} 中又出现了已被忘记的内容。")
TO_FORGET = Phrase("To forget it again", "要再次忘记")


def standing(timeline: Timeline, now: datetime) -> Iterator[Attention]:
    root = timeline.disk.root
    yield from _contradictions(timeline, now)
    for store in timeline.tree.stores:
        for entry in timeline.tree.entries(store, LOADED_ENTRY_ROLES):
            if timeline.forgotten.holds(entry.text):
                message = IS_BACK(place=place_of(entry, root))
                way = _removal(TO_FORGET, entry, store, root)
                yield Attention(hashed("back", entry.text), "forgotten", message, [way])
        for entry, day, line in passed_deadlines(timeline, store, now.date()):
            message = PASSED(
                day=str(day), text=Excerpt(line, _TEXT_LENGTH), place=place_of(entry, root)
            )
            way = _removal(IF_OVER, entry, store, root)
            yield Attention(hashed("deadline", line), "deadline", message, [way])


def _removal(when: Phrase, entry: Entry, store: Store, root: Path) -> Way:
    """Return the command that takes an entry out. `forget` shows it and asks."""
    folder = root / store.root
    if entry.kind == "shared":
        return Way(when, command("shared", "retract", "--home", folder, "--", entry.title))
    return Way(when, command("forget", "--store", folder, "--", name_of(entry, root)))


def _replacement(when: Phrase, wrong: Entry, true: Entry, store: Store, timeline: Timeline) -> Way:
    """Return the command that archives an entry in favour of one that the store has already."""
    root, body = timeline.disk.root, " ".join(claim_of(true).split())
    is_whole = len(body) <= _LONGEST_BODY and timeline.policy.redactor.shown(body) == body
    if wrong.kind == "shared" or not is_whole or (store.host.roles and not store.host.adds_to):
        return _removal(when, wrong, store, root)
    flags = f"--replaces={name_of(wrong, root)}", f"--type={true.type or 'user'}", f"--body={body}"
    return Way(when, command("add", "--store", root / store.root, *flags))


def _contradictions(timeline: Timeline, now: datetime) -> Iterator[Attention]:
    tree, root = timeline.tree, timeline.disk.root

    def entry_at(path: str, line: int) -> Entry | None:
        entries = tree.document(path).entries if path in tree.roles else []
        return next((it for it in entries if it.line <= line <= it.end_line), None)

    options = on_disk(only(Options(now=now), ["contradiction"]), timeline.disk)
    for found in judge_parsed(tree, timeline.policy, options).under([timeline.disk.asked]).findings:
        one, other = entry_at(found.path, found.line), entry_at(*found.related[0])
        if one is None or (store := tree.store_of(one.path)) is None:
            continue
        if other is None:  # It is a line of CLAUDE.md or the like.
            ways = [_removal(IF_FIRST_IS_WRONG, one, store, root)]
            message = joined([verbatim(f"{place_of(one, root)}:"), found.message])
            yield Attention(hashed("contradiction", one.text), "contradiction", message, ways)
        elif not (copied_title(one.title) or copied_title(other.title)):  # Those are conflicts.
            message = CONTRADICTION(
                one=Excerpt(one.text, _TEXT_LENGTH), place=place_of(one, root),
                other=Excerpt(other.text, _TEXT_LENGTH), other_place=place_of(other, root),
            )  # fmt: skip
            ways = [
                _replacement(IF_FIRST_IS_WRONG, one, other, store, timeline),
                _replacement(IF_SECOND_IS_WRONG, other, one, store, timeline),
            ]
            key = hashed("contradiction", *sorted((one.text, other.text)))
            yield Attention(key, "contradiction", message, ways)
