"""One agent's clone while a command works on it, and what is remembered between commands."""

import json
import os
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from memcheck.errors import MemcheckError
from memcheck.gate.change import base_policy
from memcheck.git.remote import REMOTE
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.rules.policy import Policy
from memcheck.shared.edits import Write
from memcheck.shared.pages import Pages
from memcheck.snapshot.git import GitSnapshot
from memcheck.state import save, state_folder

STATE_FORMAT = 1
CONFIG_NAME = "config.json"

TOO_NEW = Phrase(
    "{path} was written by a newer memcheck. Upgrade memcheck.",
    "{path} 由更新版本的 memcheck 写入。请升级 memcheck。",
)
DETACHED = Phrase(
    "{root} is not on the shared branch. Run `git switch` there with that branch's name, then run "
    "this again.",
    "{root} 不在共享分支上。请在那里用 `git switch` 切换到共享分支，再重新运行。",
)


class Clone:
    """The queue of pending writes is git's own: the commits that the remote lacks."""

    def __init__(self, repo: Repo, config_file: Path, now: datetime) -> None:
        self.repo = repo
        self.root = repo.root
        self.config_file = config_file
        self.now = now
        self.folder = state_folder(repo.root, repo.git_dir) / "shared"
        self.state = read_versioned(self.folder / "state.json") or {"version": STATE_FORMAT}
        self.head = repo.commit_id("HEAD")
        # Oldest first.
        self.pending: list[str] = []
        # Why the remote was not reached, or did not take what is pending.
        self.trouble: Phrase | None = None
        self.fetched = False
        self.notices: list[Phrase] = []
        self.set_aside: list[Write] = []
        self._snapshots: dict[str | None, GitSnapshot] = {None: GitSnapshot(repo)}

    def remember(self, **values: Any) -> None:
        if any(self.state.get(name) != value for name, value in values.items()):
            self.state |= values
            save(self.folder / "state.json", json.dumps(self.state).encode())

    def notice(self, phrase: Phrase) -> None:
        if phrase not in self.notices:
            self.notices.append(phrase)

    def setting(self, name: str) -> str | None:
        """One of git's, as it was when the command first asked."""
        return self._settings.get(name)

    @cached_property
    def _settings(self) -> dict[str, str]:
        rows = (self.repo.ask("config", "--list", "-z") or "").split("\0")
        return dict(row.partition("\n")[::2] for row in rows)

    @cached_property
    def _git_paths(self) -> list[Path]:
        asked = ("--git-path", "info/exclude", "--git-path", "hooks")
        lines = os.fsdecode(self.repo.run("rev-parse", *asked)).rstrip("\n").split("\n")
        return [self.root / line for line in lines]

    @property
    def exclude_file(self) -> Path:
        return self._git_paths[0]

    @property
    def hooks_folder(self) -> Path:
        return self._git_paths[1]

    @property
    def agent(self) -> str:
        return str(self.state["config"]["agent_id"])

    @property
    def synced(self) -> str | None:
        """The newest commit of the remote that this clone has taken in."""
        return self.state.get("synced")

    @cached_property
    def branch(self) -> str:
        name = self.repo.ask("symbolic-ref", "-q", "HEAD")
        if name is None:
            raise MemcheckError(DETACHED(root=self.root))
        return name.removeprefix("refs/heads/")

    @cached_property
    def upstream(self) -> str:
        """The branch's name on the remote."""
        name = self.setting(f"branch.{self.branch}.merge") or self.branch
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
        """The remote's, so that no pending commit can switch off the check of the next."""
        return base_policy(self.snapshot(self.synced))[0]

    @property
    def secret_patterns(self) -> dict[str, str]:
        """The patterns of every policy in sight: a pull may be bringing a new one."""
        commits = {
            self.synced,
            self.head,
            *self.repo.run("rev-parse", "--remotes").decode().split(),
        }
        policies = [base_policy(self.snapshot(commit))[0] for commit in commits]
        return {each: each for policy in policies for each in policy.secret_patterns.values()}

    def signed(self, message: str, author: str | None = None) -> Write:
        """A write of this agent, now, as yet without edits."""
        email = self.setting("user.email") or "agent@memcheck.invalid"
        return Write(message, author or self.agent, email, self.now.isoformat())

    def subject(self, path: str, description: str) -> str:
        return f"🧠 [{self.agent}] 更新 {path}: {description}"


def read_versioned(file: Path) -> dict[str, Any] | None:
    """One of our own JSON files, or None if it is missing or damaged."""
    try:
        content = json.loads(file.read_bytes())
        if content["version"] > STATE_FORMAT:
            raise MemcheckError(TOO_NEW(path=file))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None
    return dict(content)
