"""What an agent is told as a session starts. When all is well, that is nothing."""

from collections.abc import Collection
from datetime import datetime
from pathlib import Path

from memcheck.gate.local import judge_disk
from memcheck.gate.options import without
from memcheck.gate.private_history import judge_losses
from memcheck.git.working_tree import working_tree
from memcheck.guard.present.text import brief_lines
from memcheck.guard.record import record
from memcheck.guard.scan import Scan, scan
from memcheck.integrations.event import Speaker
from memcheck.integrations.watch import HostSession
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.text import inert
from memcheck.rules.base import Options
from memcheck.rules.table import RULES
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.locate import locate
from memcheck.text.printable import command_line

_LOSS_UNITS = 1_500

GUARD = Phrase("memcheck guard:", "memcheck guard：")
LOST = Phrase(
    "memcheck: memory has been lost. Tell the user, and restore it unless the deletion was meant.",
    "memcheck：有记忆丢失了。请告知用户；除非是有意删除，否则请恢复。",
)
UNSOUND = Phrase(
    "memcheck: the memory in {folder} has {count} {count:problem|problems} ({rules}). "
    "`memcheck fix {folder}` mends what it safely can, and lists the rest.",
    "memcheck：{folder} 中的记忆有 {count} 个问题（{rules}）。"
    "`memcheck fix {folder}` 会修复能安全修复的问题，并列出其余问题。",
)


def start(
    session: HostSession,
    project: Path | None,
    stores: Collection[Path],
    speaker: Speaker,
    *,
    again: bool = False,
) -> list[str]:
    """Save and watch each store, and report on them and on the project's handoff.

    `again`, later in the session, it reports only losses and alerts.
    """
    session.forget_old_sessions()
    texts = []
    for folder in stores:
        with speaker.noting_faults():
            disk = locate(folder, must_exist=False)
            session.watch(disk)
            losses = judge_losses(disk).located(disk.root)
            texts.append(speaker.findings(LOST, [losses], _LOSS_UNITS))
            if not (disk.repo or again):  # In git, `guard` and the git hooks see to that.
                texts.append(_state_of(disk, speaker.console))
    if project:
        with speaker.noting_faults():
            # The uncommitted work of a repository that holds no memory is not ours to judge.
            keeps_memory = any(store.is_relative_to(project) for store in stores)
            with_policy = keeps_memory and working_tree(project) is not None
            result = scan(project, datetime.now().astimezone(), with_policy=with_policy)
            texts.insert(0, _brief(result, speaker, again=again, concludes=not any(texts)))
    return texts


def _brief(result: Scan, speaker: Speaker, *, again: bool, concludes: bool) -> str:
    """Return the guard's brief. Only if it `concludes` may it end by saying that all is well."""
    # Many workspaces never keep a handoff, and need not hear of that on every turn.
    found = [
        it for it in speaker.news_in(result.verdict) if not (again and it.rule == "handoff-missing")
    ]
    result = result._replace(verdict=result.verdict._replace(findings=found))
    errors = [it for it in result.verdict.errors if not again or RULES[it.rule].urgent]
    if not (result.alert or errors or (result.handoff and not again)):
        return ""
    if not again:
        record(result)
    console = speaker.console
    console.adopt(result.verdict.policy)
    *lines, conclusion = (inert(console.render(line)) for line in brief_lines(result))
    if concludes:
        lines.append(conclusion)
    return "\n".join([console.render(GUARD), *lines])


def _state_of(disk: DiskSnapshot, console: Console) -> str:
    """Return a store's old faults in one line, which must not distract the agent from its task."""
    advisory = {rule.id for rule in RULES.values() if rule.severity == "warning"}
    rules = without(Options(), {"entry-loss", *advisory} - {"host-truncation"})
    verdict = judge_disk(disk, rules)
    found = [f for f in verdict.findings if f.severity == "error" or f.rule == "host-truncation"]
    if not found:
        return ""
    folder = command_line(disk.root / disk.within)
    named = sorted({finding.rule for finding in found})
    return console.render(UNSOUND(folder=folder, count=len(found), rules=named))
