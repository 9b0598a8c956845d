"""Where the last review of a folder ended, and what the owner has settled. It holds no text."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from memcheck.snapshot.disk import DiskSnapshot
from memcheck.state import JsonFile
from memcheck.text.digest import digest

FORMAT = 1
MOST_SETTLED = 5000


class Mark(NamedTuple):
    """The review at `time` saw git at `commit`, and each store at its number in `records`.

    `seen` are hashes of the uncommitted changes that it showed. `waiting` are the steps, commits or
    records, with a change that waits for the owner, and `settled` the ids that no longer wait.
    """

    time: str = ""
    commit: str = ""
    records: Mapping[str, int] = {}
    seen: Sequence[str] = ()
    waiting: Sequence[str] = ()
    settled: Sequence[str] = ()


def hashed(*parts: object) -> str:
    return digest(repr(parts), 8)


def _file(disk: DiskSnapshot) -> JsonFile:
    return JsonFile(disk.state_folder / f"review-{hashed(disk.within)}.json", FORMAT)


def read_mark(disk: DiskSnapshot) -> Mark:
    """Return the mark. Without a sound one, the review is the first."""

    def parse(stored: dict[str, Any]) -> Mark:
        records = {str(store): int(number) for store, number in dict(stored["records"]).items()}
        lists = (list(map(str, stored[key])) for key in ("seen", "waiting", "settled"))
        return Mark(str(stored["time"]), str(stored["commit"]), records, *lists)

    return _file(disk).read(parse) or Mark()


def write_mark(disk: DiskSnapshot, mark: Mark) -> None:
    _file(disk).write(mark._replace(settled=mark.settled[-MOST_SETTLED:])._asdict())
