"""Telling the reader of a report how much of it `fix` can mend, by trying that."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from memcheck.errors import MemcheckError
from memcheck.fix.plan import plan_fixes
from memcheck.fix.run import plan_staged
from memcheck.gate.draft import Draft
from memcheck.gate.options import on_disk
from memcheck.gate.verdict import Verdict
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.report.text import is_long
from memcheck.rules.base import Options
from memcheck.rules.table import RULES
from memcheck.store.locate import locate_all

THE_ONE = Phrase("`{command}` can mend it.", "`{command}` 可以修复它。")
SOME_OF_THEM = Phrase(
    "`{command}` can mend {count} of them.", "`{command}` 可以修复其中 {count} 个。"
)
NONE_OF_THEM = Phrase(
    "`memcheck fix` can mend none of them.", "`memcheck fix` 无法修复其中任何一个。"
)


def with_staged_advice(verdict: Verdict, repo: Repo) -> Verdict:
    """Return the verdict on the commit being made, naming `fix --staged` if that would help."""
    # `git commit --all` and `git commit PATH` stage for the hook alone, in a locked index.
    is_passing = repo.environment.get("GIT_INDEX_FILE", "").endswith(".lock")
    command = f"{'git add --update && ' if is_passing else ''}memcheck fix --staged"
    return _advised(verdict, command, lambda: [plan_staged(repo)[0]])


def with_advice(verdict: Verdict, paths: Iterable[Path]) -> Verdict:
    """Return the verdict, saying what `fix` would mend of it under these paths."""
    snapshots = (snapshot for path in paths for snapshot in locate_all(path))
    return _advised(verdict, "memcheck fix", lambda: [plan_fixes(it)[0] for it in snapshots])


def _advised(verdict: Verdict, command: str, plan: Callable[[], list[Draft]]) -> Verdict:
    mended: Counter[tuple[str, str]] = Counter()
    if any(RULES[finding.rule].fixable for finding in verdict.findings):
        with suppress(MemcheckError):  # Advice must not take the place of the verdict.
            for draft in plan():
                mended += _left_by(Draft(draft.base, draft.staged)) - _left_by(draft)
    count = (_counted(verdict) & mended).total()
    helps = any(mended[error.rule, error.path] for error in verdict.errors)
    if not is_long(verdict) and not helps:
        return verdict
    if not count:
        return verdict._replace(advice=NONE_OF_THEM)
    advice = THE_ONE if len(verdict.findings) == 1 else SOME_OF_THEM
    return verdict._replace(advice=advice(command=command, count=count))


def _left_by(draft: Draft) -> Counter[tuple[str, str]]:
    verdict = draft.judge_result(on_disk(Options(), draft.base), draft.policy)
    return _counted(verdict.located(draft.base.root))


def _counted(verdict: Verdict) -> Counter[tuple[str, str]]:
    return Counter((finding.rule, finding.path) for finding in verdict.findings)
