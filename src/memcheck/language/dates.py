"""Dates as people say them: "by Friday" for a day to come, and "on 4 March" for a past one."""

import calendar
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from memcheck.language.numbers import number_words, value_of
from memcheck.language.utterance import utterance_of

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
DAYS_AHEAD = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
DAYS_AHEAD |= {"昨天": -1, "今天": 0, "今晚": 0}
DAYS_AHEAD |= {"明天": 1, "明早": 1, "明晚": 1, "后天": 2, "大后天": 3}
STEPS = {"last": -1, "next": 1, "上": -1, "下": 1, "下下": 2, "明": 1, "去": -1}
MONTHS_IN = {"month": 1, "quarter": 3, "year": 12, "月": 1, "季度": 3, "季": 3, "年": 12}
# A day and month this far back is a date just past; further back, it means next year's.
RECENT_DAYS = 60
FRIDAY = 4

_WEEKDAY = "|".join(WEEKDAYS)
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_COUNT = rf"(?P<count>\d{{1,3}}|an?|{number_words(1, 12)})"
_SPAN = rf"{_COUNT} (?P<unit>day|week|month)s?"
_ZH = r"[\d一二两三四五六七八九十]{1,3}"
_ZH_WEEK = r"(?:周|星期|礼拜)"
_ZH_DAY = rf"(?P<day>{_ZH}) ?[日号]"
_ZH_YEAR = r"(?:(?P<year>\d{4}) ?年|(?P<step>[今明去])年)?(?:(?<=年) )?"
_ZH_UNIT = r"(?P<unit>天|周|星期|礼拜|(?<=个)月)"
_ANY_WEEKDAY = rf"(?:(?:{_WEEKDAY}),? )?"
_ANY_YEAR = r"(?:,? (?P<year>\d{4}))?"
_NTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)"
_END_OF = r"\b(?:the )?end of (?:the )?(?:(?P<step>this|next) )?"
_MONTH_END = r"(?:r?uary|ch|il|e|y|ust|t|(?:t?em|o)ber)?\b"
WRITTEN_DAY = re.compile(
    r"(?<![\d/])(?:(?P<year>20\d\d) ?[-/.年] ?)(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)(?!\d|\S*\.md)"
    r"|(?P<month2>\d\d?) ?月 ?(?P<day2>\d\d?)|(?<![\d-])(?P<month5>[01]\d)-(?P<day5>[0-3]\d)(?![\d-])"
    rf"|\b(?P<month3>{'|'.join(MONTHS)}){_MONTH_END} (?P<day3>\d\d?)(?!\d)"
    rf"|\b(?P<day4>\d\d?)(?:st|nd|rd|th)? (?P<month4>{'|'.join(MONTHS)}){_MONTH_END}"
    r"|(?P<today>\btoday\b|今[天日])|(?P<yesterday>\byesterday\b|昨[天日])",
    re.ASCII,
)
_RECURRING = re.compile(r"\b(?:every|each|always|never|usually|weekly)\b|每|从不|通常|一般|固定")

DateParts = dict[str, str]


class Dated(NamedTuple):
    """A time named in a text. `day` is None if it needs no writing out, or is no one day."""

    start: int
    end: int
    day: date | None


def _number(word: str) -> int:
    return {"a": 1, "an": 1, "日": 7, "天": 7}.get(word) or value_of(word)


def _in_month(today: date, months_ahead: int, day: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + months_ahead, 12)
    return date(year, month + 1, min(day, calendar.monthrange(year, month + 1)[1]))


def _near_day(parts: DateParts, today: date) -> date:
    return today + timedelta(DAYS_AHEAD[parts["day"]])


def _weekday(parts: DateParts, today: date) -> date:
    """Return a weekday's date: "next Friday" is next week's, and a bare one the first to come.

    Weeks start on Monday.
    """
    name, step = parts.get("day", WEEKDAYS[FRIDAY]), parts.get("step", "")
    ahead = (WEEKDAYS.index(name) if name in WEEKDAYS else _number(name) - 1) - today.weekday()
    if step == "last":
        return today - timedelta(-ahead % 7 or 7)
    if step in ("本", "这"):
        return today + timedelta(ahead)
    return today + timedelta(ahead + 7 * STEPS[step] if step in STEPS else ahead % 7)


def _after_span(parts: DateParts, today: date) -> date:
    count, unit = _number(parts["count"]), parts["unit"]
    if unit in MONTHS_IN:
        return _in_month(today, count, today.day)
    return today + timedelta(count if unit in ("day", "天") else count * 7)


def _end_of_period(parts: DateParts, today: date) -> date:
    length = MONTHS_IN[parts.get("unit", "month")]
    step = STEPS.get(parts.get("step", ""), 0)
    return _in_month(today, -today.month % length + length * step, 31)


def _day_of_month(parts: DateParts, today: date) -> date:
    day = _number(parts["day"])
    ahead = STEPS.get(parts["step"], 0) if "step" in parts else int(day < today.day)
    return _in_month(today, ahead, 1).replace(day=day)


def _day_and_month(parts: DateParts, today: date) -> date:
    name = parts["month"][:3]
    month = MONTHS.index(name) + 1 if name in MONTHS else _number(name)
    first = date(int(parts.get("year", today.year + STEPS.get(parts.get("step", ""), 0))), month, 1)
    if not parts.keys() & {"year", "step"} and (today - _in_month(first, 0, 31)).days > RECENT_DAYS:
        first = first.replace(year=first.year + 1)
    return first.replace(day=_number(parts["day"])) if "day" in parts else _in_month(first, 0, 31)


