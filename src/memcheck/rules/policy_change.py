"""policy-change: a change that loosens the policy, or adds an exception for a leak."""

from collections import Counter
from collections.abc import Iterator, Mapping

from memcheck.leaks.accepted import SECRETS_BASELINE, pragma_lines
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Change, Context, Finding, Rule
from memcheck.rules.inline import allowances
from memcheck.rules.policy import Policy
from memcheck.store.document import Document
from memcheck.store.layout import BASELINE_FILE
from memcheck.store.roles import Role

_STRICTNESS = ("off", "warning", "error")

CONFIRM = Phrase(
    "If the owner of this memory did not ask for that, undo it.",
    "如果这不是记忆的主人要求的，请撤销。",
)
LOWERED = Phrase("This change lowers {rule} to {level}.", "这次改动把 {rule} 降为 {level}。")
RAISED = Phrase("This change raises {key} to {value}.", "这次改动把 {key} 提高到 {value}。")
ADDED = Phrase('This change adds "{value}" to {key}.', "这次改动在 {key} 中加入了“{value}”。")
DROPPED = Phrase('This change drops "{value}" from {key}.', "这次改动从 {key} 中去掉了“{value}”。")
MORE_PII = Phrase("This change allows more personal data.", "这次改动放行了更多个人信息。")
GROWN = Phrase(
    "This change accepts {count} more {count:finding|findings} in the baseline.",
    "这次改动在基线中多接受了 {count} 个问题。",
)
EXCEPTED = Phrase("This change adds an exception for {rule}.", "这次改动为 {rule} 添加了例外。")


def loosened_policy(
    rules: Mapping[str, Rule], change: Change, context: Context
) -> Iterator[Finding]:
    """Report what a change loosens. In a merge, only what is looser than every parent."""
    first, *others = (
        list(_loosenings(rules, old, change.proposed)) for old in change.parent_policies
    )
    for path, key, message in first:
        if all(key in [found[1] for found in other] for other in others):
            yield Finding(path, 1, message, CONFIRM, keys=(key,))


def _loosenings(
    rules: Mapping[str, Rule], old: Policy, new: Policy
) -> Iterator[tuple[str, str, Phrase]]:
    for key, message in _looser_settings(rules, old, new) if old != new else ():
        yield new.source or old.source, key, message
    known = Counter(accepted.fingerprint for accepted in old.baseline)
    if grown := Counter(accepted.fingerprint for accepted in new.baseline) - known:
        yield BASELINE_FILE, "baseline", GROWN(count=grown.total())
    hashes = [policy.secrets_baseline.split(b'"hashed_secret"')[1:] for policy in (old, new)]
    before, after = (Counter(text.partition(b",")[0].strip() for text in one) for one in hashes)
    if more := after - before:
        yield SECRETS_BASELINE, "secrets", GROWN(count=more.total())


def _looser_settings(
    rules: Mapping[str, Rule], old: Policy, new: Policy
) -> Iterator[tuple[str, Phrase]]:
    for rule in rules.values():
        was, now = (policy.levels.get(rule.id, rule.severity) for policy in (old, new))
        if _STRICTNESS.index(now) < _STRICTNESS.index(was):
            yield rule.id, LOWERED(rule=rule.id, level=now)
    for key, before, after in zip(old.limits._fields, old.limits, new.limits, strict=True):
        if after > before:
            yield key, RAISED(key=key.replace("_", "-"), value=after)
    renamed_hosts = new.hosts.items() - old.hosts.items()
    # A pattern that starts with "!" works the other way round.
    added = {
        "exclude": {it for it in set(new.exclude) - set(old.exclude) if it[0] != "!"},
        "include": {it for it in set(new.include) - set(old.include) if it[0] == "!"},
        "hosts": {f"{folder or '.'} = {host}" for folder, host in renamed_hosts},
    }
    for key, values in added.items():
        for value in sorted(values):
            yield f"{key} {value}", ADDED(key=key, value=Excerpt(value))
    dropped = {
        "exclude": {it for it in set(old.exclude) - set(new.exclude) if it[0] == "!"},
        "include": {it for it in set(old.include) - set(new.include) if it[0] != "!"},
        "hosts": {folder or "." for folder in old.hosts.keys() - new.hosts.keys()},
        "forbid-inline": set(old.forbid_inline) - set(new.forbid_inline),
        "secret.patterns": {
            name for name, _ in old.secret_patterns.items() - new.secret_patterns.items()
        },
    }
    for key, values in dropped.items():
        for value in sorted(values):
            yield f"{key} {value}", DROPPED(key=key, value=Excerpt(value))
    if set(new.allowed_pii) - set(old.allowed_pii):
        yield "pii.allow", MORE_PII


def added_exceptions(
    rules: Mapping[str, Rule], document: Document, context: Context
) -> Iterator[Finding]:
    """Report each exception for a leak or poison. The engine drops those that are not new."""
    if context.focus is None:
        return
    excepted = [(found.rule, found.lines) for found in allowances(document)]
    excepted += [("secret", (line,)) for line in pragma_lines(document.text)]
    for rule, lines in excepted:
        # A manual outside memory may show the comment without using it.
        shown = document.role is Role.OTHER and lines[0] - 1 in document.outline.fenced
        if rule in rules and rules[rule].guarded and not shown:
            covered = "".join(document.lines[lines[0] - 1 : lines[-1]])
            line = min(lines[0], len(document.lines))
            keys = (f"{rule} {covered.strip()}",)
            yield Finding(
                document.path, line, EXCEPTED(rule=rule), CONFIRM, keys=keys, survives_move=True
            )
