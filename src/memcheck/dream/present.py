"""What `dream` prints: what was kept, merged and rejected, and why."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from memcheck.dream.due import Stop
from memcheck.dream.merge import OUTCOMES, Disposition, Outcome
from memcheck.dream.notes import Workspace
from memcheck.dream.run import DreamResult
from memcheck.dream.runs import DreamRun
from memcheck.dream.statements import Statement
from memcheck.language.cues.filters import REASONS
from memcheck.language.cues.kinds import TITLES
from memcheck.phrase import Excerpt, Phrase, joined, verbatim
from memcheck.report.show import Output
from memcheck.store.dream_items import DreamItem
from memcheck.text.printable import shown_path

TEXT_LENGTH = 100

READ = Phrase(
    "Read {count} daily {count:note|notes} in {folder}.",
    "读取了 {folder} 中的 {count} 篇每日笔记。",
)
SECTION = Phrase("{title}:", "{title}：")
ROW = Phrase("  - {text} ({source})", "  - {text} ({source})")
WHY = Phrase("  {count:>4}  {reason}", "  {count:>4}  {reason}")
DETAIL = Phrase("        {place}  {text}", "        {place}  {text}")
CLOSED = Phrase("To-dos closed", "已关闭的待办")
SUPERSEDED = Phrase("Overturned, and moved to the archive", "已被推翻并移入归档")
ALREADY_IN = Phrase("already in {path}", "{path} 中已有")
_LEFT_OUT: dict[Outcome, Phrase] = {
    "merged": Phrase("Merged", "已合并"),
    "rejected": Phrase("Rejected", "未采纳"),
}
TALLY = Phrase(
    "Kept {kept}, merged {merged}, rejected {rejected}, closed {closed}, archived {archived}.",
    "保留 {kept} 条，合并 {merged} 条，未采纳 {rejected} 条，关闭待办 {closed} 条，归档 {archived} 条。",
)
UPDATED = Phrase(
    "Updated {files}. `memcheck dream --undo` takes this back.",
    "已更新 {files}。`memcheck dream --undo` 可以撤销。",
)
WOULD_UPDATE = Phrase("Dry run: {files} would be updated.", "试运行：将会更新 {files}。")
UNCHANGED = Phrase("No memory was changed.", "没有改动任何记忆。")
WITHHELD = Phrase("(not shown)", "（不予显示）")
UNDID = Phrase("Took back the run of {at}.", "已撤销 {at} 的整合。")
WOULD_UNDO = Phrase(
    "Dry run: the run of {at} would be taken back.", "试运行：将会撤销 {at} 的整合。"
)
UNDONE = Phrase("(undone)", "（已撤销）")
NO_RUNS = Phrase("This store has had no run yet.", "这个记忆库还没有整合过。")
WARNING = Phrase("{path}:{line} {rule}: {message}", "{path}:{line} {rule}：{message}")


def result_shown(
    workspace: Workspace, result: Stop | DreamResult, *, dry_run: bool, verbose: bool
) -> Output:
    if isinstance(result, Stop):
        stopped = {"ran": False, "gate": result.gate, "message": result.message}
        return Output([workspace.policy], stopped, [result.message])
    data: dict[str, object] = {"ran": True, "gate": None, "dry_run": dry_run}
    data["notes"] = [verbatim(workspace.store.inner(note.path)) for note in result.notes]
    data["files"] = list(map(verbatim, _files(workspace, result)))
    for outcome in OUTCOMES:
        data[outcome] = list(map(_disposition_json, result.merge.with_outcome(outcome)))
    for name, items in result.merge.moved().items():
        data[name] = [{"text": verbatim(it.text), "source": verbatim(it.source)} for it in items]
    data["notices"] = result.notices
    warnings = [
        WARNING(path=found.path, line=found.line, rule=found.rule, message=found.message)
        for found in result.verdict.findings
    ]
    lines = _lines(workspace, result, dry_run, verbose)
    return Output([workspace.policy], data, lines, [*result.notices, *warnings])


def runs_shown(workspace: Workspace, runs: Sequence[DreamRun]) -> Output:
    lines = []
    for run in runs:
        row = [verbatim(run.at), tally(run.counts)]
        lines.append(joined([*row, UNDONE] if run.undone else row, "  "))
    return Output([workspace.policy], {"runs": list(map(_run_json, runs))}, lines or [NO_RUNS])


def undo_shown(workspace: Workspace, run: DreamRun, *, dry_run: bool) -> Output:
    data = {"run": _run_json(run._replace(undone=not dry_run))}
    return Output([workspace.policy], data, [(WOULD_UNDO if dry_run else UNDID)(at=run.at)])


def tally(numbers: Mapping[str, int]) -> Phrase:
    return TALLY(**{**numbers, "archived": numbers["archived"] + numbers["superseded"]})


def _lines(
    workspace: Workspace, outcome: DreamResult, dry_run: bool, verbose: bool
) -> Iterator[Phrase]:
    merge = outcome.merge
    yield READ(count=len(outcome.notes), folder=workspace.folder.as_posix())
    sections: list[tuple[Phrase, Sequence[Statement | DreamItem]]] = [
        *((title, merge.kept(kind)) for kind, title in TITLES.items()),
        (CLOSED, merge.closed),
        (SUPERSEDED, merge.superseded),
    ]
    for title, rows in sections:
        if rows:
            yield SECTION(title=title)
            yield from (ROW(text=Excerpt(row.text, TEXT_LENGTH), source=row.source) for row in rows)
    for name, title in _LEFT_OUT.items():
        if dispositions := merge.with_outcome(name):
            yield SECTION(title=title)
            yield from _by_reason(dispositions, verbose)
    files = _files(workspace, outcome)
    changed = (WOULD_UPDATE if dry_run else UPDATED)(files=files) if files else UNCHANGED
    yield joined([tally(merge.counts()), changed])


def _by_reason(dispositions: list[Disposition], verbose: bool) -> Iterator[Phrase]:
    groups = defaultdict(list)
    for disposition in dispositions:
        groups[disposition.statement.reason, disposition.detail].append(disposition)
    for members in sorted(groups.values(), key=len, reverse=True):
        yield WHY(count=len(members), reason=_why(members[0]))
        for each in (disposition.statement for disposition in members if verbose):
            place = f"{each.source}:{each.line}" if each.source else "-"
            yield DETAIL(place=place, text=_text(each, TEXT_LENGTH))


def _why(disposition: Disposition) -> Phrase:
    if disposition.outcome == "merged":
        return ALREADY_IN(path=disposition.detail)
    reason = REASONS[disposition.statement.reason]
    return joined([reason, verbatim(f"({disposition.detail})")]) if disposition.detail else reason


def _text(found: Statement, length: int) -> Phrase:
    """Return a statement's excerpt, or withhold a leak or poison: agents read the report."""
    return (
        WITHHELD
        if found.reason in ("leak", "poison", "forgotten")
        else verbatim(Excerpt(found.text, length))
    )


def _files(workspace: Workspace, outcome: DreamResult) -> list[str]:
    return [shown_path(workspace.snapshot.root / path) for path in outcome.files]


def _disposition_json(disposition: Disposition) -> Mapping[str, object]:
    found = disposition.statement
    text, source = _text(found, 400), verbatim(found.source)
    fields = {"kind": found.kind, "text": text, "source": source, "line": found.line}
    if disposition.outcome == "kept":
        return fields
    return {**fields, "reason": found.reason or "known", "why": _why(disposition)}


def _run_json(run: DreamRun) -> dict[str, object]:
    return {"at": run.at, **run.counts, "undone": run.undone}
