"""The line in a commit message which says that a deletion is meant."""

import re

TRAILER = "Memcheck-Allow: entry-loss"


def allows_loss(message: str) -> bool:
    """Return whether a commit message has the trailer, alone or in a list of rules."""
    pattern = r"(?im)^[ \t]*memcheck-allow[ \t]*[:：](?:.*[ \t,，])?entry-loss(?![\w-])"
    return re.search(pattern, message) is not None
