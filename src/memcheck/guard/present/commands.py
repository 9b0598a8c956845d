"""What `guard` and `handoff` print."""

import sys
from collections.abc import Sequence
from pathlib import Path

from memcheck.gate.draft import Draft
from memcheck.guard.draft import Facts
from memcheck.guard.present.json import scan_json
from memcheck.guard.present.text import brief_lines, full_lines
from memcheck.guard.record import PastScan
from memcheck.guard.scan import Scan
from memcheck.phrase import Phrase, verbatim
from memcheck.report.console import Console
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
    return Output(
        [scan.verdict.policy],
        scan_json(scan),
        full_lines(scan),
        scan.verdict.notices,
        remarks,
        in_rows=True,
    )


def health_shown(
    scan: Scan, min_score: int, runs: Sequence[PastScan], html: Path | None, console: Console
) -> Output:
    from memcheck.guard.present.trend import chart_lines, trend_json

    lines: list[Line] = [
        *chart_lines(runs, console, sys.stdout.encoding or "ascii"),
        "",
        *brief_lines(scan),
    ]
    if html:
        lines.append(PAGE_WRITTEN(path=html))
    return scan_shown(scan, min_score)._replace(
        data=scan_json(scan) | trend_json(runs), lines=lines
    )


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
