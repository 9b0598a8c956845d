"""Each store as its host loads it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.config import read_policy
from memcheck.gate.engine import tree_of
from memcheck.gate.tracked import exclusions
from memcheck.host_paths.claude import is_claudes_own
from memcheck.host_paths.openclaw import host_caps, is_plugged_in
from memcheck.phrase import Phrase, joined
from memcheck.rules.base import Finding
from memcheck.rules.policy import Policy
from memcheck.snapshot.overlay import Overlay
from memcheck.store.budgets import Caps, Loading, Unloaded, entries_on, loadings, spent
from memcheck.store.default_store import has_index
from memcheck.store.discovery import Store
from memcheck.store.hosts import CLAUDE
from memcheck.store.locate import locate_all
from memcheck.store.reach import unreached_topics
from memcheck.store.tree import Tree

SKIPPED = Phrase("{folder} was not read.", "没有读取 {folder}。")


class FileView(NamedTuple):
    """A file as its host loads it. `problem` is why it could not be read and measured.

    `exclusion` says that the host leaves it out, or soon will.
    """

    path: Path
    loading: Loading
    unloaded: list[Unloaded]
    problem: Phrase | None
    exclusion: Finding | None

    @property
    def is_unseen(self) -> bool:
        """Whether it is our own index, and nothing of ours is installed to give it to the model."""
        return self.loading.budget.is_ours and not is_plugged_in()

    @property
    def share(self) -> float:
        """How much of its host's room the file takes, in characters or in lines."""
        budget = self.loading.budget
        in_lines = self.loading.lines / budget.lines if budget.lines else 0
        return max(self.loading.units / max(budget.units, 1), in_lines)

    @property
    def is_excluded(self) -> bool:
        return self.exclusion is not None and self.exclusion.severity == "error"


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
        return spent(file.loading for file in self.files if not file.is_excluded)


def survey(paths: Iterable[Path]) -> list[StoreView]:
    """Return every store under the paths, once. A host loads what git ignores, too."""
    return list({view.folder: view for path in paths for view in _under(path)}.values())


def _under(path: Path) -> Iterator[StoreView]:
    for snapshot in locate_all(path, with_ignored=True):
        policy = read_policy(snapshot)
        tree = tree_of(snapshot, policy)
        for store in tree.stores:
            if _is_subfolder(snapshot.root / store.root, store):
                store = store._replace(host=store.host._replace(limits=(), is_read_on_demand=True))
            yield _view(snapshot.root, tree, store, policy)


def _is_subfolder(folder: Path, store: Store) -> bool:
    """Return whether it lies in a store of Claude Code's, which loads only its top MEMORY.md."""
    is_inner = folder.name == "team" or is_claudes_own(folder.parent)
    return store.host is CLAUDE and is_inner and has_index(folder.parent)


def _view(root: Path, tree: Tree, store: Store, policy: Policy) -> StoreView:
    caps = policy.limits.caps
    if store.kind == "workspace":
        caps = Caps(*host_caps(root / store.root, caps))
    excluded = {found.path: found for found in exclusions(root, store.root)}
    loaded, files = loadings(tree, store, caps), []
    for each in tree.documents(loaded):
        loading, exclusion = loaded[each.path], excluded.get(each.path)
        if exclusion and exclusion.severity == "error":
            loading = loaded[each.path] = loading._replace(lost=range(1, loading.lines + 1))
        unloaded = entries_on(each, loading.lost)
        files.append(FileView(root / each.path, loading, unloaded, each.problem, exclusion))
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
