"""Carrying a plan out: in the store, and then in each file that memcheck keeps about it."""

import shutil

from memcheck.dream.notes import Workspace
from memcheck.dream.runs import erase_from_runs
from memcheck.errors import MemcheckError
from memcheck.extract.inbox import inboxes_under
from memcheck.forget.plan import Plan
from memcheck.gate.draft import Draft
from memcheck.gate.forgotten import mark_forgotten
from memcheck.gate.history_file import opened
from memcheck.gate.options import without as without_rules
from memcheck.gate.private_history import history_path
from memcheck.gate.verdict import Verdict
from memcheck.gate.writer import apply_or_offer, editing, locked, rehearse
from memcheck.history.timeline import Timeline
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.similarity.vector_cache import discard_vectors
from memcheck.snapshot.base import join
from memcheck.snapshot.overlay import Overlay
from memcheck.state import cache_folder
from memcheck.store.document import Document
from memcheck.store.locate import locate
from memcheck.store.parts import parts_of
from memcheck.store.removal import without
from memcheck.store.replaced import without_links
from memcheck.store.roles import Role, is_archived
from memcheck.text.decode import decode, reencode

_BUT_FOR_LOSS = without_rules(Options(), ["entry-loss"])

CHANGED = Phrase(
    "{path} has changed since the preview. Nothing was forgotten; run this again.",
    "{path} 在预览之后有了改动。没有忘记任何内容，请重新运行。",
)


def erase(timeline: Timeline, plan: Plan, *, anyway: bool) -> tuple[Verdict, Draft]:
    """Forget, and return the gate's warnings and the edits that are left to OpenClaw's agent.

    The store comes last, so that after a kill the entry can still be named, and forgotten again.
    """
    with editing(timeline.disk) as draft:
        for path in {entry.path for entry in plan.removed}:
            if draft.text(path) != timeline.tree.document(path).text:
                raise MemcheckError(CHANGED(path=path))
        draft.remove(plan.removed)
        for path in filter(is_archived, list(draft.tree.roles)) if plan.topics else ():
            if (text := without_links(draft.tree.document(path), plan.topics)) != draft.text(path):
                draft.write(path, text)
        rehearse(draft, _BUT_FOR_LOSS)
        mark_forgotten(draft.base, plan.root, plan.forgotten.marks)
        _erase_copies(timeline, plan)
        outcome = apply_or_offer(draft, _BUT_FOR_LOSS, anyway=anyway)
        _erase_copies(timeline, plan)  # Writing has made a record, and filled caches.
    return outcome


def _erase_copies(timeline: Timeline, plan: Plan) -> None:
    disk, folder = timeline.disk, timeline.disk.root / plan.root
    for inbox in inboxes_under(folder):
        with locked(inbox.snapshot):
            inbox.again().settle({lead.id for lead in plan.leads})
    for above in (folder, *folder.parents):  # Outside git, each has been a root to some command.
        shutil.rmtree(cache_folder(above, disk.repo.git_dir if disk.repo else None), True)
    discard_vectors()
    if plan.store:
        items = {f"- {entry.text}" for entry in plan.removed}
        for snapshot in {it.state_folder: it for it in (disk, locate(folder))}.values():
            root = "/".join(folder.relative_to(snapshot.root).parts)
            workspace = Workspace(
                snapshot, timeline.policy, timeline.tree, plan.store._replace(root=root)
            )
            erase_from_runs(workspace, lambda line: line in items or plan.forgotten.holds(line))
    if history_path(folder).exists():
        with opened(history_path(folder), to_erase=True) as file:
            file.rewrite(lambda name, data: _kept(timeline, plan, join(plan.root, name), data))


def _kept(timeline: Timeline, plan: Plan, path: str, data: bytes) -> bytes | None:
    """Return what the private history may keep of one version of a file."""
    role = timeline.roles.get(path, Role.NOTE)

    def parsed(text: str) -> Document:
        content = data if text == decode(data).text else reencode(data, text)
        return Document(Overlay(None, {path: content}), path, role)

    document = Document(Overlay(None, {path: data}), path, role)
    gone = {it.text for it in (plan.entry, *plan.removed, *plan.earlier) if it.path == path}
    found = [it for it in (*document.entries, *parts_of(document.entries)) if it.text in gone]
    if found and role is Role.TOPIC:
        return None
    document = parsed(without(document, found, plan.topics))
    return plan.forgotten.without(parsed(without_links(document, plan.topics)))
