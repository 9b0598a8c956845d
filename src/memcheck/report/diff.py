"""A draft as a diff that is safe to show."""

from collections.abc import Iterator
from difflib import unified_diff

from memcheck.gate.draft import Draft
from memcheck.gate.tracked import OR_ANYWAY, endangered, left_to_the_agent
from memcheck.leaks.leak import MARKER
from memcheck.phrase import Phrase
from memcheck.text.decode import decode
from memcheck.text.printable import printable, shown_path

# Apart from the marker that is written to files, so that a redaction shows as a change.
_HIDDEN = "(not shown)"


def diff_lines(draft: Draft, context: int = 3) -> Iterator[str]:
    for path, content in sorted(draft.edits.items()):
        name = draft.policy.redactor.shown(shown_path(draft.base.root / path))
        sides = (("a", draft.original(path)), ("b", content))
        old, new = (_shown(data or b"", draft) for _, data in sides)
        labels = ["/dev/null" if data is None else f"{side}/{name}" for side, data in sides]
        yield from unified_diff(old, new, labels[0], labels[1], n=context, lineterm="")


def offer_lines(draft: Draft) -> list[Phrase | str]:
    """Return why the edits were left to the agent, the edits, and how to have them made anyway."""
    if not endangered(draft):
        return []
    return [left_to_the_agent(draft), "\n".join(diff_lines(draft)), OR_ANYWAY]


def _shown(data: bytes, draft: Draft) -> list[str]:
    """Return a file's lines, redacted as a whole: one line of a key does not look secret."""
    text = decode(data).text.replace(MARKER, MARKER.upper())
    clean = draft.policy.redactor.without_leaks(text)
    return printable(clean.replace(MARKER, _HIDDEN).replace(MARKER.upper(), MARKER)).splitlines()
