"""Finding an edit's old text as loosely as hosts do: a model mistypes quotes, dashes and spaces."""

import unicodedata

_PLAIN = str.maketrans("‘’‚‛“”„‟‐‑‒–—―−", "''''\"\"\"\"-------")


def folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKD", text).translate(_PLAIN).split())


def as_written(old: str, text: str) -> str | None:
    """Return the part of a text that an edit means by `old`, or None if there is none."""
    if old in text:
        return old
    pieces, wanted = list(map(folded, text)), folded(old)
    places = [at for at, piece in enumerate(pieces) for _ in piece]
    if not wanted or (start := "".join(pieces).find(wanted)) < 0:
        return None
    lead, trail = len(old) - len(old.lstrip()), len(old) - len(old.rstrip())
    first, end = places[start], places[start + len(wanted) - 1] + 1
    # White space at its ends is a part of it, as far as the text has it too.
    first -= lead if text[max(first - lead, 0) : first] == old[:lead] else 0
    return text[first : end + trail if text[end:].startswith(old[len(old) - trail :]) else end]
