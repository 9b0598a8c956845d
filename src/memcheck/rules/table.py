"""Every rule. Each also has a folder under `checks/`."""

from functools import partial

from memcheck.rules import duplicates, files, handoff, index, leaks, shared, topics, truncation
from memcheck.rules.base import AuditRule, Rule
from memcheck.rules.damaged_write import damaged_write
from memcheck.rules.do_not_save import do_not_save
from memcheck.rules.entry_loss import entry_loss, placeholder
from memcheck.rules.policy_change import added_exceptions, loosened_policy
from memcheck.rules.references import broken_link, long_stale, newly_stale
from memcheck.store.roles import LOADED_ROLES, MEMORY_ROLES, WRITTEN_ROLES, Role
from memcheck.store.tree import ENTRY_ROLES

_TOPICS = (Role.TOPIC,)
_ANY_FILE = frozenset(Role) - {Role.MESSAGE}

# Made before its rows, since `policy-change` is given the table that it stands in.
RULES: dict[str, Rule] = {}


def _on_handoffs(rule: str, check: AuditRule) -> Rule:
    return Rule(
        rule, "warning", partial(handoff.in_file, check), (Role.HANDOFF, Role.TOPIC), audit=check
    )


# fmt: off
_RULES = (
    Rule("frontmatter-syntax", "error", topics.syntax, _TOPICS, fixable=True),
    Rule("frontmatter-schema", "error", topics.schema, _TOPICS, fixable=True),
    Rule("why-how", "error", topics.why_how, _TOPICS),
    Rule("index-line-length", "error", index.line_length, (Role.INDEX,), fixable=True),
    Rule("index-link", "error", store=index.links, fixable=True),
    Rule("index-orphan", "warning", store=index.orphans, fixable=True),
    Rule("broken-link", "warning", store=broken_link, fixable=True),
    Rule("stale-reference", "warning", store=long_stale, change=newly_stale, fixable=True),
    Rule("size-upgrade", "warning", index.size, (Role.INDEX, Role.SHARED), fixable=True),
    Rule("host-truncation", "warning", store=truncation.host_truncation,
         change=truncation.newly_truncated, fixable=True),
    Rule("duplicate", "error", store=duplicates.duplicate, fixable=True),
    Rule("near-duplicate", "warning", store=duplicates.near_duplicate),
    Rule("contradiction", "warning", store=duplicates.contradiction),
    Rule("do-not-save", "warning", do_not_save, ENTRY_ROLES),
    Rule("secret", "error", leaks.secret, frozenset(Role), raw=True, each_commit=True, local=True,
         guarded=True, urgent=True, finds_secrets=True),
    Rule("pii", "error", leaks.pii, LOADED_ROLES, raw=True, each_commit=True, local=True,
         guarded=True, urgent=True),
    Rule("hidden-text", "error", leaks.hidden_text, LOADED_ROLES, local=True, guarded=True),
    Rule("prompt-injection", "warning", leaks.prompt_injection, LOADED_ROLES, local=True,
         guarded=True),
    Rule("conflict-marker", "error", files.conflict_markers, {*LOADED_ROLES, Role.ATTACHMENT}),
    Rule("placeholder", "error", placeholder, WRITTEN_ROLES, local=True),
    Rule("damaged-write", "warning", damaged_write, WRITTEN_ROLES),
    Rule("entry-loss", "error", change=entry_loss, each_commit=True, urgent=True),
    Rule("shared-entry", "error", shared.entries, (Role.SHARED,)),
    Rule("shared-layout", "error", store=shared.stray_files, change=shared.removed_files),
    Rule("shared-attribution", "warning", change=shared.attribution, each_commit=True),
    Rule("handoff-missing", "warning", audit=handoff.missing),
    Rule("handoff-stale", "warning", audit=handoff.stale),
    _on_handoffs("handoff-path", handoff.paths),
    _on_handoffs("handoff-commit", handoff.commits),
    _on_handoffs("handoff-count", handoff.counts),
    Rule("note-unreferenced", "warning", audit=handoff.unreferenced_notes),
    # An exception must not be able to hide the warning about itself.
    Rule("policy-change", "warning", partial(added_exceptions, RULES), _ANY_FILE,
         change=partial(loosened_policy, RULES), takes_exceptions=False),
    Rule("encoding", "warning", files.encoding, MEMORY_ROLES),
    Rule("unreadable", "error", files.unreadable, _ANY_FILE, raw=True, each_commit=True),
)
# fmt: on

RULES.update((rule.id, rule) for rule in _RULES)
