"""Where a sentence ends, in English and Chinese."""

import re

# A full stop after one of these, or after an initial, ends no sentence.
_ABBREVIATIONS = (
    "e.g", "i.e", "vs", "dr", "mr", "ms", "mrs", "a.m", "p.m",
    "jan", "feb", "mar", "apr", "aug", "sep", "oct", "nov", "dec",
)  # fmt: skip
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?i:{re.escape(word)})\.)" for word in _ABBREVIATIONS)
# Bold type may close after the mark. One that closes a quotation ends only the words quoted.
SENTENCE_END = (
    rf"\.(?=\.*+\**+(?:\s|$)){_NOT_ABBREVIATED}(?<!\b[A-Z]\.)\.*+\**+"
    r"|[!?](?:(?<=[^\x00-\x7f].)[!?]*+|[!?]*+\**+(?=\s|$|[^\x00-\x7f]))"
    r"|[。！？]++(?![”」）])"
)
_CLAUSE_END = rf"{SENTENCE_END}|;\**+(?=\s|$)|；"


def sentences(text: str) -> list[str]:
    """Return the sentences, each with its closing mark. A line's end is a sentence's end too."""
    broken = re.sub(SENTENCE_END, "\\g<0>\n", text, flags=re.ASCII)
    return [sentence for line in broken.split("\n") if (sentence := line.strip())]


def last_clause(text: str) -> str:
    """Return what follows the last sentence's end or semicolon in text that goes on after it."""
    # The NUL stands for what follows, so that a mark at the very end closes nothing.
    *closed, rest = re.split(_CLAUSE_END, text + "\0", flags=re.ASCII)
    return rest[:-1].lstrip() if closed else text


def first_clause(text: str) -> str:
    """Return what comes before the first sentence's end or semicolon."""
    return re.split(_CLAUSE_END, text, maxsplit=1, flags=re.ASCII)[0]
