import json
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.extract.inbox import Inbox
from memcheck.extract.memory import Memory
from memcheck.gate.forgotten import Forgotten, marks_of
from memcheck.gate.private_history import record
from memcheck.store.locate import locate
from tests.support import shared_entry, topic, topics_store

OTHERS = {
    "ferry": topic("Ferry", "Takes the night ferry on Sundays."),
    "rye": topic("Rye", "Bakes rye."),
}
NOW = ("--now", "2026-03-03")


def files_with(word, *folders):
    """The files that have the word in any form, also in a zlib stream that nothing points to."""

    def has_it(data):
        forms = word.encode(), json.dumps(word)[1:-1].encode()
        streams = [data]
        for at in (at for at in range(len(data)) if data[at : at + 2] == b"x\x9c"):
            with suppress(zlib.error):
                streams.append(zlib.decompressobj().decompress(data[at : at + 20_000]))
        return any(form in stream.lower() for stream in streams for form in forms)

    files = (file for folder in folders for file in folder.rglob("*") if file.is_file())
    return sorted(
        file.name for file in files if "objects" not in file.parts and has_it(file.read_bytes())
    )


@pytest.mark.slow
@pytest.mark.parametrize("in_git", [False, True])
@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("zanzibar", "I prefer the dentist in Zanzibar Street."),
        ("桑给巴尔", "我喜欢桑给巴尔路的那家牙科诊所。"),
    ],
)
def test_a_forgotten_text_is_in_no_file_of_ours_and_does_not_come_back(
    folder, tmp_path, in_git, word, said
):
    chat = tmp_path / "chat.jsonl"
    chat.write_text(json.dumps({"role": "user", "content": said}) + "\n")
    note = f"## Preferences\n- {said}\n- The owner prefers rye over wheat bread.\n"
    folder.write({"SOUL.md": "Be brief.\n", "memory/2026-03-02.md": note})
    if in_git:
        folder.git("init")
    folder.invoke("dream", "--force", *NOW)
    earlier = topic("Dentist", f"Has a filling due at the {word} clinic.")
    index = f"{folder.read('MEMORY.md')}\n- [Dentist](memory/topics/dentist.md) — in {word}\n"
    for text in (earlier, topic("Dentist", said, description=f"In {word}")):
        folder.write({"memory/topics/dentist.md": text, "MEMORY.md": index})
        record(locate(folder.path))
        if in_git:
            folder.commit()
    inbox = Inbox(locate(folder.path), "MEMORY.md")
    inbox.add(
        [Memory("user", word, word, said), Memory("user", "a", "b", "Walks to work.")], "chat"
    )
    ours = Path.home(), folder.path
    assert {"history.sqlite", "history.json", "MEMORY.md"} <= set(files_with(word, *ours))

    done = folder.invoke("forget", "Dentist", "--yes")
    assert done.exit_code == 0
    assert word not in done.output.lower()
    assert "memory/2026-03-02.md:2" in done.output
    assert ("filter-repo" in done.output, "Memcheck-Allow" in done.output) == (in_git, in_git)
    assert files_with(word, *ours) == ["2026-03-02.md"]
    assert [row["body"] for row in folder.json("review")["pending"]] == ["Walks to work."]
    assert folder.found() == []

    folder.write({"memory/2026-03-02.md": note + "- A quiet day.\n"})
    record(locate(folder.path))
    output = ""
    for command in (
        ("dream", "--undo"),
        ("dream", "--force", "--verbose", *NOW),
        ("extract", chat, "--yes", "--again"),
        ("extract", chat, "--inbox", "--again"),
        ("restore", "--all", "--yes"),
        ("history",),
        ("review", "--since", "2020-01-01", "--html", "page.html"),
    ):
        done = folder.invoke(*command)
        assert done.exit_code == 0, done.output
        output += done.output
    assert "rye over wheat" in folder.read("MEMORY.md")
    assert files_with(word, *ours) == ["2026-03-02.md"]
    assert word not in output.lower()
    [history] = Path.home().rglob("history.sqlite")
    with closing(sqlite3.connect(history)) as database:
        assert database.execute("PRAGMA freelist_count").fetchone() == (0,)

    assert folder.invoke("forget", "memory/2026-03-02.md:2", "--yes").exit_code == 0
    assert files_with(word, *ours) == []


def test_nothing_goes_without_a_yes(folder):
    folder.write(topics_store(OTHERS))
    done = folder.invoke("forget", "night", "ferry")
    assert (done.exit_code, "Takes the night ferry" in done.stdout) == (2, True)
    assert "-- [ferry](ferry.md) — about ferry" in done.stdout
    assert (folder / "memory/ferry.md").exists()


