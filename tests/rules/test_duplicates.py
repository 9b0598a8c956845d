from itertools import combinations

import pytest

from memcheck.gate.local import judge_staged
from memcheck.gate.options import selected
from memcheck.git.repo import Repo
from memcheck.rules.base import Options
from memcheck.similarity import candidates
from tests.similarity import notes, tiny_model
from tests.support import fake_token, shared_entry, topic, topics_store

RULES = ("duplicate", "near-duplicate", "contradiction")
TIDES = "The user prints the tide tables every Sunday."
PROSE = ".claude/memory/MEMORY.md"


def store_of(*texts):
    return topics_store(
        {f"t{n}": topic(f"t{n}", text, description=text) for n, text in enumerate(texts)}
    )


def long_topics(written):
    return topics_store(
        {
            f"n{n:02}": topic(name, body, "feedback", text)
            for n, (name, text, body) in enumerate(written)
        }
    )


def shared(*entries):
    return {
        "RULES.md": "# Rules\n",
        "KNOWLEDGE.md": "\n".join(shared_entry(*row) for row in entries),
    }


def brief(findings):
    return [
        (row.rule, row.path, [p.path.rpartition("/work/")[2] for p in row.related])
        for row in findings
    ]


def rules_in(folder):
    return [row.rule for row in folder.findings(*RULES)]


def staged(repo):
    return judge_staged(Repo.containing(repo.path), Options(selected(RULES))).findings


def test_each_later_copy_points_to_the_earlier_ones(folder):
    assert brief(folder.write(store_of(TIDES, TIDES, TIDES)).findings(*RULES)) == [
        ("duplicate", "memory/t1.md", ["memory/t0.md"]),
        ("duplicate", "memory/t2.md", ["memory/t0.md", "memory/t1.md"]),
    ]


@pytest.mark.parametrize(
    ("originals", "rewordings", "found", "stray"),
    [
        (notes.ENGLISH, notes.ENGLISH_REWORDINGS, 6, 0),
        (notes.CHINESE, notes.CHINESE_REWORDINGS, 7, 1),
    ],
    ids=["en", "zh"],
)
def test_most_rewordings_are_found_and_few_related_notes(
    folder, originals, rewordings, found, stray
):
    assert len(folder.write(long_topics(originals)).findings(*RULES)) <= stray
    findings = brief(folder.write(long_topics(originals + rewordings)).findings(*RULES))
    right = [
        ("near-duplicate", f"memory/n{len(originals) + n}.md", [f"memory/n{n:02}.md"])
        for n in range(len(rewordings))
    ]
    assert sum(row in right for row in findings) >= found
    assert sum(row not in right for row in findings) <= stray


def test_a_reversed_description_is_found_though_the_bodies_share_nothing(folder):
    old = topic("a", notes.ENGLISH[0][2], description="Always squash commits when merging")
    new = topic("b", notes.ENGLISH[5][2], description="Never squash commits when merging")
    assert rules_in(folder.write(topics_store({"a": old, "b": new}))) == ["contradiction"]


def test_stores_and_daily_notes_are_not_compared(folder):
    for root in ("one", "two"):
        folder.write(topics_store({"t": topic("t", TIDES)}, f".claude/agent-memory/{root}"))
    dailies = {f"agent/memory/2025-03-0{day}.md": f"- {TIDES}\n" for day in (1, 2)}
    folder.write({"agent/MEMORY.md": f"- {TIDES}\n", **dailies})
    assert rules_in(folder) == []


def test_long_templates_about_different_things_are_quiet(folder):
    runbook = "The {} service listens on port {}. " + " ".join(notes.ENGLISH[5][2].split()[:25])
    folder.write(store_of(runbook.format("Billing", 8080), runbook.format("Search", 8081)))
    assert rules_in(folder) == []


def test_additions_that_tell_entries_apart_do_not_block(folder):
    chore = "Water the {}plants in the greenhouse each evening"
    folder.write(store_of(chore.format(""), chore.format("tomato "), chore.format("pepper ")))
    assert set(rules_in(folder)) == {"near-duplicate"}


