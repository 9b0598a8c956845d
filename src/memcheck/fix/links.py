"""Following renamed files in links and citations, and pointing to orphans."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from memcheck.fix.context import Fix, FixContext, relinked
from memcheck.git.log import recent_renames
from memcheck.markdown.links import target_path
from memcheck.markdown.outline import heading
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Finding
from memcheck.snapshot.base import is_under, join
from memcheck.store.compose import pointer_line
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.layout import INDEX_NAME
from memcheck.store.reach import slug, unreached_topics
from memcheck.store.references import Reference, references
from memcheck.store.roles import MEMORY_ROLES

_HEADINGS = {
    "user": r"(?i)\W*(?:user|用户|用戶|使用者)",
    "feedback": r"(?i)\W*(?:feedback|反馈|反饋|回饋)",
    "project": r"(?i)\W*(?:project|项目|項目|專案)",
    "reference": r"(?i)\W*(?:reference|参考|參考)",
}

RELINKED = Phrase('Pointed "{old}" to {new}.', "把“{old}”改为指向 {new}。")
POINTED = Phrase("Added a pointer to it in {index}.", "在 {index} 中添加了指向它的指针。")


def repair_links(context: FixContext) -> Iterator[Fix]:
    whereabouts: dict[str, _Whereabouts] = {}
    for path, findings in context.faults("index-link", "broken-link").items():
        document, store = context.tree.document(path), context.store_of(path)
        if store.root not in whereabouts:
            whereabouts[store.root] = _Whereabouts(context, store)
        links = (link for pointer in document.pointers for link in pointer.links)
        pointers = (Reference(link, target_path(path, link.target) or "") for link in links)
        placed = {(it.link.line, it.link.start + 1): it for it in references(document, store)}
        placed |= {(it.link.line, it.link.start + 1): it for it in pointers}
        for finding in _right_to_left(findings):
            reference = placed[finding.line, finding.column]
            if found := whereabouts[store.root].of(reference):
                link, target = reference.link, reference.spelling(store, path, found)
                mended = relinked(
                    context.line(path, link.line), link.start, link.end, link.target, target
                )
                context.replace_line(path, link.line, mended)
                done = RELINKED(old=Excerpt(link.target), new=found)
                yield Fix(finding.rule, path, done, (found,))


def follow_renames(context: FixContext) -> Iterator[Fix]:
    for path, findings in context.faults("stale-reference").items():
        for finding in _right_to_left(findings):
            line, at = context.line(path, finding.line), finding.column - 1
            if finding.edit and line.startswith(finding.edit[0], at):
                old, new = finding.edit
                context.replace_line(path, finding.line, line[:at] + new + line[at + len(old) :])
                yield Fix(finding.rule, path, RELINKED(old=Excerpt(old), new=new))


def _right_to_left(findings: list[Finding]) -> list[Finding]:
    """Return findings in an order in which an edit moves none of those still to come."""
    return sorted(findings, key=lambda finding: (finding.line, -finding.column))


class _Whereabouts:
    """The finder of where a missing file went. It answers only if there is one candidate."""

    def __init__(self, context: FixContext, store: Store) -> None:
        self._tree, self._root = context.tree, store.root
        self._renames = _renames_in_git(context)
        self._by_name = defaultdict(set)
        for path in store.paths(*MEMORY_ROLES):
            self._by_name[slug(posixpath.basename(path))].add(path)
        self._orphans = defaultdict(set)
        for document in self._tree.documents(unreached_topics(self._tree, store)):
            kind, _, rest = slug(document.stem).partition("-")
            typed = document.frontmatter and document.frontmatter.type == kind
            for name in (document.subject, rest if typed else document.stem):
                self._orphans[slug(name)].add(document.path)

    def of(self, reference: Reference) -> str | None:
        link, path, _ = reference
        if other_case := self._tree.find(path):
            return other_case
        renamed, seen = path, set()
        while renamed in self._renames and renamed not in seen:
            seen.add(renamed)
            if (renamed := self._renames[renamed]) in self._tree.snapshot.files:
                return renamed
        if not is_under(path, self._root):
            return None  # a page of the repository is not the memory that shares its name
        name = slug(posixpath.basename(path))
        guesses = (
            self._by_name[name] | self._by_name[name + ".md"],
            self._orphans[name.removesuffix(".md")] | self._orphans[slug(link.title.strip("*_`"))],
        )
        return next((min(guess) for guess in guesses if len(guess) == 1), None)


def _renames_in_git(context: FixContext) -> dict[str, str]:
    """Return the renames of recent commits, and those not yet committed, by old path."""
    base = context.draft.base
    if base.repo is None or base.repo.head is None:
        return {}
    from memcheck.snapshot.git import GitSnapshot
    from memcheck.snapshot.renames import find_renames

    pending = find_renames(
        GitSnapshot(base.repo).at(base.repo.head), context.draft.source, context.tree.roles
    )
    return recent_renames(base.repo) | {old: new for new, old in pending.items()}


def point_to_orphans(context: FixContext) -> Iterator[Fix]:
    places: dict[str, dict[str, int]] = {}
    added: dict[tuple[str, int], list[str]] = defaultdict(list)
    for document, _ in context.faulty("index-orphan"):
        store = context.store_of(document.path)
        index = store.index_path or join(store.root, INDEX_NAME)
        if not context.may_edit(index) or (
            store.index_path and context.tree.document(index).problem
        ):
            continue
        if index not in places:
            places[index] = _sections(context.tree.document(index)) if store.index_path else {}
        pointer = _pointer(index, document, context.policy.limits.index_line_length)
        if line := places[index].get(_type(document)):
            added[index, line].append(pointer.rstrip("\n"))
        else:
            if (
                not context.ending(index)
                and store.index_path
                and not _ends_in_a_list(context, index)
            ):
                context.add_ending(index, "\n")
            context.add_ending(index, pointer)
        yield Fix("index-orphan", document.path, POINTED(index=index), (index,))
    for (index, line), pointers in added.items():
        context.replace_line(index, line, context.line(index, line), *pointers)


def _type(topic: Document) -> str:
    return topic.frontmatter.type if topic.frontmatter else ""


def _sections(index: Document) -> dict[str, int]:
    """Return, by type, the last pointer line under the heading that names it: "## Feedback"."""
    places: dict[str, int] = {}
    kind = ""
    pointers = {pointer.line for pointer in index.pointers}
    for number, line in enumerate(index.outline.prose, 1):
        if (found := heading(line)) and found[0] > 1:
            named = (name for name, words in _HEADINGS.items() if re.match(words, found[1]))
            kind = next(named, "")
        goes_on = places.get(kind) == number - 1 and line.strip() and line[0].isspace()
        if kind and (number in pointers or goes_on):
            places[kind] = number
    return places


def _ends_in_a_list(context: FixContext, path: str) -> bool:
    index = context.tree.document(path)
    ends_blank = not index.text.strip() or index.text.endswith("\n\n")
    return ends_blank or any(pointer.line == index.line_count for pointer in index.pointers[-1:])


def _pointer(index: str, topic: Document, limit: int) -> str:
    fields = topic.frontmatter
    name, description = (fields.text(key) if fields else "" for key in ("name", "description"))
    return pointer_line(index, topic.path, name or topic.stem, description, limit) + "\n"
