import pytest

STATE = "memory/dream-state.json"
NOTE = "memory/2026-03-02.md"
WORKSPACE = {"SOUL.md": "Be brief.\n", NOTE: "- Decided to rent a pump for the summer\n"}
EXCLUDE = ".git/info/exclude"


def dream(repo, *arguments, now="2026-03-20T04:30:00Z"):
    return repo.json("dream", "--force", f"--now={now}", *arguments)


@pytest.mark.slow
@pytest.mark.parametrize("root", ["", "[a] 工作区/"])
def test_the_state_is_not_committed_with_the_memories(repo, root):
    repo.commit({root + path: text for path, text in WORKSPACE.items()})
    repo.write({EXCLUDE: "*.swp"})
    dream(repo, root or ".")
    repo.commit({f"{root}memory/2026-03-21.md": "- Decided to paint the shed green\n"})
    dream(repo, root or ".", now="2026-03-22T04:30:00Z")
    repo.commit()
    assert "dream-state.json" not in repo.git("ls-files")
    assert "MEMORY.md" in repo.git("ls-files")
    assert '"dreamsCompleted": 2' in repo.read(root + STATE)
    first, _ = repo.read(EXCLUDE).splitlines()
    assert first == "*.swp"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "flags"),
    [({STATE: "{}"}, []), ({".gitignore": "*.json\n"}, []), ({}, ["--dry-run"])],
    ids=["tracked", "ignored", "dry-run"],
)
def test_nothing_is_excluded_without_need(repo, files, flags):
    repo.commit(WORKSPACE | files)
    repo.write({EXCLUDE: ""})
    assert dream(repo, *flags)["kept"]
    assert repo.read(EXCLUDE) == ""
