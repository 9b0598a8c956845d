from datetime import date

import pytest

from memcheck.language.dates import with_dates

TUESDAY = date(2026, 8, 18)


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("by Friday", "by 2026-08-21"),
        ("by Monday", "by 2026-08-24"),
        ("until next Friday", "until 2026-08-28"),
        ("Thursday next week", "2026-08-27"),
        ("since last Friday", "since 2026-08-14"),
        ("the day after tomorrow", "2026-08-20"),
        ("two weeks from today", "2026-09-01"),
        ("within 10 days", "within 2026-08-28"),
        ("by the end of next month", "by 2026-09-30"),
        ("the end of the quarter", "2026-09-30"),
        ("the end of the year", "2026-12-31"),
        ("by end of week", "by 2026-08-21"),
        ("on Friday, March 5th", "on 2027-03-05"),
        ("on 1 August", "on 2026-08-01"),
        ("by the 3rd", "by 2026-09-03"),
        ("周五前", "2026-08-21前"),
        ("下週三之前", "2026-08-26之前"),
        ("下下个星期日", "2026-09-06"),
        ("本月底", "2026-08-31"),
        ("明年三月十五号", "2027-03-15"),
        ("定在 ９ 月 ２０ 日", "定在 2026-09-20"),
        ("下个月10号", "2026-09-10"),
        ("两周后", "2026-09-01"),
        ("后天", "2026-08-20"),
    ],
)
def test_a_day_is_written_out(said, written):
    assert with_dates(said, TUESDAY) == written


@pytest.mark.parametrize(
    "said",
    [
        "every Friday",
        "never deploy on Friday",
        "on Fridays",
        "the Black Friday sale",
        "Friday 2026-09-04",
        "February 30",
        "next month",
        'the "Monday" column',
        "每周五",
        "周五不部署",
        "一周三次",
        "每个月底",
        "以后天天跑",
    ],
)
def test_what_names_no_single_day_is_left(said):
    assert with_dates(said, TUESDAY) == said
