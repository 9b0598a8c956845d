"""What `extract` and `add` print."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from memcheck.extract.brief import Brief
from memcheck.extract.given import TEXT_FIELDS
from memcheck.extract.memory import Memory
from memcheck.extract.run import Extraction
from memcheck.extract.saving import Addition, Placement
from memcheck.phrase import Excerpt, Phrase, joined, verbatim
from memcheck.report.diff import offer_lines
from memcheck.report.json import finding_json
from memcheck.report.show import Line, Output
from memcheck.store.frontmatter import TYPES
from memcheck.store.naming import place_of
from memcheck.text.printable import shown_path

SAVED = Phrase(
    "Memories extracted from this conversation ✅ Written to: {folder}/",
    "已为您提炼本轮记忆 ✅ 写入位置：{folder}/",
)
PREVIEW = Phrase(
    "Found in this conversation, to be written to: {folder}/",
    "本轮对话中找到的记忆，将写入：{folder}/",
)
COUNT = Phrase("Result: {count} {count:memory|memories}", "提炼结果：{count}条")
WAITING = Phrase(
    "Left {count} in the inbox, for `memcheck review`:",
    "有 {count} 条没有保存，已放入收件箱，可用 `memcheck review` 处理：",
)
WOULD_WAIT = Phrase(
    "{count} would wait in the inbox, unsaved:",
    "有 {count} 条不会保存，将放入收件箱：",
)
NOTHING_NEW = Phrase("No new messages since the last run.", "上次提炼之后没有新消息。")
NOT_DUE = Phrase(
    "Not due: no closing phrase, and the last run was under 30 minutes ago.",
    "暂不提炼：没有结束语，距上次提炼也不到 30 分钟。",
)
SKIPPED = Phrase("Skipped “{body}”: {reason}.", "已跳过“{body}”：{reason}。")
DONE = {
    "create": Phrase("Created {path}.", "已创建 {path}。"),
    "append": Phrase("Appended to {path}.", "已追加到 {path}。"),
    "skip": Phrase(
        "{path} already says this. Nothing was added.", "{path} 中已有这条内容，没有添加。"
    ),
}
PLANNED = DONE | {
    "create": Phrase("Would create {path}.", "将创建 {path}。"),
    "append": Phrase("Would append to {path}.", "将追加到 {path}。"),
}
ARCHIVED = Phrase("Moved “{text}” to {path}.", "已把“{text}”移到 {path}。")
WOULD_ARCHIVE = Phrase("Would move “{text}” to {path}.", "将把“{text}”移到 {path}。")
NONE_YET = Phrase("Not due: this folder has no session yet.", "暂不提炼：当前文件夹还没有会话。")


def extraction_shown(extraction: Extraction) -> Output:
    data = {
        "candidates": [_placement_json(row, extraction.root) for row in extraction.outcomes],
        "status": extraction.status,
        "notices": extraction.notices,
        "findings": list(map(finding_json, extraction.verdict.findings)),
    }
    lines: list[Line] = [joined(_paragraphs(extraction), "\n\n"), *extraction.verdict.findings]
    return Output([extraction.verdict.policy], data, lines, extraction.notices)


def confirmed_shown(extraction: Extraction) -> Output:
    """Say where the memories went that the user has just seen and agreed to."""
    saved = [SAVED(folder=shown_path(extraction.folder))] if extraction.kept else []
    return Output([extraction.verdict.policy], {}, [*saved, *extraction.verdict.findings])


def brief_shown(brief: Brief) -> Output:
    known = [{"name": verbatim(it.title), "path": verbatim(it.path)} for it in brief.known]
    data = {"leads": list(map(_memory_json, brief.leads)), "known": known}
    return Output([brief.policy], data, [brief.phrase()])


def no_session_shown() -> Output:
    data = {"candidates": [], "status": "not-due", "notices": [NONE_YET], "findings": []}
    return Output([], data, [NONE_YET])


def addition_shown(addition: Addition, *, dry_run: bool, as_list: bool) -> Output:
    outcomes, root, verdict, offer = addition
    rows = [_placement_json(outcome, root) for outcome in outcomes]
    data = {"memories": rows} if as_list else rows[0]
    said = [
        (PLANNED if dry_run else DONE)[outcome.action](path=shown_path(root / outcome.path))
        if outcome.path
        else _skipped(outcome)
        for outcome in outcomes
    ]
    said += [
        (WOULD_ARCHIVE if dry_run else ARCHIVED)(
            text=Excerpt(old.label), path=shown_path(root / outcome.archive)
        )
        for outcome in outcomes
        for old in outcome.replaced
    ]
    offered = offer_lines(offer)
    data = {**data, "findings": list(map(finding_json, verdict.findings)), "for_agent": offered}
    return Output(
        [verdict.policy],
        data,
        [*verdict.findings, *(said or [COUNT(count=0)]), *offered],
        verdict.notices,
    )


def _paragraphs(extraction: Extraction) -> Iterator[Phrase]:
    """Yield the report's paragraphs."""
    if extraction.status == "not-due":
        yield NOT_DUE
        return
    kept = [outcome.memory for outcome in extraction.kept]
    if kept:
        heading = SAVED if extraction.status == "saved" else PREVIEW
        yield heading(folder=shown_path(extraction.folder))
    elif not extraction.messages_read:
        yield NOTHING_NEW
    yield COUNT(count=len(kept))
    for kind in TYPES:
        if memories := [memory for memory in kept if memory.type == kind]:
            yield verbatim(kind)
            yield verbatim("\n".join(map(_bullet, memories)))
    if waiting := extraction.waiting:
        heading = (WAITING if extraction.status == "saved" else WOULD_WAIT)(count=len(waiting))
        yield joined([heading, *(verbatim(f"• {memory.body}") for memory in waiting)], "\n")
    yield from (_skipped(outcome) for outcome in extraction.outcomes if outcome.reason)


def _skipped(outcome: Placement) -> Phrase:
    return SKIPPED(body=Excerpt(outcome.memory.body), reason=outcome.reason)


def _memory_json(memory: Memory) -> dict[str, Any]:
    fields = {key: verbatim(getattr(memory, key)) for key in TEXT_FIELDS}
    return {**fields, "id": memory.id, "sure": memory.is_sure}


def _placement_json(outcome: Placement, root: Path) -> dict[str, Any]:
    return _memory_json(memory := outcome.memory) | {
        "action": outcome.action,
        "messages": list(memory.messages),
        "path": outcome.path and verbatim(shown_path(root / outcome.path)),
        "reason": outcome.reason,
        "replaced": [verbatim(place_of(old, root)) for old in outcome.replaced],
    }


def _bullet(memory: Memory) -> str:
    parts = (("•", memory.body), ("Why:", memory.why), ("How to apply:", memory.how))
    return " ".join(f"{label} {text}" for label, text in parts if text)
