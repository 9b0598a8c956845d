import random
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memcheck.gate.private_history import judge_since, record
from memcheck.gate.writer import editing
from memcheck.history.lost import Losses
from memcheck.history.restore import restore
from memcheck.history.timeline import Timeline
from memcheck.store.locate import locate
from tests.loss.harbour import CHINESE, DAILY, FACTS, bullets, shared, topics, workspace
from tests.support import Folder, shared_entry, topic, topics_store

TEMPLATED = [f"Checked the mooring ropes at berth {n} and found no wear" for n in range(8)]


def lost_in(folder):
    return Losses(Timeline(locate(folder.path)))


def restore_all(folder):
    losses = lost_in(folder)
    with editing(locate(folder.path)) as draft:
        assert restore(draft, losses, losses.listed).refused == []
    assert lost_in(folder).listed == []


def as_topics(facts):
    return topics_store({f"t{n}": topic(f"t{n}", fact) for n, fact in facts})


def as_shared(facts):
    return shared([shared_entry(f"Note {n}", fact) for n, fact in facts])


def as_workspace(facts):
    sections = (
        f"\n## Part {part}\n\n" + bullets(lines)
        for part in range(3)
        if (lines := [fact for n, fact in facts if n % 4 == part])
    )
    paragraphs = "".join(f"\n{fact}\n" for n, fact in facts if n % 4 == 3)
    return workspace(index="# Memory\n" + "".join(sections)) | {DAILY: "# Tuesday\n" + paragraphs}


@pytest.mark.slow
@settings(max_examples=30)
@given(
    st.sampled_from([as_topics, as_shared, as_workspace]),
    st.sampled_from([("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\n")]),
    st.sampled_from(["commits", "uncommitted", "no git"]),
    st.integers(0, 10**6),
)
def test_restore_after_random_losses_returns_every_entry(layout, saved, kept_in, seed):
    chance, (encoding, line_end) = random.Random(seed), saved
    facts = list(enumerate(chance.sample([*FACTS, *CHINESE, *TEMPLATED], chance.randint(1, 16))))
    later = (99, "A heron nests on the crane")
    with tempfile.TemporaryDirectory() as name:
        folder, files = Folder(name), {}

        def save(facts, *, keep):
            nonlocal files
            new = {k: v.replace("\n", line_end).encode(encoding) for k, v in layout(facts).items()}
            folder.write(dict.fromkeys(files) | new)
            files = new
            if keep:
                lost_in(folder) if kept_in == "no git" else folder.commit()

        if kept_in != "no git":
            folder.git("init")
        save(facts, keep=True)
        left = facts
        for _ in range(chance.randint(1, 2)):
            left = [fact for fact in left if chance.random() < 0.5]
            save(left, keep=kept_in != "uncommitted")
        save([*left, later], keep=False)
        restore_all(folder)
        for path, text in layout([*facts, later]).items():
            now = (folder / path).read_bytes().decode(encoding)
            assert sorted(filter(None, now.split(line_end))) == sorted(
                filter(None, text.split("\n"))
            )
        if layout is as_workspace:
            for section in (folder / "MEMORY.md").read_text(encoding).split("## Part ")[1:]:
                assert all((fact in section) == (n % 4 == int(section[0])) for n, fact in facts)


def test_newer_text_stays_under_its_own_heading(repo):
    repo.commit({**workspace(), DAILY: f"# Tuesday\n\n## Morning\n\n{bullets(FACTS[:2])}"})
    repo.write({DAILY: f"- {FACTS[5]}"})
    restore_all(repo)
    expected = f"# Tuesday\n\n- {FACTS[5]}\n\n## Morning\n\n{bullets(FACTS[:2])}"
    assert repo.read(DAILY) == expected


def test_abridged_topic_gets_its_paragraphs_back_and_keeps_the_new_one(repo):
    repo.commit(topics(["\n\n".join(FACTS[:4])]))
    repo.write(topics([f"{FACTS[0]}\n\n[... existing content ...]\n\n{FACTS[9]}"]))
    restore_all(repo)
    assert repo.read("memory/fact-0.md") == topic("fact-0", "\n\n".join([*FACTS[:4], FACTS[9]]))


