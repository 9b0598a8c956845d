"""What a search for related entries covers."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from memcheck.state import Cache
from memcheck.store.discovery import Store
from memcheck.store.tree import Tree


class Scope(NamedTuple):
    """The entries of a store. With a `focus`, only pairs that involve one of those files count."""

    tree: Tree
    store: Store
    focus: Collection[str] | None
    cache: Cache
    semantic: bool
    progress: Callable[[int, int], None] | None
