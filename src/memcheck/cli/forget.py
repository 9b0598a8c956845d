"""memcheck forget."""

import os
from pathlib import Path

import click

from memcheck.cli.options import PATH, anyway_option, as_typed, reporting
from memcheck.errors import MemcheckError
from memcheck.forget import present
from memcheck.forget.erase import erase
from memcheck.forget.plan import plan_for
from memcheck.gate.private_history import with_ignored
from memcheck.history.choice import store_and_entries
from memcheck.history.present import READING
from memcheck.history.timeline import Timeline
from memcheck.phrase import Excerpt, Phrase
from memcheck.report.console import Console
from memcheck.report.show import show

CONFIRM = Phrase("Forget it? This cannot be undone.", "要忘记它吗？此操作无法撤销。")
NOT_CONFIRMED = Phrase(
    "Nothing was changed. Add --yes to forget “{text}”.",
    "没有改动任何内容。加上 --yes 即可忘记“{text}”。",
)


@click.command("forget")
@click.argument("words", metavar="ENTRY", nargs=-1, required=True, type=as_typed)
@click.option("--store", type=PATH, metavar="DIR", help="Default: the working directory.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@anyway_option
@reporting()
def command(
    console: Console, words: tuple[str, ...], store: Path | None, yes: bool, anyway: bool
) -> int:
    """Remove an entry for good, with its pointer and every copy that memcheck keeps.

    ENTRY is a topic's file, FILE:LINE, a title or some words of one entry.

    \b
    Examples:
      memcheck forget "night ferry"
      memcheck forget MEMORY.md:12 --yes
    """
    name = " ".join(words)
    # A word that happens to name a folder is still a word.
    disk, _ = store_and_entries(store, [] if os.path.isdir(name) else [name])
    timeline = Timeline(with_ignored(disk), console.progress(READING))
    console.adopt(timeline.policy)
    plan = plan_for(timeline, name)
    if not yes:
        if console.format == "text":
            show(present.preview_shown(timeline, plan), console)
        if not console.confirm(CONFIRM):
            raise MemcheckError(NOT_CONFIRMED(text=Excerpt(plan.entry.label)))
    verdict, offer = erase(timeline, plan, anyway=anyway)
    show(present.forgetting_shown(timeline, plan, verdict, offer), console)
    return int(bool(offer.edits))
