"""Putting a marker in the place of secrets and personal data."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from memcheck.fix.context import Fix, FixContext
from memcheck.leaks.leak import without_overlaps
from memcheck.leaks.redact import masked
from memcheck.phrase import Phrase

REDACTED = Phrase(
    "Replaced {count} {count:value|values} with a marker, and kept no copy. "
    "Rotate any key that was ever pushed.",
    "已把 {count} 处内容替换为标记，没有保留副本。曾经推送过的密钥请更换。",
)


def redact_leaks(context: FixContext) -> Iterator[Fix]:
    """Mask the leaks that `check` reports. What an exception or the baseline accepts stays."""
    for path, findings in context.faults("secret", "pii", accepted_too=False).items():
        document, redactor = context.tree.document(path), context.policy.redactor
        if document.problem:
            continue
        reported = {(finding.rule, finding.line) for finding in findings}
        starts = list(accumulate((len(line) + 1 for line in document.lines), initial=0))
        detected = {
            "secret": redactor.secrets_in(document.text),
            "pii": redactor.pii_in(document.text),
        }
        leaks = without_overlaps(
            leak
            for rule, found in detected.items()
            for leak in found
            if (rule, bisect_right(starts, leak.start)) in reported
        )
        if leaks:
            context.draft.write(path, masked(document.text, leaks))
            yield Fix(findings[0].rule, path, REDACTED(count=len(leaks)))