@pytest.mark.parametrize(
    ("first", "second", "line", "expected"),
    [
        ("Preferences", "Lessons learned", TIDES, ["duplicate"]),
        ("用户偏好", "经验教训", "用户每周都要打印潮汐表", ["duplicate"]),
        ("Alice", "Bob", "Prints the tide tables every Sunday at the library.", ["near-duplicate"]),
        ("Kiosk", "Website", "Status: waiting for design", []),
        ("Notes", "Notes", "None yet", []),
    ],
)
def test_a_repeated_bullet_is_read_under_its_heading(folder, first, second, line, expected):
    folder.write({PROSE: f"## {first}\n\n- {line}\n\n## {second}\n\n- {line}\n"})
    assert rules_in(folder) == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("## Monday\n### Todo", "## Tuesday\n### Todo", []),
        ("## 周一\n### 待办", "## 周二\n### 待办", []),
        ("# Log\n## 2026-03-02\n### Todo", "## 2026-03-03\n### Todo", []),
        ("## Week 1\n### Day 2", "## Week 2\n### Day 1", []),
        ("## Kiosk\n### Todo", "## Website", []),
        ("## Todo\n**Monday**", "**Tuesday**", []),
        ("Kiosk:", "Website:", []),
        ("Kiosk\n-----", "Website\n-------", []),
        ("## Monday\n### Todo", "### Todo", ["duplicate"]),
        ("## Monday\n### Notes", "### Reminders", ["duplicate"]),
        ("## Kiosk\n### Todo\n## Notes", "## Reminders", ["duplicate"]),
    ],
)
def test_a_repeated_bullet_is_read_under_all_that_is_above_it(folder, first, second, expected):
    line = "- Print Monday tide tables"
    folder.write({PROSE: f"{first}\n\n{line}\n\n{second}\n\n{line}\n"})
    assert rules_in(folder) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Run the smoke tests\n2. Deploy\n3. Run the smoke tests\n", []),
        ("1、运行冒烟测试\n2、部署\n3、运行冒烟测试\n", []),
        ("1) Disable the page cache\n2) Deploy\n3) Enable the page cache\n", []),
        (f"1. {TIDES}\n2. {TIDES}\n", ["near-duplicate"]),
        ("- Run the smoke tests\n\n1. Deploy\n2. Run the smoke tests\n", ["near-duplicate"]),
        ("- Run the smoke tests\n- Deploy\n- Run the smoke tests\n", ["duplicate"]),
    ],
)
def test_a_numbered_step_never_blocks(folder, text, expected):
    assert rules_in(folder.write({PROSE: text})) == expected


def test_a_crowded_file_still_shows_its_copies_and_close_variants(folder, monkeypatch):
    monkeypatch.setattr(candidates, "CROWDED_FILE", 100)
    cargo = "rope salt tar oil wax tea rice coal wool flax tin"
    lines = [" ".join(words) for words in combinations(cargo.split(), 5)]
    lines += [lines[-1], TIDES, TIDES.replace("prints", "always prints")]
    found = folder.write({PROSE: "".join(f"- {line}\n" for line in lines)}).findings("duplicate")
    assert [row.line for row in found] == [len(lines) - 2, len(lines)]


def test_prose_may_sum_up_the_topic_that_it_links_to(folder):
    folder.write(store_of(TIDES) | {"memory/MEMORY.md": f"{TIDES} See [[t0]].\n"})
    assert rules_in(folder) == []


FLOAT = "The float is counted at closing by whoever locks up the shop and sets the alarm."


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Till float", "TILL  FLOAT", ["duplicate"]),
        ("备用金", "備用金", ["duplicate"]),
        ("Till float", "Cash Handling", ["duplicate"]),
        ("Till 1", "Till 2", []),
        ("Till float", "Till float (conflict: agent-office)", []),
    ],
)
def test_shared_entries_with_one_text(folder, first, second, expected):
    assert rules_in(folder.write(shared((first, FLOAT), (second, FLOAT)))) == expected


def test_only_references_are_held_to_one_address_each(folder):
    def pair(kind, other):
        first = topic("rota", "Who is on call: https://wiki.example.com/rota/。", kind)
        return topics_store({"a": first, "b": topic("paging", f"See <{other}>, quickly.", kind)})

    same = "http://WWW.wiki.example.com/rota"
    assert rules_in(folder.write(pair("reference", same))) == ["near-duplicate"]
    assert rules_in(folder.write(pair("reference", same + "/2025"))) == []
    assert rules_in(folder.write(pair("user", same))) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("instruction", "memory"),
    [
        ("Be brief. Run the linter before every commit.", "Before every commit, run the linter."),
        ("- 提交之前必須執行全部單元測試", "提交前必须运行所有单元测试。"),
    ],
)
def test_a_repeat_of_the_instructions_points_to_their_line(repo, instruction, memory):
    repo.commit({"CLAUDE.md": f"# Rules\n\n{instruction}\n", **store_of(TIDES)})
    (finding,) = staged(repo.stage(store_of(TIDES, memory)))
    assert (finding.rule, finding.related[0].line) == ("near-duplicate", 3)
    assert repo.found("memory") == [("near-duplicate", "memory/t1.md")]


