"""Telling an old leak from a new one, against a history that holds neither's value."""

from collections import Counter
from collections.abc import Iterable

from memcheck.gate.private_history import snapshot_at
from memcheck.gate.verdict import Verdict
from memcheck.leaks.leak import MARKER
from memcheck.rules.finding import Finding
from memcheck.snapshot.base import link_target
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.text.decode import decode


def without_old_leaks(verdict: Verdict, disk: DiskSnapshot, record: int) -> Verdict:
    """Drop a file's leaks if each line that has one read the same, redacted, in that record."""
    leaking = {found.path for found in verdict.findings if _is_redacted_in_history(found)}
    if not leaking:
        return verdict
    then = snapshot_at(disk, record)
    gone = then.files.keys() - disk.files.keys()

    def is_old(path: str) -> bool:
        now = _marked_lines(
            [verdict.policy.redactor.cleaned_file(disk.read(link_target(disk, path)))]
        )
        sources = [path] if path in then.files else gone  # A new file may be a renamed one.
        before = _marked_lines(then.read(link_target(then, source)) for source in sources)
        return bool(now) and now <= before

    old = set(filter(is_old, leaking))
    return verdict._replace(
        findings=[f for f in verdict.findings if not (f.path in old and _is_redacted_in_history(f))]
    )


def _is_redacted_in_history(found: Finding) -> bool:
    return found.rule == "secret" or (found.rule == "pii" and not found.warning_only)


def _marked_lines(contents: Iterable[bytes]) -> Counter[str]:
    lines = (line for data in contents for line in decode(data).text.split("\n"))
    return Counter(line.strip() for line in lines if MARKER in line)
