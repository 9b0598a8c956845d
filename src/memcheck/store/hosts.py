"""Every host whose memory we know. Adding one takes a row here and an example in the tests."""

from fnmatch import fnmatchcase
from typing import Literal, NamedTuple

from memcheck.snapshot.base import join
from memcheck.store.roles import PROFILE_NAMES, Role


class Sign(NamedTuple):
    """A way to know a store: how its folder's path ends, and files that are all in it.

    Names are in lower case, and `*` stands for one folder. `text` is a pattern for the first file.
    """

    folder: str = ""
    files: tuple[str, ...] = ()
    text: str = ""

    @property
    def names_its_host(self) -> bool:
        return bool(self.folder) and not self.text

    def fits(self, path: str) -> bool:
        ending = path.lower().split("/")[-1 - self.folder.count("/") :]
        # Every commit asks, and a pattern takes far longer to make than this takes to tell.
        if self.folder[-4:] not in "/".join(ending):
            return False
        return not self.folder or fnmatchcase("/".join(ending), self.folder)


class Limit(NamedTuple):
    """How long some `files` may be, and what happens `past` that.

    Where the middle is lost, the shares `head` and `tail` of the limit are kept. `setting` is the
    key in the host's settings that changes the limit. One that `is_ours` is our plugin's, and is no
    part of the host's total.
    """

    files: str
    units: int
    lines: int | None = None
    past: Literal["end lost", "middle lost", "refused"] = "refused"
    head: float = 0.75
    tail: float = 0.25
    setting: str = ""
    is_ours: bool = False


class Host(NamedTuple):
    """One host's form of memory. File patterns are in lower case, from the store's folder."""

    id: str
    name: str
    kind: Literal["topics", "workspace", "shared", "notes"]
    signs: tuple[Sign, ...] = ()
    # Each file's role, which says what an entry is. The first pattern that fits wins. Without
    # any, `file_roles` works the roles out from the layout.
    roles: tuple[tuple[str, Role | None], ...] = ()
    # The frontmatter that a topic must have. With "type" come Why and How.
    fields: tuple[str, ...] = ()
    # The agent finds topics only through MEMORY.md, and that is to be kept short.
    has_index: bool = False
    has_short_index: bool = False
    # The host asks for progress, code structure or errors too, and not only for what lasts.
    keeps_everything: bool = False
    # These say how things stand now, so they may lose entries.
    rewritten: tuple[str, ...] = ()
    # The agent is told to cut its memory down, so a loss is sure only if little is left.
    is_pruned: bool = False
    is_read_on_demand: bool = False
    # What stands before a memory's name where another refers to it, as in `mem:core`.
    link_sign: str = ""
    # In the order in which the files spend the `total`, if there is one.
    limits: tuple[Limit, ...] = ()
    total: int = 0
    # Its own settings, as YAML or JSON.
    settings: str = ""
    # Where `add` writes: the file for a memory of the type "user", and that for the others. A `*`
    # is a new file's name. A host with an index has topics laid out like the store's others.
    adds_to: tuple[str, str] | None = None
    # Its stores in the user's home folder.
    at_home: tuple[str, ...] = ()

    @property
    def may_have_index(self) -> bool:
        return not self.roles or _INDEX in self.roles

    def role_of(self, inner: str) -> Role | None:
        inner = inner.lower()
        return next((role for files, role in self.roles if fnmatchcase(inner, files)), None)

    def takes_in(self, inner_folder: str) -> bool:
        """Return whether a subfolder is a part of the store, even if it has a MEMORY.md."""
        return self.role_of(join(inner_folder, "memory.md")) is not None

    def rewrites(self, inner: str) -> bool:
        return any(fnmatchcase(inner.lower(), files) for files in self.rewritten)


_INDEX = ("memory.md", Role.INDEX)
_TOPICS = ("*.md", Role.TOPIC)
_NOTES = ("*.md", Role.NOTE)
_THE_REST = ("*", Role.ATTACHMENT)
_NEW_FILE = ("*.md", "*.md")
_TYPED = ("name", "description", "type")
_BOOTSTRAP = Limit("memory.md", 20_000, past="middle lost", setting="bootstrapMaxChars")
OWN_INDEX = Limit("memory-memcheck.md", 6_000, past="middle lost", is_ours=True)
_SECTION_SIGN = r"(?m)^§$"
_UNTYPED = r"\A---\n(?:(?:name|description|limit|read_only):.*\n)+---\n"

CLAUDE = Host(
    "claude", "Claude Code", "topics", fields=_TYPED, has_index=True, has_short_index=True,
    limits=(Limit("memory.md", 25_000, 200, "end lost"),),
)  # fmt: skip
OPENCLAW = Host(
    "openclaw", "OpenClaw", "workspace", fields=_TYPED, has_index=True, has_short_index=True,
    rewritten=(*PROFILE_NAMES, "*/now.md", "*/todo.md", "*/session-state.md", "*/working-*.md"),
    limits=(
        _BOOTSTRAP._replace(files="agents.md", head=0.45, tail=0.15),
        _BOOTSTRAP._replace(files="soul.md"),
        _BOOTSTRAP._replace(files="identity.md"),
        Limit("user.md", 4_000, past="middle lost"),
        _BOOTSTRAP._replace(files="bootstrap.md"),
        _BOOTSTRAP,
        OWN_INDEX,
    ),
    total=60_000,
)  # fmt: skip
SHARED = Host("shared", "", "shared", has_short_index=True, is_read_on_demand=True)
_LETTA = Host(
    "letta", "Letta", "topics",
    signs=(
        Sign("", (".memfs.config.json", "memory.md")),
        Sign(".letta/agents/*/memory", ("memory.md",)),
        Sign("", ("persona.md", "memory.md"), _UNTYPED),
    ),
    roles=(("skills/*", Role.ATTACHMENT), _INDEX, ("*/memory.md", Role.INDEX), _TOPICS),
    fields=("name", "description"), is_pruned=True,
    limits=(Limit("*.md", 20_000, setting="maxFileCharacters"),), settings=".memfs.config.json",
    adds_to=_NEW_FILE, at_home=(".letta/agents/*/memory",),
)  # fmt: skip
_BANK_CORE = (
    "projectbrief productcontext activecontext systempatterns techcontext progress decisionlog"
)
_BANK = Host(
    "memory-bank", "Memory Bank", "notes",
    signs=tuple(Sign("*memory[-_]bank", (f"{name}.md",)) for name in _BANK_CORE.split()),
    roles=(("*/*.md", Role.NOTE), ("*.md", Role.PAGE), _THE_REST), keeps_everything=True,
    rewritten=("active*context.md", "progress.md", "tasks.md"), is_pruned=True,
)  # fmt: skip

