from memcheck.view.survey import survey, survey_each
from tests.support import topic, topics_store


def store(count, root="memory"):
    return topics_store({f"t{n}": topic(f"t{n}", "Text.") for n in range(count)}, root)


def test_topics_whose_pointers_are_cut_are_out_of_reach(folder):
    (view,) = survey([folder.write(store(200)).path])
    (index,) = view.files
    assert list(index.loading.lost) == [201, 202]
    assert [path.name for path in view.unreached] == ["t198.md", "t199.md"]
    assert "Lines 201 to 202 are cut, with 2 entries" in folder.invoke("view").stdout


def test_a_store_that_is_named_twice_is_surveyed_once(repo):
    (view,) = survey([repo.write(store(2)).path, repo / "memory"])
    assert (view.folder, view.unreached) == (repo / "memory", [])
    assert view.spent == len(repo.read("memory/MEMORY.md").strip())


def test_a_broken_policy_skips_only_its_own_store(folder):
    folder.write({**store(1, "a/memory"), **store(1, "b/memory"), "a/.memcheck.toml": "?"})
    views, (skipped,) = survey_each([folder / "a", folder / "b"])
    assert [view.folder for view in views] == [folder / "b/memory"]
    assert skipped.render().startswith(f"{folder / 'a'} was not read.")
