"""Credentials in a text: the detectors together."""

import re
from collections.abc import Iterator, Mapping

from memcheck.leaks.commands import find_in_commands
from memcheck.leaks.leak import MARKER, Leak, without_overlaps
from memcheck.leaks.passwords import find_passwords
from memcheck.leaks.private_keys import find_private_keys
from memcheck.leaks.scan_text import ScanText
from memcheck.leaks.tokens import find_tokens
from memcheck.phrase import verbatim


def find_secrets(text: str, own_patterns: Mapping[str, str]) -> list[Leak]:
    """Return every credential, in order. `own_patterns` maps the user's names to patterns."""
    scan = ScanText(text)
    leaks = [
        *_own(text, own_patterns),
        *find_private_keys(scan),
        *find_tokens(scan),
        *find_in_commands(scan),
        *find_passwords(scan),
    ]
    return without_overlaps(leaks) if leaks else leaks


def _own(text: str, patterns: Mapping[str, str]) -> Iterator[Leak]:
    for name, pattern in patterns.items():
        for match in re.finditer(pattern, text):
            start, end = match.span()
            around = text[max(0, end - len(MARKER)) : start + len(MARKER)]
            if end > start and MARKER not in around and MARKER not in match[0]:
                yield Leak(verbatim(name), start, end)
