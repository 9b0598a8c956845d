"""Judging commits that exist: a range or a push."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.change import Proposal, judge_change, judge_message, judging_policy
from memcheck.gate.config import base_policy
from memcheck.gate.engine import active_rules, counted, tree_of
from memcheck.gate.options import EACH_COMMIT_RULES, MESSAGE_RULES, in_repo, only, without
from memcheck.gate.plain_commits import is_plain
from memcheck.gate.verdict import MESSAGE_PATH, Verdict
from memcheck.git.log import Commit, commits
from memcheck.git.repo import Repo
from memcheck.loss.trailer import TRAILER
from memcheck.phrase import Phrase, joined
from memcheck.rules.base import Context, Finding, Options
from memcheck.rules.policy import Policy
from memcheck.snapshot.git import GitSnapshot
from memcheck.snapshot.overlay import EMPTY
from memcheck.store.tree import Tree

# In a longer push, a fault of structure is put down to the last commit that touched its file.
_BLAMED_EXACTLY = 50
_LONG_AGO = timedelta(days=30)

NOT_A_RANGE = Phrase(
    '"{text}" is not a range. Write it as A..B, such as origin/main..HEAD.',
    "“{text}”不是提交范围。请写成 A..B，例如 origin/main..HEAD。",
)
IN_HISTORY = Phrase(
    "Deleting it in a later commit is not enough: rewrite commit {commit}, or it is pushed too.",
    "在之后的提交中删除还不够：请改写提交 {commit}，否则它仍会被推送。",
)
THROWN_AWAY = Phrase(
    "Only the commits that this force push throws away have that. `memcheck restore --dropped "
    "{commit} --all --yes` brings it back, to be committed; fetch first if you lack that commit. "
    "If the deletion is meant, run `git "
    'commit --allow-empty -m "Drop entries" -m "{trailer}"`.',
    "只有这次强制推送要丢弃的提交里才有这些内容。`memcheck restore --dropped {commit} --all --yes` "
    "可以找回，之后请提交；本地没有该提交时请先 fetch。"
    '如果是有意删除，请运行 `git commit --allow-empty -m "Drop entries" -m "{trailer}"`。',
)
WHOLE_HISTORY = Phrase(
    "This push brings the whole history, so old faults count too. To accept them, run "
    "`memcheck baseline` and commit its file.",
    "这次推送带来了全部历史，因此旧问题也会计入。要接受它们，请运行 `memcheck baseline` 并提交生成的文件。",
)
CUT_HISTORY = Phrase(
    "This clone is shallow, and the range reaches past its oldest commit. "
    "Run `git fetch --unshallow`, then run this again.",
    "这是浅克隆，而提交范围超出了它最早的提交。请先运行 `git fetch --unshallow`，再重新运行。",
)


class Push(NamedTuple):
    """The commits up to `tip` that `known` lacks: revisions, such as `ALL_REMOTES`.

    They are judged by the policy of `policy_from`, or else of where they branch off. `replaces` is
    the commit that the ref had, whose entries a force push could drop. `trunk` is the default
    branch's commit, if the ref is another.
    """

    tip: str
    known: Sequence[str]
    policy_from: str | None = None
    replaces: str | None = None
    trunk: str | None = None


def judge_range(repo: Repo, text: str, options: Options = Options()) -> Verdict:
    """Judge the range `A..B`. An A of all zeros, as for a new branch, is the start of history."""
    start, dots, end = text.replace("...", "..").partition("..")
    if not dots:
        raise MemcheckError(NOT_A_RANGE(text=text))
    tip = repo.require_commit(end or "HEAD")
    if len(start) >= 40 and not start.strip("0"):
        return judge_push(repo, Push(tip, []), options)
    base = repo.require_commit(start or "HEAD")
    return judge_push(repo, Push(tip, [base], policy_from=base), options)


def judge_push(repo: Repo, push: Push, options: Options = Options()) -> Verdict:
    """Judge a push: structure on its two ends, and leaks and losses in each commit."""
    pushed = commits(repo, push.tip, known=push.known)
    roots = (commit.id for commit in pushed if not commit.parents)
    if repo.is_shallow and any(map(repo.has_parent, roots)):
        raise MemcheckError(CUT_HISTORY)
    options = in_repo(options, repo)
    snapshots = _Snapshots(repo)
    bases = _bases(repo, pushed) if pushed else [push.tip]
    tip, parents = snapshots.at(push.tip), list(map(snapshots.at, bases))
    policy_base = snapshots.at(_policy_source(push, bases, snapshots))
    policy, notices = judging_policy(policy_base, tip)
    ends = Proposal(tip, parents, revisions=(push.tip, *bases))
    at_tip = judge_change(ends, without(options, MESSAGE_RULES), policy)

    # With a few commits, the rules that fired run on each, to find who brought the fault in.
    fired = {it.rule for it in at_tip.findings} if 1 < len(pushed) <= _BLAMED_EXACTLY else set()
    of_each = only(options, EACH_COMMIT_RULES | fired)._replace(progress=None)
    # One commit is the same change as its two ends, whose files have been searched already.
    is_one = [list(commit.parents) for commit in pushed] == [bases]
    each = only(of_each, MESSAGE_RULES) if is_one else of_each
    start, final = tree_of(parents[0] if parents else EMPTY, policy), tree_of(tip, policy)
    at_end, of_files = (
        Context(final, policy, each),
        [it for it in active_rules(policy, each) if it.file],
    )
    found: list[Finding] = []
    excused = Counter(at_tip.excused)
    for commit in counted(pushed, options):
        sides = snapshots.at(next(iter(commit.parents), None)), snapshots.after(commit)
        verdicts = [judge_message(commit, of_each, policy)]
        if fired - EACH_COMMIT_RULES or not is_plain(commit, sides, start, at_end, of_files):
            # A first push takes nothing from the other side. Only its last step can be an accident.
            is_old = not bases and (commit is not pushed[-1] or _is_long_ago(commit, options))
            asked = without(each, ["entry-loss"]) if is_old else each
            verdicts.insert(0, _judge_commit(commit, sides[1], snapshots, final, asked, policy))
        for verdict in verdicts:
            found += [finding._replace(commit=commit) for finding in verdict.findings]
            excused["trailer"] += verdict.excused.get("trailer", 0)
    findings = _attributed(at_tip.findings, found, pushed)
    if not any(it.rule == "entry-loss" and it.severity == "error" for it in findings):
        findings += _dropped_by_force(push, snapshots, options, policy)
    if not bases and any(found.rule not in EACH_COMMIT_RULES for found in at_tip.errors):
        notices.append(WHOLE_HISTORY)
    return at_tip._replace(findings=findings, excused=+excused, notices=notices)


def _is_long_ago(commit: Commit, options: Options) -> bool:
    return options.now is not None and commit.date < (options.now - _LONG_AGO).isoformat()


def _policy_source(push: Push, bases: Sequence[str], snapshots: "_Snapshots") -> str | None:
    """Return the commit whose policy applies. A merge or rebase takes up the trunk's new one."""

    source = push.policy_from or next(iter(bases), None)
    for base in bases:
        is_newer = source and base != source and snapshots.repo.is_ahead(base, source)
        if is_newer and base_policy(snapshots.at(base)) == base_policy(snapshots.at(push.tip)):
            return base
    return source


