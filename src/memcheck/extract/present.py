"""The report of an extraction."""

from collections.abc import Iterator

from memcheck.extract.run import Extraction
from memcheck.gate.verdict import shown_path
from memcheck.phrase import Excerpt, Phrase, verbatim
from memcheck.store.frontmatter import TYPES

SAVED = Phrase(
    "Memories extracted from this conversation ✅ Written to: {folder}/",
    "已为您提炼本轮记忆 ✅ 写入位置：{folder}/",
)
PREVIEW = Phrase(
    "Found in this conversation, to be written to: {folder}/",
    "本轮对话中找到的记忆，将写入：{folder}/",
)
COUNT = Phrase("Result: {count} {count:memory|memories}", "提炼结果：{count}条")
NOTHING_NEW = Phrase("No new messages since the last run.", "上次提炼之后没有新消息。")
NOT_DUE = Phrase(
    "Not due: no closing phrase, and the last run was under 30 minutes ago.",
    "暂不提炼：没有结束语，距上次提炼也不到 30 分钟。",
)
SKIPPED = Phrase("Skipped “{body}”: {reason}.", "已跳过“{body}”：{reason}。")


def summary(extraction: Extraction) -> Iterator[Phrase]:
    """The report's paragraphs."""
    if extraction.status == "not-due":
        yield NOT_DUE
        return
    kept = [outcome.memory for outcome in extraction.kept]
    if kept:
        yield (SAVED if extraction.status == "saved" else PREVIEW)(
            folder=shown_path(extraction.folder)
        )
    elif not extraction.messages_read:
        yield NOTHING_NEW
    yield COUNT(count=len(kept))
    for kind in TYPES:
        if memories := [memory for memory in kept if memory.type == kind]:
            yield verbatim(kind)
            lines = (
                f"• {m.body}"
                + f" Why: {m.why}" * bool(m.why)
                + f" How to apply: {m.how}" * bool(m.how)
                for m in memories
            )
            yield verbatim("\n".join(lines))
    for outcome in extraction.outcomes:
        if outcome.reason:
            yield SKIPPED(body=Excerpt(outcome.memory.body), reason=outcome.reason)
