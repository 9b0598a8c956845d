"""One repository, reached through git's plumbing."""

import os
import signal
import subprocess
from functools import cached_property
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase

# What `git rev-parse --local-env-vars` lists, less the settings given with `git -c`.
REPOSITORY_VARIABLES = frozenset(
    "GIT_" + name
    for name in (
        *("ALTERNATE_OBJECT_DIRECTORIES", "COMMON_DIR", "DIR", "GRAFT_FILE", "IMPLICIT_WORK_TREE"),
        *("INDEX_FILE", "NAMESPACE", "OBJECT_DIRECTORY", "PREFIX", "QUARANTINE_PATH"),
        *("SHALLOW_FILE", "WORK_TREE"),
    )
)

GIT_MISSING = Phrase(
    "git is not on PATH. Install git, then run this again.",
    "PATH 中没有 git。请先安装 git，再重新运行。",
)
GIT_FAILED = Phrase(
    "git {command} failed in {root}: {cause}\nMend that, then run this again.",
    "git {command} 在 {root} 中失败：{cause}\n请先解决这个问题，再重新运行。",
)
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
    """The environment without what ties git to the repository whose hook is running."""
    return {name: value for name, value in os.environ.items() if name not in REPOSITORY_VARIABLES}


class Repo:
    """`root` is the work tree, or the git folder of a bare repository."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.root = folder
        # A replacement would show us other objects than those that a push sends.
        self.environment = environment | {"GIT_NO_REPLACE_OBJECTS": "1", "GIT_OPTIONAL_LOCKS": "0"}
        done = self._run("rev-parse", "--absolute-git-dir", "--is-inside-work-tree", "--show-cdup")
        if done.returncode:
            raise MemcheckError(NO_REPOSITORY(folder=folder, cause=_cause(done)))
        git_dir, inside, up, *_ = os.fsdecode(done.stdout).split("\n")
        self.git_dir = Path(git_dir)
        self.has_work_tree = inside == "true"
        self.root = (folder / up).resolve()

    @classmethod
    def current(cls) -> "Repo":
        """The repository of the working directory, with the index and objects that a hook got."""
        return cls(Path.cwd(), dict(os.environ))

    @classmethod
    def containing(cls, folder: Path) -> "Repo | None":
        """The repository whose work tree holds `folder`, whatever hook may be running."""
        if not any((above / ".git").exists() for above in (folder, *folder.parents)):
            return None
        try:
            repo = cls(folder, clean_environment())
        except MemcheckError:
            return None
        return repo if repo.has_work_tree else None

    def _run(self, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        try:
            return subprocess.run(
                ["git", *arguments],
                cwd=self.root,
                env=self.environment,
                input=stdin,
                capture_output=True,
                check=False,
            )
        except FileNotFoundError:
            raise MemcheckError(GIT_MISSING) from None

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        done = self._run(*arguments, stdin=stdin)
        if done.returncode:
            command = next(word for word in arguments if word[0] != "-" and "=" not in word)
            raise MemcheckError(GIT_FAILED(command=command, root=self.root, cause=_cause(done)))
        return done.stdout

    def ask(self, *arguments: str) -> str | None:
        """The answer to a question that git may say no to."""
        done = self._run(*arguments)
        return None if done.returncode else os.fsdecode(done.stdout).rstrip("\n")

    def commit_id(self, name: str) -> str | None:
        return self.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}")

    def require_commit(self, name: str) -> str:
        if (found := self.commit_id(name)) is None:
            raise MemcheckError(NO_COMMIT(name=name, root=self.root))
        return found

    def git_path(self, name: str) -> Path:
        """A path in the git folder, such as `hooks`, wherever settings or worktrees moved it."""
        return self.root / os.fsdecode(self.run("rev-parse", "--git-path", name)).rstrip("\n")

    @cached_property
    def head(self) -> str | None:
        return self.commit_id("HEAD")

    @cached_property
    def is_shallow(self) -> bool:
        return self.ask("rev-parse", "--is-shallow-repository") == "true"

    def merge_heads(self) -> list[str]:
        """The other parents of the merge being committed."""
        try:
            return (self.git_dir / "MERGE_HEAD").read_text(encoding="ascii").split()
        except FileNotFoundError:
            # pre-merge-commit runs before that file is written, but git names them here.
            prefix = "GITHEAD_"
            return [name[len(prefix) :] for name in self.environment if name.startswith(prefix)]


def _cause(done: subprocess.CompletedProcess[bytes]) -> str:
    if done.returncode < 0:
        return signal.strsignal(-done.returncode) or f"signal {-done.returncode}"
    return done.stderr.decode(errors="replace").strip() or f"exit status {done.returncode}"
