"""A scan as JSON."""

from typing import Any

from memcheck.guard.assessment import Signal
from memcheck.guard.present.text import suggested_actions, verdict_name
from memcheck.guard.scan import Scan
from memcheck.phrase import Phrase, verbatim
from memcheck.report.json import finding_json, verdict_json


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
            for folder in scan.folders
            for note in folder.notes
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
