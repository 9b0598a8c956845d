"""Merging sorted statements into the blocks: repeats, changes of mind, to-dos and overflow."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from copy import deepcopy
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from memcheck.dream.blocks import DreamFile
from memcheck.dream.statements import Statement
from memcheck.language.cues.kinds import LASTING, TASK_FRAME, TITLES, UNFINISHED, Kind
from memcheck.language.lexicon.forms import past_forms
from memcheck.phrase import Language, Phrase
from memcheck.similarity.compare import contradicts, is_paraphrase
from memcheck.similarity.index import Holder, TextIndex
from memcheck.similarity.reversal import reverses
from memcheck.store.dream_items import DreamItem, item_line
from memcheck.text.stop_words import STOP_CHARACTERS, STOP_WORDS
from memcheck.text.tokens import fold, stem, terms, words

SUPERSEDED, ARCHIVE_LINK = "superseded", "archive"
_CHANGEABLE = ("decisions", "preferences")
# A statement is held against so many of the texts that are closest to it.
_CLOSEST = 10
# The shares of the budget that may be filled. The rest is for what the agent writes next.
FILL, FILL_WITH_LASTING = 0.9, 0.97
Outcome = Literal["kept", "merged", "rejected"]
OUTCOMES: tuple[Outcome, ...] = ("kept", "merged", "rejected")

HEADING = Phrase("{title} (from daily notes)", "{title}（整理自每日笔记）")
SUPERSEDED_TITLE = Phrase("No longer true", "已不再适用")
SEE_ARCHIVE = Phrase("Older items are in [the archive]({path}).", "较早的条目见[归档]({path})。")
# The share of a to-do's words that a report must have: less if it adds none of its own.
SHARE, SHARE_OF_A_BARE_REPORT = 0.75, 0.5
# The irregular verbs of getting something done. "Forgot" and "lost" report no such thing.
_DOING = (
    "send write rewrite buy pay build make tell get give run take meet speak find sell choose draw"
)
_IRREGULAR = past_forms(_DOING.split()) | {"did": "do"}
_PAST = (
    rf"^(?:(?:i|we|finally|also|just) )*(?:\w+ed|set|put|{'|'.join(_IRREGULAR)})\b"
    rf"|\b(?:is|are|was|were|been) (?:now )?(?:done|\w+ed|{'|'.join(_IRREGULAR)})\b|了|已"
)
# "Write the report" is done by finishing the report. "Review the report" is not.
_MAKING = frozenset(["write", "make", "build", "creat", "implement", "写", "做"])


class Disposition(NamedTuple):
    """What became of a statement. `detail` is the file that has it already, or a rule's id."""

    statement: Statement
    outcome: Outcome
    detail: str = ""

    @property
    def is_settled(self) -> bool:
        """Whether later runs are to leave the statement alone."""
        return self.statement.reason in ("", "handled") or self.detail.endswith("duplicate")


def line_of(found: Statement) -> str:
    return item_line(found.text, found.source, found.subject, is_todo=found.kind == "todos")


