import random
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.dream.blocks import DreamFile
from memcheck.dream.merge import finishes
from memcheck.dream.notes import open_workspace
from memcheck.dream.runs import read_runs, undo_last_run
from memcheck.dream.sorting import sort
from memcheck.dream.statements import Statement
from memcheck.errors import MemcheckError
from memcheck.gate.admit import RefusedError
from memcheck.rules.policy import Policy
from tests.dream import notes
from tests.support import fake_token

FIRST, SECOND, THIRD = (f"memory/2026-03-0{day}.md" for day in (2, 3, 4))
ARCHIVE = "memory/archive/dream.md"
OWN = (
    "# 记忆\n\n- The pump is shared.  \n\n## Promoted From Short-Term Memory (2026-03-01)\n"
    "<!-- openclaw-memory-promotion:abc -->\n- 水泵周六要还。 Source: memory/2026-02-27.md#L3-L4"
)
START, END = "<!-- memcheck:dream:todos:start v1 -->", "<!-- memcheck:dream:todos:end -->"


def contents(folder):
    return {path: path.read_bytes() for path in folder.path.rglob("*") if path.is_file()}


def take_back(folder):
    undo_last_run(open_workspace(folder.path), dry_run=False)


def many(label, count, seed):
    draw = random.Random(seed)
    words = ["".join(draw.choices("bcdfghklmnprstvz", k=6)) for _ in range(6 * count)]
    return "".join(f"- {label}: {' '.join(words[n::count])}\n" for n in range(count))


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_other_bytes_stay_a_repeat_changes_nothing_and_undo_restores(run, folder, encoding):
    own = OWN.replace("\n", "\r\n").encode(encoding)
    before = contents(folder.write(notes.files(notes.CHINESE) | {"MEMORY.md": own}))
    run()
    after = contents(folder)
    assert after[folder / "MEMORY.md"].startswith(own)
    assert "## 决策（整理自每日笔记）\r\n" in after[folder / "MEMORY.md"].decode(encoding)
    assert run().files == []
    assert contents(folder) == after
    take_back(folder)
    assert contents(folder) == before


def test_a_repeat_in_another_clone_changes_nothing(run, folder):
    run(notes.files(notes.ENGLISH))
    open_workspace(folder.path).private("history.json").unlink()
    assert run({THIRD: folder.read("MEMORY.md")}).files == []


def test_what_the_store_says_is_not_said_again(run):
    outcome = run(
        {
            "USER.md": "Name: Mara. Mara prefers short answers with the number first.\n",
            FIRST: "- Mara prefers short answers, with the number first\n- 决定用顺丰发冷链\n",
            SECOND: "- 決定用順豐發冷鏈。\n",
        }
    )
    assert [
        (disposition.outcome, disposition.detail) for disposition in outcome.merge.dispositions
    ] == [
        ("merged", "USER.md"),
        ("kept", ""),
        ("merged", "MEMORY.md"),
    ]


def test_a_change_of_mind_replaces_the_item_each_time(run, folder):
    for path, hour in ((FIRST, 7), (SECOND, 9), (THIRD, 7)):
        run({path: f"- Decided that the first sailing leaves the harbour at {hour}\n"})
        [item] = DreamFile("", folder.read("MEMORY.md")).items()
        assert item.source == path
        assert run().files == []
    assert [item.source for item in DreamFile("", folder.read(ARCHIVE)).items()] == [FIRST, SECOND]


def test_a_finished_todo_closes_and_undo_opens_it(run, folder):
    run({FIRST: "- [ ] Send the March invoice\n- [ ] 给供应商寄合同\n- [ ] Paint the gate\n"})
    before = folder.read("MEMORY.md")
    outcome = run({SECOND: "Sent the March invoice.\n\n- [x] 给供应商寄合同\n"})
    assert len(outcome.merge.closed) == 2
    assert folder.read("MEMORY.md") == before.replace("[ ]", "[x]", 2)
    take_back(folder)
    assert folder.read("MEMORY.md") == before


@pytest.mark.parametrize(
    ("todo", "report", "closes"),
    [
        ("Call the plumber about the boiler by Friday", "Called the plumber", True),
        ("Write the grant report", "Finished the grant report", True),
        ("Renew the domain", "The domain was renewed this morning", True),
        ("明天要更新运费模板", "运费模板已更新", True),
        ("Review the grant report", "Finished the grant report", False),
        ("Send the invoice", "Haven't sent the invoice", False),
        ("Send the invoice", "Decided to send the invoice", False),
        ("Send invoice 12 to the harbour office", "Sent invoice 13 to the harbour office", False),
        ("Paint the north harbour gate", "Painted the south harbour gate", False),
        ("审核第一章草稿", "完成了第一章草稿", False),
        ("更新运费模板", "运费模板还没更新", False),
    ],
)
def test_what_closes_a_todo(todo, report, closes):
    assert finishes(sort(Statement(report, "", 1, date.min), Policy()), todo) == closes


@pytest.mark.parametrize("limit", ["openclaw-file-chars = 2000", "file-lines = 40"])
def test_what_does_not_fit_moves_to_a_linked_archive(run, folder, limit):
    run({".memcheck.toml": f"[limits]\n{limit}\n", "MEMORY.md": OWN, FIRST: many("Done", 15, 1)})
    first = contents(folder.write({SECOND: many("Decision", 30, 2) + many("Preference", 2, 3)}))
    run()
    index, archive = (
        list(DreamFile("", folder.read(path)).items()) for path in ("MEMORY.md", ARCHIVE)
    )
    assert len({item.line for item in index + archive}) == len(index + archive) == 47
    assert {item.block for item in index} == {"decisions", "preferences"}
    assert f"]({ARCHIVE})" in folder.read("MEMORY.md")
    assert folder.findings() == []
    assert run().files == []
    take_back(folder)
    assert contents(folder) == first


