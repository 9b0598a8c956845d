"""Inline exceptions: `<!-- memcheck: allow RULE -->` on or above a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memcheck.markdown.outline import without_code
from memcheck.store.document import Document

_COMMENT = r"(?i)<!--\s*+memcheck\s*+[:：]\s*+allow\s++([^>]{1,300}?)-->"


class Allowance(NamedTuple):
    """An inline exception. It covers its own line, and the next if it stands alone."""

    rule: str
    lines: tuple[int, ...]


def allowances(document: Document) -> Iterator[Allowance]:
    if "<!--" not in document.text:
        return
    for number, line in enumerate(document.lines, 1):
        if "<!--" in line and (comments := re.findall(_COMMENT, without_code(line))):
            alone = not re.sub(_COMMENT, "", line).strip()
            covered = (number, number + 1) if alone else (number,)
            for comment in comments:
                # A reason may follow the rules, after a colon, a dash or a bracket.
                named = re.split(r"[:：(（—]| -", comment, maxsplit=1)[0]
                for rule in re.findall(r"[a-z][a-z-]*", named.lower()):
                    yield Allowance(rule, covered)
