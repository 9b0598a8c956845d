"""Which of a clone's remotes a push goes to."""

import os
import re

from memcheck.git.command import ask
from memcheck.git.repo import Repo

# A URL, or scp's host:path. One letter before a colon is a drive.
_ON_A_HOST = r"(?!file:)(?:\w+://)?(?:[^/]*@)?([^/:\\]{2,})(?::\d+/|[:/])/?(.*)"


def remotes_at(repo: Repo, target: str) -> list[str]:
    """Return the remote of that name, or else those with that URL, however it is spelt."""
    listed = re.findall(r"(?m)^(.*)\t(.*) \((?:fetch|push)\)", ask(repo, "remote", "-v") or "")
    if any(name == target for name, _ in listed):
        return [target]
    wanted = _place(repo, ask(repo, "ls-remote", "--get-url", "--", target) or target)
    return sorted({name for name, url in listed if _place(repo, url) == wanted})


def default_branch(repo: Repo, remote: str) -> tuple[str, str | None]:
    """Return the name and commit of a remote's default branch, or none if this clone cannot tell."""
    prefix = f"refs/remotes/{remote}/"
    named = (ask(repo, "symbolic-ref", "-q", f"{prefix}HEAD") or "").removeprefix(prefix)
    for name in filter(None, (named, "main", "master")):
        if commit := repo.commit_id(prefix + name):
            return name, commit
    return "", None


def _place(repo: Repo, url: str) -> str:
    """Return a host and a path, or a folder on this machine: without scheme, user or ".git"."""
    if ":" in url and (remote := re.fullmatch(_ON_A_HOST, url)):
        place = f"{remote[1].lower()}:{remote[2]}"
    else:
        place = os.path.realpath(repo.root / url.removeprefix("file://"))
    return re.sub(r"/?(?:\.git)?/*$", "", place)
