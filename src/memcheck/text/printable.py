"""Text and paths as a user is shown them."""

import re
from pathlib import Path

# Control codes, bidirectional overrides, tag characters and undecodable bytes.
_UNPRINTABLE = (
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
)


def printable(text: str) -> str:
    """The text with control codes spelt out."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)


def shown_path(path: Path, here: Path | None = None) -> str:
    here = here or Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def command_line(*words: str | Path) -> str:
    """Return a command to paste, in which each word is only ever one argument."""
    import shlex

    return shlex.join(shown_path(word) if isinstance(word, Path) else word for word in words)
