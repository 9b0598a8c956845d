"""Running rules over one tree, and applying the exceptions."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from memcheck.gate.changed_lines import changed_window, is_plain_prose
from memcheck.gate.clean_cache import PassedFiles
from memcheck.gate.config import read_policy
from memcheck.gate.identity import identified, matched
from memcheck.gate.redact_findings import without_echoes
from memcheck.gate.verdict import Verdict
from memcheck.parallel import spread
from memcheck.rules.base import Context, Finding, Options, Rule
from memcheck.rules.inline import allowances
from memcheck.rules.policy import Policy
from memcheck.rules.table import RULES
from memcheck.snapshot.base import Snapshot
from memcheck.store.document import Document
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.tree import Tree

if TYPE_CHECKING:
    from memcheck.handoff.audit import Audit

Counted = TypeVar("Counted")


def judge_tree(
    snapshot: Snapshot, options: Options = Options(), policy: Policy | None = None
) -> Verdict:
    """Return all that is wrong in a snapshot's stores, by its own policy unless one is given."""
    policy = policy or read_policy(snapshot)
    return judge_parsed(tree_of(snapshot, policy), policy, options)


def judge_audit(rule: Rule, audit: "Audit", context: Context) -> Verdict:
    """Return what one rule finds in an audit, in the rule's own order, even if the rule is off."""
    findings = list(labelled(rule, rule.audit(audit) if rule.audit else (), context))
    return verdict_on(findings, context, by_place=False)


def tree_of(snapshot: Snapshot, policy: Policy, earlier: Tree | None = None) -> Tree:
    exclude, include, hosts = policy.exclude, policy.include, policy.hosts
    return Tree(snapshot, exclude=exclude, include=include, hosts=hosts, earlier=earlier)


def active_rules(policy: Policy, options: Options) -> list[Rule]:
    return [
        rule
        for rule in RULES.values()
        if (options.rules is None or rule.id in options.rules)
        and policy.levels.get(rule.id) != "off"
    ]


def judge_parsed(tree: Tree, policy: Policy, options: Options) -> Verdict:
    """Judge a whole tree that is at hand already, so that no file is parsed again."""
    context = Context(tree, policy, options)
    return verdict_on(run_rules(active_rules(policy, options), context), context)


def run_rules(rules: Sequence[Rule], context: Context) -> list[Finding]:
    """Return the findings of the file and store rules, before any exception."""
    found = list(_in_files([rule for rule in rules if rule.file], context))
    if not context.options.files_alone:
        for store in context.tree.stores:
            for rule in rules:
                if rule.store:
                    found += labelled(rule, rule.store(store, context), context)
    return [finding for finding in found if not _is_on_garbled_line(finding, context.tree)]


def _is_on_garbled_line(finding: Finding, tree: Tree) -> bool:
    """Return whether a fault of form may only be that a line is in another encoding."""
    rule = RULES[finding.rule]
    if rule.guarded or rule.raw or rule.id == "encoding" or finding.path not in tree.snapshot.files:
        return False
    document = tree.document(finding.path)
    line = document.lines[finding.line - 1 : finding.line] if document.decoded.damaged else []
    return "\ufffd" in "".join(line) and document.decoded.is_mixed


def _whole(tree: Tree) -> list[str]:
    return [*tree.roles, *sorted(tree.linked - tree.roles.keys())]


def _in_files(rules: Sequence[Rule], context: Context) -> Iterator[Finding]:
    tree = context.tree
    by_role = {role: [rule for rule in rules if role in rule.roles] for role in Role}
    paths = [
        path
        for path in (_whole(tree) if context.focus is None else sorted(context.focus))
        if path in tree.snapshot.files and by_role[tree.role_of(path)]
    ]
    passed = PassedFiles(rules, context, len(paths))

    def judged(share: Sequence[str]) -> Iterator[tuple[bytes, list[Finding]]]:
        for document in tree.documents(share):
            if (mark := passed.mark(document)) in passed.before:
                yield mark, []
            else:
                earlier = _earlier(document, tree)
                yield mark, list(in_file(by_role[document.role], document, earlier, context))

    results = zip(counted(paths, context.options), spread(judged, paths), strict=True)
    for _, (mark, findings) in results:
        if mark and not findings:
            passed.now.add(mark)
        yield from findings
    passed.save()


