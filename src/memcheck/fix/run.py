"""One run of `fix`, on folders or on the commit being made, and what such a run would mend."""

from collections.abc import Iterable
from typing import NamedTuple

from memcheck.fix.context import Fix
from memcheck.fix.plan import plan_fixes
from memcheck.gate.config import read_policy
from memcheck.gate.draft import Draft
from memcheck.gate.engine import judge_tree
from memcheck.gate.local import staged_proposal
from memcheck.gate.options import in_repo, on_disk
from memcheck.gate.staging import apply_staged
from memcheck.gate.verdict import Verdict, combined
from memcheck.gate.writer import apply, locked
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.report.diff import diff_lines
from memcheck.rules.base import Options
from memcheck.rules.policy import Policy
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.text.printable import shown_path

ONLY_STAGED = Phrase(
    "{path} was mended as staged, but not on disk, where those lines have unstaged changes. "
    "Run this again after you `git add` it.",
    "{path} 的暂存版本已修复，但磁盘上的文件没有：那些行有未暂存的改动。请在 `git add` 之后再运行一次。",
)


class FixResult(NamedTuple):
    """The fixes and the findings that are left, with paths as the user sees them."""

    fixes: list[Fix]
    diff: list[str]
    left: Verdict
    policies: list[Policy]


def fix_folders(snapshots: Iterable[DiskSnapshot], *, redact: bool, only_show: bool) -> FixResult:
    fixes: list[Fix] = []
    diff: list[str] = []
    verdicts = []
    for snapshot in snapshots:
        policy = read_policy(snapshot)
        if only_show:
            draft, made = plan_fixes(snapshot, redact=redact)
            diff += diff_lines(draft)
        else:
            with locked(snapshot):  # which first finishes a write that was cut short
                draft, made = plan_fixes(snapshot.again(), redact=redact)
                if made:
                    apply(draft)
        fixes += [fix._replace(path=shown_path(snapshot.root / fix.path)) for fix in made]
        left = judge_tree(draft.proposal.after, on_disk(Options(), snapshot), policy)
        verdicts.append(left.under([snapshot.asked]).located(snapshot.root))
    return FixResult(fixes, diff, combined(verdicts), [verdict.policy for verdict in verdicts])


def fix_staged(repo: Repo, *, redact: bool = False, only_show: bool = False) -> FixResult:
    """Mend what the commit being made brings, and stage that."""
    draft, made = plan_staged(repo, redact=redact)
    diff = list(diff_lines(draft)) if only_show else []
    behind = apply_staged(draft, repo) if made and not only_show else []
    left = draft.judge_result(in_repo(Options(), repo), draft.policy).located(repo.root)
    notices = [ONLY_STAGED(path=shown_path(repo.root / path)) for path in behind]
    left = left._replace(notices=[*left.notices, *notices])
    fixes = [fix._replace(path=shown_path(repo.root / fix.path)) for fix in made]
    return FixResult(fixes, diff, left, [draft.policy])


def plan_staged(repo: Repo, *, redact: bool = False) -> tuple[Draft, list[Fix]]:
    return plan_fixes(DiskSnapshot(repo.root, repo, only=()), staged_proposal(repo), redact=redact)
