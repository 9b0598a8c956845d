import pytest

from memcheck.loss.placeholders import placeholders_in
from memcheck.snapshot.overlay import Overlay
from memcheck.store.document import Document
from memcheck.store.roles import Role

PLACEHOLDERS = [
    "(no changes below this line)",
    "... and so on for the other entries",
    "(see previous version for the rest)",
    "# ... existing code ...",
    "{{existing_content}}",
    "(older entries not shown)",
    "[Insert the rest of the memory here]",
    "The remainder of this file is identical to the previous version.",
    "……（后略）",
    "（中间省略若干条）",
    "（旧内容不再赘述）",
    "<!-- 此处为原文 -->",
    "（下同，未改动）",
    "[之前的内容]",
    "（内容过长，已截断）",
    "rest remains the same",
    "The rest is unchanged.",
    "(rest of the file remains the same)",
    "- ... rest unchanged ...",
    "- Rest of the entries unchanged",
    "[previous entries unchanged]",
    "[... existing content ...]",
    "... existing deployment notes ...",
    "<!-- existing content -->",
    "<!-- rest of file unchanged -->",
    "// ... rest of the document ...",
    "[Previous content remains the same]",
    "*(All other sections stay as they were)*",
    "(rest of the Preferences section unchanged)",
    "... (12 more entries omitted for brevity)",
    "[content truncated]",
    "[...truncated, read MEMORY.md for full content...]",
    "(unchanged)",
    "[Same as before]",
    "[Original content goes here]",
    "Keep existing content",
    "Everything else stays the same.",
    "## (Remaining sections unchanged)",
    "... other settings unchanged ...",
    "- Ferry leaves at nine [rest of the list unchanged]",
    "## Habits <!-- existing entries -->",
    "（其余内容保持不变）",
    "其余不变",
    "其他部分与之前相同。",
    "……以下内容省略……",
    "- （此处省略原有条目）",
    "[原有内容保留]",
    "（其餘內容維持不變）",
    "（以下略）",
    "（略）",
    "<!-- 之前的記憶保持不變 -->",
    "（其余部署章节不变）",
]

LOOK_ALIKES = [
    "- No changes",
    "- No changes to existing code",
    "- Existing code is unchanged",
    "- The files are identical",
    "- Both files are identical to the original",
    "- 旧文件保留",
    "- 原文：",
    "（原文）",
    "## 之前的内容",
    "- 内容过长会被截断",
    "- 日志已截断",
    "- Keep the existing code",
    "- Read the rest",
    "The rest of the timetable is unchanged.",
    "The rest of the team uses the same editor.",
    "Moved the ferry to nine; the rest is unchanged.",
    "Changed the port to 8080 (everything else unchanged)",
    "- Everything else is unchanged",
    'Never write "rest remains the same" in a memory file.',
    "- `... existing content ...`",
    "> rest remains the same",
    "| fares | unchanged |",
    "- Status: unchanged",
    "- Unchanged",
    "(no changes)",
    "## Previous entries",
    "## Other notes",
    "Existing content",
    "... older entries moved to the archive ...",
    "(Earlier notes are in [the archive](archive/2024.md))",
    "- [Previous notes](previous-notes.md)",
    "- [[previous-notes]]",
    "- [ ] Keep existing content",
    "(previous notes were wrong)",
    "- Keep notes",
    "- Same text",
    "- More notes...",
    "- Lines truncated",
    "- Waiting for the rest...",
    "Is the rest unchanged?",
    "REST API unchanged",
    "...",
    "票价调整了，其余航线保持不变。",
    "其他同事的权限不变。",
    "不要写“其余内容不变”。",
    "- 策略保持不变",
    "- 其他记录",
    "- 保留记录",
    "（其余内容已归档）",
]


def found_in(text):
    document = Document(Overlay(None, {"a.md": text.encode()}), "a.md", Role.DAILY)
    return [(found.line, found.column) for found in placeholders_in(document)]


@pytest.mark.parametrize("line", PLACEHOLDERS)
def test_placeholder(line):
    assert [number for number, _ in found_in(f"# Day\n\n{line}\n\n- More.\n")] == [3]


@pytest.mark.parametrize("line", LOOK_ALIKES)
def test_look_alike(line):
    assert found_in(f"# Day\n\n{line}\n\n- More.\n") == []


def test_code_and_wrapped_sentences_are_not_placeholders():
    assert found_in("```js\n// ... rest of the file unchanged\n```\n") == []
    wrapped = "The night boat now leaves from the second pier on weekdays, and\n"
    assert found_in(wrapped + "the rest is unchanged.\n") == []


def test_column_is_where_the_placeholder_starts():
    assert found_in("\ufeff- Pier two [rest of list unchanged]\r\n  (UNCHANGED)\r\n") == [
        (1, 12),
        (2, 3),
    ]
