"""From a path that a user names to the snapshot that holds its stores."""

import os
from collections.abc import Iterator
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.git.files import is_ignored
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.snapshot.base import is_under
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store import layout
from memcheck.store.hosts import host_by_path
from memcheck.store.tree import Tree

NO_SUCH_PATH = Phrase(
    "{path} does not exist. Name a memory folder, or a folder above one.",
    "{path} 不存在。请指定记忆文件夹，或它的上级文件夹。",
)


def locate(path: Path, *, with_ignored: bool = False, must_exist: bool = True) -> DiskSnapshot:
    """Return the snapshot of the whole store around `path`, or of all stores under it.

    The root is the git work tree, else the folder of the nearest policy, else the store.
    """
    if must_exist:
        require_path(path)
    path = path.resolve() if path.is_dir() else Path(os.path.realpath(path.parent), path.name)
    folder = path.parent if os.path.lexists(path) and not path.is_dir() else path
    store = _enclosing_store(folder)
    existing = next(above for above in (folder, *folder.parents) if above.is_dir())
    repo = Repo.containing(existing)
    if repo and path != repo.root and is_ignored(repo, path):
        if is_ignored(repo, store):
            repo = None  # git does not keep this store, so it is one outside git
        with_ignored = True
    root = repo.root if repo else policy_folder(store) or _with_settings(store)
    within = _relative(store, root) if store.is_relative_to(root) else ""
    asked = _relative(path, root)
    return DiskSnapshot(root, repo, within=within, asked=asked, with_ignored=with_ignored)


def require_path(path: Path) -> None:
    if not os.path.lexists(path):
        raise MemcheckError(NO_SUCH_PATH(path=path))


def locate_all(path: Path, *, with_ignored: bool = False) -> Iterator[DiskSnapshot]:
    """Yield `locate`'s snapshot, then one for each nested repository, with its own policy.

    Outside git and under no policy, a store that has a policy of its own counts as one.
    """
    snapshot = locate(path, with_ignored=with_ignored)
    is_ungoverned = snapshot.repo is None and policy_folder(snapshot.root) is None
    if is_ungoverned and (folders := _with_own_policy(snapshot)):
        snapshot = snapshot.apart_from(folders)
    yield snapshot
    for nested in sorted(snapshot.nested_repos):
        folder = snapshot.root / nested
        if folder.is_relative_to(snapshot.root / snapshot.asked):
            yield from locate_all(folder, with_ignored=with_ignored)


def _with_own_policy(snapshot: DiskSnapshot) -> set[str]:
    """Return the folders whose policy governs whole stores, and no part of any other."""
    names = (layout.CONFIG_FILE, layout.BASELINE_FILE, "pyproject.toml")
    stores = Tree(snapshot).stores if any(it.endswith(names) for it in snapshot.files) else []
    tops = filter(None, (policy_folder(snapshot.root / store.root) for store in stores))
    folders = {_relative(top, snapshot.root) for top in tops if _enclosing_store(top) == top}
    return {
        folder
        for folder in folders - {snapshot.within}
        if not any(
            is_under(path, folder)
            for store in stores
            if not is_under(store.root, folder)
            for path in store.files
        )
    }


def _with_settings(store: Path) -> Path:
    """Return the store's folder, or the one above it if its host has its settings there."""
    host = host_by_path(store.as_posix())
    return store.parent if host and host.settings.startswith("../") else store


def _relative(path: Path, root: Path) -> str:
    return "/".join(path.relative_to(root).parts)


def _enclosing_store(folder: Path) -> Path:
    below = ""
    for above in [folder, *folder.parents][: layout.STORE_DEPTH]:
        if host_by_path(above.as_posix()):
            return above
        inside = below in ("", *layout.INNER_FOLDERS)
        if os.path.lexists(above / layout.INDEX_NAME) and (inside or above.name == "memory"):
            return above
        if below and inside and any((above / sign).exists() for sign in layout.WORKSPACE_SIGNS):
            return above
        if (above / "KNOWLEDGE.md").exists() and (not below or (above / f"{below}.md").exists()):
            return above
        if (above / ".git").exists():
            break
        below = above.name
    return folder


def policy_folder(folder: Path) -> Path | None:
    for above in (folder, *folder.parents):
        if (above / layout.CONFIG_FILE).exists() or (above / layout.BASELINE_FILE).exists():
            return above
        project = above / "pyproject.toml"
        if os.access(project, os.R_OK) and b"tool.memcheck" in project.read_bytes():
            return above
    return None
