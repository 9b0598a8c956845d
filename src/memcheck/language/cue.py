"""A pattern over plain text: lower case, half-width and Simplified (see `Utterance.plain`)."""

import re
from functools import cached_property
from typing import Literal

# Where a clause starts, past the words that only join it to the last one.
CLAUSE = (
    r"(?:^|[,;:—–(] ?| - | (?=(?:and|but|so) ))"
    r"(?:(?:and|but|so|also|then|just|please|pls|plz|kindly|ok|okay|oh|no) ){0,4}"
)
ZH_CLAUSE = r"(?:^|[,;:—、 ])(?:所以|但是?|不过|而且|还有|然后|那么?|就|也|请你?|麻烦你?|你){0,4}"
# Text within one clause.
NEAR = r"[^,;:]"
DO_NOT = r"(?:don'?t|do not)"
CANNOT = r"(?:can'?t|can ?not)"
DEGREE = (
    r"(?:(?:\w+ly|much|very|do|just|also|still|quite|kind of|kinda|so|too|always|never|often"
    r"|far|rather|somewhat|pretty|a bit|tend to|try to|have always|have to|need to|must) ){0,3}"
)
I_DO = rf"\bi {DEGREE}"
I_AM = rf"\bi(?:'m|m| am) {DEGREE}"
I_HAVE = rf"\bi(?: {DEGREE}have(?: got)?|'ve got|'ve) "
_PUNCTUATION = r"[ .,!?;:。、~…()$€£¥-]"
MemoryType = Literal["user", "feedback", "project", "reference"]


class Cue:
    r"""Any of several patterns, in English and Chinese.

    `\w` and `\b` know only ASCII, so that a word ends where Han begins. `\W` is punctuation.
    """

    def __init__(self, *patterns: str) -> None:
        self.source = "|".join(patterns)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.source.replace(r"\W", _PUNCTUATION), re.ASCII)

    def __call__(self, plain: str) -> re.Match[str] | None:
        return self.pattern.search(plain)
