"""Secrets in past commits."""

import posixpath
from collections.abc import Iterator

from memcheck.gate.change import judge_message
from memcheck.gate.config import base_policy
from memcheck.gate.engine import active_rules, counted, run_rules, tree_of, verdict_on
from memcheck.gate.options import only
from memcheck.gate.refs import judge_tags
from memcheck.gate.verdict import Verdict, combined
from memcheck.git.log import BRANCHES_AND_TAGS, Commit, commits
from memcheck.git.objects import all_tags
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.rules.base import Context, Finding, Options
from memcheck.rules.policy import Policy
from memcheck.snapshot.git import GitSnapshot
from memcheck.store.roles import Role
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
    stores = tree_of(head, policy).stores
    folders = {posixpath.dirname(path) for store in stores for path in store.files} - {""}
    first: dict[tuple[str, str], Finding] = {}
    past = commits(repo, *BRANCHES_AND_TAGS, *filter(None, [repo.head]))
    for commit in counted(past, options):
        for finding in _in_commit(commit, empty, folders, options._replace(progress=None), policy):
            hint = ROTATE if finding.rule == "secret" else finding.hint
            place = finding.path, finding.fingerprint
            first.setdefault(place, finding._replace(commit=commit, hint=hint))
    if repo.is_shallow:
        notices.append(SHALLOW)
    verdict = Verdict(list(first.values()), stores, {}, notices, policy)
    return combined([verdict, *judge_tags(repo, all_tags(repo), options)])


def _in_commit(
    commit: Commit, empty: GitSnapshot, folders: set[str], options: Options, policy: Policy
) -> Iterator[Finding]:
    # Only the files that the commit wrote: a secret needs no other file to be one.
    snapshot = empty.changed_by(commit.changes)
    # What cannot be read in a store's folder fails, as it does when it is committed.
    roles = {path: Role.ATTACHMENT for path in snapshot.files if posixpath.dirname(path) in folders}
    tree = Tree(snapshot, exclude=policy.exclude, roles=roles)
    focus = [path for path in tree.snapshot.files if not tree.is_excluded(path)]
    context = Context(tree, policy, options, focus)
    yield from verdict_on(run_rules(active_rules(policy, options), context), context).findings
    yield from judge_message(commit, options, policy).findings
