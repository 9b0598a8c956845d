import pytest

from tests.support import shared_entry


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stamp", "author", "subject", "said"),
    [
        (("agent-a", "2025-03-10"), "agent-a", "Edit", None),
        (("agent-a", "2025-03-11"), "agent-a", "Edit", None),
        (("agent-a", "2025-03-12"), "agent-a", "Edit", "future"),
        (("agent-a", "2025-03-04"), "agent-a", "Edit", "still says"),
        (("agent-a", "2025-03-10"), "agent-b", "Edit", "agent-b changed it"),
        (("agent-a", "2025-03-10"), "The owner", "[docs] Edit", None),
        (("agent-a", "2025-03-10"), "agent-a", "🧠 [小龙] 更新 RULES.md: x", "小龙 changed it"),
    ],
)
def test_a_changed_entry(repo, stamp, author, subject, said):
    rules = shared_entry("Deposit", "Take a third.", "Orders", "agent-a", "2025-03-04")
    repo.commit({"KNOWLEDGE.md": "", "RULES.md": rules})
    rules = shared_entry("Deposit", "Take half.", "Orders", *stamp)
    repo.commit({"RULES.md": rules}, subject, author, "2025-03-10T12:00:00+08:00")
    found = repo.json("check", "--range", "HEAD~..HEAD")["findings"]
    assert [(row["rule"], row["line"], said in row["message"]) for row in found] == (
        [("shared-attribution", 5, True)] if said else []
    )
