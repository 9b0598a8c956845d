"""What a file is to its store, as far as its name tells."""

import re
from enum import Enum
from functools import cache

from memcheck.snapshot.base import folders_above
from memcheck.store.daily import is_dated
from memcheck.store.layout import AGENT_FOLDERS, is_markdown


class Role(Enum):
    INDEX = "index"  # MEMORY.md, as pointers, prose or both, and its sub-indexes
    TOPIC = "topic"
    SHARED = "shared"
    PAGE = "page"  # lasting prose, whose entries are its bullets and sections
    LOG = "log"  # entries under "##" headings
    LIST = "list"  # entries with a line "§" between them
    DAILY = "daily"
    NOTE = "note"  # undated or archived notes, and reflections
    PROFILE = "profile"  # SOUL.md, AGENTS.md and the others that a workspace's host loads
    HANDOFF = "handoff"
    INSTRUCTIONS = "instructions"  # CLAUDE.md and the like, which people rewrite freely
    LINKED = "linked"  # any other text that an agent will read, such as what an index links to
    ATTACHMENT = "attachment"  # in a store but not memory: a README, JSON, a backup
    OTHER = "other"  # outside every store
    MESSAGE = "message"  # a commit message

    __hash__ = object.__hash__  # Enum's own is written in Python, and slow


LOADED_ROLES = frozenset(Role) - {Role.ATTACHMENT, Role.OTHER, Role.MESSAGE}
# What agents write to be read again, and of that, what is cut into entries.
WRITTEN_ROLES = LOADED_ROLES - {Role.LINKED}
MEMORY_ROLES = WRITTEN_ROLES - {Role.INSTRUCTIONS}

PROFILE_NAMES = frozenset(
    f"{name}.md"
    for name in ("agents", "soul", "identity", "user", "tools", "heartbeat", "bootstrap")
)
# Documents that lie beside memory without being any.
DOCUMENT_NAMES = frozenset(
    {"agents", "changelog", "claude", "code_of_conduct", "contributing", "gemini"}
    | {"licence", "license", "readme", "skill"}
)
ARCHIVE_FOLDERS = frozenset({"archive", "archives", "archived", "_archive", "归档", "歸檔"})
# Folders that hold a likeness of memory: to copy from, to test with or to instruct a host.
LIKENESS_FOLDERS = frozenset(
    {".specify", "assets", "example", "examples", "fixtures", "node_modules", "skills"}
    | {"template", "templates", "_templates", "testdata", "vendor"}
)
_PROMPT_FOLDERS = frozenset({"commands", "prompts", "rules", "workflows"})

_NOTABLE = re.compile(r"hand|session|交接|index\.md|template|模板|\.(?:bak|backup|old|orig)")
_NOTABLE_STARTS = (".", "1", "2", "index", "_index", "memory", "dreams", *DOCUMENT_NAMES)
_SPARE = (
    r"(?i)(?-i:TEMPLATE)|(?:_\w*-?|.*\.)(?:template|模板)|_template[-_.].*"
    r"|.*\.(?:bak|backup|old|orig)(?:[-_.]?\d[-_.\dT]*)?"
    r"|memory(?:[-_](?:bak|backup)(?:[-_.].*)?|(?: -)? (?:copy|副本|\(?\d+\)?).*)"
)
_HANDOFF = (
    r"(?:[a-z]+[-_ ])?hand[-_]?(?:off|over)|(?:(?:session|agent)[-_ ]?)?hand[-_]?(?:off|over)[-_. ].*"
    r"|last[-_ ]?session(?:[-_. ].*)?|(?:会话|會話|工作)?交接(?:文档|文檔|记录|記錄|[-_. ].*)?"
)
# Narrower, since a topic with more in its name is about handoffs.
_HANDOFF_TOPIC = (
    r"(?:[\d-]+[-_])?(?:project[-_])?(?:(?:current|latest)[-_])?"
    r"(?:(?:session[-_ ]?)?hand[-_]?(?:off|over)|last[-_ ]?session|(?:会话|會話|工作)?交接(?:文[档檔])?)"
    r"(?:[-_ ](?:latest|current|notes?|[\d_-]+[a-z]?))?"
)

_NOT_A_HANDOFF = (
    r"^(?:feedback|user|project|reference)_|template|example|模板"
    r"|[-_ ](?:guide|protocol|format|spec|process)$"
)


@cache  # a change asks about nearly the same names twice
def has_plain_name(name: str) -> bool:
    """Return whether it is a Markdown file that no other test here would single out."""
    lowered = name.lower()
    return lowered.endswith(".md") and not (
        lowered.startswith(_NOTABLE_STARTS) or _NOTABLE.search(lowered)
    )


def may_be_topic(name: str) -> bool:
    special = name.lower() in ("memory.md", "dreams.md") or name[:1] == "."
    return not (special or is_document(name) or is_dated(name))


def may_be_sub_index(name: str) -> bool:
    stem = name[:-3].lower().strip("_")
    return name.startswith(("MEMORY-", "MEMORY_")) or "index" in (stem[:5], stem[-5:])


def is_spare(name: str) -> bool:
    """Return whether it is a form to fill in, or a backup."""
    return re.fullmatch(_SPARE, name[:-3]) is not None


def is_document(name: str) -> bool:
    return name.partition(".")[0].partition("-")[0].lower() in DOCUMENT_NAMES and (
        name.count("-") == 0 or name[:2].isupper()
    )


def is_archived(path: str) -> bool:
    return not ARCHIVE_FOLDERS.isdisjoint(path.lower().split("/")[:-1])


def is_handoff(path: str) -> bool:
    lowered = path.lower()
    if "hand" not in lowered and "session" not in lowered and "交接" not in lowered:
        return False
    *folders, name = lowered.split("/")
    stem = name[:-3]
    if not is_markdown(name) or is_document(name) or re.search(_NOT_A_HANDOFF, stem):
        return False
    if any(folder[:1] == "." for folder in folders) and not (
        _PROMPT_FOLDERS.isdisjoint(folders) and folders[-1] != "agents"
    ):
        return False
    return folders[-1:] == ["handoffs"] or re.fullmatch(_HANDOFF, stem) is not None


def serves_as_handoff(path: str, role: Role | None) -> bool:
    """Return whether a file is a handoff. One with frontmatter is a topic as well."""
    if role is not Role.TOPIC:
        return role is Role.HANDOFF
    name = path.rpartition("/")[2].lower()
    return not has_plain_name(name) and re.fullmatch(_HANDOFF_TOPIC, name[:-3]) is not None


def is_likeness(folder: str, asked: str) -> bool:
    """Return whether a folder only looks like memory. One that the user named never does."""
    for above in (folder, *folders_above(folder)):
        if asked == above or asked.startswith(above + "/"):
            return False
        parent, _, name = above.rpartition("/")
        if name.lower() in LIKENESS_FOLDERS and not is_agents_folder(parent):
            return True
    return False


def is_agents_folder(folder: str) -> bool:
    """Return whether each subfolder is one subagent's memory."""
    return folder.rpartition("/")[2] in AGENT_FOLDERS
