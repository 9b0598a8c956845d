"""The trend of recorded runs: as HTML, as a chart in text, and as figures."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from statistics import fmean
from typing import Any

from memcheck.guard.assessment import BEST
from memcheck.guard.present.text import NOT_CHECKED, PART_NAMES, VERDICTS, verdict_name
from memcheck.guard.record import PastScan
from memcheck.guard.scan import Scan
from memcheck.phrase import Phrase, verbatim
from memcheck.report.console import Console
from memcheck.report.html import document, html_text

_TABLE_ROWS = 20
_MARKED_RUNS = 120

TITLE = Phrase("Memory health", "记忆健康度")
LATEST = Phrase("Latest runs", "最近的扫描")
TIME = Phrase("time", "时间")
LEGEND = Phrase("A red diamond is a run with a gap alert.", "红色菱形表示该次扫描有断层警告。")

_COLUMNS = 48
_COMPARED = 5
_BARS = "▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.:-=+*#"
SCORE_NAME = Phrase("score", "总分")
ALERTS_NAME = Phrase("alerts", "断层警告")
PERIOD = Phrase(
    "{count} {count:run|runs} from {first} to {last}", "{first} 至 {last}，共 {count} 次扫描"
)
SUMMARY = Phrase(
    "{direction}. Average {average}, lowest {lowest}; {alerts} {alerts:run|runs} with an alert.",
    "{direction}。平均 {average} 分，最低 {lowest} 分；{alerts} 次扫描有断层警告。",
)
DIRECTIONS = {
    "improving": Phrase("Improving", "正在好转"),
    "steady": Phrase("Steady", "保持平稳"),
    "declining": Phrase("Declining", "正在变差"),
    None: Phrase("No trend yet", "暂无趋势"),
}


def page(scan: Scan, runs: Sequence[PastScan], console: Console) -> bytes:
    say = partial(html_text, console=console)
    folder = say(verbatim((scan.snapshot.root / scan.snapshot.within).name))
    names = [TIME, *(name for name, _, _ in series(runs)), ALERTS_NAME]
    header = "".join(f"<th>{say(name)}</th>" for name in names)
    body = f"""{trend(scan, runs, console)}
<section><h2>{say(LATEST)}</h2><table><tr>{header}</tr>
{"".join(map(_row, reversed(runs[-_TABLE_ROWS:])))}</table></section>"""
    return document(f"{say(TITLE)} · {folder}", body, console)


def trend(scan: Scan, runs: Sequence[PastScan], console: Console) -> str:
    """Return the verdict of a scan, and the plots of the score and of its parts, as HTML."""
    say = partial(html_text, console=console)
    cards = []
    for number, (name, values, best) in enumerate(series(runs)):
        now = say(NOT_CHECKED) if values[-1] is None else f"{values[-1]}/{best}"
        top = best if number else max(run.parts.max for run in runs)
        plot = "".join(_plot(runs, values, top, is_main=not number))
        cards.append(
            f'<section><h2><span>{say(name)}</span><span>{now}</span></h2><div class="plot">'
            f'<svg role="img" aria-label="{say(name)}" width="100%" height="{70 if number else 190}">'
            f"{plot}</svg></div></section>"
        )
    problems = "".join(f"<li>{say(found.message)}</li>" for found in scan.problems[:_TABLE_ROWS])
    return f"""<p class="soft">{say(period(runs))}</p><p>{say(summary(runs))}</p>
