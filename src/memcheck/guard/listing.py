"""The files in a store's folders of notes, as `guard` lists them."""

from collections.abc import Sequence
from typing import NamedTuple

from memcheck.handoff.notes import addenda
from memcheck.snapshot.base import is_under, join
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.daily import newest_first
from memcheck.store.layout import NOTE_FOLDERS
from memcheck.store.tree import Tree


class ListedNote(NamedTuple):
    path: str
    size: int
    is_addendum: bool


class Folder(NamedTuple):
    """A folder of notes. `notes` has the dated ones first, from the newest."""

    path: str
    notes: Sequence[ListedNote]


def list_folders(snapshot: DiskSnapshot, tree: Tree, root: str) -> list[Folder]:
    flagged = set(addenda(tree, root))
    stores = [store for store in tree.stores if is_under(store.root, root)]
    folders = [join(root, name) for name in NOTE_FOLDERS]
    folders += [store.root for store in stores if store.kind != "workspace"]
    listed = []
    for folder in dict.fromkeys(folders):
        paths = [path for path in snapshot.files if is_under(path, folder)]
        if not folder:  # a store at the root shares its folder with all the rest
            paths = [path for path in paths if path in tree.roles]
        notes = [
            ListedNote(path, _size(snapshot, path), path in flagged) for path in newest_first(paths)
        ]
        if notes:
            listed.append(Folder(folder, notes))
    return listed


def _size(snapshot: DiskSnapshot, path: str) -> int:
    try:
        return (snapshot.root / path).lstat().st_size
    except OSError:
        return 0
