"""One run of `fix`: plan the fixes in each folder, write them, and judge what is left."""

from collections.abc import Iterable
from typing import NamedTuple

from memcheck.fix.context import Fix
from memcheck.fix.plan import plan_fixes
from memcheck.gate.config import read_policy
from memcheck.gate.engine import judge_tree
from memcheck.gate.options import on_disk
from memcheck.gate.verdict import Verdict, combined
from memcheck.gate.writer import apply, locked
from memcheck.report.diff import diff_lines
from memcheck.rules.base import Options
from memcheck.rules.policy import Policy
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.text.printable import shown_path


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
