import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.language.why_how import find_labels
from memcheck.markdown.links import target_path
from memcheck.snapshot.overlay import Overlay
from memcheck.store.document import Document
from memcheck.store.index import parse_pointer
from memcheck.store.roles import Role

PIECES = [
    "\n",
    "\n",
    "## ",
    "[a]",
    "(b.md)",
    "- ",
    "```",
    "---",
    "<!--",
    "-->",
    "**Why:**",
    "茶",
    " ",
]


def document(text, role=Role.INDEX):
    return Document(Overlay(None, {"a.md": text.encode()}), "a.md", role)


def labels(text):
    page = document(text)
    return {name: found.text for name, found in find_labels(page.lines, page.outline, 1).items()}


@pytest.mark.parametrize(
    "label",
    [
        *("**Why:**", "**Why**:", "**Why.**", "*Why:*", "_Why:_", "__Why__:", "Why:", "WHY:"),
        *("- **Why:**", "* Why:", "1. **Why:**", "> **Why:**", "💡 **Why**", "## Why\n\n"),
        *("**Why this matters:**", "**Why**\n-", "Sure. **Why:**", "### Why:", "Why —"),
        *(
            "**为什么：**",
            "為什麼：",
            "**原因**：",
            "## 原因\n",
            "很重要。原因：",
            "**Why（原因）：**",
        ),
    ],
)
def test_a_label(label):
    assert labels(f"Text.\n\n{label} Fog.\n")["why"].endswith("Fog.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("That is why: nothing.\nWhy not ask?\n原因很多。\n```\nWhy: a\n```", {}),
        ("**Why:**\n\n**How to apply (chat):** b", {"why": "", "how": "b"}),
        ("**Why:** **How to apply:** b", {"why": "", "how": "b"}),
        ("**Why:** a **How to apply:** b", {"why": "a", "how": "b"}),
        ("## Why\n\n## Other\nText\n\n**如何應用** — b", {"why": "", "how": "b"}),
        ("**Why:** <!-- to do -->\n\n---\nText", {"why": ""}),
        ("**How to apply:**\n```sh\nmake\n```", {"how": "```sh\nmake\n```"}),
    ],
)
def test_the_text_of_labels(text, expected):
    assert labels(text) == expected


@pytest.mark.parametrize(
    ("line", "targets"),
    [
        ("- ⭐ [**Title**](a.md)", ["a.md"]),
        ("* **[Title](./a.md)** - hook", ["./a.md"]),
        ("1. [Title](a.md)：hook [b](https://example.com) [c](c.md)", ["a.md", "c.md"]),
        ("  - [x] 1️⃣ ℹ️ :star: _[Title](a b.md)_", ["a b.md"]),
        ("- See [Title](a.md)", None),
        ("- [Garden](#garden) and [more](a.md)", None),
        ("- `[Title](a.md)`", None),
        ("**[Title](a.md)** starts this sentence.", None),
        ("*[Title](a.md)* too.", None),
        ("| [Title](a.md) |", None),
    ],
)
def test_pointers(line, targets):
    pointer = parse_pointer(line, 1)
    assert (pointer and [link.target for link in pointer.links]) == targets


@pytest.mark.parametrize(
    ("target", "path"),
    [
        ("crew%20rota.md#part", "memory/crew rota.md"),
        ("topics\\a.md", "memory/topics/a.md"),
        ("a\\_b.md", "memory/a_b.md"),
        ("../docs/", "docs"),
        ("..", ""),
        ("../../a.md", None),
        ("/etc/a.md", None),
        ("~/a.md", None),
        ("C:\\a.md", None),
    ],
)
def test_targets(target, path):
    assert target_path("memory/MEMORY.md", target) == path


@given(
    st.lists(st.sampled_from([*"[]()`!#: 茶", "a.md", "www.", "](a.md)"]), max_size=8).map("".join)
)
def test_the_plain_form_of_a_pointer_is_read_like_any_other(rest):
    plain, starred = (parse_pointer(f"{marker} [{rest}", 1) for marker in "-*")
    assert (plain and plain.links) == (starred and starred.links)


def test_prose_is_cut_into_sections_and_top_level_bullets():
    text = "# Top\n- [Garden](#garden)\n\n## Garden\n\nOne.\n\nTwo.\n- Three\n  - four\n\n- [P](p.md)\n\nFive.\n"
    assert [
        (entry.title, entry.text, entry.line, entry.end_line) for entry in document(text).entries
    ] == [
        ("Garden", "One.\n\nTwo.", 6, 8),
        ("Garden", "Three\n  - four", 9, 10),
        ("Garden", "Five.", 14, 14),
    ]
    assert len(document(text, Role.DAILY).entries) == 4


def test_a_shared_entry():
    text = "Intro\n## 【设备】 打印机\n```\n## no\n```\n\n_更新：2025-03-04 by agent_shop-2_\n\n---\n## [a](b)\n"
    first, second = document(text, Role.SHARED).shared_entries
    assert first == (
        2,
        7,
        "设备",
        "打印机",
        "```\n## no\n```",
        ("2025-03-04", "agent_shop-2", 7),
        0,
    )
    assert (second.category, second.stamp) == ("", None)


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(Role))
def test_entries_lie_in_order_within_the_file(text, role):
    page = document(text, role)
    ends = [line for entry in page.entries for line in (entry.line, entry.end_line)]
    assert ends == sorted(ends)
    assert all(1 <= line <= len(page.lines) for line in ends)


@pytest.mark.parametrize(
    "text",
    [
        "【原因】fog\n【如何应用】wait",
        "## 一、为什么\nfog\n## 二、如何使用\nwait",
        "Why\n---\nfog\n\nHow to apply\n===\nwait",
        "**为何：** fog\n**怎么用：** wait",
    ],
)
def test_labels_in_brackets_numbered_or_underlined(text):
    assert labels(text) == {"why": "fog", "how": "wait"}


@pytest.mark.parametrize(
    "text",
    [
        "**Why:** TODO",
        "**原因：**（待补充）",
        "**Why:**\n- TBD",
        "**Why:**\n```sh\n```",
        "**Why:**\n\n**Related:** [[tides]]",
        "| Why | |",
        "Start with the `**Why:**` label.",
    ],
)
def test_a_blank_to_fill_in_is_no_text(text):
    assert not labels(text).get("why")


@pytest.mark.parametrize("text", ["TODO lists get lost", "`make` fails", "Related work failed"])
def test_text_that_looks_like_a_blank(text):
    assert labels(f"**Why:** {text}") == labels(f"**Why:**\n{text}") == {"why": text}
