"""memcheck rules."""

from pathlib import Path

import click

from memcheck.cli.options import reporting
from memcheck.gate.config import read_policy
from memcheck.report.console import Console
from memcheck.report.pages import rule_summary
from memcheck.report.show import Output, show
from memcheck.rules.table import RULES
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.locate import policy_folder


@click.command("rules")
@reporting()
def command(console: Console) -> None:
    """List the rules, with the severity that each has here.

    \b
    Example:
      memcheck rules --format json
    """
    levels = read_policy(DiskSnapshot(policy_folder(Path.cwd()) or Path.cwd(), only=())).levels
    rows = [
        {
            "id": rule.id,
            "severity": levels.get(rule.id, rule.severity),
            "default": rule.severity,
            "summary": rule_summary(rule.id, console.language),
        }
        for rule in RULES.values()
    ]
    lines = ["{id:<20}{severity:<9}{summary}".format(**row) for row in rows]
    show(Output([], {"rules": rows}, lines), console)
