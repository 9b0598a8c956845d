"""memcheck add."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from memcheck.cli.options import (
    anyway_option,
    as_typed,
    now_option,
    reporting,
    store_to_write_option,
)
from memcheck.extract.given import fields_in
from memcheck.extract.present import addition_shown
from memcheck.extract.saving import add
from memcheck.extract.where import folder_to_write
from memcheck.gate.admit import RefusedError
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.show import show
from memcheck.store.frontmatter import TYPES
from memcheck.text.decode import decode

NEEDS_REASONS = Phrase(
    'Give the reason with --why and when it applies with --how ("why" and "how" in JSON).',
    '请用 --why 给出原因，用 --how 说明何时适用（JSON 中为 "why" 和 "how"）。',
)


@click.command("add")
@click.option("--type", type=click.Choice(TYPES, case_sensitive=False), help="The kind of memory.")
@click.option("--name", help="A short title. Default: the opening words.")
@click.option("--description", help="One line to judge its relevance by. Default: the opening.")
@click.option("--body", help="The memory itself; - reads it from standard input.")
@click.option("--why", help="The reason. Feedback and project memories need it.")
@click.option("--how", help="When and how it applies. Feedback and project memories need it.")
@click.option(
    "--trigger",
    "triggers",
    multiple=True,
    help="A skill for `load --triggers` to name with it. Repeatable.",
)
@click.option(
    "--replaces",
    metavar="ENTRY",
    multiple=True,
    type=as_typed,
    help="Archive this entry in favour of the new one: its file, title or words. Repeatable.",
)
@store_to_write_option
@click.option("--dry-run", is_flag=True, help="Say what would happen, and write nothing.")
@anyway_option
@now_option
@reporting()
def command(
    console: Console, store: Path | None, dry_run: bool, anyway: bool, now: datetime, **flags: Any
) -> None:
    """Save memories, in the form of the store's host. Nothing is ever overwritten.

    Without --body, standard input gives the fields as a JSON object, or a list of them.

    \b
    Examples:
      memcheck add --type user --name Units --body "Prefers metric units."
      memcheck add --type user --body "Prefers imperial units." --replaces Units
      memcheck add --store memory < memories.json
    """
    fields = {key: value for key, value in flags.items() if value not in (None, ())}
    given: dict[str, Any] | list[dict[str, Any]] = fields
    if fields.get("body") == "-":
        fields["body"] = decode(sys.stdin.buffer.read()).text
    elif "body" not in fields and sys.stdin and not sys.stdin.isatty():
        data = sys.stdin.buffer.read()
        piped = fields_in(data) if data.strip() or not fields else {}
        given = [one | fields for one in piped] if isinstance(piped, list) else piped | fields
    try:
        folder = folder_to_write(store, Path.cwd())
        addition = add(given, folder, now.date(), dry_run=dry_run, anyway=anyway)
    except RefusedError as refusal:
        if any(finding.rule == "why-how" for finding in refusal.verdict.errors):
            console.warn(NEEDS_REASONS)
        raise
    show(addition_shown(addition, dry_run=dry_run, as_list=isinstance(given, list)), console)
    if addition.offer.edits or any(outcome.is_refused for outcome in addition.outcomes):
        sys.exit(1)
