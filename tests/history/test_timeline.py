import pytest

from tests.shared.agents import sentence

pytestmark = pytest.mark.slow


def test_a_bullet_added_to_a_long_list_is_told_with_its_line_and_heading(repo):
    old = [f"- {sentence(number)}" for number in range(6)]
    fenced = ["```", "- first step", "- second step", "```"]
    lines = ["# Memory", "## Piers", *old[:3], "## Boats", *fenced, *old[3:]]
    repo.commit({"SOUL.md": "# Soul\n", "MEMORY.md": "\n".join(lines) + "\n"})
    lines.insert(-1, "- The night ferry leaves from the east pier.")
    repo.commit({"MEMORY.md": "\n".join(lines) + "\n"})
    head = repo.git("rev-parse", "HEAD")
    [event] = [it for it in repo.json("history")["events"] if it["commit"] == head]
    assert (event["action"], event["line"], event["title"]) == ("added", 13, "Boats")
