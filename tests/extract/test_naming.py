import pytest

from memcheck.extract.memory import Memory
from memcheck.extract.subject import name_for
from memcheck.extract.topic import Destination, paths_for, pointer_to

DESTINATION = Destination(None, "MEMORY.md", "topics")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I'm vegetarian.", "Vegetarian"),
        ("Notices live at https://status.example.net/a, check there first.", "Notices"),
        ("Never ship cakes on Sundays.", "Cakes on Sundays"),
        ("I prefer short answers with the diff first.", "Short answers"),
        ("The CSV columns must not change until Friday.", "CSV columns"),
        ("以后所有报价都用人民币。", "报价"),
        ("支付模块下周三之前不能上线。", "支付模块"),
        ("我一直喜欢先看结论再看细节。", "先看结论再看细节"),
    ],
)
def test_a_name_is_a_short_subject(text, name):
    assert name_for(text) == name


def test_a_cut_file_name_has_no_loose_end():
    memory = Memory("reference", "Export bugs are tracked on the Greenhouse board", "", "")
    assert next(paths_for(memory, DESTINATION)) == "topics/reference_export_bugs_are_tracked.md"


def test_a_hook_that_must_be_cut_goes_on_from_the_title():
    said = "Prefer short answers with the diff first and the reasons after it"
    memory = Memory("user", "Prefer short answers with the diff first", said, "")
    assert pointer_to("a.md", memory, DESTINATION, 150).endswith(f" — {said}")
    assert pointer_to("a.md", memory, DESTINATION, 90).endswith(" — …and the reasons after it")
