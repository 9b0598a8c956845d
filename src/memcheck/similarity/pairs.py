"""The verdict on each candidate pair of entries, given where in the store the two stand."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from memcheck.language.lexicon.roles import NAMES, PLAIN_HEADINGS
from memcheck.language.why_how import without_labels
from memcheck.similarity.candidates import Candidate
from memcheck.similarity.compare import (
    Comparison,
    EntryWords,
    Relation,
    Weight,
    compare,
    is_duplicate,
)
from memcheck.similarity.difference import Difference, Mismatch
from memcheck.similarity.sketches import addresses
from memcheck.similarity.wording import WordRole, keys_of, wording
from memcheck.store.entries import MOMENT, Entry
from memcheck.store.shared import title_key

# Under another heading, a line of fewer words ("Status: on hold") is about another thing.
SELF_STANDING_WORDS = 6
# So few words ("None yet") mean nothing without their heading, whatever it is.
STUB_WORDS = 2
# What a bullet says it is about: "**Problem**: …", "Every week: …".
_OWN_LABEL = r"\W{0,4}?(?:\*\*([^*\n]{1,60})\*\*|([^:：\n,，.。]{1,30})(?:: |：))"
# What each record of a log has: its small headings, and fields such as "**Status**: pending".
_RECORD_FORM = r"(?m)^(?:###.*|\W*[\w -]{1,20}\W*[:：]\W*[^\s\u4e00-\u9fff]*+ *)$"
_TASK_BOX = r"\[[ xX]\]"
# A duplicate that adds more than this share of words may mean something by them.
DISTINCTIVE_SHARE = 0.08

_CONFLICT = r"\s*[(（]conflict[:：][^()]*[)）]\s*$"
_RULES = {
    Relation.DUPLICATE: "duplicate",
    Relation.PARAPHRASE: "near-duplicate",
    Relation.CONTRADICTION: "contradiction",
}


class RelatedPair(NamedTuple):
    """Two related entries, and the rule that reports them."""

    rule: str
    first: Entry
    second: Entry
    difference: Difference | None = None
    same_address: bool = False


def related_among(candidates: Sequence[Candidate], weight: Weight) -> list[RelatedPair]:
    found = []
    for first, second, share_a_key, closeness in candidates:
        if verdict := _verdict(first, second, weight, closeness):
            found.append(RelatedPair(_RULES[verdict.relation], first, second, verdict.difference))
        elif share_a_key and addresses(first) & addresses(second):
            found.append(RelatedPair("near-duplicate", first, second, same_address=True))
    return _without_series(list(_with_doubts(found, candidates)))


@lru_cache(maxsize=4096)
def _note_of(entry: Entry) -> EntryWords:
    """Return an entry's words. A shared title is a description; a heading over prose is not."""
    body = without_labels(entry.own_text)
    if entry.kind == "topic":
        return EntryWords(entry.title, entry.description, body, body != entry.own_text)
    if entry.kind == "shared":
        return EntryWords("", re.sub(_CONFLICT, "", entry.title), body)
    if entry.kind == "record":
        return EntryWords("", "", re.sub(_RECORD_FORM, "", body).strip())
    return EntryWords("", "", body[len(_plain_label(body)) :])


def _plain_label(text: str) -> str:
    """Return the label that a text starts with, if it names nothing, as "Note:" does."""
    label = re.match(_OWN_LABEL, text)
    if not label or not re.search("[:：]", text[: label.end() + 1]):
        return ""
    is_plain = {word.key for word in wording(label[0])} <= keys_of(PLAIN_HEADINGS)
    return label[0] if is_plain else ""


def _verdict(first: Entry, second: Entry, weight: Weight, closeness: float) -> Comparison | None:
    if _points_to(first, second) or _points_to(second, first):
        return None
    if _are_other_records(first, second) or _is_a_label(first):
        return None
    ours, theirs = _note_of(first), _note_of(second)
    one_shared_file = first.kind == "shared" and first.path == second.path
    if one_shared_file and title_key(first.title) == title_key(second.title):
        return None  # It is reported as a repeated title.
    verdict = compare(ours, theirs, weight, closeness)
    if verdict is None:
        return None
    if one_shared_file and title_key(ours.description) == title_key(theirs.description):
        # The two sides of a clash, kept on purpose until somebody settles it.
        return verdict if verdict.relation is Relation.CONTRADICTION else None
    # A procedure may take a step twice, or undo it.
    if not (first.numbered and second.numbered) and not _under_other_subjects(first, second):
        is_step = first.numbered or second.numbered
        is_copy = verdict.relation is Relation.DUPLICATE
        return Comparison(Relation.PARAPHRASE) if is_step and is_copy else verdict
    if verdict.relation is Relation.CONTRADICTION or len(wording(ours.body)) < SELF_STANDING_WORDS:
        return None
    # A log says much the same each day, so only a copy is worth a word.
    if verdict.relation is Relation.PARAPHRASE and _at_other_times(first.above, second.above):
        return None
    return Comparison(Relation.PARAPHRASE)


