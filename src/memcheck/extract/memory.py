"""One memory, before it is a file."""

from typing import NamedTuple

from memcheck.language.utterance import MemoryType

NEED_REASONS = ("feedback", "project")


class Memory(NamedTuple):
    """A memory to save. `messages` are the numbers of the messages that it came from."""

    type: MemoryType
    name: str
    description: str
    body: str
    why: str = ""
    how: str = ""
    messages: tuple[int, ...] = ()
    triggers: tuple[str, ...] = ()
