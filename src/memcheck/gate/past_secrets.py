"""Secrets in past commits."""

from collections.abc import Iterator

from memcheck.gate.change import judge_message
from memcheck.gate.config import base_policy
from memcheck.gate.engine import active_rules, counted, run_rules, tree_of, verdict_on
from memcheck.gate.options import only
from memcheck.gate.verdict import Verdict
from memcheck.git.log import BRANCHES_AND_TAGS, Commit, commits
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.rules.base import Context, Finding, Options
from memcheck.rules.policy import Policy
from memcheck.snapshot.git import GitSnapshot
from memcheck.store.tree import Tree

ROTATE = Phrase(
    "Rotate this key: whoever has a clone can read it, even after it is deleted.",
    "请更换这个密钥：即使已经删除，拿到过克隆的人仍然能读到它。",
)
SHALLOW = Phrase(
    "This clone is shallow, so older commits were not checked. Run `git fetch --unshallow`.",
    "这是浅克隆，更早的提交没有检查。请运行 `git fetch --unshallow`。",
)


def judge_history(repo: Repo, options: Options = Options()) -> Verdict:
    """Report each secret that a branch or tag ever held, once, at the commit that brought it."""
    empty = GitSnapshot(repo)
    head = empty.at(repo.head)
    policy, notices = base_policy(head)
    options = only(options, ("secret", "unreadable"))
    first: dict[tuple[str, str], Finding] = {}
    past = commits(repo, *BRANCHES_AND_TAGS, *filter(None, [repo.head]))
    for commit in counted(past, options):
        for finding in _in_commit(commit, empty, options._replace(progress=None), policy):
            hint = ROTATE if finding.rule == "secret" else finding.hint
            place = finding.path, finding.fingerprint
            first.setdefault(place, finding._replace(commit=commit, hint=hint))
    if repo.is_shallow:
        notices.append(SHALLOW)
    return Verdict(list(first.values()), tree_of(head, policy).stores, {}, notices, policy)


def _in_commit(
    commit: Commit, empty: GitSnapshot, options: Options, policy: Policy
) -> Iterator[Finding]:
    # Only the files that the commit wrote: a secret needs no other file to be one.
    tree = Tree(empty.changed_by(commit.changes), exclude=policy.exclude, roles={})
    focus = [path for path in tree.snapshot.files if not tree.is_excluded(path)]
    context = Context(tree, policy, options, focus)
    yield from verdict_on(run_rules(active_rules(policy, options), context), context).findings
    yield from judge_message(commit, options, policy).findings
