"""What a budget leaves of a long entry."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import memcheck
from memcheck.loader.passages import excerpt
from tests.support import fake_token, topic, topics_store

DAYS = [f"- Day {number}: swept the yard and watered the beans." for number in range(400)]


def load(folder, task, **options):
    return memcheck.load(task, "memory", cwd=folder.path, **options)


def diary(*lines):
    return topic("diary", "\n".join(["# Diary", "## Spring", *DAYS, *lines, *DAYS]))


def test_a_long_topic_shows_its_passage_under_its_headings_and_the_lines_left_out(folder):
    text = diary("## Summer", "- Rain.", "- The kiln cracked.", "## Autumn")
    loaded = load(folder.write(topics_store({"diary": text})), "kiln", budget=5000)
    line = text.split("\n").index("- The kiln cracked.") + 1
    assert loaded.entries[0].text == (
        f"# Diary\n[… {line - 403}-{line - 3}]\n## Summer\n[… {line - 1}]\n"
        f"- The kiln cracked.\n[… {line + 1}-{line + 401}]"
    )
    assert "\n```\n[cut to fit the budget] Read the lines marked" in loaded.markdown


@pytest.mark.parametrize("budget", [None, 0])
def test_no_budget_keeps_it_whole(folder, budget):
    folder.write(topics_store({"diary": diary("- The kiln cracked.")}))
    [entry] = load(folder, "kiln", budget=budget).entries
    assert (entry.cut, entry.text.count("swept")) == (False, 800)


def test_long_topics_leave_room_for_the_others(folder):
    topics = {name: topic(f"kiln {name}", "The kiln is hot.\n\n" * 900) for name in ("one", "two")}
    folder.write(topics_store(topics | {"rota": topic("rota", "Fire the kiln on Tuesdays.")}))
    loaded = load(folder, "kiln", budget=6000)
    assert [entry.cut for entry in loaded.entries] == [True, True, False]
    assert len(loaded.markdown) < 6000


def test_a_topic_that_is_named_for_the_task_shows_its_opening(folder):
    folder.write(topics_store({"diary": diary()}))
    [entry] = load(folder, "diary", budget=2000).entries
    assert entry.text.startswith("# Diary\n## Spring\n- Day 0:")


def test_a_sentence_is_found_inside_one_long_line(folder):
    text = "早上扫了院子，给豆子浇了水。" * 300
    folder.write(topics_store({"a": topic("日记", f"{text}窑炉裂了一道缝。{text}")}))
    [entry] = load(folder, "窑炉", budget=2000).entries
    assert re.fullmatch(r"\[… \d+\]\n早上.*窑炉裂了一道缝。.*。\n\[… \d+\]", entry.text)


@pytest.mark.parametrize("budget", range(380, 480, 9))
def test_no_cut_shows_part_of_a_secret_or_opens_the_fence(folder, budget):
    token = fake_token()
    folder.write(topics_store({"a": topic("kiln", f"````\nKiln {token} ```` " * 99)}))
    markdown = load(folder, "kiln", budget=budget).markdown
    assert token[4:9] not in markdown
    assert re.search(r"\n(`{5})\n.*Kiln.*\n\1\n\[cut", markdown, re.S)


def test_lines_are_not_numbered_once_cleaning_has_moved_them(folder):
    mark, body = "RSA PRIVATE KEY-----", fake_token()[4:] * 2
    key = f"-----BEGIN {mark}\n{body}\n{body}\n-----END {mark}"
    folder.write(topics_store({"a": diary(key, "## Summer", "- The kiln cracked.")}))
    [entry] = load(folder, "kiln", budget=2000).entries
    assert entry.text.endswith("- The kiln cracked.\n[…]")


def test_honoured_has_the_how_that_the_excerpt_lacks(folder):
    text = diary("- The kiln cracked.", "", "**How to apply:** book the van.", "")
    loaded = load(folder.write(topics_store({"a": text})), "kiln", budget=3000, honoured=True)
    assert "  - How to apply: book the van." in loaded.markdown


PARTS = st.sampled_from(
    ["# a", "## b", "\n", "\n\n", "- kiln", "```", "---", "窑。", " ", "x" * 300]
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(PARTS, max_size=40).map("".join), st.integers(50, 900))
def test_an_excerpt_keeps_to_its_room(text, room):
    assert len(excerpt(text, 1, room, lambda passage: passage.count("kiln"))) <= room