def _dropped_by_force(
    push: Push, snapshots: "_Snapshots", options: Options, policy: Policy
) -> Sequence[Finding]:
    """Report the entries that were only in the commits that a force push throws away."""
    repo = snapshots.repo
    trunk = [push.trunk] if push.trunk else []
    if not push.replaces or not repo.is_ahead(push.replaces, push.tip, *trunk):
        return []
    brought = commits(repo, push.tip, known=[push.replaces, *trunk])
    as_one = Commit(message="\n".join(commit.message for commit in brought))
    shared = repo.last_shared(push.tip, push.replaces)
    sides = snapshots.at(push.tip), [snapshots.at(push.replaces)]
    proposal = Proposal(*sides, as_one, ancestor=snapshots.at(shared))
    hint = THROWN_AWAY(commit=push.replaces[:10], trailer=TRAILER)
    findings = judge_change(proposal, only(options, ["entry-loss"]), policy).findings
    return [finding._replace(hint=hint) for finding in findings]


def _bases(repo: Repo, pushed: Sequence[Commit]) -> list[str]:
    """Return the newest commits that the pushed ones build on."""
    own = {commit.id for commit in pushed}
    parents = [parent for commit in pushed for parent in commit.parents if parent not in own]
    bases = list(dict.fromkeys(parents))
    return bases if len(bases) < 2 else repo.newest_of(bases)


