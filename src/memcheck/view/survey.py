"""Each store as its host loads it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.config import read_policy
from memcheck.gate.engine import tree_of
from memcheck.host_paths.openclaw import host_caps
from memcheck.phrase import Phrase, joined
from memcheck.rules.policy import Policy
from memcheck.snapshot.overlay import Overlay
from memcheck.store.budgets import Caps, Loading, Unloaded, entries_on, loadings
from memcheck.store.discovery import Store
from memcheck.store.locate import locate_all
from memcheck.store.reach import unreached_topics
from memcheck.store.tree import Tree

SKIPPED = Phrase("{folder} was not read.", "没有读取 {folder}。")


class FileView(NamedTuple):
    """A file as its host loads it. `problem` is why it could not be read and measured."""

    path: Path
    loading: Loading
    unloaded: list[Unloaded]
    problem: Phrase | None


class StoreView(NamedTuple):
    """A store as its host loads it. No link in the loaded text leads to the `unreached` topics."""

    folder: Path
    store: Store
    policy: Policy
    caps: Caps
    files: list[FileView]
    unreached: list[Path]

    @property
    def spent(self) -> int:
        return sum(min(file.loading.units, file.loading.budget.units) for file in self.files)


def survey(paths: Iterable[Path]) -> list[StoreView]:
    """Return every store under the paths, once. A host loads what git ignores, too."""
    return list({view.folder: view for path in paths for view in _under(path)}.values())


def _under(path: Path) -> Iterator[StoreView]:
    for snapshot in locate_all(path, with_ignored=True):
        policy = read_policy(snapshot)
        tree = tree_of(snapshot, policy)
        for store in tree.stores:
            yield _view(snapshot.root, tree, store, policy)


def _view(root: Path, tree: Tree, store: Store, policy: Policy) -> StoreView:
    caps = policy.limits.caps
    if store.kind == "workspace":
        caps = Caps(*host_caps(root / store.root, caps))
    loaded = loadings(tree, store, caps)
    files = [
        FileView(root / each.path, loading, entries_on(each, loading.lost), each.problem)
        for each, loading in zip(tree.documents(loaded), loaded.values(), strict=True)
    ]
    if store.index_path in loaded and (lost := loaded[store.index_path].lost):
        lines = tree.document(store.index_path).lines
        kept = "\n".join(lines[: lost.start - 1] + lines[lost.stop - 1 :])
        edited = Overlay(tree.snapshot, {store.index_path: kept.encode(errors="replace")})
        tree = tree_of(edited, policy, tree)
    unreached = [root / path for path in unreached_topics(tree, store)]
    return StoreView(root / store.root, store, policy, caps, files, unreached)


def survey_each(folders: Iterable[Path]) -> tuple[list[StoreView], list[Phrase]]:
    """Return the stores that can be read, and why others cannot: one fault must not hide all."""
    views: dict[Path, StoreView] = {}
    skipped = []
    for folder in folders:
        try:
            views |= {view.folder: view for view in survey([folder])}
        except MemcheckError as error:
            skipped.append(joined([SKIPPED(folder=folder), error.phrase]))
    return list(views.values()), skipped
