import pytest

from memcheck.extract.memory import Memory, name_for
from memcheck.extract.topic import Destination, paths_for, pointer_to

DESTINATION = Destination(None, "MEMORY.md", "topics")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I'm vegetarian.", "Vegetarian"),
        ("Notices live at https://status.example.net/a, check there first.", "Notices"),
        ("I told you already, we don't use default exports.", "Don't use default exports"),
        ("Before opening a PR, rebase on develop.", "Before opening a PR, rebase on develop"),
        (
            "You shouldn't send emails on my behalf without showing me a draft.",
            "You shouldn't send emails on my behalf",
        ),
        ("说过多少次了，不要直接推 main。", "不要直接推 main"),
        ("比起视频教程，我更愿意看文档。", "比起视频教程，我更愿意看文档"),
        ("我是做数据分析的，前端不懂。", "我是做数据分析的"),
    ],
)
def test_a_name_is_the_point_and_ends_on_a_whole_phrase(text, name):
    assert name_for(text) == name


def test_a_cut_file_name_has_no_loose_end():
    memory = Memory("reference", "Export bugs are tracked on the Greenhouse board", "", "")
    assert next(paths_for(memory, DESTINATION)) == "topics/reference_export_bugs_are_tracked.md"


def test_a_hook_that_must_be_cut_goes_on_from_the_title():
    said = "I prefer short answers with the diff first and the reasons after it"
    memory = Memory("user", "Prefer short answers with the diff first", said, "")
    assert pointer_to("a.md", memory, DESTINATION, 150).endswith(f" — {said}")
    assert pointer_to("a.md", memory, DESTINATION, 90).endswith(" — …and the reasons after it")
