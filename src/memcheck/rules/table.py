"""Every rule. Each also has a folder under `checks/`."""

from memcheck.loss import quick_check
from memcheck.rules import (
    attribution,
    do_not_save,
    duplicates,
    files,
    frontmatter,
    handoff,
    index,
    leaks,
    placeholder,
    policy_change,
    shared,
    truncation,
)
from memcheck.rules.base import Rule
from memcheck.rules.why_how import why_how
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.tree import ENTRY_ROLES

_TOPICS = (Role.TOPIC,)
_HANDOFFS = (Role.HANDOFF,)
_ANY_FILE = frozenset(Role) - {Role.MESSAGE}

# fmt: off
_RULES = (
    Rule("frontmatter-syntax", "error", frontmatter.syntax, _TOPICS),
    Rule("frontmatter-schema", "error", frontmatter.schema, _TOPICS),
    Rule("why-how", "error", why_how, _TOPICS),
    Rule("index-line-length", "error", index.line_length, (Role.INDEX,)),
    Rule("index-link", "error", store=index.links),
    Rule("index-orphan", "warning", store=index.orphans),
    Rule("size-upgrade", "warning", index.size, (Role.INDEX, Role.SHARED)),
    Rule("host-truncation", "warning", store=truncation.host_truncation,
         change=truncation.newly_truncated),
    Rule("duplicate", "error", store=duplicates.duplicate),
    Rule("near-duplicate", "warning", store=duplicates.near_duplicate),
    Rule("contradiction", "warning", store=duplicates.contradiction),
    Rule("do-not-save", "warning", do_not_save.do_not_save, ENTRY_ROLES),
    Rule("secret", "error", leaks.secret, frozenset(Role), raw=True, each_commit=True, local=True),
    Rule("pii", "error", leaks.pii, MEMORY_ROLES, raw=True, each_commit=True, local=True),
    Rule("hidden-text", "error", leaks.hidden_text, MEMORY_ROLES, local=True),
    Rule("prompt-injection", "warning", leaks.prompt_injection, MEMORY_ROLES, local=True),
    Rule("conflict-marker", "error", files.conflict_markers, {*MEMORY_ROLES, Role.ATTACHMENT}),
    Rule("placeholder", "error", placeholder.placeholder, MEMORY_ROLES, local=True),
    Rule("entry-loss", "error", change=quick_check.entry_loss, each_commit=True),
    Rule("shared-entry", "error", shared.entries, (Role.SHARED,)),
    Rule("shared-layout", "error", store=shared.stray_files, change=shared.removed_files),
    Rule("shared-attribution", "warning", change=attribution.attribution, each_commit=True),
    # `guard` alone reports the three that have no function.
    Rule("handoff-missing", "warning"),
    Rule("handoff-stale", "warning"),
    Rule("handoff-path", "warning", handoff.paths, _HANDOFFS),
    Rule("handoff-commit", "warning", handoff.commits, _HANDOFFS),
    Rule("handoff-count", "warning", handoff.counts, _HANDOFFS),
    Rule("note-unreferenced", "warning"),
    Rule("policy-change", "warning", policy_change.added_exceptions, _ANY_FILE,
         change=policy_change.loosened_policy),
    Rule("encoding", "warning", files.encoding, MEMORY_ROLES),
    Rule("unreadable", "error", files.unreadable, _ANY_FILE, raw=True),
)
# fmt: on

RULES = {rule.id: rule for rule in _RULES}
