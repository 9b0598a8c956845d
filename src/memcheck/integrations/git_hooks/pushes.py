"""Judging the refs that pre-push and pre-receive are told of."""

from memcheck.gate.options import EACH_COMMIT_RULES, MESSAGE_RULES, only, without
from memcheck.gate.push import Push, judge_push
from memcheck.gate.verdict import Verdict, combined
from memcheck.git.log import ALL_REFS, ALL_REMOTES, branches_of
from memcheck.git.repo import Repo
from memcheck.rules.base import Options

_LEAK_RULES = EACH_COMMIT_RULES - MESSAGE_RULES


def judge_outgoing(repo: Repo, remote: str, lines: str, options: Options) -> Verdict:
    """Judge what pre-push is told. Each line is: local ref, local id, remote ref, remote id."""
    verdicts = []
    has_others = repo.is_ahead(ALL_REMOTES, branches_of(remote))
    for line in lines.splitlines():
        _, new, _, old = line.rsplit(" ", 3)
        if tip := _commit(repo, new):
            replaced = _commit(repo, old)
            known = [*filter(None, [replaced]), branches_of(remote)]
            push = Push(tip, known, policy_from=replaced, replaces=replaced)
            if not has_others:
                verdicts.append(judge_push(repo, push, options))
                continue
            # What another remote has is old debt. But a leak that reaches one more place is new.
            own = push._replace(known=[*known, ALL_REMOTES])
            verdicts.append(judge_push(repo, own, without(options, _LEAK_RULES)))
            verdicts.append(judge_push(repo, push, only(options, _LEAK_RULES)))
    return combined(verdicts)


def judge_incoming(repo: Repo, lines: str, options: Options) -> Verdict:
    """Judge what pre-receive is told. Each line is: old id, new id, ref."""
    main = repo.branch_ref
    pushes = []
    for line in lines.splitlines():
        old, new, ref = line.split(" ", 2)
        if tip := _commit(repo, new):
            replaced = _commit(repo, old)
            # A side branch may have a looser policy, so what reaches the main one is judged again.
            known = [replaced] if replaced and ref == main else [ALL_REFS]
            pushes.append(Push(tip, known, policy_from=replaced or repo.head, replaces=replaced))
    return combined(judge_push(repo, push, options) for push in pushes)


def _commit(repo: Repo, name: str) -> str | None:
    """Return a ref's commit, or None if the ref is absent, no commit, or one that we lack."""
    return repo.commit_id(name) if name.strip("0") else None