def _judge_commit(
    commit: Commit,
    after: GitSnapshot,
    snapshots: "_Snapshots",
    final: Tree,
    options: Options,
    policy: Policy,
) -> Verdict:
    is_merge = len(commit.parents) > 1
    ancestor = snapshots.repo.common_ancestor(*commit.parents) if is_merge else None
    proposal = Proposal(
        after,
        list(map(snapshots.at, commit.parents)),
        commit,
        ancestor=snapshots.at(ancestor) if ancestor else None,
        final=final,
        revisions=(commit.id, *commit.parents),
    )
    return judge_change(proposal, options, policy)


def _attributed(
    at_tip: Sequence[Finding], in_commits: Sequence[Finding], pushed: Sequence[Commit]
) -> list[Finding]:
    """Return the tip's findings with their commits, then those found only on the way there."""
    introduced = {finding.fingerprint: finding.commit for finding in in_commits}
    in_file = {(finding.path, finding.fingerprint): finding.commit for finding in in_commits}
    last_touched = {path: commit for commit in pushed for path in commit.changes}
    findings = [
        finding._replace(
            commit=in_file.get((finding.path, finding.fingerprint))
            or introduced.get(finding.fingerprint)
            or last_touched.get(finding.path, pushed[-1])
        )
        for finding in at_tip
    ]
    standing = {(found.path, found.fingerprint) for found in at_tip}
    # No commit brought a finding into a file that was renamed: it came with the old name.
    renamed = {
        found.fingerprint for found in at_tip if (found.path, found.fingerprint) not in in_file
    }
    standing |= {place for place in in_file if place[1] in renamed and place[0] != MESSAGE_PATH}
    findings += [
        finding
        for finding in in_commits
        if finding.rule in EACH_COMMIT_RULES and not finding.ends_with_edit
        if (finding.path, finding.fingerprint) not in standing
    ]
    return [_with_history_hint(finding) for finding in findings]


def _with_history_hint(finding: Finding) -> Finding:
    stays = finding.rule in EACH_COMMIT_RULES and finding.rule not in MESSAGE_RULES
    if not stays or finding.ends_with_edit or finding.commit is None:
        return finding
    return finding._replace(hint=joined([finding.hint, IN_HISTORY(commit=finding.commit.id[:8])]))


class _Snapshots:
    """The snapshots of a push's commits. Most are built from their parent's and a few changes."""

    _KEPT = 8

    def __init__(self, repo: Repo) -> None:
        self.repo = repo
        self._empty = GitSnapshot(repo)
        self._recent: dict[str | None, GitSnapshot] = {}

    def at(self, commit: str | None) -> GitSnapshot:
        kept = commit in self._recent
        return self._keep(commit, self._recent.pop(commit) if kept else self._empty.at(commit))

    def after(self, commit: Commit) -> GitSnapshot:
        parent = self.at(next(iter(commit.parents), None))
        return self._keep(commit.id, parent.changed_by(commit.changes))

    def _keep(self, commit: str | None, snapshot: GitSnapshot) -> GitSnapshot:
        self._recent[commit] = snapshot
        if len(self._recent) > self._KEPT:
            del self._recent[next(iter(self._recent))]
        return snapshot
