"""The shared clone, as far as can be told without the network and without changing it."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta

from memcheck.git.remote import REMOTE, without_credentials
from memcheck.git.repo import Repo
from memcheck.host_paths.openclaw import openclaw_workspace
from memcheck.language.numbers import duration
from memcheck.phrase import Phrase
from memcheck.shared.clone import Clone
from memcheck.shared.recovery import places
from memcheck.shared.refused import writes_set_aside
from memcheck.shared.replay import pending_commits
from memcheck.shared.settings import last_sync
from memcheck.status.gates import Gate, Problem, command
from memcheck.status.git_gates import hooks_gate
from memcheck.text.printable import shown_path

# The schedule syncs twice an hour.
_STALE = timedelta(days=1)

CLONE = Phrase("{path}, as {agents}", "{path}，身份为 {agents}")
NOT_SET_UP = Phrase(
    "{path} was not set up by memcheck, so commits there are not checked.",
    "{path} 不是由 memcheck 设置的，在那里提交不会经过检查。",
)
PENDING = Phrase(
    "{count} {count:write has|writes have} not reached the remote.",
    "有 {count} 次写入还没有送到远程仓库。",
)
SET_ASIDE = Phrase(
    "{count} {count:write was|writes were} refused and set aside.",
    "有 {count} 次写入被拒绝并搁置。",
)
STALE = Phrase("The last sync was {age} ago.", "上次同步是在 {age}前。")
SAME_ID = Phrase("Several agents sign as {agent}.", "有多个智能体都以 {agent} 的身份署名。")


def shared_gate(now: datetime) -> Gate:
    root, config = places(None)
    if not (root / ".git").exists() or (repo := Repo.containing(root)) is None:
        return Gate("shared")
    clone, hooks = Clone(repo, config, now, openclaw_workspace()), hooks_gate(repo)
    url = without_credentials(repo.remote_url(REMOTE) or "URL")
    install = command("memcheck", "shared", "install", url, "--agent-id", "ID")
    if "config" not in clone.state:
        detail = CLONE(path=shown_path(root), agents="?")
        return Gate(
            "shared", detail, problems=[Problem(NOT_SET_UP(path=shown_path(root)), install)]
        )
    problems = [*hooks.problems, *_of_queue(clone)]
    if not hooks.detail:
        problems.append(Problem(NOT_SET_UP(path=shown_path(root)), hooks.start))
    signed = Counter(clone.agents.values())
    problems += [
        Problem(SAME_ID(agent=agent), f"{install} {command('--workspace', workspace)}")
        for workspace, agent in clone.agents.items()
        if signed[agent] > 1 and workspace in clone.others
    ]
    return Gate(
        "shared", CLONE(path=shown_path(root), agents=list(signed)), True, [repo.root], problems
    )


def _of_queue(clone: Clone) -> Iterator[Problem]:
    sync = "memcheck shared sync"
    if pending := pending_commits(clone, clone.repo.commit_id(clone.tracking_ref)):
        yield Problem(PENDING(count=len(pending)), sync)
    if aside := list(writes_set_aside(clone)):
        yield Problem(SET_ASIDE(count=len(aside)), f"{sync} --retry")
    if (last := last_sync(clone)) and clone.now - last > _STALE:
        yield Problem(STALE(age=duration(clone.now - last)), sync)
