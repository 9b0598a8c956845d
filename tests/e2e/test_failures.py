"""The ways that agent memory is known to fail, each rebuilt and met with the real command.

The others are beside their commands:

    "rest remains the same"               test_loss.py    test_rest_remains_the_same
    overwritten, not appended to          test_loss.py    test_overwritten_instead_of_appended_to
    two dozen topics deleted              test_loss.py    test_consolidation_deletes_two_dozen_topics
    two agents write at once              test_shared.py  test_eight_clones_write_25_entries_each_at_once
"""

import json
import re
from datetime import timedelta

import pytest

from memcheck.host_paths.claude import claude_slug
from tests.guard.workspace import FILES, NOW, Workspace
from tests.shared.agents import sentence
from tests.support import Folder, shared_entry, topic, topics_store

WORKSPACE = {"SOUL.md": "# Soul\n", "MEMORY.md": "# Memory\n\n- The owner runs a ferry.\n"}
DREAM = ("dream", "--force", "--now", "2026-03-05T04:47:00+00:00")
CONFLICT = "<<<<<<< HEAD\nSail at six.\n=======\nSail at seven.\n>>>>>>> origin/main\n"


def findings(folder, *arguments):
    return {row["rule"]: row for row in folder.json("check", *arguments)["findings"]}


def commit(repo, files):
    return repo.stage(files).run("git", "commit", "-qm", "Update memory")


@pytest.fixture
def origin(tmp_path):
    bare = Folder(tmp_path / "shared.git")
    bare.git("init", "--bare")
    return bare


class Agent(Folder):
    """A clone of the shared memory, with a workspace beside it."""

    def __init__(self, origin, name):
        super().__init__(origin.path.with_name(name))
        self.workspace = Folder(f"{self.path}-workspace")
        assert self.shared("install", origin.path, "--agent-id", name).returncode == 0

    def shared(self, *words):
        places = ("--home", self.path, "--workspace", self.workspace.path)
        return self.workspace.memcheck("shared", *words, *places)


@pytest.mark.parametrize(("count", "words"), [(205, 1), (190, 2)], ids=["lines", "characters"])
def test_the_index_outgrew_the_host_and_the_newest_memories_stopped_loading(folder, count, words):
    facts = {
        f"fact-{n}": " ".join(sentence(f"{n} {m}") for m in range(words)) for n in range(count)
    }
    index = "".join(f"- [{name} of the ferry]({name}.md) — {facts[name]}\n" for name in facts)
    topics = {name: topic(name, fact, "reference") for name, fact in facts.items()}
    folder.write(topics_store(topics) | {"memory/MEMORY.md": index})
    found, [seen] = findings(folder), folder.json("view")["stores"]
    assert f"fact-{count - 1}.md" in "".join(seen["unreached"])
    assert seen["files"][0]["unloaded"][0]["name"] in found["host-truncation"]["message"]
    assert ("size-upgrade" in found) == (count > 200)
    assert folder.memcheck("fix").returncode == 0
    [seen] = folder.json("view")["stores"]
    assert (seen["files"][0]["cut"], seen["unreached"], findings(folder)) == (None, [], {})


def test_long_prose_lost_its_middle(folder):
    def section(n):
        return f"## Season {n}\n\n" + " ".join(sentence(f"{n} {m}") for m in range(40)) + "\n\n"

    folder.write(WORKSPACE | {"MEMORY.md": "".join(map(section, range(12)))})
    message, shown = findings(folder)["host-truncation"]["message"], folder.memcheck("view").stdout
    for said in (message, shown):
        assert "Season 8" in said
        assert "Season 0" not in said
        assert "Season 11" not in said


