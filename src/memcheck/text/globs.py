"""Path patterns as in .gitignore."""

import re
from collections.abc import Callable, Sequence
from functools import cache

_UNFINISHED = r"^!\s*$|(?<!\\)(?:\\\\)*\\(?:/|$)"


def matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Return a test for the files that git would ignore by these patterns."""
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    # git takes "./docs" for no path at all. People mean "/docs" by it.
    lines = [re.sub(r"^(!?)\./", r"\1/", pattern) for pattern in patterns]
    # As in git, a pattern that is no pattern matches nothing.
    spec = GitIgnoreSpec.from_lines(line for line in lines if not re.search(_UNFINISHED, line))

    @cache
    def is_left_out(folder: str) -> bool:
        return bool(folder) and (
            is_left_out(folder.rpartition("/")[0]) or spec.match_file(folder + "/")
        )

    # Nothing in a folder that is left out can be brought back.
    return lambda path: is_left_out(path.rpartition("/")[0]) or spec.match_file(path)
