"""From a GitHub event to the commits that it brings, fetching what a shallow checkout lacks."""

from collections.abc import Mapping
from typing import Any

from memcheck.errors import MemcheckError
from memcheck.gate.push import Push
from memcheck.git.checkout_fetch import fetch_into
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase

CANNOT_FETCH = Phrase(
    "The checkout lacks the history to judge, and it could not be fetched. Give actions/checkout "
    "`fetch-depth: 0`. {cause}",
    "检出的内容缺少判定所需的历史，而且无法获取。请给 actions/checkout 加上 `fetch-depth: 0`。{cause}",
)


class Checkout:
    def __init__(self, repo: Repo, server: str, token: str) -> None:
        self.repo = repo
        self._server = server
        self._token = token

    def deepen(self) -> None:
        if self.repo.is_shallow:
            try:
                head = self.repo.require_commit("HEAD")
                fetch_into(self.repo, head, self._server, self._token, unshallow=True)
            except MemcheckError as error:
                raise MemcheckError(CANNOT_FETCH(cause=error.phrase)) from None
            del self.repo.is_shallow

    def commit(self, name: object) -> str | None:
        """Return a commit's id, fetched if need be, or None if gone, as after a force push."""
        if not isinstance(name, str) or not name.strip("0") or not name.isalnum():
            return None
        return self.repo.commit_id(name) or self._fetched(name)

    def branch(self, name: str) -> str | None:
        return self.repo.commit_id(f"refs/remotes/origin/{name}") or self._fetched(
            f"refs/heads/{name}"
        )

    def _fetched(self, name: str) -> str | None:
        try:
            fetch_into(self.repo, name, self._server, self._token)
        except MemcheckError:
            return None
        return self.repo.commit_id("FETCH_HEAD")

    def required(self, name: object) -> str:
        if (found := self.commit(name)) is None:
            raise MemcheckError(CANNOT_FETCH(cause=f"({name})"))
        return found


def push_of(event: Mapping[str, Any], name: str, checkout: Checkout) -> Push | None:
    """Return the commits that an event brings, or None if it has none, like a schedule."""
    if name not in ("push", "merge_group") and not name.startswith("pull_request"):
        return None
    checkout.deepen()
    head = checkout.repo.require_commit("HEAD")
    if name == "merge_group":
        base = checkout.required(event["merge_group"]["base_sha"])
        return Push(head, [base], policy_from=base)
    if name == "push":
        return _pushed(event, head, checkout)
    return _pull_request(event["pull_request"], head, checkout)


def _pull_request(request: Mapping[str, Any], head: str, checkout: Checkout) -> Push:
    base = checkout.required(request["base"]["sha"])
    proposed = checkout.commit(request.get("head", {}).get("sha")) or head
    if checkout.repo.commit_id("HEAD^2") == proposed:
        # GitHub's trial merge. Its first parent may be newer than the base that the event names.
        return Push(head, [base, "HEAD^1"], policy_from=base)
    return Push(proposed, [base], policy_from=base)


def _pushed(event: Mapping[str, Any], head: str, checkout: Checkout) -> Push:
    if event.get("deleted"):
        return Push(head, [head])
    tip = checkout.commit(event.get("after")) or head
    before = checkout.commit(event.get("before"))
    default = event.get("repository", {}).get("default_branch", "main")
    on_default = event.get("ref", f"refs/heads/{default}") == f"refs/heads/{default}"
    main = None if on_default else checkout.branch(default)
    known = [commit for commit in (before, main) if commit]
    if not known and event.get("commits"):
        oldest = checkout.commit(event["commits"][0].get("id"))
        known = [f"{oldest}^@"] if oldest else []
    return Push(tip, known, policy_from=before or main, replaces=before)
