import pytest
from hypothesis import given
from hypothesis import strategies as st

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
    assert first[:7] == (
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
