"""Clone, fetch and push, which neither prompt nor wait for ever."""

import base64
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.git.command import run
from memcheck.git.porcelain import git_in
from memcheck.git.repo import Repo
from memcheck.phrase import Excerpt, Phrase, verbatim

REMOTE = "origin"
TIMEOUT_VARIABLE = "MEMCHECK_GIT_TIMEOUT"
TIMEOUT_SECONDS = 20
_CLONE_TIMEOUTS = 6
_CAUSE_LENGTH = 500
_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
}
# What a server says when another push came between its greeting and its update.
_RACE = r"\block\b|failed to update ref|incorrect old value|already exists|stale info"
# The server is unwell, or is set up to take no push at all. No write is to blame.
_NOT_THE_WRITE = r"unpack|migrate|checked out|internal|time(?:d )?out|missing necessary|shallow"

NO_ANSWER = Phrase("no answer within {seconds:g} seconds", "{seconds:g} 秒内没有响应")
BAD_TIMEOUT = Phrase(
    "{name} must be a number of seconds above 0. Correct it or unset it.",
    "{name} 必须是大于 0 的秒数。请改正或取消这个变量。",
)


class ReplyKind(Enum):
    DONE = auto()
    BEHIND = auto()
    REFUSED = auto()
    FAILED = auto()


class Reply(NamedTuple):
    outcome: ReplyKind
    cause: Phrase = verbatim("")


def without_credentials(text: str) -> str:
    """Strip from each URL its password, its query and, except for ssh, its user: often a token."""
    text = re.sub(r"(?i)\b((?:git\+)?ssh://[^\s:@/]+):\S*@", r"\1@", text)
    text = re.sub(r"(?i)\b((?:ht|f)tps?://|git://)(?:[^\s/]*:\S*|[^\s/]*)@", r"\1", text)
    # ssh and curl name the host without a scheme, and with what they took to be part of it.
    text = re.sub(r"(?<![^\s'\"])([\w.-]+):[^\s/\\]*@", r"\1@", text)
    text = re.sub(r"(?i)\b(host(?:name)?:? )\S*@", r"\1", text)
    return re.sub(r"(?i)\b(https?://[^\s?]+)\?[^\s']*", r"\1", text)


def clone(url: str, folder: Path) -> Reply:
    arguments = ("clone", "--quiet", "--no-checkout", "--origin", REMOTE, "--", url, str(folder))
    return _run(folder.parent, arguments, _timeout() * _CLONE_TIMEOUTS)[0]


def fetch(root: Path, *, tidy: bool) -> Reply:
    """Fetch all branches. With `tidy`, git may pack the clone afterwards, which can be slow."""
    branches = f"+refs/heads/*:refs/remotes/{REMOTE}/*"
    arguments = ("fetch", "--quiet", "--prune", "--no-tags", "--no-recurse-submodules")
    upkeep = "--auto-gc" if tidy else "--no-auto-gc"
    return _run(root, (*arguments, upkeep, REMOTE, branches), _timeout())[0]


def push(root: Path, commit: str, branch: str, *, run_hook: bool) -> Reply:
    """Push a commit to a branch, never by force."""
    arguments = ["push", "--porcelain", "--no-follow-tags", "--no-recurse-submodules"]
    arguments += [] if run_hook else ["--no-verify"]
    reply, output = _run(root, (*arguments, REMOTE, f"{commit}:refs/heads/{branch}"), _timeout())
    if reply.outcome is ReplyKind.DONE:
        return reply
    status = re.search(r"(?m)^!\t\S+\t\[(.*?)\](.*)", output)
    if status is None:  # git says only this, and no `fatal`, when a pre-push hook said no
        by_hook = run_hook and "failed to push some refs" in output and "fatal:" not in output
        return reply._replace(outcome=ReplyKind.REFUSED) if by_hook else reply
    if status[1] == "rejected" or re.search(_RACE, status[2]):
        return reply._replace(outcome=ReplyKind.BEHIND)
    refused = status[1] == "remote rejected" and not re.search(_NOT_THE_WRITE, status[2].lower())
    said = "\n".join(re.findall(r"(?m)^remote: *(\S.*)", output))
    return Reply(ReplyKind.REFUSED if refused else ReplyKind.FAILED, _quoted(f"{said} {status[2]}"))


def _timeout() -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(os.environ.get(TIMEOUT_VARIABLE) or TIMEOUT_SECONDS)) < 1e5:
            return seconds
    raise MemcheckError(BAD_TIMEOUT(name=TIMEOUT_VARIABLE))


def _quoted(said: str) -> Phrase:
    return verbatim(Excerpt(without_credentials(said), _CAUSE_LENGTH))


def _run(folder: Path, arguments: tuple[str, ...], seconds: float) -> tuple[Reply, str]:

    # In a session of its own, ssh has no terminal to ask on, and git outlives a kill of ours long
    # enough to release its locks, which on a remote nobody else could.
    options: dict[str, Any] = {"as_process": True, "env": _NO_PROMPTS, "start_new_session": True}
    with git_in(folder) as git:
        running = git.execute(["git", *arguments], **options)
    process: subprocess.Popen[bytes] = running.proc
    try:
        output, errors = (
            data.decode(errors="replace") for data in process.communicate(None, seconds)
        )
    except subprocess.TimeoutExpired:
        return Reply(ReplyKind.FAILED, NO_ANSWER(seconds=seconds)), ""
    finally:
        _end(process)
    outcome = ReplyKind.FAILED if process.returncode else ReplyKind.DONE
    return Reply(outcome, _quoted(errors.strip().partition("\n\n")[0])), f"{output}\n{errors}"


def _end(process: "subprocess.Popen[bytes]") -> None:
    if process.returncode is not None:
        return
    with suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGTERM)  # with its ssh or HTTP helper
            process.wait(1)
    process.kill()


def fetch_into(repo: Repo, name: str, server: str, token: str, *, unshallow: bool = False) -> None:
    """Fetch a commit or a ref from origin, leaving it in FETCH_HEAD."""
    command = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "origin", name]
    if unshallow:
        command.append("--unshallow")
    environment = repo.environment | {"GIT_TERMINAL_PROMPT": "0"}
    try:
        run(Repo(repo.root, environment), *command)
    except MemcheckError:
        if not token:
            raise
        # Only now: with credentials that the checkout kept, a second header would be refused.
        login = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        environment |= {
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": f"http.{server}/.extraheader",
            "GIT_CONFIG_VALUE_0": f"AUTHORIZATION: basic {login}",
        }
        run(Repo(repo.root, environment), *command)
