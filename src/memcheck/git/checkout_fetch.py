"""Fetching into a CI job's checkout, which may need the job's token."""

import base64

from memcheck.errors import MemcheckError
from memcheck.git.command import run
from memcheck.git.repo import Repo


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