@pytest.mark.parametrize("name", ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "AGENTS.md"])
def test_every_file_of_instructions_counts(folder, name):
    folder.write({name: f"# Rules\n\n- {TIDES}\n", **store_of(TIDES)})
    (finding,) = folder.findings()
    assert (finding.rule, finding.path) == ("near-duplicate", "memory/t0.md")
    assert finding.related[0].path.endswith(name)


def test_an_exception_in_either_topic_excuses_the_pair(folder):
    files = store_of(TIDES, TIDES)
    files["memory/t0.md"] += "\n<!-- memcheck: allow duplicate -->\n"
    assert rules_in(folder.write(files)) == []


def test_a_change_is_reported_on_the_changed_entry(repo):
    repo.commit(store_of("The user keeps bees.", TIDES))
    repo.stage(store_of(TIDES, TIDES))
    assert brief(staged(repo)) == [("duplicate", "memory/t0.md", ["memory/t1.md"])]


def test_an_old_pair_blocks_no_edit_or_rename_but_a_third_copy_does(repo):
    files = store_of(TIDES, TIDES)
    repo.commit(files)
    reworded = {path: text.replace("every", "each") for path, text in files.items()}
    for change in (
        {"memory/t0.md": reworded["memory/t0.md"]},
        {"memory/t1.md": files["memory/t1.md"].replace("name: t1", "name: tides")},
        {"memory/t0.md": None, "memory/z.md": files["memory/t0.md"]},
        {"memory/t1.md": None, "memory/a.md": files["memory/t1.md"]},
    ):
        assert staged(repo.stage(change)) == []
        repo.commit()
    repo.stage({"memory/new.md": topic("new", TIDES, description=TIDES)})
    assert [row.path for row in staged(repo)] == ["memory/new.md"]


def test_an_old_pair_of_bullets_blocks_no_other_line(repo):
    repo.commit({PROSE: f"# Memory\n\n- {TIDES}\n- {TIDES}\n"})
    repo.stage({PROSE: f"# Memory\n\n- The user keeps bees.\n- {TIDES}\n- {TIDES}\n"})
    assert staged(repo) == []
    repo.stage({PROSE: "# Memory\n\n" + f"- {TIDES}\n" * 3})
    assert [row.line for row in staged(repo)] == [5]


def test_the_verdict_is_the_same_with_a_missing_stale_or_corrupt_cache(repo):
    token = fake_token()
    repo.commit(long_topics(notes.ENGLISH) | {"memory/n00.md": topic("key", token)})
    assert repo.findings(*RULES) == []
    (cache,) = (repo / ".git").rglob("sketches-*")
    assert token.lower()[4:].encode() not in cache.read_bytes().lower()
    repo.commit({"memory/n01.md": topic("tides", TIDES, description=TIDES)})
    repo.stage({"memory/copy.md": topic("copy", TIDES, description=TIDES)})
    expected = [("duplicate", "memory/copy.md", ["memory/n01.md"])]
    assert brief(staged(repo)) == expected
    cache.write_bytes(cache.read_bytes()[:-9] + b"corrupted")
    assert brief(staged(repo)) == expected
    cache.unlink()
    assert brief(staged(repo)) == expected


def test_a_copy_is_found_among_many_entries_of_one_template(folder):
    rows = [
        f"Locker {row} on deck {deck} holds life jackets"
        for row in range(25)
        for deck in range(30, 42)
    ]
    folder.write({PROSE: "".join(f"- {row}\n" for row in [*rows, rows[150]])})
    (finding,) = folder.findings(*RULES)
    assert (finding.rule, finding.line, finding.related[0].line) == ("duplicate", 301, 151)


@pytest.mark.slow
def test_semantic_adds_warnings_from_the_model(folder, tmp_path, monkeypatch):
    tiny_model.build(tmp_path / "model")
    monkeypatch.setenv("MEMCHECK_EMBEDDING_MODEL", str(tmp_path / "model"))
    folder.write(store_of("physician, kitten", "doctor with a cat", TIDES))
    assert folder.found("--select", ",".join(RULES)) == []
    assert folder.found("--semantic") == [("near-duplicate", "memory/t1.md")]


