"""The memories that were found but not saved, which wait for the agent or the owner."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from memcheck.extract.memory import Memory
from memcheck.extract.progress import state_file
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.state import JsonFile
from memcheck.store.default_store import usual_stores
from memcheck.store.locate import locate

FORMAT = 1
MOST_WAITING = 100
MOST_SETTLED = 5000
_TEXTS = ("type", "name", "description", "body", "why", "how", "hook")


class Lead(NamedTuple):
    """A waiting memory. `source` names its conversation. It `is_told` once an agent has had it."""

    memory: Memory
    source: str
    is_told: bool = False


class Inbox:
    """One store's inbox. Change it only while the store is locked.

    Of a lead that was taken or rejected only the id stays, so that it does not come back.
    """

    def __init__(self, snapshot: DiskSnapshot, index: str) -> None:
        self._file, self.index = state_file(snapshot, index, "inbox", FORMAT), index
        self.snapshot, self.folder = snapshot, (snapshot.root / index).parent
        self.leads, self.settled = self._file.read(_parse) or ([], [])

    def again(self) -> "Inbox":
        """Return the inbox as it is now."""
        return Inbox(self.snapshot, self.index)

    def add(self, memories: Iterable[Memory], source: str) -> int:
        """Add the new memories, and return how many old ones made room: the unsure go first."""
        had = {*self.settled, *(lead.memory.id for lead in self.leads)}
        new = {it.id: Lead(it, source) for it in memories if it.id not in had}
        leads = [*self.leads, *new.values()]
        extra = sorted(leads, key=lambda lead: lead.memory.is_sure)[:-MOST_WAITING]
        self._save([lead for lead in leads if lead not in extra], self.settled)
        return len(extra)

    def settle(self, ids: Collection[str]) -> None:
        settled = [*(old for old in self.settled if old not in ids), *ids]
        self._save([lead for lead in self.leads if lead.memory.id not in ids], settled)

    def withdraw(self, ids: Collection[str]) -> None:
        """Take leads out, but let them in again if the owner says them again."""
        self._save([lead for lead in self.leads if lead.memory.id not in ids], self.settled)

    def mark_told(self, ids: Collection[str]) -> None:
        leads = [it._replace(is_told=it.is_told or it.memory.id in ids) for it in self.leads]
        self._save(leads, self.settled)

    def _save(self, leads: list[Lead], settled: list[str]) -> None:
        if (leads, settled) != (self.leads, self.settled):
            self.leads, self.settled = leads, settled[-MOST_SETTLED:]
            rows = [
                {key: getattr(memory, key) for key in _TEXTS}
                | {"is_sure": memory.is_sure, "source": source, "told": told}
                for memory, source, told in leads
            ]
            self._file.write({"index": self.index, "pending": rows, "settled": self.settled})


def inboxes_under(folder: Path, stores: Iterable[Path] = ()) -> list[Inbox]:
    """Return the inboxes of a folder and of the stores in it. One may be older than its store."""
    found = {}
    # Outside git, each store has a state folder of its own.
    for place in dict.fromkeys([folder, *usual_stores(folder), *stores]):
        snapshot = locate(place, must_exist=False)
        for file in sorted(snapshot.state_folder.glob("inbox-*.json")):
            index = JsonFile(file, FORMAT).read(lambda stored: str(stored["index"]))
            if index and (snapshot.root / index).is_relative_to(folder):
                found[file] = Inbox(snapshot, index)
    return list(found.values())


def has_news(snapshot: DiskSnapshot) -> bool:
    """Return whether any inbox has a lead that no agent was told of. This reads no memory."""
    stored = (
        JsonFile(it, FORMAT).read(_parse) for it in snapshot.state_folder.glob("inbox-*.json")
    )
    return any(not lead.is_told for leads, _ in filter(None, stored) for lead in leads)


def _parse(stored: dict[str, Any]) -> tuple[list[Lead], list[str]]:
    texts = [row[key] for row in stored["pending"] for key in (*_TEXTS, "source")]
    if not all(isinstance(text, str) for text in (*texts, *stored["settled"])):
        raise TypeError
    leads = [
        Lead(
            Memory(**{key: row[key] for key in _TEXTS}, is_sure=bool(row["is_sure"])),
            row["source"],
            bool(row["told"]),
        )
        for row in stored["pending"]
    ]
    return leads, list(stored["settled"])