def test_a_hosts_rewrite_blanked_the_keys_or_nested_them(hooked):
    def rewritten(name, description):
        keys = "metadata:\n  node_type: memory\n  type: user\n  modified: 2026-03-04T10:00:00Z\n"
        head = f"---\nname: {name}\ndescription: {description}\n{keys}---\n"
        return {"memory/tides.md": head + "\nBerth tests load recorded tide tables.\n"}

    blanked = commit(hooked, rewritten('""', '""'))
    assert blanked.returncode == 1
    assert "frontmatter-schema" in blanked.output
    nested = commit(hooked, rewritten("tides", "Where tide tables come from"))
    assert (nested.returncode, nested.output) == (0, "")
    assert commit(hooked, rewritten('""', "Where the tides come from")).returncode == 1
    slugged = commit(hooked, rewritten('""', "潮汐表从哪里来"))
    assert (slugged.returncode, slugged.output) == (0, "")


def test_a_description_was_cut_at_a_hash(memory):
    body = "Berth tests load recorded tide tables."
    memory.write({"memory/tides.md": topic("tides", body, description="Tides, since PR #42")})
    assert memory.found() == [("frontmatter-syntax", "memory/tides.md")]
    assert memory.memcheck("fix").returncode == 0
    quoted = topic("tides", body, description="'Tides, since PR #42'")
    assert memory.read("memory/tides.md") == quoted


def test_an_auto_sync_pushed_conflict_markers(origin):
    careless, other = Agent(origin, "agent-home"), Agent(origin, "agent-work")
    careless.shared("sync")
    marked = {"RULES.md": "# RULES\n\n" + shared_entry("Sailing", CONFLICT.strip())}
    in_hook = commit(careless, marked)
    assert in_hook.returncode == 1
    assert "conflict-marker" in in_hook.output

    careless.commit()
    origin.json("install", "--server")
    on_server = careless.run("git", "push", "--no-verify")
    assert on_server.returncode == 1
    assert "conflict-marker" in on_server.output

    origin.json("uninstall", "--server")
    careless.git("push", "--no-verify")
    assert "conflict-marker" in other.shared("sync").output
    assert "<<<<<<<" not in other.workspace.read("SHARED_MEMORY_CACHE.md")


def test_memory_repeated_what_claude_md_says(memory):
    rule = "Always run the berth simulator against recorded tide tables before merging a timetable"
    memory.commit({"CLAUDE.md": f"# Rules\n\n- {rule} change.\n- Indent with four spaces.\n"})
    memory.stage({"memory/tides.md": topic("tides", f"{rule} edit.")})
    finding = findings(memory, "--staged")["near-duplicate"]
    assert finding["path"] == "memory/tides.md"
    assert "CLAUDE.md" in json.dumps(finding)


def test_consolidation_promoted_heartbeats_chat_and_its_own_output(folder):
    note = """# 2026-03-04

- Decided to print tickets on thermal paper.
- 08:30 Heartbeat check completed, HEARTBEAT_OK

User: I decided that you should say hello to the harbour master.
Assistant: Done, I finished the greeting.

<!-- openclaw:dreaming:light:start -->
- Candidate: Decided to repaint the gangway in yellow.
<!-- openclaw:dreaming:light:end -->
"""
    folder.write(WORKSPACE | {"memory/2026-03-04.md": note}).json(*DREAM)
    first = folder.read("MEMORY.md")
    assert "thermal paper" in first
    assert not re.search("(?i)heartbeat|hello|greeting|gangway", first)
    own_output = first.removeprefix(WORKSPACE["MEMORY.md"])
    folder.write({"memory/2026-03-05.md": f"# 2026-03-05\n{own_output}"}).json(*DREAM)
    assert folder.read("MEMORY.md") == first


def test_notes_with_a_suffix_were_never_read(folder):
    notes = {
        "memory/2026-03-04-1830.md": "- Decided to print tickets on thermal paper.\n",
        "memory/2026-03-04-追加.md": "- 决定冬季停开夜班渡轮。\n",
    }
    folder.write(WORKSPACE | notes | {"memory/2026-03-04.md": "- A calm day.\n"})
    listed = folder.memcheck("guard", *DREAM[2:]).stdout.partition("Read now")[2]
    assert all(name in listed for name in notes)
    folder.json(*DREAM)
    assert "thermal paper" in folder.read("MEMORY.md")
    assert "夜班渡轮" in folder.read("MEMORY.md")


