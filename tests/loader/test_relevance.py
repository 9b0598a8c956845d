"""Which tasks load nothing, though they share a word with an entry."""

import pytest

import memcheck
from tests.support import topic, topics_store

CHORES = "\n\n".join(f"Day {number}: swept the yard, watered the beans." for number in range(900))
CHORES_ZH = "\n\n".join(f"第 {number} 天：扫了院子，给豆子浇了水。" for number in range(900))
TOPICS = {
    "kiln": topic("Kiln rota", "Fire it on Tuesdays, and let it cool overnight."),
    "ship": topic("发货规则", "偏远地区发顺丰，其余发圆通。"),
}
DIARIES = {
    "diary": topic("Diary", f"Had to rename the goat.\n\n{CHORES}\n\nThe pump leaks at its valve."),
    "riji": topic("日记", f"给山羊改了名字。\n\n{CHORES_ZH}\n\n水泵的阀门漏水了。"),
}


def names(folder, task):
    return [entry.name for entry in memcheck.load(task, "memory", cwd=folder.path).entries]


@pytest.mark.parametrize(
    "task", ["rename the logo file", "draw a goat beside a petrol pump", "把图标文件的名字换成英文"]
)
def test_stray_words_of_a_long_topic_load_nothing(folder, task):
    assert names(folder.write(topics_store(TOPICS | DIARIES)), task) == []


@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("replace the leaking pump valve", "Diary"),
        ("水泵阀门漏水该找谁修", "日记"),
        ("goat", "Diary"),
    ],
)
def test_one_passage_of_a_long_topic_is_enough(folder, task, name):
    assert names(folder.write(topics_store(TOPICS | DIARIES)), task) == [name]


@pytest.mark.parametrize("others", [{}, DIARIES], ids=["small", "large"])
@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("kiln", "Kiln rota"),
        ("kiln timetable", "Kiln rota"),
        ("发货", "发货规则"),
        ("发货时间", "发货规则"),
        (
            "Morning! Sorry for the slow reply, my train was late and I only just got coffee. "
            "Whose turn is it on the kiln rota? No rush, I have meetings until lunch.",
            "Kiln rota",
        ),
        (
            "早上好！地铁又晚点，刚买到咖啡。新疆那单按规则该怎么发货？不着急，我中午之前都在开会。",
            "发货规则",
        ),
    ],
)
def test_a_task_that_names_an_entrys_subject_loads_it(folder, others, task, name):
    assert names(folder.write(topics_store(TOPICS | others)), task) == [name]


def test_a_long_topic_does_not_come_along_on_one_word(folder):
    folder.write(topics_store(TOPICS | DIARIES))
    assert names(folder, "rename the kiln rota") == ["Kiln rota"]


def test_words_that_stand_together_outrank_scattered_ones(folder):
    filler = "\n\n" + "Swept the yard. " * 40 + "\n\n"
    bodies = {"a": f"Pump.{filler}Valve.{filler}", "b": f"Pump valve.{filler}Rain.{filler}"}
    folder.write({f"memory/{name}.md": topic(name, body) for name, body in bodies.items()})
    assert names(folder, "pump valve") == ["b", "a"]
