"""What a rule is, what it may look at, and what it reports."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Literal, NamedTuple

from memcheck.git.history import RepoFacts
from memcheck.git.log import Commit
from memcheck.phrase import Phrase
from memcheck.rules.policy import Policy
from memcheck.state import Cache
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.roles import Role
from memcheck.store.tree import Tree

if TYPE_CHECKING:
    from memcheck.handoff.audit import Audit
Severity = Literal["error", "warning"]


class Place(NamedTuple):
    path: str
    line: int = 1


class Finding(NamedTuple):
    """One fault. `message` says what is wrong, and `hint` says the edit that mends it."""

    path: str
    line: int
    message: Phrase
    hint: Phrase
    column: int = 1
    related: tuple[Place, ...] = ()
    # What tells this fault from the rule's others in the file, with no line number or own path.
    # It is the same fault after a change if any one key is the same. Only hashes leave the engine.
    keys: tuple[str, ...] = ("",)
    # The first key alone identifies the fault, so it is still old debt in another file.
    survives_move: bool = False
    # An inline exception anywhere in the file applies.
    whole_file: bool = False
    # A warning even where the rule gives errors.
    warning_only: bool = False
    # Accepted by something that the rule itself knows of, such as "pragma". Counted, not shown.
    suppressed_by: str = ""
    # Hidden behind another fault. Never shown, but old debt once the other is mended.
    masked: bool = False
    # Though its rule judges each commit of a push, a later commit may mend it.
    ends_with_edit: bool = False
    # The text at this place and what should stand there instead, if the rule knows.
    edit: tuple[str, str] | None = None

    # It shows that the handoff cannot be trusted, and raises `guard`'s alert.
    is_gap: bool = False
    # The engine fills in the rest.
    rule: str = ""
    severity: Severity = "error"
    fingerprint: str = ""
    commit: Commit | None = None


class Options(NamedTuple):
    """How one run is to be made. `rules` is None for all of them."""

    rules: frozenset[str] | None = None
    now: datetime | None = None
    semantic: bool = False
    # Off for text from others, who could otherwise excuse their own poison.
    inline_exceptions: bool = True
    # Only what each file decides alone: for edits that come one file at a time.
    files_alone: bool = False
    # On a whole tree, what `stale-reference` searches the history for.
    looks_back_for: tuple[Literal["paths", "names"], ...] = ()
    cache: Cache = Cache()
    # None outside git.
    repo: RepoFacts | None = None
    # Told how much of how much is done.
    progress: Callable[[int, int], None] | None = None


class Context(NamedTuple):
    """What a rule looks at. `focus` is the changed paths, or None on a whole tree.

    A store rule may leave out the findings that involve no file in focus. `revision` is the commit
    that the tree is, or None for the index, the disk and pending edits.
    """

    tree: Tree
    policy: Policy
    options: Options
    focus: Collection[str] | None = None
    revision: str | None = None


class Change(NamedTuple):
    """What led to `Context.tree`. A first commit has one parent, which is empty."""

    parents: Sequence[Tree]
    # The old path of each file that was renamed since the first parent.
    renames: Mapping[str, str]
    # The policy of each parent and the one that the change proposes. `Context.policy` judges.
    parent_policies: Sequence[Policy]
    proposed: Policy
    commit: Commit | None = None
    # In a merge, the tree that its sides last shared.
    ancestor: Tree | None = None
    # For one commit of a push, the tree that the push ends with.
    final: Tree | None = None


AuditRule = Callable[["Audit"], Iterable[Finding]]


class Rule(NamedTuple):
    """A check of each file of some `roles`, of each store, of a change, or of `guard`'s audit.

    `raw` rules also get files that are not sound text. Rules for `each_commit` judge every commit
    of a push; if they look at a change, they need its message, so they wait for that hook.
    `local` rules read only a line and its surroundings.
    """

    id: str
    severity: Severity
    file: Callable[[Document, Context], Iterable[Finding]] | None = None
    roles: Collection[Role] = ()
    store: Callable[[Store, Context], Iterable[Finding]] | None = None
    change: Callable[[Change, Context], Iterable[Finding]] | None = None
    audit: AuditRule | None = None
    raw: bool = False
    each_commit: bool = False
    local: bool = False
    # It finds leaks or poison: a first commit cannot relax it, and an exception for it is reported.
    guarded: bool = False
    # Its findings are to be mended, so no report offers the baseline for them.
    urgent: bool = False
    # Its findings are credentials, which the baseline takes only when told to.
    finds_secrets: bool = False
    takes_exceptions: bool = True
    # `fix` has a mend for some of its findings.
    fixable: bool = False
