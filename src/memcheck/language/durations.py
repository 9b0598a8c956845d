"""A length of time in words."""

from datetime import timedelta

from memcheck.phrase import Phrase

_MINUTES = Phrase("{count} {count:minute|minutes}", "{count} 分钟")
_HOURS = Phrase("{count} {count:hour|hours}", "{count} 小时")
_DAYS = Phrase("{count} days", "{count} 天")


def duration(age: timedelta) -> Phrase:
    minutes = int(age.total_seconds() // 60)
    if minutes < 60:
        return _MINUTES(count=minutes)
    return _HOURS(count=minutes // 60) if age.days < 2 else _DAYS(count=age.days)
