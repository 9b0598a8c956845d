from datetime import date

import frontmatter
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memcheck.errors import MemcheckError
from memcheck.extract.memory import Memory
from memcheck.extract.saving import add, propose_allowed
from memcheck.extract.topic import destination_in
from memcheck.extract.where import folder_to_write
from memcheck.gate.draft import Draft
from memcheck.store.locate import locate
from tests.support import Folder, shared_entry, topic, topics_store

NESTED = "---\nname: a\ndescription: Tea\nmetadata:\n  type: user\n---\n\nDrinks tea.\n"


def save(folder, body="Prefers metric units.", name="Metric units", store=None, **more):
    fields = {"type": "user", "name": name, "body": body, **more}
    [outcome], root, *_ = add(
        fields, folder_to_write(store and folder / store, folder.path), date.min
    )
    return outcome.action, (root / outcome.path).relative_to(folder.path).as_posix()


@pytest.mark.parametrize(
    ("files", "store", "path"),
    [
        ({}, "new/place", "new/place/topics/user_metric_units.md"),
        ({}, ".claude/memory", ".claude/memory/user_metric_units.md"),
        (topics_store({"green-tea": NESTED}), None, "memory/metric-units.md"),
        (
            topics_store({"user_tea": NESTED}, ".claude/memory"),
            ".",
            ".claude/memory/user_metric_units.md",
        ),
        ({"SOUL.md": "Kind.\n"}, None, "memory/topics/user_metric_units.md"),
        (
            {"MEMORY.md": "Prose.", "memory/2026-01-01.md": "x"},
            "memory",
            "memory/topics/user_metric_units.md",
        ),
    ],
)
def test_the_topic_goes_where_the_store_keeps_its_own(folder, files, store, path):
    assert save(folder.write(files), store=store) == ("create", path)
    assert folder.findings() == []


def test_the_frontmatter_and_labels_follow_the_store(folder):
    folder.write(topics_store({"tea": NESTED + "\n**原因：** 提神\n"}))
    _, path = save(folder, why="Works in a lab.", triggers=["units"])
    post = frontmatter.loads(folder.read(path))
    assert post["metadata"] == {"type": "user", "triggers": ["units"]}
    assert post.content.endswith("**原因：** Works in a lab.")


def test_the_same_paragraph_changes_nothing_but_its_opposite_is_new(folder):
    _, path = save(folder, "Never use tabs. Likes tea.", "Style")
    assert save(folder, "never use  tabs", "Other") == ("skip", path)
    assert save(folder, "Use tabs.", "Tabs")[0] == "create"


def test_the_same_subject_or_address_appends_and_keeps_every_byte(folder):
    old = topic("Board", "Bugs: https://example.com/board/", "reference").replace("\n", "\r\n")
    folder.write(topics_store({"board": old}))
    index = folder.read("memory/MEMORY.md")
    said = "Opens https://example.com/board daily."
    assert save(folder, said, type="reference") == ("append", "memory/board.md")
    assert save(folder, "Triage is on Mondays.", "board") == ("append", "memory/board.md")
    added = "\r\nOpens https://example.com/board daily.\r\n\r\nTriage is on Mondays.\r\n"
    assert (folder / "memory/board.md").read_bytes() == (old + added).encode()
    assert folder.read("memory/MEMORY.md") == index
    assert save(folder, "Reads https://example.com/board/two too.")[0] == "create"


def test_only_the_same_subject_appends(folder):
    _, sharp = save(folder, "Writes tools in C#, at ~/code/tools.", "C#")
    action, plus = save(folder, "Finds C++ slow to build, as in ~/code/tools.", "C++")
    assert (action, plus == sharp) == ("create", False)
    assert save(folder, "Targets version 12.", "c#") == ("append", sharp)
    assert save(folder, "Writes tools in C++, at ~/code/tools.", "Tools")[0] == "create"


def test_a_name_taken_from_the_first_words_is_no_ground_to_append(folder):
    assert save(folder, "The garden is north of the house.", "")[0] == "create"
    assert save(folder, "The garden has to be watered by Ana's nephew.", "")[0] == "create"
    assert folder.findings() == []


def test_a_taken_file_name_is_not_overwritten(folder):
    folder.write(topics_store({"Units": topic("Army units", "Served in the signals.")}))
    assert save(folder, name="units") == ("create", "memory/units_2.md")


@pytest.mark.parametrize(
    "name", ["../../x", "MEMORY", "CON", "README", "2026-01-01", "handoff", "?!"]
)
def test_any_name_gives_a_topic_inside_the_store(folder, name):
    folder.write(topics_store({"green-tea": NESTED}))
    _, path = save(folder, name=name)
    assert path.count("/") == 1
    assert path.startswith(("memory/x.", "memory/user"))
    assert folder.findings() == []


def test_a_shared_store_is_refused(folder):
    folder.write({"KNOWLEDGE.md": shared_entry("a", "b"), "RULES.md": ""})
    with pytest.raises(MemcheckError, match="shared write"):
        save(folder)


AWKWARD = st.lists(
    st.sampled_from(
        ["yes", ": ", " #1", "'", '"', "[a](b)", "]", "记忆" * 30, "\n", "word " * 30, "- "]
    ),
    min_size=1,
    max_size=5,
).map(lambda parts: "".join(parts) + "x")


@pytest.mark.slow
@settings(max_examples=25)
@given(name=AWKWARD, description=AWKWARD)
def test_any_wording_reads_back_and_passes_the_gate(tmp_path_factory, name, description):
    folder = Folder(tmp_path_factory.mktemp("store"))
    post = frontmatter.loads(folder.read(save(folder, name=name, description=description)[1]))
    assert [post["name"].split(), post["description"].split()] == [
        name.split(),
        description.split(),
    ]
    assert max(map(len, folder.read("memory/MEMORY.md").splitlines())) <= 150
    assert folder.findings() == []


def test_one_that_the_gate_refuses_does_not_stop_the_rest(folder):
    memories = [
        Memory("feedback", "Totals", "Totals", "No reason."),
        Memory("user", "Tea", "Tea", "Tea."),
    ]
    draft = Draft(locate(folder.path))
    outcomes = propose_allowed(draft, destination_in(draft, folder.path), memories, date.min)
    assert {row.memory.name: row.action for row in outcomes} == {"Totals": "skip", "Tea": "create"}
    assert sorted(draft.edits) == ["MEMORY.md", "topics/user_tea.md"]