def test_a_chinese_query_found_nothing(folder, origin):
    facts = {"winter": "夜班渡轮在冬季停航，开春后恢复。", "kiosk": "码头售票亭断网时也能卖票。"}
    folder.write(topics_store({name: topic(name, fact) for name, fact in facts.items()}))
    agent = Agent(origin, "agent-home")
    for name, fact in facts.items():
        agent.shared("write", "--category", "常识", "--title", name, fact)
    for done in (folder.memcheck("load", "冬季的渡轮还开吗"), agent.shared("search", "冬季渡轮")):
        assert facts["winter"] in done.stdout
        assert facts["kiosk"] not in done.stdout


def test_two_chinese_folder_names_mapped_to_one_memory(tmp_path, home):
    shop, garden = Folder(tmp_path / "商店"), Folder(tmp_path / "花园")
    both = Folder(home / ".claude/projects" / claude_slug(shop.path))
    both.write(topics_store({"till": topic("till", "The till closes at six.")}))
    for project in (shop, garden):
        assert (
            f"Read from: {(both / 'memory').as_posix()}" in project.memcheck("load", "till").stdout
        )
        assert project.memcheck("view").stdout.startswith((both / "memory").as_posix())


def test_a_handoff_cited_what_never_was_and_too_few_commits(repo):
    space = Workspace(repo.path)
    space.hand_off("The office is painted.", hours=7, files=FILES)
    space.add(count=40)
    space.hand_off("Made 3 commits. Wrote `src/app/refunds.py` in commit 9f3c2ab.")
    result = space.json("guard", "--now", (NOW + timedelta(minutes=1)).isoformat())
    cited = {"handoff-path", "handoff-commit", "handoff-count"}
    assert cited <= {row["rule"] for row in result["findings"]}
    assert result["alert"]


def test_a_tools_state_was_committed_with_the_memories(repo, origin):
    repo.commit(WORKSPACE | {"memory/2026-03-04.md": "- Decided to print tickets on paper.\n"})
    add = ("add", "--type", "user", "--name", "Tea", "--description", "Tea", "--body", "Green tea.")
    for words in (["install"], ["guard", "--health"], ["load", "tickets"], DREAM, add, ["fix"]):
        repo.json(*words)
    assert repo.git("diff", "--cached", "--name-only") == ""
    untracked = repo.git("ls-files", "--others", "--exclude-standard").split()
    # The state of `dream` is a file that other tools read, so it lies where they expect it, ignored.
    assert (repo / "memory/dream-state.json").is_file()
    assert [path for path in untracked if not path.endswith(".md")] == []

    agent = Agent(origin, "agent-home")
    agent.shared("write", "--category", "Habit", "--title", "Mornings", "No messages before nine.")
    agent.shared("sync")
    ever_pushed = set(origin.git("log", "--format=", "--name-only").split())
    assert ever_pushed == {"KNOWLEDGE.md", "RULES.md", "TOOLS.md", "USER.md"}


def test_an_old_problem_elsewhere_blocked_every_commit(hooked):
    hooked.commit({"memory/kiosk.md": "The quayside kiosk sells tickets offline.\n"})
    assert hooked.found() == [("frontmatter-schema", "memory/kiosk.md")]
    text = hooked.read("memory/tides.md")
    good = commit(hooked, {"memory/tides.md": text + "Spring tides have their own table.\n"})
    assert (good.returncode, good.output) == (0, "")
    bad = commit(hooked, {"memory/tides.md": text.replace("type: user", "type: gossip")})
    assert bad.returncode == 1
    assert "kiosk" not in bad.output
