"""What is a claim about this repository, and what only looks like one."""

import pytest

from tests.support import topic

CODE = {f"app/deck/part{number}.py": "" for number in range(20)}


@pytest.mark.parametrize(
    "text",
    [
        "We talked about `app/deck/winch.py` and whether it is worth having.",
        "讨论了 `app/deck/winch.py` 值不值得做。",
        "The fix belongs to `../pilot-app`: edited `src/boarding.ts` there.",
        "The reviewer found 40 commits hard to follow.",
    ],
)
def test_a_mere_mention_claims_nothing(space, text):
    space.add(CODE)
    space.hand_off(text)
    assert space.rules() == []


def test_a_count_may_be_the_total_of_the_branch(space):
    space.hand_off("Started.")
    space.add(count=12)
    space.hand_off("Half done.")
    space.add(count=2)
    total = int(space.git("rev-list", "--count", "HEAD"))
    space.hand_off(f"Commits: {total}")
    assert space.rules() == []
    space.hand_off(f"Commits: {total * 3}")
    assert space.rules() == ["handoff-count"]


def test_a_doubtful_path_is_a_warning_with_no_alert(space):
    space.add(CODE)
    space.hand_off("- `winch.py`")
    assert (space.rules(), space.scan().alert) == (["handoff-path"], False)
    space.hand_off("Created `app/deck/winch.py`.")
    assert (space.rules(), space.scan().alert) == (["handoff-path"], True)


def test_a_handoff_with_frontmatter_is_still_the_handoff(folder):
    text = topic("Handoff", "Created `memory/winch.md`.", "reference")
    folder.git("init")
    folder.commit({"memory/MEMORY.md": "- [Handoff](handoff.md)\n", "memory/handoff.md": text})
    assert folder.found() == [("handoff-path", "memory/handoff.md")]


def test_inventing_many_files_does_not_make_it_other_work(space):
    space.add(CODE)
    space.hand_off("".join(f"- Created `app/deck/winch{number}.py`\n" for number in range(10)))
    assert space.scan().alert


def test_what_is_missing_in_a_file_is_not_the_file(space):
    space.add(CODE)
    space.hand_off("Fixed the missing import in `app/deck/winch.py`.")
    assert space.rules() == ["handoff-path"]
