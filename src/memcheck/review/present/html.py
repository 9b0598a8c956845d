"""A review as one page: what waits, the changes, the budgets and the trend of health."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby

from memcheck.guard.present import html as health
from memcheck.guard.record import runs_with
from memcheck.guard.scan import scan
from memcheck.phrase import Phrase, joined, verbatim
from memcheck.report.console import Console
from memcheck.report.html import document, html_text
from memcheck.review.budgets import NEARLY_FULL
from memcheck.review.present import text
from memcheck.review.run import Review
from memcheck.review.wording import ACTIONS

BUDGETS = Phrase("How full each file is", "各文件的容量")
HOW = Phrase("How to settle it", "处理办法")

Say = Callable[[Phrase], str]


def page(reviews: Sequence[Review], now: datetime, console: Console) -> bytes:
    say = partial(html_text, console=console)
    names = ", ".join(say(verbatim(review.folder.name)) for review in reviews)
    parts = [f'<p class="soft">{names} · {now:%Y-%m-%d %H:%M}</p>']
    parts += [*_waiting(reviews, say), *_changes(reviews, say), *_budgets(reviews, say)]
    for review in reviews:
        # Shared memory has no handoff, so it has a trend only if somebody scans it.
        if review.timeline.tree.stores:
            scanned = scan(review.folder, now)
            runs = runs_with(scanned)
            if len(runs) > 1 or review is reviews[0]:
                title = say(joined([health.TITLE, verbatim(review.folder.name)], " · "))
                parts += [f"<h2>{title}</h2>", health.trend(scanned, runs, console)]
    return document(say(text.TITLE), "\n".join(parts), console)


def _waiting(reviews: Sequence[Review], say: Say) -> Iterator[str]:
    count = sum(len(review.attention) + len(review.pending) for review in reviews)
    yield f"<h2>{say(text.WAITING(count=count) if count else text.NOTHING_WAITS)}</h2>"
    for item in (item for review in reviews for item in review.attention):
        yield f"<section><p>{say(item.message)}</p>{_ways(item.ways, say)}</section>"
    for review in (review for review in reviews if review.pending):
        yield f"<section><h2>{say(text.INBOX(count=len(review.pending)))}</h2><div>"
        for memory in (item.lead.memory for item in text.best_first(review)):
            about = say(verbatim(f"{memory.id} · {memory.type}"))
            yield f"<article>{say(verbatim(memory.body))}<small>{about}</small></article>"
        yield f"</div>{_ways(text.inbox_ways(review), say)}</section>"


def _ways(ways: Iterable[tuple[Phrase, str]], say: Say) -> str:
    rows = "".join(f"<small>{say(when)}</small><pre>{say(verbatim(it))}</pre>" for when, it in ways)
    return f'<details><summary class="soft">{say(HOW)}</summary>{rows}</details>'


def _changes(reviews: Sequence[Review], say: Say) -> Iterator[str]:
    count = sum(len(review.changes) for review in reviews)
    yield f"<h2>{say(text.CHANGES(count=count) if count else text.NO_CHANGES)}</h2>"
    for review in reviews:
        for author, own in groupby(text.rows(review), lambda row: row.author):
            store = say(verbatim(review.folder.name))
            yield f"<section><h2>{say(author)}<small>{store}</small></h2>"
            for day, of_day in groupby(own, lambda row: row.day):
                yield f"<h3>{say(day)}</h3><div>"
                for row in of_day:
                    style = "removed" if row.action == "retracted" else row.action
                    was = f"<br><del>{say(row.old)}</del>" if row.old else ""
                    yield (
                        f'<article><b class="{style}">{say(ACTIONS[row.action])}</b> {say(row.text)}'
                        f"{was}<small>{say(row.path)}</small></article>"
                    )
                yield "</div>"
            yield "</section>"
        if review.is_cut:
            yield f'<p class="soft">{say(text.CUT)}</p>'


def _budgets(reviews: Sequence[Review], say: Say) -> Iterator[str]:
    gauges = [gauge for review in reviews for gauge in review.gauges]
    yield f"<h2>{say(BUDGETS)}</h2>" if gauges else ""
    for folder, files in groupby(gauges, lambda gauge: gauge.folder):
        yield f"<section><h2>{say(verbatim(folder.name))}</h2><div>"
        for file in files:
            meter = f'<meter value="{file.share:.3f}" low="{NEARLY_FULL}" high="0.999" optimum="0">'
            name = say(verbatim(file.name))
            yield f"<article>{name}{meter}</meter><small>{say(file.sizes)}</small></article>"
        yield "</div></section>"
