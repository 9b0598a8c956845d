"""Running every fixer, and backing out of any fix that does harm or no good."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from memcheck.fix.context import Fix, FixContext
from memcheck.fix.duplicates import drop_repeats, merge_topics
from memcheck.fix.frontmatter import add_fields, quote_text
from memcheck.fix.links import follow_renames, repair_links
from memcheck.fix.orphans import point_to_orphans
from memcheck.fix.pointers import shorten_pointers
from memcheck.fix.redaction import redact_leaks
from memcheck.fix.split import split_indexes
from memcheck.gate.change import Proposal
from memcheck.gate.draft import Draft
from memcheck.gate.options import on_disk
from memcheck.gate.tracked import in_good_standing
from memcheck.rules.base import Finding, Options
from memcheck.snapshot.base import is_under
from memcheck.snapshot.disk import DiskSnapshot

Fixer = Callable[[FixContext], Iterator[Fix]]
Made = list[tuple[Fixer, Fix]]

# Each builds on those before it: a renamed file is no orphan, and short lines may need no split.
FIXERS: tuple[Fixer, ...] = (
    quote_text,
    repair_links,
    follow_renames,
    add_fields,
    merge_topics,
    drop_repeats,
    shorten_pointers,
    point_to_orphans,
    split_indexes,
)
_SAME_FAULT = {"host-truncation": "size-upgrade"}
_MOST_ROUNDS = 5
_MOST_TRIES = 12


def plan_fixes(
    base: DiskSnapshot,
    staged: Proposal | None = None,
    *,
    redact: bool = False,
    anyway: bool = False,
) -> tuple[Draft, list[Fix]]:
    """Return a draft that adds no finding, not even a warning, and the fixes in it.

    With `staged`, it mends only what that commit makes wrong. Unless `anyway`, it leaves alone the
    files that OpenClaw would distrust for an edit of ours.
    """
    options = on_disk(Options(), base)
    fixers = (redact_leaks, *FIXERS) if redact else FIXERS
    draft, fixes = Draft(base, staged), []
    # A split moves pointers that the commit has nothing to do with, so it must be called for.
    if staged and "error" not in map(draft.policy.levels.get, ("size-upgrade", "host-truncation")):
        fixers = fixers[:-1]
    held = set() if anyway else in_good_standing(base.root, draft.source.files)
    # A fix that did harm may be safe after the others. A second run must find nothing to do.
    for _ in range(_MOST_ROUNDS):
        avoided: dict[Fixer, set[str]] = defaultdict(held.copy)
        draft, made = _harmless(draft, fixers, options, avoided)
        fixes += [fix for _, fix in made]
        if not made or all(paths == held for paths in avoided.values()):
            break
    return draft, fixes


def _harmless(
    start: Draft, fixers: Sequence[Fixer], options: Options, avoided: Mapping[Fixer, set[str]]
) -> tuple[Draft, Made]:
    before = None
    for _ in range(_MOST_TRIES):
        draft = Draft(start.base, start.staged)
        draft.edits.update(start.edits)
        if not (made := _fix_all(draft, fixers, options, avoided)):
            break
        before = before or _findings(start, options)
        # A change is not blamed for a fault that it uncovers, but the next `check` would show it.
        after = _findings(draft, options)
        harm = [*draft.judge(options).findings, *_more(before, after)]
        if not (blamed := [*_blamed(harm, made)] or [*_futile(before, after, made)]):
            return draft, made
        for fixer, path in blamed:
            avoided[fixer].add(path)
    return start, []


def _findings(draft: Draft, options: Options) -> Sequence[Finding]:
    return draft.judge_result(options, draft.policy._replace(baseline=())).findings


def _more(before: Sequence[Finding], after: Sequence[Finding]) -> list[Finding]:
    """Return the findings that their files have more of, and that did not just move there."""
    old, new = (Counter((found.rule, found.path) for found in side) for side in (before, after))
    moved = {found.fingerprint for found in before if found.survives_move}
    more = new - old
    return [
        found for found in after if more[found.rule, found.path] and found.fingerprint not in moved
    ]


def _futile(
    before: Sequence[Finding], after: Sequence[Finding], made: Made
) -> Iterator[tuple[Fixer, str]]:
    """Yield each fixer with a file in which it mended none of its rule's findings."""
    old, new = (
        Counter((_SAME_FAULT.get(found.rule, found.rule), found.path) for found in side)
        for side in (before, after)
    )
    for fixer, fix in made:
        if 0 < old[fix.rule, fix.path] <= new[fix.rule, fix.path]:
            yield fixer, fix.path


def _fix_all(
    draft: Draft, fixers: Sequence[Fixer], options: Options, avoided: Mapping[Fixer, set[str]]
) -> Made:
    """Run the fixers until nothing is left, since one fix can make another possible."""
    base = draft.base
    not_asked = {path for path in base.files if not is_under(path, base.asked)}
    made: Made = []
    for _ in range(_MOST_ROUNDS):
        before = len(made)
        for fixer in fixers:
            context = FixContext(draft, options, avoided[fixer], not_asked)
            made += [(fixer, fix) for fix in fixer(context)]
            context.finish()
        if len(made) == before:
            break
    return made


def _blamed(harm: Sequence[Finding], made: Made) -> Iterator[tuple[Fixer, str]]:
    """Yield, for each new finding, the last fixer that touched one of its files, and the file."""
    last = {path: (fixer, fix) for fixer, fix in made for path in (fix.path, *fix.also)}
    for finding in harm:
        paths = [
            path
            for path in (finding.path, *(place.path for place in finding.related))
            if path in last
        ]
        fixer, fix = last[paths[0]] if paths else made[-1]
        if fixer is split_indexes and paths and paths[0] != fix.path:
            paths = []
        yield fixer, paths[0] if paths else fix.path
