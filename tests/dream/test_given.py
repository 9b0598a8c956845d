import json

import pytest

from tests.support import fake_token

NOTE = "memory/2026-03-02.md"
FLAGS = ("dream", "--propose", "--now", "2026-03-03", "--format", "json")


@pytest.fixture
def workspace(folder):
    note = "## Oven\n- Loaves on the left burnt again.\n- It runs twenty degrees hot there.\n"
    return folder.write({"SOUL.md": "Be brief.\n", NOTE: note})


def test_an_agents_items_are_kept_if_the_note_bears_them_out(workspace):
    good = "The oven runs twenty degrees hot on the left"
    items = [
        {"kind": "lessons", "text": good, "source": NOTE},
        {"kind": "preferences", "text": "The owner hates sourdough", "source": NOTE},
        {"kind": "lessons", "text": good, "source": "memory/2026-03-01.md"},
        {"kind": "lessons", "text": f"{good}, key {fake_token()}", "source": NOTE},
    ]
    result = json.loads(workspace.memcheck(*FLAGS, stdin=json.dumps(items)).stdout)
    assert [row["text"] for row in result["kept"]] == [good]
    reasons = [row["reason"] for row in result["rejected"] if row["kind"]]
    assert sorted(reasons) == ["leak", "unquoted", "unquoted"]
    assert f"- {good} ({NOTE})" in workspace.read("MEMORY.md")
    assert workspace.memcheck("dream", "--undo").returncode == 0
    assert not (workspace / "MEMORY.md").exists()


@pytest.mark.parametrize("given", ["", "{}", '[{"kind": "news", "text": "a", "source": "b"}]'])
def test_bad_items_say_what_is_wanted(workspace, given):
    done = workspace.memcheck(*FLAGS, stdin=given)
    assert (done.returncode, "JSON list" in done.output) == (2, True)
