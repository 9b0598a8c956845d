"""Which of the files that changed after a record of the private history had text that git lacks."""

from collections.abc import Mapping

from memcheck.gate.history_file import Record
from memcheck.git.log import commits_since
from memcheck.git.repo import Repo
from memcheck.leaks.redact import Redactor
from memcheck.loss.trailer import allows_loss
from memcheck.snapshot.base import Snapshot, read_optional
from memcheck.snapshot.git import GitSnapshot
from memcheck.text.decode import decode


def never_committed(
    repo: Repo,
    record: Record,
    then: Snapshot,
    changed: Mapping[str, str | None],
    redactor: Redactor,
) -> list[str]:
    """Return those of the `changed` paths, each given with the digest that it changed to.

    A later commit of a file counts as having the recorded text, unless it has just what followed.
    """
    if not changed:
        return []
    base = repo.commit_id(record.head) if record.head else None
    head, later = GitSnapshot(repo).at(base), commits_since(repo, record.date, base)
    if any(allows_loss(commit.message) for commit in later):
        return []
    saved = {
        path
        for commit in later
        for path, blob in commit.changes.items()
        if path in changed and blob and blob.id != changed[path]
    }

    def differs(path: str) -> bool:
        committed = redactor.cleaned_file(read_optional(head, path) or b"")
        return decode(committed).text != decode(then.read(path)).text

    return [path for path in changed if path not in saved and differs(path)]
