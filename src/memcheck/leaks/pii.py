"""Personal data in a text: numbers, judged by check digits and context, and e-mail addresses."""

from collections.abc import Collection

from memcheck.leaks.addresses import find_addresses
from memcheck.leaks.leak import Leak, without_overlaps
from memcheck.leaks.scan_text import ScanText, regex

NUMBERS = r"[0-9][0-9 ().-]{4,}[0-9]"


def find_pii(text: str, allowed: Collection[str] = ()) -> list[Leak]:
    """Return all personal data, in order, but for the owner's `allowed` addresses and phones."""
    scan = ScanText(text)
    leaks = list(find_addresses(scan))
    for run in regex(NUMBERS).finditer(scan.text):
        if not _is_date_or_id(scan.text, *run.span()):
            from memcheck.leaks.numbers import find_numbers

            leaks += find_numbers(scan, *run.span())
    return [
        leak
        for leak in without_overlaps(leaks)
        if leak.severe or not any(_same(scan.text[leak.start : leak.end], own) for own in allowed)
    ]


def _is_date_or_id(text: str, start: int, end: int) -> bool:
    """Return whether digits are a date or lie in a hash, UUID or address, as nearly all do."""
    if end - start == 10 and text[start + 4] == text[start + 7] == "-":
        return True
    if text[start:end].isdigit() and end - start < 9 and not text[start - 1 : start].isupper():
        return end - start < 8 or text[start - 1 : start] in "/abcdef"
    return " " not in text[start:end] and (
        "a" <= text[start - 1 : start] <= "f" or "a" <= text[end : end + 1] <= "f"
    )


def _same(found: str, own: str) -> bool:
    own = ScanText(own).lowered.strip().removeprefix("mailto:")
    if "@" in found or "@" in own:
        return found.lower() == own
    # One of the two may have the country's code, and the other a trunk zero.
    shorter, longer = sorted((regex(r"\D").sub("", n).lstrip("0") for n in (found, own)), key=len)
    return len(shorter) >= 7 and longer.endswith(shorter) and len(longer) - len(shorter) <= 4
