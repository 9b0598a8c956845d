"""What a rule reports."""

from typing import Literal, NamedTuple

from memcheck.git.log import Commit
from memcheck.phrase import Phrase

Severity = Literal["error", "warning"]


class Place(NamedTuple):
    path: str
    line: int = 1


class Finding(NamedTuple):
    """One fault. `message` says what is wrong, and `hint` says the edit that mends it."""

    path: str
    line: int
    message: Phrase
    hint: Phrase
    column: int = 1
    related: tuple[Place, ...] = ()
    # What tells this fault from the rule's others in the file, with no line number or own path.
    # It is the same fault after a change if any one key is the same. Only hashes leave the engine.
    keys: tuple[str, ...] = ("",)
    # The first key alone identifies the fault, so it is still old debt in another file.
    survives_move: bool = False
    # An inline exception anywhere in the file applies.
    whole_file: bool = False
    # A warning even where the rule gives errors.
    warning_only: bool = False
    # Accepted by something that the rule itself knows of, such as "pragma". Counted, not shown.
    suppressed_by: str = ""
    # Hidden behind another fault. Never shown, but old debt once the other is mended.
    masked: bool = False

    # It shows that the handoff cannot be trusted, and raises `guard`'s alert.
    is_gap: bool = False
    # The engine fills in the rest.
    rule: str = ""
    severity: Severity = "error"
    fingerprint: str = ""
    commit: Commit | None = None
