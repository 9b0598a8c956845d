"""What a repository has decided: its settings, and the findings that it has accepted."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from memcheck.leaks.redact import Redactor
from memcheck.phrase import Language
from memcheck.store.budgets import DEFAULT_CAPS, Caps

Level = Literal["error", "warning", "off"]


class Limits(NamedTuple):
    """The keys of `[limits]`, with `_` for `-`. A higher number is always a looser policy."""

    index_line_length: int = 150
    file_lines: int = 200
    shared_entry_lines: int = 5
    loss_percent: int = 25
    loss_entries: int = 3
    openclaw_file_chars: int = DEFAULT_CAPS.file
    openclaw_total_chars: int = DEFAULT_CAPS.total

    @property
    def caps(self) -> Caps:
        return Caps(self.openclaw_file_chars, self.openclaw_total_chars)


class Accepted(NamedTuple):
    """A finding that was there before: in the baseline, or in the parent of a change."""

    rule: str
    path: str
    fingerprint: str
    marks: tuple[str, ...]  # the hashes of the finding's keys


class Policy(NamedTuple):
    """A repository's settings and baselines. `source` is the settings' file, if any."""

    source: str = ""
    language: Language | None = None
    levels: Mapping[str, Level] = {}
    limits: Limits = Limits()
    exclude: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    # The id of the host that keeps memory in a folder, where the layout cannot tell.
    hosts: Mapping[str, str] = {}
    forbid_inline: tuple[str, ...] = ()
    secret_patterns: Mapping[str, str] = {}
    allowed_pii: tuple[str, ...] = ()
    baseline: tuple[Accepted, ...] = ()
    secrets_baseline: bytes = b""

    @property
    def redactor(self) -> Redactor:
        return Redactor(self.secret_patterns, self.allowed_pii)
