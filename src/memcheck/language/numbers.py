"""Numbers, and lengths of time, in words."""

from datetime import timedelta

from memcheck.phrase import Phrase
from memcheck.text.stop_words import listed

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ENGLISH_NUMBERS = {word: value for value, word in enumerate(_SMALL.split())}
ENGLISH_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
CHINESE_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九十")}
CHINESE_DIGITS |= {"两": 2, "兩": 2}
NUMBER_WORDS = ENGLISH_NUMBERS | CHINESE_DIGITS
# These count or rank too, but name no one value that is worth reading.
OTHER_NUMBERS = listed(
    "hundred thousand million billion dozen second third fourth fifth 百 千 万 亿 双 甲 乙 丙"
)
_MINUTES = Phrase("{count} {count:minute|minutes}", "{count} 分钟")
_HOURS = Phrase("{count} {count:hour|hours}", "{count} 小时")
_DAYS = Phrase("{count} days", "{count} 天")


def number_words(least: int, most: int) -> str:
    """Return a pattern's alternatives for the English numbers in a range."""
    return "|".join(word for word, value in ENGLISH_NUMBERS.items() if least <= value <= most)


def value_of(number: str) -> int:
    """Parse digits, an English number word or Chinese numerals below 100, or raise ValueError."""
    if number[0].isdecimal():
        return int(number.replace(",", ""))
    if number.lower() in NUMBER_WORDS:
        return NUMBER_WORDS[number.lower()]
    tens, ten, ones = number.partition("十")
    if not ten or not {tens or "一", ones or "零"} <= CHINESE_DIGITS.keys():
        raise ValueError(number)
    return 10 * CHINESE_DIGITS[tens or "一"] + CHINESE_DIGITS[ones or "零"]


def duration(age: timedelta) -> Phrase:
    minutes = int(age.total_seconds() // 60)
    if minutes < 60:
        return _MINUTES(count=minutes)
    return _HOURS(count=minutes // 60) if age.days < 2 else _DAYS(count=age.days)
