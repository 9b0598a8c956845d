"""Findings for a person or an agent to read."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence

from memcheck.gate.verdict import Verdict
from memcheck.phrase import Phrase, joined
from memcheck.report.console import Console
from memcheck.rules.base import Finding
from memcheck.rules.table import RULES

_COLOURS = {"error": "\x1b[31m", "warning": "\x1b[33m"}
# A report of more findings shows only the first few of each rule in full, and then their places.
_MOST_UNFOLDED, _IN_FULL, _MOST_PLACES = 10, 3, 10
_SEVERITIES = {"error": Phrase("error", "错误"), "warning": Phrase("warning", "警告")}

SEE_ALSO = Phrase("See also {places}.", "另见 {places}。")
FROM_COMMIT = Phrase("From commit {commit} by {author}.", "来自 {author} 的提交 {commit}。")
ERRORS = Phrase("{count} {count:error|errors}", "{count} 个错误")
WARNINGS = Phrase("{count} {count:warning|warnings}", "{count} 个警告")
IN_FILES = Phrase("{counts} in {files} {files:file|files}.", "{files} 个文件中有 {counts}。")
ALL_WELL = Phrase(
    "No findings in {files} {files:file|files} of {stores} {stores:store|stores}.",
    "{stores} 个记忆库的 {files} 个文件中没有发现问题。",
)
EXCUSED = Phrase("Excused: {counts}.", "已豁免：{counts}。")
EXCUSED_BY = Phrase("{count} by {kind}", "{kind} {count} 个")
COMMIT_STOPPED = Phrase(
    "The commit was stopped; nothing was changed.", "提交已被阻止，没有改动任何内容。"
)
PUSH_STOPPED = Phrase(
    "The push was stopped; nothing was changed.", "推送已被阻止，没有改动任何内容。"
)
OLD_DEBT = Phrase(
    "`memcheck fix` mends what it safely can. To accept the rest as old debt, run "
    "`memcheck baseline` (in git, commit its file).",
    "`memcheck fix` 会修复能安全修复的问题。"
    "要把其余问题记为旧账，请运行 `memcheck baseline`（在 git 中请提交生成的文件）。",
)
FOLDED = Phrase(
    "{count} more of {rule} (`--format json` has each in full):",
    "{rule} 还有 {count} 个（`--format json` 会逐个列出）：",
)
MORE_FILES = Phrase("and in {count} more {count:file|files}", "以及另外 {count} 个文件")
BY_RULE = Phrase("By rule: {counts}.", "按规则统计：{counts}。")
RULE_COUNT = Phrase("{rule} {count}", "{rule} {count} 个")


def text_lines(verdict: Verdict, console: Console, closing: Phrase | None = None) -> Iterator[str]:
    """Yield the findings and their summary, or nothing for a verdict with no findings."""
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    groups = _by_rule(verdict) if is_long(verdict) else [list(verdict.findings)]
    for group in groups:
        is_folded = is_long(verdict) and len(group) > _IN_FULL + 1
        for finding in group[:_IN_FULL] if is_folded else group:
            yield from finding_lines(finding, console, coloured)
            yield ""
        if is_folded:
            yield from _folded(group[_IN_FULL:], console)
            yield ""
    if is_long(verdict):
        counts = [RULE_COUNT(rule=group[0].rule, count=len(group)) for group in groups]
        yield console.render(BY_RULE(counts=counts))
    if verdict.findings:
        yield console.render(joined([summary(verdict), *filter(None, [closing])]))
    if verdict.advice:
        yield console.render(verdict.advice)


def is_long(verdict: Verdict) -> bool:
    return len(verdict.findings) > _MOST_UNFOLDED


def _by_rule(verdict: Verdict) -> list[list[Finding]]:
    """Return each rule's findings: leaks, then losses, other errors and warnings."""

    def urgency(finding: Finding) -> tuple[bool, ...]:
        rule, is_error = RULES[finding.rule], finding.severity == "error"
        is_leak = rule.guarded and rule.urgent
        return not rule.finds_secrets, not is_leak, not is_error, not rule.guarded, not rule.urgent

    groups = defaultdict(list)
    for finding in sorted(verdict.findings, key=urgency):
        groups[finding.rule].append(finding)
    return list(groups.values())


def _folded(findings: Sequence[Finding], console: Console) -> Iterator[str]:
    """Yield the places of one rule's findings, a file to a line. Every leak's is given."""
    rule, lines = RULES[findings[0].rule], defaultdict(list)
    for finding in findings:
        lines[finding.path].append(str(finding.line))
    most = None if rule.urgent else _MOST_PLACES
    yield console.render(FOLDED(count=len(findings), rule=rule.id))
    for path, numbers in list(lines.items())[:most]:
        cut = ",…" if most and len(numbers) > most else ""
        yield f"  {inert(console.clean(path))}:{','.join(numbers[:most])}{cut}"
    if most and len(lines) > most:
        yield "  " + console.render(MORE_FILES(count=len(lines) - most))


def finding_lines(finding: Finding, console: Console, coloured: bool = False) -> Iterator[str]:
    severity = console.render(_SEVERITIES[finding.severity])
    if coloured:
        severity = f"{_COLOURS[finding.severity]}{severity}\x1b[0m"
    place = f"{inert(console.clean(finding.path))}:{finding.line}:{finding.column}"
    yield f"{place}  {severity}  {finding.rule}"
    for phrase in details(finding):
        yield "  " + inert(console.render(phrase))


def details(finding: Finding) -> Iterator[Phrase]:
    yield finding.message
    if finding.related:
        yield SEE_ALSO(places=[f"{path}:{line}" for path, line in finding.related[:5]])
    if finding.commit and finding.commit.id:
        yield FROM_COMMIT(commit=finding.commit.id[:8], author=finding.commit.author)
    yield finding.hint


def summary(verdict: Verdict) -> Phrase:
    errors = len(verdict.errors)
    counted = ((ERRORS, errors), (WARNINGS, len(verdict.findings) - errors))
    if counts := [phrase(count=count) for phrase, count in counted if count]:
        outcome = IN_FILES(counts=counts, files=len({found.path for found in verdict.findings}))
    else:
        files = sum(len(store.files) for store in verdict.stores)
        outcome = ALL_WELL(files=files, stores=len(verdict.stores))
    excused = [
        EXCUSED_BY(count=count, kind=kind) for kind, count in sorted(verdict.excused.items())
    ]
    return joined([outcome, EXCUSED(counts=excused)]) if excused else outcome


def old_debt_advice(verdict: Verdict) -> Phrase | None:
    """Return advice on a whole tree's findings, or None if all are leaks or losses."""
    return None if all(RULES[finding.rule].urgent for finding in verdict.findings) else OLD_DEBT


def inert(text: str) -> str:
    """Return the text as one line that a CI runner will not take for a command."""
    text = text.replace("\n", "\\n").replace("##[", "## [")
    return re.sub(r"^(\s*):(?=:)", r"\1: ", text)
