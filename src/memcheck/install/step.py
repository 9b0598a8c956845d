"""One thing that installing or uninstalling did."""

from pathlib import Path
from typing import Literal, NamedTuple

from memcheck.phrase import Phrase


class InstallStep(NamedTuple):
    """An action on a path. "kept" is a file of the user's that was left alone or set aside."""

    action: Literal["installed", "unchanged", "kept", "removed", "restored"]
    path: Path
    remark: Phrase | None = None
