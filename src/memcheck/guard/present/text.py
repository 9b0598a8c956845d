"""A scan as lines of text, in full or in brief."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from memcheck.guard.assessment import BEST, Signal
from memcheck.guard.scan import Scan
from memcheck.handoff.audit import Changed
from memcheck.language.numbers import duration
from memcheck.phrase import Excerpt, Phrase, indented, joined, verbatim
from memcheck.report.show import Line

_LISTED = 8
_PROBLEMS = 10

PART_NAMES = {
    "completeness": Phrase("completeness", "完整性"),
    "continuity": Phrase("continuity", "连续性"),
    "timeliness": Phrase("timeliness", "及时性"),
    "consistency": Phrase("consistency", "一致性"),
}
NOT_CHECKED = Phrase("not checked", "未检查")
_LEVELS = {
    "match": Phrase("match", "一致"),
    "minor": Phrase("minor difference", "轻微差异"),
    "major": Phrase("major difference", "重大差异"),
    None: NOT_CHECKED,
}
_SIGNALS = {
    "counts": Phrase("counts", "提交次数"),
    "hashes": Phrase("hashes", "提交哈希"),
    "later_commits": Phrase("later commits", "之后的提交"),
}

FOLDER = Phrase("{path}/: {count} {count:file|files}", "{path}/：{count} 个文件")
NOTE = Phrase("  {path} ({size})", "  {path}（{size}）")
ADDENDUM = Phrase("{note}  addendum", "{note}  追加记录")
MORE = Phrase("  and {count} more", "  另有 {count} 个")
MORE_ADDENDA = Phrase("{more} (addenda: {count})", "{more}（其中追加记录 {count} 个）")
HANDOFF = Phrase("Handoff: {path}, {when}.", "交接文档：{path}，{when}。")
INDEX = Phrase("Long-term memory: {path}, {when}.", "长期记忆：{path}，{when}。")
NO_HANDOFF = Phrase(
    "Handoff: none. `memcheck handoff` drafts one.", "交接文档：无。可用 `memcheck handoff` 起草。"
)
SAVED = Phrase("saved {age} ago", "{age}前保存")
COMMITTED = Phrase("committed {age} ago", "{age}前提交")
AT_LEAST = Phrase("committed at least {age} ago", "至少 {age}前提交")
SCORE = Phrase("Memory health: {score}/{max}", "记忆健康度：{score}/{max}")
PART = Phrase("{name} {value}/{best}", "{name} {value}/{best}")
LABELLED = Phrase("{name}: {value}", "{name}：{value}")
BRIEF_SCORE = Phrase("{score} ({parts}).", "{score}（{parts}）。")
PATHS_FOUND = Phrase("no cited path is missing", "提到的路径都存在")
PATHS_MISSING = Phrase(
    "{count} cited {count:path is|paths are} missing", "提到的路径有 {count} 个不存在"
)
DISTRUSTED = Phrase(
    "the host leaves a file out, or soon will", "宿主已不再加载某个文件，或即将如此"
)
NO_GIT = Phrase("this folder is not in git", "这个文件夹不在 git 中")
WORST = Phrase("the worst of these three", "取以下三项中最差的")
NO_CLAIM = Phrase("The handoff claims none.", "交接文档没有提到。")
ALL_EXIST = Phrase(
    "{count} cited {count:commit exists|commits exist}.", "提到的 {count} 个提交都存在。"
)
ALERT = Phrase("Memory gap alert", "记忆断层警告")
ACTIONS = Phrase("Suggested actions", "建议操作")
SYNC = Phrase(
    "Save what was missed to memory, and tell your human about the gap.",
    "把遗漏的内容存入记忆，并把这次断层告知用户。",
)
READ_NOW = Phrase("Read now", "现在请读")
ORPHANS = Phrase(
    "Notes that nothing leads to: link them from MEMORY.md, or archive them",
    "没有任何文件指向的笔记：请在 MEMORY.md 中链接它们，或把它们归档",
)
EVENTS = Phrase("Recent events that MEMORY.md lacks", "MEMORY.md 中缺少的近期事件")
EVENT = Phrase("  {path}:{line}  {text}", "  {path}:{line}  {text}")
VERDICTS = {
    "gap": Phrase(
        "There is a gap: mend it before you trust the handoff.",
        "存在记忆断层：请先修复，再依赖交接文档。",
    ),
    "errors": Phrase(
        "The policy finds errors: mend them before you commit.",
        "策略检查发现错误：请先修复再提交。",
    ),
    "attention": Phrase(
        "There is no gap, but the handoff needs attention.", "没有记忆断层，但交接文档需要留意。"
    ),
    "no-handoff": Phrase("There is no handoff to verify.", "没有可以核对的交接文档。"),
    "healthy": Phrase("Memory is healthy: safe to start.", "记忆系统健康，可以安全启动。"),
}


def verdict_name(scan: Scan) -> str:
    if scan.alert:
        return "gap"
    if scan.verdict.errors:
        return "errors"
    if scan.handoff is None:
        return "no-handoff"
    return "healthy" if scan.max - scan.score <= 5 else "attention"


def brief_lines(scan: Scan, *, concludes: bool = True) -> list[Phrase]:
    """Return the score, any alert and the files to read, in about 30 lines at most.

    A caller that judges the memory itself draws the conclusion too.
    """
    parts = [_part(scan, name) for name in PART_NAMES]
    score = BRIEF_SCORE(score=SCORE(score=scan.score, max=scan.max), parts=parts)
    files = [scan.shown(path) for path in scan.read_now[:_PROBLEMS]]
    reading = [LABELLED(name=READ_NOW, value=files)] if files else []
    errors = [
        LABELLED(name=f"{found.path}:{found.line} {found.rule}", value=found.message)
        for found in scan.verdict.errors[:3]
        if not found.is_gap
    ]
    ending = [*errors, *reading, *([VERDICTS[verdict_name(scan)]] if concludes else [])]
    return [score, _handoff(scan), *_alert_phrases(scan), *ending]


def full_lines(scan: Scan) -> Iterator[Line]:
    others = [finding for finding in scan.verdict.findings if not finding.is_gap]
    # These differ only in their path, and an old workspace has hundreds.
    orphans = [verbatim(f"  {it.path}") for it in others if it.rule == "note-unreferenced"]
    others = [finding for finding in others if finding.rule != "note-unreferenced"]
    indexes = [INDEX(path=scan.shown(it), when=_when(scan, at)) for it, at in scan.indexes.items()]
    reading = [verbatim(f"  {scan.shown(path)}") for path in scan.read_now]
    events = [
        EVENT(path=scan.shown(entry.path), line=entry.line, text=Excerpt(entry.text, 100))
        for entry in (scan.deep.events if scan.deep else ())
    ]
    sections: list[Sequence[Line]] = [
        [line for folder in scan.folders for line in _folder(scan, folder)],
        [*indexes, _handoff(scan), *_score(scan)],
        list(_alert_phrases(scan)),
        [scan.verdict._replace(findings=others)] if others else [],
        _titled(ORPHANS, orphans),
        _titled(EVENTS, events),
        _titled(READ_NOW, reading),
    ]
    for section in filter(None, sections):
        yield from section
        yield ""
    yield VERDICTS[verdict_name(scan)]


def _titled(title: Phrase, lines: Sequence[Phrase]) -> list[Phrase]:
    more = [MORE(count=len(lines) - 2 * _PROBLEMS)] if len(lines) > 2 * _PROBLEMS else []
    return [title, *lines[: 2 * _PROBLEMS], *more] if lines else []


def _folder(scan: Scan, folder: str) -> Iterator[Phrase]:
    notes = scan.folders[folder]
    yield FOLDER(path=scan.shown(folder), count=len(notes))
    for note in notes[:_LISTED]:
        size = f"{note.size} B" if note.size < 1024 else f"{note.size / 1024:.1f} KB"
        line = NOTE(path=scan.shown(note.path), size=size)
        yield ADDENDUM(note=line) if note.is_addendum else line
    if rest := notes[_LISTED:]:
        addenda = sum(note.is_addendum for note in rest)
        more = MORE(count=len(rest))
        yield MORE_ADDENDA(more=more, count=addenda) if addenda else more


def _handoff(scan: Scan) -> Phrase:
    if scan.handoff is None or scan.changed is None:
        return NO_HANDOFF
    return HANDOFF(path=scan.shown(scan.handoff), when=_when(scan, scan.changed))


def _when(scan: Scan, changed: Changed) -> Phrase:
    when = SAVED if changed.step is None else COMMITTED if changed.exact else AT_LEAST
    return when(age=duration(max(scan.now - changed.time, timedelta())))


def _part(scan: Scan, name: str) -> Phrase:
    value = getattr(scan.parts, name)
    if value is None:
        return joined([PART_NAMES[name], NOT_CHECKED])
    return PART(name=PART_NAMES[name], value=value, best=getattr(BEST, name))


def _score(scan: Scan) -> Iterator[Phrase]:
    yield SCORE(score=scan.score, max=scan.max)
    paths = PATHS_MISSING(count=scan.missing_paths) if scan.missing_paths else PATHS_FOUND
    reasons = {"completeness": paths, "consistency": WORST if scan.signals else NO_GIT}
    reasons = reasons if scan.handoff else {}
    if any(found.rule == "host-truncation" for found in scan.problems):
        reasons["completeness"] = DISTRUSTED
    for name in PART_NAMES:
        part = _part(scan, name)
        yield indented(LABELLED(name=part, value=reasons[name]) if name in reasons else part, 2)
    for name, signal in scan.signals.items():
        yield indented(LABELLED(name=_SIGNALS[name], value=_LEVELS[signal.level]), 4)
        yield from (indented(evidence, 6) for evidence in _evidence(name, signal)[:_LISTED])


def _evidence(name: str, signal: Signal) -> list[Phrase]:
    if name == "hashes" and signal.checks and signal.level == "match":
        return [ALL_EXIST(count=len(signal.checks))]
    worst = [check.evidence for check in signal.checks if check.level == signal.level]
    return worst or [NO_CLAIM]


def _alert_phrases(scan: Scan) -> Iterator[Phrase]:
    if not scan.alert:
        return
    yield ALERT
    shown = scan.problems[:_PROBLEMS]
    for number, found in enumerate(shown, 1):
        place = verbatim(f"[{found.rule}, {found.path}:{found.line}]")
        yield joined([verbatim(f"  {number}."), found.message, place])
    if len(scan.problems) > len(shown):
        yield MORE(count=len(scan.problems) - len(shown))
    yield ACTIONS
    for number, action in enumerate(suggested_actions(scan), 1):
        yield joined([verbatim(f"  {number}."), action])


def suggested_actions(scan: Scan) -> list[Phrase]:
    """Return the next steps. Reading what was missed comes before mending the handoff."""
    ordered = sorted(scan.problems[:_PROBLEMS], key=lambda it: it.rule != "note-unreferenced")
    hints = {found.hint.render(): found.hint for found in ordered}
    # An edit of MEMORY.md is the very thing that would make the host leave it out.
    is_plain_gap = ordered and all(found.rule != "host-truncation" for found in ordered)
    return [*hints.values(), *([SYNC] if is_plain_gap else [])]
