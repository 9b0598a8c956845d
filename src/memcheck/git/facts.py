"""What a rule may ask of a repository."""

from collections.abc import Iterable

from memcheck.git.files import tracked, uncommitted, untracked, would_be_ignored
from memcheck.git.history import History
from memcheck.git.repo import Repo


class RepoFacts:
    """A repository as rules see it: they can ask, but run no command and write nothing."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self.has_work_tree = repo.has_work_tree

    def history(self, revision: str | None) -> History | None:
        """Return the commits up to a revision, or up to HEAD. None before the first commit."""
        tip = revision or self._repo.head
        return History(self._repo, tip) if tip else None

    def uncommitted(self) -> set[str]:
        return uncommitted(self._repo) if self.has_work_tree else set()

    def all_files(self) -> list[str]:
        return [*tracked(self._repo), *untracked(self._repo)]

    def would_ignore(self, paths: Iterable[str]) -> set[str]:
        return would_be_ignored(self._repo, paths)
