"""What pre-push, a runner of hooks and pre-receive are told of a push."""

from collections.abc import Sequence

from memcheck.gate.push import Push
from memcheck.gate.refs import judge_refs
from memcheck.gate.verdict import Verdict
from memcheck.git.log import ALL_REFS, ALL_REMOTES, branches_of
from memcheck.git.remotes import remotes_at
from memcheck.git.repo import Repo
from memcheck.rules.base import Options


def judge_outgoing(repo: Repo, remote: str, lines: str, options: Options) -> Verdict:
    """Judge what pre-push is told. Each line is: local ref, local id, remote ref, remote id."""
    refs = (line.rsplit(" ", 3) for line in lines.splitlines())
    return _to_remote(
        repo,
        remotes_at(repo, remote),
        [Push(new, [], replaces=old) for _, new, _, old in refs],
        options,
    )


def judge_for_runner(
    repo: Repo, remote: str, ref: str, start: str, tip: str, options: Options
) -> Verdict:
    """Judge the one ref that a runner tells of. `start` is where it takes the new commits to begin.

    That is not always what the ref had, and then the remote-tracking branch has to say.
    """
    names, branch = remotes_at(repo, remote), ref.removeprefix("refs/heads/")
    old = next(filter(None, (repo.commit_id(f"refs/remotes/{it}/{branch}") for it in names)), None)
    if start and (old is None or repo.is_ahead(start, tip) or not repo.is_ahead(old, tip)):
        old = start
    return _to_remote(repo, names, [Push(tip, [], replaces=old)], options)


def _to_remote(
    repo: Repo, names: Sequence[str], pushes: Sequence[Push], options: Options
) -> Verdict:
    known = list(map(branches_of, names))
    elsewhere = [ALL_REMOTES] if repo.is_ahead(ALL_REMOTES, *known) else []
    return judge_refs(repo, [push._replace(known=known) for push in pushes], options, elsewhere)


def judge_incoming(repo: Repo, lines: str, options: Options) -> Verdict:
    """Judge what pre-receive is told. Each line is: old id, new id, ref."""
    main = repo.branch_ref
    refs = sorted((line.split(" ", 2) for line in lines.splitlines()), key=lambda it: it[2] != main)
    pushes = [
        # A side branch may have a looser policy, so what reaches the main one is judged again.
        Push(new, [] if ref == main and old.strip("0") else [ALL_REFS], repo.head, old)
        for old, new, ref in refs
    ]
    return judge_refs(repo, pushes, options)
