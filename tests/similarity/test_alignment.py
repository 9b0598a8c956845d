from hypothesis import given
from hypothesis import strategies as st

from memcheck.similarity import wording
from memcheck.similarity.wording import edits

ROWS = st.lists(st.sampled_from(["kiln", "glaze", "clay"]), max_size=12)


def texts(words):
    return [word.text for word in words]


@given(ROWS, ROWS)
def test_the_edits_turn_one_text_into_the_other(ours, theirs):
    rebuilt = list(ours)
    for edit in reversed(edits(" ".join(ours), " ".join(theirs))):
        rebuilt[edit.at : edit.at + len(edit.ours)] = texts(edit.theirs)
    assert rebuilt == theirs


def test_a_replacement_is_one_edit():
    [edit] = edits("fire kiln two tiles slowly", "fire kiln pots slowly")
    assert (edit.at, texts(edit.before)) == (2, ["fire", "kiln"])
    assert (texts(edit.ours), texts(edit.theirs)) == (["two", "tiles"], ["pots"])


def test_texts_too_long_to_align_are_one_replacement(monkeypatch):
    monkeypatch.setattr(wording, "_MOST_PAIRS", 8)
    [edit] = edits("dry clay slowly", "dry glaze slowly")
    assert (len(edit.ours), len(edit.theirs)) == (3, 3)
