"""The role of each file in a store: by its host's row, or else from the layout."""

from collections.abc import Callable, Iterator

from memcheck.markdown.links import local_links
from memcheck.snapshot.base import join
from memcheck.store import roles
from memcheck.store.daily import is_dated
from memcheck.store.frontmatter import TYPES, parse_frontmatter
from memcheck.store.hosts import Host
from memcheck.store.layout import INDEX_NAME, INSTRUCTION_NAMES, WORKSPACE_FOLDERS, is_markdown
from memcheck.store.listing import Listing
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.shared import SHARED_NAMES

_NOT_SHARED_MEMORY = ("docs", "references", "scripts")


class FileRoles:
    """The reader of roles for the store at `root`."""

    def __init__(self, listing: Listing, root: str, host: Host) -> None:
        self._listing, self._root, self._host = listing, root, host
        self._in_host_folder = listing.is_host_folder(root)

    def in_folder(self, folder: str) -> Iterator[tuple[str, Role]]:
        """Yield each file of one folder that belongs to the store, with its role."""
        inner = folder[len(self._root) :].strip("/").lower()
        return self._by_row(folder, inner) if self._host.roles else self._by_layout(folder, inner)

    def _by_row(self, folder: str, inner: str) -> Iterator[tuple[str, Role]]:
        for name in self._listing.folders[folder]:
            path, role = join(folder, name), self._host.role_of(join(inner, name))
            if role in MEMORY_ROLES and role is not Role.INDEX:
                if roles.is_handoff(path) and not parse_frontmatter(self._listing.text(path)):
                    role = Role.HANDOFF
                elif roles.is_archived(inner + "/"):
                    role = Role.NOTE
                elif role is Role.TOPIC and self._host.fields:
                    role = self._topic_role(path, name)
                elif _is_no_memory(name) and (name.lower(), role) not in self._host.roles:
                    role = Role.LINKED
            if role:
                yield path, role

    def _by_layout(self, folder: str, inner: str) -> Iterator[tuple[str, Role]]:
        listing, inside = self._listing, self._is_memory_folder(inner)
        if inner and listing.is_likeness(folder) and not inside:
            return
        prefix, role_of = join(folder, ""), self._reader(folder, inner)
        index = None if self._host.kind == "shared" else listing.index_in(self._root)
        # Nearly every file among topics is one, and its name alone says so.
        among_topics = role_of == self._topic_role and not inner.endswith("handoffs")
        for name in listing.folders[folder]:
            path = prefix + name
            if among_topics and roles.has_plain_name(name):
                role: Role | None = Role.TOPIC
            elif not is_markdown(name):
                role = Role.ATTACHMENT if inside else None
            elif path == index:
                role = Role.INDEX
            elif roles.is_handoff(path) and not listing.has_memory_type(path):
                role = Role.HANDOFF
            else:
                role = role_of(path, name)
            if role:
                yield path, role

    def _is_memory_folder(self, inner: str) -> bool:
        """Return whether all in the folder belongs to the store, as against a repo's code."""
        top = inner.partition("/")[0]
        if self._host.kind == "workspace":
            return top in WORKSPACE_FOLDERS
        return self._host.kind == "topics" and (top == "topics" or self._in_host_folder)

    def _reader(self, folder: str, inner: str) -> Callable[[str, str], Role | None]:
        """Return the function that gives a Markdown file's role in one folder."""
        top = inner.partition("/")[0]
        if self._host.kind == "shared":
            return lambda path, name: _shared_role(inner, name)
        archived = roles.is_archived(inner + "/")
        if not archived and (top == "topics" or (inner + "/").startswith("memory/topics/")):
            return self._topic_role
        if self._host.kind == "workspace":
            return lambda path, name: self._workspace_role(path, name, top)
        if (not inner or inner in TYPES) and self._in_host_folder:
            return self._topic_role
        if not inner:
            strict = self._listing.has_topics(folder)
            return lambda path, name: self._sibling_role(path, name, strict)
        if archived and (top in roles.ARCHIVE_FOLDERS or self._in_host_folder):
            return lambda path, name: _note_role(name)
        return self._subfolder_role

    def _is_sub_index(self, path: str, name: str) -> bool:
        if not roles.may_be_sub_index(name) or roles.is_spare(name):
            return False
        if parse_frontmatter(text := self._listing.text(path)):
            return False
        return name.startswith("MEMORY") or any(local_links(text.split("\n")))

    def _topic_role(self, path: str, name: str) -> Role:
        if roles.is_spare(name):
            return Role.ATTACHMENT
        if self._is_sub_index(path, name):
            return Role.INDEX
        if roles.may_be_topic(name) or (name != "SKILL.md" and self._listing.has_memory_type(path)):
            return Role.TOPIC
        return Role.NOTE if name.lower() == "dreams.md" else _note_role(name)

    def _sibling_role(self, path: str, name: str, has_topics: bool) -> Role:
        """Return a role beside the index, outside a host's folder. Capitals mark a document."""
        role = self._topic_role(path, name)
        document = not has_topics or (name[:-3].isupper() and name.isascii())
        if role is Role.TOPIC and document and not self._listing.has_memory_type(path):
            return Role.ATTACHMENT
        return role

    def _subfolder_role(self, path: str, name: str) -> Role | None:
        if not self._in_host_folder and path not in self._listing.links_from(self._root):
            return None
        if self._is_sub_index(path, name):
            return Role.INDEX
        if self._listing.has_memory_type(path):
            return Role.TOPIC
        return _note_role(name) if self._in_host_folder else None

    def _workspace_role(self, path: str, name: str, top: str) -> Role | None:
        if top not in ("", *WORKSPACE_FOLDERS):
            return None
        is_second_index = path == join(self._root, f"memory/{INDEX_NAME}")
        if is_second_index or (name.startswith("MEMORY") and self._is_sub_index(path, name)):
            return Role.INDEX
        if not top:
            if name.lower() in roles.PROFILE_NAMES:
                return Role.PROFILE
            return Role.NOTE if name.lower() == "dreams.md" else Role.ATTACHMENT
        # OpenClaw's dreaming reports are dated, but they are its own, and rewritten.
        return _note_role(name) if top == "memory" and "/dreaming/" not in path else Role.NOTE


def _is_no_memory(name: str) -> bool:
    is_guide = name.lower() == "readme.md" or name in INSTRUCTION_NAMES
    return is_guide or roles.is_spare(name) or name[:1] == "."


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
