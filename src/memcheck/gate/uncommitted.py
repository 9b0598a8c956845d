"""Which changes since a record of the private history git cannot account for."""

from collections.abc import Iterable, Mapping

from memcheck.gate.history_file import Record
from memcheck.git.files import uncommitted
from memcheck.git.log import commits, commits_since
from memcheck.git.repo import Repo
from memcheck.leaks.redact import Redactor
from memcheck.loss.trailer import allows_loss
from memcheck.snapshot.base import Snapshot, read_optional
from memcheck.snapshot.git import GitSnapshot
from memcheck.snapshot.overlay import blob_id
from memcheck.store.layout import is_markdown
from memcheck.text.decode import decode


class Changes:
    """The files that differ from a `record`, each with its new digest or None."""

    def __init__(
        self, repo: Repo, record: Record, then: Snapshot, changed: Mapping[str, str | None]
    ) -> None:
        self._repo, self._then, self._changed = repo, then, changed
        self._base = repo.commit_id(record.head) if record.head else None
        self._later = commits_since(repo, record.date, self._base) if changed else []

    def never_committed(self, redactor: Redactor) -> list[str]:
        """Return the files whose recorded text is in no commit and no stash.

        A later commit of a file counts as having that text, unless it has just what followed.
        """
        head = GitSnapshot(self._repo).at(self._base)
        saved = {
            path
            for commit in self._later
            for path, blob in commit.changes.items()
            if allows_loss(commit.message) or (blob and blob.id != self._changed.get(path))
        }

        def differs(path: str) -> bool:
            committed = redactor.cleaned_file(read_optional(head, path) or b"")
            return decode(committed).text != decode(self._then.read(path)).text

        return self.not_moved(it for it in self._changed if it not in saved and differs(it))

    def not_moved(self, paths: Iterable[str]) -> list[str]:
        """Return the files, but for deleted ones that lie elsewhere in the repository now."""
        paths = [path for path in paths if path in self._changed]
        if all(self._changed[path] for path in paths):
            return paths
        new = {*uncommitted(self._repo), *(it for commit in self._later for it in commit.changes)}
        files = [self._repo.root / path for path in filter(is_markdown, new)]
        held = {blob_id(file.read_bytes()) for file in files if file.is_file()}
        return [it for it in paths if self._changed[it] or blob_id(self._then.read(it)) not in held]


def is_allowed_since(repo: Repo, record: Record) -> bool:
    """Return whether a commit with the trailer has followed a record."""
    known = repo.commit_id(record.head) if record.head else None
    later = commits(repo, repo.head, known=[known] if known else []) if repo.head else []
    return any(allows_loss(commit.message) for commit in later)
