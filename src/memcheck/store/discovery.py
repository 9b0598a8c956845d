"""Finding the stores in a snapshot, and whose each one is."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from memcheck.snapshot.base import Snapshot, UnreadableError, folders_above, join, link_target
from memcheck.store.daily import is_dated
from memcheck.store.file_roles import FileRoles
from memcheck.store.hosts import CLAUDE, HOST_BY_ID, HOSTS, OPENCLAW, SHARED, Host, Sign
from memcheck.store.layout import INDEX_NAME, OWN_INDEX_NAME, STORE_SIGNS
from memcheck.store.listing import Listing
from memcheck.store.roles import Role

_SIGNS = [(host, sign) for host in HOSTS for sign in host.signs]
# A folder is looked at only if it, or one below it, has one of these files or names.
_SIGN_FILES = {name.lower() for name in STORE_SIGNS} | {
    sign.files[0].rpartition("/")[2] for _, sign in _SIGNS if sign.files
}
_SIGN_FOLDERS = {sign.folder.rpartition("/")[2] for _, sign in _SIGNS if not sign.files}


class Store(NamedTuple):
    """A memory store. `index_path` is its MEMORY.md, if that is where pointers go.

    One that is not `is_signed` was a store before a change, and the next change will not know it.
    """

    root: str
    host: Host
    files: dict[str, Role]
    index_path: str | None
    is_signed: bool = True

    @property
    def kind(self) -> str:
        return self.host.kind

    @property
    def first_indexes(self) -> list[str]:
        """The indexes that the agent is given: MEMORY.md, and ours beside it."""
        own = join(self.root, OWN_INDEX_NAME)
        return [path for path in (self.index_path, own) if path and path in self.files]

    def paths(self, *wanted: Role) -> list[str]:
        return [path for path, role in self.files.items() if role in wanted]

    def among_notes(self, name: str) -> str:
        """Return the path of a file beside the daily notes."""
        return join(self.root, f"memory/{name}" if self.kind == "workspace" else name)

    def inner(self, path: str) -> str:
        """Return the path of one of its files from its own folder."""
        return path[len(self.root) :].lstrip("/")


def discover(
    snapshot: Snapshot,
    paths: Iterable[str],
    earlier: Sequence[Store] = (),
    named: Mapping[str, str] = {},
) -> list[Store]:
    """Return the stores among `paths`. `named` is the id of the host that a setting gives a folder.

    `earlier` ones stay stores even without their signs, and keep their form.
    """
    listing = Listing(snapshot, paths)
    signed = _hosts(listing, named)
    hosts = dict(signed)
    for store in earlier:
        now = hosts.get(store.root)
        if now is None or store.host is SHARED or (now is CLAUDE and store.host.roles):
            hosts[store.root] = store.host
    stores, readers = {}, {}
    for root, host in sorted(hosts.items()):
        index = listing.index_in(root) if host.may_have_index else None
        stores[root] = Store(root, host, {}, index, root in signed)
        readers[root] = FileRoles(listing, root, host)
    for folder in listing.folders:
        if (owner := _innermost(folder, stores)) is not None:
            stores[owner].files.update(readers[owner].in_folder(folder))
    return [store for store in stores.values() if store.files]


def _innermost(folder: str, roots: Mapping[str, object]) -> str | None:
    return next((above for above in (folder, *folders_above(folder)) if above in roots), None)


def _hosts(listing: Listing, named: Mapping[str, str]) -> dict[str, Host]:
    found = {folder: _named_host(listing, folder, name) for folder, name in named.items()}
    for folder in sorted(set(_candidates(listing)) - named.keys()):
        host = None if listing.is_likeness(folder) else _host_of(listing, folder)
        if host and not _is_part_of_another(folder, host, found):
            found[folder] = host
    return found


def _is_part_of_another(folder: str, host: Host, found: Mapping[str, Host]) -> bool:
    """Return whether a folder with a MEMORY.md, or the like, is a subfolder of a host's store."""
    outer = _innermost(folder, found)
    if outer is None or (host.roles and host.id != found[outer].id):
        return False
    return found[outer].takes_in(folder[len(outer) :].lstrip("/"))


