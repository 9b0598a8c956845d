"""Findings as SARIF 2.1.0, for code scanning."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from memcheck.gate.verdict import Verdict
from memcheck.report.console import Console
from memcheck.report.pages import rule_page, rule_summary
from memcheck.report.text import details
from memcheck.rules.base import Finding
from memcheck.rules.table import RULES
from memcheck.version import VERSION


def sarif(verdict: Verdict, console: Console) -> dict[str, Any]:
    used = sorted({finding.rule for finding in verdict.findings})
    rules = [
        {
            "id": rule,
            "shortDescription": {"text": rule_summary(rule, console.language)},
            "fullDescription": {"text": rule_summary(rule, console.language)},
            "help": {"text": (page := rule_page(rule, console.language)), "markdown": page},
            "defaultConfiguration": {"level": RULES[rule].severity},
        }
        for rule in used
    ]
    run = {
        "tool": {"driver": {"name": "memcheck", "version": VERSION, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(found, used.index(found.rule), console) for found in verdict.findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _result(finding: Finding, rule_index: int, console: Console) -> dict[str, Any]:
    text = " ".join(map(console.render, details(finding)))
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.severity,
        # Brackets would make a link, and braces a placeholder.
        "message": {"text": text.translate({91: "\\[", 93: "\\]", 123: "{{", 125: "}}"})},
        "locations": [_location(console.clean(finding.path), finding.line, finding.column)],
        "relatedLocations": [
            {"id": number, **_location(console.clean(path), line, 1)}
            for number, (path, line) in enumerate(finding.related)
        ],
        # GitHub reads only the second.
        "partialFingerprints": dict.fromkeys(
            ("memcheck/v1", "primaryLocationLineHash"), finding.fingerprint
        ),
    }


def _location(path: str, line: int, column: int) -> dict[str, Any]:
    uri = Path(path).as_uri() if Path(path).is_absolute() else quote(path)
    region = {"startLine": line, "startColumn": column}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
