"""broken-link and stale-reference: memory that sends the agent to something that is not there."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from memcheck.markdown.links import target_path
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Change, Context, Finding
from memcheck.snapshot.base import folders_above, is_under, join
from memcheck.snapshot.ignored import may_exist_untracked
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.layout import WORKSPACE_FOLDERS, is_markdown
from memcheck.store.reach import Names
from memcheck.store.references import Reference, references
from memcheck.store.roles import MEMORY_ROLES, is_archived
from memcheck.store.tree import Tree

if TYPE_CHECKING:
    from memcheck.git.history import RepoFacts
    from memcheck.stale.past import Past
    from memcheck.stale.paths import Citation

_SHOWS_THE_FORM = (
    r"(?i)\b(?:e\.g|i\.e|examples?|format|template)\b|例如|比如|示例|格式|模板|YYYY|[<{*]\w*[>}]"
)

LEADS_NOWHERE = Phrase(
    'This link leads to "{target}", and there is no such memory.',
    "这个链接指向“{target}”，但没有这条记忆。",
)
MEND_LINK = Phrase(
    "Correct the link or remove it. If that memory was renamed, `memcheck fix` follows it.",
    "请改正或删除这个链接。如果那条记忆改了名，`memcheck fix` 会跟着改。",
)
REMOVED = Phrase(
    'This memory cites "{text}", which has been removed.', "这条记忆提到“{text}”，但它已被删除。"
)
RENAMED = Phrase(
    'This memory cites "{text}", which is now "{new}".',
    "这条记忆提到“{text}”，但它已改为“{new}”。",
)
UNDECLARED = Phrase(
    'This memory cites "{text}", which the code declared when this line was written, and no '
    "longer has.",
    "这条记忆提到“{text}”。写下这一行时代码里还有它，现在已经没有了。",
)
UPDATE = Phrase(
    "Say how things are now, or say beside it that it is gone.",
    "请改写成现在的情况，或在旁边注明它已不存在。",
)
FOLLOW = Phrase(
    "Write the new path, or run `memcheck fix`.", "请写上新的路径，或运行 `memcheck fix`。"
)


def broken_link(store: Store, context: Context) -> Iterator[Finding]:
    tree, focus = context.tree, context.focus
    earlier = tree.earlier or tree
    # A change breaks the links in other files only by taking a memory away.
    has_lost = any(path not in tree.roles and path in earlier.roles for path in focus or ())
    paths = [
        path
        for path in (store.files if focus is None or has_lost else sorted(focus))
        if store.files.get(path) in MEMORY_ROLES and not is_archived(store.inner(path))
    ]
    old_store = next((it for it in earlier.stores if it.root == store.root), None)
    names = Names(tree, store)
    old_names = Names(earlier, old_store) if has_lost and old_store else None

    def is_broken(reference: Reference, document: Document) -> bool:
        if reference.form == "wiki":  # One to a topic not yet written is a habit, and no fault.
            name = reference.link.target
            return bool(
                old_names and old_names.topics_called(name) and not names.topics_called(name)
            )
        is_judged = earlier.roles.get(reference.path) in MEMORY_ROLES or (
            (focus is None or document.path in focus)
            and _names_a_memory(reference, document, store)
        )
        return is_judged and _is_missing(reference, document, tree)

    for document in tree.documents(paths):
        for reference in references(document, store):
            if is_broken(reference, document):
                link = reference.link
                message = LEADS_NOWHERE(target=Excerpt(link.target, 100))
                at = Finding(document.path, link.line, message, MEND_LINK, link.start + 1)
                yield at._replace(keys=(link.target,), survives_move=True)


def _names_a_memory(reference: Reference, document: Document, store: Store) -> bool:
    path = reference.path
    if not (is_markdown(path) and is_under(path, store.root)):
        return False
    if re.search(_SHOWS_THE_FORM, document.lines[reference.link.line - 1]):
        return False
    inner = store.inner(path)
    if reference.form == "signed":  # Serena keeps these in the home folder.
        return not inner.startswith("global/")
    is_own_folder = store.kind != "workspace" and (bool(store.root) or "/" not in inner)
    return is_own_folder or inner.partition("/")[0] in WORKSPACE_FOLDERS


def _is_missing(reference: Reference, document: Document, tree: Tree) -> bool:
    """Return whether there is no such file, even from a folder above, as an agent would try."""
    paths = [reference.path]
    if reference.form == "link" and reference.path not in tree.snapshot.files:
        sources = (join(folder, "page") for folder in folders_above(document.path))
        paths += filter(None, (target_path(it, reference.link.target) for it in sources))
    return not any(tree.find(path) or may_exist_untracked(tree.snapshot, path) for path in paths)


def newly_stale(change: Change, context: Context) -> Iterator[Finding]:
    """Report what memory cites and this change removes. `long_stale` looks further back."""
    tree, first = context.tree, change.parents[0]
    removed = [
        path
        for path in context.focus or ()
        if path not in tree.snapshot.files
        and all(path in parent.snapshot.files for parent in change.parents)
    ]
    if not (removed and tree.stores):
        return
    from memcheck.stale.paths import GonePaths

    gone = GonePaths(removed, tree.snapshot.files)
    renames = {old: new for new, old in change.renames.items()}
    for store in tree.stores:
        for cited in gone.cited_in(tree, store):
            if cited.is_link and first.roles.get(cited.was) in MEMORY_ROLES:
                continue  # `broken-link` and `index-link` have those.
            # A line that comes with the removal was written in the knowledge of it.
            path = change.renames.get(cited.document.path, cited.document.path)
            line = cited.document.lines[cited.line - 1]
            if path in first.snapshot.files and line in first.document(path).lines:
                yield _stale(cited, gone.moved_to(cited.was, renames))


def long_stale(store: Store, context: Context) -> Iterator[Finding]:
    """Report what earlier commits made stale, if the run asks for that: it reads the history."""
    repo, wanted = context.options.repo, context.options.looks_back_for
    if not wanted or context.focus is not None or not (past := _past(context.tree, repo)):
        return
    for cited in past.paths(store):
        if not (cited.is_link and is_markdown(cited.was) and is_under(cited.was, store.root)):
            yield _stale(cited, past.moved_to(cited.was))
    for cited in past.names(store) if "names" in wanted else ():
        yield _stale(cited, None)._replace(message=UNDECLARED(text=Excerpt(cited.text, 100)))


@lru_cache(maxsize=1)  # A tree's stores all ask git the same questions.
def _past(tree: Tree, repo: "RepoFacts | None") -> "Past | None":
    if not repo or not (history := repo.history(None)):
        return None
    from memcheck.stale.past import Past

    return Past(tree, history, repo.files_on_disk())


def _stale(cited: "Citation", new: str | None) -> Finding:
    text = Excerpt(cited.text, 100)
    message = RENAMED(text=text, new=Excerpt(new, 100)) if new else REMOVED(text=text)
    # In a drawing of the folders, a name's place says where it is, and no edit of it would do.
    is_drawn = re.search("[├└│]", cited.document.lines[cited.line - 1])
    # A bare name may be that of some other program's file.
    is_sure = cited.text == cited.was or "/" in cited.text or cited.is_link
    edit = (cited.text, cited.spelling(new)) if new and is_sure and not is_drawn else None
    return Finding(
        cited.document.path,
        cited.line,
        message,
        FOLLOW if edit else UPDATE,
        cited.column,
        keys=(cited.text,),
        edit=edit,
    )
