from memcheck.host_paths.claude import claude_slug
from tests.support import Folder, fake_token, topic, topics_store


def store(count, root="memory"):
    return topics_store({f"t{n}": topic(f"t{n}", "Text.") for n in range(count)}, root)


def test_an_index_that_grew_past_line_200(folder):
    folder.write(store(200))
    assert folder.memcheck("view").stdout.splitlines()[:8] == [
        f"{(folder / 'memory').as_posix()}, as Claude Code loads it",
        "  [###################!] 101%  MEMORY.md  202 of 200 lines  5,879 of 25,000 characters",
        "    Lines 201 to 202 are cut, with 2 entries:",
        "       201  t198",
        "       202  t199",
        "  No link in what is loaded leads to 2 topics:",
        "    t198.md",
        "    t199.md",
    ]


def test_long_prose_loses_its_middle_unless_the_host_allows_more(folder, home):
    text = "".join(f"## 第{n}节\n\n{fake_token()} {'字' * 1000}\n\n" for n in range(40))
    Folder(home / ".openclaw/workspace").write({"SOUL.md": "简洁。", "MEMORY.md": text})
    shown = folder.memcheck("view", "--all", "--lang", "zh").stdout
    assert "第14节" in shown
    assert "第13节" not in shown
    assert "--full" in shown
    assert "ghp_" not in shown
    settings = "{agents: {defaults: {bootstrapMaxChars: 50000}}}"
    Folder(home).write({".openclaw/openclaw.json": settings})
    assert folder.json("view", "--all")["stores"][0]["files"][1]["cut"] is None


def test_it_says_which_folder_two_projects_share(tmp_path, home):
    first, second = Folder(tmp_path / "商店"), Folder(tmp_path / "花园")
    shared = home / ".claude/projects" / claude_slug(first.path)
    Folder(shared).write(store(1))
    for project in (first, second):
        assert project.memcheck("view").stdout.startswith((shared / "memory").as_posix())


def test_a_store_that_git_ignores_is_still_loaded(repo):
    repo.write({".gitignore": ".claude\n", **store(1, ".claude/memory")})
    assert [row["root"] for row in repo.json("view")["stores"]] == [".claude/memory"]


def test_one_broken_store_does_not_hide_the_others(folder, home):
    projects = Folder(home / ".claude/projects")
    projects.write({**store(1, "a/memory"), **store(1, "b/memory"), "a/.memcheck.toml": "?"})
    done = folder.memcheck("view", "--all")
    assert done.returncode == 2
    assert "a/memory was not read" in done.stderr.replace("\\", "/")
    assert "b/memory, as Claude Code" in done.stdout


def test_what_cannot_be_read_is_not_called_whole(folder):
    assert "No memory store" in folder.memcheck("view").stdout
    done = folder.write({"memory/MEMORY.md": bytes(range(8)) * 50}).memcheck("view")
    assert done.returncode == 2
    assert "not measured" in done.stdout
    assert "Nothing is cut" not in done.stdout
