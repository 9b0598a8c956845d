"""From sorted statements to a draft that passes the gate."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from hashlib import sha256

from memcheck.dream.blocks import DreamFile
from memcheck.dream.merge import Merge, line_of
from memcheck.dream.notes import Workspace
from memcheck.dream.statements import Statement
from memcheck.gate.admit import admit_by_blame
from memcheck.gate.draft import Draft
from memcheck.host_paths.openclaw import host_caps
from memcheck.markdown.blocks import without_marker
from memcheck.phrase import Language
from memcheck.similarity.index import TextIndex
from memcheck.store.budgets import Caps, index_budget, measure
from memcheck.store.dream_items import parse_item
from memcheck.store.roles import Role
from memcheck.text.chinese import has_han
from memcheck.text.tokens import fold, words

# The rest of the budget is left for what the agent writes before the next run.
FILL = 0.9
# These are about the file or its older text, and the user should see them.
_NO_FAULT_OF_THE_ITEM = ("contradiction", "host-truncation", "size-upgrade")


def mark(found: Statement) -> str:
    """Return the hash by which the record of runs remembers a statement."""
    return sha256(f"{found.day} {words(found.text)}".encode()).hexdigest()[:16]


def consolidate(
    draft: Draft,
    workspace: Workspace,
    found: Sequence[Statement],
    handled: Collection[str],
    check_time: Callable[[], None],
) -> Merge:
    """Merge statements into the draft. Items that the gate faults are dropped, and it is redone."""
    paths = workspace.index_path, workspace.archive_path
    texts = [draft.text(path) for path in paths]
    earlier = DreamFile(paths[0], texts[0])
    elsewhere = _said_elsewhere(workspace, earlier)
    fits = _room(workspace, earlier)
    language = workspace.policy.language or _language_of(found)
    # With no block left, the user has started afresh.
    handled = handled if earlier.blocks else ()
    merges: list[Merge] = []

    def attempt(refused: Mapping[Statement, str]) -> dict[Statement, str]:
        check_time()
        merge = Merge(DreamFile(paths[0], texts[0]), DreamFile(paths[1], texts[1]), language)
        judged = [each._replace(reason="gate") if each in refused else each for each in found]
        merge.take(judged, elsewhere, lambda each: mark(each) in handled)
        merge.overflow(fits, workspace.inner(paths[1]), earlier)
        for page, text in zip((merge.index, merge.archive), texts, strict=True):
            if page.text != text:
                draft.write(page.path, page.text)
        merges.append(merge)
        return _faulty(draft, merge)

    refused = admit_by_blame(draft, attempt)
    merge = merges[-1]
    merge.dispositions = [
        disposition._replace(
            detail=refused.get(disposition.statement._replace(reason=""), disposition.detail)
        )
        for disposition in merge.dispositions
    ]
    return merge


def _faulty(draft: Draft, merge: Merge) -> dict[Statement, str]:
    """Return the new statements that the gate reports, each with the rule's id."""
    kept = [
        disposition.statement for disposition in merge.dispositions if disposition.outcome == "kept"
    ]
    new = {line_of(each): each for each in kept}
    new |= {line.replace("[ ]", "[x]", 1): each for line, each in new.items()}
    lines = {page.path: page.text.split("\n") for page in (merge.index, merge.archive)}
    faulty = {}
    for finding in draft.judge().findings if kept else ():
        places = [(finding.path, finding.line), *finding.related]
        said = [lines[path][line - 1] for path, line in places if path in lines]
        is_advice = finding.severity == "warning" and finding.rule in _NO_FAULT_OF_THE_ITEM
        if is_advice and not _differ_only_in_source(said):
            continue
        if culprit := next((new[line] for line in said if line in new), None):
            faulty[culprit] = finding.rule
    return faulty


def _differ_only_in_source(lines: Sequence[str]) -> bool:
    """Return whether two items have the same text, so that only their notes' dates differ."""
    texts = [item.text for line in lines if (item := parse_item("", line))]
    return len(set(texts)) < len(texts)


def _said_elsewhere(workspace: Workspace, index: DreamFile) -> TextIndex[str]:
    paths = workspace.store.paths(Role.TOPIC, Role.PROFILE, Role.INDEX)
    others = workspace.tree.documents(path for path in paths if path != index.path)
    known = TextIndex[str]()
    for path, text in [(index.path, index.own_text), *((it.path, it.body) for it in others)]:
        for line in text.split("\n"):
            known.add_prose(re.sub(r"^\W*(?:\[[ xX]\] )?", "", without_marker(line)), path)
    return known


def _room(workspace: Workspace, index: DreamFile) -> Callable[[str], bool]:
    """Return a test of whether a MEMORY.md fits its host, and the policy if it ever could."""
    limits = workspace.policy.limits
    of_policy = limits.caps
    caps = Caps(*map(min, of_policy, host_caps(workspace.folder, of_policy)))
    budget = index_budget(workspace.tree, workspace.store, caps)
    budget = budget._replace(units=int(budget.units * FILL))
    is_long_anyway = index.own_text.rstrip().count("\n") >= limits.file_lines * FILL

    def fits(text: str) -> bool:
        is_short = is_long_anyway or text.rstrip().count("\n") < limits.file_lines * FILL
        return is_short and not measure(text, budget).lost

    return fits


def _language_of(found: Sequence[Statement]) -> Language:
    """Return the language of the notes, in which the headings are written."""
    texts = [each.text for each in found if not each.reason]
    chinese = list(filter(has_han, texts))
    if 2 * len(chinese) <= len(texts):
        return "en"
    traditional = sum(any(has_han(c) and fold(c) != c for c in text) for text in chinese)
    return "zh-TW" if 2 * traditional > len(chinese) else "zh"
