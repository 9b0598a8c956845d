"""What `forget` prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from memcheck.forget.plan import Plan
from memcheck.gate.draft import Draft
from memcheck.gate.verdict import Verdict
from memcheck.history.timeline import Timeline
from memcheck.loss.trailer import TRAILER
from memcheck.phrase import Excerpt, Phrase, indented, verbatim
from memcheck.report.diff import diff_lines, offer_lines
from memcheck.report.json import finding_json
from memcheck.report.show import Line, Output
from memcheck.store.entries import Entry
from memcheck.store.naming import ROW, name_of, place_of
from memcheck.store.roles import Role
from memcheck.text.printable import command_line

_TEXT_LENGTH = 2000
_PLACES_SHOWN = 10

WOULD = Phrase(
    "This would be removed for good, with its pointer and memcheck's copies of it:",
    "以下内容将被永久删除，包括它的指针和 memcheck 保存的副本：",
)
IN_INBOX = Phrase("inbox", "收件箱")
IN_HISTORY = Phrase("history", "历史")
DONE = Phrase(
    "Forgotten. It is gone from memcheck's private history, inbox and caches, and `extract`, "
    "`dream` and `restore` will not bring it back.",
    "已忘记。memcheck 的私有历史、收件箱和缓存中都不再有它，`extract`、`dream` 和 `restore` 也不会把它带回来。",
)
REMOVED_FROM = Phrase("Removed from {paths}.", "已从 {paths} 中删除。")
REMAINS = Phrase("What remains:", "仍然留存的：")
COMMITS = Phrase(
    "Earlier commits have it, here and in every other clone and remote. To purge them, write its "
    "text in PHRASES.txt, run `git filter-repo {how}`, force-push, and have each clone made afresh.",
    "之前的提交中还有它，其他克隆和远程仓库也一样。要彻底清除，请把它的文字写进 PHRASES.txt，"
    "运行 `git filter-repo {how}`，强制推送，再重新克隆每一份副本。",
)
IN_NOTES = Phrase(
    "Daily notes or archives have it: {places}. `memcheck forget PLACE` removes each.",
    "每日笔记或归档中还有它：{places}。`memcheck forget 位置` 可以逐个删除。",
)
IN_MEMORY = Phrase(
    "Other memories say some of it, and still load: {places}. Edit or forget those too.",
    "其他记忆中也有其中的内容，仍会被加载：{places}。请一并修改或忘记。",
)
TRANSCRIPTS = Phrase(
    "The host's transcripts and search index may have it, and so may notes in other words, backups "
    "and pages or cards from earlier reviews. To purge a transcript, delete its session in the host.",
    "宿主的对话记录和搜索索引中可能还有它，换了说法的笔记、备份、之前的审阅页面和卡片也一样。"
    "要清除对话记录，请在宿主中删除那次会话。",
)
COMMIT_WITH = Phrase(
    'End the commit message with the line "{trailer}", which says that the deletion is meant.',
    "请在提交说明的末尾加上一行“{trailer}”，表示这是有意删除。",
)


def preview_shown(timeline: Timeline, plan: Plan) -> Output:
    """Show every line that would go."""
    draft = Draft(timeline.disk)
    draft.remove(plan.removed)
    lines: list[Line] = [WOULD, *diff_lines(draft, context=0)]
    lines += [ROW(place=IN_INBOX, text=Excerpt(lead.body, _TEXT_LENGTH)) for lead in plan.leads]
    if not plan.removed and not plan.leads:
        lines.append(ROW(place=IN_HISTORY, text=Excerpt(plan.entry.text, _TEXT_LENGTH)))
    return Output([timeline.policy], {}, lines, in_rows=True)


def forgetting_shown(timeline: Timeline, plan: Plan, verdict: Verdict, offer: Draft) -> Output:
    """Show what was done, without the text: the output may well land in a transcript."""
    root = timeline.disk.root
    removed = [place_of(it, root) for it in plan.removed if it.path not in offer.edits]
    remains, offered = list(_remains(timeline, plan)), offer_lines(offer)
    needs_trailer = plan.is_committed and bool(plan.removed)
    lines: list[Line] = [*verdict.findings, *([REMOVED_FROM(paths=removed)] if removed else [])]
    lines += [DONE, REMAINS, *(indented(it, 2) for it in remains), *offered]
    lines += [COMMIT_WITH(trailer=TRAILER)] if needs_trailer else []
    data = {
        "removed": list(map(verbatim, removed)),
        "leads": [lead.id for lead in plan.leads],
        "remains": remains,
        "trailer": TRAILER if needs_trailer else None,
        "for_agent": offered,
        "findings": list(map(finding_json, verdict.findings)),
    }
    return Output([timeline.policy], data, lines, verdict.notices, in_rows=True)


def _remains(timeline: Timeline, plan: Plan) -> Iterator[Phrase]:
    if plan.is_committed:
        # A topic's words are in its pointer too.
        paths = [word for path in sorted(plan.topics) for word in ("--path", path)]
        how = [*(["--invert-paths", *paths] if paths else []), "--replace-text", "PHRASES.txt"]
        yield COMMITS(how=command_line(*how))
    roles, root = timeline.tree.roles, timeline.disk.root
    notes = [it for it in plan.remaining if roles[it.path] in (Role.DAILY, Role.NOTE)]
    if notes:
        yield IN_NOTES(places=_places(notes, root))
    if others := [it for it in plan.remaining if it not in notes]:
        yield IN_MEMORY(places=_places(others, root))
    yield TRANSCRIPTS


def _places(entries: Sequence[Entry], root: Path) -> list[str]:
    places = [name_of(entry, root) for entry in entries[:_PLACES_SHOWN]]
    return [*places, "…"] if len(entries) > _PLACES_SHOWN else places
