"""Whether a number is well formed for its kind. Each takes upper-case text without separators."""

from datetime import date
from importlib import import_module

PROVINCES = (
    "11 12 13 14 15 21 22 23 31 32 33 34 35 36 37 41 42 43 44 45 46 50 51 52 53 54 61 62 63 64 65 "
    "71 81 82 83"
)
TAIWAN_LETTERS = "ABCDEFGHJKLMNPQRSTUVXYWZIO"


def card(digits: str) -> bool:
    """Return whether digits have a card network's length and prefix, and the Luhn digit."""
    lead = int(digits[:4])
    if len(digits) == 16:
        known = (
            4000 <= lead < 5600 or 2200 <= lead <= 2720 or 3528 <= lead <= 3589 or lead // 1000 == 6
        )
    else:
        starts = {14: ("30", "36", "38"), 15: ("34", "37")}.get(len(digits), ("62", "60", "95"))
        known = 14 <= len(digits) <= 19 and digits.startswith(starts)
    return known and _passes("luhn", digits)


def resident_id(number: str) -> bool:
    """Return whether it fits GB 11643: province, date of birth and MOD 11-2 check character."""
    try:
        born = date(int(number[6:10]), int(number[10:12]), int(number[12:14]))
    except ValueError:
        return False
    return (
        number[:2] in PROVINCES.split()
        and 1900 <= born.year < 2100
        and _passes("iso7064.mod_11_2", number)
    )


def taiwan_id(number: str) -> bool:
    digits = f"{TAIWAN_LETTERS.index(number[0]) + 10}{number[1:]}"
    weights = (1, 9, 8, 7, 6, 5, 4, 3, 2, 1, 1)
    return sum(int(digit) * weight for digit, weight in zip(digits, weights, strict=True)) % 10 == 0


def hong_kong_id(number: str) -> bool:
    values = [36, *(int(character, 36) for character in number)][-9:]
    return sum(value * (9 - place) for place, value in enumerate(values)) % 11 == 0


def iban(number: str) -> bool:
    return _passes("iban", number, check_country=False)


def ssn(digits: str) -> bool:
    return digits[:3] not in ("000", "666") and digits[3:5] != "00" and digits[5:] != "0000"


def _passes(scheme: str, number: str, **options: bool) -> bool:
    """Check digits with python-stdnum, whose slow import waits for the first likely number."""
    return bool(import_module(f"stdnum.{scheme}").is_valid(number, **options))
