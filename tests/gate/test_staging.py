from hypothesis import given
from hypothesis import strategies as st

from memcheck.gate.staging import merged_lines

BASE = [f"line {number}" for number in range(6)]


def versions(mark):
    """Return a strategy for BASE with some lines dropped, changed or followed by a new one."""

    def edited(choices):
        options = (
            {"keep": [line], "drop": [], "change": [line + mark], "add": [line, mark + line]}
            for line in BASE
        )
        return [
            line for each, choice in zip(options, choices, strict=True) for line in each[choice]
        ]

    choice = st.sampled_from(["keep", "keep", "drop", "change", "add"])
    return st.lists(choice, min_size=len(BASE), max_size=len(BASE)).map(edited)


@given(versions("F"), versions("W"))
def test_unstaged_lines_all_stay_in_order_and_none_that_it_dropped_returns(edited, working):
    merged = merged_lines(BASE, edited, working)
    assert [line for line in merged if "W" in line] == [line for line in working if "W" in line]
    assert set(merged) & set(BASE) == set(BASE) & set(edited) & set(working)


@given(versions("F"))
def test_one_side_alone_is_taken_whole(changed):
    assert merged_lines(BASE, changed, BASE) == changed
    assert merged_lines(BASE, BASE, changed) == changed