<section><strong class="{"bad" if scan.alert else ""}">{say(VERDICTS[verdict_name(scan)])}</strong>
{f"<ol>{problems}</ol>" if problems else ""}</section>
{cards[0]}<p class="soft">{say(LEGEND)}</p><div class="parts">{"".join(cards[1:])}</div>"""


def _plot(
    runs: Sequence[PastScan], values: Sequence[int | None], top: int, is_main: bool
) -> Iterator[str]:
    """Yield a plot's SVG, placed by percentages, so that it fits any width with text unscaled."""
    for value in (0, top // 2, top) if is_main else (0, top):
        y = f"{100 - 100 * value / top:.1f}%"
        yield f'<line x2="100%" y1="{y}" y2="{y}"/>'
        yield f'<text x="-10" y="{y}" dy="4" text-anchor="end">{value}</text>'
    for run, x, anchor in ((runs[0], "0", "start"), (runs[-1], "100%", "end")):
        yield f'<text x="{x}" y="100%" dy="20" text-anchor="{anchor}">{run.time:%m-%d %H:%M}</text>'
    length = runs[-1].time - runs[0].time
    xs = [100 * ((run.time - runs[0].time) / length) if length else 50 for run in runs]
    points = list(zip(runs, xs, values, strict=True))
    yield '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
    for unchecked, stretch in groupby(points, key=lambda point: point[2] is None):
        if not unchecked:
            places = (f"{x:.2f},{100 - 100 * (value or 0) / top:.1f}" for _, x, value in stretch)
            yield f'<polyline points="{" ".join(places)}"/>'
    yield "</svg>"
    for run, across, shown in points:
        flagged = is_main and run.alert
        if shown is not None and (flagged or len(runs) <= _MARKED_RUNS):
            mark = '<path class="bad" d="M0-6 6 0 0 6-6 0z"/>' if flagged else '<circle r="2.5"/>'
            yield (
                f'<svg x="{across:.2f}%" y="{100 - 100 * shown / top:.1f}%">'
                f"<g><title>{run.time:%Y-%m-%d %H:%M}: {shown}</title>{mark}</g></svg>"
            )


def _row(run: PastScan) -> str:
    cells = [f"{run.time:%Y-%m-%d %H:%M}", f"{run.parts.score}/{run.parts.max}", *run.parts]
    shown = "".join(f"<td>{'–' if cell is None else cell}</td>" for cell in cells)
    return f'<tr>{shown}<td class="bad">{"◆" if run.alert else ""}</td></tr>\n'


def direction(runs: Sequence[PastScan]) -> str | None:
    """Return the trend of the latest few runs against as many before, as shares of their best."""
    size = min(len(runs) // 2, _COMPARED)
    if not size:
        return None
    shares = [100 * run.parts.score / run.parts.max for run in runs]
    change = fmean(shares[-size:]) - fmean(shares[-2 * size : -size])
    return "steady" if abs(change) < 3 else "improving" if change > 0 else "declining"


def figures(runs: Sequence[PastScan]) -> dict[str, Any]:
    scores = [run.parts.score for run in runs]
    alerts = sum(run.alert for run in runs)
    return {"average": round(fmean(scores)), "lowest": min(scores), "alerts": alerts}


def trend_json(runs: Sequence[PastScan]) -> dict[str, Any]:
    trend = {"direction": direction(runs), **figures(runs)}
    return {"trend": trend, "runs": [run.as_json() for run in runs]}


def period(runs: Sequence[PastScan]) -> Phrase:
    first, last = (f"{run.time:%Y-%m-%d %H:%M}" for run in (runs[0], runs[-1]))
    return PERIOD(count=len(runs), first=first, last=last)


def summary(runs: Sequence[PastScan]) -> Phrase:
    return SUMMARY(direction=DIRECTIONS[direction(runs)], **figures(runs))


def series(runs: Sequence[PastScan]) -> Iterator[tuple[Phrase, list[int | None], int]]:
    """Yield the name, the values and the best value of the score, then of each part."""
    yield SCORE_NAME, [run.parts.score for run in runs], runs[-1].parts.max
    for name, label in PART_NAMES.items():
        yield label, [getattr(run.parts, name) for run in runs], getattr(BEST, name)


def chart_lines(runs: Sequence[PastScan], console: Console, encoding: str) -> Iterator[str]:
    """Yield the chart, a column a run. With too many runs, a column shows the worst of its own."""
    bars = _BARS if _BARS.encode(encoding, "ignore").decode(encoding) == _BARS else _ASCII_BARS
    count = min(len(runs), _COLUMNS)
    columns = [slice(at * len(runs) // count, (at + 1) * len(runs) // count) for at in range(count)]
    yield console.render(period(runs))
    for name, values, best in series(runs):
        lows = (min((it for it in values[at] if it is not None), default=None) for at in columns)
        row = "".join(" " if low is None else bars[min(low * 7 // best, 7)] for low in lows)
        last = "-" if values[-1] is None else values[-1]
        yield f"  {_padded(console.render(name))}{row}  {last}/{best}"
    marks = "".join("!" if any(run.alert for run in runs[at]) else " " for at in columns)
    if marks.strip():
        yield f"  {_padded(console.render(ALERTS_NAME))}{marks}".rstrip()
    yield console.render(summary(runs))


def _padded(label: str) -> str:
    return label + " " * (14 - sum(1 if character.isascii() else 2 for character in label))
