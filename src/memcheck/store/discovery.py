"""Finding the stores in a snapshot from its layout, and the role of each file in them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from memcheck.markdown.links import local_links, target_path
from memcheck.snapshot.base import Snapshot, UnreadableError, folders_above, join, link_target
from memcheck.store import roles
from memcheck.store.daily import is_dated
from memcheck.store.frontmatter import TYPES, parse_frontmatter
from memcheck.store.layout import (
    HOST_FOLDERS,
    INDEX_NAME,
    STORE_SIGNS,
    WORKSPACE_FOLDERS,
    is_markdown,
)
from memcheck.store.roles import Role
from memcheck.store.shared import SHARED_NAMES
from memcheck.text.decode import decode

StoreKind = Literal["topics", "workspace", "shared"]

_NOT_SHARED_MEMORY = ("docs", "references", "scripts")
_SIBLINGS_TO_TRY = 50


class Store(NamedTuple):
    """A memory store. `root` holds the shared files or MEMORY.md, which is `index_path`."""

    root: str
    kind: StoreKind
    files: dict[str, Role]
    index_path: str | None

    def paths(self, *wanted: Role) -> list[str]:
        return [path for path, role in self.files.items() if role in wanted]


def discover(
    snapshot: Snapshot, paths: Iterable[str], earlier: Sequence[Store] = ()
) -> list[Store]:
    """Return the stores among `paths`. `earlier` ones stay stores even without their signs."""
    layout = _Layout(snapshot, paths)
    kinds: dict[str, StoreKind] = {store.root: store.kind for store in earlier}
    for folder in layout.candidates():
        if kinds.get(folder) != "shared" and (kind := layout.kind_of(folder)):
            kinds[folder] = kind
    stores = {
        root: Store(root, kind, {}, layout.index_in(root)) for root, kind in sorted(kinds.items())
    }
    for folder, names in layout.folders.items():
        # The innermost store owns a file.
        root = next((above for above in (folder, *folders_above(folder)) if above in stores), None)
        if root is not None:
            stores[root].files.update(layout.roles_in(stores[root], folder, names))
    return [store for store in stores.values() if store.files]


class _Layout:
    def __init__(self, snapshot: Snapshot, paths: Iterable[str]) -> None:
        self.snapshot = snapshot
        grouped = defaultdict(list)
        for path in sorted(paths):
            folder, _, name = path.rpartition("/")
            grouped[folder].append(name)
        self.folders: Mapping[str, list[str]] = dict(grouped)
        self._lowered = {
            folder: dict(zip(map(str.lower, reversed(names)), reversed(names), strict=True))
            for folder, names in grouped.items()
        }
        self._linked: dict[str, set[str | None]] = {}

    def has(self, folder: str, lowered_name: str) -> bool:
        return lowered_name in self._lowered.get(folder, ())

    def candidates(self) -> Iterator[str]:
        signs = [sign.lower() for sign in STORE_SIGNS]
        for folder in self.folders:
            is_signed = any(self.has(folder, sign) for sign in signs)
            if is_signed and not self._is_likeness(folder) and not self._is_shortcut(folder):
                yield folder

    def _is_shortcut(self, folder: str) -> bool:
        """Return whether its MEMORY.md is only a link to the index of topics elsewhere."""
        index = self.index_in(folder)
        if index is None or index not in self.snapshot.symlinks or self.has(folder, "soul.md"):
            return False
        with suppress(UnreadableError):
            target = link_target(self.snapshot, index)
            home = target.rpartition("/")[0]
            return home != folder and self.index_in(home) == target and self._has_topics(home)
        return False

    def _is_likeness(self, folder: str) -> bool:
        return roles.is_likeness(folder, self.snapshot.asked)

    def index_in(self, folder: str) -> str | None:
        name = self._lowered.get(folder, {}).get("memory.md")
        return join(folder, name) if name else None

    def _is_host_folder(self, folder: str) -> bool:
        parent, _, name = (folder or self.snapshot.root_name).rpartition("/")
        return name.lower() in HOST_FOLDERS or roles.is_agents_folder(parent)

    def _notes_under(self, top: str) -> Iterator[str]:
        prefix, folders = top.lower() + "/", self._sorted_folders
        for at in range(bisect_left(folders, (prefix, "")), len(folders)):
            lowered, folder = folders[at]
            if not lowered.startswith(prefix):
                break
            yield from filter(is_markdown, self.folders[folder])

    @cached_property
    def _sorted_folders(self) -> list[tuple[str, str]]:
        return sorted((folder.lower() + "/", folder) for folder in self.folders)

    def kind_of(self, folder: str) -> StoreKind | None:
        if self._is_workspace(folder):
            return "workspace"
        names = self.folders[folder]
        if self.has(folder, "knowledge.md") and self.has(folder, "rules.md"):
            # In lower case these are ordinary names for pages and topics.
            capitals = {"KNOWLEDGE", "RULES"} <= {name[:-3] for name in names}
            if capitals or (self.has(folder, "user.md") and not self.has(folder, "memory.md")):
                return "shared"
        index = self.index_in(folder)
        if index is None:
            return None
        if self._is_host_folder(folder) or self._has_topics(folder):
            return "topics"
        alone = index == join(folder, INDEX_NAME) and self.snapshot.asked in (folder, index)
        return "topics" if alone else None

    def _is_workspace(self, folder: str) -> bool:
        index, soul = self.has(folder, "memory.md"), self.has(folder, "soul.md")
        if index and soul and "SOUL.md" in self.folders[folder]:
            return True
        memory = join(folder, "memory")
        if self.has(memory, "memory.md") and not (index or soul):
            return False  # a code repo's AGENTS.md, above a store of topics
        if join(folder, INDEX_NAME) in self.snapshot.files and not self.has(memory, "memory.md"):
            return any(self._notes_under(memory))
        signed = index or soul or self.has(folder, "agents.md")
        return signed and any(map(is_dated, self._notes_under(memory)))

    def _has_topics(self, folder: str) -> bool:
        """Return whether MEMORY.md has topics with it, and not just other pages of a manual."""
        siblings = [
            join(folder, name)
            for name in self.folders[folder]
            if is_markdown(name) and _may_be_topic(name)
        ]
        if any(map(self._has_memory_type, islice(siblings, _SIBLINGS_TO_TRY))):
            return True
        if join(folder, INDEX_NAME) not in self.snapshot.files:
            return False
        if any(self._notes_under(join(folder, "topics"))):
            return True
        return self.snapshot.asked == folder and not self._links_from(folder).isdisjoint(siblings)

    def _text(self, path: str) -> str:
        with suppress(UnreadableError):
            return decode(self.snapshot.read(link_target(self.snapshot, path))).text
        return ""

    def _has_memory_type(self, path: str) -> bool:
        frontmatter = parse_frontmatter(self._text(path))
        return frontmatter is not None and frontmatter.type in TYPES

    def _links_from(self, root: str) -> set[str | None]:
        if root not in self._linked:
            index = self.index_in(root) or ""
            links = local_links(self._text(index).split("\n") if index else [])
            self._linked[root] = {target_path(index, link.target) for link in links}
        return self._linked[root]

    def roles_in(self, store: Store, folder: str, names: list[str]) -> Iterator[tuple[str, Role]]:
        inner = folder[len(store.root) :].strip("/").lower()
        if inner and self._is_likeness(folder) and not self._is_memory_folder(store, inner):
            return
        prefix, role_of = join(folder, ""), self._reader(store, folder, inner)
        inside = self._is_memory_folder(store, inner)
        # Nearly every file among topics is one, and its name alone says so.
        among_topics = role_of == self._topic_role and not inner.endswith("handoffs")
        for name in names:
            path = prefix + name
            if among_topics and roles.has_plain_name(name):
                role: Role | None = Role.TOPIC
            elif not is_markdown(name):
                role = Role.ATTACHMENT if inside else None
            elif path == store.index_path and store.kind != "shared":
                role = Role.INDEX
            elif roles.is_handoff(path) and not self._has_memory_type(path):
                role = Role.HANDOFF
            else:
                role = role_of(path, name)
            if role:
                yield path, role

    def _is_memory_folder(self, store: Store, inner: str) -> bool:
        """Return whether all in the folder belongs to the store, as against a repo's code."""
        top = inner.partition("/")[0]
        if store.kind == "workspace":
            return top in WORKSPACE_FOLDERS
        return store.kind == "topics" and (top == "topics" or self._is_host_folder(store.root))

    def _reader(self, store: Store, folder: str, inner: str) -> Callable[[str, str], Role | None]:
        """Return the function that gives a Markdown file's role in one folder of a store."""
        top = inner.partition("/")[0]
        if store.kind == "shared":
            return lambda path, name: _shared_role(inner, name)
        archived = roles.is_archived(inner + "/")
        if not archived and (top == "topics" or (inner + "/").startswith("memory/topics/")):
            return self._topic_role
        if store.kind == "workspace":
            return lambda path, name: self._workspace_role(path, name, top)
        if (not inner or inner in TYPES) and self._is_host_folder(store.root):
            return self._topic_role
        if not inner:
            strict = self._has_topics(folder)
            return lambda path, name: self._sibling_role(path, name, strict)
        if archived and (top in roles.ARCHIVE_FOLDERS or self._is_host_folder(store.root)):
            return lambda path, name: _note_role(name)
        return lambda path, name: self._subfolder_role(store, path, name)

    def _is_sub_index(self, path: str, name: str) -> bool:
        if not roles.may_be_sub_index(name) or roles.is_spare(name):
            return False
        if parse_frontmatter(text := self._text(path)):
            return False
        return name.startswith("MEMORY") or any(local_links(text.split("\n")))

    def _topic_role(self, path: str, name: str) -> Role:
        if roles.is_spare(name):
            return Role.ATTACHMENT
        if self._is_sub_index(path, name):
            return Role.INDEX
        if _may_be_topic(name) or (name != "SKILL.md" and self._has_memory_type(path)):
            return Role.TOPIC
        return Role.NOTE if name.lower() == "dreams.md" else _note_role(name)

    def _sibling_role(self, path: str, name: str, has_topics: bool) -> Role:
        """Return a role beside the index, outside a host's folder. Capitals mark a document."""
        role = self._topic_role(path, name)
        document = not has_topics or (name[:-3].isupper() and name.isascii())
        if role is Role.TOPIC and document and not self._has_memory_type(path):
            return Role.ATTACHMENT
        return role

    def _subfolder_role(self, store: Store, path: str, name: str) -> Role | None:
        in_host_folder = self._is_host_folder(store.root)
        if not in_host_folder and path not in self._links_from(store.root):
            return None
        if self._is_sub_index(path, name):
            return Role.INDEX
        if self._has_memory_type(path):
            return Role.TOPIC
        return _note_role(name) if in_host_folder else None

    def _workspace_role(self, path: str, name: str, top: str) -> Role | None:
        if top not in ("", *WORKSPACE_FOLDERS):
            return None
        if name.startswith("MEMORY") and self._is_sub_index(path, name):
            return Role.INDEX
        if not top:
            if name.lower() in roles.PROFILE_NAMES:
                return Role.PROFILE
            return Role.NOTE if name.lower() == "dreams.md" else Role.ATTACHMENT
        # OpenClaw's dreaming reports are dated, but they are its own, and rewritten.
        return _note_role(name) if top == "memory" and "/dreaming/" not in path else Role.NOTE


def _may_be_topic(name: str) -> bool:
    special = name.lower() in ("memory.md", "dreams.md") or name[:1] == "."
    return not (special or roles.is_document(name) or is_dated(name))


def _note_role(name: str) -> Role:
    if is_dated(name):
        return Role.DAILY
    return Role.ATTACHMENT if roles.is_document(name) or name[:1] == "." else Role.NOTE


def _shared_role(inner: str, name: str) -> Role | None:
    """Return a file's role in a shared store. One split by category is a folder of its name."""
    if (inner or name[:-3]).upper() in SHARED_NAMES:
        return Role.SHARED
    if inner.startswith((".", *_NOT_SHARED_MEMORY)):
        return None
    return Role.ATTACHMENT if roles.is_document(name) or name == "SECURITY.md" else Role.NOTE
