"""The stores that a task is looked up in."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from memcheck.gate.config import policy_near
from memcheck.gate.project_stores import named_hosts, unwalked_stores
from memcheck.git.working_tree import working_tree
from memcheck.host_paths.claude import claude_agent_memory_folders, claude_memory_folder
from memcheck.host_paths.everywhere import maigo_folder
from memcheck.host_paths.openclaw import shared_clone
from memcheck.leaks.redact import Redactor
from memcheck.snapshot.base import is_under, join
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.snapshot.overlay import Overlay
from memcheck.store.default_store import usual_stores
from memcheck.store.discovery import Store
from memcheck.store.layout import INDEX_NAME, SHARED_SIGNS
from memcheck.store.locate import locate
from memcheck.store.tree import Tree

_STORE_SIGNS = (INDEX_NAME, SHARED_SIGNS[0])


class Layer(NamedTuple):
    disk: DiskSnapshot
    tree: Tree
    store: Store
    redactor: Redactor

    @property
    def folder(self) -> Path:
        return self.disk.root / self.store.root


def named_layers(folders: Iterable[Path]) -> list[Layer]:
    """Return the stores in and under these folders. A missing or empty folder has none."""
    return _each_once(layer for folder in folders for layer in _in_folder(folder))


def default_layers(cwd: Path) -> list[Layer]:
    """Return the cross-project, Claude Code, repository and shared stores, in that order."""
    own = [*_in_folder(maigo_folder()), *_in_folder(claude_memory_folder(cwd))]
    return _each_once([*own, *_in_project(cwd), *_in_folder(shared_clone())])


def _each_once(layers: Iterable[Layer]) -> list[Layer]:
    found: dict[Path, Layer] = {}
    for layer in layers:
        found.setdefault(layer.folder, layer)
    return list(found.values())


def _in_folder(folder: Path) -> list[Layer]:
    """Return a folder's stores, whatever git ignores there: it was asked for by name."""
    if not os.path.isdir(folder):
        return []
    disk = DiskSnapshot(folder.resolve())
    policy = policy_near(disk.root)
    named = {
        "/".join(path.relative_to(disk.root).parts): name
        for path, name in named_hosts(disk.root, policy).items()
    }
    tree = Tree(disk, hosts=named)
    if not tree.stores and INDEX_NAME not in disk.files:
        tree = Tree(Overlay(disk, {INDEX_NAME: b""}))  # Topics without an index are orphans.
    return [Layer(disk, tree, store, policy.redactor) for store in tree.stores]


def _in_project(cwd: Path) -> Iterator[Layer]:
    """Yield the project's stores. Outside git only the usual places: `cwd` may be a home folder."""
    top = working_tree(cwd)
    if top == Path.home().resolve():  # A repository of dotfiles, which is nobody's project.
        top = None
    listed: Mapping[str, str] = {}
    if top:
        disk, policy = locate(top), policy_near(top)
        tree = Tree(disk, exclude=policy.exclude, hosts=policy.hosts)
        yield from (Layer(disk, tree, store, policy.redactor) for store in tree.stores)
        listed = disk.files
    # Private memory is often in a repository, and ignored by it.
    top = top or cwd
    for folder in [*usual_stores(top), *claude_agent_memory_folders(top)]:
        inner = "/".join(folder.relative_to(top).parts)
        signs = [join(inner, sign) for sign in _STORE_SIGNS]
        unlisted = any(sign not in listed and os.path.isfile(top / sign) for sign in signs)
        if unlisted and folder.resolve().is_relative_to(top.resolve()):
            yield from _in_folder(folder)
    for folder in unwalked_stores(top.resolve()):
        inner = "/".join(folder.relative_to(top.resolve()).parts)
        if not any(is_under(path, inner) for path in listed):
            yield from _in_folder(folder)
