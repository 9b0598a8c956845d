"""What a store, or a project's instructions, already say."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from memcheck.extract.memory import Memory
from memcheck.host_paths.claude import claude_config
from memcheck.language.utterance import URL
from memcheck.similarity.compare import contradicts, is_duplicate, is_paraphrase
from memcheck.snapshot.base import MAX_FILE_BYTES
from memcheck.store.entries import Entry
from memcheck.store.layout import INSTRUCTION_FILES
from memcheck.text.decode import decode
from memcheck.text.tokens import terms, words

# A text with fewer of a memory's terms than this cannot repeat it, and is not compared.
LEAST_SHARED = 0.4

_PATH = re.compile(r"(?<![\w:/.])~?(?:/[\w.@-]+){2,}")


class Known:
    """An entry that a new memory may repeat or belong with."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry

    @cached_property
    def _terms(self) -> set[str]:
        return set(terms(f"{self.entry.description}\n{self.entry.text}"))

    def may_overlap(self, wanted: set[str]) -> bool:
        return len(wanted & self._terms) >= LEAST_SHARED * len(wanted)

    def says(self, memory: Memory) -> bool:
        """Whole sentences are compared: "use tabs" is also part of "never use tabs"."""
        theirs = sentences_in(self.entry.text)
        return is_duplicate(memory.body, self.entry.text) or all(
            any(ours == sentence or is_duplicate(ours, sentence) for sentence in theirs)
            for ours in sentences_in(memory.body)
        )

    def rewords(self, memory: Memory) -> bool:
        opening = self.entry.text.partition("\n\n")[0]
        pairs = ((memory.body, opening), (memory.description, self.entry.description))
        if self.entry.type != memory.type or any(contradicts(*pair) for pair in pairs):
            return False
        return any(is_paraphrase(*pair) for pair in pairs)

    def is_named(self, name: str) -> bool:
        return (words(self.entry.title) or self.entry.title) == (words(name) or name)

    def points_to(self, places: set[str]) -> bool:
        text = f"{self.entry.description}\n{self.entry.text}"
        lowered = text.lower()
        return any(place.lower() in lowered for place in places) and bool(places & places_in(text))


def sentences_in(text: str) -> list[str]:
    lines = (re.sub(r"^\s*(?:[-*+>]|\d+[.)])\s+", "", line) for line in text.splitlines())
    pieces = (piece for line in lines for piece in re.split(r"(?<=[.!?])\s+|(?<=[。！？])", line))
    return [piece.strip() for piece in pieces if piece.strip()]


def places_in(text: str) -> set[str]:
    """Addresses and absolute paths, without what varies between two mentions of one."""
    found = [match[0] for match in URL.finditer(text) if "/" in match[0]] + _PATH.findall(text)
    return {re.sub(r"^https?://(?:www\.)?", "", place).rstrip("/.") for place in found}


def instructions_for(*folders: Path) -> list[str]:
    """The sentences of the CLAUDE.md and AGENTS.md files that a host loads in these folders."""
    places = {above for folder in folders for above in (folder, *folder.parents)}
    files = {place / name for place in places for name in INSTRUCTION_FILES}
    files |= {claude_config() / "CLAUDE.md", Path.home() / ".codex" / "AGENTS.md"}
    return [sentence for text in _texts(files) for sentence in sentences_in(text)]


def _texts(files: set[Path]) -> Iterator[str]:
    for file in sorted(files):
        with suppress(OSError):
            if file.is_file() and file.stat().st_size <= MAX_FILE_BYTES:
                yield decode(file.read_bytes()).text


def is_instructed(claim: str, instructions: list[str]) -> bool:
    wanted = set(terms(claim))
    near = [s for s in instructions if len(wanted & set(terms(s))) >= LEAST_SHARED * len(wanted)]
    return any(is_paraphrase(claim, sentence) for sentence in near)