def _candidates(listing: Listing) -> Iterator[str]:
    yield ""
    for folder, names in listing.lowered.items():
        if not (_SIGN_FILES.isdisjoint(names) and _SIGN_FOLDERS.isdisjoint(folder.split("/"))):
            yield from (folder, *folders_above(folder))


def _named_host(listing: Listing, folder: str, name: str) -> Host:
    """Return the host that a setting names, in the layout whose files the folder has."""
    rows = (host for host, sign in _SIGNS if host.id == name and _has_files(listing, folder, sign))
    return next(rows, HOST_BY_ID[name])


def _host_of(listing: Listing, folder: str) -> Host | None:
    if _is_shortcut(listing, folder):
        return None
    if host := _by_sign(listing, folder, by_name=True):
        return host
    if _is_workspace(listing, folder) and not _by_sign(
        listing, join(folder, "memory"), by_name=True
    ):
        return OPENCLAW
    if _is_shared(listing, folder):
        return SHARED
    # What a file or two say counts for less than topics that have types.
    if (host := _by_sign(listing, folder, by_name=False)) and not listing.has_typed_topics(folder):
        return host
    if (index := listing.index_in(folder)) is None:
        return None
    if _is_workspaces_notes(listing, folder):
        return None
    if listing.is_host_folder(folder) or listing.has_topics(folder):
        return CLAUDE
    is_alone = index == join(folder, INDEX_NAME) and listing.snapshot.asked in (folder, index)
    return CLAUDE if is_alone else None


def _by_sign(listing: Listing, folder: str, *, by_name: bool) -> Host | None:
    """Return the first host with a sign here: one that rests on the folder's name, or another."""
    snapshot = listing.snapshot
    for host, sign in _SIGNS:
        # A clone may be called anything, but only a host gives it a path like ".letta/agents/…".
        above = snapshot.root_path if sign.folder.startswith(".") else snapshot.root_name
        is_here = sign.names_its_host == by_name and sign.fits(join(above, folder).rstrip("/"))
        if is_here and _has_files(listing, folder, sign):
            return host
    return None


def _has_files(listing: Listing, folder: str, sign: Sign) -> bool:
    files = [listing.find(folder, name) for name in sign.files]
    if not all(files):
        return False
    return not sign.text or re.search(sign.text, listing.text(files[0] or "")) is not None


def _is_shortcut(listing: Listing, folder: str) -> bool:
    """Return whether its MEMORY.md is only a link to the index of topics elsewhere."""
    index = listing.index_in(folder)
    if index is None or index not in listing.snapshot.symlinks or listing.has(folder, "soul.md"):
        return False
    with suppress(UnreadableError):
        target = link_target(listing.snapshot, index)
        home = target.rpartition("/")[0]
        return home != folder and listing.index_in(home) == target and listing.has_topics(home)
    return False


def _is_workspace(listing: Listing, folder: str) -> bool:
    index, soul = listing.has(folder, "memory.md"), listing.has(folder, "soul.md")
    if index and soul and "SOUL.md" in listing.folders[folder]:
        return True
    memory = join(folder, "memory")
    if listing.has(memory, "memory.md") and not (index or soul):
        return False  # a code repo's AGENTS.md, above a store of topics
    if join(folder, INDEX_NAME) in listing.snapshot.files and not listing.has(memory, "memory.md"):
        return any(listing.notes_under(memory))
    signed = index or soul or listing.has(folder, "agents.md")
    return signed and any(map(is_dated, listing.notes_under(memory)))


def _is_workspaces_notes(listing: Listing, folder: str) -> bool:
    """Return whether it is OpenClaw's memory/, where an agent has put a MEMORY.md among notes."""
    parent, _, name = folder.rpartition("/")
    is_inside = (
        name == "memory" and listing.has(parent, "soul.md") and _is_workspace(listing, parent)
    )
    return is_inside and not listing.has_typed_topics(folder)


def _is_shared(listing: Listing, folder: str) -> bool:
    if not (listing.has(folder, "knowledge.md") and listing.has(folder, "rules.md")):
        return False
    # In lower case these are ordinary names for pages and topics.
    capitals = {"KNOWLEDGE", "RULES"} <= {name[:-3] for name in listing.folders[folder]}
    return capitals or (listing.has(folder, "user.md") and not listing.has(folder, "memory.md"))
