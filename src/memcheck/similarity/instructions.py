"""Entries that repeat what CLAUDE.md or AGENTS.md already tells the agent."""

import re
from collections.abc import Iterator
from contextlib import suppress

from memcheck.language.why_how import before_labels
from memcheck.markdown.outline import outline
from memcheck.similarity.index import TextIndex
from memcheck.similarity.sketches import Scope
from memcheck.snapshot.base import UnreadableError, folders_above, join, read_optional
from memcheck.store.entries import Entry, prose_entries
from memcheck.store.layout import INSTRUCTION_FILES
from memcheck.store.tree import ENTRY_ROLES
from memcheck.text.decode import decode
from memcheck.text.tokens import terms

# A statement of fewer terms says too little to be called a repeat.
LEAST_TERMS, TERMS_BESIDE_A_PATH = 3, 5
MOST_BEYOND = 3
_PATH = r"(?<![!-~])(?=[!-~]*?(?:/|\.md))[!-~]+"


def repeated_instructions(scope: Scope) -> Iterator[tuple[Entry, Entry]]:
    """Yield each entry whose main claim is in the instructions, with the passage that has it."""
    passages = list(_passages(scope))
    if not passages:
        return
    paths = scope.store.paths(*ENTRY_ROLES)
    if scope.focus is not None and not any(found.path in scope.focus for found in passages):
        paths = [path for path in paths if path in scope.focus]
    said = TextIndex[Entry]()
    for passage in passages:
        said.add_prose(passage.text.replace("\n", " "), passage)
    # A MEMORY.md that is a link to the instructions, or the reverse, is one file.
    instructions = {scope.tree.snapshot.files.get(found.path) for found in passages}
    for document in scope.tree.documents(paths):
        if document.version and document.version in instructions:
            continue
        for entry in document.entries:
            claims = [entry.own_text.partition("\n\n")[0], entry.description]
            # A long note that opens with a line of the instructions goes on to say more.
            if len(before_labels(entry.own_text)) > MOST_BEYOND * max(map(len, claims)):
                continue
            repeated = (said.repeated_by(it, LEAST_TERMS) for it in claims if not _names_a_file(it))
            if found := next(filter(None, repeated), None):
                yield entry, found


def _names_a_file(claim: str) -> bool:
    """Return whether a claim is little more than a path, and so like any line about that file."""
    rest, paths = re.subn(_PATH, "", claim) if "/" in claim or ".md" in claim else (claim, 0)
    return bool(paths) and len(set(terms(rest))) < TERMS_BESIDE_A_PATH


def _passages(scope: Scope) -> Iterator[Entry]:
    """Yield each bullet and paragraph of the instructions over this store."""
    for folder in dict.fromkeys((scope.store.root, *folders_above(scope.store.root))):
        for name in INSTRUCTION_FILES:
            path = join(folder, name)
            with suppress(UnreadableError):
                if data := read_optional(scope.tree.snapshot, path):
                    text = decode(data).text
                    lines = text.split("\n")
                    yield from prose_entries(path, lines, outline(text), 1, by_paragraph=True)
