"""Judging a change: what is wrong after it and was not wrong before."""

from collections.abc import Sequence
from typing import NamedTuple

from memcheck.gate.config import POLICY_FILES, base_policy, read_policy
from memcheck.gate.engine import active_rules, labelled, run_rules, tree_of, verdict_on
from memcheck.gate.identity import as_accepted, matched
from memcheck.gate.verdict import MESSAGE_PATH, Verdict
from memcheck.git.log import Commit
from memcheck.phrase import Phrase, joined
from memcheck.rules.base import Change, Context, Finding, Options, Rule
from memcheck.rules.policy import Policy
from memcheck.rules.table import RULES
from memcheck.snapshot.base import Snapshot, changed_paths
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.snapshot.overlay import EMPTY, Overlay
from memcheck.snapshot.renames import find_renames
from memcheck.store.roles import Role
from memcheck.store.tree import Tree

LAND_POLICY_FIRST = Phrase(
    "The new policy would accept this, but a change is judged by the policy of its base: "
    "land the policy first, in a commit and a push of its own.",
    "新策略会接受这一点，但改动总是按它之前的策略来判定：请先单独提交并推送策略。",
)


class Proposal(NamedTuple):
    """A snapshot and what it follows. `revisions` are their commits, `after` first, where known."""

    after: Snapshot
    parents: Sequence[Snapshot]
    commit: Commit | None = None
    ancestor: Snapshot | None = None
    final: Tree | None = None
    revisions: Sequence[str | None] = ()


def judging_policy(base: Snapshot, after: Snapshot) -> tuple[Policy, list[Phrase]]:
    """Return the base's policy. A first commit brings its own, but never for leaks."""
    if base.files or isinstance(base, DiskSnapshot):
        return base_policy(base)
    policy = read_policy(after)
    levels = {rule: level for rule, level in policy.levels.items() if not RULES[rule].guarded}
    return policy._replace(levels=levels), []


def judge_change(
    proposal: Proposal, options: Options = Options(), policy: Policy | None = None
) -> Verdict:
    """Return what a change makes wrong, by its first parent's policy unless one is given.

    A new policy that is invalid raises.
    """
    proposal = proposal._replace(parents=proposal.parents or [EMPTY])
    notices: list[Phrase] = []
    if policy is None:
        policy, notices = judging_policy(proposal.parents[0], proposal.after)
    judgement = _Judgement(proposal, options, policy)
    verdict = judgement.verdict()
    if verdict.findings and judgement.proposed not in (policy, judgement.parent_policies[0]):
        remaining = _Judgement(proposal, options, judgement.proposed).verdict().findings
        verdict = _with_policy_hints(verdict, remaining)
    return verdict._replace(notices=notices)


def judge_message(commit: Commit, options: Options, policy: Policy) -> Verdict:
    """Return the findings in a commit's message."""
    snapshot = Overlay(None, {MESSAGE_PATH: commit.message.encode(errors="replace")})
    tree = Tree(snapshot, roles={MESSAGE_PATH: Role.MESSAGE})
    context = Context(tree, policy, options._replace(inline_exceptions=False), {MESSAGE_PATH})
    return verdict_on(run_rules(active_rules(policy, options), context), context)


def _with_policy_hints(verdict: Verdict, remaining: Sequence[Finding]) -> Verdict:
    standing = {(found.fingerprint, found.severity) for found in remaining}
    return verdict._replace(
        findings=[
            found
            if (found.fingerprint, found.severity) in standing or found.severity == "warning"
            else found._replace(hint=joined([found.hint, LAND_POLICY_FIRST]))
            for found in verdict.findings
        ]
    )


class _Judgement:
    def __init__(self, proposal: Proposal, options: Options, policy: Policy) -> None:
        self.proposal = proposal
        self.rules = active_rules(policy, options)
        self.parents = [tree_of(parent, policy) for parent in proposal.parents]
        tree = tree_of(proposal.after, policy, earlier=self.parents[0])
        changed = changed_paths(proposal.parents[0], proposal.after)
        self.parent_policies, self.proposed = self._policies(changed, policy)
        focus = {path for path in changed if not tree.is_excluded(path)}
        self.context = Context(tree, policy, options, focus, self._revision(0))
        self.renames = find_renames(proposal.parents[0], proposal.after, focus)

    def _revision(self, place: int) -> str | None:
        revisions = self.proposal.revisions
        return revisions[place] if place < len(revisions) else None

    def _policies(self, changed: set[str], policy: Policy) -> tuple[list[Policy], Policy]:
        if changed.isdisjoint(POLICY_FILES):
            return [policy], policy
        before = [base_policy(parent)[0] for parent in self.proposal.parents]
        # One commit of a push may break the policy if a later one mends it.
        passing = self.proposal.final is not None or base_policy(self.proposal.parents[0])[1]
        after = self.proposal.after
        return before, base_policy(after)[0] if passing else read_policy(after)

    def verdict(self) -> Verdict:
        findings = run_rules(self.rules, self.context) if self.context.focus else []
        old: set[int] = set()
        for place in range(len(self.parents)):
            old |= self._known_in_parent(place, findings)
        if not self.context.options.files_alone:
            findings += self._of_the_change()
        return verdict_on(findings, self.context, old, self.renames)

    def _known_in_parent(self, place: int, findings: list[Finding]) -> set[int]:
        # The parent is only looked at for the rules that fired, so a clean change is judged once.
        fired = {finding.rule for finding in findings}
        rules: list[Rule] = [rule for rule in self.rules if rule.id in fired]
        if not rules:
            return set()
        parent, after = self.parents[place], self.proposal.after
        focus, renames = set(self.context.focus or ()), self.renames
        if place:
            focus |= changed_paths(parent.snapshot, after)
            renames = find_renames(parent.snapshot, after, focus)
        context = self.context._replace(
            tree=parent, focus=focus, revision=self._revision(place + 1)
        )
        return matched(findings, list(map(as_accepted, run_rules(rules, context))), renames)

    def _of_the_change(self) -> list[Finding]:
        proposal = self.proposal
        ancestor = tree_of(proposal.ancestor, self.context.policy) if proposal.ancestor else None
        change = Change(
            parents=self.parents,
            renames=self.renames,
            parent_policies=self.parent_policies,
            proposed=self.proposed,
            commit=proposal.commit,
            ancestor=ancestor,
            final=proposal.final,
        )
        return [
            finding
            for rule in self.rules
            if rule.change
            for finding in labelled(rule, rule.change(change, self.context), self.context)
        ]
