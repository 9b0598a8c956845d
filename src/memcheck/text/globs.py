"""Path patterns as in .gitignore."""

import re
from collections.abc import Callable, Sequence
from functools import cache

_CLASSES = {"alpha": "a-zA-Z", "digit": "0-9", "alnum": "a-zA-Z0-9", "lower": "a-z", "upper": "A-Z"}
_UNFINISHED = r"^!\s*$|(?<!\\)(?:\\\\)*\\(?:/|$)"


def matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Return a test for the files that git would ignore by these patterns."""
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    # pathspec also applies a pattern to whatever lies under a match, and so lets a later one bring
    # back a file whose folder is left out. git does not, so each folder is asked about in turn.
    parsed = GitIgnoreSpec.from_lines(map(_spelt_out, patterns)).patterns
    tests = [(re.compile(it.regex.pattern + r"\Z"), it.include) for it in parsed if it.regex]

    def is_named(path: str) -> bool:
        return next((bool(wanted) for test, wanted in reversed(tests) if test.search(path)), False)

    @cache
    def is_left_out(folder: str) -> bool:
        return bool(folder) and (is_left_out(folder.rpartition("/")[0]) or is_named(folder + "/"))

    return lambda path: is_left_out(path.rpartition("/")[0]) or is_named(path)


def _spelt_out(pattern: str) -> str:
    """Return a pattern as pathspec needs it. One that is unfinished matches nothing, as in git."""
    if re.search(_UNFINISHED, pattern):
        return ""
    pattern = re.sub(r"\[:(\w+):\]", lambda found: _CLASSES.get(found[1], ""), pattern)
    # Of a range that runs backwards, git keeps the first character.
    pattern = re.sub(
        r"(.)-([^\]])(?=[^\[]*\])", lambda it: it[1] if it[1] > it[2] else it[0], pattern
    )
    # People mean "/docs" by "./docs", and "docs/**" is what lies in docs, not the folder itself.
    return re.sub(r"/\*\*(/?)$", r"/**/*\1", re.sub(r"^(!?)\./", r"\1/", pattern))
