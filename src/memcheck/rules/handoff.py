"""handoff-path, handoff-commit and handoff-count.

Their readers are large, so they are imported only once there is a handoff to read.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from memcheck.rules.base import Context
from memcheck.rules.finding import Finding
from memcheck.store.document import Document

if TYPE_CHECKING:
    from memcheck.handoff.versions import Handoff


def paths(document: Document, context: Context) -> Iterator[Finding]:
    if handoff := _judged(document, context):
        from memcheck.handoff.verify_paths import missing_paths

        yield from missing_paths(handoff)


def commits(document: Document, context: Context) -> Iterator[Finding]:
    if handoff := _judged(document, context):
        from memcheck.handoff.verify_commits import check_hashes

        yield from (check.finding for check in check_hashes(handoff) if check.finding)


def counts(document: Document, context: Context) -> Iterator[Finding]:
    if handoff := _judged(document, context):
        from memcheck.handoff.verify_commits import check_counts

        yield from (check.finding for check in check_counts(handoff) if check.finding)


def _judged(document: Document, context: Context) -> "Handoff | None":
    """On a whole tree only the current handoff is judged: the others were true in their day."""
    from memcheck.handoff.versions import handoffs_of
    from memcheck.store.roles import is_archived

    handoffs = handoffs_of(context)
    if context.focus is None:
        return handoffs.open(document.path) if document.path in handoffs.current else None
    return None if is_archived(document.path) else handoffs.open(document.path)
