"""One repository, reached through git's plumbing."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.git.command import REPOSITORY_VARIABLES, ask, attempt, cause_of, run
from memcheck.phrase import Phrase

NO_REPOSITORY = Phrase(
    "git cannot use {folder} as a repository: {cause}\nRun this inside a git repository.",
    "git 无法把 {folder} 当作仓库：{cause}\n请在 git 仓库中运行。",
)
NO_COMMIT = Phrase(
    "{name} is not a commit in {root}. Check the name, or fetch more history if the clone is "
    "shallow.",
    "{name} 不是 {root} 中的提交。请检查名称；如果是浅克隆，请先获取更多历史。",
)


def clean_environment() -> dict[str, str]:
    """Return the environment without what ties git to the repository whose hook is running."""
    return {name: value for name, value in os.environ.items() if name not in REPOSITORY_VARIABLES}


class Repo:
    """A git repository. `root` is the work tree, or the git folder of a bare one."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.root = folder
        # A replacement would show us other objects than those that a push sends.
        self.environment = environment | {"GIT_NO_REPLACE_OBJECTS": "1", "GIT_OPTIONAL_LOCKS": "0"}
        done = attempt(
            self, "rev-parse", "--absolute-git-dir", "--is-inside-work-tree", "--show-cdup"
        )
        if done.returncode:
            raise MemcheckError(NO_REPOSITORY(folder=folder, cause=cause_of(done)))
        git_dir, inside, up, *_ = os.fsdecode(done.stdout).split("\n")
        self.git_dir = Path(git_dir)
        self.has_work_tree = inside == "true"
        self.root = (folder / up).resolve()

    @classmethod
    def current(cls) -> "Repo":
        """Return the working directory's repository, with the index and objects a hook got."""
        return cls(Path.cwd(), dict(os.environ))

    @classmethod
    def at(cls, folder: Path) -> "Repo":
        """Return the repository that a user names, which may be a bare one."""
        environment = clean_environment()
        # With safe.bareRepository=explicit, git does not look for a bare one by itself.
        if (folder / "HEAD").is_file() and (folder / "objects").is_dir() and folder.name != ".git":
            environment["GIT_DIR"] = str(folder.resolve())
        return cls(folder, environment)

    @classmethod
    def containing(cls, folder: Path) -> "Repo | None":
        """Return the repository whose work tree holds `folder`, whatever hook may be running."""
        if not any((above / ".git").exists() for above in (folder, *folder.parents)):
            return None
        try:
            repo = cls(folder, clean_environment())
        except MemcheckError:
            return None
        return repo if repo.has_work_tree else None

    def commit_id(self, name: str) -> str | None:
        return ask(self, "rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}")

    def require_commit(self, name: str) -> str:
        if (found := self.commit_id(name)) is None:
            raise MemcheckError(NO_COMMIT(name=name, root=self.root))
        return found

    def git_path(self, name: str) -> Path:
        """Return a path in the git folder, like `hooks`, wherever settings or worktrees put it."""
        return self.root / os.fsdecode(run(self, "rev-parse", "--git-path", name)).rstrip("\n")

    @cached_property
    def head(self) -> str | None:
        return self.commit_id("HEAD")

    @cached_property
    def is_shallow(self) -> bool:
        return ask(self, "rev-parse", "--is-shallow-repository") == "true"

    @cached_property
    def empty_tree(self) -> str:
        return run(self, "hash-object", "-t", "tree", "--stdin").decode().strip()

    @property
    def branch_ref(self) -> str | None:
        """The full name of the branch that HEAD is on, if it is on one."""
        return ask(self, "symbolic-ref", "-q", "HEAD")

    def setting(self, name: str) -> str | None:
        return ask(self, "config", name)

    def flag(self, name: str) -> bool:
        """Return whether a setting is on, in any of git's spellings."""
        return ask(self, "config", "--type=bool", name) == "true"

    def remote_url(self, remote: str) -> str | None:
        return ask(self, "remote", "get-url", remote)

    def common_ancestor(self, *commits: str) -> str | None:
        """Return the newest commit that all of these build on."""
        return ask(self, "merge-base", "--octopus", *commits)

    def last_shared(self, commit: str, *others: str) -> str | None:
        """Return the newest ancestor of `commit` that any of the others has."""
        return ask(self, "merge-base", commit, *others)

    def newest_of(self, commits: Sequence[str]) -> list[str]:
        """Return those of the commits that none of the others builds on."""
        newest = run(self, "merge-base", "--independent", *commits).decode().split()
        return [commit for commit in commits if commit in newest]

    def is_ahead(self, tip: str, *known: str) -> bool:
        """Return whether `tip` has a commit that `known` lacks."""
        return bool(ask(self, "rev-list", "-1", tip, "--not", *known))

    def commit_ids(self, revisions: str) -> list[str]:
        return run(self, "rev-list", revisions).decode().split()

    def has_parent(self, commit: str) -> bool:
        """Return whether a commit names a parent, even one that a shallow clone hides."""
        return "\nparent " in (ask(self, "cat-file", "commit", commit) or "").partition("\n\n")[0]

    def merge_heads(self) -> list[str]:
        """Return the other parents of the merge being committed."""
        try:
            return (self.git_dir / "MERGE_HEAD").read_text(encoding="ascii").split()
        except FileNotFoundError:
            # pre-merge-commit runs before that file is written, but git names them here.
            prefix = "GITHEAD_"
            return [name[len(prefix) :] for name in self.environment if name.startswith(prefix)]