def _earlier(document: Document, tree: Tree) -> Document | None:
    """Return the file as it was before the change, if it had the same role."""
    earlier, path = tree.earlier, document.path
    is_there = earlier is not None and path in earlier.snapshot.files
    return (
        earlier.document(path)
        if earlier and is_there and earlier.role_of(path) is document.role
        else None
    )


def in_file(
    rules: Sequence[Rule], document: Document, earlier: Document | None, context: Context
) -> Iterator[Finding]:
    """Yield the findings in a file. A local rule reads all of it only if the changed lines have one."""
    before = earlier.data if earlier and any(rule.local for rule in rules) else b""
    window = changed_window(document, before) if before else None
    for rule in rules:
        if rule.file is None or (not rule.raw and document.problem):
            continue
        is_enough = window and rule.local and (rule.raw or is_plain_prose(document, before))
        if not (window and is_enough) or any(rule.file(window, context)):
            yield from labelled(rule, rule.file(document, context), context)


def counted(items: Sequence[Counted], options: Options) -> Iterator[Counted]:
    """Yield the items, telling the user's terminal how far the work has got."""
    for done, item in enumerate(items, 1):
        yield item
        if options.progress:
            options.progress(done, len(items))


def labelled(rule: Rule, findings: Iterable[Finding], context: Context) -> Iterator[Finding]:
    """Yield a rule's findings with their rule, severity and fingerprint."""
    for finding in findings:
        level = context.policy.levels.get(rule.id, rule.severity)
        is_error = level == "error" and not finding.warning_only
        finding = finding._replace(rule=rule.id, severity="error" if is_error else "warning")
        has_subject = not finding.survives_move and finding.path in context.tree.snapshot.files
        yield identified(
            finding, context.tree.document(finding.path).subject if has_subject else ""
        )


def verdict_on(
    findings: Sequence[Finding],
    context: Context,
    old: Iterable[int] = (),
    renames: Mapping[str, str] = {},
    *,
    by_place: bool = True,
) -> Verdict:
    """Return what is left to report once the `old` findings and the excused ones are taken out."""
    files = context.tree.snapshot.files
    baselined = matched(findings, context.policy.baseline, renames, unmoved=files)
    is_allowed_inline = _inline_exceptions(context)
    left_out = set(old)
    reported = []
    excused: Counter[str] = Counter()
    for place, finding in enumerate(findings):
        if place in left_out or finding.masked:
            continue
        if finding.suppressed_by or is_allowed_inline(finding):
            excused[finding.suppressed_by or "inline"] += 1
        elif place in baselined:
            excused["baseline"] += 1
        else:
            reported.append(finding)
    if by_place:
        reported.sort(key=lambda found: (found.path, found.line, found.column, found.rule))
    reported = list(without_echoes(reported, context, _known_clean(findings, context)))
    return Verdict(reported, context.tree.stores, excused, policy=context.policy)


def _known_clean(findings: Sequence[Finding], context: Context) -> Callable[[str], bool]:
    scanned = any(rule.finds_secrets for rule in active_rules(context.policy, context.options))
    covered = context.tree.roles if context.focus is None else context.focus
    leaky = {finding.path for finding in findings if RULES[finding.rule].finds_secrets}
    # Outside memory the rule passes over much that is still not to be repeated.
    return lambda path: (
        scanned
        and path in covered
        and path not in leaky
        and context.tree.roles.get(path) in MEMORY_ROLES
    )


def _inline_exceptions(context: Context) -> Callable[[Finding], bool]:
    @cache
    def allowed_in(path: str) -> set[tuple[str, int | None]]:
        if path not in context.tree.snapshot.files:
            return set()
        found = allowances(context.tree.document(path))
        return {(rule, line) for rule, lines in found for line in (*lines, None)}

    def is_allowed(finding: Finding) -> bool:
        forbidden = (
            finding.rule in context.policy.forbid_inline or not RULES[finding.rule].takes_exceptions
        )
        if forbidden or not context.options.inline_exceptions:
            return False
        line = None if finding.whole_file else finding.line
        return (finding.rule, line) in allowed_in(finding.path)

    return is_allowed
