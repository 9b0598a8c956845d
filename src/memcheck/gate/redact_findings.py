"""Keeping a file's secrets out of the findings that quote it.

Reporters redact what they print, but a value known only by its label is not recognised once a
rule has quoted it without the label.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from memcheck.leaks.leak import MARKER
from memcheck.rules.base import Context, Finding


def without_echoes(
    findings: Iterable[Finding], context: Context, is_clean: Callable[[str], bool]
) -> Iterator[Finding]:
    """Yield the findings without their files' secrets. `is_clean` spares a file a second scan."""

    @cache
    def secrets_in(path: str) -> set[str]:
        if path not in context.tree.snapshot.files or is_clean(path):
            return set()
        text = context.tree.document(path).text
        leaks = context.policy.redactor.secrets_in(text)
        return {text[leak.start : leak.end] for leak in leaks}

    def scrub(finding: Finding, quoted: str) -> str:
        for path in (finding.path, *(place.path for place in finding.related[:1])):
            for value in secrets_in(path):
                quoted = quoted.replace(value, MARKER)
        return quoted

    for finding in findings:
        edit = partial(scrub, finding)
        yield finding._replace(message=finding.message.edited(edit), hint=finding.hint.edited(edit))
