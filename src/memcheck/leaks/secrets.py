"""Credentials in a text: private key blocks, and the other detectors together."""

import re
from collections.abc import Iterator, Mapping

from memcheck.leaks.assignments import find_assigned
from memcheck.leaks.commands import find_in_commands
from memcheck.leaks.escapes import through_escapes
from memcheck.leaks.leak import MARKER, Leak, without_overlaps
from memcheck.leaks.passwords import find_passwords
from memcheck.leaks.scan_text import ScanText, prepared, regex
from memcheck.leaks.shapes import looks_random
from memcheck.leaks.tokens import find_tokens
from memcheck.phrase import Phrase, verbatim

PRIVATE_KEY = Phrase("private key", "私钥")
# Between two lines of a block: a line break, perhaps escaped, indented, quoted or commented out.
BREAK = r"(?:[\s>\"',#|`]|\\{1,2}[rn]|<br ?/?>){0,40}"
NAME = r"[A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?"
HEADER = rf"-{{3,5}} ?BEGIN {NAME} ?-{{3,5}}"
FIELD = rf"{BREAK}(?:Proc-Type|DEK-Info|Version|Comment|Charset): [^\n\\]{{0,100}}"
ROW = rf"{BREAK}([A-Za-z0-9+/]{{20,}}+=*)"
FOOTER = rf"(?:{BREAK}[A-Za-z0-9+/=.…]{{1,80}}+){{0,4}}{BREAK}-{{3,5}} ?END {NAME} ?-{{3,5}}"
PUTTY = (
    r"PuTTY-User-Key-File-\d:(?:.{0,200}\n){1,30}?[ \t>]*Private-Lines: \d+\n"
    r"(?:[ \t>]*[A-Za-z0-9+/=]{1,80}\n)+(?:[ \t>]*Private-MAC: \w+)?"
)
SHORTEST_BODY = 60  # an Ed25519 key takes 64 characters


def find_secrets(text: str, own_patterns: Mapping[str, str]) -> list[Leak]:
    """Return every credential in memory, in order. `own_patterns` maps names to patterns."""
    leaks = [*find_own(text, own_patterns), *through_escapes(text, _by_any_sign)]
    return without_overlaps(leaks) if leaks else leaks


def _by_any_sign(text: str) -> list[Leak]:
    scan = prepared(text)
    detectors = find_private_keys, find_tokens, find_in_commands, find_passwords, find_assigned
    return [leak for find in detectors for leak in find(scan)]


def find_own(text: str, patterns: Mapping[str, str]) -> Iterator[Leak]:
    for name, pattern in patterns.items():
        for match in re.finditer(pattern, text):
            start, end = match.span()
            around = text[max(0, end - len(MARKER)) : start + len(MARKER)]
            if end > start and MARKER not in around and MARKER not in match[0]:
                yield Leak(verbatim(name), start, end)


def find_private_keys(scan: ScanText) -> Iterator[Leak]:
    text = scan.text
    if "PRIVATE KEY" in text:
        for header in regex(HEADER).finditer(text):
            end, body = header.end(), []
            while field := regex(FIELD).match(text, end, header.end() + 600):
                end = field.end()
            while row := regex(ROW).match(text, end):
                end = row.end()
                body.append(row[1])
            if sum(map(len, body)) >= SHORTEST_BODY and any(map(looks_random, body)):
                footer = regex(FOOTER).match(text, end)
                yield Leak(PRIVATE_KEY, header.start(), footer.end() if footer else end)
    if "Private-Lines:" in text:
        for block in regex(PUTTY).finditer(text):
            yield Leak(PRIVATE_KEY, *block.span())
