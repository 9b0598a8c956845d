"""Judging an agent's edits before its host makes them."""

import os
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from memcheck.gate.draft import Draft
from memcheck.gate.options import only
from memcheck.gate.private_history import has_held
from memcheck.gate.verdict import Verdict, combined
from memcheck.git.files import is_ignored
from memcheck.git.working_tree import working_tree
from memcheck.integrations import signs
from memcheck.integrations.event import Speaker
from memcheck.integrations.watch import HostSession
from memcheck.phrase import Phrase
from memcheck.rules.base import Finding, Options
from memcheck.snapshot.base import join
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.layout import INDEX_NAME
from memcheck.store.locate import locate, policy_folder
from memcheck.store.roles import is_likeness

# Each file's next text, or None to delete it.
NextTexts = Mapping[Path, str | None]

REFUSED = Phrase(
    "memcheck refused this edit, and the file is unchanged. Correct it as below and try again.",
    "memcheck 拒绝了这次编辑，文件没有改动。请按下面的提示改正后重试。",
)
KEEP_IT = Phrase(
    "Add to the file, and keep what it says. To move or drop that much, first write it in its new "
    "place or in an archive/ folder. A pointer can go once its topic has.",
    "请在文件里追加，保留原有内容。如果要移走或删除这么多内容，请先把它写到新的位置，"
    "或写进 archive/ 文件夹。主题文件移走之后，才可以删除它的指针。",
)


def judge_pending(texts: NextTexts, cwd: Path, session: HostSession, speaker: Speaker) -> Verdict:
    """Return the errors that these files alone decide. If there are none, save their stores."""
    by_store: dict[str | Path, dict[Path, str | None]] = defaultdict(dict)
    for named, text in texts.items():
        file = Path(os.path.realpath(named))
        if store := signs.store_around(str(named), str(cwd)):
            by_store[store][file] = text
        elif signs.may_be_loose_memory(str(file)):
            by_store[file][file] = text
    verdicts = []
    for place, files in by_store.items():
        disk = _alone(place) if isinstance(place, Path) else locate(Path(place), must_exist=False)
        hosted = isinstance(place, str) and signs.is_host_folder(place, str(cwd))
        inner = disk.root.relative_to(cwd).parts if disk.root.is_relative_to(cwd) else ()
        if not hosted and is_likeness("/".join(inner), ""):
            continue  # A template or a fixture, in a project that git does not keep.
        if (verdict := _judged(disk, files, hosted=hosted)) is None:
            continue
        verdicts.append(verdict)
        if isinstance(place, str) and not verdict.findings:
            with speaker.noting_faults():
                session.watch(disk, edited=files)
    return combined(verdicts)


def _alone(file: Path) -> DiskSnapshot:
    """Return a snapshot of one file outside every store, without walking a whole home folder."""
    root = working_tree(file.parent) or policy_folder(file.parent) or file.parent
    root = root.parent if root.name.lower() == "handoffs" else root
    paths = [file.relative_to(root).as_posix()] if os.path.lexists(file) else []
    return DiskSnapshot(root, only=paths)


def _judged(disk: DiskSnapshot, files: NextTexts, *, hosted: bool) -> Verdict | None:
    """Return the errors of an edit in one store, or None if none of the files is memory.

    A `hosted` folder is a store even without an index: a topic is often written first.
    """
    if disk.repo and not hosted:
        disk = disk.asking("")  # As in a commit: a fixture or an example is not taken for memory.
    draft = Draft(disk)
    if hosted and draft.data(index := join(disk.within, INDEX_NAME)) is None:
        draft.write_bytes(index, b"")
    paths, put_back = [], []
    for file, text in files.items():
        path = file.relative_to(disk.root).as_posix()
        # What git ignores is no part of a store that git keeps.
        if not (disk.repo and path not in disk.files and is_ignored(disk.repo, path)):
            paths.append(path)
            draft.write_bytes(path, None if text is None else text.encode(errors="replace"))
            if text and path not in disk.files and has_held(disk, path, text):
                put_back.append(path)  # Its faults are old ones.
    if not any(path in draft.tree.roles or draft.data(path) is None for path in paths):
        return None
    verdict = draft.judge(Options(files_alone=True))
    errors = [found for found in verdict.errors if found.path not in put_back]
    return verdict._replace(findings=[*errors, *_losses(draft)]).located(disk.root)


def _losses(draft: Draft) -> list[Finding]:
    errors = draft.judge(only(Options(), ["entry-loss"])).errors
    return [found._replace(hint=KEEP_IT) for found in errors]
