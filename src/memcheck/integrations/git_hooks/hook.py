"""memcheck hook git NAME: what the installed git hooks call."""

import os
import sys
from datetime import datetime
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.gate.local import judge_commit, judge_commit_message, judge_staged
from memcheck.gate.options import MESSAGE_RULES, without
from memcheck.gate.verdict import Verdict
from memcheck.git.repo import Repo
from memcheck.integrations.advice import advised_on_disk, advised_when_staged
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.status import exit_status
from memcheck.report.text import COMMIT_STOPPED, PUSH_STOPPED, old_debt_advice
from memcheck.report.verdicts import report
from memcheck.rules.base import Options
from memcheck.rules.table import RULES
from memcheck.store.layout import FIX_SETTING

UNKNOWN_HOOK = Phrase(
    'git calls no hook as "{words}". Run `memcheck install` to set the hooks up.',
    "git 不会以“{words}”的形式调用钩子。请运行 `memcheck install` 来安装钩子。",
)
STOPPED_AFTER_MENDS = Phrase("The commit was stopped.", "提交已被阻止。")


def main(arguments: list[str]) -> int:
    console = Console()
    is_push = arguments[:1] in (["pre-push"], ["pre-receive"])

    def run() -> int:
        verdict = _judge(arguments, console)
        closing = PUSH_STOPPED if is_push else COMMIT_STOPPED
        if verdict.errors and arguments[0] == "commit-msg" and Repo.current().flag(FIX_SETTING):
            closing = STOPPED_AFTER_MENDS
        return report(verdict, console, on_failure=closing)

    return exit_status(run, console)


def check_staged() -> int:
    """Run `memcheck check --staged` with no other option, which needs no parser."""
    console = Console()

    def run() -> int:
        repo = Repo.current()
        verdict = judge_staged(repo, Options(now=datetime.now().astimezone()))
        return report(advised_when_staged(verdict.located(repo.root), repo), console)

    return exit_status(run, console)


def _judge(arguments: list[str], console: Console) -> Verdict:
    repo, options = Repo.current(), Options(now=datetime.now().astimezone())
    match arguments:
        case ["pre-commit" | "pre-merge-commit"]:
            # git has made a merge's tree before it calls the hook, so it is too late to mend that.
            return _before_commit(repo, options, console, may_fix=arguments == ["pre-commit"])
        case ["commit-msg", file]:
            return judge_commit_message(repo, Path(file).read_bytes(), options)
        case ["commit", file]:  # commit-msg, for pre-commit too
            verdict = judge_commit(repo, Path(file).read_bytes(), options)
            return _advised(verdict, repo)
        case ["pre-push", remote, _]:
            from memcheck.integrations.git_hooks.pushes import judge_outgoing

            verdict = judge_outgoing(repo, remote, os.fsdecode(sys.stdin.buffer.read()), options)
            return advised_on_disk(verdict, [repo.root])
        case ["pre-receive"]:
            from memcheck.integrations.git_hooks.pushes import judge_incoming

            return judge_incoming(repo, os.fsdecode(sys.stdin.buffer.read()), options)
    raise MemcheckError(UNKNOWN_HOOK(words=" ".join(arguments)))


def _before_commit(repo: Repo, options: Options, console: Console, *, may_fix: bool) -> Verdict:
    verdict = judge_staged(repo, without(options, MESSAGE_RULES))
    is_fixable = any(RULES[finding.rule].fixable for finding in verdict.findings)
    if may_fix and is_fixable and repo.flag(FIX_SETTING) and _fix(repo, options, console):
        verdict = judge_staged(repo, without(options, MESSAGE_RULES))
    if verdict.errors and repo.head:
        # A stopped commit never reaches commit-msg, so tell of its losses now too.
        verdict = judge_staged(repo, options)
    return _advised(verdict, repo)


def _advised(verdict: Verdict, repo: Repo) -> Verdict:
    if verdict.errors and repo.head is None and (advice := old_debt_advice(verdict)):
        verdict = verdict._replace(notices=[*verdict.notices, advice])
    return advised_when_staged(verdict, repo)


def _fix(repo: Repo, options: Options, console: Console) -> bool:
    """Mend the commit and say how, if it then passes. Return whether anything was changed."""
    from memcheck.fix.present import fixes_shown
    from memcheck.fix.run import fix_staged
    from memcheck.report.show import show

    # A mend could hide a loss, by giving new pointers to the topics of an index that was wiped.
    if any(RULES[finding.rule].urgent for finding in judge_staged(repo, options).errors):
        return False
    if fix_staged(repo, only_show=True).left.errors or not (result := fix_staged(repo)).fixes:
        return False
    show(fixes_shown(result._replace(left=Verdict()), [], only_show=False), console)
    return True