def test_the_commit_passes_with_the_trailer_that_it_prints(repo):
    repo.commit(topics_store({"ferry": OTHERS["ferry"]}))
    repo.memcheck("install")
    trailer = repo.json("forget", "ferry.md", "--yes")["trailer"]
    repo.git("commit", "-qam", f"Forget\n\n{trailer}")
    assert repo.found("--range", "HEAD~..HEAD") == []


def test_an_overwritten_file_comes_back_without_what_was_forgotten(repo):
    kept = "- Takes the night ferry.\n- Bakes rye on Sundays.\n- Sings in a choir.\n"
    repo.commit({"SOUL.md": "Be brief.\n", "MEMORY.md": f"{kept}- Owes the bank a lot.\n"})
    repo.commit({"MEMORY.md": ""})
    assert repo.invoke("forget", "owes the bank", "--yes").exit_code == 0
    assert repo.invoke("restore", "--all", "--yes").exit_code == 0
    assert repo.read("MEMORY.md") == kept


def test_other_memories_keep_their_text_and_their_history(folder):
    both = "Never call before nine."
    twins = {
        "calls": topic("Calls", f"{both} Hates voicemail greetings."),
        "day": topic("Day", f"Swims at dawn. {both}"),
    }
    folder.write(topics_store(OTHERS | twins)).invoke("history")
    assert "memory/day.md" in folder.invoke("forget", "Calls", "--yes").stdout
    folder.write({"memory/day.md": None}).invoke("restore", "--all", "--yes")
    assert folder.read("memory/day.md") == twins["day"]


def test_one_archived_memory_goes_without_the_others(folder):
    folder.write(topics_store(OTHERS))
    for name, body in (("Ferry", "Flies now."), ("Rye", "Buys spelt.")):
        folder.invoke("add", "--type", "user", "--body", body, "--replaces", name)
    assert folder.invoke("forget", "night ferry", "--yes").exit_code == 0
    archive = folder.read("memory/archive/replaced.md")
    assert ("ferry" in archive, "Bakes rye" in archive) == (False, True)


def test_add_saves_it_again_and_review_tells_of_one_that_came_back_by_hand(folder):
    folder.write(topics_store(OTHERS)).invoke("forget", "Ferry", "--yes")
    folder.write(topics_store(OTHERS))
    assert [row["kind"] for row in folder.json("review")["attention"]] == ["forgotten"]
    folder.invoke("add", "--type", "user", "--body", "Takes the night ferry on Sundays.")
    assert folder.json("review")["attention"] == []


@pytest.mark.parametrize(
    ("files", "name", "left"),
    [
        (
            {"MEMORY.md": "# M\n\n## Debt\n\n- Owes Bo.\n\n## Tea\n\n- Likes it.\n"},
            "owes",
            "# M\n\n## Tea\n\n- Likes it.\n",
        ),
        (
            {"MEMORY.md": "A cat.\n\nOwes Bo,\na lot.\n\nA dog.\n"},
            "MEMORY.md:4",
            "A cat.\n\nA dog.\n",
        ),
        ({"MEMORY.md": "| a |\n|---|\n| Owes Bo |\n| cat |\n"}, "owes", "| a |\n|---|\n| cat |\n"),
        ({"MEMORY.md": "- Bo\n  - Owes\n    - much\n  - Tall\n"}, "owes", "- Bo\n  - Tall\n"),
        ({"MEMORY.md": "- Bo\n  - Owes\n- A cat.\n"}, "MEMORY.md:1", "- A cat.\n"),
        ({"MEMORY.md": "- A cat.\n- Owes Bo,\n  a lot.\n- A dog."}, "owes", "- A cat.\n- A dog."),
        (
            {".hermes/memories/MEMORY.md": "A cat.\n§\nOwes Bo.\n§\nA dog.\n"},
            "owes",
            "A cat.\n§\nA dog.\n",
        ),
        ({".hermes/memories/MEMORY.md": "Owes Bo.\n§\nA dog."}, "owes", "A dog."),
        ({".hermes/memories/MEMORY.md": "A dog.\n§\nOwes Bo.\n"}, "owes", "A dog.\n"),
        ({".hermes/memories/MEMORY.md": "A dog.\n§\nOwes Bo."}, "owes", "A dog."),
        (
            {
                "MEMORY.md": "- [Debt](debt.md), [Rye](rye.md)\n",
                "debt.md": topic("D", "Owes Bo."),
                "rye.md": OTHERS["rye"],
            },
            "owes",
            "- [Rye](rye.md)\n",
        ),
    ],
)
def test_the_file_closes_up_around_the_entry(folder, files, name, left):
    path = next(iter(files))
    folder.write(
        files | ({"SOUL.md": "Be brief.\n"} if len(files) == 1 and "/" not in path else {})
    )
    assert folder.invoke("forget", name, "--yes", "--store", Path(path).parent).exit_code == 0
    assert folder.read(path) == left