class Merge:
    """A merge into the index and the archive, and what it did. Repeating it changes nothing."""

    def __init__(self, index: DreamFile, archive: DreamFile, language: Language) -> None:
        self._index_before, self._archive_before = index, archive
        self.index, self.archive = deepcopy(index), deepcopy(archive)
        self.dispositions: list[Disposition] = []
        self.closed: list[DreamItem] = []
        self.superseded: list[DreamItem] = []
        self.archived: list[DreamItem] = []
        self._language = language
        items = (item for _, item in self._items() if item.block in _CHANGEABLE)
        self._changeable = TextIndex((item.text, item) for item in items)

    def with_outcome(self, outcome: Outcome) -> list[Disposition]:
        return [each for each in self.dispositions if each.outcome == outcome]

    def kept(self, kind: Kind) -> list[Statement]:
        return [each.statement for each in self.with_outcome("kept") if each.statement.kind == kind]

    def moved(self) -> dict[str, list[DreamItem]]:
        return {"closed": self.closed, "superseded": self.superseded, "archived": self.archived}

    def counts(self) -> dict[str, int]:
        counts: dict[str, int] = {name: len(self.with_outcome(name)) for name in OUTCOMES}
        return counts | {name: len(items) for name, items in self.moved().items()}

    def changes(self) -> list[tuple[DreamFile, DreamFile]]:
        """Return each changed file, before and after."""
        pairs = (self._index_before, self.index), (self._archive_before, self.archive)
        return [(before, after) for before, after in pairs if before.text != after.text]

    def take(
        self,
        found: Sequence[Statement],
        elsewhere: TextIndex[str],
        handled: Callable[[Statement], bool],
    ) -> None:
        found = _without_outdated(found)
        todos, others = TextIndex[str](), TextIndex[str]()
        for page, item in self._items():
            (todos if item.block == "todos" else others).add(item.text, page.path)
        tasks = [item.text for _, item in self._items() if item.block == "todos"]
        tasks += [each.text for each in found if each.kind == "todos" and not each.reason]
        for each in found:
            known = todos if each.kind == "todos" else others
            if each.reason:
                self.dispositions.append(Disposition(each, "rejected"))
            elif each.kind == "progress" and any(_only_closes(each, task) for task in tasks):
                self.dispositions.append(Disposition(each, "merged", self.index.path))
            elif holder := _holder(known, each.text) or _holder(elsewhere, each.text):
                self.dispositions.append(Disposition(each, "merged", holder))
            elif reason := "handled" if handled(each) else self._make_way_for(each):
                self.dispositions.append(Disposition(each._replace(reason=reason), "rejected"))
            else:
                self._add(self.index, str(each.kind), line_of(each))
                known.add(each.text, self.index.path)
                self.dispositions.append(Disposition(each, "kept"))
        self._close(found)

    def _items(self) -> list[tuple[DreamFile, DreamItem]]:
        pages = (self.index, self.archive)
        return [(page, item) for page in pages for item in page.items() if item.block in TITLES]

    def _add(self, page: DreamFile, block: str, line: str) -> None:
        title = next((title for kind, title in TITLES.items() if kind == block), SUPERSEDED_TITLE)
        page.add(block, line, HEADING(title=title).render(self._language))

    def _make_way_for(self, new: Statement) -> str:
        """Archive the items that a statement overturns, or return "outdated" if one is newer."""
        if new.kind not in _CHANGEABLE:
            return ""
        rivals = [it for _, it in _closest(self._changeable, new.text) if _same_matter(it, new)]
        if any(it.day > new.day and _overturns(it.text, new.text) for it in rivals):
            return "outdated"
        opposed = [it for it in rivals if it.day <= new.day and _overturns(new.text, it.text)]
        for page, item in self._items() if opposed else ():
            if item not in opposed:
                continue
            page.remove(item)
            self._add(self.archive, SUPERSEDED, item.line)
            self.superseded.append(item)
        return ""

    def _close(self, found: Sequence[Statement]) -> None:
        sound = ("", "unsorted", "slight", "derivable", "gate")
        reports = [each for each in found if each.reason in sound and each.kind != "todos"]
        for page, item in self._items():
            later = (report for report in reports if report.day >= item.day)
            if item.is_open and any(finishes(report, item.text) for report in later):
                page.tick(item)
                self.closed.append(item)

    def overflow(self, fits: Callable[[str, float], bool], link: str) -> None:
        """Archive the fewest items that make the index fit, with what lasts going last."""
        items = sorted((item for item in self.index.items() if item.block in TITLES), key=_worth)
        passing = sum(item.block not in LASTING for item in items)

        def without(count: int) -> DreamFile:
            page = deepcopy(self.index)
            for item in items[:count]:
                page.remove(item)
            for name, lines in page.blocks.items():
                if name not in self._index_before.blocks and len(lines) == 1:
                    page.drop(name)
            if (count or self.archive.blocks) and ARCHIVE_LINK not in page.blocks:
                page.add(ARCHIVE_LINK, SEE_ARCHIVE(path=link).render(self._language))
            return page

        def is_enough(count: int) -> bool:
            return fits(without(count).text, FILL if count < passing else FILL_WITH_LASTING)

        count = 0 if is_enough(0) else bisect_left(range(len(items)), True, key=is_enough)
        self.index, self.archived = without(count), items[:count]
        for item in self.archived:
            self._add(self.archive, item.block, item.line)


