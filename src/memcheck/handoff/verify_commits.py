"""A handoff's hashes and counts, held against history."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from memcheck.git.history import History
from memcheck.handoff.commit_claims import cited_hashes
from memcheck.handoff.count_claims import Count, claimed_counts
from memcheck.handoff.spans import CommitSpan, Spans
from memcheck.handoff.versions import Handoff
from memcheck.phrase import Phrase

# None is for what a shallow clone cannot tell.
Agreement = Literal["match", "minor", "major"] | None

# Each count costs a few calls to git.
MAX_COUNTS = 40

EXISTS = Phrase("Commit {hash} exists.", "提交 {hash} 存在。")
NO_COMMIT = Phrase(
    "The handoff cites commit {hash}, which is not in this repository.",
    "交接文档提到了提交 {hash}，但本仓库中没有它。",
)
HASH_UNCHECKED = Phrase(
    "Commit {hash} may be older than this shallow clone.", "提交 {hash} 可能早于这个浅克隆的历史。"
)
COMPARED = Phrase(
    "The handoff says {claimed} {claimed:commit|commits}; git has {span}.",
    "交接文档说有 {claimed} 次提交，而 git {span}。",
)
DIFFERS = Phrase("{compared} The difference is {difference}.", "{compared}相差 {difference} 次。")
NEAR_ENOUGH = Phrase("{compared} That is near enough.", "{compared}这在允许的误差之内。")
COUNT_UNCHECKED = Phrase(
    "The claim of {claimed} {claimed:commit|commits} reaches past this shallow clone.",
    "“{claimed} 次提交”的范围超出了这个浅克隆的历史。",
)


class Check(NamedTuple):
    """One claim, and what git says of it. `key` tells it from the handoff's other claims."""

    level: Agreement
    evidence: Phrase
    claimed: int | None = None
    actual: int | None = None
    line: int = 1
    column: int = 1
    key: str = ""

    @property
    def fails(self) -> bool:
        return self.level in ("minor", "major")


def check_hashes(handoff: Handoff) -> Iterator[Check]:
    history = handoff.history
    cited = {found.text: found for found in reversed(list(cited_hashes(handoff.passages)))}
    if history is None or not cited:
        return
    unknown = history.unknown(list(cited))
    if len(unknown) == len(cited) and _cites_other_work(handoff, history, unknown):
        return
    for text, line, column in reversed(cited.values()):
        if text not in unknown:
            yield Check("match", EXISTS(hash=text[:12]))
        elif history.cut:
            yield Check(None, HASH_UNCHECKED(hash=text[:12]))
        else:
            yield Check("minor", NO_COMMIT(hash=text[:12]), line=line, column=column, key=text)


def _cites_other_work(handoff: Handoff, history: History, hashes: set[str]) -> bool:
    """Return whether hashes that are all unknown here are likely another repository's."""
    if handoff.is_about_other_work or not handoff.previous:
        return handoff.is_about_other_work
    # Nobody invents new hashes twice running and gets none right.
    earlier = {found.text for found in cited_hashes(handoff.passages_at(handoff.previous))} - hashes
    return len(earlier) > 1 and history.unknown(list(earlier)) == earlier


def count_level(claimed: int, actual: int) -> Agreement:
    difference = abs(claimed - actual)
    if difference <= 1:
        return "match"
    return "minor" if difference <= 3 or difference * 5 <= actual else "major"


def check_counts(handoff: Handoff) -> Iterator[Check]:
    counts = list(islice(claimed_counts(handoff.passages), MAX_COUNTS))
    if handoff.history is None or not counts:
        return
    spans = Spans(handoff, handoff.history)
    covered = [(count, span) for count in counts if (span := spans.named_by(count))]
    for count, span in covered:
        peers = [
            other.number
            for other, its in covered
            if its.steps == span.steps and other.revisions == count.revisions
        ]
        if _level(count, span) == "match" and not span.is_cut:
            yield _compared(count, span, "match")
        elif other := next((it for it in spans.others(count) if _fits(count, it)), None):
            yield _compared(count, other, "match")
        elif not count.is_tally or (handoff.is_about_other_work and not count.revisions):
            continue
        elif span.is_cut:
            yield Check(None, COUNT_UNCHECKED(claimed=count.number), claimed=count.number)
        # Several numbers for one stretch of work are its parts, with or without their total.
        elif count.number == max(peers):
            total = count._replace(number=sum(peers))
            meant = total if _fits(total, span) else count
            yield _compared(meant, span, _level(meant, span))


def _level(count: Count, span: CommitSpan) -> Agreement:
    level = count_level(count.number, len(span.steps))
    is_under = count.at_least and count.number <= len(span.steps)
    return "match" if is_under or (count.rough and level == "minor") else level


def _fits(count: Count, span: CommitSpan) -> bool:
    return (
        not (span.is_cut or span.is_capped)
        and count_level(count.number, len(span.steps)) == "match"
    )


def _compared(count: Count, span: CommitSpan, level: Agreement) -> Check:
    actual = len(span.steps)
    evidence = COMPARED(claimed=count.number, span=span.described)
    if level != "match":
        evidence = DIFFERS(compared=evidence, difference=abs(actual - count.number))
    elif actual != count.number:
        evidence = NEAR_ENOUGH(compared=evidence)
    key = f"{count.number} {count.revisions}"
    return Check(level, evidence, count.number, actual, count.line, count.column, key)
