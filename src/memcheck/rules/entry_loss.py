"""entry-loss and placeholder: memory that a change drops, or leaves a stand-in for."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from memcheck.loss.placeholders import placeholders_in
from memcheck.loss.quick_check import may_have_lost
from memcheck.loss.trailer import TRAILER, allows_loss
from memcheck.phrase import MORE, Excerpt, Phrase, joined
from memcheck.rules.base import Change, Context, Finding, Place
from memcheck.store.document import Document
from memcheck.store.roles import Role

if TYPE_CHECKING:
    from memcheck.loss.thresholds import LostEntries

_NAMED = 8

_MESSAGES = {
    "emptied": Phrase(
        "This change empties the file. Lost: {names}.", "这次改动清空了这个文件。丢失：{names}。"
    ),
    "stood-in": Phrase(
        "This change leaves a placeholder where the file's text was. Lost: {names}.",
        "这次改动用占位文字替换了文件原有的内容。丢失：{names}。",
    ),
    "written-over": Phrase(
        "This change writes over the topic, and keeps almost nothing of what it said. Lost: {names}.",
        "这次改动覆盖了这个主题文件，原有的内容几乎没有留下。丢失：{names}。",
    ),
    "shared": Phrase(
        "This change deletes {count} shared {count:entry|entries}. Lost: {names}.",
        "这次改动删除了 {count} 个共享条目。丢失：{names}。",
    ),
    "merge": Phrase(
        "This merge drops {count} {count:entry|entries} that one side added. Lost: {names}.",
        "这次合并丢掉了一方新增的 {count} 个条目。丢失：{names}。",
    ),
    "file": Phrase(
        "This change drops {count} of the file's {total} entries. Lost: {names}.",
        "这次改动丢掉了文件 {total} 个条目中的 {count} 个。丢失：{names}。",
    ),
    "index": Phrase(
        "This change drops {count} of the index's {total} pointers, so nothing leads to {names}.",
        "这次改动丢掉了索引 {total} 条指针中的 {count} 条，再也无法找到 {names}。",
    ),
    "topics": Phrase(
        "This change is about other files, and also deletes {count} {count:topic|topics}: {names}.",
        "这次改动针对的是别的文件，却同时删除了 {count} 个主题文件：{names}。",
    ),
    "daily": Phrase(
        "This change drops {count} {count:entry|entries} from daily notes, which should only grow. "
        "Lost: {names}.",
        "每日笔记应当只增不减，这次改动却丢掉了其中 {count} 个条目。丢失：{names}。",
    ),
    "reset": Phrase(
        "This change puts a blank form in the place of a filled-in profile. Lost: {names}.",
        "这次改动用空白模板覆盖了已经填好的档案。丢失：{names}。",
    ),
    "left": Phrase(
        "After this change {total} {total:file is|files are} no longer taken for memory, so nothing "
        "would stop the loss of {names}.",
        "这次改动之后，有 {total} 个文件不再被当作记忆，{names} 即使丢失也不会被拦下。",
    ),
    "store": Phrase(
        "This change drops {count} of the store's {total} entries. Lost: {names}.",
        "这次改动丢掉了记忆库 {total} 个条目中的 {count} 个。丢失：{names}。",
    ),
}
BLANK_HANDOFF = Phrase("This change leaves the handoff blank.", "这次改动把交接文档清空了。")

QUOTED = Phrase('"{text}"', "“{text}”")
RESTORE = Phrase(
    "`memcheck restore {scope} --all --yes` brings back what is gone and keeps your other "
    'edits. If the deletion is meant, end the commit message with the line "{trailer}".',
    "`memcheck restore {scope} --all --yes` 可以找回丢失的内容，并保留其他改动。"
    "如果是有意删除，请在提交说明的末尾加上一行“{trailer}”。",
)
ONCE_MADE = Phrase(
    "Once the commit is made, use `memcheck restore --commit HEAD --all --yes`.",
    "提交完成之后，请改用 `memcheck restore --commit HEAD --all --yes`。",
)
KEEP = Phrase(
    "Keep that text, or move it to an archive/ folder. `memcheck restore` brings back what is "
    "already gone.",
    "请保留这些内容，或把它们移到 archive/ 文件夹。已经丢失的内容可以用 `memcheck restore` 找回。",
)
KEEP_IN_SIGHT = Phrase(
    "Keep memory in its store, as .md files, or name the new place under `include` or [hosts] in "
    '.memcheck.toml first. If it is meant to leave, end the commit message with "{trailer}".',
    "请把记忆以 .md 文件留在记忆库里，或先在 .memcheck.toml 的 `include` 或 [hosts] 中写明新位置。"
    "如果确实要移出，请在提交说明的末尾加上一行“{trailer}”。",
)
WRITE_HANDOFF = Phrase(
    "Write what the next session needs (`memcheck handoff` drafts it), or delete the file.",
    "请写下下一次会话需要知道的内容（`memcheck handoff` 可以起草），或删除这个文件。",
)
STANDS_IN = Phrase(
    '"{text}" stands where content should be: a file holds only what is written in it.',
    "“{text}”占了正文的位置：文件里只有实际写下的内容。",
)
PUT_BACK = Phrase(
    "Put the text that it stands for in its place (`memcheck restore` does), or delete the line.",
    "请把它所代替的文字写回来（可以运行 `memcheck restore`），或删除这一行。",
)
PUT_BACK_BY_HAND = Phrase(
    "Put the text that it stands for in its place (`git log -p` has it), or delete the line.",
    "请把它所代替的文字写回来（可以在 `git log -p` 中找到），或删除这一行。",
)


def entry_loss(change: Change, context: Context) -> Iterator[Finding]:
    limits, changed = context.policy.limits, context.focus or ()
    first, *others = change.parents
    if not others and not may_have_lost(first, context.tree, changed, limits.loss_entries):
        return
    from memcheck.loss.thresholds import LossQuestion, losses

    in_git, commit = context.options.repo is not None, change.commit
    question = LossQuestion(
        parents=change.parents,
        after=context.tree,
        changed=changed,
        ancestor=change.ancestor,
        final=change.final,
        least_entries=limits.loss_entries,
        most_percent=limits.loss_percent,
        redactor=context.policy.redactor,
        in_git=in_git,
        message=commit.message if commit else "",
    )
    scope = f"--commit {commit.id[:10]}" if commit and commit.id else "--since HEAD"
    hint = RESTORE(scope=scope, trailer=TRAILER) if in_git else KEEP
    suppressed_by = "trailer" if commit and allows_loss(commit.message) else ""
    for lost in losses(question):
        # A warning lets the commit be made, and what it lost is then behind HEAD.
        is_let_by = in_git and lost.may_be_meant and not (commit and commit.id)
        yield _finding(lost, joined([hint, ONCE_MADE]) if is_let_by else hint)._replace(
            warning_only=lost.may_be_meant, suppressed_by=suppressed_by
        )


def _finding(lost: "LostEntries", hint: Phrase) -> Finding:
    if lost.reason == "blank-handoff":
        return Finding(lost.path, 1, BLANK_HANDOFF, WRITE_HANDOFF)
    named = lost.added or lost.entries
    names: list[object] = [
        Excerpt(entry.title) if lost.reason == "index" else QUOTED(text=Excerpt(entry.label))
        for entry in named[:_NAMED]
    ]
    if len(named) > _NAMED:
        names.append(MORE(count=len(named) - _NAMED))
    message = _MESSAGES[lost.reason](count=len(named), total=lost.total, names=names)
    hint = KEEP_IN_SIGHT(trailer=TRAILER) if lost.reason == "left" else hint
    related = tuple(map(Place, lost.other_paths))
    return Finding(
        lost.path, 1, message, hint, related=related, keys=(lost.wording,), survives_move=True
    )


def placeholder(document: Document, context: Context) -> Iterator[Finding]:
    hint = PUT_BACK_BY_HAND if document.role is Role.INSTRUCTIONS else PUT_BACK
    for found in placeholders_in(document):
        message = STANDS_IN(text=Excerpt(found.text))
        at = Finding(document.path, found.line, message, hint, found.column, keys=(found.text,))
        # A log may quote a tool's output, notice and all.
        is_quoted = document.role in (Role.DAILY, Role.NOTE, Role.LOG) and found.is_tool_notice
        yield at._replace(warning_only=is_quoted)
