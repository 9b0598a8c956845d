"""Which files an agent can get to from a store's index."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

from memcheck.markdown.links import local_links, target_path, wiki_links
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.roles import Role
from memcheck.store.tree import Tree

_FOLLOWED = (Role.INDEX, Role.TOPIC, Role.NOTE)


def unreached_topics(tree: Tree, store: Store) -> list[str]:
    """Return the topics that no chain of links and `[[names]]` from MEMORY.md leads to."""
    if not store.host.has_index:
        return []
    topics = set(store.paths(Role.TOPIC))
    for path in reachable(tree, store, store.first_indexes):
        topics.discard(path)
        if not topics:
            break
    return sorted(topics)


def reachable(tree: Tree, store: Store, starts: Iterable[str]) -> Iterator[str]:
    """Yield each file of the store that `starts` lead to, nearest first, reading on demand."""
    names = Names(tree, store)
    level = list(starts)
    seen = set(level)
    while level:
        following = []
        for document in tree.documents(level):
            for path in _targets(tree, document, names):
                if path in store.files and path not in seen:
                    seen.add(path)
                    following.append(path)
                    yield path
        level = [path for path in following if store.files[path] in _FOLLOWED]


def _targets(tree: Tree, document: Document, names: "Names") -> Iterator[str]:
    if "]" not in document.text:
        return
    prose = list(document.outline.prose)
    links = [link for pointer in document.pointers for link in pointer.links]
    for pointer in document.pointers:
        prose[pointer.line - 1] = ""
    for link in (*links, *local_links(prose)):
        path = target_path(document.path, link.target)
        if path is not None and (found := tree.find(path)):
            yield found
    for name in wiki_links(document.outline.prose):
        yield from names.topics_called(name)


def slug(name: str) -> str:
    """Return a name in kebab case, as hosts do: `[[Crew rota]]` means `crew-rota` too."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", name).strip().casefold())


class Names:
    """A store's files, by what `[[name]]` calls them."""

    def __init__(self, tree: Tree, store: Store) -> None:
        self._tree, self._store = tree, store

    @cached_property
    def _paths(self) -> list[str]:
        return self._store.paths(*_FOLLOWED)

    def topics_called(self, name: str) -> list[str]:
        file_name = slug(name.rpartition("/")[2]).removesuffix(".md")
        return self._by_file_name.get(file_name) or self._by_name.get(slug(name), [])

    @cached_property
    def _by_file_name(self) -> dict[str, list[str]]:
        return _grouped((path.rpartition("/")[2][:-3], path) for path in self._paths)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        documents = self._tree.documents(self._paths)
        return _grouped((document.subject, document.path) for document in documents)


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name, path in pairs:
        groups.setdefault(slug(name), []).append(path)
    return groups
