"""Taking in what the remote has, and giving it what is pending."""

import random
import time

from memcheck.errors import MemcheckError
from memcheck.git import remote
from memcheck.git.porcelain import name_unborn_branch, remote_branches, set_upstream
from memcheck.git.remote import REMOTE, ReplyKind
from memcheck.install.git_hooks import is_ours
from memcheck.phrase import Phrase
from memcheck.shared.clone import DETACHED, Clone
from memcheck.shared.refused import writes_set_aside
from memcheck.shared.replay import make_pending, pending_commits, replay
from memcheck.shared.settings import record_sync

MAX_RETRIES = 30
# A remote that stands still is losing no race: it has a full disk or a stale lock.
_RETRIES_IN_VAIN = 3
# Short of the time for which another process waits for the clone's lock.
RETRY_SECONDS = 40
# Seconds. Soon longer than an attempt, so that agents take turns instead of spoiling each other's.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 8.0

OUT_OF_RETRIES = Phrase("other agents kept pushing first", "其他智能体总是抢先推送")


def pull(clone: Clone, *, tidy: bool = False) -> None:
    """Fetch, and put the pending writes on top. Offline, `clone.trouble` says why not."""
    if not clone.fetched:
        clone.remember(synced=_last_shared_commit(clone))
    reply = remote.fetch(clone.root, tidy=tidy)
    if reply.outcome is not ReplyKind.DONE:
        clone.trouble = reply.cause
        clone.pending = [commit.id for commit in pending_commits(clone, clone.synced)]
        return
    replay(clone, clone.repo.commit_id(clone.tracking_ref) or _follow_other_branch(clone))
    clone.fetched = True
    record_sync(clone)


def _last_shared_commit(clone: Clone) -> str | None:
    """Return the newest commit that the remote has too. Git itself may have pulled or pushed."""
    if clone.head is None or clone.head == clone.synced:
        return clone.head
    names = filter(None, (clone.synced, clone.tracking_ref))
    known = list(filter(None, map(clone.repo.commit_id, names)))
    return clone.repo.last_shared(clone.head, *known) if known else None


def _follow_other_branch(clone: Clone) -> str | None:
    """Follow the branch that the remote has in place of ours, and return its tip, if any."""
    names = list(remote_branches(clone.repo, REMOTE))
    if not names:
        return None
    if clone.head and not clone.repo.setting(f"branch.{clone.branch}.merge"):
        raise MemcheckError(DETACHED(root=clone.root))
    clone.upstream = next((name for name in ("main", "master") if name in names), names[0])
    if clone.head is None:
        name_unborn_branch(clone.repo, clone.upstream)
        clone.branch = clone.upstream
    set_upstream(clone.repo, clone.branch, REMOTE, clone.upstream)
    return clone.repo.commit_id(clone.tracking_ref)


def deliver(clone: Clone) -> None:
    """Push what is pending, after a `pull`. What is left stays pending, for `clone.trouble`."""
    deadline = time.monotonic() + RETRY_SECONDS
    retries, in_vain, singly = 0, 0, False
    while clone.pending and clone.trouble is None:
        count = 1 if singly else len(clone.pending)
        commit = clone.pending[count - 1]
        reply = remote.push(clone.root, commit, clone.upstream, run_hook=_has_other_hook(clone))
        if reply.outcome is ReplyKind.DONE:
            clone.remember(synced=commit)
            del clone.pending[:count]
        elif reply.outcome is ReplyKind.FAILED or (
            reply.outcome is ReplyKind.BEHIND and in_vain == _RETRIES_IN_VAIN
        ):
            clone.trouble = reply.cause
        elif reply.outcome is ReplyKind.REFUSED and count > 1:
            singly = True  # to find the write that is to blame
        elif reply.outcome is ReplyKind.REFUSED:
            replay(clone, clone.synced, {commit: reply.cause})
        elif retries < MAX_RETRIES and time.monotonic() < deadline:
            time.sleep(random.uniform(0, min(_FIRST_PAUSE * 3**retries, _LONGEST_PAUSE)))
            retries, tip = retries + 1, clone.synced
            pull(clone)
            in_vain = in_vain + 1 if clone.synced == tip else 0
        else:
            clone.trouble = OUT_OF_RETRIES


def _has_other_hook(clone: Clone) -> bool:
    """Return whether there is a pre-push hook but ours, which would only repeat the gate."""
    hooks = clone.repo.git_path("hooks").glob("pre-push*")
    return not all(is_ours(file) for file in hooks if file.suffix != ".sample")


def retry_set_aside(clone: Clone) -> None:
    """Make the refused writes pending again. Those that the policy still refuses go back."""
    for file, write in list(writes_set_aside(clone)):
        seen = file.stat().st_ino
        make_pending(clone, write)
        if file.stat().st_ino == seen:  # else it has just been set aside anew
            file.unlink()