def test_a_few_words_do_not_take_a_long_topic(folder):
    folder.write(topics_store({"diary": topic("Diary", "Fed the starter. " * 50 + "Owes Bo.")}))
    done = folder.invoke("forget", "owes bo", "--yes")
    assert (done.exit_code, "only a part" in done.output) == (2, True)


def test_a_shared_entry_is_for_retract(folder):
    folder.write(
        {
            "KNOWLEDGE.md": shared_entry("Oven", "Runs hot."),
            "RULES.md": "# RULES\n",
            "USER.md": "",
            "TOOLS.md": "",
        }
    )
    done = folder.invoke("forget", "Oven", "--yes")
    assert (done.exit_code, "shared retract" in done.output) == (2, True)


WORDS = st.lists(
    st.sampled_from(["rye", "Oven", "nine", "花", "生", "過", "敏", "7b"]), min_size=4, max_size=9
)


@given(WORDS, WORDS, st.sampled_from([" ", ", ", "\n", " **"]))
def test_a_sentence_is_known_in_any_wrapping_and_among_others(words, others, gap):
    forgotten = Forgotten(marks_of(" ".join(words)))
    text = ". ".join(map(gap.join, [others, words, others]))
    assert forgotten.holds(text.upper().replace("過", "过"))
    assert not forgotten.holds(gap.join([*words[:2], "not", *words[2:]]))


@pytest.mark.parametrize(
    ("text", "same", "other"),
    [
        ("Vegan.", "- Diet: vegan", "Bakes vegan cakes."),
        (
            "Allergic to nuts.",
            "She swims. Allergic to nuts!",
            "Not allergic to nuts, tested in May.",
        ),
        ("对花生过敏。", "备注：對花生過敏", "儿子对花生过敏。"),
        (
            "The locker code is on the blue card.",
            "He said the locker code is on the blue card too",
            "The locker code is lost.",
        ),
    ],
)
def test_a_short_text_is_known_only_as_a_sentence(text, same, other):
    forgotten = Forgotten(marks_of(text))
    assert (forgotten.holds(same), forgotten.holds(other)) == (True, False)


def test_a_lost_entry_keeps_all_but_the_forgotten_sentence(folder):
    son, both = "- 儿子对花生过敏，书包里有药。\n", "- 对花生过敏。每周游泳两次。\n"
    folder.write(
        {"SOUL.md": "Be brief.\n", "MEMORY.md": f"- 喜欢喝茶。\n- 对花生过敏。\n{son}{both}"}
    ).invoke("history")
    folder.write({"MEMORY.md": "- 喜欢喝茶。\n- 对花生过敏。\n"}).invoke("forget", "花生", "--yes")
    folder.invoke("restore", "--all", "--yes")
    assert folder.read("MEMORY.md") == f"- 喜欢喝茶。\n{son}- 每周游泳两次。\n"


def test_an_archived_memory_with_one_sentence_in_common_stays_and_no_longer_names_it(folder):
    ask = "Ask Dana before changing it."
    folder.write(topics_store({"audit": topic("Audit", f"Billing is frozen for the audit. {ask}")}))
    pay = ("--name", "Salary", "--body", f"The pay sheet is in the blue folder. {ask}")
    folder.invoke("add", "--type", "user", *pay, "--replaces", "Audit")
    assert "archive/replaced.md" in folder.invoke("forget", "Salary", "--yes").stdout
    assert "frozen for the audit" in folder.read("memory/archive/replaced.md")
    assert files_with("salary", Path.home(), folder.path) == []


def test_an_earlier_topic_of_the_same_name_can_still_be_restored(folder):
    bees = topic("Notes", "Keeps three hives of bees behind the shed.")
    for text in (bees, None, topic("Notes", "Owes Bo a lot of money.")):
        folder.write(topics_store(OTHERS) | {"memory/notes.md": text}).invoke("history")
    folder.invoke("forget", "owes bo", "--yes")
    folder.invoke("restore", "--all", "--yes")
    assert folder.read("memory/notes.md") == bees
