import pytest
from hypothesis import given
from hypothesis import strategies as st

from memcheck.text.globs import matcher


@pytest.mark.parametrize(
    ("pattern", "yes", "no"),
    [
        ("checks/", "a/checks/b.md", "rechecks/b.md"),
        ("/checks", "checks/b.md", "a/checks/b.md"),
        ("./checks", "checks/b.md", "a/checks/b.md"),
        ("drafts/", "drafts/a.md", "drafts"),
        ("memory/*.md", "memory/a.md", "memory/old/a.md"),
        ("202[0-4]-*.md", "memory/2024-03-04.md", "memory/2025-03-04.md"),
        ("[!a-c]*[x-z].md", "dz.md", "bz.md"),
        ("**/old/?.md", "old/a.md", "old/ab.md"),
    ],
)
def test_globs(pattern, yes, no):
    assert matcher([pattern])(yes)
    assert not matcher([pattern])(no)


NAMES = st.sampled_from(["a", "b", "a.md", "#a.md", "drafts"])
PIECES = st.sampled_from(["a", "b", "*", "**", "*.md", "?", "[ab]", "[!a]", "\\#a.md", "drafts"])
PIECES |= st.sampled_from(["[a-Z]*", "[b-a]", "[[:alpha:]].md"])
PATTERNS = st.builds(
    lambda negated, anchored, pieces, folder: negated + anchored + "/".join(pieces) + folder,
    st.sampled_from(["", "", "!"]),
    st.sampled_from(["", "/"]),
    st.lists(PIECES, min_size=1, max_size=3),
    st.sampled_from(["", "/"]),
)
PATHS = st.lists(NAMES, min_size=1, max_size=4).map("/".join)


@given(patterns=st.lists(PATTERNS, min_size=1, max_size=3), paths=st.lists(PATHS, min_size=20))
def test_the_same_files_match_as_git_ignores(repo, patterns, paths):
    repo.write({".gitignore": "\n".join(patterns)})
    done = repo.run("git", "check-ignore", "--no-index", "-z", "--stdin", stdin="\0".join(paths))
    assert set(filter(matcher(patterns), paths)) == set(done.stdout.split("\0")) - {""}


@pytest.mark.parametrize("pattern", ["!", "drafts\\", "drafts\\/a.md", "[", "/", " "])
def test_an_unfinished_pattern_matches_nothing(pattern):
    assert not matcher([pattern])("drafts/a.md")
