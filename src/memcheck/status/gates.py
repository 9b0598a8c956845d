"""What is found out about a gate."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from memcheck.phrase import Phrase
from memcheck.text.printable import command_line, shown_path


class Problem(NamedTuple):
    """What defeats a gate in part or whole. Only the owner can mend one that has no `command`."""

    message: Phrase
    command: str = ""


class Gate(NamedTuple):
    """A gate that is set up if it has a `detail`, and `is_live` if it then runs.

    It guards the stores in and under `folders`. `start` is the command that sets it up.
    """

    id: str
    detail: Phrase | None = None
    is_live: bool = False
    folders: Sequence[Path] = ()
    problems: Sequence[Problem] = ()
    start: str = ""

    @property
    def state(self) -> str:
        return "live" if self.is_live else "defeated" if self.detail else "off"


def command(*words: str | Path) -> str:
    """Return a command to paste. A path is left out if it is the working directory."""
    return command_line(
        *(word for word in words if not isinstance(word, Path) or shown_path(word) != ".")
    )


def command_in(folder: Path, line: str) -> str:
    """Return a command that has to be run in a folder."""
    return line if folder == Path.cwd() else f"{command('cd', folder)} && {line}"
