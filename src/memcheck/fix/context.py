"""What each fixer works with."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from copy import copy
from typing import NamedTuple

from memcheck.gate.draft import Draft
from memcheck.gate.options import only
from memcheck.markdown.links import is_local, links_in, target_path
from memcheck.phrase import Phrase
from memcheck.rules.base import Finding, Options
from memcheck.rules.table import RULES
from memcheck.store.budgets import index_budget
from memcheck.store.compose import link_to
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.entries import FROM_INDEX
from memcheck.store.hosts import Limit
from memcheck.store.tree import Tree
from memcheck.text.chinese import has_han


class Fix(NamedTuple):
    """One repair that was made. `also` is the other files that it edits or points to."""

    rule: str
    path: str
    done: Phrase
    also: tuple[str, ...] = ()


class FixContext:
    """A fixer's inputs: `tree`, which holds still, and the draft that it edits.

    `avoided` is the files where this fixer would do harm. The findings in `not_asked`
    are left alone, though a fix may edit those files.
    """

    def __init__(
        self, draft: Draft, options: Options, avoided: Collection[str], not_asked: Collection[str]
    ) -> None:
        self.draft = draft
        self.tree: Tree = draft.tree
        self._start = copy(draft)  # It keeps that tree, whatever is edited next.
        self.policy = draft.policy
        self.avoided = avoided
        self._not_asked = not_asked
        self._options = options
        self._lines: dict[str, dict[int, list[str]]] = defaultdict(dict)
        self._endings: dict[str, list[str]] = defaultdict(list)

    def faults(self, *rules: str, accepted_too: bool = True) -> dict[str, list[Finding]]:
        """Return the findings by file. By default, those that the baseline accepts too."""
        policy = self.policy._replace(baseline=()) if accepted_too else self.policy
        by_file = defaultdict(list)
        options = only(self._options, rules)._replace(looks_back_for=("paths",))
        for finding in self._start.judge_result(options, policy).findings:
            # A commit that dissolves a store is still judged by it, but leaves nothing to mend.
            is_mendable = self.tree.store_of(finding.path) or RULES[finding.rule].guarded
            if is_mendable and self.may_edit(finding.path) and finding.path not in self._not_asked:
                by_file[finding.path].append(finding)
        return by_file

    def store_of(self, path: str) -> Store:
        """Return the store of a file in which a rule of stores found a fault."""
        store = self.tree.store_of(path)
        assert store
        return store

    def room(self, index: Document) -> tuple[Limit, int]:
        """Return the host's limit for an index, and the most lines that it and the policy allow."""
        limits = self.policy.limits
        budget = index_budget(self.tree, self.store_of(index.path), limits.caps)
        return budget, min(limits.file_lines, budget.lines or limits.file_lines)

    def may_edit(self, path: str) -> bool:
        """Return False for a file that this fixer has harmed, or is read-only or of mixed encodings."""
        document = self.tree.document(path) if path in self.tree.snapshot.files else None
        is_closed = document and (document.decoded.is_mixed or document.is_read_only)
        return path not in self.avoided and not is_closed

    def faulty(self, *rules: str) -> Iterator[tuple[Document, set[int]]]:
        """Yield each file that has findings, with their line numbers."""
        for path, findings in self.faults(*rules).items():
            yield self.tree.document(path), {finding.line for finding in findings}

    def replace_line(self, path: str, number: int, *lines: str) -> None:
        """Put any number of lines in the place of one, numbered as in `tree`."""
        self._lines[path][number] = list(lines)

    def line(self, path: str, number: int) -> str:
        """Return a line with the replacements so far."""
        return "\n".join(
            self._lines[path].get(number, [self.tree.document(path).lines[number - 1]])
        )

    def add_ending(self, path: str, text: str) -> None:
        self._endings[path].append(text)

    def ending(self, path: str) -> str:
        return "".join(self._endings[path])

    def finish(self) -> None:
        """Write the pending edits, each file once: an index may have thousands."""
        for path, replaced in self._lines.items():
            if replaced and path not in self.avoided and self.draft.data(path) is not None:
                self.draft.write(path, _with_lines(self.tree.document(path), replaced))
        for path, endings in self._endings.items():
            if endings:
                self.draft.append(path, "".join(endings))


def _with_lines(document: Document, replaced: Mapping[int, list[str]]) -> str:
    numbered = enumerate(document.lines, 1)
    return "\n".join(new for number, line in numbered for new in replaced.get(number, [line]))


def moved(text: str, source: str, destination: str) -> str:
    """Return a line of `source`, with its links made to work from `destination`."""
    if posixpath.dirname(source) == posixpath.dirname(destination):
        return text
    for link in reversed(list(filter(is_local, links_in(text, 0)))):
        if path := target_path(source, link.target):
            text = relinked(text, link.start, link.end, link.target, link_to(destination, path))
    return text


def relinked(line: str, start: int, end: int, old: str, new: str) -> str:
    """Return the line with another target in one link. A `#fragment` stays."""
    before, _, after = line[start:end].rpartition(old.partition("#")[0])
    return line[:start] + before + new + after + line[end:]


def keep_words(context: FixContext, topic: str, text: str, heading: Phrase = FROM_INDEX) -> None:
    """Add the text to the topic, unless the topic has all its words.

    Whole, because loose words mean nothing, and under a heading, so that it fills no empty Why.
    """
    present = context.tree.document(topic).text + context.ending(topic)
    if _words(text) <= _words(present):
        return
    title = f"## {heading.render('zh' if has_han(text) else 'en')}"
    last_heading = present.rpartition("\n## ")[2].partition("\n")[0]
    opening = "" if f"## {last_heading}" == title else f"\n{title}\n"
    context.add_ending(topic, f"{opening}\n{text.strip()}\n")


def _words(text: str) -> set[str]:
    """Return the text's words. A run of Chinese is one: its characters could be anywhere."""
    return set(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold()))
