from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from memcheck.similarity.alignment import Gap, gaps

ROWS = st.text("abc", max_size=12)


@cache
def fewest_changes(ours, theirs):
    if not ours or not theirs:
        return len(ours) + len(theirs)
    if ours[0] == theirs[0]:
        return fewest_changes(ours[1:], theirs[1:])
    return 1 + min(fewest_changes(ours[1:], theirs), fewest_changes(ours, theirs[1:]))


@given(ROWS, ROWS)
def test_the_gaps_turn_one_row_into_the_other_with_fewest_changes(ours, theirs):
    found = gaps(ours, theirs)
    rebuilt = ours
    for start, end, other_start, other_end in reversed(found):
        rebuilt = rebuilt[:start] + theirs[other_start:other_end] + rebuilt[end:]
    assert rebuilt == theirs
    changes = sum(gap.end - gap.start + gap.other_end - gap.other_start for gap in found)
    assert changes == fewest_changes(ours, theirs)


def test_a_replacement_is_one_gap():
    assert gaps("abXYcd", "abZcd") == [Gap(2, 4, 2, 3)]


def test_rows_with_too_many_differences_are_one_gap():
    assert gaps("m" + "a" * 150, "m" + "b" * 150) == [Gap(0, 151, 0, 151)]