def test_edits_by_hand_outlast_a_repeat_and_an_undo(run, folder):
    run({FIRST: "- [ ] Paint the gate\n- [ ] Order more rope\n"})
    edited = folder.read("MEMORY.md").replace(f"- [ ] Paint the gate ({FIRST})", "- Mine")
    assert run({"MEMORY.md": edited + "\nLater.\n"}).files == []
    take_back(folder)
    assert (
        folder.read("MEMORY.md")
        == f"{START}\n## To-dos (from daily notes)\n- Mine\n{END}\n\nLater.\n"
    )
    with pytest.raises(MemcheckError, match="left to undo"):
        take_back(folder)


@pytest.mark.slow
def test_the_first_run_makes_a_store_and_undo_unmakes_it(folder):
    before = contents(folder.write({FIRST: many("Decision", 5, 1)}))
    assert len(folder.json("dream", "--force", "--now", "2026-03-05")["kept"]) == 5
    assert folder.memcheck("dream", "--undo").returncode == 0
    assert contents(folder) == before
    assert [row["undone"] for row in folder.json("dream", "--history")["runs"]] == [True]


def test_the_history_holds_no_secret(run, folder):
    run({"MEMORY.md": f"{START}\n- {fake_token()}\n{END}\n", FIRST: "- [ ] Paint the gate\n"})
    assert fake_token() not in str(read_runs(open_workspace(folder.path)))
    take_back(folder)
    assert folder.read("MEMORY.md") == f"{START}\n- {fake_token()}\n{END}\n"


def test_an_item_that_the_gate_refuses_does_not_stop_the_rest(run):
    outcome = run({FIRST: "- [ ] Waiting for CI to go green\n- [ ] Paint the gate\n"})
    assert [
        (disposition.outcome, disposition.detail) for disposition in outcome.merge.dispositions
    ] == [
        ("rejected", "do-not-save"),
        ("kept", ""),
    ]


@given(st.lists(st.sampled_from([START, END, "", "text", "```", f"- item ({FIRST})"]), max_size=9))
def test_a_page_keeps_its_text_whatever_its_markers(lines):
    text = "\n".join(lines)
    page = DreamFile("", text)
    assert page.text == text
    page.add("lessons", f"- new ({FIRST})", "Title")
    page = DreamFile("", page.text)
    page.drop("lessons")
    assert page.text == text


def test_undo_is_refused_once_the_notes_are_gone(run, folder):
    run({FIRST: many("Decision", 5, 1)})
    before = contents(folder.write({FIRST: None}))
    with pytest.raises(RefusedError):
        take_back(folder)
    assert contents(folder) == before


def test_a_todo_that_is_listed_as_done_closes_without_a_twin(run, folder):
    task = "Send the spring tea contract to the supplier"
    run({FIRST: f"- [ ] {task}\n", SECOND: f"## Done\n- {task}\n"})
    assert [item.line for item in DreamFile("", folder.read("MEMORY.md")).items()] == [
        f"- [x] {task} ({FIRST})"
    ]


@pytest.mark.parametrize("in_one_run", [True, False])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("决定采用顺丰发货，因为次日能到。", "顺丰涨价了，决定改用京东发货。"),
        (
            "决定采用顺丰作为华东区域所有冷链订单的默认快递",
            "决定改用京东作为华东区域所有冷链订单的默认快递",
        ),
        ("Decided to host the wiki on the NAS", "Decided to host the wiki on a VPS instead"),
    ],
)
def test_a_reversal_replaces_the_decision(run, folder, old, new, in_one_run):
    first = {FIRST: f"- {old}\n- Decided to paint the gate green\n"}
    if not in_one_run:
        run(first)
    run(first | {SECOND: f"- {new}\n"})
    texts = {item.text for item in DreamFile("", folder.read("MEMORY.md")).items()}
    assert texts == {new, "Decided to paint the gate green"}
    assert run().files == []


def test_a_reversal_leaves_another_projects_decision_and_is_not_taken_for_the_owners_text(run):
    old = "决定采用顺丰作为华东区域所有冷链订单的默认快递"
    new = old.replace("采用顺丰", "改用京东")
    files = {"USER.md": f"{old}\n", FIRST: "## 花店\n- 决定采用中通发货\n"}
    outcome = run(files | {SECOND: f"## 茶铺\n- {new}\n- 决定改用圆通发货\n"})
    assert len(outcome.merge.kept("decisions")) == 3


@pytest.mark.parametrize("own_lines", [169, 173, 180])
def test_a_lesson_outlasts_todos_and_progress(run, folder, own_lines):
    note = "## Lessons\n- Proof rye for two hours.\n" + many("Done", 2, 1) + many("To do", 9, 2)
    run({"MEMORY.md": "".join(f"- Fact {n}\n" for n in range(own_lines)), FIRST: note})
    assert [item.block for item in DreamFile("", folder.read("MEMORY.md")).items()] == ["lessons"]
    assert len(list(DreamFile("", folder.read(ARCHIVE)).items())) == 11
