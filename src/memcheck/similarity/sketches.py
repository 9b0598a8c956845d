"""Each entry's sketch, its term hashes and match keys, cached so that a commit reads few files."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple
from zlib import crc32

from memcheck.similarity.neighbours import term_hashes, unpacked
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
    counts: Counter[int]  # how many entries hold each term


class Scope(NamedTuple):
    """The entries of a store. With a `focus`, only pairs that involve one of those files count."""

    tree: Tree
    store: Store
    focus: Collection[str] | None
    cache: Cache
    semantic: bool
    progress: Callable[[int, int], None] | None


def sketches_of(scope: Scope) -> Sketches:
    by_file, counts = _by_file(scope)
    found = Sketches([], [], [], counts)
    for path, entries in by_file.items():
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


def _by_file(scope: Scope) -> tuple[dict[str, list[Packed]], Counter[int]]:
    tree, cache = scope.tree, scope.cache
    files, links = tree.snapshot.files, tree.snapshot.symlinks
    versions = {
        path: (path not in links and files[path]) or blob_id(tree.document(path).data)
        for path in scope.store.paths(*ENTRY_ROLES)
    }
    name = f"sketches-{crc32(ascii((scope.store.root, scope.store.host.id)).encode()):08x}"
    saved = cache.get(name)
    known: dict[str, tuple[str, list[Packed]]] = saved[0] if saved else {}
    counts: Counter[int] = Counter(saved[1] if saved else ())
    stale = [path for path, version in versions.items() if known.get(path, [""])[0] != version]
    for path in (known.keys() - versions.keys()).union(known.keys() & stale):
        for packed, _ in known.pop(path)[1]:
            counts.subtract(unpacked(packed))
    for document in tree.documents(stale):
        known[document.path] = versions[document.path], list(map(_packed, document.entries))
        for packed, _ in known[document.path][1]:
            counts.update(unpacked(packed))
    if len(stale) > UNSAVED_FILES:
        cache.put(name, (known, dict(+counts)))
    return {path: known[path][1] for path in versions}, counts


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
        match_keys.append(crc32(term_hashes(set(terms(plain)) - _POLAR_TERMS)))
    return term_hashes(found), tuple(match_keys)
