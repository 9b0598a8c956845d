"""What a store, or a project's instructions, already say."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from memcheck.extract.memory import Memory, spelling
from memcheck.host_paths.claude import claude_config
from memcheck.language.sentences import sentences
from memcheck.language.utterance import URL
from memcheck.markdown.blocks import without_marker
from memcheck.similarity.compare import is_duplicate, is_paraphrase
from memcheck.similarity.index import TextIndex
from memcheck.snapshot.base import MAX_FILE_BYTES
from memcheck.store.entries import Entry
from memcheck.store.layout import INSTRUCTION_FILES
from memcheck.text.decode import decode

_PATH = re.compile(r"(?<![\w:/.])~?(?:/[\w.@-]+){2,}")


class KnownEntries:
    """The entries that a new memory may repeat or belong with."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = list(entries)
        self._index = TextIndex((_said_in(entry), entry) for entry in self._entries)

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)
        self._index.add(_said_in(entry), entry)

    def near(self, memory: Memory) -> list[Entry]:
        return [entry for _, entry in self._index.near(memory.body)]

    def saying(self, memory: Memory) -> Entry | None:
        """Return an entry that has all of the memory already."""
        return next((entry for entry in self.near(memory) if _says(entry, memory)), None)

    def topic_for(self, memory: Memory) -> Entry | None:
        """Return a topic on the same subject: of the same name, address or meaning."""
        name, places = spelling(memory.name), places_in(f"{memory.description}\n{memory.body}")
        matches = [
            *(it for it in self._entries if memory.is_named and spelling(it.title) == name),
            *(it for it in self._entries if memory.type == "reference" and _points_to(it, places)),
            *(it for it in self.near(memory) if _rewords(it, memory)),
        ]
        topics = (entry for entry in matches if entry.kind == "topic")
        return min(topics, key=lambda entry: entry.type != memory.type, default=None)


def _said_in(entry: Entry) -> str:
    return f"{entry.description}\n{entry.text}"


def _says(entry: Entry, memory: Memory) -> bool:
    """Return whether it has each whole sentence: "use tabs" is also part of "never use tabs"."""
    theirs = _statements(entry.text)
    return is_duplicate(memory.body, entry.text) or all(
        any(ours == sentence or is_duplicate(ours, sentence) for sentence in theirs)
        for ours in _statements(memory.body)
    )


def _rewords(entry: Entry, memory: Memory) -> bool:
    return entry.type == memory.type and is_paraphrase(memory.body, _opening(entry))


def _points_to(entry: Entry, places: set[str]) -> bool:
    """Return whether it is about one of the places. A long topic mentions many in passing."""
    said = f"{entry.description}\n{_opening(entry)}"
    may_have = entry.type == "reference" and any(it.lower() in said.lower() for it in places)
    return may_have and not places.isdisjoint(places_in(said))


def _opening(entry: Entry) -> str:
    return entry.text.strip().partition("\n\n")[0]


def _statements(text: str) -> list[str]:
    return [it for line in text.splitlines() for it in sentences(without_marker(line.lstrip("> ")))]


def places_in(text: str) -> set[str]:
    """Return addresses and absolute paths, without what varies between two mentions of one."""
    found = [match[0] for match in URL.finditer(text) if "/" in match[0]] + _PATH.findall(text)
    return {re.sub(r"^https?://(?:www\.)?", "", place).rstrip("/.") for place in found}


def instructions_for(*folders: Path) -> TextIndex[str]:
    """Index the sentences of the CLAUDE.md and AGENTS.md that a host loads in these folders."""
    places = {above for folder in folders for above in (folder, *folder.parents)}
    files = {place / name for place in places for name in INSTRUCTION_FILES}
    files |= {claude_config() / "CLAUDE.md", Path.home() / ".codex" / "AGENTS.md"}
    statements = []
    for file in sorted(files):
        with suppress(OSError):
            if file.is_file() and file.stat().st_size <= MAX_FILE_BYTES:
                statements += _statements(decode(file.read_bytes()).text)
    return TextIndex((said, said) for said in statements)
