"""memcheck rules and memcheck explain."""

from pathlib import Path

import click

from memcheck.cli.options import reporting
from memcheck.gate.config import read_policy, require_known
from memcheck.report.console import Console
from memcheck.report.pages import rule_page, rule_summary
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


def _rule_ids(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    return [rule for rule in RULES if rule.startswith(start)]


@click.command("explain")
@click.argument("rule", shell_complete=_rule_ids)
@reporting()
def explain_command(console: Console, rule: str) -> None:
    """Say what a rule finds, why it matters and how to mend it.

    \b
    Example:
      memcheck explain why-how
    """
    rule = rule.lower()
    require_known(rule, RULES)
    page = rule_page(rule, console.language)
    data = {"id": rule, "default": RULES[rule].severity, "text": page}
    show(Output([], data, [page.rstrip()]), console)
