"""Entries that repeat or contradict what CLAUDE.md and the like tell the agent."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from memcheck.language.sentences import sentences
from memcheck.language.why_how import before_labels
from memcheck.markdown.blocks import without_marker
from memcheck.markdown.outline import outline
from memcheck.similarity.index import CLOSEST, TextIndex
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
# Of a statement's terms, what one that contradicts it must have.
MOSTLY = 0.7
_PATH = r"(?<![!-~])(?=[!-~]*?(?:/|\.md))[!-~]+"


def repeated_instructions(scope: Scope) -> Iterator[tuple[Entry, Entry]]:
    """Yield each entry whose main claim is in the instructions, with the passage that has it."""
    if scope.store.host.keeps_everything:
        return
    for entry, said in _beside_instructions(scope):
        claims = [entry.own_text.partition("\n\n")[0], entry.description]
        # A long note that opens with a line of the instructions goes on to say more.
        if len(before_labels(entry.own_text)) > MOST_BEYOND * max(map(len, claims)):
            continue
        repeated = (said.repeated_by(it, LEAST_TERMS) for it in claims if not _names_a_file(it))
        if found := next(filter(None, repeated), None):
            yield entry, found


def opposed_instructions(scope: Scope) -> Iterator[tuple[Entry, Entry]]:
    """Yield each entry with a statement that the instructions contradict, and their passage."""
    for entry, said in _beside_instructions(scope):
        prose = outline(before_labels(entry.own_text)).prose if entry.kind != "record" else ()
        lines = (
            without_marker(line) for line in (entry.description, *prose) if line[:1] not in "#|"
        )
        for statement in (it for line in lines for it in sentences(line)):
            if not _names_a_file(statement) and (found := _opposite_of(statement, said)):
                yield entry, found
                break


def _opposite_of(statement: str, said: TextIndex[Entry]) -> Entry | None:
    for other, passage in said.near(statement, MOSTLY, LEAST_TERMS)[:CLOSEST]:
        from memcheck.similarity.compare import is_duplicate, similarity
        from memcheck.similarity.difference import Mismatch, difference

        if is_duplicate(statement, other):
            return None  # Instructions that say this and its opposite too are about two cases.
        found = difference(statement, other) if similarity(statement, other) >= MOSTLY else None
        if found is None or found.mismatch is Mismatch.SUBJECT:
            continue
        # One name in the place of another is a choice. Anything else there only adds detail.
        is_swap = re.fullmatch(r"[!-~]+ [!-~]+", f"{found.ours} {found.theirs}")
        if found.mismatch is not Mismatch.CHOICE or is_swap:
            return passage
    return None


def _beside_instructions(scope: Scope) -> Iterator[tuple[Entry, TextIndex[Entry]]]:
    """Yield each entry to compare, with what the instructions say."""
    focus, files = scope.focus, scope.tree.snapshot.files
    paths = scope.store.paths(*ENTRY_ROLES)
    if focus is not None and not any(path in focus for path in _instruction_paths(scope)):
        paths = [path for path in paths if path in focus]
    passages = tuple(_passages(scope)) if paths else ()
    # A MEMORY.md that is a link to the instructions, or the reverse, is one file.
    own = {found.path for found in passages}
    own |= {files.get(path, "") for path in own} - {""}
    said = _indexed(passages)
    for document in scope.tree.documents(paths if passages else ()):
        if own.isdisjoint((document.path, document.version)):
            yield from ((entry, said) for entry in document.entries)


@lru_cache(maxsize=2)
def _indexed(passages: tuple[Entry, ...]) -> TextIndex[Entry]:
    said = TextIndex[Entry]()
    for passage in passages:
        said.add_prose(passage.text.replace("\n", " "), passage)
    return said


def _names_a_file(claim: str) -> bool:
    """Return whether a claim is little more than a path, and so like any line about that file."""
    rest, paths = re.subn(_PATH, "", claim) if "/" in claim or ".md" in claim else (claim, 0)
    return bool(paths) and len(set(terms(rest))) < TERMS_BESIDE_A_PATH


def _instruction_paths(scope: Scope) -> list[str]:
    folders = dict.fromkeys((scope.store.root, *folders_above(scope.store.root)))
    return [join(folder, name) for folder in folders for name in INSTRUCTION_FILES]


def _passages(scope: Scope) -> Iterator[Entry]:
    """Yield each bullet and paragraph of the instructions over this store."""
    for path in _instruction_paths(scope):
        with suppress(UnreadableError):
            if data := read_optional(scope.tree.snapshot, path):
                text = decode(data).text
                yield from prose_entries(
                    path, text.split("\n"), outline(text), 1, by_paragraph=True
                )
