"""From sorted statements to a draft that passes the gate."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from memcheck.dream.blocks import DreamFile
from memcheck.dream.merge import FILL_WITH_LASTING, Merge, line_of
from memcheck.dream.notes import Workspace
from memcheck.dream.statements import Statement
from memcheck.gate.admit import admit_by_blame
from memcheck.gate.draft import Draft
from memcheck.host_paths.openclaw import host_caps
from memcheck.markdown.blocks import without_marker
from memcheck.similarity.index import TextIndex
from memcheck.store.budgets import Caps, index_budget, measure
from memcheck.store.dream_items import parse_item
from memcheck.store.hosts import OWN_INDEX
from memcheck.store.layout import OWN_INDEX_NAME, OWN_INDEX_OPENING
from memcheck.store.roles import Role
from memcheck.text.chinese import language_of
from memcheck.text.digest import digest
from memcheck.text.tokens import words

# These are about the file or its older text, and the user should see them.
_NO_FAULT_OF_THE_ITEM = ("contradiction", "host-truncation", "size-upgrade")


def mark(found: Statement) -> str:
    """Return the hash by which the record of runs remembers a statement."""
    return digest(f"{found.day} {words(found.text)}", 16)


def consolidate(
    draft: Draft,
    workspace: Workspace,
    found: Sequence[Statement],
    handled: Collection[str],
    check_time: Callable[[], None],
) -> Merge:
    """Merge statements into the draft. Items that the gate faults are dropped, and it is redone."""
    index, archive = (_page(draft, path) for path in workspace.page_paths)
    elsewhere, fits = _said_elsewhere(workspace, index), _room(workspace, index)
    # Headings are written in the language of the notes.
    language = workspace.policy.language or language_of(*(it.text for it in found if not it.reason))
    # With no block left, the user has started afresh.
    indexes = (_page(draft, path) for path in workspace.store.first_indexes)
    handled = handled if any(page.blocks for page in indexes) else ()
    merges: list[Merge] = []

    def attempt(refused: Mapping[Statement, str]) -> dict[Statement, str]:
        check_time()
        merge = Merge(index, archive, language)
        judged = [each._replace(reason="gate") if each in refused else each for each in found]
        merge.take(judged, elsewhere, lambda each: mark(each) in handled)
        merge.overflow(fits, workspace.store.inner(archive.path))
        for _, page in merge.changes():
            draft.write(page.path, page.text)
        merges.append(merge)
        return _faulty(draft, merge)

    refused = admit_by_blame(draft, attempt)
    merge = merges[-1]
    for at, each in enumerate(merge.dispositions):
        if rule := refused.get(each.statement._replace(reason="")):
            merge.dispositions[at] = each._replace(detail=rule)
    return merge


def _page(draft: Draft, path: str) -> DreamFile:
    return DreamFile(path, draft.text(path) or (OWN_INDEX_OPENING if _is_ours(path) else ""))


def _is_ours(path: str) -> bool:
    return path.rpartition("/")[2] == OWN_INDEX_NAME


def _faulty(draft: Draft, merge: Merge) -> dict[Statement, str]:
    """Return the new statements that the gate reports, each with the rule's id."""
    new = {line_of(each.statement): each.statement for each in merge.with_outcome("kept")}
    new |= {line.replace("[ ]", "[x]", 1): each for line, each in new.items()}
    lines = {page.path: page.text.split("\n") for page in (merge.index, merge.archive)}
    faulty = {}
    for finding in draft.judge().findings if new else ():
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
            line = item.text if (item := parse_item("", line)) else line
            known.add_prose(re.sub(r"^\W*(?:\[[ xX]\] )?", "", without_marker(line)), path)
    return known


def _room(workspace: Workspace, index: DreamFile) -> Callable[[str, float], bool]:
    """Return a test of whether a MEMORY.md fits a share of its host's and the policy's limits."""
    limits = workspace.policy.limits
    caps = Caps(*map(min, limits.caps, host_caps(workspace.folder, limits.caps)))
    budget = (
        OWN_INDEX if _is_ours(index.path) else index_budget(workspace.tree, workspace.store, caps)
    )
    is_long_anyway = index.own_text.rstrip().count("\n") >= limits.file_lines * FILL_WITH_LASTING

    def fits(text: str, share: float) -> bool:
        is_short = is_long_anyway or text.rstrip().count("\n") < limits.file_lines * share
        return is_short and not measure(text, budget._replace(units=int(budget.units * share))).lost

    return fits
