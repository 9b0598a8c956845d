"""A clone's settings, its branches and the walk through its history, by GitPython.

Importing GitPython takes as long as a whole commit check, so nothing on the commit path comes here.
Its commands are used and not its object model, which cannot read SHA-256 or reftable repositories.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.git.command import GIT_FAILED, GIT_MISSING, REPOSITORY_VARIABLES
from memcheck.git.log import COMMIT_FORMAT, Changes, Commit, parse_commits
from memcheck.git.repo import Repo

if TYPE_CHECKING:
    from git import Git


@contextmanager
def git_in(folder: Path) -> Iterator["Git"]:
    """Yield GitPython's git in a folder, untied from any repository whose hook has called us."""
    if not shutil.which("git"):
        raise MemcheckError(GIT_MISSING)
    from git import Git, GitCommandError

    git = Git(folder)
    git.update_environment(GIT_NO_REPLACE_OBJECTS="1", GIT_OPTIONAL_LOCKS="0")
    # GitPython can add to the environment, but not take from it.
    removed = {name: os.environ.pop(name) for name in REPOSITORY_VARIABLES & os.environ.keys()}
    try:
        yield git
    except GitCommandError as error:
        cause = error.stderr.strip().removeprefix("stderr: ").strip("'")
        raise MemcheckError(
            GIT_FAILED(command=error.command[1], root=folder, cause=cause)
        ) from None
    finally:
        os.environ.update(removed)


def settings(repo: Repo) -> dict[str, str]:
    with git_in(repo.root) as git:
        return dict(row.partition("\n")[::2] for row in git.config(list=True, z=True).split("\0"))


def set_remote(repo: Repo, remote: str, url: str) -> None:
    with git_in(repo.root) as git:
        git.remote("set-url" if remote in git.remote().split() else "add", "--", remote, url)


def remote_branches(repo: Repo, remote: str) -> dict[str, str]:
    """Return the commit of each branch of a remote, as it was last fetched."""
    with git_in(repo.root) as git:
        listing = git.for_each_ref(
            f"refs/remotes/{remote}/", format="%(refname:lstrip=3) %(objectname)"
        )
    return dict(line.split() for line in listing.splitlines() if not line.startswith("HEAD "))


def name_unborn_branch(repo: Repo, branch: str) -> None:
    with git_in(repo.root) as git:
        git.symbolic_ref("HEAD", f"refs/heads/{branch}")


def set_upstream(repo: Repo, branch: str, remote: str, upstream: str) -> None:
    with git_in(repo.root) as git:
        git.config(f"branch.{branch}.remote", remote)
        git.config(f"branch.{branch}.merge", f"refs/heads/{upstream}")


class Span(NamedTuple):
    """The commits of `tips`, by default HEAD, that `known` lacks, or else the tips `alone`.

    Of those, it may be only the ones made `since` a time, and only the `latest` so many.
    """

    tips: Sequence[str] = ()
    known: Sequence[str] = ()
    since: datetime | None = None
    latest: int | None = None
    alone: bool = False


def walk(repo: Repo, span: Span, folder: str) -> Iterator[tuple[Commit, Changes]]:
    """Yield each commit that changed a folder, or else any Markdown, with the blobs it replaced.

    The oldest comes first, and a merge comes once for each parent.
    """
    pathspec = f":(literal){folder}" if folder else ":(icase)*.md"
    with git_in(repo.root) as git:
        log = git.log(
            *COMMIT_FORMAT,
            *(span.tips or ["HEAD", *repo.merge_heads()]),
            *(["--no-walk"] if span.alone else []),
            "--not",
            *span.known,
            "--",
            pathspec,
            max_age=span.since and max(int(span.since.timestamp()), 0),
            max_count=span.latest,
            full_history=True,
            full_diff=True,
            diff_merges="separate",
            stdout_as_string=False,
            strip_newline_in_stdout=False,
        )
    made, undone = parse_commits(log), parse_commits(log, undone=True)
    return zip(made, (commit.changes for commit in undone), strict=True)
