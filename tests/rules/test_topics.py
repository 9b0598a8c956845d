import pytest

from tests.support import topic, topics_store


@pytest.mark.parametrize(
    ("how", "is_there"),
    [
        ("\n- Before a sailing, see whether the **Why:** above is still true.", True),
        ("\n\n### In port\n- Double the lines.", True),
        ("\n\n#### 靠港时\n\n加一道缆绳。", True),
        ("\n\n### In port\n", False),
        ("\n\n### Related\n- [[tides]]", False),
        ("\n- **Why:** it chafes.", False),
    ],
)
def test_how_to_apply_has_its_text_below(folder, how, is_there):
    body = f"Moor with care.\n\n**Why:** a line parted.\n\n**How to apply:**{how}"
    folder.write(topics_store({"lines": topic("lines", body, "feedback")}))
    assert (folder.findings("why-how") == []) == is_there


def test_a_label_may_be_typed_with_no_break_spaces(folder):
    body = "Moor with care.\n\n**Why:** a line parted.\n\n**How\xa0to\xa0apply:**\xa0In port."
    assert folder.write(topics_store({"lines": topic("lines", body, "feedback")})).findings() == []
