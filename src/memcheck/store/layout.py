"""The names by which stores and their folders are known.

Every edit that an agent makes is held against these, so nothing is imported here.
"""

INDEX_NAME = "MEMORY.md"
# Beside a MEMORY.md that OpenClaw tracks, this takes what we would add to it.
OWN_INDEX_NAME = "MEMORY-memcheck.md"
OWN_INDEX_OPENING = "<!-- memcheck index, format 1 -->\n# Memory saved by memcheck\n"
# In git's own configuration: whether the hook mends a commit itself.
FIX_SETTING = "memcheck.fix"
# In a workspace: the digest of the memory that its agent shares with others.
CACHE_NAME = "SHARED_MEMORY_CACHE.md"
CONFIG_FILE = ".memcheck.toml"
BASELINE_FILE = ".memcheck-baseline.json"
# With these beside it, a folder is an OpenClaw workspace, or a shared store.
WORKSPACE_SIGNS = ("SOUL.md", "AGENTS.md")
SHARED_SIGNS = ("KNOWLEDGE.md", "RULES.md")
# Without one of these, in any letter case, a folder is a store only by a sign in `hosts`.
STORE_SIGNS = (INDEX_NAME, *WORKSPACE_SIGNS, SHARED_SIGNS[0])
# What hosts call a folder of topics, and the folders that hold one for each subagent.
HOST_FOLDERS = ("memory", "memories", ".memory", "记忆", "記憶")
AGENT_FOLDERS = ("agent-memory", "agent-memory-local")
# Where a project keeps its store, if not at its top.
PROJECT_STORES = ("memory", ".claude/memory")
# A workspace's folders of notes, and all the folders that lie inside a store.
NOTE_FOLDERS = ("memory", "notes", "reflections")
WORKSPACE_FOLDERS = (*NOTE_FOLDERS, "topics")
INNER_FOLDERS = (*WORKSPACE_FOLDERS, "archive")
# From a daily note in memory/archive/2025/02/ up to its workspace.
STORE_DEPTH = 5
# What a host reads from a project at the start of every session.
INSTRUCTION_NAMES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md")
INSTRUCTION_FILES = (*INSTRUCTION_NAMES, ".claude/CLAUDE.md")
_AT_THE_TOP = frozenset(map(str.lower, INSTRUCTION_FILES))
PAGE_ENDINGS = (".md", ".mdx", ".markdown", ".txt", ".text", ".rst", ".org", ".adoc")
HANDOFF_NAME = "SESSION-HANDOFF.md"


def is_markdown(name: str) -> bool:
    return name[-3:].lower() == ".md"


def is_instructions(path: str) -> bool:
    """Return whether a host reads it as instructions. Below the top, `agents.md` is just a page."""
    return path.rpartition("/")[2] in INSTRUCTION_NAMES or path.lower() in _AT_THE_TOP


def is_page(path: str) -> bool:
    """Return whether a file is prose, which an agent could read as memory."""
    return path.lower().endswith(PAGE_ENDINGS)
