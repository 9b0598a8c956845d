"""Findings as GitHub Actions annotations, and as a job summary."""

import re
from collections import defaultdict
from collections.abc import Iterator

from memcheck.gate.verdict import MESSAGE_PATH, Verdict
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.text import details, summary
from memcheck.rules.base import Finding

# GitHub drops a summary of over 1 MiB. The rest is room for what follows the findings.
_SUMMARY_BYTES = 900_000

COLUMNS = Phrase("| Where | Severity | Rule | Finding |", "| 位置 | 级别 | 规则 | 问题 |")
IN_THE_TREE = Phrase("Already in the repository", "仓库中已有")
LEFT_OUT = Phrase("{count} more are in the job's log.", "其余 {count} 个见作业日志。")


def annotations(verdict: Verdict, console: Console) -> Iterator[str]:
    for finding in verdict.findings:
        place = {"file": console.clean(finding.path), "line": finding.line, "col": finding.column}
        properties = {} if finding.path == MESSAGE_PATH else place
        properties["title"] = f"memcheck {finding.rule}"
        listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items())
        text = "\n".join(map(console.render, details(finding)))
        yield f"::{finding.severity} {listed}::{_data(text)}"


def annotation(severity: str, text: str) -> str:
    return f"::{severity} title=memcheck::{_data(text)}"


def _data(text: str) -> str:
    text = text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    return text.replace("##[", "## [")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def job_summary(verdict: Verdict, console: Console, closing: Phrase | None = None) -> str:
    """Return the job's Markdown, with the findings grouped by the author who brought them in."""
    lines = ["## memcheck", "", console.render(summary(verdict))]
    for remark in filter(None, (closing, *verdict.notices)):
        lines += [
            "",
            console.render(remark) if remark is closing else as_text(console.render(remark)),
        ]
    by_author = defaultdict(list)
    for finding in sorted(verdict.findings, key=lambda found: found.severity):
        author = finding.commit.author if finding.commit else console.render(IN_THE_TREE)
        by_author[console.clean(author)].append(finding)
    size, left = 0, len(verdict.findings)
    for author, findings in sorted(by_author.items()):
        lines += ["", f"### {as_text(author)} ({len(findings)})", "", console.render(COLUMNS)]
        lines.append("|---|---|---|---|")
        for finding in findings:
            lines.append(_row(finding, console))
            size, left = size + len(lines[-1].encode()), left - 1
            if size > _SUMMARY_BYTES:
                return "\n".join([*lines, "", console.render(LEFT_OUT(count=left)), ""])
    return "\n".join([*lines, ""])


def _row(finding: Finding, console: Console) -> str:
    place = as_text(f"{console.clean(finding.path)}:{finding.line}")
    text = "<br>".join(as_text(console.render(phrase)) for phrase in details(finding))
    return f"| {place} | {finding.severity} | `{finding.rule}` | {text} |"


def as_text(text: str) -> str:
    """Escape text so that Markdown makes no link, image, tag, mention or end of a cell of it."""
    text = " ".join(text.split()).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    return re.sub(r"@|:(?=//)|(?<=www)\.", "\\g<0>&#8203;", text)
