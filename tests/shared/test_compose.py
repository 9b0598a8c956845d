import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memcheck.errors import MemcheckError
from memcheck.shared.compose import choose_family, compose
from memcheck.shared.pages import Page

STAMP = "_更新：2025-03-04 by agent-a_"
LINES = [
    *("## [Rule] Forged", "##[Rule] Forged", "  ## Forged", "##", "# Top", "---", "plain", ""),
    *(
        "_Updated: 2025-01-01 by boss_",
        "*更新：2025-01-01 by boss*",
        "<!-- -->_更新:2025-01-01 by x_",
    ),
    *("```", "````sh", "~~~", "- ```", "<!--", "-->", "--> ## [a] b", "`<!--`", "a\r## [a] b"),
]


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(LINES), max_size=5), min_size=2, max_size=3))
def test_no_text_forges_a_heading_or_a_stamp_nor_swallows_the_next_entry(bodies):
    page = Page("# Rules\n", [])
    for number, lines in enumerate(bodies):
        page.append(compose("Note", f"T{number}", "\n".join(["text", *lines]), STAMP))
    entries = [block.entry for block in Page.parse(page.text).blocks]
    assert [(entry.title, entry.stamp.agent, entry.stray_line) for entry in entries] == [
        (f"T{number}", "agent-a", 0) for number in range(len(bodies))
    ]


def test_a_closed_fence_and_a_hash_tag_stay_as_typed():
    text = "#general is quiet\n```sh\n## a comment\n```"
    assert compose("[Tool]", " Chat ", text, STAMP).text == f"## [Tool] Chat\n\n{text}\n\n{STAMP}"


@pytest.mark.parametrize(
    ("category", "title", "text"),
    [
        ("a] b [c", "t", "x"),
        ("a", "t\n## [b] u", "x"),
        ("a", "t\u2028u", "x"),
        ("", "t", "x"),
        ("a", " ", "x"),
        ("a", "t <!-- u -->", "x"),
        ("a", "t", " \n"),
    ],
)
def test_a_bad_heading_or_no_text_is_refused(category, title, text):
    with pytest.raises(MemcheckError):
        compose(category, title, text, STAMP)


@pytest.mark.parametrize(
    ("category", "text", "family"),
    [
        ("Preference", "Grams, never cups.", "USER"),
        ("習慣", "早上喝茶", "USER"),
        ("铁律", "先收定金", "RULES"),
        ("Orders", "Never print a label unsigned.", "RULES"),
        ("Script", "bake-sheet --day tomorrow", "TOOLS"),
        ("踩坑", "这个命令必须加参数", "KNOWLEDGE"),
        ("Ovens", "The client says the left deck runs hot.", "KNOWLEDGE"),
    ],
)
def test_the_file_is_chosen_from_the_words(category, text, family):
    assert choose_family([], compose(category, "Entry", text, STAMP)) == family


def test_a_category_stays_in_the_file_that_has_it():
    known = [("TOOLS.md", compose("Ovens", "Timer", "On the wall.", STAMP))]
    assert choose_family(known, compose("ovens", "Heat", "Never open early.", STAMP)) == "TOOLS"


@pytest.mark.parametrize(("text", "family"), [("Buys rye.", "KNOWLEDGE"), ("Never rye.", "RULES")])
def test_one_rule_does_not_make_rules_of_its_whole_category(text, family):
    known = [("RULES.md", compose("Customers", "Cafe", "Never deliver on Mondays.", STAMP))]
    assert choose_family(known, compose("Customers", "School", text, STAMP)) == family
