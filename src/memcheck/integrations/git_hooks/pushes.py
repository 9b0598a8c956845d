"""What pre-push, a runner of hooks and pre-receive are told of a push."""

from collections.abc import Mapping, Sequence

from memcheck.gate.push import Push
from memcheck.gate.refs import judge_refs
from memcheck.gate.verdict import Verdict
from memcheck.git.log import ALL_REFS, ALL_REMOTES, branches_of
from memcheck.git.remotes import default_branch, remotes_at
from memcheck.git.repo import Repo
from memcheck.rules.base import Options

_HEADS = "refs/heads/"


def judge_outgoing(repo: Repo, remote: str, lines: str, options: Options) -> Verdict:
    """Judge what pre-push is told. Each line is: local ref, local id, remote ref, remote id."""
    refs = (line.rsplit(" ", 3) for line in lines.splitlines())
    pushes = {ref: Push(new, [], replaces=old) for _, new, ref, old in refs}
    return _to_remote(repo, remotes_at(repo, remote), pushes, options)


def judge_for_runner(
    repo: Repo, remote: str, ref: str, start: str, tip: str, options: Options
) -> Verdict:
    """Judge the one ref that a runner tells of. `start` is where it takes the new commits to begin.

    That is not always what the ref had, and then the remote-tracking branch has to say.
    """
    names, branch = remotes_at(repo, remote), ref.removeprefix(_HEADS)
    old = next(filter(None, (repo.commit_id(f"refs/remotes/{it}/{branch}") for it in names)), None)
    if start and (old is None or repo.is_ahead(start, tip) or not repo.is_ahead(old, tip)):
        old = start
    return _to_remote(repo, names, {ref: Push(tip, [], replaces=old)}, options)


def _to_remote(
    repo: Repo, names: Sequence[str], by_ref: Mapping[str, Push], options: Options
) -> Verdict:
    absent = [
        ref.removeprefix(_HEADS)
        for ref, push in by_ref.items()
        if ref.startswith(_HEADS) and push.replaces and not push.replaces.strip("0")
    ]
    known: list[str] = []
    trunk, trunk_commit = "", None
    for remote in names:
        # What was fetched is out of date for a branch that the remote now lacks. If that is its
        # default branch, it is another repository, as after `git remote set-url`.
        default, commit = default_branch(repo, remote)
        if default not in absent:
            known += branches_of(remote, without=absent)
            trunk, trunk_commit = default, commit
    elsewhere = [ALL_REMOTES] if repo.is_ahead(ALL_REMOTES, *known) else []
    pushes = [
        push._replace(known=known, trunk=None if ref == f"{_HEADS}{trunk}" else trunk_commit)
        for ref, push in by_ref.items()
    ]
    return judge_refs(repo, pushes, options, elsewhere)


def judge_incoming(repo: Repo, lines: str, options: Options) -> Verdict:
    """Judge what pre-receive is told. Each line is: old id, new id, ref."""
    main = repo.branch_ref
    refs = sorted((line.split(" ", 2) for line in lines.splitlines()), key=lambda it: it[2] != main)
    pushes = [
        Push(
            new,
            # A side branch may have a looser policy, so what reaches the main one is judged again.
            known=[] if ref == main and old.strip("0") else [ALL_REFS],
            policy_from=repo.head,
            replaces=old,
            trunk=None if ref == main else repo.head,
        )
        for old, new, ref in refs
    ]
    return judge_refs(repo, pushes, options)
