"""The files that OpenClaw tracks: which edits would cost its trust, and which files have lost it."""

import posixpath
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.draft import Draft
from memcheck.host_paths.openclaw import is_plugged_in
from memcheck.host_paths.openclaw_marks import marks_of
from memcheck.phrase import Phrase, joined
from memcheck.rules.base import Finding
from memcheck.snapshot.base import join
from memcheck.store.compose import numbered
from memcheck.store.discovery import Store
from memcheck.store.layout import INDEX_NAME, OWN_INDEX_NAME
from memcheck.text.printable import shown_path

# Of the files that the host may distrust, these are the ones that it puts in every prompt.
_IN_PROMPTS = (INDEX_NAME, "memory.md", "USER.md")

LEFT_TO_THE_AGENT = Phrase(
    "memcheck leaves {paths} alone. OpenClaw distrusts memory that changes between two edits by its "
    "agent, and then leaves MEMORY.md or USER.md out of every prompt. Have the agent make the edit "
    "below with its own `edit` or `write` tool.",
    "memcheck 不会改动 {paths}。记忆文件如果在智能体的两次编辑之间被别的程序改动，OpenClaw 就不再信任它，"
    "此后 MEMORY.md 或 USER.md 不会再进入任何提示词。请让智能体用它自己的 `edit` 或 `write` 工具做以下修改。",
)
OR_ANYWAY = Phrase(
    "Or add --anyway to have memcheck write it. `memcheck status` then gives the way back.",
    "也可以加上 --anyway，由 memcheck 直接写入。之后 `memcheck status` 会给出恢复信任的办法。",
)
UNSEEN = Phrase(
    "OpenClaw would stop loading MEMORY.md after an edit of ours, so this went into {path}. The "
    "model gets that file once you run `memcheck install --host openclaw`. Or have the agent move "
    "its lines to MEMORY.md with its own `edit` tool.",
    "如果由 memcheck 改动 MEMORY.md，OpenClaw 之后会不再加载它，所以内容写进了 {path}。运行 "
    "`memcheck install --host openclaw` 之后，模型才会收到这个文件。也可以让智能体用它自己的 `edit` "
    "工具把这些行移到 MEMORY.md。",
)
EXCLUDED = Phrase(
    "OpenClaw leaves {name} out of every prompt: it has marked the file untrusted, as it does after "
    "an outside edit, or a write in a turn with another sender or with web content.",
    "OpenClaw 已不再把 {name} 放进任何提示词：它把这个文件标记为不可信。外部修改，"
    "或在有其他发送者、网页内容的回合中写入，都会造成这个结果。",
)
AT_RISK = Phrase(
    "{name} has changed since the agent last wrote it. At the agent's next edit of it, OpenClaw "
    "will mark it untrusted and leave it out of every prompt.",
    "{name} 在智能体上次写入之后被改动过。智能体下次编辑它时，OpenClaw 会把它标记为不可信，"
    "不再放进任何提示词。",
)
WAY_BACK = Phrase(
    "If text was lost, run `memcheck restore` first. The rest is for the owner: read {name}, and if "
    'you trust all of it, tell the agent in a direct chat: "With apply_patch, move {name} to '
    '{name}.tmp and back. Do it twice." That makes OpenClaw delete its mark. An agent must not do it '
    "unasked.",
    "如果有内容丢失，请先运行 `memcheck restore`。其余由主人决定：请通读 {name}，如果全部可信，"
    "就在私聊中告诉智能体：“用 apply_patch 把 {name} 移到 {name}.tmp，再移回来，做两遍。”"
    "这样 OpenClaw 会删除它的标记。智能体不得自行这样做。",
)


class TrackedError(MemcheckError):
    """The error for a draft that only the agent can write without harm."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(left_to_the_agent(draft))
        self.draft = draft


def left_to_the_agent(draft: Draft) -> Phrase:
    return LEFT_TO_THE_AGENT(paths=[shown_path(draft.base.root / it) for it in endangered(draft)])


def in_good_standing(root: Path, paths: Iterable[str]) -> set[str]:
    """Return the files that have the host's trust, and would lose it by any edit of ours."""
    marks = marks_of(root, paths)
    return {path for path, mark in marks.items() if mark.fits(_on_disk(root / path))}


def endangered(draft: Draft) -> list[str]:
    return sorted(in_good_standing(draft.base.root, draft.edits))


def set_apart(draft: Draft) -> Draft:
    """Take the endangered files' edits out of a draft, and return them as another."""
    apart = Draft(draft.base)
    for path in endangered(draft):
        apart.write_bytes(path, draft.edits[path])
        draft.write_bytes(path, draft.original(path))
    return apart


def distrusted(root: Path, paths: Iterable[str]) -> set[str]:
    return {path for path, mark in marks_of(root, paths).items() if not mark.is_trusted}


def index_to_write(root: Path, index: str) -> str:
    """Return the file for what we would add to a MEMORY.md: ours beside it, if that is tracked."""
    return join(posixpath.dirname(index), OWN_INDEX_NAME) if marks_of(root, [index]) else index


def archive_to_write(root: Path, store: Store, name: str) -> str:
    """Return a file of the store's archive with that name, and a number if the host tracks it."""
    paths = (store.among_notes(f"archive/{it}.md") for it in numbered(name))
    return next(path for path in paths if not marks_of(root, [path]))


def notices_after(root: Path, written: Collection[str]) -> Iterator[Phrase]:
    """Yield a warning for each file just written that the model does not get, or soon will not."""
    for folder in {posixpath.dirname(path) for path in written}:
        if (own := join(folder, OWN_INDEX_NAME)) in written and not is_plugged_in():
            yield UNSEEN(path=shown_path(root / own))
        lost = (found for found in exclusions(root, folder) if found.path in written)
        yield from (joined([found.message, found.hint]) for found in lost)


def exclusions(root: Path, folder: str) -> Iterator[Finding]:
    """Yield an error for each file of a folder left out of prompts, and a warning if it will be."""
    loaded = [path for name in _IN_PROMPTS if (root / (path := join(folder, name))).is_file()]
    for path, mark in marks_of(root, loaded).items():
        if not mark.fits(_on_disk(root / path)):
            name = path.rpartition("/")[2]
            message = (AT_RISK if mark.is_trusted else EXCLUDED)(name=name)
            yield Finding(
                path, 1, message, WAY_BACK(name=name), is_gap=True, rule="host-truncation",
                severity="warning" if mark.is_trusted else "error",
            )  # fmt: skip


def _on_disk(file: Path) -> bytes | None:
    return file.read_bytes() if file.is_file() else None
