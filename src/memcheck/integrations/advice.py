"""Adding to a verdict what `fix` can do about it. That takes a trial run, so it must be needed."""

from collections.abc import Iterable
from pathlib import Path

from memcheck.gate.verdict import Verdict
from memcheck.git.repo import Repo
from memcheck.report.text import is_long


def advised_on_disk(verdict: Verdict, paths: Iterable[Path]) -> Verdict:
    """Return the verdict, with how much `fix` can mend under these paths if its report is long."""
    if not is_long(verdict):
        return verdict
    from memcheck.fix.advice import with_advice

    return with_advice(verdict, paths)


def advised_when_staged(verdict: Verdict, repo: Repo) -> Verdict:
    """Return the verdict on a commit, with what `fix --staged` can mend if the commit is stopped."""
    # `fix` would pass a wiped index by giving its topics new pointers, without their old words.
    has_lost = any(finding.rule == "entry-loss" for finding in verdict.errors)
    if has_lost or not (verdict.errors or is_long(verdict)):
        return verdict
    from memcheck.fix.advice import with_staged_advice

    return with_staged_advice(verdict, repo)
