import pytest

from memcheck.text.globs import matcher


@pytest.mark.parametrize(
    ("pattern", "yes", "no"),
    [
        ("checks/", "a/checks/b.md", "rechecks/b.md"),
        ("/checks", "checks/b.md", "a/checks/b.md"),
        ("memory/*.md", "memory/a.md", "memory/old/a.md"),
        ("202[0-4]-*.md", "memory/2024-03-04.md", "memory/2025-03-04.md"),
        ("[!a-c]*[z-a].md", "dz.md", "bz.md"),
        ("[.md", "[.md", "a.md"),
        ("*a" * 20 + "*b", "a" * 60 + "b", "a" * 60),
        ("**/old/?.md", "old/a.md", "old/ab.md"),
    ],
)
def test_globs(pattern, yes, no):
    assert matcher([pattern])(yes)
    assert not matcher([pattern])(no)
