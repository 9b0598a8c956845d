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
from memcheck.gate.tracked import endangered, in_good_standing, left_to_the_agent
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
    """The fixes and the findings that are left, with paths as the user sees them.

    `offers` are the edits that were left to OpenClaw's agent.
    """

    fixes: list[Fix]
    diff: list[str]
    left: Verdict
    policies: list[Policy]
    offers: list[Draft]


def fix_folders(
    snapshots: Iterable[DiskSnapshot], *, redact: bool, only_show: bool, anyway: bool = False
) -> FixResult:
    fixes: list[Fix] = []
    diff: list[str] = []
    verdicts, offers = [], []
    for snapshot in snapshots:
        policy, notices = read_policy(snapshot), []
        if only_show:
            draft, made = plan_fixes(snapshot, redact=redact, anyway=True)
            diff += diff_lines(draft)
            notices += [left_to_the_agent(draft)] if endangered(draft) and not anyway else []
        else:
            with locked(snapshot):  # which first finishes a write that was cut short
                draft, made = plan_fixes(snapshot.again(), redact=redact, anyway=anyway)
                notices += apply(draft, anyway=anyway).notices if made else []
            if in_good_standing(snapshot.root, snapshot.files):
                offers.append(plan_fixes(snapshot.again(), redact=redact, anyway=True)[0])
        fixes += [fix._replace(path=shown_path(snapshot.root / fix.path)) for fix in made]
        left = judge_tree(draft.proposal.after, on_disk(Options(), snapshot), policy)
        left = left._replace(notices=[*left.notices, *notices])
        verdicts.append(left.under([snapshot.asked]).located(snapshot.root))
    return FixResult(fixes, diff, combined(verdicts), [it.policy for it in verdicts], offers)


def fix_staged(
    repo: Repo, *, redact: bool = False, only_show: bool = False, anyway: bool = False
) -> FixResult:
    """Mend what the commit being made brings, and stage that."""
    draft, made = plan_staged(repo, redact=redact, anyway=anyway)
    diff = list(diff_lines(draft)) if only_show else []
    behind = apply_staged(draft, repo, anyway=anyway) if made and not only_show else []
    left = draft.judge_result(in_repo(Options(), repo), draft.policy).located(repo.root)
    notices = [ONLY_STAGED(path=shown_path(repo.root / path)) for path in behind]
    left = left._replace(notices=[*left.notices, *notices])
    fixes = [fix._replace(path=shown_path(repo.root / fix.path)) for fix in made]
    may_offer = left.findings and in_good_standing(repo.root, draft.source.files)
    offers = [plan_staged(repo, redact=redact, anyway=True)[0]] if may_offer else []
    return FixResult(fixes, diff, left, [draft.policy], offers)


def plan_staged(
    repo: Repo, *, redact: bool = False, anyway: bool = False
) -> tuple[Draft, list[Fix]]:
    disk = DiskSnapshot(repo.root, repo, only=())
    return plan_fixes(disk, staged_proposal(repo), redact=redact, anyway=anyway)
