"""What a statement is about, once its cues and the words that fit anything are taken out."""

import re
from functools import lru_cache

from memcheck.language.cues.cue import Cue
from memcheck.text.chinese import has_han
from memcheck.text.stop_words import STOP_WORDS
from memcheck.text.tokens import stem

NO_SUBJECT = Cue(
    r"<standing>|<usually>|<for-now>|<forbid>|<must>|<want>|<steer>|<taste>|<degree>|<chose>|<change>"
    r"|<pointing>|<pronoun>|<remember>|<done>|<learnt>|<light>|let's",
    yes="from now on | 必须 | something",
    no="invoices | 报价",
)
_PRONOUN = Cue(
    r"(?!that (?:\w+ )+\w|it(?: is|'s)? \w+ to\b|it (?:when|if)\b)<pronoun>(?! ?<whole>)",
    r"(?:^|[按照用把])<pointing>(?! ?<whole>)|^s?he\b",
    yes="sort it out | 按这样发",
    no="i find it hard to read | 这个项目",
)
# A pronoun can lean on what its own sentence has named, if that is as much as this.
_NAMED = 2


@lru_cache(maxsize=4096)  # Each statement is held against all the later ones.
def subject_words(plain: str) -> tuple[str, ...]:
    """Return the stems of English words, and the runs of Chinese, that say what it is about."""
    left = re.findall(r"§+|¤+|[^\W_a-z\d]+|[a-z\d][a-z\d+#]*", NO_SUBJECT.pattern.sub(" ", plain))
    return tuple(word if has_han(word) else stem(word) for word in left if word not in STOP_WORDS)


def substance(plain: str) -> float:
    """Count the words that say what it is about. A Chinese one has about two characters."""
    return sum(len(word) / 2 if has_han(word) else 1 for word in subject_words(plain))


def dangles(plain: str) -> bool:
    """Return whether it has an "it" that stands for something outside the sentence."""
    pronoun = _PRONOUN(plain)
    return pronoun is not None and substance(plain[: pronoun.start()]) < _NAMED


def shared_words(one: str, other: str) -> float:
    """Count the words that say what one statement is about, and that the other has too."""
    theirs, shared = subject_words(other), 0.0
    for word in subject_words(one):
        pairs = [at for at in range(len(word) - 1) if has_han(word) and word[at : at + 2] in other]
        shared += len({*pairs, *(at + 1 for at in pairs)}) / 2 if has_han(word) else word in theirs
    return shared


def shares_subject(earlier: str, later: str) -> bool:
    """Return whether the later statement names at least half of what the earlier one is about."""
    return shared_words(earlier, later) >= max(1, substance(earlier) / 2)