def test_words_kept_from_the_index_neither_join_topics_nor_part_them(folder):
    hook = (
        "read this before planning any quarterly harbour work, and confirm it with the pilot crew"
    )
    kept = f"\n\n## From the index\n\n{hook}"
    files = {
        "a": topic("a", "Boats dock at dawn." + kept, description="Docking"),
        "b": topic("b", "Invoices need a stamp." + kept, description="Billing"),
        "c": topic("c", TIDES + kept, description=TIDES),
        "d": topic("d", TIDES, description=TIDES),
    }
    found = folder.write(topics_store(files)).findings(*RULES)
    assert [(row.rule, row.path[-4:]) for row in found] == [("duplicate", "d.md")]


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [
        ("- {0}\n", "- {0}\n- {0}\n", [2]),
        ("- {0}\n- {0}\n", "- {0}\n- {0}\n- The ferry leaves at dawn from the north pier.\n", []),
    ],
)
def test_a_change_to_prose_answers_for_its_new_entries_alone(repo, before, after, lines):
    repo.write({PROSE: before.format(TIDES)})
    repo.git("add", "-A")
    repo.git("commit", "-m", "Start")
    repo.write({PROSE: after.format(TIDES)})
    repo.git("add", "-A")
    assert [row.line for row in staged(repo)] == lines


@pytest.mark.parametrize(
    "text",
    [
        "## Ropes\n- **Fault**: the blue nylon lines are for fenders only, not for towing barges\n"
        "- **Rule**: never use the blue nylon fender lines for towing barges\n",
        "## 检修\n- 每 7 天：把一号泵切到二号泵（负载 60%）\n- 每 90 天：把二号泵切到三号泵（负载 60%）\n",
        "## Watch at 2025-03-04 06:00\n\n## Gauges\n- Bilge level: 3 cm\n\n"
        "## Watch at 2025-03-04 10:00\n\n## Gauges\n- Bilge level: 3 cm\n",
        "## 2025-03-04\n- The morning run posted the tide summary to the crew channel\n\n"
        "## 2025-03-05\n- The morning run posted a short tide summary to the crew\n",
        "## Notes\n- [ ] Renew the mooring permit at the harbour office\n"
        "- [x] Renewed the mooring permit at the harbour office\n",
        "## 紧急\n- （暂无）\n\n## 进行中\n- （暂无）\n",
    ],
    ids=["labels", "ladder", "rounds", "days", "tasks", "stubs"],
)
def test_lines_that_are_marked_as_other_records_pass(folder, text):
    assert rules_in(folder.write({PROSE: text})) == []


@pytest.mark.parametrize(("first", "second"), [("Timeout", "Timeout"), ("Rule", "Update")])
def test_lines_whose_labels_tell_nothing_apart_are_still_compared(folder, first, second):
    text = f"- **{first}**: requests wait 30 seconds\n- **{second}**: requests wait 60 seconds\n"
    assert rules_in(folder.write({PROSE: text})) == ["contradiction"]


def test_notes_that_share_a_projects_words_are_no_rewording(folder):
    plan = (
        "The berth board ranks each arrival by draught, cargo and crane time. Deep draught goes "
        "first because the channel silts. Crane time counts less than cargo. Night arrivals wait."
    )
    state = (
        "Ranking of each arrival is in board/rank.py. Draught is read from the pilot's form, and "
        "cargo is still typed in. Crane time had a rounding bug. No berth test covers the channel."
    )
    topics = {
        "plan": topic("Berth board plan", plan, description="How the berth board ranks arrivals"),
        "state": topic("Berth board state", state, description="What the berth board has so far"),
    }
    assert rules_in(folder.write(topics_store(topics))) == []
    copy = topic("Ranking", plan.replace("Night arrivals wait.", "Tugs are booked apart."))
    assert rules_in(folder.write(topics_store(topics | {"copy": copy}))) == ["near-duplicate"]


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("[Coil lines clockwise](deck.md) — or they kink", []),
        ("[deck.md](deck.md) — coil lines clockwise", []),
        ("[Salt the ramp](deck.md) — see the notes", ["duplicate"]),
        ("[Ramp](deck.md) — salt it before dawn", ["duplicate"]),
        ("[deck](deck.md)", ["duplicate"]),
    ],
)
def test_two_pointers_to_one_topic_may_tell_two_facts(folder, second, expected):
    index = f"- [Salt the ramp](deck.md) — before dawn\n- {second}\n"
    folder.write({"memory/MEMORY.md": index, "memory/deck.md": topic("deck", "Deck lore.")})
    assert rules_in(folder) == expected
    folder.invoke("fix")
    assert folder.read("memory/MEMORY.md").count("\n") == 2 - len(expected)


def test_naming_a_file_that_the_instructions_name_repeats_nothing(folder):
    instructions = "- `charts/` holds the harbour chart style guide\n"
    folder.write({"CLAUDE.md": instructions, PROSE: "- Chart style guide: charts/STYLE_GUIDE.md\n"})
    assert rules_in(folder) == []


def test_a_backup_of_the_index_is_no_second_index(folder):
    folder.write({"SOUL.md": "", "MEMORY.md": f"- {TIDES}\n", "MEMORY_backup.md": f"- {TIDES}\n"})
    assert rules_in(folder) == []
