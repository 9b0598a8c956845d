"""memcheck add."""

import sys
from pathlib import Path
from typing import Any

import click

from memcheck.cli.options import reporting
from memcheck.extract.destination import store_folder
from memcheck.extract.given import fields_in, memory_from
from memcheck.extract.saving import add, outcome_json
from memcheck.gate.verdict import shown_path
from memcheck.gate.writer import RefusedError
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.json import finding_json
from memcheck.report.text import finding_lines
from memcheck.store.frontmatter import TYPES
from memcheck.text.decode import decode

NEEDS_REASONS = Phrase(
    'Give the reason with --why and when it applies with --how ("why" and "how" in JSON).',
    '请用 --why 给出原因，用 --how 说明何时适用（JSON 中为 "why" 和 "how"）。',
)
DONE = {
    "create": Phrase("Created {path}.", "已创建 {path}。"),
    "append": Phrase("Appended to {path}, on the same subject.", "已追加到同一主题的 {path}。"),
    "skip": Phrase(
        "{path} already says this. Nothing was changed.", "{path} 中已有这条内容，没有改动。"
    ),
}
PLANNED = DONE | {
    "create": Phrase("Would create {path}.", "将创建 {path}。"),
    "append": Phrase("Would append to {path}, on the same subject.", "将追加到同一主题的 {path}。"),
}


@click.command("add")
@click.option("--type", type=click.Choice(TYPES, case_sensitive=False), help="The kind of memory.")
@click.option("--name", help="A short title. Default: the opening words.")
@click.option("--description", help="One line to judge its relevance by. Default: the opening.")
@click.option("--body", help="The memory itself; - reads it from standard input.")
@click.option("--why", help="The reason. Feedback and project memories need it.")
@click.option("--how", help="When and how it applies. Feedback and project memories need it.")
@click.option(
    "--trigger", "triggers", multiple=True, help="A word that should load it. Repeatable."
)
@click.option(
    "--store",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The store, made if need be. Default: this project's.",
)
@click.option("--dry-run", is_flag=True, help="Say what would happen, and write nothing.")
@reporting()
def command(console: Console, store: Path | None, dry_run: bool, **flags: Any) -> None:
    """Save one memory as a topic with its pointer. Nothing is ever overwritten.

    Without --body, the fields are read from standard input as one JSON object.

    \b
    Examples:
      memcheck add --type user --name Units --body "Prefers metric units."
      memcheck add --store memory < memory.json
    """
    fields = {key: value for key, value in flags.items() if value not in (None, ())}
    if fields.get("body") == "-":
        fields["body"] = decode(sys.stdin.buffer.read()).text
    elif "body" not in fields and sys.stdin and not sys.stdin.isatty():
        data = sys.stdin.buffer.read()
        fields = fields_in(data) | fields if data.strip() or not fields else fields
    memory, folder = memory_from(fields), store_folder(store, Path.cwd())
    try:
        outcome, root, verdict = add(memory, folder, dry_run=dry_run)
    except RefusedError as refusal:
        if any(finding.rule == "why-how" for finding in refusal.verdict.errors):
            console.warn(NEEDS_REASONS)
        raise
    console.adopt(verdict.policy.language, verdict.policy.secret_patterns)
    if console.format == "json":
        findings = [finding_json(finding, console) for finding in verdict.findings]
        console.json(outcome_json(outcome, root, console) | {"findings": findings})
        return
    for finding in verdict.findings:
        console.write("\n".join(finding_lines(finding, console)))
    said = (PLANNED if dry_run else DONE)[outcome.action]
    console.say(said(path=shown_path(root / str(outcome.path))))
