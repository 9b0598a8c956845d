"""A layer's entries, indexed for ranking and cached.

While no file's size, times or inode have changed, the cached catalogue is used and no file is read.
Otherwise the files are sharded into parts, and only the parts that differ are indexed anew.
"""

import marshal
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple
from zlib import crc32

from memcheck.leaks.hidden import strip_hidden
from memcheck.loader.layers import Layer
from memcheck.loader.memory import type_of
from memcheck.loader.postings import Postings, build_postings
from memcheck.loader.ranking import entry_terms
from memcheck.markdown.links import target_path
from memcheck.snapshot.disk import file_stamp, is_settled
from memcheck.store.document import Document
from memcheck.store.frontmatter import TYPES
from memcheck.store.roles import Role
from memcheck.store.tree import ENTRY_ROLES

FILES_IN_A_PART = 512
# A smaller store is indexed in less time than its cache would save.
WORTH_CACHING_BYTES = 16 << 10
# Room between the places of two files' entries, so that they are not neighbours.
_GAP = 10

Progress = Callable[[int, int], None]
# A file, the number of an entry in it, and its type.
Row = tuple[str, int, str]
# The arrays of an index, and for each of its files a byte for each entry's type.
_Part = tuple[tuple[bytes, ...], list[bytes]]
_TYPES = ("", *TYPES)


class Catalogue(NamedTuple):
    """A layer's search index. `indexes`, `rows` and `places` have its entries in one order."""

    indexes: list[Postings]
    rows: list[Row]
    places: Sequence[int]
    unreadable: list[str]


class _Kept(NamedTuple):
    """What is cached. Files appear by their number, as even a name can hold a secret."""

    signature: bytes = b""
    parts: Mapping[bytes, _Part] = {}
    files: Sequence[int] = ()
    places: Sequence[int] = ()
    unreadable: Sequence[int] = ()


class _Listing(NamedTuple):
    """What the index says of a topic, and where."""

    text: str = ""
    place: int = -1


def catalogue(layer: Layer, progress: Progress | None = None) -> Catalogue:
    paths = layer.store.paths(*ENTRY_ROLES)
    signature, size = _signature(layer, paths)
    name = f"load-{sys.byteorder}-{crc32(os.fsencode(layer.store.root)):08x}"
    cache = layer.disk.cache if size >= WORTH_CACHING_BYTES else None
    kept = _Kept(*(cache and cache.get(name)) or ())
    if not signature or kept.signature != signature:
        kept = _renewed(layer, paths, kept.parts, progress)._replace(signature=signature)
        if cache:
            cache.put(name, tuple(kept))
    indexes = [Postings(*arrays) for arrays, _ in kept.parts.values()]
    unreadable = [paths[number] for number in kept.unreadable]
    return Catalogue(indexes, _rows(paths, kept), kept.places, unreadable)


def _renewed(
    layer: Layer, paths: list[str], known: Mapping[bytes, _Part], progress: Progress | None
) -> _Kept:
    documents = layer.tree.documents(paths)
    listings = _listings(layer, documents)
    labels = [listings.get(path, _Listing()).text for path in paths]
    shards = _sharded(documents)
    parts = {}
    for done, shard in enumerate(shards, 1):
        files = [(documents[number], labels[number]) for number in shard]
        key = _digest([(file.path, file.role.value, file.data, label) for file, label in files])
        parts[key] = known.get(key) or _indexed(files)
        if progress:
            progress(done, len(shards))
    kept = _Kept(
        parts=parts,
        files=[number for shard in shards for number in shard],
        unreadable=[number for number, document in enumerate(documents) if document.problem],
    )
    return kept._replace(places=_places(_rows(paths, kept), listings))


def _rows(paths: list[str], kept: _Kept) -> list[Row]:
    types = [of_file for _, of_part in kept.parts.values() for of_file in of_part]
    return [
        (paths[file], number, _TYPES[code])
        for file, codes in zip(kept.files, types, strict=True)
        for number, code in enumerate(codes)
    ]


def _signature(layer: Layer, paths: list[str]) -> tuple[bytes, int]:
    """Return a hash that changes when any file does, or b"" if unsure, and their total size."""
    prefix = os.path.join(layer.disk.root, "")
    stamps = [file_stamp(prefix + path) or (0, 0, 0, 0) for path in paths]
    is_sure = bool(stamps) and is_settled(max(stamp[1] for stamp in stamps))
    roles = [layer.store.files[path] is Role.TOPIC for path in paths]
    signature = _digest((paths, stamps, roles, layer.store.host.id)) if is_sure else b""
    return signature, sum(stamp[0] for stamp in stamps)


def _digest(value: Any) -> bytes:
    # Later versions of marshal write equal values differently, as they share objects.
    return blake2b(marshal.dumps(value, 2), digest_size=16).digest()


def _listings(layer: Layer, documents: list[Document]) -> dict[str, _Listing]:
    listings: dict[str, _Listing] = {}
    first_place = 0
    for index in (document for document in documents if document.role is Role.INDEX):
        for pointer in index.pointers:
            for link in pointer.links:
                target = target_path(index.path, link.target)
                path = layer.tree.find(target) if target else None
                if path and layer.store.files.get(path) is Role.TOPIC:
                    text = f"{link.title} {pointer.hook if link is pointer.links[0] else ''}"
                    listings.setdefault(path, _Listing(text, first_place + pointer.line))
        first_place += len(index.lines) + _GAP
    return listings


def _sharded(documents: list[Document]) -> list[list[int]]:
    """Return the numbers of each part's files. A file keeps its part until the store doubles."""
    count = 2 ** (len(documents) // FILES_IN_A_PART).bit_length()
    shards: list[list[int]] = [[] for _ in range(count + 1)]
    for number, document in enumerate(documents):
        # The index changes with every new topic, so it has a part to itself.
        part = count if document.role is Role.INDEX else crc32(os.fsencode(document.path)) % count
        shards[part].append(number)
    return list(filter(None, shards))


def _indexed(files: list[tuple[Document, str]]) -> _Part:
    counts = (terms for document, label in files for terms in _terms(document, label))
    types = [bytes(_TYPES.index(type_of(entry)) for entry in file.entries) for file, _ in files]
    return tuple(build_postings(counts)), types


def _terms(document: Document, label: str) -> Iterator[Counter[str]]:
    """Yield the terms of each entry. Hidden text earns it no place in the ranking."""
    for number, entry in enumerate(document.entries):
        category = document.shared_entries[number].category if entry.kind == "shared" else ""
        fields = entry.title, entry.description, f"{label} {category}\n{entry.text}"
        yield Counter() if entry.is_withdrawn else entry_terms(*map(strip_hidden, fields))


def _places(rows: list[Row], listings: Mapping[str, _Listing]) -> list[int]:
    """Return each entry's place: a listed topic's is its pointer's, and others follow in order."""
    places = []
    place = max((listing.place for listing in listings.values()), default=0)
    for path, number, _ in rows:
        place += 1 if number else _GAP
        places.append(listings[path].place if path in listings else place)
    return places