def test_topic_whose_path_was_taken_comes_back_beside_it(repo):
    repo.commit(topics(FACTS[:2]))
    repo.commit({"memory/fact-0.md": topic("paint", FACTS[9])})
    assert "is in memory/fact-0-restored.md" in repo.invoke("restore", "--all", "--yes").output
    assert repo.read("memory/fact-0.md") == topic("paint", FACTS[9])
    assert repo.read("memory/fact-0-restored.md") == topic("fact-0", FACTS[0])
    assert repo.findings("index-orphan", "index-link") == []


@pytest.mark.parametrize("index", [None, "", "- [fact-1](fact-1.md) — about fact-1\n"])
def test_lost_pointers_come_back(repo, index):
    repo.commit(topics(FACTS[:4]))
    repo.write({"memory/MEMORY.md": index})
    restore_all(repo)
    assert repo.read("memory/MEMORY.md") == topics(FACTS[:4])["memory/MEMORY.md"]


def test_routine_lines_of_one_day_are_not_kept_by_another(repo):
    repo.commit(workspace(FACTS[:3]) | {"memory/2025-03-05.md": bullets(FACTS[:2])})
    repo.write({DAILY: None})
    restore_all(repo)
    assert repo.read(DAILY) == workspace(FACTS[:3])[DAILY]


@pytest.mark.parametrize("kept_by", ["index", "record"])
def test_entry_that_was_never_committed(repo, kept_by):
    repo.commit(workspace(FACTS[:1]))
    repo.write(workspace(FACTS[:2]))
    repo.stage({}) if kept_by == "index" else record(locate(repo.path))
    repo.write(workspace(FACTS[:1]))
    restore_all(repo)
    assert repo.read(DAILY) == workspace(FACTS[:2])[DAILY]


def test_entries_of_another_branch_are_not_lost(repo):
    repo.commit(workspace(FACTS[:1]))
    repo.git("switch", "-c", "other")
    repo.commit(workspace(FACTS))
    record(locate(repo.path))
    repo.git("switch", "main")
    assert lost_in(repo).listed == []


def test_deleted_files_come_back_byte_for_byte(repo):
    index = f"# Memory\n\n{FACTS[9]}\n\n- [Manual](../docs/)\n- [One](fact-0.md)\n<!-- end -->\n"
    knowledge = "# Knowledge\n\nNewest last.\n\n" + shared_entry("Bread", FACTS[8])
    files = topics(FACTS[:1]) | {"memory/MEMORY.md": index, "team/KNOWLEDGE.md": knowledge}
    repo.commit(files | {"docs/a.md": "A page\n", "team/RULES.md": "# Rules\n"})
    restore_all(repo.write(dict.fromkeys(files)))
    assert {path: repo.read(path) for path in files} == files


def test_topic_written_over_under_its_name_comes_back_beside_the_new_text(repo):
    old, new = "\n\n".join(FACTS[:3]), "\n\n".join(FACTS[6:9])
    repo.write(topics_store({"notes": topic("notes", old)})).commit()
    repo.write({"memory/notes.md": topic("notes", new)})
    restore_all(repo)
    assert all(fact in repo.read("memory/notes.md") for fact in (*FACTS[:3], *FACTS[6:9]))


def test_progress_is_told_up_to_the_end(repo):
    for count in (3, 2, 1):
        repo.write(workspace(FACTS[:count])).commit()
    told = []
    Losses(Timeline(locate(repo.path), lambda *step: told.append(step)))
    assert told == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_notes_that_git_ignores_are_recorded_judged_and_restored(repo):
    repo.commit(workspace(FACTS[:4]) | {".gitignore": "memory/\n"})
    number = record(locate(repo.path))
    repo.write({DAILY: bullets(FACTS[9:10])})
    assert "entry-loss" in [found.rule for found in judge_since(locate(repo.path), number).findings]
    assert repo.memcheck("restore", "--since", "HEAD", "--all", "--yes").returncode == 0
    assert all(fact in repo.read(DAILY) for fact in (*FACTS[:4], FACTS[9]))
    assert lost_in(repo).listed == []


def test_an_ignored_backup_does_not_hide_a_loss(repo):
    files = workspace(index=bullets(FACTS[:4]))
    repo.commit(files | {f"old/{k}": v for k, v in files.items()} | {".gitignore": "old/\n"})
    record(locate(repo.path))
    repo.write({"MEMORY.md": bullets(FACTS[9:10])})
    assert len(lost_in(repo).listed) == 4
