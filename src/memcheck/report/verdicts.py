"""Printing a verdict in the format that was asked for."""

from memcheck.gate.verdict import Verdict
from memcheck.phrase import Phrase
from memcheck.report.console import Console

FORMATS = ("text", "json", "github", "sarif")


def report(
    verdict: Verdict, console: Console, *, strict: bool = False, on_failure: Phrase | None = None
) -> int:
    """Print the verdict and return the exit status. As text, a pass prints nothing."""
    console.adopt(verdict.policy)
    failed = verdict.fails(strict)
    for notice in verdict.notices:
        console.warn(notice)
    if console.format == "json":
        from memcheck.report.json import verdict_json

        console.json(verdict_json(verdict))
    elif console.format == "sarif":
        from memcheck.report.sarif import sarif

        console.json(sarif(verdict, console))
    elif verdict.findings:
        _print_lines(verdict, console, on_failure if failed else None)
    return int(failed)


def _print_lines(verdict: Verdict, console: Console, closing: Phrase | None) -> None:
    from memcheck.report.text import summary, text_lines

    if console.format == "github":
        from memcheck.report.github import annotations

        lines = [*annotations(verdict, console), console.render(summary(verdict))]
        lines += [console.render(closing)] if closing else []
    else:
        lines = list(text_lines(verdict, console, closing))
    console.write("\n".join(lines))
