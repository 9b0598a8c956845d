"""memcheck explain."""

import click

from memcheck.cli.options import reporting
from memcheck.gate.config import require_known
from memcheck.report.console import Console
from memcheck.report.pages import rule_page
from memcheck.report.show import Output, show
from memcheck.rules.table import RULES


def _rule_ids(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    return [rule for rule in RULES if rule.startswith(start)]


@click.command("explain")
@click.argument("rule", shell_complete=_rule_ids)
@reporting()
def command(console: Console, rule: str) -> None:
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
