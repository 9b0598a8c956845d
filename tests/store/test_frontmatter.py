import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memcheck.store.frontmatter import MAX_BYTES, parse_frontmatter, read_plain
from memcheck.store.yaml_reader import MAX_DEPTH, read_yaml

LINE = st.builds(
    "{}{}:{}\n".format,
    st.sampled_from(["", "", "  "]),
    st.sampled_from(["name", "type", "metadata", "on", "null"]),
    st.lists(
        st.sampled_from([" ", " ", "a", "茶", *":#\"'\\-[,&*~\t\xa0", "null"]), max_size=5
    ).map("".join),
)


def faults(source):
    return [(fault.kind, fault.line) for fault in parse_frontmatter(f"---\n{source}\n---\n").faults]


@pytest.mark.slow
@settings(max_examples=1500)
@given(st.lists(LINE, max_size=3).map("".join))
def test_the_quick_reader_agrees_with_yaml(source):
    full = read_yaml(source, 2)
    if (plain := read_plain(source, 2)) is not None:
        assert full == (plain, [])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("name: a\ndescription: Mirror: rinse", [("yaml", 3)]),
        ('name: a\ndescription: "Rinse" only', [("yaml", 3)]),
        ('name: a\ndescription: "Rinse\ntype: user', [("yaml", 3)]),
        ("name: a\nmetadata:\n  type: user\n  type: project", [("repeated", 5)]),
        ("description: ticket #27", [("cut", 2)]),
        ("description: #27 is the ticket", [("cut", 2)]),
        ("description: the first\n  and ticket # 27", [("cut", 3)]),
        ("name: C#\ndescription: 'a #b' # note\ntype: user # note\n# note", []),
        ("date: 2025-02-30\non: no\nbase: &b {a: 1}\ncopy: {<<: *b}", []),
        ("triggers:\n  - ticket #27\n  - tide # note", [("cut", 3)]),
        ("name: a\ndescription: !important rule", [("yaml", 3)]),
        ("name: !!str 12", []),
        ("name: *unknown", [("yaml", 2)]),
        ("name: &a [*a]", [("yaml", 2)]),
        ("name: \x01", [("yaml", 2)]),
        ("- a\n- b", [("mapping", 2)]),
        ("a: " + "[" * (MAX_DEPTH - 1) + "]" * (MAX_DEPTH - 1), []),
        ("a: " + "[" * MAX_DEPTH + "]" * MAX_DEPTH, [("depth", 1)]),
        ("a: " + "b" * (MAX_BYTES - 4), []),
        ("a: " + "b" * (MAX_BYTES - 3), [("size", 1)]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_faults(source, expected):
    assert faults(source) == expected


def test_values_stay_as_typed_and_are_found_under_metadata():
    text = "---\nName: no\ndescription: 12:30\nmetadata:\n  type: Feedback\n  triggers: [on]\n---\nBody"
    found = parse_frontmatter(text)
    assert (found.text("name"), found.text("description")) == ("no", "12:30")
    assert (found.type, found.triggers, text[found.end :], found.body_line) == (
        "feedback",
        ["on"],
        "Body",
        8,
    )


def test_broken_frontmatter_keeps_its_name_and_type():
    found = parse_frontmatter("---\nname: dew\ndescription: a: b\ntype: project\n---\n")
    assert (found.text("name"), found.text("description"), found.type) == ("dew", "a: b", "project")


def test_a_nested_name_counts_unless_a_blank_one_hides_it():
    found = parse_frontmatter('---\nname: ""\nmetadata:\n  name: a\n  description: b\n---\n')
    assert (found.text("name"), found.text("description")) == ("", "b")
