"""The gates of one repository: our hooks, a runner of hooks, and the GitHub workflow."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from memcheck.git.files import tracked
from memcheck.git.repo import Repo
from memcheck.install.git_hooks import CLIENT_HOOKS, SERVER_HOOKS, is_ours, python_of
from memcheck.install.workflow import UNKNOWN_ACTION
from memcheck.phrase import Phrase, verbatim
from memcheck.status.gates import Gate, Problem, command, command_in
from memcheck.text.decode import text_of
from memcheck.text.printable import shown_path

# Each runner's files, and the command that has git call it.
_RUNNERS = {
    "pre-commit": (".pre-commit-config.y*ml", "pre-commit install -t pre-commit -t commit-msg -t pre-push"),
    "lefthook": ("*lefthook.*", "lefthook install"),
    "husky": (".husky/pre-commit", "npx husky"),
}  # fmt: skip
_CALL = r"(?m)^[^#\n]*\bmemcheck"

ELSEWHERE = Phrase(
    "The hooks are in {ours}, but core.hooksPath has git look in {used}.",
    "钩子在 {ours} 中，但 core.hooksPath 让 git 到 {used} 中查找。",
)
NOT_RUN = Phrase(
    "git does not run memcheck for {names}: the hook is missing, replaced or not executable.",
    "git 不会为 {names} 运行 memcheck：钩子不存在、被替换或不可执行。",
)
GONE = Phrase(
    "The hooks call {python}, which has gone. They depend on PATH, and stop a commit without it.",
    "钩子调用的 {python} 已不存在。现在只能依靠 PATH，找不到时会阻止提交。",
)
DOUBLED = Phrase(
    "Each commit is judged twice: by memcheck's own hooks, and through {runner}.",
    "每次提交都会检查两遍：memcheck 自己的钩子一遍，{runner} 一遍。",
)
RUNNER = Phrase("{runner}, by {path}", "{runner}，配置在 {path}")
NOT_CALLED = Phrase(
    "{path} names memcheck, but git does not call {runner}.",
    "{path} 中写了 memcheck，但 git 不会调用 {runner}。",
)
NO_MESSAGE_HOOK = Phrase(
    "memcheck-commit-msg is listed, but git has no commit-msg hook, so no commit is checked for losses.",
    "配置中列有 memcheck-commit-msg，但 git 没有 commit-msg 钩子，因此提交时不会检查记忆丢失。",
)
NO_ACTION = Phrase(
    "{path} does not say where the Action is, so every run fails.",
    "{path} 没有写明 Action 的位置，每次运行都会失败。",
)
NOT_ADDED = Phrase(
    "{path} is not in git, so GitHub never sees it.", "{path} 不在 git 中，GitHub 看不到它。"
)


def gates_of(repo: Repo | None) -> list[Gate]:
    if repo is None:
        return [Gate("git-hooks"), Gate("runner"), Gate("workflow")]
    hooks, runner = hooks_gate(repo), _runner_gate(repo)
    if runner.is_live and hooks.is_live and runner.detail:
        doubled = Problem(
            DOUBLED(runner=runner.detail), command("memcheck", "uninstall", repo.root)
        )
        hooks = hooks._replace(problems=[doubled])
    elif runner.is_live:  # Then it does not matter what is left of ours.
        hooks = Gate("git-hooks")
    return [hooks, runner, _workflow_gate(repo)]


def hooks_gate(repo: Repo) -> Gate:
    names, flags = (CLIENT_HOOKS, []) if repo.has_work_tree else (SERVER_HOOKS, ["--server"])
    install, used = command("memcheck", "install", *flags, repo.root), repo.git_path("hooks")
    folders = [repo.root]
    ours = {name: hook for name in names if (hook := _our_hook(used, name))}
    if not ours:
        usual = repo.git_path("objects").with_name("hooks")
        if any(_our_hook(usual, name) for name in names):
            # This clone's own setting outranks the user's, wherever the other was made.
            point_back = command_in(
                repo.root, command("git", "config", "core.hooksPath", str(usual))
            )
            mend = install if used.is_dir() else point_back
            problem = Problem(ELSEWHERE(ours=shown_path(usual), used=shown_path(used)), mend)
            return Gate("git-hooks", verbatim(shown_path(usual)), problems=[problem])
        # A hook of the user's own may call us.
        if re.search(_CALL, text_of(used / names[0])) and os.access(used / names[0], os.X_OK):
            return Gate("git-hooks", verbatim(shown_path(used / names[0])), True, folders)
        return Gate("git-hooks", start=install)
    idle = [
        name
        for name in names
        if name not in ours or not all(os.access(it, os.X_OK) for it in (used / name, ours[name]))
    ]
    problems = [Problem(NOT_RUN(names=idle), install)] if idle else []
    if not os.access(python := python_of(next(iter(ours.values()))), os.X_OK):
        problems.append(Problem(GONE(python=python), install))
    return Gate("git-hooks", verbatim(shown_path(used)), names[0] not in idle, folders, problems)


def _our_hook(folder: Path, name: str) -> Path | None:
    """Return our hook of that name, or the place to which pre-commit has moved it."""
    return next(filter(is_ours, [folder / name, folder / f"{name}.legacy"]), None)


def _runner_gate(repo: Repo) -> Gate:
    for runner, file in _runner_files(repo.root):
        shown, install = shown_path(file), _RUNNERS[runner][1]
        if runner == "pre-commit" and shutil.which("prek") and not shutil.which("pre-commit"):
            install = install.replace("pre-commit", "prek", 1)
        if runner == "pre-commit" and repo.setting("core.hooksPath"):
            install = f"git config --unset core.hooksPath && {install}"  # It refuses otherwise.
        mend, is_live, problems = command_in(repo.root, install), _calls(repo, runner), []
        if not is_live:
            problems.append(Problem(NOT_CALLED(path=shown, runner=runner), mend))
        elif "memcheck-commit-msg" in text_of(file) and not _calls(repo, runner, "commit-msg"):
            problems.append(Problem(NO_MESSAGE_HOOK, mend))
        return Gate("runner", RUNNER(runner=runner, path=shown), is_live, [repo.root], problems)
    return Gate("runner")


def _runner_files(root: Path) -> Iterator[tuple[str, Path]]:
    for runner, (pattern, _) in _RUNNERS.items():
        yield from ((runner, it) for it in root.glob(pattern) if re.search(_CALL, text_of(it)))


def _calls(repo: Repo, runner: str, name: str = "pre-commit") -> bool:
    """Return whether git's hook of that name, or one that ours runs first, starts a runner."""
    folder = repo.git_path("hooks")
    hooks = [it for it in folder.glob(f"{name}*") if it.suffix != ".sample" and not is_ours(it)]
    hooks = [it for it in hooks if it.name == name or is_ours(folder / name)]
    sign = "generated by (?:pre-commit|prek)" if runner == "pre-commit" else runner
    said = (f"{hook} {text_of(hook)}" for hook in hooks if os.access(hook, os.X_OK))
    return any(re.search(sign, text) for text in said)


def _workflow_gate(repo: Repo) -> Gate:
    files = sorted((repo.root / ".github/workflows").glob("*.y*ml"))
    if not (file := next((it for it in files if re.search(_CALL, text_of(it))), None)):
        on_github = "github" in (repo.remote_url("origin") or "")
        start = command("memcheck", "install", "--workflow", repo.root)
        return Gate("workflow", start=start if on_github else "")
    shown, problems = shown_path(file), []
    if UNKNOWN_ACTION in text_of(file):
        mend = command("memcheck", "install", "--action", "OWNER/memcheck@main", repo.root)
        problems.append(Problem(NO_ACTION(path=shown), mend))
    if not tracked(repo, str(file)):
        add = command("git", "add", file.relative_to(repo.root).as_posix())
        problems.append(Problem(NOT_ADDED(path=shown), command_in(repo.root, add)))
    return Gate("workflow", verbatim(shown), not problems, [repo.root], problems)
