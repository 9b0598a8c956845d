"""Letting a write in: the one approval that every write needs, and leaving out what fails it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from memcheck.errors import MemcheckError
from memcheck.gate.change import Proposal, judge_change, judge_message
from memcheck.gate.draft import Draft
from memcheck.gate.verdict import Verdict, combined
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.rules.policy import Policy

Item = TypeVar("Item")
Cause = TypeVar("Cause")

REFUSED = Phrase(
    "The policy refuses this edit. Nothing was changed.", "策略拒绝了这次编辑，没有改动任何内容。"
)


class RefusedError(MemcheckError):
    """The error for edits that would break the policy. Its paths are as the user sees them."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(REFUSED)
        self.verdict = verdict


def approve(
    proposal: Proposal, options: Options, policy: Policy | None = None, root: Path | None = None
) -> Verdict:
    """Return the warnings on a write, or raise RefusedError. With `root`, paths are the user's.

    Both sinks ask this: the writer before it replaces files, and `shared` before it commits.
    """
    verdict = judge_change(proposal, options, policy)
    if proposal.commit:
        verdict = combined([verdict, judge_message(proposal.commit, options, verdict.policy)])
    verdict = verdict.located(root) if root else verdict
    if verdict.errors:
        raise RefusedError(verdict)
    return verdict


def admit(
    items: Sequence[Item], attempt: Callable[[Sequence[Item]], Cause | None]
) -> Iterator[tuple[Item, Cause]]:
    """Write the items that pass, and yield each of the others with the cause.

    `attempt` writes a batch, or else leaves no trace and returns why not. A batch that is refused
    is tried again in halves, so one bad item does not take the others with it.
    """
    if not items or (cause := attempt(items)) is None:
        return
    if len(items) == 1:
        yield items[0], cause
    else:
        yield from admit(items[: len(items) // 2], attempt)
        yield from admit(items[len(items) // 2 :], attempt)


def admit_by_blame(
    draft: Draft, attempt: Callable[[Mapping[Item, Cause]], Mapping[Item, Cause]]
) -> dict[Item, Cause]:
    """Edit a draft again and again until nothing is refused, and return what was, with the causes.

    This is for items that shape each other's edits, and so cannot be written in batches. `attempt`
    writes all but the items refused so far, and returns those that the gate's findings point at.
    """
    refused: dict[Item, Cause] = {}
    roll_back = draft.checkpoint()
    while blamed := attempt(refused):
        refused |= blamed
        roll_back()
    return refused
