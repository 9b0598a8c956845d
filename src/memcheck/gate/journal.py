"""Replacing several files so that a kill at any moment loses no text.

The journal names the files, their new contents go to a scratch folder beside each, the journal is
marked ready, and they are renamed into place. The next writer drops an edit that was not ready and
completes one that was.
"""

import errno
import hashlib
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase
from memcheck.state import JsonFile
from memcheck.text.printable import shown_path

JOURNAL_FORMAT = 1
SCRATCH = ".memcheck-tmp"

STALE = Phrase(
    "{path} changed while memcheck was working on it. Nothing was written; run this again.",
    "memcheck 处理期间 {path} 被改动了。没有写入任何内容，请重新运行。",
)
OVERTAKEN = Phrase(
    "{path} changed while memcheck was writing, so it stopped there. No text was lost, but some may "
    "stand twice; run this again.",
    "memcheck 写入期间 {path} 被改动了，因此中止。没有丢失文字，但可能有重复；请重新运行。",
)
UNFINISHED = Phrase(
    "{path} cannot be replaced: {cause}. Mend that; the next command that writes completes the edit.",
    "无法替换 {path}：{cause}。请先解决这个问题；下一个写入命令会完成这次编辑。",
)
DAMAGED = Phrase(
    "An earlier write to {root} was cut short and its journal was damaged, so it may be half done. "
    "No text was lost. Look it over with `memcheck check`, then run this again.",
    "之前对 {root} 的写入被中断，日志也已损坏，因此可能只完成了一部分，但没有丢失文字。"
    "请用 `memcheck check` 检查，再重新运行。",
)


class StaleError(MemcheckError):
    """The error for a file that changed between being read and being written."""


class Replacement(NamedTuple):
    """The digests of a file before and after, or "" where there is no file."""

    path: str
    was: str
    now: str


class Journal:
    """The journal of one root's edit in progress. Its user must hold the lock."""

    def __init__(self, root: Path, state_folder: Path) -> None:
        self._root = root
        self._file = JsonFile(state_folder / "journal.json", JOURNAL_FORMAT)

    def replace(self, edits: Mapping[str, tuple[bytes | None, bytes | None]]) -> None:
        """Turn each file from the first content into the second. None is no file."""

        def gain_first(path: str) -> tuple[bool, bool, int]:
            # Text that moves is in two places for a moment, never in none.
            old, new = edits[path]
            return old is not None, new is None, len(old or b"") - len(new or b"")

        steps = [
            Replacement(path, *map(_digest, edits[path])) for path in sorted(edits, key=gain_first)
        ]
        try:
            self._save(steps, ready=False)
            for folder in self._scratch_folders(steps):
                _make_scratch(folder)
            for number, step in enumerate(steps):
                self._prepare(number, step, edits[step.path][1])
            for step in steps:
                if _digest_on_disk(self._root / step.path) != step.was:
                    raise StaleError(STALE(path=shown_path(self._root / step.path)))
            self._save(steps, ready=True)
        except BaseException:
            self._clear(steps)
            raise
        try:
            overtaken = self._finish(steps)
        except KeyboardInterrupt:
            self._finish(steps)
            raise
        if overtaken:
            raise StaleError(OVERTAKEN(path=shown_path(overtaken)))

    def recover(self) -> None:
        """Complete or drop whatever a killed writer left."""
        if journal := self._file.read(self._parsed, self._set_aside):
            steps, ready = journal
            if ready:
                self._finish(steps)
            else:
                self._clear(steps)

    def _parsed(self, stored: dict[str, Any]) -> tuple[list[Replacement], bool]:
        steps = [Replacement(**step) for step in stored["steps"]]
        for step in steps:  # A path that leaves the root raises, and so counts as damage.
            (self._root / step.path).resolve().relative_to(self._root)
        return steps, stored["ready"]

    def _set_aside(self) -> None:
        self._file.path.replace(self._file.path.with_suffix(".damaged"))
        raise MemcheckError(DAMAGED(root=shown_path(self._root)))

    def _save(self, steps: Sequence[Replacement], *, ready: bool) -> None:
        self._file.write({"ready": ready, "steps": [step._asdict() for step in steps]})

    def _pending(self, number: int, step: Replacement) -> Path:
        return (self._root / step.path).with_name(SCRATCH) / f"{number}.tmp"

    def _prepare(self, number: int, step: Replacement, content: bytes | None) -> None:
        """Write the new content to scratch, so that a full or read-only disk stops us early."""
        path, pending = self._root / step.path, self._pending(number, step)
        try:
            if path.exists() and not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            if content is None:
                return
            with pending.open("xb") as file:
                _take_over_rights(path, pending)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            error.filename = shown_path(path)
            raise

    def _finish(self, steps: Sequence[Replacement]) -> Path | None:
        """Move files into place. Stop at one that someone else has edited, and return it."""
        overtaken = None
        for number, step in enumerate(steps):
            path, pending = self._root / step.path, self._pending(number, step)
            try:
                if (found := _digest_on_disk(path)) == step.now:
                    continue
                if found != step.was or (step.now and _digest_on_disk(pending) != step.now):
                    overtaken = path
                    break
                if step.now:
                    pending.replace(path)
                else:
                    path.unlink()
            except OSError as error:
                problem = UNFINISHED(path=shown_path(path), cause=error.strerror)
                raise MemcheckError(problem) from None
        self._clear(steps)
        return overtaken

    def _scratch_folders(self, steps: Sequence[Replacement]) -> set[Path]:
        return {self._pending(0, step).parent for step in steps}

    def _clear(self, steps: Sequence[Replacement]) -> None:
        for folder in self._scratch_folders(steps):
            with suppress(OSError):
                _remove_scratch(folder)
        self._file.path.unlink(missing_ok=True)


def _make_scratch(folder: Path) -> None:
    try:
        _remove_scratch(folder)
        folder.mkdir(parents=True)
        # So that `git add -A` never takes what is in it, even if we are killed.
        (folder / ".gitignore").write_bytes(b"*\n")
    except OSError as error:
        error.filename = shown_path(folder.parent)
        raise


def _remove_scratch(folder: Path) -> None:
    if folder.is_symlink():
        folder.unlink()
    elif folder.is_dir():
        for file in sorted(folder.iterdir(), reverse=True):  # the .gitignore last
            file.unlink()
        folder.rmdir()


def _take_over_rights(old: Path, new: Path) -> None:
    with suppress(OSError):
        found = old.stat()
        new.chmod(found.st_mode)
        if hasattr(os, "chown"):
            os.chown(new, found.st_uid, found.st_gid)


def _digest(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()


def _digest_on_disk(path: Path) -> str:
    try:
        return _digest(path.read_bytes())
    except FileNotFoundError:
        return ""
