"""Findings for a program to read. Keys may be added, never changed."""

from typing import Any

from memcheck.gate.verdict import Verdict
from memcheck.phrase import verbatim
from memcheck.rules.base import Finding
from memcheck.store.discovery import Store


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "findings": [finding_json(finding) for finding in verdict.findings],
        "stores": [store_json(store) | {"files": len(store.files)} for store in verdict.stores],
        "excused": dict(verdict.excused),
        "notices": verdict.notices,
    }


def store_json(store: Store) -> dict[str, Any]:
    """Return where a store is and whose. A shared store is no one host's."""
    host = None if store.kind == "shared" else store.host.id
    return {"root": verbatim(store.root or "."), "kind": store.kind, "host": host}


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
