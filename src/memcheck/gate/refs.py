"""The commits that a push brings: one way for our hook, the runners, the server and the Action."""

from collections.abc import Iterator, Sequence

from memcheck.gate.change import judge_message
from memcheck.gate.config import base_policy
from memcheck.gate.options import LEAK_RULES, only, without
from memcheck.gate.push import Push, judge_push
from memcheck.gate.verdict import Verdict, combined
from memcheck.git.log import Commit
from memcheck.git.objects import Tag, commits_of, newest_tips, shallow_roots, tags_among
from memcheck.git.repo import Repo
from memcheck.phrase import Phrase
from memcheck.rules.base import Options
from memcheck.snapshot.git import GitSnapshot
from memcheck.text.printable import command_line

UNSEEN = Phrase(
    "The branch is at {commit}, which this clone lacks. If this is a force push, nothing has "
    "checked what it throws away.",
    "该分支当前指向 {commit}，而这个克隆里没有它。如果这是强制推送，它丢弃的内容没有经过检查。",
)
IN_A_TAG = Phrase(
    "It is in the message of a tag. Run `{command}`, and tag again without it. If it was ever "
    "pushed, rotate it.",
    "它在标签的说明里。请运行 `{command}`，去掉它之后重新打标签。如果曾经推送过，请更换密钥。",
)


def judge_refs(
    repo: Repo, pushes: Sequence[Push], options: Options, elsewhere: Sequence[str] = ()
) -> Verdict:
    """Judge the refs of one push, and each commit once however many of them bring it.

    A tip may be a tag, and what it replaces may be all zeros or missing here. The commits that are
    `elsewhere`, at another remote, are old debt. But a leak that reaches one more place is new.
    """
    ids = commits_of(repo, [name for push in pushes for name in (push.tip, push.replaces) if name])
    # A shallow clone cannot send its oldest commits' parents, so the other side must have those.
    cut = shallow_roots(repo)
    resolved = [
        push._replace(
            tip=ids[push.tip],
            known=[*filter(None, [replaced := ids.get(push.replaces or "")]), *push.known, *cut],
            policy_from=replaced or push.policy_from,
            replaces=replaced,
        )
        for push in pushes
        if push.tip in ids
    ]
    verdicts = []
    for push in _each_once(repo, resolved):
        if elsewhere:
            own = push._replace(known=[*push.known, *elsewhere])
            verdicts.append(judge_push(repo, own, without(options, LEAK_RULES)))
        verdicts.append(judge_push(repo, push, only(options, LEAK_RULES) if elsewhere else options))
    verdicts += judge_tags(repo, tags_among(repo, [push.tip for push in pushes]), options)
    verdict = combined(verdicts)
    unseen = [
        UNSEEN(commit=push.replaces[:8])
        for push in pushes
        if push.tip in ids
        and push.replaces
        and push.replaces.strip("0")
        and push.replaces not in ids
    ]
    return verdict._replace(notices=[*verdict.notices, *(unseen if verdict.stores else ())])


def _each_once(repo: Repo, pushes: Sequence[Push]) -> Iterator[Push]:
    """Yield the refs that move, and then the new ones, less the commits that came before.

    A new ref within another's history, as most tags are, brings nothing of its own.
    """
    new = {push.tip: push for push in pushes if not push.replaces}
    moved = [push for push in pushes if push.replaces]
    known = [*next((push.known for push in new.values()), ()), *(push.tip for push in moved)]
    done: list[str] = []
    for push in [*moved, *(new[tip] for tip in newest_tips(repo, list(new), known))]:
        yield push._replace(known=[*push.known, *done])
        done.append(push.tip)


def judge_tags(repo: Repo, tags: Sequence[Tag], options: Options) -> Iterator[Verdict]:
    """Judge the messages of annotated tags, as those of commits are."""
    policy = base_policy(GitSnapshot(repo).at(repo.head if tags else None))[0]
    for tag in tags:
        verdict = judge_message(Commit(message=tag.message), options, policy)
        hint = IN_A_TAG(command=command_line("git", "tag", "--delete", tag.name))
        yield verdict._replace(findings=[found._replace(hint=hint) for found in verdict.findings])
