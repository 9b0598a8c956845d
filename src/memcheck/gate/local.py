"""Judging what is on this machine: stores on disk, the commit being made, uncommitted work."""

import re
from collections.abc import Iterable
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.change import Proposal, judge_change, judge_message
from memcheck.gate.engine import judge_tree
from memcheck.gate.options import MESSAGE_RULES, in_repo, on_disk, only
from memcheck.gate.verdict import Verdict, combined
from memcheck.git.files import modified, untracked
from memcheck.git.log import Commit, staged_changes
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.snapshot.base import Snapshot
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.snapshot.git import GitSnapshot
from memcheck.store.locate import locate_all
from memcheck.text.decode import decode
from memcheck.text.printable import shown_path

NO_STORE = Phrase(
    "No memory store was found under {paths}. A store has a MEMORY.md, a memory/ folder of dated "
    "notes, KNOWLEDGE.md and RULES.md, or the folder of a host that memcheck knows. Name its folder "
    "if git ignores it, give its host under [hosts] in .memcheck.toml, or try `check --all`.",
    "{paths} 下没有找到记忆库。记忆库应有 MEMORY.md、存放每日笔记的 memory/ 文件夹，"
    "KNOWLEDGE.md 和 RULES.md，或已知宿主的文件夹。如果 git 忽略了它，请直接指定它的文件夹；"
    "也可以在 .memcheck.toml 的 [hosts] 中写明宿主，或试试 `check --all`。",
)
HOW_TO_START = Phrase(
    "There is no memory yet. To guard it from its first line, run `memcheck install --host claude` "
    "(or openclaw), or `memcheck install` in a repository. To save a first memory: `memcheck add "
    "--type user --body 'Prefers metric units.'`",
    "还没有任何记忆。要从第一行起就为它把关，请运行 `memcheck install --host claude`（或 openclaw），"
    "或在仓库中运行 `memcheck install`。保存第一条记忆：`memcheck add --type user --body '偏好公制单位。'`",
)
CLOSED_FOLDER = Phrase(
    "The folder {path} cannot be read: {cause}. Mend its permissions, or check another path.",
    "无法读取文件夹 {path}：{cause}。请修改它的权限，或检查其他路径。",
)
UNMERGED = Phrase(
    "{path} is still in conflict. Resolve it and `git add` it, then run this again.",
    "{path} 仍有冲突。请解决冲突并 `git add`，再重新运行。",
)


def judge_paths(paths: Iterable[Path], options: Options = Options()) -> Verdict:
    """Return all that is wrong in the stores under `paths`, with paths as the user sees them."""
    paths = list(paths)
    verdict = combined(
        judge_disk(snapshot, options).located(snapshot.root)
        for path in paths
        for snapshot in locate_all(path)
    )
    if verdict.stores or verdict.findings:
        return verdict
    return verdict._replace(notices=[NO_STORE(paths=[str(path.absolute()) for path in paths])])


def judge_disk(snapshot: DiskSnapshot, options: Options = Options()) -> Verdict:
    verdict = judge_tree(snapshot, on_disk(options, snapshot))
    if snapshot.repo is None:
        from memcheck.gate.private_history import judge_losses

        losses = judge_losses(snapshot, options)
        verdict = verdict._replace(
            findings=[*verdict.findings, *losses.findings],
            notices=[*verdict.notices, *losses.notices],
        )
    for folder, cause in snapshot.closed_folders.items():
        problem = CLOSED_FOLDER(path=shown_path(snapshot.root / folder), cause=cause)
        if folder == snapshot.within or "memory" in folder.lower() or folder.endswith("topics"):
            raise MemcheckError(problem)
        verdict = verdict._replace(notices=[*verdict.notices, problem])
    return verdict.under([snapshot.asked])


def staged_proposal(repo: Repo, message: str | None = None) -> Proposal:
    """Return the commit being made. Without a message, its `commit` is not yet known."""
    head = GitSnapshot(repo).at(repo.head)
    changes = staged_changes(repo)
    for path, blob in changes.items():
        if blob and not blob.id.strip("0"):
            raise MemcheckError(UNMERGED(path=path))
    return _following(head, head.changed_by(changes), message)


def _following(head: GitSnapshot, after: Snapshot, message: str | None = None) -> Proposal:
    repo = head.repo
    others = repo.merge_heads()
    ids = (*filter(None, [repo.head]), *others)
    ancestor = repo.common_ancestor(*ids) if others else None
    return Proposal(
        after,
        [head, *map(head.at, others)],
        commit=None if message is None else Commit(parents=ids, message=message),
        ancestor=head.at(ancestor) if ancestor else None,
        revisions=(None, *ids),
    )


def judge_staged(repo: Repo, options: Options = Options()) -> Verdict:
    return judge_change(staged_proposal(repo), in_repo(options, repo))


def judge_commit_message(repo: Repo, file: bytes, options: Options = Options()) -> Verdict:
    """Judge the message of the commit being made, and run the rules that depend on it."""
    return judge_commit(repo, file, options, only(options, MESSAGE_RULES))


def judge_commit(
    repo: Repo, file: bytes, options: Options, of_change: Options | None = None
) -> Verdict:
    """Judge the commit being made and its message. `of_change` may leave rules out for the former."""
    # `commit --verbose` puts the diff below this line, and git drops it.
    message = re.split(r"(?m)^\S+ -{24} >8 -{24}$", decode(file).text)[0]
    verdict = judge_change(staged_proposal(repo, message), in_repo(of_change or options, repo))
    verdict = verdict._replace(notices=[]) if of_change else verdict  # pre-commit has told those
    return combined([verdict, judge_message(Commit(message=message), options, verdict.policy)])


def judge_uncommitted(repo: Repo, options: Options = Options()) -> Verdict:
    """Judge the staged, unstaged and new files: whatever the next commit could hold."""
    from memcheck.snapshot.worktree import WorkTree

    head = GitSnapshot(repo).at(repo.head)
    changes = staged_changes(repo)
    index = head.changed_by(
        {path: blob for path, blob in changes.items() if blob is None or blob.id.strip("0")}
    )
    dirty = {*modified(repo), *untracked(repo)}
    options = in_repo(options, repo)
    verdict = judge_change(_following(head, WorkTree(index, dirty)), options)
    if dirty.isdisjoint(changes):
        return verdict
    # A leak that was staged and then cleaned from the file is still about to be committed.
    staged = judge_change(_following(head, index), only(options, ("secret", "pii")))
    shown = {finding.fingerprint for finding in verdict.findings}
    hidden = [finding for finding in staged.findings if finding.fingerprint not in shown]
    return verdict._replace(findings=[*verdict.findings, *hidden])
