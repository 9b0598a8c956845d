"""Taking hold of a clone: its lock, and the repair of whatever a killed or failed command left."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.writer import locked
from memcheck.git.files import differing_from
from memcheck.git.repo import Repo
from memcheck.git.writing import abort, hide_edits
from memcheck.host_paths.openclaw import shared_clone, shared_home
from memcheck.phrase import Phrase
from memcheck.shared.checkout import finish_move
from memcheck.shared.clone import CONFIG_NAME, Clone
from memcheck.shared.merge import Edit
from memcheck.shared.pages import CONFLICT_MARKER, Page, family_of
from memcheck.shared.refused import aside_folder, notice_unreported
from memcheck.shared.replay import make_pending
from memcheck.shared.settings import settle_config
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.state import save
from memcheck.store.shared import SHARED_NAMES
from memcheck.text.decode import decode

# A living git holds these for milliseconds.
STALE_LOCK_SECONDS = 5.0
_GIT_LOCKS = ("index.lock", "HEAD.lock", "packed-refs.lock", "config.lock", "refs/**/*.lock")
_UNFINISHED = {"rebase-merge": "rebase", "rebase-apply": "rebase", "MERGE_HEAD": "merge"}

NOT_INSTALLED = Phrase(
    "{path} is not a clone of shared memory. Run `memcheck shared install URL --agent-id ID`, or "
    "name the clone with --home.",
    "{path} 不是共享记忆的克隆。请运行 `memcheck shared install URL --agent-id ID`，"
    "或用 --home 指定克隆的位置。",
)
UNDID = Phrase(
    "A git {command} had stopped halfway in the clone. It was undone, and its entries are merged "
    "one by one instead. The files as they stood are in {path}.",
    "克隆中有一次中途停下的 git {command}。已将其撤销，改为逐条合并。当时的文件保存在 {path}。",
)


def places(home: Path | None) -> tuple[Path, Path]:
    """Return the clone and its config.json. `local_path` counts only if the default is no clone."""
    folder = (home or shared_home()).expanduser().absolute()
    return folder if home else shared_clone(), folder / CONFIG_NAME


@contextmanager
def opened(
    home: Path | None, workspace: Path, now: datetime, agent: str | None = None
) -> Iterator[Clone]:
    """Lock the clone, repair it and yield it. `agent` sets who that workspace's agent is."""
    root, config_file = places(home)
    repo = Repo.containing(root) if (root / ".git").exists() else None
    if repo is None or repo.root != root.resolve():
        raise MemcheckError(NOT_INSTALLED(path=root))
    with locked(DiskSnapshot(repo.root, repo, only=())):
        _clear_stale_locks(repo.git_dir)
        clone = Clone(repo, config_file, now, workspace)
        finish_move(clone)
        notice_unreported(clone)
        stranded = _undo_unfinished(clone)
        settle_config(clone, agent)
        if stranded:
            message = clone.subject(stranded[0].path, "找回合并中断时写入的条目")
            make_pending(clone, clone.signed(message, stranded))
        yield clone
        if clone.state.get("unreported"):
            clone.remember(unreported=[])


def _clear_stale_locks(git_dir: Path) -> None:
    for lock in [file for pattern in _GIT_LOCKS for file in git_dir.glob(pattern)]:
        with suppress(FileNotFoundError):
            first = lock.stat()
            deadline = time.monotonic() + STALE_LOCK_SECONDS - max(time.time() - first.st_mtime, 0)
            while lock.stat().st_mtime_ns == first.st_mtime_ns:
                if time.monotonic() >= deadline:
                    lock.unlink()
                time.sleep(0.05)


def _undo_unfinished(clone: Clone) -> list[Edit]:
    """Abort a stopped merge or rebase, and return the entries that only the files on disk have.

    The original scripts' pull stops on a conflict whenever two agents append to one file.
    """
    left = [
        command for sign, command in _UNFINISHED.items() if (clone.repo.git_dir / sign).exists()
    ]
    if not left:
        return []
    dirty = differing_from(clone.repo, "HEAD")
    paths = {*dirty, *filter(family_of, clone.snapshot(clone.head).files)} - {CONFIG_NAME}
    files = [file for path in sorted(paths) if (file := clone.root / path).is_file()]
    texts = {
        file.relative_to(clone.root).as_posix(): decode(file.read_bytes()).text
        for file in files
        if not file.is_symlink()
    }
    redactor = clone.redactor
    copies = aside_folder(clone) / f"{left[0]}-{time.time_ns()}"
    for path, text in texts.items():
        save(copies / path, redactor.without_secrets(text).encode())
    hide_edits(clone.repo, CONFIG_NAME, hidden=False)
    abort(clone.repo, left[0])
    clone.head = clone.repo.commit_id("HEAD")
    clone.notice(UNDID(command=left[0], path=copies))

    sides = (clone.pages(clone.head), clone.pages(clone.repo.commit_id(clone.tracking_ref)))
    known = {
        (family_of(path), block.key) for side in sides for path, block in side.blocks(*SHARED_NAMES)
    }
    return [
        Edit("entry", path, None, block.text)
        for path in filter(family_of, texts)
        for block in Page.parse(re.sub(CONFLICT_MARKER, "", texts[path])).blocks
        if (family_of(path), block.key) not in known
    ]
