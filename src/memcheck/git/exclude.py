"""A clone's own list of what git ignores, which is never committed or shared."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from memcheck.state import save


def exclude(file: Path, patterns: Iterable[str]) -> None:
    """Add to `info/exclude` the patterns that it lacks."""
    listed = file.read_bytes() if file.exists() else b""
    if missing := [line for line in map(os.fsencode, patterns) if line not in listed.splitlines()]:
        gap = b"" if not listed or listed.endswith(b"\n") else b"\n"
        save(file, listed + gap + b"".join(line + b"\n" for line in missing))


def pattern_for(path: str) -> str:
    """Return the pattern that matches one path from the root. A line cannot hold a line end."""
    return "/" + re.sub(r"[*?\[\\ ]", r"\\\g<0>", path).replace("\n", "?")
