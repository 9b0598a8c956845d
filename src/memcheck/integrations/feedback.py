"""Findings as text for an agent, within what a host takes from a hook."""

from collections.abc import Iterable

from memcheck.gate.verdict import Verdict, combined
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.text import finding_lines
from memcheck.store.budgets import units

# Claude Code takes 10,000 UTF-16 units, and replaces anything longer with a preview.
MAX_UNITS = 9_000

MORE = Phrase(
    "And {count} more. `memcheck check` on that folder lists them.",
    "另有 {count} 个问题。对该文件夹运行 `memcheck check` 可以全部列出。",
)
CHANGES = Phrase(
    "memcheck: the latest changes to memory left these problems. Mend each as its hint says, or "
    "tell the user why it should stay. You are told this once.",
    "memcheck：最近对记忆的改动留下了以下问题。请按提示逐一修复，或向用户说明为什么要保留。此提醒只出现一次。",
)


def format_findings(
    opening: Phrase, verdicts: Iterable[Verdict], console: Console, room: int
) -> str:
    """Return the findings as text, errors first, or "" if there are none."""
    verdicts = list(verdicts)
    for verdict in verdicts:
        console.adopt(verdict.policy)
    findings = sorted(combined(verdicts).findings, key=lambda found: found.severity != "error")
    if not findings:
        return ""
    parts = [console.render(opening)]
    for place, finding in enumerate(findings):
        part = "\n".join(finding_lines(finding, console))
        if units("\n\n".join([*parts, part])) > room:
            parts.append(console.render(MORE(count=len(findings) - place)))
            break
        parts.append(part)
    return "\n\n".join(parts)


def paragraphs(texts: Iterable[str]) -> str:
    """Return the texts that are not empty, cut at a line's end if they come to too much."""
    text = "\n\n".join(filter(None, texts))
    while units(text) > MAX_UNITS:
        text = text[:MAX_UNITS].rpartition("\n")[0] or text[: MAX_UNITS // 2]
    return text
