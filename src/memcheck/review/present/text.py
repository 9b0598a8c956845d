"""A review as text, as JSON, as a card, and as a part of a job's summary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from memcheck.history.timeline import Timeline
from memcheck.phrase import MORE, Excerpt, Phrase, indented, joined, verbatim
from memcheck.report.card import BULLET, Card
from memcheck.report.console import Console
from memcheck.report.github import as_text
from memcheck.report.show import Line, Output
from memcheck.review.attention import Attention, Way, command
from memcheck.review.changes import Change
from memcheck.review.run import Pending, Review
from memcheck.review.wording import ACTIONS, TEXT_LENGTH, Row, rows_of
from memcheck.text.printable import shown_path

# The surest and newest leads are listed. The rest are for a terminal to step through.
LEADS_LISTED = 20
# With these, a card fits its 20 KB at four bytes a character.
_ON_A_CARD, _AGENTS_ON_A_CARD, _CARD_LENGTH = 6, 4, 110
# What the findings leave of a summary's 1 MiB.
_SUMMARY_BYTES = 100_000

TITLE = Phrase("Memory review", "记忆审阅")
WAITING = Phrase("Waiting for you ({count})", "等你处理（{count}）")
NOTHING_WAITS = Phrase("Nothing waits for you.", "没有需要你处理的事项。")
INBOX = Phrase("In the inbox ({count})", "收件箱（{count}）")
LEAD = Phrase("{id}  {type}  {text}", "{id}  {type}  {text}")
TO_SAVE = Phrase("To save some", "要保存")
TO_DROP = Phrase("To reject some", "要拒绝")
WAY = Phrase("{when}: `{command}`", "{when}：`{command}`")
BELOW = Phrase("{when}:", "{when}：")
CHANGES = Phrase("Changes ({count})", "改动（{count}）")
NO_CHANGES = Phrase("No entry has changed.", "没有条目发生改动。")
CUT = Phrase(
    "Only the latest commits were read; `memcheck review --since` goes further back.",
    "只读取了最近的提交；`memcheck review --since` 可以看得更早。",
)
AGAIN = Phrase(
    "The next review starts here. To see these again, add --since {start}.",
    "下次审阅从这里开始。要再看一遍这些改动，请加上 --since {start}。",
)
GROUP = Phrase("{author}, {day}", "{author}，{day}")
ROW = Phrase("{action}  {path}  {text}", "{action}  {path}  {text}")
WAS = Phrase("was  {text}", "原为  {text}")
SETTLED = Phrase("Settled {count} {count:item|items}.", "已处理 {count} 项。")
COLUMNS = Phrase("| Agent | Change | Where | Entry |", "| 智能体 | 改动 | 位置 | 条目 |")
SUMMARY_TITLE = Phrase("Memory changes", "记忆改动")


def rows(review: Review) -> list[Row]:
    return list(rows_of(review.changes, review.timeline))


def best_first(review: Review) -> list[Pending]:
    return sorted(review.pending, key=lambda item: item.lead.memory.is_sure)[::-1]


def inbox_ways(review: Review) -> list[tuple[Phrase, str]]:
    flags = (TO_SAVE, "--accept"), (TO_DROP, "--reject")
    return [(when, command("review", review.folder, flag, "ID")) for when, flag in flags]


def lead_row(item: Pending) -> Phrase:
    memory = item.lead.memory
    return LEAD(id=memory.id, type=memory.type, text=Excerpt(memory.body, TEXT_LENGTH))


def reviews_shown(reviews: Sequence[Review], *, moves_mark: bool) -> Output:
    lines = [line for review in reviews for line in ("", *_lines(review, moves_mark))]
    return Output(
        [review.timeline.policy for review in reviews],
        reviews_json(reviews),
        lines[1:],
        in_rows=True,
    )


def reviews_json(reviews: Sequence[Review]) -> dict[str, object]:
    return {
        "changes": [
            _change_json(change, review.timeline.disk.root)
            for review in reviews
            for change in reversed(review.changes)
        ],
        "pending": [_pending_json(item) for review in reviews for item in review.pending],
        "attention": [_attention_json(item) for review in reviews for item in review.attention],
        "notices": [CUT for review in reviews if review.is_cut],
    }


def _lines(review: Review, moves_mark: bool) -> Iterator[Line]:
    yield joined([TITLE, verbatim(review.folder.as_posix())], " · ")
    yield ""
    count = len(review.attention) + len(review.pending)
    yield WAITING(count=count) if count else NOTHING_WAITS
    for item in review.attention:
        yield indented(item.message, 2)
        yield from (line for way in item.ways for line in _way_lines(way))
    if review.pending:
        yield indented(INBOX(count=len(review.pending)), 2)
        yield from (
            indented(it, 4) for it in _some(list(map(lead_row, best_first(review))), LEADS_LISTED)
        )
        yield from (indented(WAY(when=when, command=it), 4) for when, it in inbox_ways(review))
    yield ""
    yield CHANGES(count=len(review.changes)) if review.changes else NO_CHANGES
    for (author, day), group in groupby(rows(review), lambda row: row[:2]):
        yield indented(GROUP(author=author, day=day), 2)
        for row in group:
            yield indented(ROW(action=ACTIONS[row.action], path=row.path, text=row.text), 4)
            yield from [indented(WAS(text=row.old), 8)] if row.old else ()
    if review.is_cut:
        yield CUT
    if moves_mark and review.changes:
        yield AGAIN(
            start=review.start
            or min(it.step.date or review.mark.time for it in review.changes)[:10]
        )


def _way_lines(way: Way) -> Iterator[Phrase]:
    """Yield a command as it is pasted. One with an entry of several lines is not indented."""
    if "\n" not in way.command:
        yield indented(WAY(when=way.when, command=way.command), 4)
    else:
        yield indented(BELOW(when=way.when), 4)
        yield from map(verbatim, way.command.split("\n"))


def _some(phrases: Sequence[Phrase], most: int) -> list[Phrase]:
    return [*phrases[:most], *([MORE(count=len(phrases) - most)] if phrases[most:] else [])]


def _change_json(change: Change, root: Path) -> dict[str, object]:
    entry, before, step = change.entry, change.before, change.step
    return {
        "action": change.action,
        "path": verbatim(shown_path(root / entry.path)),
        "title": verbatim(entry.title),
        "text": verbatim(entry.text),
        "author": verbatim(change.author) if change.author else None,
        "date": step.date or None,
        "before": before and {"title": verbatim(before.title), "text": verbatim(before.text)},
        "commit": step.id if step.is_commit else None,
        "retracted": change.is_retraction,
    }


def _pending_json(item: Pending) -> dict[str, object]:
    memory = item.lead.memory
    texts = {key: verbatim(getattr(memory, key)) for key in ("type", "name", "body", "why", "how")}
    return {"id": memory.id, **texts, "source": verbatim(item.lead.source), "sure": memory.is_sure}


def _attention_json(item: Attention) -> dict[str, object]:
    return {
        "id": item.id,
        "kind": item.kind,
        "message": item.message,
        "hint": joined((WAY(when=when, command=it) for when, it in item.ways), "\n"),
        "commands": [verbatim(way.command) for way in item.ways],
    }


def card_of(reviews: Sequence[Review], console: Console) -> Card:
    """Return a digest: the first few of what waits, and of each agent's changes."""

    def listed(title: Phrase, items: Sequence[Phrase]) -> Phrase:
        cut = [BULLET(text=Excerpt(console.render(it), _CARD_LENGTH)) for it in items[:_ON_A_CARD]]
        return joined([title, *cut, *_some(items, _ON_A_CARD)[_ON_A_CARD:]], "\n")

    waiting = [item.message for review in reviews for item in review.attention]
    leads = sum(len(review.pending) for review in reviews)
    parts = [listed(WAITING(count=len(waiting)), waiting)] if waiting else []
    parts += [INBOX(count=leads)] if leads else []
    changed = [row for review in reviews for row in rows(review)]
    counts = Counter(console.render(row.author) for row in changed)
    for author, count in counts.most_common(_AGENTS_ON_A_CARD):
        own = (row for row in changed if console.render(row.author) == author)
        title = joined([verbatim(author), CHANGES(count=count)], " · ")
        parts.append(listed(title, [joined([ACTIONS[row.action], row.text]) for row in own]))
    if others := sum(count for _, count in counts.most_common()[_AGENTS_ON_A_CARD:]):
        parts.append(MORE(count=others))
    parts = [
        *([] if waiting or leads else [NOTHING_WAITS]),
        *parts,
        *([] if changed else [NO_CHANGES]),
    ]
    return Card("orange" if waiting else "green", TITLE, reviews[0].folder.name, parts)


def summary_of(
    timeline: Timeline, changes: Sequence[Change], console: Console, *, is_cut: bool
) -> str:
    """Return the changes as Markdown for a job's summary, or nothing if there are none."""
    listed = list(rows_of(changes, timeline))
    lines = [
        "",
        f"## {console.render(SUMMARY_TITLE)}",
        "",
        console.render(COLUMNS),
        "|---|---|---|---|",
    ]
    size = 0
    for done, row in enumerate(listed):
        if size > _SUMMARY_BYTES:
            lines += ["", console.render(MORE(count=len(listed) - done))]
            break
        said = row.author, ACTIONS[row.action], row.path, row.text
        cells = [as_text(console.render(phrase)) for phrase in said]
        was = f"<br>{as_text(console.render(WAS(text=row.old)))}" if row.old else ""
        lines.append(f"| {' | '.join(cells)}{was} |")
        size += len(lines[-1].encode(errors="replace"))
    lines += ["", console.render(CUT)] if is_cut else []
    return "\n".join([*lines, ""]) if listed else ""