def _only_closes(report: Statement, task: str) -> bool:
    """Return whether a ticked box says all that the report does."""
    return finishes(report, task) and (report.ticked or is_paraphrase(report.text, task))


def _worth(item: DreamItem) -> tuple[int, date]:
    """Return the archiving order: done to-dos, progress, open to-dos, the rest, preferences."""
    ranks = {"todos": 2 if item.is_open else 0, "progress": 1, "preferences": 4}
    return ranks.get(item.block, 3), item.day


def _without_outdated(found: Sequence[Statement]) -> list[Statement]:
    """Mark as outdated each statement that a later one on its subject overturns."""
    later, result = TextIndex[Statement](), []
    for each in reversed(found):
        if not each.reason and each.kind in _CHANGEABLE:
            rivals = (text for text, it in _closest(later, each.text) if _same_matter(it, each))
            if any(_overturns(text, each.text) for text in rivals):
                each = each._replace(reason="outdated")
            else:
                later.add(each.text, each)
        result.append(each)
    return result[::-1]


def _closest(index: TextIndex[Holder], text: str) -> list[tuple[str, Holder]]:
    return index.near(text, share=0)[:_CLOSEST]


def _holder(index: TextIndex[str], text: str) -> str | None:
    """Return the file that says it already. A reversal can read much like what it reverses."""
    holder = index.repeated_by(text)
    said = (
        [other for other, _ in _closest(index, text) if is_paraphrase(text, other)]
        if holder
        else []
    )
    return None if all(reverses(text, other) for other in said) else holder


def _overturns(later: str, earlier: str) -> bool:
    return contradicts(later, earlier) or reverses(later, earlier)


def _same_matter(one: Statement | DreamItem, other: Statement) -> bool:
    """Return whether their headings may be of one project. They are worded anew each day."""
    ours, theirs = set(terms(one.subject)), set(terms(other.subject))
    return not ours or not theirs or 2 * len(ours & theirs) > min(len(ours), len(theirs))


def finishes(report: Statement, todo: str) -> bool:
    """Return whether a statement reports that a to-do is done. In doubt, the to-do stays open."""
    wanted, said = _task_words(_first_clause(fold(todo))), _reported(report)
    if wanted and wanted[0] in _MAKING and report.kind == "progress":
        wanted = wanted[1:]
    if not wanted or wanted[0] not in said:
        return False
    missing = set(wanted) - said
    if any(re.search(r"[\d一二三四五六七八九十]", word) for word in missing):
        return False
    least = SHARE_OF_A_BARE_REPORT if said <= set(wanted) and len(said) > 1 else SHARE
    # One word may stand for another, as in "the north gate", "the south gate".
    names_another = 0 < len(missing) == len(said.difference(wanted))
    return 1 - len(missing) / len(set(wanted)) >= least and not names_another


@lru_cache(maxsize=4096)
def _reported(report: Statement) -> frozenset[str]:
    """Return the words of what a statement says was done, if it says so."""
    folded = fold(report.text)
    if report.ticked:
        return frozenset(_task_words(folded))
    clause = _first_clause(folded)
    is_past = report.kind == "progress" or (not report.kind and re.search(_PAST, clause))
    return frozenset(_task_words(clause) if is_past and not UNFINISHED(clause) else ())


def _first_clause(folded: str) -> str:
    clauses = re.split(r"[,;。(]|\. | [—–-] | (?:so|because|but) ", folded)
    return next((clause for clause in clauses if len(_task_words(clause)) > 1), folded)


@lru_cache(maxsize=4096)
def _task_words(folded: str) -> tuple[str, ...]:
    return tuple(
        stem(_IRREGULAR.get(word, word))
        for word in words(TASK_FRAME.pattern.sub(" ", folded))
        if word.isdigit() or not (word in STOP_WORDS or word in STOP_CHARACTERS)
    )
