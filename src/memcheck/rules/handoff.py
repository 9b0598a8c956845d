"""The handoff rules, and note-unreferenced.

The readers of handoffs are large, so they are imported only once there is one to read.
"""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING

from memcheck.language.numbers import duration
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import AuditRule, Context, Finding
from memcheck.snapshot.base import join
from memcheck.store.document import Document
from memcheck.store.layout import HANDOFF_NAME
from memcheck.store.roles import is_archived, serves_as_handoff
from memcheck.store.tree import Tree

if TYPE_CHECKING:
    from memcheck.git.history import RepoFacts
    from memcheck.handoff.audit import Audit
    from memcheck.handoff.verify_commits import Check
    from memcheck.handoff.versions import Handoffs

NO_SUCH_PATH = Phrase(
    'The handoff cites "{path}", which does not exist.', "交接文档提到了“{path}”，但它不存在。"
)
MEND_PATH = Phrase(
    "Correct the path or add the file. If it was deleted or is still to be made, say so beside it.",
    "请改正路径或添加该文件。如果它已删除或尚未创建，请在旁边写明。",
)
MEND_HASH = Phrase(
    "Take the hash from `git log`; after a rebase, `memcheck handoff` renews its own. If it belongs "
    "to another repository, name that beside it.",
    "请从 `git log` 中取得正确的哈希；变基之后，`memcheck handoff` 会更新它自己写的哈希。"
    "如果它属于其他仓库，请在旁边写明。",
)
MEND_COUNT = Phrase(
    'Correct the number, name what it covers, as in "12 commits (A..B)", or leave the counting to '
    "`memcheck handoff`.",
    "请改正数字，或写明范围，例如“12 次提交（A..B）”；也可以交给 `memcheck handoff` 统计。",
)
REFRESH = Phrase(
    "Run `memcheck handoff`, and bring the rest of the handoff up to date.",
    "请运行 `memcheck handoff`，并更新交接文档的其余内容。",
)
MISSING = Phrase(
    "This workspace has no handoff, so nothing says where the last session stopped.",
    "这个工作区没有交接文档，无法知道上次会话停在哪里。",
)
WRITE_ONE = Phrase(
    "Run `memcheck handoff` to draft one, then add what was decided and what comes next.",
    "请运行 `memcheck handoff` 起草一份，再补上做过的决定和下一步。",
)
TOO_OLD = Phrase(
    "The handoff was last changed {age} ago, which is over 24 hours.",
    "交接文档上次更新于 {age}前，已超过 24 小时。",
)
UNREFERENCED = Phrase(
    "The addendum {name} exists, but nothing references it.",
    "追加记录 {name} 存在，但未被任何文件引用。",
)
READ_IT = Phrase(
    "Read {name} now, then name it in the handoff (`memcheck handoff` does).",
    "请立即读取 {name}，并把它写进交接文档（`memcheck handoff` 会代劳）。",
)
ORPHAN = Phrase(
    "No index, handoff or note leads to {name}.", "没有任何索引、交接文档或笔记指向 {name}。"
)
LINK_IT = Phrase(
    "Link it from MEMORY.md, or move it to an archive folder.",
    "请在 MEMORY.md 中链接它，或把它移到归档文件夹。",
)


def paths(audit: "Audit") -> Iterator[Finding]:
    for cited in audit.missing_paths:
        said = NO_SUCH_PATH(path=Excerpt(cited.path, 200)), MEND_PATH
        yield Finding(
            audit.path,
            cited.line,
            *said,
            cited.column,
            keys=(cited.path,),
            is_gap=not cited.is_doubtful,
        )


def commits(audit: "Audit") -> Iterator[Finding]:
    return _failures(audit, audit.hashes, MEND_HASH)


def counts(audit: "Audit") -> Iterator[Finding]:
    return _failures(audit, audit.counts, MEND_COUNT)


def missing(audit: "Audit") -> Iterator[Finding]:
    if audit.lacks_handoff:
        yield Finding(join(audit.root, HANDOFF_NAME), 1, MISSING, WRITE_ONE, is_gap=True)


def stale(audit: "Audit") -> Iterator[Finding]:
    for finding in _failures(audit, audit.later_commits, REFRESH):
        yield finding._replace(whole_file=True)
    if audit.is_stale:
        yield Finding(audit.path, 1, TOO_OLD(age=duration(audit.age)), REFRESH, whole_file=True)


def unreferenced_notes(audit: "Audit") -> Iterator[Finding]:
    for notes, message, hint, is_gap in (
        (audit.missed_addenda, UNREFERENCED, READ_IT, True),
        (audit.orphans, ORPHAN, LINK_IT, False),
        (audit.older_addenda, UNREFERENCED, LINK_IT, False),
    ):
        for path in sorted(notes):
            said = message(name=path), hint(name=path)
            yield Finding(path, 1, *said, keys=(path,), whole_file=True, is_gap=is_gap)


def _failures(audit: "Audit", checks: Iterable["Check"], hint: Phrase) -> Iterator[Finding]:
    for check in checks:
        if check.fails:
            found = Finding(audit.path, check.line, check.evidence, hint, check.column)
            yield found._replace(keys=(check.key,), is_gap=check.level == "major")


def in_file(rule: AuditRule, document: Document, context: Context) -> Iterable[Finding]:
    """Run a rule of `guard` on a handoff that has changed, or on a whole tree's current one."""
    if not serves_as_handoff(document.path, document.role):
        return ()
    from memcheck.handoff.audit import Audit

    handoffs = _handoffs(context.tree, context.options.repo, context.revision)
    path = document.path
    is_judged = path in handoffs.current if context.focus is None else not is_archived(path)
    return rule(Audit(handoffs, path, "", datetime.now(UTC), deep=False)) if is_judged else ()


@lru_cache(maxsize=1)  # The three rules ask git the same questions about a tree.
def _handoffs(tree: Tree, repo: "RepoFacts | None", revision: str | None) -> "Handoffs":
    from memcheck.handoff.versions import Handoffs

    return Handoffs(tree, repo, revision)
