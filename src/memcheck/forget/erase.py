"""Carrying a plan out: in the store, and then in each file that memcheck keeps about it."""

import shutil

from memcheck.dream.notes import Workspace
from memcheck.dream.runs import erase_from_runs
from memcheck.errors import MemcheckError
from memcheck.extract.inbox import inboxes_under
from memcheck.forget.plan import Plan, identity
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
from memcheck.store.removal import without
from memcheck.store.roles import Role
from memcheck.text.decode import reencode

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
        for entry in plan.removed:
            is_there = entry.path in draft.tree.roles
            if not is_there or entry not in draft.tree.document(entry.path).entries:
                raise MemcheckError(CHANGED(path=entry.path))
        draft.remove(plan.removed)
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
    document = Document(Overlay(None, {path: data}), path, role)
    gone = [plan.entry, *plan.removed, *plan.earlier]
    identities = set(map(identity, gone))
    found = [entry for entry in document.entries if identity(entry) in identities]
    if found and role is Role.TOPIC:
        return None
    text = without(document, found, {it.path for it in gone if it.kind == "topic"})
    if text != document.text:
        document = Document(Overlay(None, {path: reencode(data, text)}), path, role)
    return plan.forgotten.without(document)
