"""memcheck load."""

import os
import sys
from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.options import as_typed, now_option, reporting
from memcheck.loader.layers import default_layers, named_layers
from memcheck.loader.library import LIMIT, Library
from memcheck.loader.present import BUDGET, LoadReport
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.store.frontmatter import TYPES
from memcheck.text.decode import decode

INDEXING = Phrase("Indexing memory", "正在为记忆建立索引")


@click.command("load")
@click.argument("task", nargs=-1)
@click.option(
    "--layer",
    "layers",
    metavar="DIR",
    multiple=True,
    type=click.Path(path_type=Path, file_okay=False, readable=False),
    help="Search this folder, in place of the usual ones. May be repeated.",
)
@click.option("--limit", type=click.IntRange(1), default=LIMIT, help="At most this many entries.")
@click.option(
    "--budget",
    type=click.IntRange(0),
    help=f"At most this many characters in all; 0 for no limit. Default: {BUDGET}, and 0 for JSON.",
)
@click.option(
    "--type",
    "types",
    multiple=True,
    type=click.Choice(TYPES, case_sensitive=False),
    help="Only entries of this type. May be repeated.",
)
@click.option("--ask", is_flag=True, help="Before asking what the user has: references first.")
@click.option(
    "--honoured", "--honored", is_flag=True, help="Add a section for a plan to open with."
)
@click.option("--triggers", is_flag=True, help="Add the skills that project entries trigger.")
@click.option("--semantic", is_flag=True, help="Also rank by meaning, with an embedding model.")
@click.option("--model", metavar="NAME|DIR", help="The embedding model. Implies --semantic.")
@click.option("--batch", is_flag=True, help="Read a task a line; print a JSON object a line.")
@now_option
@reporting()
def command(
    console: Console,
    task: tuple[str, ...],
    layers: tuple[Path, ...],
    limit: int,
    budget: int | None,
    types: tuple[str, ...],
    ask: bool,
    honoured: bool,
    triggers: bool,
    semantic: bool,
    model: str | None,
    batch: bool,
    now: datetime,
) -> None:
    """Print the memory entries that bear on TASK, best first.

    It searches ~/.config/maigo/memory, this project's Claude Code memory, the stores in this
    repository and the shared clone.

    \b
    Examples:
      memcheck load "move the billing queue to the new database"
      memcheck load --ask "is there a dotfiles repo?"
      memcheck load 部署流程 --layer memory --budget 4000 --lang zh
    """
    if batch == bool(task):
        raise click.UsageError("Give either a TASK, or --batch and tasks on standard input.")
    as_json = batch or console.format == "json"
    if budget is None and not as_json:
        budget = BUDGET
    cwd = Path.cwd()
    named = [Path(os.path.expanduser(layer)) for layer in layers]
    stores = named_layers(named) if named else default_layers(cwd)
    progress = console.progress(INDEXING)
    library = Library(stores, semantic=semantic or bool(model), model=model, progress=progress)
    # Line by line, so that a program can keep us running and ask again.
    piped = (decode(line).text for line in (sys.stdin.buffer if sys.stdin else ()))
    for text in piped if batch else [as_typed(" ".join(task))]:
        found = library.find(text, limit=limit, types=types, ask=ask)
        page = LoadReport(found, cwd, now.date(), console.language, ask, honoured, triggers)
        page = page.within(budget)
        if as_json:
            console.json(page.json(), one_line=batch)
            sys.stdout.flush()
        else:
            console.write(page.markdown())
            for notice in found.notices:
                console.warn(notice)
