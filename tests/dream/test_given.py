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


def proposed(workspace, text, source):
    items = json.dumps([{"kind": "lessons", "text": text, "source": source}])
    return json.loads(workspace.invoke(*FLAGS, stdin=items).stdout)["kept"]


def test_an_item_may_cite_an_older_note_by_any_path(workspace):
    days = {f"memory/2026-02-{day}.md": "- A quiet day.\n" for day in range(11, 25)}
    workspace.write(days | {"memory/2026-02-10.md": "- Rye needs 2 hours of proofing.\n"})
    assert proposed(workspace, "Rye needs 2 hours", str(workspace / "memory/2026-02-10.md"))


@pytest.mark.parametrize(
    "text", ["The kiln runs 90 degrees hot", "It runs hot.", "Always fire glazed mugs twice."]
)
def test_an_item_that_the_note_belies_or_that_dangles_is_rejected(workspace, text):
    workspace.write({NOTE: "- The kiln runs 20 degrees hot.\n- Never fire glazed mugs twice.\n"})
    assert text not in [row["text"] for row in proposed(workspace, text, NOTE)]
