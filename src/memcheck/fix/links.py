"""Following renamed files in links and citations."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from memcheck.fix.context import Fix, FixContext, relinked
from memcheck.git.log import recent_renames
from memcheck.markdown.links import target_path
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Finding
from memcheck.snapshot.base import is_under
from memcheck.snapshot.renames import find_renames, followed
from memcheck.store.discovery import Store
from memcheck.store.reach import slug, unreached_topics
from memcheck.store.references import Reference, references
from memcheck.store.roles import MEMORY_ROLES

RELINKED = Phrase('Pointed "{old}" to {new}.', "把“{old}”改为指向 {new}。")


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
        if renamed := followed(path, self._renames.get, self._tree.snapshot.files):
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

    pending = find_renames(
        GitSnapshot(base.repo).at(base.repo.head), context.draft.source, context.tree.roles
    )
    return recent_renames(base.repo) | {old: new for new, old in pending.items()}
