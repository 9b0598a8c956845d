"""Remembering which files of a large tree passed, so that the next check need not parse them."""

import os
from collections.abc import Sequence
from hashlib import blake2b
from zlib import crc32

from memcheck.rules.base import Context, Rule
from memcheck.store.document import Document
from memcheck.store.roles import serves_as_handoff

# Fewer files are checked as quickly as a cache is read and written.
_LEAST_FILES = 100


class PassedFiles:
    """Hashes of the path, role and content of files in which these rules found nothing."""

    def __init__(self, rules: Sequence[Rule], context: Context, count: int) -> None:
        self._wanted = context.focus is None and count >= _LEAST_FILES
        self._cache = context.options.cache
        selection = repr((context.tree.snapshot.asked, [rule.id for rule in rules]))
        self._name = f"passed-{crc32(os.fsencode(selection)):08x}"
        settings = selection, context.policy._replace(baseline=())
        self._settings = _hash(ascii(settings).encode()) if self._wanted else b""
        stored = self._cache.get(self._name) if self._wanted else None
        self.before: set[bytes] = stored[1] if stored and stored[0] == self._settings else set()
        self.now: set[bytes] = set()

    def mark(self, document: Document) -> bytes:
        """Return the hash by which a file is remembered, or none for one that is not to be."""
        # A handoff is held against history, and an empty file looks like an unreadable one.
        if not self._wanted or serves_as_handoff(document.path, document.role):
            return b""
        data = document.data
        return data and _hash(os.fsencode(f"{document.path}\0{document.role.name}\0") + data)

    def save(self) -> None:
        if self.now != self.before:
            self._cache.put(self._name, (self._settings, self.now))


def _hash(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()
