"""A snapshot seen as stores and documents."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial

from memcheck.errors import MemcheckError
from memcheck.markdown.links import local_links, target_path
from memcheck.phrase import Phrase
from memcheck.snapshot.base import Snapshot, UnreadableError, folders_above, link_target
from memcheck.store.discovery import Store, discover
from memcheck.store.document import Document
from memcheck.store.entries import Entry
from memcheck.store.hosts import CLAUDE, Host
from memcheck.store.layout import INDEX_NAME, is_instructions, is_markdown, is_page
from memcheck.store.roles import MEMORY_ROLES, Role, is_handoff, is_likeness
from memcheck.text.globs import matcher

MAX_FILES = 100_000
ENTRY_ROLES = (Role.TOPIC, Role.SHARED, Role.INDEX, Role.PAGE, Role.LOG, Role.LIST)
# With USER.md and its like, which no rule compares: all that tells an agent something today.
LOADED_ENTRY_ROLES = (*ENTRY_ROLES, Role.PROFILE)

TOO_MANY_FILES = Phrase(
    "There are {count:,} memory files, over the limit of {limit:,}. Check one folder at a time, or "
    "leave some out with `exclude` in .memcheck.toml.",
    "共有 {count:,} 个记忆文件，超过了 {limit:,} 个的上限。请逐个文件夹检查，"
    "或在 .memcheck.toml 中用 `exclude` 排除一部分。",
)


class Tree:
    """A snapshot's stores, and the role and the document of each file.

    `hosts` has the id of the host that a setting gives a folder.
    `earlier` is the tree before a change: its stores stay stores, and its parsing is reused. With
    `roles`, files have just those, and no store is looked for.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        *,
        exclude: Sequence[str] = (),
        include: Sequence[str] = (),
        hosts: Mapping[str, str] = {},
        earlier: "Tree | None" = None,
        roles: Mapping[str, Role] | None = None,
    ) -> None:
        self.snapshot = snapshot
        self.earlier = earlier
        self.is_excluded = matcher(exclude)
        self._anew = partial(Tree, snapshot, exclude=exclude, include=include, hosts=hosts)
        self.stores: list[Store] = []
        self.roles = dict(roles or {})
        if roles is None:
            paths = self._own_paths(bool(exclude))
            self.stores = discover(snapshot, paths, earlier.stores if earlier else (), hosts)
            self.roles = {path: role for store in self.stores for path, role in store.files.items()}
            self._add_loose_files(paths, include)
        if len(self.roles) > MAX_FILES:
            raise MemcheckError(TOO_MANY_FILES(count=len(self.roles), limit=MAX_FILES))
        self._documents: dict[str, Document] = {}
        self._earlier_documents: dict[str, Document] = earlier._documents if earlier else {}

    def _own_paths(self, excluding: bool) -> list[str]:
        paths = list(self.snapshot.files)
        if excluding:
            paths = [path for path in paths if not self.is_excluded(path)]
        # A link to a file in its own folder is a second name, not a second memory.
        aliases = {link for link in self.snapshot.symlinks if self._is_alias(link)}
        return [path for path in paths if path not in aliases] if aliases else paths

    def _is_alias(self, link: str) -> bool:
        folder, _, name = link.rpartition("/")
        with suppress(UnreadableError):
            target = link_target(self.snapshot, link)
            beside = target in self.snapshot.files and target.rpartition("/")[0] == folder
            return beside and name != INDEX_NAME
        return False

    def _add_loose_files(self, paths: list[str], include: Sequence[str]) -> None:
        is_included = matcher(include)
        for path in sorted(paths if include else filter(is_markdown, paths)):
            role = self.roles.get(path)
            if role is None and is_handoff(path):
                self._add_unless_likeness(path, Role.HANDOFF)
            elif role in (None, Role.ATTACHMENT) and is_included(path):
                self.roles[path] = Role.NOTE
            elif role not in MEMORY_ROLES and is_instructions(path):
                self._add_unless_likeness(path, Role.INSTRUCTIONS)

    def _add_unless_likeness(self, path: str, role: Role) -> None:
        if not is_likeness(path.rpartition("/")[0], self.snapshot.asked):
            self.roles[path] = role

    @property
    def as_next_seen(self) -> "Tree":
        """The tree as the next change will find it, without the stores that lost their signs."""
        return self if all(store.is_signed for store in self.stores) else self._anew()

    def role_of(self, path: str) -> Role:
        role = self.roles.get(path, Role.OTHER)
        # Code that an index cites stays code, but whatever lies among memories may be one.
        may_be_read = role is Role.ATTACHMENT or (role is Role.OTHER and is_page(path))
        return Role.LINKED if may_be_read and path in self.linked else role

    @cached_property
    def linked(self) -> set[str]:
        """The files that are not memory, but that an index links to."""
        found: set[str] = set()
        for store in self.stores:
            for index in self.documents(store.paths(Role.INDEX)):
                found.update(self._linked_from(index))
        others = {path for path in found if self.roles.get(path) not in MEMORY_ROLES}
        return {
            path for path in others if path in self.snapshot.files and not self.is_excluded(path)
        }

    def _linked_from(self, index: Document) -> Iterator[str]:
        # An index may have thousands of links, and nearly always all lead to topics beside it.
        folder, targets = index.path[: index.path.rfind("/") + 1], index.text.split("](")[1:]
        if any(self.roles.get(folder + it.partition(")")[0]) is not Role.TOPIC for it in targets):
            for link in local_links(index.outline.prose):
                yield target_path(index.path, link.target) or ""

    def document(self, path: str) -> Document:
        if path not in self._documents:
            role = self.role_of(path)
            known = self._earlier_documents.get(path)
            version = self.snapshot.files[path]
            if not (known and version and known.role is role and known.version == version):
                known = Document(self.snapshot, path, role)
            self._documents[path] = known
        return self._documents[path]

    def documents(self, paths: Iterable[str]) -> list[Document]:
        """Return documents that are about to be read, fetched together."""
        paths = list(paths)
        self.snapshot.preload(paths)
        return [self.document(path) for path in paths]

    def entries(self, store: Store, roles: Sequence[Role] = ENTRY_ROLES) -> list[Entry]:
        documents = self.documents(store.paths(*roles))
        return [entry for document in documents for entry in document.entries]

    def store_of(self, path: str) -> Store | None:
        return next((store for store in self.stores if path in store.files), None)

    def host_of(self, path: str) -> Host:
        """Return the host in whose terms a file is judged. One outside every store has ours."""
        store = self.store_of(path)
        return store.host if store else CLAUDE

    def is_rewritten(self, path: str) -> bool:
        """Return whether a file says how things stand now, so that it may well lose entries."""
        store = self.store_of(path)
        return store is not None and store.host.rewrites(store.inner(path))

    def find(self, path: str) -> str | None:
        """Return the listed file or folder of that name, after NFC, or else in another case."""
        if path in self.snapshot.files:
            return path
        composed = unicodedata.normalize("NFC", path)
        return self._spellings.get(composed, self._spellings.get("\0" + composed.casefold()))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        parents = {path[: path.rfind("/") + 1] for path in self.snapshot.files}
        folders = {above for parent in parents for above in folders_above(parent)}
        spellings = {}
        for path in (*folders, *self.snapshot.files, ""):
            composed = unicodedata.normalize("NFC", path)
            spellings[composed] = spellings["\0" + composed.casefold()] = path
        return spellings
