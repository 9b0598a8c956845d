"""do-not-save: a memory that the code or git already holds, or that is soon untrue."""

from collections.abc import Iterator

from memcheck.language.cues.do_not_save import DEBUGGING, not_worth_saving, promoted_junk
from memcheck.phrase import Phrase
from memcheck.rules.base import Context, Finding
from memcheck.store.document import Document
from memcheck.store.roles import serves_as_handoff

ONLY = Phrase("This entry is only {reason}.", "这个条目只是{reason}。")
KEEP_THE_LESSON = Phrase(
    "Keep only what will still matter and cannot be looked up, such as the decision and its "
    "reason. Work in hand belongs in a daily note or the handoff.",
    "只保留以后仍然有用、别处又查不到的内容，例如决定及其原因。手头的进度请写进每日笔记或交接文件。",
)


def do_not_save(document: Document, context: Context) -> Iterator[Finding]:
    host = context.tree.host_of(document.path)
    if host.keeps_everything or serves_as_handoff(document.path, document.role):
        return
    for entry in document.entries:
        # A reference exists to say where something is.
        if entry.type == "reference" and "://" in entry.text:
            continue
        text = entry.own_text or entry.description
        reason = promoted_junk(text, entry.title) or not_worth_saving(text)
        if reason is DEBUGGING and entry.kind == "bullet" and entry.above:
            # "Root cause" is one line of a lesson, and the line beside it may draw the rule.
            section = (it.own_text for it in document.entries if it.above == entry.above)
            reason = not_worth_saving("\n".join(section))
        if reason:
            is_topic = entry.kind == "topic"
            yield Finding(
                entry.path,
                entry.line,
                ONLY(reason=reason),
                KEEP_THE_LESSON,
                keys=("",) if is_topic else (entry.text, entry.title),
                whole_file=is_topic,
            )
