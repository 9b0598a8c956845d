"""Entries that repeat what CLAUDE.md or AGENTS.md already tells the agent."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress

from memcheck.markdown.outline import outline
from memcheck.similarity.neighbours import CANDIDATES
from memcheck.similarity.scope import Scope
from memcheck.snapshot.base import UnreadableError, folders_above, join, read_optional
from memcheck.store.entries import Entry, prose_entries
from memcheck.store.layout import INSTRUCTION_FILES
from memcheck.store.tree import ENTRY_ROLES
from memcheck.text.decode import decode
from memcheck.text.tokens import terms

# A statement of fewer terms says too little to be called a repeat.
LEAST_TERMS = 3


def repeated_instructions(scope: Scope) -> Iterator[tuple[Entry, Entry]]:
    """Each entry whose main claim is in the instructions, with the passage that has it."""
    passages = list(_passages(scope))
    if not passages:
        return
    paths = scope.store.paths(*ENTRY_ROLES)
    if scope.focus is not None and not any(found.path in scope.focus for found in passages):
        paths = [path for path in paths if path in scope.focus]
    holders = defaultdict(list)
    for at, passage in enumerate(passages):
        for term in set(terms(passage.text)):
            holders[term].append(at)
    # A MEMORY.md that is a link to the instructions, or the reverse, is one file.
    instructions = {scope.tree.snapshot.files.get(found.path) for found in passages}
    for document in scope.tree.documents(paths):
        if document.version and document.version in instructions:
            continue
        for entry in document.entries:
            if (repeated := _repeated(entry, passages, holders)) is not None:
                yield entry, repeated


def _repeated(entry: Entry, passages: list[Entry], holders: dict[str, list[int]]) -> Entry | None:
    for claim in (entry.own_text.partition("\n\n")[0], entry.description):
        own = set(terms(claim))
        shared = Counter(at for term in own & holders.keys() for at in holders[term])
        for at, count in shared.most_common(CANDIDATES):
            if count < max(LEAST_TERMS, len(own) / 3):
                break
            from memcheck.similarity.compare import is_paraphrase

            if is_paraphrase(claim, passages[at].text):
                return passages[at]
    return None


def _passages(scope: Scope) -> Iterator[Entry]:
    """Each bullet and paragraph of the instructions over this store, and each of its sentences."""
    for folder in dict.fromkeys((scope.store.root, *folders_above(scope.store.root))):
        for name in INSTRUCTION_FILES:
            path = join(folder, name)
            with suppress(UnreadableError):
                if data := read_optional(scope.tree.snapshot, path):
                    text = decode(data).text
                    lines = text.split("\n")
                    for passage in prose_entries(path, lines, outline(text), 1, by_paragraph=True):
                        yield from _with_sentences(passage)


def _with_sentences(passage: Entry) -> Iterator[Entry]:
    yield passage
    sentences = passage.text.replace("\n", " ").replace("。", ". ").split(". ")
    if len(sentences) > 1:
        yield from (passage._replace(text=sentence) for sentence in sentences)
