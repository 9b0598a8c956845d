import pytest

from memcheck.language.why_how import find_labels
from memcheck.snapshot.overlay import Overlay
from memcheck.store.document import Document
from memcheck.store.roles import Role


def labels(text):
    page = Document(Overlay(None, {"a.md": text.encode()}), "a.md", Role.INDEX)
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
