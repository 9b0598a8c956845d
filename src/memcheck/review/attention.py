"""Something that waits for the owner, and the commands that settle it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from memcheck.phrase import Phrase
from memcheck.text.printable import command_line


class Way(NamedTuple):
    """A command, and when to run it."""

    when: Phrase
    command: str


class Attention(NamedTuple):
    """`id` is a hash of the matter, so that it waits again if it changes after it was settled.

    `step` is the commit or record that it comes from, and `file` is deleted if it is rejected.
    """

    id: str
    kind: str
    message: Phrase
    ways: Sequence[Way] = ()
    step: str = ""
    file: Path | None = None


def command(*words: str | Path) -> str:
    return command_line("memcheck", *words)
