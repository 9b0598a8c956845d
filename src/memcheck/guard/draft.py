"""Drafting the factual part of a handoff, in a marked block among the author's prose."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.draft import Draft
from memcheck.git.history import History, LoggedCommit
from memcheck.guard.subject import Subject, find_subject
from memcheck.handoff import notes
from memcheck.leaks.redact import Redactor
from memcheck.markdown.marked import BLOCK_FORMAT, marked_blocks, markers, with_block
from memcheck.markdown.outline import with_blank_line
from memcheck.phrase import Excerpt, Language, Phrase, verbatim
from memcheck.snapshot.base import is_under, join
from memcheck.store.layout import HANDOFF_NAME
from memcheck.store.roles import is_handoff

BEGIN = f"<!-- memcheck:handoff begin v{BLOCK_FORMAT} -->"
END = "<!-- memcheck:handoff end -->"
_LISTED = 40
_NO_LIMIT = -1
_FIRST_SPAN = timedelta(hours=24)

TITLE = Phrase("# Session handoff", "# 会话交接")
HEADING = Phrase("## Facts as of {time}", "## 截至 {time} 的事实")
REWRITTEN = Phrase(
    "`memcheck handoff` rewrites this block. Write your own notes outside it.",
    "这一块由 `memcheck handoff` 重写。自己的说明请写在它外面。",
)
COMMITS = Phrase("### Commits", "### 提交记录")
IN_RANGE = Phrase(
    "{count} {count:commit|commits} (`{start}..{end}`).", "{count} 次提交（`{start}..{end}`）。"
)
FROM_FIRST = Phrase(
    "{count} {count:commit|commits} from `{start}` to `{end}`.",
    "从 `{start}` 到 `{end}` 共 {count} 次提交。",
)
NEW_FILES = Phrase("### New files", "### 新文件")
DAILIES = Phrase("### Daily notes", "### 每日笔记")
ADDENDA = Phrase("### Addenda", "### 追加记录")
SHOWN = Phrase("Listed here: {shown} of {count}.", "这里列出 {count} 项中的 {shown} 项。")
BAD_MARKERS = Phrase(
    "{path} has memcheck's block markers out of pairs, so your text cannot be told from the "
    "block. Leave one begin marker and one end marker, or none, then run this again.",
    "{path} 中 memcheck 的区块标记不成对，无法区分你的文字和区块。"
    "请只保留一个开始标记和一个结束标记（或全部删除），再重新运行。",
)
NOT_A_HANDOFF = Phrase(
    "{path} would not be found as a handoff. Name a folder, or a file such as SESSION-HANDOFF.md.",
    "{path} 不会被识别为交接文档。请指定文件夹，或 SESSION-HANDOFF.md 这样的文件。",
)


class Facts(NamedTuple):
    """What the block reports. `commits` follow `base`, unless they go back to the first."""

    path: str
    base: str | None
    commits: Sequence[LoggedCommit]
    new_files: Sequence[str]
    dailies: Sequence[str]
    addenda: Sequence[str]


def draft_handoff(draft: Draft, now: datetime, language: Language) -> Facts:
    """Put the block into the handoff that was asked for, else the current one, else a new one."""
    snapshot = draft.base
    subject = find_subject(snapshot, draft.policy, now)
    path = snapshot.asked
    if (snapshot.root / path).is_dir():
        path = subject.handoff or join(subject.root, HANDOFF_NAME)
    elif not is_handoff(path):
        raise MemcheckError(NOT_A_HANDOFF(path=path))
    text = draft.text(path) or TITLE.render(language) + "\n"
    facts = _gather(path, subject, snapshot.added, now)
    block = "\n\n".join([BEGIN, *_paragraphs(facts, now, language, draft.policy.redactor), END])
    draft.write(path, with_facts(text, block, path))
    return facts


def with_facts(text: str, block: str, path: str) -> str:
    found = markers(text, "handoff", path)
    if not found:
        return with_blank_line(text) + block + "\n"
    if len(found) != 2 or not (pairs := marked_blocks(found)):
        raise MemcheckError(BAD_MARKERS(path=path))
    return with_block(text, block, pairs[0])


def _gather(path: str, subject: Subject, ignored: frozenset[str], now: datetime) -> Facts:
    tree, handoffs, root = subject.context.tree, subject.handoffs, subject.root
    history = handoffs.history
    versions = [it.step for it in handoffs.open(path).versions]
    base, commits = _work(history, versions) if history else (None, [])
    added: set[str] = set()
    if history:
        start = commits[-1].id if base is None and history.is_cut(commits) else base
        added = history.files_at(history.tip) - (history.files_at(start) if start else set())
    if handoffs.repo:
        committed = history.files_at(history.tip) if history and handoffs.dirty else set()
        added |= handoffs.dirty - committed - ignored
    # Going back one handoff more also takes in the addenda that the last one left out.
    earlier = versions[1] if len(versions) > 1 else None
    until = min(versions[0].time, now) if versions else now
    addenda = notes.changed_since(notes.addenda(tree, root), handoffs, earlier, until)
    previous = next((step for step in versions if step.id == base), None)
    dailies = notes.changed_since(notes.dailies(tree, root), handoffs, previous, now)
    dailies = [daily for daily in dailies if daily not in addenda]
    listed = {path, *dailies, *addenda}
    new = sorted(it for it in added - listed if it in tree.snapshot.files and is_under(it, root))
    return Facts(path, base, commits, new, dailies, addenda)


def _work(
    history: History, versions: Sequence[LoggedCommit]
) -> tuple[str | None, list[LoggedCommit]]:
    """Return a base and its later commits: since the last handoff, or else of the last day."""
    end = history.tip
    for version in versions:
        if version.id != end:
            return version.id, history.steps(f"{version.id}..{history.tip}", limit=_NO_LIMIT)
        end = next(iter(version.parents), "")
    line = history.first_parents()
    older = (step.id for step in line if line[0].time - step.time > _FIRST_SPAN)
    base = next(older, line[-1].id if line[-1].parents else None)
    span = f"{base}..{history.tip}" if base else history.tip
    return base, history.steps(span, limit=_NO_LIMIT)


def _paragraphs(
    facts: Facts, now: datetime, language: Language, redactor: Redactor
) -> Iterator[str]:
    yield HEADING(time=now.isoformat(" ", "seconds")).render(language)
    yield REWRITTEN.render(language)
    if commits := facts.commits:
        start = facts.base[:10] if facts.base else commits[-1].short
        counted = IN_RANGE if facts.base else FROM_FIRST
        yield COMMITS.render(language)
        # The hashes skip redaction, which could take one that is all digits for a phone number.
        yield counted(count=len(commits), start=start, end=commits[0].short).render(language)
        # In a fence, what a subject says is not taken for the handoff's own claim.
        rows = [f"{step.short} {_subject(step, redactor)}".rstrip() for step in commits[:_LISTED]]
        yield "\n".join(["```text", *rows, "```"])
        yield from _shortened(len(rows), len(commits), language)
    for title, paths, limit in (
        (NEW_FILES, facts.new_files, _LISTED),
        (DAILIES, facts.dailies, _LISTED),
        (ADDENDA, facts.addenda, None),
    ):
        fit = [path for path in paths if redactor.shown(path) == path and "`" not in path]
        if rows := [f"- `{path}`" for path in fit if path.isprintable()][:limit]:
            yield title.render(language)
            yield "\n".join(rows)
            yield from _shortened(len(rows), len(paths), language)


def _subject(step: LoggedCommit, redactor: Redactor) -> str:
    subject = verbatim(Excerpt(step.subject, 100)).render(clean=redactor.shown)
    return "".join(filter(str.isprintable, subject)).replace("<!--", "<! --")


def _shortened(shown: int, count: int, language: Language) -> Iterator[str]:
    if shown < count:
        yield SHOWN(shown=shown, count=count).render(language)
