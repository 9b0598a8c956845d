"""Undoing `shared install`: in the agent's workspace, and then in the clone."""

import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from memcheck.gate.writer import rewrite
from memcheck.git.files import uncommitted
from memcheck.git.log import ALL_REFS, ALL_REMOTES, commits
from memcheck.install.git_hooks import uninstall_hooks
from memcheck.install.plan import Action, InstallStep
from memcheck.phrase import LANGUAGES, Phrase
from memcheck.shared.clone import Clone
from memcheck.shared.install import AGENTS_NAME, READ_STEP, SECTION
from memcheck.shared.refused import aside_folder
from memcheck.store.layout import CACHE_NAME
from memcheck.text.decode import text_of
from memcheck.text.printable import shown_path

STEP = Phrase("the step that reads the cache, in {path}", "{path} 中读取缓存的步骤")
ID = Phrase("this agent's id, {agent}", "这个智能体的 ID（{agent}）")
HOOKS = Phrase("memcheck's git hooks in {path}", "{path} 中的 memcheck git 钩子")
IN_USE = Phrase("Another agent still uses it: {paths}.", "其他智能体仍在使用它：{paths}。")
NOT_REACHED = Phrase(
    "The remote was not reached, so this may be the only copy. Run this again once it answers.",
    "没有连上远程仓库，这里可能是唯一的副本。请在连上之后重新运行。",
)
HAS_MORE = Phrase(
    "It has commits, edits or set-aside writes that the remote lacks. `memcheck shared sync` names "
    "them.",
    "其中有远程仓库还没有的提交、修改或被搁置的写入。`memcheck shared sync` 会列出它们。",
)
NOT_MADE = Phrase(
    "memcheck has no record of making it. The remote has all of it, so you can delete it.",
    "没有记录表明它是 memcheck 创建的。远程仓库已有全部内容，可以自行删除。",
)


def plan_leaving(workspace: Path) -> Iterator[Action]:
    """Yield the actions that take the cache, and the step that reads it, out of a workspace."""
    file, cache = workspace / AGENTS_NAME, workspace / CACHE_NAME
    text = text_of(file)
    if without_step(text) != text:
        take = partial(rewrite, file, lambda text: without_step(text) or None)
        yield Action(InstallStep("restored", file), take, part=STEP(path=shown_path(file)))
    if cache.is_file() and cache.read_bytes().startswith(b"<!-- memcheck shared cache"):
        yield Action(InstallStep("removed", cache), cache.unlink)


def without_step(text: str) -> str:
    """Return AGENTS.md without our step, and without the section if that was all it had."""
    steps = "|".join(re.escape(READ_STEP(name=CACHE_NAME).render(it)) for it in LANGUAGES)
    text = re.sub(rf"(?:\A|\n)## {SECTION}\n\n- (?:{steps})\n\Z", "", text)
    # Where it was the only item, it came with a blank line.
    return re.sub(rf"(?m)(?:\n(?=\n.*(?:{steps})\n?(?:\n|#|\Z)))?\n\S+ (?:{steps})$", "", text)


def plan_parting(clone: Clone) -> Iterator[Action]:
    """Yield the actions for the clone, which goes with its last agent if nothing is lost by that."""
    root = clone.root
    if users := clone.other_workspaces:
        if str(clone.workspace) in clone.agents:
            leave = partial(clone.remember, left=[*clone.left, str(clone.workspace)])
            yield Action(InstallStep("removed", root), leave, part=ID(agent=clone.agent))
        yield Action(InstallStep("kept", root, IN_USE(paths=list(map(shown_path, users)))))
    elif not clone.fetched:
        yield Action(InstallStep("kept", root, NOT_REACHED))
    elif _has_more(clone):
        yield Action(InstallStep("kept", root, HAS_MORE))
    elif clone.state.get("made"):
        yield Action(InstallStep("removed", root), partial(shutil.rmtree, root))
    else:
        unhook = partial(uninstall_hooks, clone.repo)
        yield Action(InstallStep("removed", root), unhook, part=HOOKS(path=shown_path(root)))
        yield Action(InstallStep("kept", root, NOT_MADE))


def _has_more(clone: Clone) -> bool:
    unsent = commits(clone.repo, ALL_REFS, known=[ALL_REMOTES])
    return bool(unsent or uncommitted(clone.repo) or any(aside_folder(clone).glob("*")))
