"""memcheck review."""

import re
from datetime import datetime
from pathlib import Path

import click

from memcheck.cli.options import PATH, now_option, reporting, webhook_options
from memcheck.errors import MemcheckError
from memcheck.extract.present import addition_shown
from memcheck.extract.saving import add
from memcheck.phrase import Phrase
from memcheck.report.card import bot_named
from memcheck.report.console import Console
from memcheck.report.html import require_page
from memcheck.report.show import Line, Output, show
from memcheck.review.present import text
from memcheck.review.present.dialogue import step_through
from memcheck.review.run import Review, move_mark, reject, require_waiting, reviews_of, settle
from memcheck.state import save

NO_WEBHOOK = Phrase(
    "--card needs a bot's address. Give --webhook, or set MEMCHECK_WEBHOOK.",
    "--card 需要机器人的地址。请提供 --webhook，或设置 MEMCHECK_WEBHOOK。",
)
WROTE = Phrase("Wrote {path}.", "已写入 {path}。")
SENT = Phrase("The card was sent.", "卡片已发出。")
_SETTLING = ("--accept", "--reject")


class _TakesSeveralIds(click.Command):
    """click has no option of many values, so the flag is repeated before each further id."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt: list[str] = []
        for word in args:
            if len(spelt) > 1 and spelt[-2] in _SETTLING and re.fullmatch("(?i)[0-9a-f]{8}", word):
                spelt.append(spelt[-2])
            spelt.append(word)
        return super().parse_args(ctx, spelt)


@click.command("review", cls=_TakesSeveralIds)
@click.argument("path", required=False, type=PATH)
@click.option(
    "--since",
    metavar="DATE-OR-REV",
    help="Such as 2026-03-04, 7d or HEAD~5. Default: the last review.",
)
@click.option(
    "--html",
    metavar="FILE",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Also write it as one page.",
)
@click.option("--card", is_flag=True, help="Also send a digest to the Feishu or Lark bot.")
@click.option(
    "--accept",
    metavar="ID…",
    multiple=True,
    type=str.lower,
    help="Save these from the inbox, or let them stay.",
)
@click.option(
    "--reject",
    "rejected",
    metavar="ID…",
    multiple=True,
    type=str.lower,
    help="Drop these for good.",
)
@webhook_options
@now_option
@reporting()
def command(
    console: Console,
    path: Path | None,
    since: str | None,
    html: Path | None,
    card: bool,
    accept: tuple[str, ...],
    rejected: tuple[str, ...],
    webhook: str | None,
    webhook_secret: str | None,
    now: datetime,
) -> int:
    """Show what waits for you, and what each agent has added, changed and removed.

    On a terminal it then steps through the inbox. Without --since, the next review starts where
    this one ends.

    \b
    Examples:
      memcheck review
      memcheck review --since 7d --html week.html
      memcheck review --accept 1a2b3c4d 5e6f7a8b
    """
    if (accept or rejected) and (html or card or set(accept) & set(rejected)):
        raise click.UsageError("--accept and --reject take different ids, and no --html or --card.")
    if html:
        require_page(html)
    if not (bot := card and bot_named(webhook, webhook_secret)) and card:
        raise MemcheckError(NO_WEBHOOK)
    reviews = reviews_of(path, since, now)
    console.adopt(*(review.timeline.policy for review in reviews))
    if accept or rejected:
        return _settle(reviews, accept, rejected, now, console)
    remarks = []
    if html:
        from memcheck.review.present.html import page

        save(html, page(reviews, now, console))
        remarks.append(WROTE(path=html))
    if bot:
        bot.send(text.card_of(reviews, console), console.render)
        remarks.append(SENT)
    show(text.reviews_shown(reviews, moves_mark=not since)._replace(remarks=remarks), console)
    for review in () if since else reviews:
        move_mark(review)
    if console.can_ask and not (html or card):
        items = [item for review in reviews for item in text.best_first(review)]
        step_through(items, now.date(), console, lambda it: click.edit(it, extension=".md"))
    return 0


def _settle(
    reviews: list[Review],
    accept: tuple[str, ...],
    rejected: tuple[str, ...],
    now: datetime,
    console: Console,
) -> int:
    require_waiting(reviews, accept, rejected)
    lines: list[Line] = []
    notices: list[Phrase] = []
    memories, refused = [], set()
    for review in reviews:
        settle(review, accept, rejected)
        for item in review.pending:
            memory = item.lead.memory
            if memory.id in rejected:
                reject(item)
            elif memory.id in accept:
                addition = add([memory._replace(lead=memory.id)], item.inbox.folder, now.date())
                output = addition_shown(addition, dry_run=False, as_list=False)
                lines += output.lines
                notices += output.notices
                memories.append(output.data)
                refused |= {memory.id for it in addition.outcomes if it.is_refused}
    accepted = sorted(set(accept) - refused)
    data = {"accepted": accepted, "rejected": sorted(set(rejected)), "memories": memories}
    lines.append(text.SETTLED(count=len({*accepted, *rejected})))
    show(Output([], data, lines, notices), console)
    return int(bool(refused))
