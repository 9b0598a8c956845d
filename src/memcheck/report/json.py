"""Findings for a program to read. Keys may be added, never changed."""

from typing import Any

from memcheck.gate.verdict import Verdict
from memcheck.phrase import verbatim
from memcheck.rules.base import Finding


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "findings": [finding_json(finding) for finding in verdict.findings],
        "stores": [
            {"root": verbatim(store.root or "."), "kind": store.kind, "files": len(store.files)}
            for store in verdict.stores
        ],
        "excused": dict(verdict.excused),
        "notices": verdict.notices,
    }


def finding_json(finding: Finding) -> dict[str, Any]:
    data: dict[str, Any] = {
        "rule": finding.rule,
        "severity": finding.severity,
        "path": verbatim(finding.path),
        "line": finding.line,
        "column": finding.column,
        "message": finding.message,
        "hint": finding.hint,
        "fingerprint": finding.fingerprint,
        "related": [{"path": verbatim(path), "line": line} for path, line in finding.related],
    }
    if finding.commit and finding.commit.id:
        data |= {"commit": finding.commit.id, "author": verbatim(finding.commit.author)}
    return data
