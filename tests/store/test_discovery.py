import pytest

from memcheck.snapshot.overlay import Overlay
from memcheck.store.locate import locate
from memcheck.store.roles import is_handoff
from memcheck.store.tree import Tree
from tests.support import topic

TOPIC = topic("a", "Text.")

# Each layout: its stores, then each file's role. A name that ends with + has a topic's frontmatter.
LAYOUTS = {
    "claude": (
        {".claude/memory": "topics"},
        ".claude/memory/",
        "MEMORY.md index, a.md topic, feedback_handoff_timing.md topic, handoff-habits.md+ topic, "
        "README.md attachment, HANDOFF.md handoff, MEMORY-old.md index, state.json attachment, "
        "2025-03-04.md daily, archive/b.md+ note, people/c.md+ topic, people/d.md note, "
        "agents.md+ topic, SKILL.md+ attachment, index-strategy.md topic",
    ),
    "forms, backups and folders by type": (
        {"memory": "topics"},
        "memory/",
        "MEMORY.md index, _template.md+ attachment, TEMPLATE.md attachment, template.md topic, "
        "feedback_pr_template.md topic, a.backup.md+ attachment, a.old.md+ attachment, "
        "MEMORY.bak.md attachment, MEMORY-backup-2025-03-04.md attachment, feedback/a.md topic, "
        "feedback/README.md attachment, memory-backups-policy.md topic, projects/b.md note",
    ),
    "lone index": (
        {".claude/agent-memory/templates": "topics"},
        ".claude/agent-memory/templates/",
        "MEMORY.md index",
    ),
    "a repository of topics": (
        {"": "topics"},
        "",
        "MEMORY.md index, a.md+ topic, b.md topic, ARCHITECTURE.md attachment, docs/c.md -, x.py -",
    ),
    "a code repository": (
        {"memory": "topics"},
        "",
        "AGENTS.md instructions, memory/MEMORY.md index, memory/2025-03-04.md daily, docs/MEMORY.md -, "
        "docs/cpu.md -, docs/rules.md -, docs/knowledge.md -, docs/HANDOFF.md handoff",
    ),
    "workspace": (
        {"": "workspace"},
        "",
        "MEMORY.md index, SOUL.md profile, PLAN.md attachment, a.md+ attachment, notes/b.md note, "
        "memory/2025-03-04-fence.md daily, memory/archive/2025-02/2025-02-27.md daily, "
        "memory/topics/c.md topic, memory/research/d.md+ note, memory/handoff.md handoff, "
        "reflections/2025-03-04.md note, KNOWLEDGE.md attachment, RULES.md attachment, "
        "skills/x/assets/MEMORY.md -, skills/x/assets/SOUL.md -",
    ),
    "dailies in subfolders": (
        {"w": "workspace"},
        "w/",
        "AGENTS.md profile, memory/daily/2025-03-04.md daily",
    ),
    "shared": (
        {"": "shared"},
        "",
        "KNOWLEDGE.md shared, RULES.md shared, tools.md shared, KNOWLEDGE/a.md shared, "
        "README.md attachment, IDEAS.md note, .github/b.md -, config.json -",
    ),
    "likenesses": (
        {},
        "",
        "templates/memory/MEMORY.md -, templates/HANDOFF.md -, .specify/memory/a.md -, "
        "tests/fixtures/memory/MEMORY.md -, memory/allocator.py -",
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(name):
    stores, prefix, listing = LAYOUTS[name]
    rows = [row.split() for row in listing.split(", ")]
    files = {
        prefix + path.rstrip("+"): (TOPIC if path[-1] == "+" else "Text.").encode()
        for path, _ in rows
    }
    tree = Tree(Overlay(None, files))
    assert {store.root: store.kind for store in tree.stores} == stores
    found = {path: tree.roles[path].value if path in tree.roles else "-" for path in files}
    assert found == {prefix + path.rstrip("+"): role for path, role in rows}


def test_extra_and_excluded_paths():
    files = dict.fromkeys(["memory/MEMORY.md", "memory/a.md", "diary/b.md"], b"Text.")
    tree = Tree(Overlay(None, files), exclude=["a.md"], include=["diary/"])
    assert sorted(tree.roles) == ["diary/b.md", "memory/MEMORY.md"]


def test_a_likeness_is_a_store_when_it_is_asked_for(repo):
    repo.write({"templates/memory/MEMORY.md": "Text."})
    assert Tree(locate(repo.path)).stores == []
    assert len(Tree(locate(repo / "templates")).stores) == 1


def test_the_store_around_a_path_is_found_outside_git(folder):
    folder.write({"SOUL.md": "", "memory/archive/2025/2025-03-04.md": ""})
    assert locate(folder / "memory/archive/2025/2025-03-04.md").root == folder.path


@pytest.mark.parametrize(
    "path",
    [
        "SESSION-HANDOFF-2025-03-04.md",
        "HANDOFF-kiosk.md",
        "LAST_SESSION.md",
        "交接.md",
        ".claude/handoffs/a.md",
    ],
)
def test_a_handoff(path):
    assert is_handoff(path)


@pytest.mark.parametrize(
    "path",
    [
        "handoff-template.md",
        "docs/_handoff.md",
        "handoff.py",
        ".claude/commands/handoff.md",
        "feedback_handoff.md",
    ],
)
def test_not_a_handoff(path):
    assert not is_handoff(path)


def test_a_link_to_an_index_makes_no_second_store(folder):
    folder.write({"memory/MEMORY.md": "- [a](a.md)\n", "memory/a.md": TOPIC})
    (folder / "MEMORY.md").symlink_to("memory/MEMORY.md")
    assert [store.root for store in Tree(locate(folder.path)).stores] == ["memory"]