# fmt: off
# The first whose sign fits a folder has it. A host may have a row for each of its layouts.
HOSTS = (
    CLAUDE,
    OPENCLAW,
    SHARED,
    CLAUDE._replace(
        id="maigo", name="maigo", signs=(Sign("maigo/memory", ("memory.md",)),), limits=(),
    ),
    Host(
        "serena", "Serena", "topics", signs=(Sign(".serena/memories"),),
        roles=(_TOPICS, _THE_REST), keeps_everything=True, is_pruned=True, is_read_on_demand=True,
        link_sign="mem:", adds_to=_NEW_FILE, at_home=(".serena/memories",),
    ),
    _BANK,
    # Among other files, only the core ones are memory.
    _BANK._replace(
        signs=(Sign("", ("activecontext.md", "productcontext.md")),),
        roles=tuple((f"{name}.md", Role.PAGE) for name in _BANK_CORE.split()),
    ),
    Host(
        "replit", "Replit Agent", "topics", signs=(Sign(".agents/memory", ("memory.md",)),),
        roles=(_INDEX, ("*/*.md", Role.NOTE), _TOPICS, _THE_REST), fields=("name", "description"),
        has_index=True, adds_to=_NEW_FILE,
    ),
    Host(
        "workbuddy", "WorkBuddy", "notes", signs=(Sign(".workbuddy/memory"),),
        roles=(_INDEX, ("20??-??-??*.md", Role.DAILY), _NOTES, _THE_REST),
        keeps_everything=True, is_pruned=True,
        adds_to=("MEMORY.md", "MEMORY.md"), at_home=(".workbuddy/memory",),
    ),
    Host(
        "learnings", "Self-improvement log", "notes", signs=(Sign(".learnings"),),
        roles=(
            ("learnings.md", Role.LOG), ("errors.md", Role.LOG), ("feature_requests.md", Role.LOG),
            _NOTES, _THE_REST,
        ),
        keeps_everything=True,
    ),
    Host(
        "hermes", "Hermes Agent", "notes",
        signs=(
            Sign(".hermes/memories"),
            Sign(".hermes/profiles/*/memories"),
            Sign("memories", ("memory.md",), _SECTION_SIGN),
            Sign("memories", ("user.md", "memory.md"), r"\A(?!---\n)"),
            Sign("", ("user.md",), _SECTION_SIGN),
        ),
        roles=(("memory.md", Role.LIST), ("user.md", Role.LIST), ("*/*", None), _NOTES),
        is_pruned=True,
        limits=(
            Limit("memory.md", 2_200, setting="memory.memory_char_limit"),
            Limit("user.md", 1_375, setting="memory.user_char_limit"),
        ),
        settings="../config.yaml", adds_to=("USER.md", "MEMORY.md"),
        at_home=(".hermes/memories", ".hermes/profiles/*/memories"),
    ),
    _LETTA,
    # Its earlier layout.
    _LETTA._replace(
        signs=(Sign(".letta/agents/*/memory"), Sign("", ("system/persona.md",), _UNTYPED)),
        roles=(("*system/*.md", Role.TOPIC), ("*reference/*.md", Role.TOPIC)),
        fields=("description",), limits=(), adds_to=("reference/*.md", "reference/*.md"),
    ),
    Host(
        "codex", "Codex", "notes",
        signs=(
            Sign(".codex/memories", ("memory_summary.md",)),
            Sign("", ("raw_memories.md",)),
            Sign("memories", ("memory.md",), r"(?m)^# Task Group:"),
        ),
        roles=(("memory.md", Role.LOG), ("memory_summary.md", Role.PAGE), ("*.md", Role.LINKED)),
        keeps_everything=True, rewritten=("*",), at_home=(".codex/memories",),
    ),
    Host(
        "gemini", "Gemini CLI", "topics", signs=(Sign(".gemini/tmp/*/memory"),),
        roles=(_INDEX, _TOPICS, _THE_REST), adds_to=_NEW_FILE, at_home=(".gemini/tmp/*/memory",),
    ),
    # Where its earlier versions saved memories, among the user's own instructions.
    Host(
        "gemini", "Gemini CLI", "notes", signs=(Sign(".gemini", ("gemini.md",)),),
        roles=(("gemini.md", Role.PAGE),), keeps_everything=True, rewritten=("gemini.md",),
    ),
)
# fmt: on

AT_HOME = [pattern for host in HOSTS for pattern in host.at_home]
HOST_BY_ID = {host.id: host for host in reversed(HOSTS)}


def host_by_path(folder: str) -> Host | None:
    """Return the host that a folder is named for. Whether it holds a store is another matter."""
    named = ((host, sign) for host in HOSTS for sign in host.signs if sign.names_its_host)
    return next((host for host, sign in named if sign.fits(folder)), None)
