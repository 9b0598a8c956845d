"""The date in a note's name."""

import re
from collections.abc import Iterable
from datetime import date

DATE = re.compile(r"((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)")
# A daily note's name opens with a whole date: 2026-03-04 or 20260304, and not a longer number.
_DAILY = re.compile(r"(?:19|20)\d\d(?:[-_.]\d\d[-_.]\d\d|[01]\d[0-3]\d)(?!\d)")


def is_dated(name: str) -> bool:
    return name[:1] in "12" and _DAILY.match(name) is not None


def day_of(path: str) -> date | None:
    """Return the day that a file's name opens with, if there is such a day."""
    found = DATE.match(path.rpartition("/")[2])
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def newest_first(paths: Iterable[str]) -> list[str]:
    """Return notes from the latest day back, a day's addenda after it, and undated ones last."""
    return sorted(paths, key=lambda path: (-(day_of(path) or date.min).toordinal(), path[:-3]))
