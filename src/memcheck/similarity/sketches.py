"""Each entry's sketch, its term hashes and match keys, cached so that a commit reads few files."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from memcheck.parallel import spread
from memcheck.similarity.neighbours import term_hashes
from memcheck.snapshot.overlay import blob_id
from memcheck.state import Cache
from memcheck.store.discovery import Store
from memcheck.store.entries import Entry
from memcheck.store.tree import ENTRY_ROLES, Tree
from memcheck.text.tokens import terms

# Sketching this few files again is quicker than writing the cache again.
UNSAVED_FILES = 8
# A line of prose with fewer terms, such as "None yet", may well be said twice.
LEAST_PROSE_TERMS = 3

_ADDRESS = r"""(?i)https?://(?:www\.)?([^\s/<>"'`]+)([!#-&*-;=?-Z\\^_a-z~]*)"""
# The terms that most often reverse a rule. Its description is marked without them.
_POLAR_TERMS = frozenset(["alway", "never", "avoid", "enabl", "disabl", "longer"])
_POLAR_HAN = "不要|不再|禁止|总是|總是|一律|必须|必須|[不别別要]"

# Of one entry: its terms, and its marks, any one of which makes two entries worth comparing.
Packed = tuple[bytes, tuple[int, ...]]


class Sketches(NamedTuple):
    """A store's sketches, as lists in step. A place is a path and an entry's number in it."""

    places: list[tuple[str, int]]
    terms: list[bytes]
    match_keys: list[tuple[int, ...]]


class Scope(NamedTuple):
    """The entries of a store. With a `focus`, only pairs that involve one of those files count."""

    tree: Tree
    store: Store
    focus: Collection[str] | None
    cache: Cache
    semantic: bool
    progress: Callable[[int, int], None] | None


def sketches_of(scope: Scope) -> Sketches:
    found = Sketches([], [], [])
    for path, entries in _by_file(scope).items():
        for number, (packed, match_keys) in enumerate(entries):
            if packed:
                found.places.append((path, number))
                found.terms.append(packed)
                found.match_keys.append(match_keys)
    return found


def addresses(entry: Entry) -> set[str]:
    """Return a reference's web addresses, without the parts that do not change the page."""
    if entry.type != "reference":
        return set()
    return {
        host.lower().rstrip(".,;:!?)") + rest.rstrip(".,;:!?*_").rstrip("/")
        for host, rest in re.findall(_ADDRESS, f"{entry.description}\n{entry.own_text}")
    }


def _by_file(scope: Scope) -> dict[str, list[Packed]]:
    tree, cache = scope.tree, scope.cache
    files, links = tree.snapshot.files, tree.snapshot.symlinks
    versions = {
        path: (path not in links and files[path]) or blob_id(tree.document(path).data)
        for path in scope.store.paths(*ENTRY_ROLES)
    }
    name = f"sketches-{crc32(ascii((scope.store.root, scope.store.host.id)).encode()):08x}"
    known: dict[str, tuple[str, list[Packed]]] = cache.get(name) or {}
    stale = [path for path, version in versions.items() if known.get(path, [""])[0] != version]

    def sketched(paths: Sequence[str]) -> Iterator[list[Packed]]:
        return (list(map(_packed, document.entries)) for document in tree.documents(paths))

    for path, entries in zip(stale, spread(sketched, stale), strict=True):
        known[path] = versions[path], entries
    if len(stale) > UNSAVED_FILES:
        cache.put(name, {path: known[path] for path in versions})
    return {path: known[path][1] for path in versions}


def _packed(entry: Entry) -> Packed:
    heading = "" if entry.is_prose else f"{entry.title}\n{entry.description}\n"
    found = set(terms(heading + entry.own_text))
    if entry.is_prose and len(found) < LEAST_PROSE_TERMS:
        return b"", ()
    match_keys = [crc32(address.encode(errors="replace")) for address in sorted(addresses(entry))]
    if entry.description:
        plain = entry.description
        if not plain.isascii():
            plain = re.sub(_POLAR_HAN, "", plain)
        match_keys.append(crc32(" ".join(sorted(set(terms(plain)) - _POLAR_TERMS)).encode()))
    return term_hashes(found), tuple(match_keys)