def _is_a_label(entry: Entry) -> bool:
    """Return whether it only leads in the list below it, as "Steps:" does."""
    return entry.kind == "section" and bool(re.fullmatch(r".{1,40}[:：][*_]*", entry.text))


def _points_to(prose: Entry, topic: Entry) -> bool:
    """Return whether a line of the index sums up a topic that it links to, as it should."""
    if prose.kind == "topic" or topic.kind != "topic":
        return False
    file = topic.path.rpartition("/")[2]
    return file in prose.text or f"[[{file[:-3]}" in prose.text


def _under_other_subjects(first: Entry, second: Entry) -> bool:
    """Return whether two pieces of prose are under headings such as "Alice" and "Bob"."""
    if not (first.is_prose and second.is_prose):
        return False
    if first.above == second.above:
        return False
    if len(wording(first.own_text)) <= STUB_WORDS or _in_other_rounds(first, second):
        return True
    # A heading that only repeats a word of the text adds nothing, unless it is a day or a number.
    said = {word.key for word in wording(first.own_text) if word.role is not WordRole.NUMBER}
    said = (said - keys_of(NAMES)) | keys_of(PLAIN_HEADINGS)
    whole = "\n".join(first.above), "\n".join(second.above)
    levels = (whole, *zip(first.above, second.above, strict=False))
    return any(_name_other_things(*headings, said) for headings in levels)


def _name_other_things(first: str, second: str, ignored: Set[str] = frozenset()) -> bool:
    """Return whether each of two headings or labels has a word that the other lacks."""
    ours, theirs = (
        {word.key for word in wording(text) if word.role is not WordRole.PARTICLE} - ignored
        for text in (first, second)
    )
    return bool(ours - theirs and theirs - ours)


def _are_other_records(first: Entry, second: Entry) -> bool:
    """Return whether two entries are marked as about other things, other times or other stages."""
    if not (first.is_prose and second.is_prose):
        return _at_other_times([first.title], [second.title]) and first.text != second.text
    boxes = [re.match(_TASK_BOX, entry.text) for entry in (first, second)]
    if len({box and box[0].lower() for box in boxes}) > 1:
        return True
    ours, theirs = (re.match(_OWN_LABEL, entry.text) for entry in (first, second))
    if not (ours and theirs):
        return False
    if _plain_label(first.text) and _plain_label(second.text):
        return False
    return _name_other_things(ours[1] or ours[2], theirs[1] or theirs[2])


def _in_other_rounds(first: Entry, second: Entry) -> bool:
    """Return whether one heading comes again under a time stamp, as in a log."""
    stamps = set(first.above) ^ set(second.above)
    return first.title == second.title and any(re.search(MOMENT, stamp) for stamp in stamps)


def _at_other_times(first: Sequence[str], second: Sequence[str]) -> bool:
    """Return whether both rows of headings have a date or a time, and not the same."""
    ours, theirs = (re.findall(MOMENT, " ".join(headings)) for headings in (first, second))
    return bool(ours and theirs and ours != theirs)


def _with_doubts(
    found: list[RelatedPair], candidates: Sequence[Candidate]
) -> Iterator[RelatedPair]:
    """Yield the pairs, with a duplicate made a near one if two unlike entries each extend it."""
    near = defaultdict(list)
    for pair in candidates:
        near[pair.first].append(pair.second)
        near[pair.second].append(pair.first)
    for related in found:
        if related.rule == "duplicate":
            texts = _note_of(related.first).text, _note_of(related.second).text
            ours, theirs = (
                {word.key for word in wording(text) if word.role is not WordRole.PARTICLE}
                for text in texts
            )
            thirds = {*near[related.first], *near[related.second]} - {related.first, related.second}
            if len(ours ^ theirs) > DISTINCTIVE_SHARE * len(ours | theirs) and any(
                is_duplicate(texts[0], third) != is_duplicate(texts[1], third)
                for third in (_note_of(entry).text for entry in thirds)
            ):
                related = related._replace(rule="near-duplicate")
        yield related


def _without_series(found: list[RelatedPair]) -> list[RelatedPair]:
    """Drop the pairs in a series: three entries of one template, each with its number or name."""
    values = defaultdict(set)
    for related in found:
        if related.difference and related.difference.mismatch in (Mismatch.NUMBER, Mismatch.CHOICE):
            values[related.first].add(related.difference.theirs)
            values[related.second].add(related.difference.ours)
    return [
        related
        for related in found
        if not related.difference
        or related.difference.mismatch not in (Mismatch.NUMBER, Mismatch.CHOICE)
        or max(len(values[related.first]), len(values[related.second])) < 2
    ]
