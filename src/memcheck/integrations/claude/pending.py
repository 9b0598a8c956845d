"""Judging a Write or an Edit before the host makes it."""

import os
from collections.abc import Callable
from pathlib import Path

from memcheck.gate.draft import Draft
from memcheck.gate.verdict import Verdict
from memcheck.git.files import is_ignored
from memcheck.git.working_tree import working_tree
from memcheck.integrations.event import HostEvent, field
from memcheck.rules.base import Options
from memcheck.snapshot.base import join
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.layout import INDEX_NAME
from memcheck.store.locate import policy_folder
from memcheck.text.decode import decode

# From a file's text to its next text, or to None if the host will reject the call itself.
Rewrite = Callable[[str], str | None]

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def rewrite_of(tool: str, arguments: HostEvent) -> Rewrite:
    if tool == "Write":
        content = field(arguments, "content", str)
        return lambda text: content
    edits = field(arguments, "edits", list) if tool == "MultiEdit" else [arguments]

    def rewrite(text: str) -> str | None:
        for edit in edits:
            if (edited := _replaced(text, edit)) is None:
                return None
            text = edited
        return text

    return rewrite


def _replaced(text: str, edit: HostEvent) -> str | None:
    old = field(edit, "old_string", str).replace("\r\n", "\n")
    new = field(edit, "new_string", str).replace("\r\n", "\n")
    if not old:
        return None if text.strip() else new
    if old not in text:
        # A model often types straight quotes for curly ones, and a host may match them.
        start = text.translate(_STRAIGHT_QUOTES).find(old.translate(_STRAIGHT_QUOTES))
        if start < 0:
            return None
        old = text[start : start + len(old)]
    return text.replace(old, new, -1 if edit.get("replace_all") else 1)


def alone(file: Path) -> DiskSnapshot:
    """Return a snapshot of one file outside every store, without walking a whole home folder."""
    root = working_tree(file.parent) or policy_folder(file.parent) or file.parent
    root = root.parent if root.name.lower() == "handoffs" else root
    paths = [file.relative_to(root).as_posix()] if os.path.lexists(file) else []
    return DiskSnapshot(root, only=paths)


def judge_pending(
    disk: DiskSnapshot, file: Path, rewrite: Rewrite, *, hosted: bool
) -> Verdict | None:
    """Return the edit's errors that this one file decides, or None if the file is not memory.

    A `hosted` folder is a store even without an index: a topic is often written first.
    """
    if disk.repo and not hosted:
        disk = disk.asking("")  # As in a commit: a fixture or an example is not taken for memory.
    draft, path = Draft(disk), file.relative_to(disk.root).as_posix()
    if disk.repo and path not in disk.files and is_ignored(disk.repo, path):
        return None  # What git ignores is no part of a store that git keeps.
    if (text := rewrite(decode(draft.data(path) or b"").text)) is None:
        return None
    if hosted and draft.data(index := join(disk.within, INDEX_NAME)) is None:
        draft.write_bytes(index, b"")
    draft.write_bytes(path, text.encode(errors="replace"))
    if path not in draft.tree.roles:
        return None
    verdict = draft.judge(Options(files_alone=True))
    return verdict._replace(findings=verdict.errors).located(disk.root)
