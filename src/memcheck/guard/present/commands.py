"""What `guard` and `handoff` print, and a scan as JSON."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from memcheck.gate.draft import Draft
from memcheck.guard.assessment import Signal
from memcheck.guard.draft import Facts
from memcheck.guard.present.html import chart_lines, trend_json
from memcheck.guard.present.text import brief_lines, full_lines, suggested_actions, verdict_name
from memcheck.guard.record import PastScan
from memcheck.guard.scan import Scan
from memcheck.phrase import Phrase, verbatim
from memcheck.report.console import Console
from memcheck.report.json import finding_json, verdict_json
from memcheck.report.show import Line, Output
from memcheck.text.printable import shown_path

UNDER_MINIMUM = Phrase(
    "The score of {score} is under the minimum of {minimum}.", "得分 {score} 低于下限 {minimum}。"
)
PAGE_WRITTEN = Phrase("Wrote {path}.", "已写入 {path}。")
WRITTEN = Phrase(
    "Wrote the facts to {path}. Add what was decided and what comes next, then commit it.",
    "已把事实写入 {path}。请补上做过的决定和下一步，然后提交。",
)


def scan_shown(scan: Scan, min_score: int) -> Output:
    remarks = [UNDER_MINIMUM(score=scan.score, minimum=min_score)] if scan.score < min_score else []
    policy, notices = scan.verdict.policy, scan.verdict.notices
    return Output([policy], scan_json(scan), full_lines(scan), notices, remarks, in_rows=True)


def health_shown(
    scan: Scan, min_score: int, runs: Sequence[PastScan], html: Path | None, console: Console
) -> Output:
    chart = chart_lines(runs, console, sys.stdout.encoding or "ascii")
    lines: list[Line] = [*chart, "", *brief_lines(scan)]
    if html:
        lines.append(PAGE_WRITTEN(path=html))
    output = scan_shown(scan, min_score)
    return output._replace(data={**output.data, **trend_json(runs)}, lines=lines)


def handoff_shown(draft: Draft, facts: Facts, diff: Sequence[str], scan: Scan | None) -> Output:
    """Show the edit of a handoff, or, with the `scan` that followed it, what was written."""
    path = shown_path(draft.base.root / facts.path)
    data = {
        "path": verbatim(path),
        "written": bool(scan),
        "commits": len(facts.commits),
        "diff": "\n".join(diff),
    }
    if scan is None:
        return Output([draft.policy], data, ["\n".join(diff)])
    lines: list[Line] = [WRITTEN(path=path), scan.verdict, brief_lines(scan)[0]]
    return Output([draft.policy], data | scan_json(scan), lines, in_rows=True)


def scan_json(scan: Scan) -> dict[str, Any]:
    def shown(path: str) -> Phrase:
        return verbatim(scan.shown(path))

    data = {
        "score": scan.score,
        "max": scan.max,
        "parts": scan.parts._asdict(),
        "alert": scan.alert,
        "verdict": verdict_name(scan),
        **verdict_json(scan.verdict),
        "problems": [finding_json(found) for found in scan.problems],
        "actions": suggested_actions(scan),
        "handoff": None,
        "signals": {name: _signal_json(it) for name, it in scan.signals.items()},
        "indexes": [
            {"path": shown(path), "changed": changed.time.isoformat(timespec="seconds")}
            for path, changed in scan.indexes.items()
        ],
        "read_now": list(map(shown, scan.read_now)),
        "files": [
            {"path": shown(note.path), "bytes": note.size, "addendum": note.is_addendum}
            for notes in scan.folders.values()
            for note in notes
        ],
    }
    if scan.handoff and scan.changed:
        data["handoff"] = {
            "path": shown(scan.handoff),
            "changed": scan.changed.time.isoformat(timespec="seconds"),
            "age_hours": round(scan.age.total_seconds() / 3600, 2),
            "dated_by": "commit" if scan.changed.step else "mtime",
            "exact": scan.changed.exact,
        }
    if scan.deep:
        data["deep"] = {
            "orphans": list(map(shown, scan.deep.orphans)),
            "older_addenda": list(map(shown, scan.deep.older_addenda)),
            "events": [
                {"path": shown(entry.path), "line": entry.line, "text": verbatim(entry.text)}
                for entry in scan.deep.events
            ],
        }
    return data


def _signal_json(signal: Signal) -> dict[str, Any]:
    checks = [
        {"level": level, "evidence": evidence, "claimed": claimed, "actual": actual}
        for level, evidence, claimed, actual, *_ in signal.checks
    ]
    return {"level": signal.level, "checks": checks}
