"""Installing and removing the git hooks. A hook that is there already is kept, and still runs."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.git.files import tracked
from memcheck.git.repo import Repo
from memcheck.git.writing import set_flag
from memcheck.install.plan import InstallStep
from memcheck.phrase import Language, Phrase
from memcheck.resources import resource
from memcheck.state import write_beside
from memcheck.store.layout import FIX_SETTING

CLIENT_HOOKS = ("pre-commit", "pre-merge-commit", "commit-msg", "pre-push")
SERVER_HOOKS = ("pre-receive",)
_SIGNATURE = b"# memcheck git hook"
_KEPT = ".before-memcheck"

GONE = Phrase(
    "memcheck is no longer installed at {python}, so this was stopped unchecked. Install it again "
    "and run `memcheck install`, or delete {hook}.",
    "{python} 中已经没有 memcheck，无法检查，因此已阻止本次操作。请重新安装并运行 `memcheck install`，"
    "或删除 {hook}。",
)
STILL_RUNS = Phrase("It was there before, and still runs first.", "这是原有的钩子，仍会先运行。")
NO_WORK_TREE = Phrase(
    "{root} is a bare repository, where nobody commits. Use `memcheck install --server`.",
    "{root} 是裸仓库，不会有人在这里提交。请使用 `memcheck install --server`。",
)
NOT_A_FOLDER = Phrase(
    "git looks for hooks in {path}, which is not a folder. Unset core.hooksPath, then try again.",
    "git 在 {path} 中查找钩子，但它不是文件夹。请取消 core.hooksPath 设置，再重试。",
)
SHARED_FOLDER = Phrase(
    "core.hooksPath names this folder, so other repositories may use it too.",
    "core.hooksPath 指向这个文件夹，其他仓库也可能会用到它。",
)
HUSKY_FOLDER = Phrase(
    "husky writes this folder again at each `npm install`. To outlast that, put "
    '`memcheck hook git NAME "$@"` in .husky/NAME for each of these hooks instead.',
    "每次 `npm install` 时 husky 都会重写这个文件夹。要长期生效，请改为在每个钩子的 .husky/NAME 中"
    '加上 `memcheck hook git NAME "$@"`。',
)
TRACKED_FOLDER = Phrase(
    "git tracks this folder: once these hooks are committed, everyone who uses it needs "
    "memcheck on their PATH.",
    "这个文件夹由 git 跟踪：这些钩子一旦提交，所有使用它的人都需要在 PATH 中有 memcheck。",
)
MENDS = Phrase(
    "The hook now mends a commit where it can. Leaks and losses still stop it.",
    "钩子现在会自行修复能修复的问题。泄露和丢失仍会阻止提交。",
)
MENDS_NO_MORE = Phrase("The hook no longer mends commits.", "钩子不再自行修复提交。")


def install_hooks(
    repo: Repo, *, server: bool = False, language: Language = "en"
) -> list[InstallStep]:
    if not server and not repo.has_work_tree:
        raise MemcheckError(NO_WORK_TREE(root=repo.root))
    folder = repo.git_path("hooks")
    if folder.exists() and not folder.is_dir():
        raise MemcheckError(NOT_A_FOLDER(path=folder))
    names = SERVER_HOOKS if server else CLIENT_HOOKS
    steps = [step for name in names for step in _install(folder / name, language)]
    if repo.setting("core.hooksPath") and (remark := _caveat(repo, folder.resolve())):
        steps[-1] = steps[-1]._replace(remark=remark)
    return steps


def set_fixing(repo: Repo, *, on: bool) -> list[Phrase]:
    """Set whether the hook mends commits, and say so. git's settings outlast a rewritten hook."""
    if not on and not repo.flag(FIX_SETTING):
        return []
    set_flag(repo, FIX_SETTING, on=on)
    return [MENDS if on else MENDS_NO_MORE]


def _caveat(repo: Repo, folder: Path) -> Phrase | None:
    if not folder.is_relative_to(repo.root):
        return SHARED_FOLDER
    if folder.parts[-2:] == (".husky", "_"):
        return HUSKY_FOLDER
    return TRACKED_FOLDER if repo.has_work_tree and tracked(repo, str(folder)) else None


def uninstall_hooks(repo: Repo, *, server: bool = False) -> list[InstallStep]:
    folder = repo.git_path("hooks")
    names = SERVER_HOOKS if server or not repo.has_work_tree else CLIENT_HOOKS
    return [step for name in names for step in _uninstall(folder, name)]


def is_ours(hook: Path) -> bool:
    return hook.is_file() and _SIGNATURE in hook.read_bytes()[:200]


def python_of(hook: Path) -> str:
    """Return the Python that a hook of ours calls."""
    line = re.search(r"(?m)^python=(.*)", os.fsdecode(hook.read_bytes()))
    return "".join(shlex.split(line[1])) if line else ""


def _script(hook: Path, language: Language) -> bytes:
    # Not resolved: a virtual environment's python is a link, and only the link finds our package.
    python = Path(sys.executable).as_posix()
    gone = "memcheck: " + GONE(python=python, hook=hook).render(language)
    values = {"NAME": hook.name, "PYTHON": python, "GONE": gone}
    template = resource("hooks/git-hook.sh").read_text(encoding="utf-8")
    script = re.sub(r"@([A-Z]+)@", lambda match: shlex.quote(values[match[1]]), template)
    return script.encode(errors="surrogateescape")


def _install(hook: Path, language: Language) -> Iterator[InstallStep]:
    script = _script(hook, language)
    # pre-commit, installed after us, moves our hook to NAME.legacy and calls it there.
    if is_ours(legacy := hook.with_name(hook.name + ".legacy")) and hook.exists():
        hook = legacy
    if is_ours(hook) and hook.read_bytes() == script and os.access(hook, os.X_OK):
        yield InstallStep("unchanged", hook)
        return
    new = write_beside(hook, script)
    new.chmod(0o755)
    if os.path.lexists(hook) and not is_ours(hook):
        yield InstallStep("kept", _copied_aside(hook), STILL_RUNS)
    new.replace(hook)
    yield InstallStep("installed", hook)


def _copied_aside(hook: Path) -> Path:
    """Copy a hook to a free name and return it. A move could leave git with no hook to run."""
    unfinished = hook.with_name(f".{hook.name}.copy")
    unfinished.unlink(missing_ok=True)
    try:
        shutil.copy2(hook, unfinished, follow_symlinks=False)
        return unfinished.replace(_free_name(hook))
    finally:
        unfinished.unlink(missing_ok=True)


def _free_name(hook: Path) -> Path:
    """Return where to keep a hook. One that was written over ours again gets its old place."""
    for number in count(1):
        kept = hook.with_name(hook.name + _KEPT + (f".{number}" if number > 1 else ""))
        if not os.path.lexists(kept) or (kept.is_file() and kept.read_bytes() == hook.read_bytes()):
            break
    return kept


def _uninstall(folder: Path, name: str) -> Iterator[InstallStep]:
    for hook in (folder / name, folder / f"{name}.legacy"):
        if is_ours(hook):
            hook.unlink()
            yield InstallStep("removed", hook)
            kept = sorted(folder.glob(f"{name}{_KEPT}*"))
            if kept and hook.name != name and b"generated by pre-commit" in kept[-1].read_bytes():
                kept.pop().unlink()  # pre-commit has written it again, and would call itself
            if kept:
                yield InstallStep("restored", kept.pop().replace(hook))
            yield from (InstallStep("kept", older) for older in kept)
