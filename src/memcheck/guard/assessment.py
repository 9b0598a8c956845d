"""An audit as findings, and as the health score."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from memcheck.gate.engine import judge_audit
from memcheck.gate.verdict import Verdict, combined
from memcheck.handoff.audit import STALE, Audit
from memcheck.handoff.verify_commits import Agreement, Check
from memcheck.rules.base import Context, Finding
from memcheck.rules.table import RULES

GUARD_RULES = frozenset(rule.id for rule in RULES.values() if rule.audit)
# In the order in which the report gives them.
_ORDER = ("handoff-missing", "handoff-path", "handoff-count", "handoff-commit", "handoff-stale")
FRESH = timedelta(hours=6)
_COMPLETENESS = (40, 25, 10)


class Parts(NamedTuple):
    """The four parts of the score. `consistency` is None when it was not checked."""

    completeness: int
    continuity: int
    timeliness: int
    consistency: int | None

    @property
    def score(self) -> int:
        return sum(part or 0 for part in self)

    @property
    def max(self) -> int:
        return 85 if self.consistency is None else 100

    def less_for(self, excluded: Sequence[Finding]) -> "Parts":
        """Count a file that the host leaves out as two missing paths, and one at risk as one."""
        missing = sum(2 if found.severity == "error" else 1 for found in excluded)
        return self._replace(completeness=min(self.completeness, _COMPLETENESS[min(missing, 2)]))


BEST = Parts(40, 30, 15, 15)
NO_HANDOFF = Parts(40, 0, 5, 5)


class Signal(NamedTuple):
    """One of the three comparisons with git."""

    level: Agreement
    checks: Sequence[Check]


class Assessment(NamedTuple):
    parts: Parts
    missing_paths: int
    signals: Mapping[str, Signal]
    verdict: Verdict


def assess(audit: Audit, context: Context) -> Assessment:
    rules = [*_ORDER, *sorted(GUARD_RULES.difference(_ORDER))]
    verdicts = {rule: judge_audit(RULES[rule], audit, context) for rule in rules}
    found = {rule: verdict.findings for rule, verdict in verdicts.items()}
    hashes = _standing(audit.hashes, found["handoff-commit"])
    if len(found["handoff-commit"]) > 1:  # One wrong hash may be a slip, but not two.
        hashes = [check._replace(level="major") if check.fails else check for check in hashes]
        found["handoff-commit"] = [it._replace(is_gap=True) for it in found["handoff-commit"]]
    compared = {
        "counts": _standing(audit.counts, found["handoff-count"]),
        "hashes": hashes,
        "later_commits": _standing(audit.later_commits, found["handoff-stale"]),
    }
    signals, level = {}, None
    if audit.handoff and audit.handoff.repo:
        signals = {
            name: Signal(worst(it.level for it in checks), checks)
            for name, checks in compared.items()
        }
        level = worst(signal.level for signal in signals.values())
    missing_paths = len(found["handoff-path"])
    parts = parts_for(missing_paths, audit.age, level) if audit.handoff else NO_HANDOFF
    shown = [it for rule in rules if context.policy.levels.get(rule) != "off" for it in found[rule]]
    verdict = combined(verdicts.values())._replace(findings=shown)
    return Assessment(parts, missing_paths, signals, verdict)


def _standing(checks: Sequence[Check], findings: Sequence[Finding]) -> list[Check]:
    """Return the checks without those whose finding an exception took away."""
    places = {(finding.line, finding.column) for finding in findings}
    return [check for check in checks if not check.fails or (check.line, check.column) in places]


def parts_for(missing_paths: int, age: timedelta, level: Agreement) -> Parts:
    return Parts(
        completeness=_COMPLETENESS[min(missing_paths, 2)],
        continuity=30 if age <= STALE else 15,
        timeliness=15 if age <= FRESH else 10 if age <= STALE else 5,
        consistency={"match": 15, "minor": 10, "major": 5}[level] if level else None,
    )


def worst(levels: Iterable[Agreement]) -> Agreement:
    """Return the worst level. Unchecked may be worse than anything but a major difference."""
    order: tuple[Agreement, ...] = ("major", None, "minor", "match")
    return min(levels, key=order.index, default="match")
