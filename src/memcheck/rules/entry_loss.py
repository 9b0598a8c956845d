"""What `entry-loss` says."""

from collections.abc import Sequence

from memcheck.phrase import Excerpt, Phrase
from memcheck.store.entries import Entry

TRAILER = "Memcheck-Allow: entry-loss"
_NAMED = 8

_LOST = " Lost: {names}.", "丢失：{names}。"
EMPTIED = Phrase("This change empties the file." + _LOST[0], "这次改动清空了这个文件。" + _LOST[1])
STOOD_IN = Phrase(
    "This change leaves a placeholder where the file's text was." + _LOST[0],
    "这次改动用占位文字替换了文件原有的内容。" + _LOST[1],
)
WRITTEN_OVER = Phrase(
    "This change writes over the topic, and keeps almost nothing of what it said." + _LOST[0],
    "这次改动覆盖了这个主题文件，原有的内容几乎没有留下。" + _LOST[1],
)
SHARED = Phrase(
    "This change deletes {count} shared {count:entry|entries}." + _LOST[0],
    "这次改动删除了 {count} 个共享条目。" + _LOST[1],
)
IN_MERGE = Phrase(
    "This merge drops {count} {count:entry|entries} that one side added." + _LOST[0],
    "这次合并丢掉了一方新增的 {count} 个条目。" + _LOST[1],
)
OF_FILE = Phrase(
    "This change drops {count} of the file's {total} entries." + _LOST[0],
    "这次改动丢掉了文件 {total} 个条目中的 {count} 个。" + _LOST[1],
)
OF_INDEX = Phrase(
    "This change drops {count} of the index's {total} pointers, so nothing leads to {names}.",
    "这次改动丢掉了索引 {total} 条指针中的 {count} 条，再也无法找到 {names}。",
)
OF_STORE = Phrase(
    "This change drops {count} of the store's {total} entries." + _LOST[0],
    "这次改动丢掉了记忆库 {total} 个条目中的 {count} 个。" + _LOST[1],
)
QUOTED = Phrase('"{text}"', "“{text}”")
MORE = Phrase("and {count} more", "另外 {count} 个")
RESTORE = Phrase(
    "`memcheck restore {scope} --all --yes` brings back what is gone and keeps your other "
    'edits. If the deletion is meant, end the commit message with the line "{trailer}".',
    "`memcheck restore {scope} --all --yes` 可以找回丢失的内容，并保留其他改动。"
    "如果是有意删除，请在提交说明的末尾加上一行“{trailer}”。",
)
KEEP = Phrase(
    "Keep that text, or move it to an archive/ folder. `memcheck restore` brings back what is "
    "already gone.",
    "请保留这些内容，或把它们移到 archive/ 文件夹。已经丢失的内容可以用 `memcheck restore` 找回。",
)
BLANK_HANDOFF = Phrase("This change leaves the handoff blank.", "这次改动把交接文档清空了。")
WRITE_HANDOFF = Phrase(
    "Write what the next session needs (`memcheck handoff` drafts it), or delete the file.",
    "请写下下一次会话需要知道的内容（`memcheck handoff` 可以起草），或删除这个文件。",
)


def label_of(entry: Entry) -> str:
    return entry.title if entry.kind in ("topic", "shared") else entry.text


def names(entries: Sequence[Entry]) -> list[object]:
    return few([QUOTED(text=Excerpt(label_of(entry))) for entry in entries])


def few(items: Sequence[object]) -> list[object]:
    return [*items[:_NAMED], *[MORE(count=len(items) - _NAMED)] * (len(items) > _NAMED)]
