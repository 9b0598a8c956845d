"""memcheck hook git NAME: what the installed git hooks call."""

import os
import sys
from datetime import datetime
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.local import judge_commit_message, judge_staged
from memcheck.gate.options import MESSAGE_RULES, without
from memcheck.gate.verdict import Verdict
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.status import exit_status
from memcheck.report.text import COMMIT_STOPPED, PUSH_STOPPED, old_debt_advice
from memcheck.report.verdicts import report
from memcheck.rules.base import Options

UNKNOWN_HOOK = Phrase(
    'git calls no hook as "{words}". Run `memcheck install` to set the hooks up.',
    "git 不会以“{words}”的形式调用钩子。请运行 `memcheck install` 来安装钩子。",
)


def main(arguments: list[str]) -> int:
    console = Console()
    is_push = arguments[:1] in (["pre-push"], ["pre-receive"])
    closing = PUSH_STOPPED if is_push else COMMIT_STOPPED
    return exit_status(lambda: report(_judge(arguments), console, on_failure=closing), console)


def check_staged() -> int:
    """Run `memcheck check --staged` with no other option, which needs no parser."""
    console = Console()

    def run() -> int:
        repo = Repo.current()
        verdict = judge_staged(repo, Options(now=datetime.now().astimezone()))
        return report(verdict.located(repo.root), console)

    return exit_status(run, console)


def _judge(arguments: list[str]) -> Verdict:
    repo, options = Repo.current(), Options(now=datetime.now().astimezone())
    match arguments:
        case ["pre-commit" | "pre-merge-commit"]:
            verdict = judge_staged(repo, without(options, MESSAGE_RULES))
            if verdict.errors and repo.head is None and (advice := old_debt_advice(verdict)):
                return verdict._replace(notices=[*verdict.notices, advice])
            # A stopped commit never reaches commit-msg, so tell of its losses now too.
            return judge_staged(repo, options) if verdict.errors else verdict
        case ["commit-msg", file]:
            return judge_commit_message(repo, Path(file).read_bytes(), options)
        case ["pre-push", remote, _]:
            from memcheck.integrations.git_hooks.pushes import judge_outgoing

            return judge_outgoing(repo, remote, os.fsdecode(sys.stdin.buffer.read()), options)
        case ["pre-receive"]:
            from memcheck.integrations.git_hooks.pushes import judge_incoming

            return judge_incoming(repo, os.fsdecode(sys.stdin.buffer.read()), options)
    raise MemcheckError(UNKNOWN_HOOK(words=" ".join(arguments)))
