"""Pending edits to memory: the only form in which memcheck changes a store."""

import os
import posixpath
from collections.abc import Callable, Collection
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.change import Proposal, judge_change, judging_policy
from memcheck.gate.engine import judge_parsed, tree_of
from memcheck.gate.options import on_disk
from memcheck.gate.verdict import Verdict
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.rules.policy import Policy
from memcheck.snapshot.base import UnreadableError, link_target, read_optional
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.snapshot.overlay import Overlay
from memcheck.store.entries import Entry
from memcheck.store.layout import is_markdown
from memcheck.store.removal import without
from memcheck.store.roles import Role
from memcheck.store.tree import Tree
from memcheck.text.decode import decode, reencode
from memcheck.text.printable import command_line

CANNOT_EDIT = Phrase(
    "{path} cannot be edited: {cause}. Make it a plain file inside the store, then try again.",
    "无法编辑 {path}：{cause}。请把它改成记忆库中的普通文件，再重试。",
)
NOT_CHECKED_OUT = Phrase(
    "git has {path}, but the sparse checkout leaves it out. Nothing was written. Run `git "
    "sparse-checkout add {folder}`, then try again.",
    "git 中有 {path}，但稀疏检出没有包含它。没有写入任何内容。请运行 `git sparse-checkout add {folder}`，再重试。",
)
OUTSIDE = Phrase("it lies outside the store", "它不在记忆库中")
CANNOT_ENCODE = Phrase(
    "{path} is saved as {encoding}, which cannot hold the new text. Save it as UTF-8, then try "
    "again.",
    "{path} 的编码是 {encoding}，无法保存新的文字。请把它另存为 UTF-8，再重试。",
)


class Draft:
    """Edits over the disk, by path from its root. Nothing is written until `writer.apply`.

    With `staged`, they are over the commit being made, and `gate.staging` writes them.
    """

    def __init__(self, base: DiskSnapshot, staged: Proposal | None = None) -> None:
        self.base, self.staged = base, staged
        self.source = staged.after if staged else base
        self.policy = judging_policy(staged.parents[0] if staged else base, self.source)[0]
        self.edits: dict[str, bytes | None] = {}
        self._originals: dict[str, bytes | None] = {}
        self._tree: Tree | None = None

    @property
    def tree(self) -> Tree:
        """The stores as they would be. It is built anew after an edit, so edit in batches."""
        if self._tree is None:
            self._tree = tree_of(Overlay(self.source, self.edits), self.policy)
        return self._tree

    def original(self, path: str) -> bytes | None:
        """Return the file as it was read from the disk, or None if there was none."""
        if path not in self._originals:
            try:
                exists = path in self.source.files or os.path.lexists(self.base.root / path)
                self._originals[path] = read_optional(self.source, path) if exists else None
            except UnreadableError as error:
                raise MemcheckError(CANNOT_EDIT(path=path, cause=error.phrase)) from None
        return self._originals[path]

    def data(self, path: str) -> bytes | None:
        path = self._real(path)
        return self.edits[path] if path in self.edits else self.original(path)

    def text(self, path: str) -> str:
        """Return the file's text with the edits so far. A file that is not there is empty."""
        return decode(self.data(path) or b"").text

    def write(self, path: str, text: str) -> None:
        """Set a file's text, keeping its encoding, its line ends and the bytes of other lines."""
        current = self.data(self._to_replace(path)) or b""
        try:
            self.write_bytes(path, reencode(current, text))
        except UnicodeEncodeError:
            encoding = decode(current).encoding
            raise MemcheckError(CANNOT_ENCODE(path=path, encoding=encoding)) from None

    def append(self, path: str, text: str) -> None:
        """Add text on a line of its own."""
        current = self.text(path)
        line_end = "" if current[-1:] in ("", "\n") else "\n"
        self.write(path, current + line_end + text)

    def delete(self, path: str) -> None:
        self.write_bytes(path, None)

    def remove(self, entries: Collection[Entry]) -> None:
        """Take entries of `tree` out of their files, and a topic's pointers out of every index."""
        tree, topics = self.tree, {entry.path for entry in entries if entry.kind == "topic"}
        indexes = [path for path, role in tree.roles.items() if role is Role.INDEX and topics]
        for document in tree.documents(sorted({*indexes, *(entry.path for entry in entries)})):
            if document.path in topics:
                self.delete(document.path)
            elif (text := without(document, entries, topics)) != document.text:
                self.write(document.path, text)

    def write_bytes(self, path: str, content: bytes | None) -> None:
        path = self._to_replace(path)
        if content == self.original(path):
            self.edits.pop(path, None)
        else:
            self.edits[path] = content
        self._tree = None

    def _to_replace(self, path: str) -> str:
        """Return the real path. A page not listed or read counts as new; the writer checks."""
        path = self._real(path)
        if path not in self.source.files and is_markdown(path):
            if not os.path.lexists(self.base.root / path) and path in self.base.left_out:
                raise MemcheckError(
                    NOT_CHECKED_OUT(path=path, folder=command_line(posixpath.dirname(path)))
                )
            self._originals.setdefault(path, None)
        return path

    def _real(self, path: str) -> str:
        """Return the path with links followed. Raise if it is outside the root or in .git."""
        try:
            path = link_target(self.source, path)
        except UnreadableError as error:
            raise MemcheckError(CANNOT_EDIT(path=path, cause=error.phrase)) from None
        if path in self.source.files:
            return path
        real = Path(os.path.realpath(self.base.root / path))
        inside = real.is_relative_to(self.base.root)
        parts = real.relative_to(self.base.root).parts if inside else ()
        if not parts or ".git" in map(str.lower, parts):
            raise MemcheckError(CANNOT_EDIT(path=path, cause=OUTSIDE))
        return "/".join(parts)

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that takes back every edit made after this call."""
        edits = dict(self.edits)

        def roll_back() -> None:
            self.edits, self._tree = dict(edits), None

        return roll_back

    @property
    def proposal(self) -> Proposal:
        return Proposal(Overlay(self.source, self.edits), [self.source])

    def judge(self, options: Options = Options()) -> Verdict:
        """Return what the edits would make wrong."""
        return judge_change(
            self.proposal, on_disk(options, self.base), self.policy if self.staged else None
        )

    def judge_result(self, options: Options, policy: Policy) -> Verdict:
        """Return what is wrong with the edits made: in the whole tree, or by the staged commit."""
        if self.staged:
            return judge_change(self.staged._replace(after=self.tree.snapshot), options, policy)
        return judge_parsed(self.tree, policy, options)
