import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.language.sentences import first_clause, last_clause, sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Ask Dr. Lee, e.g. by mail.| Use v2.1 vs. v3.| Done!| 好的！|再见。",
        "J. Smith sails at 9 a.m. on Mar. 4.| Why?",
        "Open fares.py or https://example.com/?pier=2 first.",
        "Wait...| Really?!| Yes.",
        "**Never at night.**| The ramp is dark.",
        "他说：“停航了。”大家就走了。|真的吗？！|真的",
        "好的!|再见?|Bye",
        "One line|\nand another",
        "Fog; no boats.",
    ],
)
def test_a_sentence_ends_at_each_bar(marked):
    assert sentences(marked.replace("|", "")) == [piece.strip() for piece in marked.split("|")]


@given(st.lists(st.sampled_from([*".!?。！”*; \n茶", "Dr", "e.g", "word"])).map("".join))
def test_only_white_space_is_lost(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
    assert all(sentences(text))


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("Ask Dr. Lee; then sail. See ", "Ask Dr. Lee", "See "),
        ("起雾；停航。详见", "起雾", "详见"),
        ("Read fares.", "Read fares", "Read fares."),
        ("", "", ""),
    ],
)
def test_clauses(text, first, last):
    assert (first_clause(text), last_clause(text)) == (first, last)
