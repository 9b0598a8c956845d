import pytest

from memcheck.markdown.links import links_in, target_path


@pytest.mark.parametrize(
    ("line", "links"),
    [
        ('[a](b.md "Title") [`c`](<d e.md>)', [("a", "b.md"), ("`c`", "d e.md")]),
        ("[a [b]](c(1).md) ![i](i.png) `[d](e.md)`", [("a [b]", "c(1).md")]),
        ("[茶]（茶.md） [注]（见上）", [("茶", "茶.md")]),
    ],
)
def test_links(line, links):
    assert [(link.title, link.target) for link in links_in(line, 1)] == links


@pytest.mark.parametrize(
    ("target", "path"),
    [
        ("crew%20rota.md#part", "memory/crew rota.md"),
        ("topics\\a.md", "memory/topics/a.md"),
        ("a\\_b.md", "memory/a_b.md"),
        ("../docs/", "docs"),
        ("..", ""),
        ("../../a.md", None),
        ("/etc/a.md", None),
        ("~/a.md", None),
        ("C:\\a.md", None),
    ],
)
def test_targets(target, path):
    assert target_path("memory/MEMORY.md", target) == path
