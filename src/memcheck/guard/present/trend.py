"""The trend of the score and its parts, as a terminal chart and as JSON."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from memcheck.guard.present.text import PART_NAMES
from memcheck.guard.record import PastScan
from memcheck.guard.score import BEST
from memcheck.phrase import Phrase
from memcheck.report.console import Console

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
