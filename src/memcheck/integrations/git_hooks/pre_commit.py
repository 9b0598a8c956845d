"""What to judge when pre-commit calls: it runs a hook in the same way for quite different jobs."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

from memcheck.gate.engine import judge_tree
from memcheck.gate.local import judge_staged
from memcheck.gate.options import MESSAGE_RULES, in_repo, without
from memcheck.gate.verdict import Verdict
from memcheck.git.log import staged_changes
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.snapshot.disk import tracked_files

_CONFIG_NAMES = (".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml")

NO_MESSAGE_HOOK = Phrase(
    "To let a Memcheck-Allow trailer through, add the hook memcheck-commit-msg and run "
    "`pre-commit install --hook-type commit-msg`.",
    "要让 Memcheck-Allow 尾注生效，请添加 memcheck-commit-msg 钩子，"
    "并运行 `pre-commit install --hook-type commit-msg`。",
)


def wants_whole_tree(repo: Repo) -> bool:
    """Return whether this is `pre-commit run --all-files`, not a commit, push or plain run."""
    in_git_hook = ("GIT_INDEX_FILE", "PRE_COMMIT_TO_REF", "PRE_COMMIT_LOCAL_BRANCH")
    if any(name in os.environ for name in in_git_hook):
        return False
    if not staged_changes(repo):
        return True
    # Only the runner's own command line tells the two apart. Windows does not give it.
    arguments = _parent_arguments()
    return not arguments or not {"--all-files", "-a"}.isdisjoint(arguments)


def judge_for_runner(repo: Repo, options: Options) -> Verdict:
    """Judge the commit or the push that pre-commit is being run for."""
    if tip := os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH"):
        return _judge_commits(repo, tip, options)
    if _has_message_hook(repo):
        return judge_staged(repo, without(options, MESSAGE_RULES))
    # Nothing later would notice a loss, so it is judged here, where there is no trailer to read.
    verdict = judge_staged(repo, options)
    if any(finding.rule in MESSAGE_RULES for finding in verdict.errors):
        return verdict._replace(notices=[*verdict.notices, NO_MESSAGE_HOOK])
    return verdict


def _judge_commits(repo: Repo, tip: str, options: Options) -> Verdict:
    """Judge a push, or the range of `run --from-ref --to-ref`."""
    from memcheck.gate.push import judge_range
    from memcheck.integrations.git_hooks import pushes

    start, remote, ref = (
        os.environ.get(f"PRE_COMMIT_{name}", "")
        for name in ("FROM_REF", "REMOTE_NAME", "REMOTE_BRANCH")
    )
    if not remote:
        return judge_range(repo, f"{start or '0' * 40}..{tip}", options)
    repo.require_commit(tip)
    return pushes.judge_for_runner(repo, remote, ref, start, tip, options)


def judge_tracked(repo: Repo, options: Options) -> Verdict:
    return judge_tree(tracked_files(repo), in_repo(options, repo))


def _has_message_hook(repo: Repo) -> bool:
    hook = repo.git_path("hooks/commit-msg")
    if not hook.is_file():
        return False
    configs = (config for name in _CONFIG_NAMES if (config := repo.root / name).is_file())
    is_listed = any(b"memcheck-commit-msg" in config.read_bytes() for config in configs)
    return is_listed or b"memcheck" in hook.read_bytes()


def _parent_arguments() -> list[str]:
    with suppress(OSError):
        return Path(f"/proc/{os.getppid()}/cmdline").read_text(errors="replace").split("\0")
    with suppress(OSError):
        command = ["ps", "-o", "args=", "-p", str(os.getppid())]
        return os.fsdecode(subprocess.run(command, capture_output=True, check=False).stdout).split()
    return []