# Where two overlap, the earlier row wins. A row with no function is not worked out to a day.
_FORMS: list[tuple[str, Callable[[DateParts, date], date] | None]] = [
    (rf"{_ANY_WEEKDAY}\d{{4}}[-/]\d\d?[-/]\d\d?", None),
    (rf"\b{_ANY_WEEKDAY}{_MONTH}\.? {_NTH}?\b{_ANY_YEAR}", _day_and_month),
    (rf"\b{_ANY_WEEKDAY}(?:the )?{_NTH}? (?:of )?{_MONTH}{_ANY_YEAR}", _day_and_month),
    (rf"\bend of {_MONTH}(?: (?P<year>\d{{4}}))?", _day_and_month),
    (rf"{_ZH_YEAR}(?P<month>{_ZH}) ?月 ?(?:{_ZH_DAY}|份?[底末])", _day_and_month),
    (rf"\b(?:{_SPAN} from (?:now|today))", _after_span),
    (rf"(?:(?<=\bin )|(?<=within )|\bthe next ){_SPAN}\b", _after_span),
    (rf"(?<![每第\d])(?P<count>{_ZH}) ?个?{_ZH_UNIT}(?:[之以]?后|(?=[之以]?内))", _after_span),
    (rf"{_END_OF}(?P<unit>month|quarter|year)\b", _end_of_period),
    (
        r"(?<!每)(?<!每个)(?P<step>下下|[本这下上今明])?个?(?P<unit>月|季度?|年)[底末]",
        _end_of_period,
    ),
    (rf"{_END_OF}week\b", _weekday),
    (rf"\b(?P<day>{_WEEKDAY}),? (?:of )?(?P<step>this|next) week\b", _weekday),
    (rf"\b(?P<step>this|next) week,? (?:on )?(?P<day>{_WEEKDAY})\b", _weekday),
    (rf"\b(?:the ){_NTH} of (?P<step>this|next) month\b", _day_of_month),
    (
        rf"(?:(?:{_WEEKDAY}),? |(?<=\b(?:by|on|is|to) )|(?<=until )|(?<=before ))"
        rf"the {_NTH}\b(?! of| \w+ \w+ of)",
        _day_of_month,
    ),
    (
        r"(?<!every )(?<!each )(?<!black )(?<!cyber )"
        rf"\b(?:(?P<step>this|next|last) )?(?P<day>{_WEEKDAY})\b(?!'s)",
        _weekday,
    ),
    (
        rf"(?<![每逢])(?<!每个)(?:(?P<step>下下|[本这下上])个?)?{_ZH_WEEK}"
        r"(?P<day>[一二三四五六日天1-7])(?![次遍起下直定般样些])(?(step)|(?![都不]|一律))",
        _weekday,
    ),
    (rf"(?P<step>[本这下])个?月 ?{_ZH_DAY}", _day_of_month),
    (rf"(?<![月\d十])(?<!月 ){_ZH_DAY}(?=[之以]?[前后]|起|上线|发布|截止)", _day_of_month),
    (r"\b(?:the )?(?P<day>day after tomorrow)", _near_day),
    (r"\b(?P<day>tomorrow|today|tonight|yesterday)\b", _near_day),
    (r"(?P<day>大后天|(?<![以之然最])后天|[昨今明]天|[今明]晚|明早)", _near_day),
    (r"\b(?:next|this) (?:week|month|quarter|year|sprint)\b|\bq[1-4]\b|\b\d\d?/\d\d?\b", None),
    (rf"\b(?:in|by|until|till|before|after|through|from|for|to|mid|early|late)[ -]{_MONTH}", None),
    (
        rf"[本这下]个?(?:{_ZH_WEEK}|月|季度)|{_ZH} ?月|明年|春节|国庆|元旦|五一|双十一|[年节]前",
        None,
    ),
]


def dates_in(plain: str, today: date) -> Iterator[Dated]:
    taken: set[int] = set()
    for pattern, resolve in _FORMS:
        for match in re.finditer(pattern, plain, re.ASCII):
            if taken.isdisjoint(places := range(*match.span())):
                taken.update(places)
                parts = {name: part for name, part in match.groupdict().items() if part}
                with suppress(ValueError, OverflowError):  # February the 30th
                    yield Dated(*match.span(), resolve(parts, today) if resolve else None)


def days_named(text: str, today: date) -> list[Dated]:
    """Return the single days that a text names in other words than their date, in order."""
    plain = utterance_of(text).plain
    return [
        dated
        for dated in sorted(dates_in(plain, today))
        if dated.day
        and str(dated.day) not in text
        and not _RECURRING.search(re.split("[,;.。]", plain[: dated.start])[-1])
    ]


def with_dates(text: str, today: date) -> str:
    """Return the text with the date in place of each day that it names."""
    for start, end, day in reversed(days_named(text, today)):
        text = f"{text[:start]}{day}{text[end:]}"
    return text


def past_days_in(text: str, written: date) -> list[date]:
    """Return the days that folded text names. One without a year is the last before `written`."""
    days = []
    for found in WRITTEN_DAY.finditer(text):
        parts = {name.rstrip("2345"): value for name, value in found.groupdict().items() if value}
        if "month" not in parts:
            days.append(written - timedelta(days=1 if "yesterday" in parts else 0))
            continue
        month = MONTHS.index(parts["month"]) + 1 if parts["month"] in MONTHS else parts["month"]
        is_last_year = int(month) > written.month + 1
        year = parts.get("year") or (written.year - 1 if is_last_year else written.year)
        with suppress(ValueError):
            days.append(date(int(year), int(month), int(parts["day"])))
    return days
