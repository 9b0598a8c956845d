"""memcheck hook github: the Action's one step. Its inputs come through the environment."""

import json
import os
from collections.abc import Mapping
from contextlib import chdir
from datetime import datetime
from pathlib import Path
from typing import Any

from memcheck.errors import MemcheckError, describe
from memcheck.gate.local import judge_paths
from memcheck.gate.options import selected
from memcheck.gate.push import Push
from memcheck.gate.refs import judge_refs
from memcheck.gate.verdict import Verdict
from memcheck.git.porcelain import Span
from memcheck.git.remote import fetch_into
from memcheck.git.repo import Repo, clean_environment
from memcheck.guard.present.text import brief_lines
from memcheck.guard.scan import scan
from memcheck.phrase import Phrase, language_named
from memcheck.report.console import Console
from memcheck.report.github import annotation, as_text, job_summary
from memcheck.report.sarif import sarif
from memcheck.report.status import COULD_NOT_RUN, FAILED, PASSED
from memcheck.report.text import inert, old_debt_advice, text_lines
from memcheck.report.verdicts import report
from memcheck.review.changes import changes_in, of_commits
from memcheck.review.present.text import summary_of
from memcheck.rules.base import Options
from memcheck.snapshot.disk import tracked_files
from memcheck.state import save
from memcheck.store.locate import locate
from memcheck.store.roles import is_handoff

NOT_A_SCORE = Phrase(
    'min-score is "{text}". Give it a whole number from 0 to 100.',
    "min-score 是“{text}”。请填 0 到 100 的整数。",
)
UNDER = Phrase(
    "The handoff scores {score}, under the min-score of {least}. Run `memcheck guard` to see why.",
    "交接得分为 {score}，低于 min-score 的 {least}。运行 `memcheck guard` 可以查看原因。",
)
CANNOT_FETCH = Phrase(
    "The checkout lacks the history to judge, and it could not be fetched. Give actions/checkout "
    "`fetch-depth: 0`. {cause}",
    "检出的内容缺少判定所需的历史，而且无法获取。请给 actions/checkout 加上 `fetch-depth: 0`。{cause}",
)


def main(arguments: list[str]) -> int:
    console = Console("github", language_named(_input("LANG")))
    try:
        return _run(console)
    except Exception as error:
        message = console.render(describe(error))
        console.write(annotation("error", message))
        _append("GITHUB_STEP_SUMMARY", f"## memcheck\n\n{as_text(message)}\n")
        return COULD_NOT_RUN


def _input(name: str) -> str:
    return os.environ.get(f"MEMCHECK_INPUT_{name}", "").strip()


def _is_set(name: str) -> bool:
    return _input(name).lower() == "true"


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "a", encoding="utf-8") as file:
            file.write(text)


def _run(console: Console) -> int:
    folder = Path(_input("PATH") or ".").resolve()
    repo = Repo(folder, clean_environment())
    push = _push(Checkout(repo))
    with chdir(repo.root):  # GitHub wants paths from the repository, wherever it is checked out.
        verdict, advice = _judge(folder, repo, push)
    status = report(verdict, console, strict=_is_set("STRICT"))
    advice = advice if status else None
    # A step shows only ten annotations of each severity, and none with its place in the log.
    for line in text_lines(verdict, console, advice):
        console.write(line)
    _append("GITHUB_STEP_SUMMARY", job_summary(verdict, console, advice))
    if push:
        stretch = of_commits(locate(folder, must_exist=False), Span([push.tip], push.known))
        changes = summary_of(stretch.timeline, changes_in(stretch), console, is_cut=stretch.is_cut)
        _append("GITHUB_STEP_SUMMARY", changes)
    status |= _score(folder, console)
    errors, findings = len(verdict.errors), len(verdict.findings)
    outputs = {"errors": errors, "warnings": findings - errors, "findings": findings}
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))
    if file := _input("SARIF_FILE"):
        save(Path(file), json.dumps(sarif(verdict, console), indent=2).encode())
        _append("GITHUB_OUTPUT", f"sarif-file={file.splitlines()[0]}\n")
    return status


def _score(folder: Path, console: Console) -> int:
    """Report the handoff's score, and return the exit status that it calls for."""
    least = _input("MIN_SCORE")
    if least and not least.isdecimal():
        raise MemcheckError(NOT_A_SCORE(text=least))
    result = scan(folder, datetime.now().astimezone(), with_policy=False)
    if result.handoff is None and not result.alert and not least:
        return PASSED
    lines = [inert(console.render(line)) for line in brief_lines(result, concludes=False)]
    console.write("\n".join(lines))
    brief = "<br>".join(map(as_text, lines))
    _append("GITHUB_STEP_SUMMARY", f"\n## memcheck guard\n\n{brief}\n")
    _append("GITHUB_OUTPUT", f"score={result.score}\n")
    if result.score >= int(least or 0):
        return PASSED
    console.write(annotation("error", console.render(UNDER(score=result.score, least=least))))
    return FAILED


class Checkout:
    """The workflow's clone, which fetches the commits that it lacks."""

    def __init__(self, repo: Repo) -> None:
        self.repo = repo
        self._server = os.environ.get("GITHUB_SERVER_URL", "https://github.com")
        self._token = _input("TOKEN")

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
        known = self.repo.commit_id(f"refs/remotes/origin/{name}")
        return known or self._fetched(f"refs/heads/{name}")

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


def _push(checkout: Checkout) -> Push | None:
    event_file = os.environ.get("GITHUB_EVENT_PATH")
    event = json.loads(Path(event_file).read_bytes()) if event_file else {}
    name = "" if _is_set("WHOLE_TREE") else os.environ.get("GITHUB_EVENT_NAME", "")
    if any(map(is_handoff, tracked_files(checkout.repo).files)):
        checkout.deepen()  # to date the handoff, and to hold it against its commits
    return push_of(event, name, checkout)


def _judge(folder: Path, repo: Repo, push: Push | None) -> tuple[Verdict, Phrase | None]:
    options = Options(selected([_input("SELECT")], [_input("IGNORE")]), datetime.now().astimezone())
    if push is None:
        verdict = judge_paths([folder], options)
        return verdict, old_debt_advice(verdict)
    verdict = judge_refs(repo, [push], options)
    inside = "/".join(folder.relative_to(repo.root).parts)
    return verdict.under([inside]).located(repo.root), None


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
    # On pull_request_target the checkout is the base, and must not be judged in the head's place.
    proposed = checkout.required(sha) if (sha := request.get("head", {}).get("sha")) else head
    if checkout.repo.commit_id("HEAD^2") == proposed:
        # GitHub's trial merge. Its first parent may be newer than the base that the event names.
        return Push(head, [base, "HEAD^1"], policy_from=base)
    return Push(proposed, [base], policy_from=base)


def _pushed(event: Mapping[str, Any], head: str, checkout: Checkout) -> Push:
    if event.get("deleted"):
        return Push(head, [head])
    after = event.get("after")  # That of an annotated tag is the tag itself.
    tip = after if after and checkout.required(after) else head
    before = checkout.commit(event.get("before"))
    default = event.get("repository", {}).get("default_branch", "main")
    on_default = event.get("ref", f"refs/heads/{default}") == f"refs/heads/{default}"
    main = None if on_default else checkout.branch(default)
    known = [commit for commit in (before, main) if commit]
    if not known and event.get("commits"):
        oldest = checkout.commit(event["commits"][0].get("id"))
        known = [f"{oldest}^@"] if oldest else []
    return Push(tip, known, policy_from=main, replaces=before or event.get("before"), trunk=main)
