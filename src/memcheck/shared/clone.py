"""One agent's clone while a command works on it, and what is remembered between commands."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property, reduce
from pathlib import Path
from typing import Any

from memcheck.errors import MemcheckError
from memcheck.gate.config import base_policy
from memcheck.git import porcelain
from memcheck.git.remote import REMOTE
from memcheck.git.repo import Repo
from memcheck.host_paths.openclaw import openclaw_workspace
from memcheck.leaks.redact import Redactor
from memcheck.phrase import Phrase
from memcheck.rules.policy import Policy
from memcheck.shared.merge import Edit, Write
from memcheck.shared.pages import Pages
from memcheck.snapshot.git import GitSnapshot
from memcheck.state import JsonFile, state_folder
from memcheck.store.layout import CACHE_NAME

STATE_FORMAT = 1
CONFIG_NAME = "config.json"
# The type of each value of the state, or of each of its own.
_STATE: dict[str, Any] = {
    "synced": str,
    "workspace": str,
    "config": {"agent_id": str},
    "agents": dict,
    "left": list,
    "unreported": list,
    "moving": {"from": str | None, "to": str, "synced": str | None, "pages": dict, "others": list},
}

DETACHED = Phrase(
    "{root} is not on the shared branch. Run `git switch` there with that branch's name, then run "
    "this again.",
    "{root} 不在共享分支上。请在那里用 `git switch` 切换到共享分支，再重新运行。",
)


def _is_like(value: object, form: Any) -> bool:
    if not isinstance(form, dict):
        return form is None or isinstance(value, form)
    return isinstance(value, dict) and all(
        key in value and _is_like(value[key], form[key]) for key in form
    )


class Clone:
    """An open clone. Its queue of pending writes is git's: the commits that the remote lacks."""

    def __init__(self, repo: Repo, config_file: Path, now: datetime, workspace: Path) -> None:
        self.repo = repo
        self.root = repo.root
        self.config_file = config_file
        self.now = now
        self.workspace = workspace.resolve()
        self.folder = state_folder(repo.root, repo.git_dir) / "shared"
        self._state_file = JsonFile(self.folder / "state.json", STATE_FORMAT)
        self.state: dict[str, Any] = self._state_file.read(self._sound) or {}
        self.head = repo.commit_id("HEAD")
        # Oldest first.
        self.pending: list[str] = []
        # Why the remote was not reached, or did not take what is pending.
        self.trouble: Phrase | None = None
        self.fetched = False
        self.notices: list[Phrase] = []
        self.set_aside: list[Write] = []
        # How many of those only gave way to a retraction, which is no failure.
        self.overruled = 0
        self._snapshots: dict[str | None, GitSnapshot] = {None: GitSnapshot(repo)}

    def _sound(self, stored: dict[str, Any]) -> dict[str, Any]:
        """Return the state without what is damaged. git and config.json give all of that again."""
        state = {key: value for key, value in stored.items() if _is_like(value, _STATE.get(key))}
        synced = state.get("synced")
        return state | {"synced": synced and self.repo.commit_id(synced)} if synced else state

    def remember(self, **values: Any) -> None:
        if any(self.state.get(name) != value for name, value in values.items()):
            self.state |= values
            self._state_file.write(self.state)

    def notice(self, phrase: Phrase) -> None:
        if phrase not in self.notices:
            self.notices.append(phrase)

    @cached_property
    def settings(self) -> dict[str, str]:
        """git's settings, as they were when the command first asked."""
        return porcelain.settings(self.repo)

    @property
    def agent(self) -> str:
        return str(self.others.get(str(self.workspace), self.state["config"]["agent_id"]))

    @property
    def first_workspace(self) -> Path:
        """The workspace of the agent that config.json names."""
        return Path(self.state.get("workspace") or openclaw_workspace()).resolve()

    @property
    def others(self) -> dict[str, str]:
        """The id of each further agent that uses this clone, by its workspace."""
        return dict(self.state.get("agents", {}))

    @property
    def left(self) -> list[str]:
        """The workspaces in which `shared uninstall` was run, while other agents stayed."""
        return list(self.state.get("left", []))

    @property
    def agents(self) -> dict[str, str]:
        """The id of each agent that uses this clone, by its workspace."""
        first = {str(self.first_workspace): self.state["config"]["agent_id"]}
        return {name: it for name, it in (first | self.others).items() if name not in self.left}

    @property
    def other_workspaces(self) -> list[Path]:
        """The workspaces, besides this command's, that are set up to use this clone."""
        known = map(Path, self.agents)
        return [it for it in known if it != self.workspace and (it / CACHE_NAME).is_file()]

    @property
    def synced(self) -> str | None:
        """The newest commit of the remote that this clone has taken in."""
        return self.state.get("synced")

    @cached_property
    def branch(self) -> str:
        name = self.repo.branch_ref
        if name is None:
            raise MemcheckError(DETACHED(root=self.root))
        return name.removeprefix("refs/heads/")

    @cached_property
    def upstream(self) -> str:
        """The branch's name on the remote."""
        name = self.settings.get(f"branch.{self.branch}.merge") or self.branch
        return name.removeprefix("refs/heads/")

    @property
    def tracking_ref(self) -> str:
        return f"refs/remotes/{REMOTE}/{self.upstream}"

    def snapshot(self, commit: str | None) -> GitSnapshot:
        if commit not in self._snapshots:
            self._snapshots[commit] = self._snapshots[None].at(commit)
        return self._snapshots[commit]

    def pages(self, commit: str | None) -> Pages:
        return Pages(self.snapshot(commit))

    @property
    def policy(self) -> Policy:
        """The remote's policy, so that no pending commit can switch off the check of the next."""
        return base_policy(self.snapshot(self.synced))[0]

    @property
    def redactor(self) -> Redactor:
        """A redactor for every policy in sight, since a pull may be bringing a new one."""
        commits = {self.synced, self.head, *porcelain.remote_branches(self.repo, REMOTE).values()}
        return reduce(Redactor.also, (base_policy(self.snapshot(it))[0].redactor for it in commits))

    def signed(self, message: str, edits: Sequence[Edit], author: str | None = None) -> Write:
        """Return a write of this agent, dated now."""
        email = self.settings.get("user.email") or "agent@memcheck.invalid"
        return Write(message, author or self.agent, email, self.now.isoformat(), edits)

    def subject(self, path: str, description: str) -> str:
        return f"🧠 [{self.agent}] 更新 {path}: {description}"
