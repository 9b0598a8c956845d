"""Which handoff is the current one, and the versions that came before it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from memcheck.git.files import literal, matching
from memcheck.git.history import History, LoggedCommit, RepoFacts
from memcheck.handoff.names import PathNames, path_key
from memcheck.handoff.passages import Passage, passages
from memcheck.handoff.path_claims import Citation, cited_paths, has_extension
from memcheck.snapshot.overlay import Overlay
from memcheck.store.daily import DATE
from memcheck.store.document import Document
from memcheck.store.roles import Role, is_archived, is_handoff, serves_as_handoff
from memcheck.store.tree import Tree
from memcheck.text.decode import decode

_VERSIONS = 20
# So many paths whose folders are not there either show other work, though no other place is named.
_MANY_PATHS = 8
_CANDIDATES = 200
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class HandoffVersion(NamedTuple):
    """A commit that changed the handoff, which may have had another name then."""

    step: LoggedCommit
    path: str


class Handoff:
    """One handoff, in a tree that follows the tip of `history` or is that commit."""

    def __init__(
        self, tree: Tree, path: str, repo: RepoFacts | None, history: History | None
    ) -> None:
        self.tree = tree
        self.path = path
        self.repo = repo
        self.history = history

    @property
    def document(self) -> Document:
        return self.tree.document(self.path)

    @cached_property
    def passages(self) -> list[Passage]:
        return list(passages(self.document))

    @cached_property
    def names_other_place(self) -> bool:
        return any(passage.names_other_place for passage in self.passages)

    @cached_property
    def citations(self) -> list[Citation]:
        return list(cited_paths(self.passages))

    @cached_property
    def names(self) -> PathNames:
        return PathNames(self.tree.snapshot.files)

    @cached_property
    def is_about_other_work(self) -> bool:
        """Whether it is kept here but tells of another repository: few of its paths are ours."""
        paths = {cited.path for cited in self.citations if cited.status != "absent"}
        found = sum(bool(self.names.ending(path)) for path in paths)
        foreign = sum(self.names.lacks_kind(path) for path in paths if has_extension(path))
        folders = (path_key(path).rpartition("/")[0] for path in paths)
        strays = sum(not (folder and self.names.ending(folder)) for folder in folders)
        is_telling = self.names_other_place or foreign > 1 or strays >= _MANY_PATHS
        return is_telling and found * 2 < len(paths)

    @cached_property
    def is_pending(self) -> bool:
        """Whether this text is in no commit yet."""
        if self.history is None:
            return True
        committed = self.history.content(self.history.tip, self.path)
        return decode(committed).text != self.document.text

    @cached_property
    def own_versions(self) -> list[HandoffVersion]:
        if self.history is None:
            return []
        steps = self.history.changes(self.history.tip, [literal(self.path)], _VERSIONS)
        return [HandoffVersion(step, self.path) for step in steps]

    @cached_property
    def versions(self) -> list[HandoffVersion]:
        """Its changes, newest first, and then those of the handoffs beside it that it followed."""
        own = self.own_versions
        if self.history is None or len(own) == _VERSIONS:
            return own
        start = own[-1].step.parents[:1] if own else (self.history.tip,)
        if not start:
            return own
        folder = self.path.rpartition("/")[0]
        names = ["*"] if folder.lower().endswith("handoffs") else ["*hand*", "*session*", "*交接*"]
        pathspecs = [matching(folder, f"{name}.md") for name in names]
        return own + [
            HandoffVersion(step, max(found))
            for step in self.history.changes(start[0], pathspecs, _VERSIONS)
            if (found := list(filter(is_handoff, step.paths)))
        ]

    def passages_at(self, version: HandoffVersion) -> list[Passage]:
        assert self.history is not None
        files = {version.path: self.history.content(version.step.id, version.path)}
        return list(passages(Document(Overlay(None, files), version.path, Role.HANDOFF)))

    @cached_property
    def previous(self) -> HandoffVersion | None:
        """The version before this one."""
        return next(iter(self.versions[0 if self.is_pending else 1 :]), None)


class Handoffs:
    """The handoffs of one tree. `ignored` files, which git does not keep, count as uncommitted."""

    def __init__(
        self,
        tree: Tree,
        repo: RepoFacts | None,
        revision: str | None,
        ignored: Collection[str] = (),
    ) -> None:
        self.tree = tree
        self.repo = repo
        self.history = repo.history(revision) if repo else None
        self._ignored = ignored
        self.paths = [path for path, role in tree.roles.items() if serves_as_handoff(path, role)]
        self._is_commit = revision is not None
        self._opened: dict[str, Handoff] = {}

    def open(self, path: str) -> Handoff:
        if path not in self._opened:
            self._opened[path] = Handoff(self.tree, path, self.repo, self.history)
        return self._opened[path]

    @cached_property
    def dirty(self) -> set[str]:
        changed = self.repo.uncommitted() if self.repo and not self._is_commit else set()
        return changed.union(self._ignored)

    @cached_property
    def current(self) -> set[str]:
        """The newest handoff, or one for each workspace where there are several."""
        roots = [store.root for store in self.tree.stores if store.kind == "workspace"]
        groups = defaultdict(list)
        for path in self.paths:
            holders = [root for root in roots if path.startswith(root + "/")]
            groups[max(holders, key=len, default="")].append(path)
        return {self.newest(group) for group in groups.values()}

    def newest(self, paths: Sequence[str]) -> str:
        paths = _last_of_each_series([path for path in paths if not is_archived(path)] or paths)
        if len(paths) == 1:
            return paths[0]
        on_disk = [path for path in paths if self.history is None or path in self.dirty]
        times = {path: self.modified(path) for path in on_disk}
        committed = [literal(path) for path in paths if path not in times][:_CANDIDATES]
        if self.history and committed:
            for step in self.history.changes(self.history.tip, committed, 1):
                times |= dict.fromkeys(step.paths, step.time)
        # In a tie, a name without a date is the one that is kept up, and the others are its copies.
        return max(
            paths,
            key=lambda path: (
                times.get(path, _LONG_AGO),
                DATE.findall(path) or [("9",)],
                -path.count("/"),
                path,
            ),
        )

    def modified(self, path: str) -> datetime:
        return self.tree.snapshot.modified(path) or _LONG_AGO


def _last_of_each_series(paths: Sequence[str]) -> list[str]:
    """Keep the latest of names that differ only in a date, so that an edit revives no old one."""
    return list({DATE.sub("\0", path): path for path in sorted(paths)}.values())
