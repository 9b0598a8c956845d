"""The stores that a session watches, each against a record of its private history."""

import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from memcheck.gate import private_history
from memcheck.gate.verdict import Verdict
from memcheck.git.files import is_ignored, uncommitted
from memcheck.git.log import commits_named, reflog
from memcheck.git.repo import Repo
from memcheck.integrations import signs
from memcheck.integrations.event import Speaker
from memcheck.integrations.stamps import Stamps, hashed
from memcheck.leaks.leak import MARKER
from memcheck.loss.trailer import allows_loss
from memcheck.rules.base import Finding, Options
from memcheck.snapshot.base import link_target
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.state import JsonFile
from memcheck.store.locate import locate
from memcheck.text.decode import decode

WATCH_FORMAT = 1
_KEPT_SECONDS = 30 * 24 * 3600
_MOVES_READ = 200


class Watch(NamedTuple):
    """A watched store. The agent knows of all up to `record`, made with git at `head`.

    `edited` holds hashes of the paths that its tools have written since. `worktree` is the linked
    working tree that the store is in, if any.
    """

    folder: str
    record: int
    head: str
    edited: list[str]
    worktree: str = ""


class HostSession:
    """A session's watches: a file for each store, so that hooks side by side need no lock."""

    def __init__(self, host: str, name: str) -> None:
        self.host = host
        self.stamps = Stamps(host, name)
        self._folder = self.stamps.folder

    def review_all(
        self, speaker: Speaker, settles: Callable[[Verdict], bool] = lambda verdict: True
    ) -> list[Verdict]:
        """Return what has gone wrong in each store. A verdict that `settles` is not given again."""
        verdicts = []
        for watch in filter(None, map(_read, sorted(self._folder.glob("*.json")))):
            with speaker.noting_faults():
                if watch.worktree and not Path(watch.worktree, ".git").exists():
                    self._file(watch.folder).unlink(missing_ok=True)  # Hosts remove their own.
                    self.stamps.drop(watch.folder)
                else:
                    verdicts.append(self._review(watch, settles))
        return verdicts

    def watch(self, disk: DiskSnapshot, *, edited: Iterable[Path] = (), author: str = "") -> None:
        """Save the store as it is now, and keep an eye on it from here if none was kept before."""
        number = self._record(disk, author)
        folder = str(disk.root / disk.within)
        known = _read(self._file(folder))
        worktree = str(disk.root) if (disk.root / ".git").is_file() else ""
        watch = known or Watch(folder, number, _head(disk), [], worktree)
        marks = (hashed(file.relative_to(disk.root).as_posix()) for file in edited)
        if (watch := watch._replace(edited=sorted({*watch.edited, *marks}))) != known:
            self._save(watch)

    def save_after_edit(self, file: Path, cwd: Path) -> None:
        """Record an edited store at once: the next command may be an `rm`."""
        if store := signs.store_around(str(file), str(cwd)):
            disk = locate(Path(store), must_exist=False)
            # Without a history, the file was no memory.
            if private_history.history_path(disk.root / disk.within).exists():
                self.watch(disk, author=self.host)

    def _record(self, disk: DiskSnapshot, author: str) -> int:
        number = private_history.record(disk, author)
        self.stamps.take(str(disk.root / disk.within), private_history.folders_of(disk))
        return number

    def _review(self, watch: Watch, settles: Callable[[Verdict], bool]) -> Verdict:
        disk = locate(Path(watch.folder), must_exist=False)
        number = self._record(disk, self.host)
        verdict = Verdict()
        if number > watch.record:
            now = datetime.now().astimezone()
            verdict = private_history.judge_since(disk, watch.record, Options(now=now))
            verdict = without_old_leaks(verdict, disk, watch.record)
            if disk.repo and verdict.findings:
                verdict = _own_work(disk, disk.repo, watch, verdict)
        settled = watch._replace(record=number, head=_head(disk), edited=[])
        if settles(verdict) and settled != watch:
            self._save(settled)
        return verdict.located(disk.root)

    def forget_old_sessions(self) -> None:
        for folder in self._folder.parent.glob("*"):
            with suppress(OSError):
                if folder != self._folder and time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                    shutil.rmtree(folder)

    def _file(self, folder: str) -> Path:
        return self._folder / f"{hashed(folder)}.json"

    def _save(self, watch: Watch) -> None:
        JsonFile(self._file(watch.folder), WATCH_FORMAT).write(watch._asdict(), durable=False)


def _read(file: Path) -> Watch | None:
    def build(row: dict[str, Any]) -> Watch:
        place = str(row["folder"]), int(row["record"]), row["head"]
        return Watch(*place, list(row["edited"]), str(row.get("worktree", "")))

    return JsonFile(file, WATCH_FORMAT).read(build)


def _own_work(disk: DiskSnapshot, repo: Repo, watch: Watch, verdict: Verdict) -> Verdict:
    """Return what the agent answers for, unlike what a checkout, a pull or a stash did."""
    named = {found.path for found in verdict.findings}
    named |= {place.path for found in verdict.findings for place in found.related}
    own = {*uncommitted(repo), *_committed_here(repo, watch.head)}
    own |= {path for path in named - disk.files.keys() if is_ignored(repo, path)}
    changes = private_history.changes_since(disk, repo, watch.record)
    lost = [*changes.never_committed(verdict.policy.redactor), *changes.not_moved(own)]
    edited = [path for path in named if path in own or hashed(path) in watch.edited]
    others = verdict if watch.head == _head(disk) else verdict.under(edited)
    return verdict._replace(
        findings=[
            *(found for found in verdict.under(lost).findings if found.rule == "entry-loss"),
            *(found for found in others.findings if found.rule != "entry-loss"),
        ]
    )


def _committed_here(repo: Repo, since: str) -> list[str]:
    """Return the paths of this branch's commits that were made here since `since`, by the reflog."""
    moves = takewhile(lambda move: move[0] != since, reflog(repo, _MOVES_READ))
    ids = [commit for commit, reason in moves if reason.startswith("commit")]
    made = commits_named(repo, [it for it in ids if repo.common_ancestor(it, "HEAD") == it])
    return [path for commit in made if not allows_loss(commit.message) for path in commit.changes]


def _head(disk: DiskSnapshot) -> str:
    return (disk.repo.head or "") if disk.repo else ""


def without_old_leaks(verdict: Verdict, disk: DiskSnapshot, record: int) -> Verdict:
    """Drop a file's leaks if each line that has one read the same, redacted, in that record."""
    leaking = {found.path for found in verdict.findings if _is_redacted_in_history(found)}
    if not leaking:
        return verdict
    then = private_history.snapshot_at(disk, record)
    gone = then.files.keys() - disk.files.keys()

    def is_old(path: str) -> bool:
        data = verdict.policy.redactor.cleaned_file(disk.read(link_target(disk, path)))
        now = _marked_lines([data])
        sources = [path] if path in then.files else gone  # A new file may be a renamed one.
        before = _marked_lines(then.read(link_target(then, source)) for source in sources)
        return bool(now) and now <= before

    old = set(filter(is_old, leaking))
    return verdict._replace(
        findings=[f for f in verdict.findings if not (f.path in old and _is_redacted_in_history(f))]
    )


def _is_redacted_in_history(found: Finding) -> bool:
    return found.rule == "secret" or (found.rule == "pii" and not found.warning_only)


def _marked_lines(contents: Iterable[bytes]) -> Counter[str]:
    lines = (line for data in contents for line in decode(data).text.split("\n"))
    return Counter(line.strip() for line in lines if MARKER in line)
