"""Running git. Only this package may import it, so that every command line is built here."""

import os
import signal
import subprocess
from pathlib import Path
from typing import Protocol

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase

# What `git rev-parse --local-env-vars` lists, less the settings given with `git -c`.
REPOSITORY_VARIABLES = frozenset({
    "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_DIR", "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX", "GIT_QUARANTINE_PATH", "GIT_SHALLOW_FILE", "GIT_WORK_TREE",
})  # fmt: skip

GIT_MISSING = Phrase(
    "git is not on PATH. Install git, then run this again.",
    "PATH 中没有 git。请先安装 git，再重新运行。",
)
GIT_FAILED = Phrase(
    "git {command} failed in {root}: {cause}\nMend that, then run this again.",
    "git {command} 在 {root} 中失败：{cause}\n请先解决这个问题，再重新运行。",
)


def cause_of(done: subprocess.CompletedProcess[bytes]) -> str:
    if done.returncode < 0:
        return signal.strsignal(-done.returncode) or f"signal {-done.returncode}"
    return done.stderr.decode(errors="replace").strip() or f"exit status {done.returncode}"


class Location(Protocol):
    """Where git is run, and with which environment."""

    @property
    def root(self) -> Path: ...

    @property
    def environment(self) -> dict[str, str]: ...


def attempt(
    repo: Location, *arguments: str, stdin: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            ["git", *arguments],
            cwd=repo.root,
            env=repo.environment,
            input=stdin,
            capture_output=True,
            check=False,
        )
    except FileNotFoundError:
        raise MemcheckError(GIT_MISSING) from None


def run(repo: Location, *arguments: str, stdin: bytes = b"") -> bytes:
    """Return the output of a command that must succeed."""
    done = attempt(repo, *arguments, stdin=stdin)
    if done.returncode:
        command = next(word for word in arguments if word[0] != "-" and "=" not in word)
        raise MemcheckError(GIT_FAILED(command=command, root=repo.root, cause=cause_of(done)))
    return done.stdout


def ask(repo: Location, *arguments: str) -> str | None:
    """Return the answer to a question, or None if git says no."""
    done = attempt(repo, *arguments)
    return None if done.returncode else os.fsdecode(done.stdout).rstrip("\n")


def rows(repo: Location, *arguments: str, stdin: bytes = b"") -> list[str]:
    """Return the rows that a command prints with `-z`."""
    return os.fsdecode(run(repo, *arguments, stdin=stdin)).split("\0")[:-1]
