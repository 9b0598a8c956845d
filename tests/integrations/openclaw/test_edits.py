import difflib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.integrations.matching import as_written
from memcheck.integrations.openclaw.edits import next_texts
from tests.support import Folder


def patched(folder, *lines):
    patch = "\n".join(["*** Begin Patch", *lines, "*** End Patch"])
    texts = next_texts("apply_patch", {"input": patch}, folder.path)
    return {file.name: text for file, text in texts.items()}


lines = st.lists(st.sampled_from([f"- 第 {n} 条" for n in range(30)]), min_size=1, unique=True)


@given(lines, lines)
def test_a_patch_made_from_two_texts_gives_the_second(tmp_path, old, new):
    folder = Folder(tmp_path).write({"a.md": "\r\n".join(old) + "\r\n"})
    rows = list(difflib.unified_diff(old, new, lineterm=""))[2:]
    rows = ["@@" if row.startswith("@@") else row for row in rows]
    assert patched(folder, "*** Update File: a.md", *rows) == {"a.md": "\n".join(new) + "\n"}


def test_the_parts_of_a_patch_build_on_each_other(folder):
    folder.write({"a.md": "# One\n- x\n# Two\n- x\n", "c.md": "Old.\n"})
    assert patched(
        folder,
        *("*** Update File: a.md", "*** Move to: b.md", "@@ # Two", "-- x", "+- y"),
        *("*** Update File: b.md", "@@ # One", "+- first", "@@", "+- last", "*** End of File"),
        *("*** Delete File: c.md", "*** Add File: c.md", "+New.", "+*** Delete File: b.md"),
    ) == {
        "a.md": None,
        "b.md": "# One\n- first\n- x\n# Two\n- y\n- last\n",
        "c.md": "New.\n*** Delete File: b.md\n",
    }


def test_new_text_is_judged_even_where_its_place_is_not_found(folder):
    folder.write({"a.md": "别的话。\n"})
    edit = {"path": "@a.md", "edits": [{"oldText": '他说:"好"', "newText": "Key."}]}
    assert "Key." in next_texts("edit", edit, folder.path)[folder / "a.md"]
    assert "Key." in patched(folder, "*** Update File: a.md", '-他说:"好"。', "+Key.")["a.md"]


@pytest.mark.parametrize(
    ("old", "found"),
    [
        ("it's - ok\n好,", "it’s – ok  \n好，"),
        ("\n好,的\n", "\n好，的\n"),
        ("its", None),
        ("\t", None),
    ],
)
def test_old_text_is_found_as_loosely_as_a_host_finds_it(old, found):
    assert as_written(old, "So it’s – ok  \n好，的\nEnd\n") == found
