"""Machine-made credentials: each long random word is judged by its format, then by its label."""

from collections.abc import Iterator
from functools import cache, lru_cache

from memcheck.leaks.labels import kind_by_label, listed_as_keys, opens_nothing
from memcheck.leaks.leak import Leak
from memcheck.leaks.scan_text import ScanText, Span, regex
from memcheck.leaks.second_engine import ask_detect_secrets
from memcheck.leaks.shapes import is_stand_in, looks_random
from memcheck.phrase import Phrase

BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
ALPHABET = (BASE62 + "_-+/.~%").encode()
MASK = bytes(b"x"[0] if byte in ALPHABET else b" "[0] for byte in range(256))
SHORTEST = b"x" * 16
# Further into one word it is encoded data, in which any short prefix turns up by chance.
DEEPEST = 300
LONGEST = 16_384
IN_SLUGS = ("key-", "app-", "pa-", "ms-", "fc-")
PADDING = r"=(?:=|[0-9A-F]{8})?"  # Atlassian puts a checksum after it
GLUED = r"(?i:(?:api)?key|token|secret)(?=[A-Za-z0-9]{16})"  # a label, in Chinese without spaces
SLUG = r"[a-z]{1,15}(?:[-_./]++[a-z]{1,15})*"


def find_tokens(scan: ScanText, *, by_label: bool = True) -> Iterator[Leak]:
    """Yield the machine-made credentials, the best-named first."""
    words = list(_random_words(scan.text))
    if not words:
        return
    yield from (leak for leak in _framed(scan) if not opens_nothing(scan, leak.start, leak.end))
    listed = listed_as_keys(scan)
    for start, end in words:
        word = scan.text[start:end]
        if opens_nothing(scan, start, end):
            continue
        if known := _known(scan, start, word):
            yield from known
            continue
        kind = kind_by_label(scan, start, end, listed=start in listed) if by_label else None
        if kind and _is_real(scan, start, end):
            padding = scan.text[end : end + 2]
            yield Leak(kind, start, end + len(padding) - len(padding.lstrip("=")))
        else:
            yield from _second_opinion(scan, start, end)


def _random_words(text: str) -> Iterator[Span]:
    mask = text.encode("ascii", "replace").translate(MASK) + b" "
    end = 0
    while (start := mask.find(SHORTEST, end)) >= 0:
        end = mask.find(b" ", start)
        if text[start - 1 : start + 1] in ("\\n", "\\r", "\\t"):
            start += 1
        elif not text[start - 1 : start].isascii() and (glued := regex(GLUED).match(text, start)):
            start = glued.end()
        word = text[start:end].lstrip(".")
        start = end - len(word)
        word = word.rstrip(".")
        for mark in ("~~", "_", "_"):  # Markdown's strike-through and emphasis
            if word.startswith(mark) and word.endswith(mark):
                start, word = start + len(mark), word[len(mark) : -len(mark)]
        head = word.lstrip("-_~")[:DEEPEST]
        if len(word) < len(SHORTEST) or regex(SLUG).fullmatch(head):
            continue
        if looks_random(head, has_known_prefix=True):
            yield start, start + len(word)


def _framed(scan: ScanText) -> Iterator[Leak]:
    from memcheck.leaks.formats import FRAMED

    for row in FRAMED:
        for start, end in scan.lines_with([row.cue]) if row.cue in scan.lowered else ():
            for match in regex(row.pattern).finditer(scan.text, start, end):
                if looks_random(match[1], has_known_prefix=True) and not is_stand_in(
                    match[1].rpartition(":")[2]
                ):
                    yield Leak(row.kind, *match.span(1))


def _known(scan: ScanText, start: int, word: str) -> list[Leak]:
    if not word.strip("0123456789abcdef-") and word[2] != "-":
        return []  # a hash or a UUID, by far the commonest
    if word.isalnum() and word[:2] not in _by_initials():
        return []
    padding = regex(PADDING).match(scan.text, start + len(word))
    padded = word + padding[0] if padding else word
    return [
        Leak(kind, start + begin, start + end)
        for kind, begin, end in _formats_in(padded[:LONGEST])
        if not _is_cut_short(scan, start + begin, start + end)
    ]


@lru_cache(maxsize=256)
def _formats_in(word: str) -> list[tuple[Phrase, int, int]]:
    from memcheck.leaks.formats import SHAPED

    found = list(_prefixed(word))
    for row in () if found else SHAPED:
        if row.cue in word:
            match = regex(rf"(?:^|/){row.pattern}(?![A-Za-z0-9])").search(word, 0, DEEPEST)
            if match and looks_random(match[1]) and not is_stand_in(match[1]):
                return [(row.kind, *match.span(1))]
    return found


def _prefixed(word: str) -> Iterator[tuple[Phrase, int, int]]:
    from memcheck.leaks.formats import PREFIXED, key_of

    end = 0
    # After a percent escape, a separator, or nothing. A plus shows base64, with slashes anywhere.
    head = word[:DEEPEST].partition("+")[0]
    for start in (mark.end() for mark in regex(r"^[-_~]*+|%[0-9A-F]{2}|[-_./]").finditer(head)):
        for prefix, number in _by_initials().get(word[start : start + 2], ()):
            if start < end or not word.startswith(prefix, start):
                continue
            row = PREFIXED[number]
            # A short prefix in the middle of a slug or of a document's id is chance.
            if start and len(prefix) < 5 and word[:start].strip("-_~") and not _apart(word, start):
                continue
            body = regex(row.body + "(?![A-Za-z0-9])").match(word, start + len(prefix))
            if body and (
                (row.crc32 and _has_crc32(body[0]))
                or (looks_random(body[0], has_known_prefix=True) and not is_stand_in(body[0]))
            ):
                end = body.end()
                yield key_of(row.issuer, row.chinese), start, end


def _apart(word: str, start: int) -> bool:
    """Return whether a short prefix inside a longer word starts a token all the same."""
    if word[start - 1] == "/" or word.startswith(("AKIA", "AIza", "LTAI", "AKID"), start):
        return True
    is_common = word[start : start + 4].isalnum() or word.startswith(IN_SLUGS, start)
    return not is_common and not looks_random(word[:start].rpartition("/")[2])


@cache
def _by_initials() -> dict[str, list[tuple[str, int]]]:
    from memcheck.leaks.formats import PREFIXED

    rows: dict[str, list[tuple[str, int]]] = {}
    for number, row in enumerate(PREFIXED):
        for prefix in row.prefixes.split():
            rows.setdefault(prefix[:2], []).append((prefix, number))
    return rows


def _has_crc32(body: str) -> bool:
    """Return whether a token's checksum proves it real. A wrong one may only be mistyped."""
    from zlib import crc32

    checksum = crc32(body[:-6].encode())
    return body[-6:] == "".join(BASE62[checksum // 62**place % 62] for place in range(5, -1, -1))


def _is_cut_short(scan: ScanText, start: int, end: int) -> bool:
    return end - start < 36 and scan.text.startswith(("...", "…", "***", "•"), end)


def _is_real(scan: ScanText, start: int, end: int) -> bool:
    word = scan.text[start:end]
    return looks_random(word.lstrip("-_~")[:DEEPEST]) and not (
        "..." in word or is_stand_in(word) or scan.text.startswith(("...", "…", "***"), end)
    )


def _second_opinion(scan: ScanText, start: int, end: int) -> Iterator[Leak]:
    if not looks_random(scan.text[start:end].lstrip("-_~")[:DEEPEST]):
        return
    for leak in ask_detect_secrets(scan, start, end):
        if _is_real(scan, leak.start, leak.end):
            yield leak
