"""Adding, updating or retracting one entry, and splitting a file that has grown too long."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.admit import RefusedError
from memcheck.gate.verdict import Verdict
from memcheck.loss.trailer import TRAILER
from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Finding
from memcheck.shared.clone import CONFIG_NAME, Clone
from memcheck.shared.compose import choose_family, compose, retracted
from memcheck.shared.merge import Edit, Write, edits_between, is_clash_copy, place_for
from memcheck.shared.pages import EntryText, Pages, Row, blank_page, family_of, is_part
from memcheck.shared.replay import UPGRADE_TRAILER, make_pending
from memcheck.shared.stack import Stack
from memcheck.shared.sync import deliver, pull
from memcheck.snapshot.overlay import Overlay
from memcheck.store.roles import is_document
from memcheck.store.shared import SHARED_NAMES, Retraction, copied_title, title_key

Delivery = Literal["pushed", "pending", "set-aside", "none"]

NO_SUCH_TITLE = Phrase(
    'No entry is titled "{title}". Find its title with `memcheck shared search`.',
    "没有标题为“{title}”的条目。请用 `memcheck shared search` 查找标题。",
)
SEVERAL = Phrase(
    'Several entries are titled "{title}": in {names}. Choose one with --file, or as "[category] title".',
    "有多个条目的标题是“{title}”：{names}。请用 --file 或“[分类] 标题”指定一个。",
)
NOT_MEMORY = Phrase(
    "The repository in {root} has other files and no shared memory, so nothing was added to it. "
    "Delete that clone, and install from an empty repository or from the one that the agents share.",
    "{root} 中的仓库有其他文件，却没有共享记忆，因此没有向其中添加任何内容。"
    "请删除这个克隆，再用空仓库或各智能体共用的仓库重新安装。",
)
SAME_TEXT = Phrase(
    '"{title}" in {path} has the same text. To update an entry, name it with --replace TITLE.',
    "{path} 中的“{title}”内容与此相同。要更新某个条目，请用 --replace 标题 指定它。",
)
TITLE_TAKEN = Phrase(
    'Another entry is titled "{title}" already. Choose another title, or leave out --replace to '
    "update that one.",
    "已有另一个条目的标题是“{title}”。请换一个标题，或去掉 --replace 以更新那个条目。",
)


class WriteRequest(NamedTuple):
    """What to write. With `replace`, an empty category or title is that entry's own."""

    category: str
    title: str
    text: str
    family: str | None = None
    replace: str | None = None


class Written(NamedTuple):
    """A write's result. `other` is the entry replaced, or the one that says the same already.

    It has `retracted` an entry, or added nothing since its text was `withdrawn` before.
    """

    action: Literal["added", "updated", "unchanged", "duplicate", "retracted", "withdrawn"]
    path: str
    other: EntryText | None = None
    delivery: Delivery = "none"
    verdict: Verdict = Verdict()


class Upgraded(NamedTuple):
    """An upgrade's result. `files` has the number of entries in each file that it writes."""

    files: dict[str, int]
    delivery: Delivery = "none"


def write_entry(clone: Clone, request: WriteRequest) -> Written:
    """Store an entry so that it cannot be lost, or raise RefusedError and store nothing."""
    pull(clone)
    if request.replace is not None:
        was = _to_replace(clone.pages(clone.head), request).block.entry
        title = request.title or copied_title(was.title) or was.title
        request = request._replace(category=request.category or was.category, title=title)
    block = compose(request.category, request.title, request.text, _stamp(clone))
    seed(clone)
    pages = clone.pages(clone.head)
    path, old = _target(pages, request, block)
    if (gone := pages.retraction_of(block)) and not (request.replace and old is gone.block):
        deliver(clone)
        return Written("withdrawn", *gone)
    settled = _settled_by(pages, request, path)
    if old and not settled and _wording(old) == _wording(block):
        deliver(clone)
        return Written("unchanged", path, old)

    message = clone.subject(path, block.entry.title)
    if settled or (old and old.key != block.key):  # else it would look like an entry lost
        message += f"\n\n{TRAILER}"
    before, after = (old.text, block.text + old.after_stamp) if old else (None, block.text)
    edits = [Edit("entry", path, before, after)]
    if old and settled:
        edits.append(Edit("entry", settled.path, settled.block.text, None))
        old = EntryText(f"{old.text}\n\n{settled.block.text}", old.gap, old.entry)
    if old and old.entry.retraction:  # Its clash copies were withdrawn only through it.
        copies = (
            it for it in pages.blocks(family_of(path)) if is_clash_copy(it.block, old.entry.title)
        )
        edits += [
            _retraction(clone, it)
            for it in copies
            if it != settled and not it.block.entry.retraction
        ]
    write = clone.signed(message, edits)
    stack = Stack(clone, clone.head, clone.synced, warnings=True)
    result = stack.result_of(write)
    try:
        verdict = stack.add(write, result)
    except RefusedError as error:
        edited = Pages(Overlay(pages.snapshot, result.files))
        if not (twin := _twin(edited, (path, block.key), error.verdict.errors)):
            raise RefusedError(error.verdict.located(clone.root)) from None
        deliver(clone)
        return Written("duplicate", *twin)
    if not old and (twin := _with_same_text(pages, block)):
        # Under unrelated titles, such as two servers' names, one short text can be two facts.
        if _is_warned_of(twin, verdict):
            deliver(clone)
            return Written("duplicate", *twin)
        clone.notice(SAME_TEXT(title=Excerpt(twin.block.entry.title), path=twin.path))
    stack.keep()
    delivery = _send(clone, write)
    return Written("updated" if old else "added", path, old, delivery, verdict.located(clone.root))


def retract_entry(clone: Clone, title: str, reason: str, family: str | None) -> Written:
    """Put a stamped line that withdraws an entry in the place of its text."""
    pull(clone)
    pages = clone.pages(clone.head)
    rows = [
        it
        for it in pages.blocks(*[family] if family else SHARED_NAMES)
        if _is_named(it.block, title)
    ]
    if not rows:
        raise MemcheckError(NO_SUCH_TITLE(title=Excerpt(title)))
    if not (live := [row for row in rows if not row.block.entry.retraction]):
        deliver(clone)
        return Written("unchanged", *rows[0])
    if len({(family_of(at), it.entry.category) for at, it in live}) > 1:
        names = [f"{at} [{it.entry.category}]" for at, it in live]
        raise MemcheckError(SEVERAL(title=Excerpt(title), names=names))
    path, old = live[0]
    # Neither a comment nor a second line may make the retraction read as something else.
    edits = [
        _retraction(clone, row, " ".join(reason.replace("<!--", "<\\!--").split())) for row in live
    ]
    write = clone.signed(clone.subject(path, f"撤回 {old.entry.title}"), edits)
    stack = Stack(clone, clone.head, clone.synced)
    stack.add(write)
    stack.keep()
    return Written("retracted", path, old, _send(clone, write))


def _retraction(clone: Clone, row: Row, reason: str = "") -> Edit:
    block = retracted(row.block, Retraction([row.block.entry.mark], reason), _stamp(clone))
    return Edit("entry", row.path, row.block.text, block.text)


def _stamp(clone: Clone) -> str:
    return f"_更新：{clone.now.date().isoformat()} by {clone.agent}_"


def _wording(block: EntryText) -> tuple[str, str, str]:
    return block.entry.category, block.entry.title, block.entry.body


def _rows(pages: Pages, request: WriteRequest) -> list[Row]:
    """Return all entries, those of the file that was asked for first."""
    return list(pages.blocks(*sorted(SHARED_NAMES, key=lambda family: family != request.family)))


def _to_replace(pages: Pages, request: WriteRequest) -> Row:
    for row in _rows(pages, request):
        if _is_named(row.block, request.replace or ""):
            return row
    raise MemcheckError(NO_SUCH_TITLE(title=Excerpt(request.replace or "")))


def _target(pages: Pages, request: WriteRequest, block: EntryText) -> tuple[str, EntryText | None]:
    """Return the file to write to, and the entry there that is to be replaced."""
    rows = _rows(pages, request)
    same_title = [row for row in rows if row.block.key == block.key]
    if request.replace is not None:
        named = _to_replace(pages, request)
        holders = [row for row in same_title if family_of(row.path) == family_of(named.path)]
        if named in holders or not holders:
            return named
        if is_clash_copy(named.block, request.title):
            return holders[0]
        raise MemcheckError(TITLE_TAKEN(title=Excerpt(request.title)))
    if same_title and request.family in (None, family_of(same_title[0].path)):
        return same_title[0]
    top = pages.top(request.family or choose_family(rows, block))
    return place_for(pages, top, block.entry.category), None


def _is_named(block: EntryText, name: str) -> bool:
    with_category = f"[{block.entry.category}] {block.entry.title}"
    return title_key(name) in (block.key, title_key(with_category))


def _settled_by(pages: Pages, request: WriteRequest, path: str) -> Row | None:
    """Return the copy from a clash that is to merge back into the entry that kept the title."""
    rows = list(pages.blocks(family_of(path))) if request.replace else []
    if not any(block.key == title_key(request.title) for _, block in rows):
        return None
    copies = (row for row in rows if is_clash_copy(row.block, request.title))
    return next((row for row in copies if _is_named(row.block, request.replace or "")), None)


def _twin(pages: Pages, ours: tuple[str, str], errors: Sequence[Finding]) -> Row | None:
    """Return the entry that `ours`, a path and a key, repeats, if nothing else is wrong."""
    if any(finding.rule != "duplicate" for finding in errors):
        return None
    for path, line in ((errors[0].path, errors[0].line), *errors[0].related):
        above = [block for block in pages[path].blocks if block.entry.line <= line]
        if above and (path, above[-1].key) != ours:
            return Row(path, above[-1])
    return None


def _with_same_text(pages: Pages, block: EntryText) -> Row | None:
    body = block.entry.body
    return next((row for row in pages.blocks(*SHARED_NAMES) if row.block.entry.body == body), None)


def _is_warned_of(twin: Row, verdict: Verdict) -> bool:
    return any(
        (twin.path, twin.block.entry.line) in ((finding.path, finding.line), *finding.related)
        for finding in verdict.findings
        if finding.rule == "near-duplicate"
    )


def _send(clone: Clone, *writes: Write) -> Delivery:
    earlier = len(clone.set_aside)
    deliver(clone)
    refused = {write.subject for write in clone.set_aside[earlier:]}
    if any(write.subject in refused for write in writes):
        return "set-aside"
    return "pending" if clone.pending else "pushed"


def seed(clone: Clone) -> None:
    """Commit those of the four files that are missing, as they lie on the disk if they do."""
    pages = clone.pages(clone.head)
    missing = [family for family in SHARED_NAMES if pages.top(family) not in pages]
    if not missing:
        return
    foreign = [path for path in pages.snapshot.files if path[0] != "." and not is_document(path)]
    if len(missing) == len(SHARED_NAMES) and set(foreign) - {CONFIG_NAME}:
        raise MemcheckError(NOT_MEMORY(root=clone.root))
    files = {f"{family}.md": clone.root / f"{family}.md" for family in missing}
    contents = {
        path: file.read_bytes() if file.is_file() else blank_page(path[:-3]).encode()
        for path, file in files.items()
    }
    edits = list(edits_between(pages, Pages(Overlay(pages.snapshot, contents)), contents))
    make_pending(clone, clone.signed("🌱 初始化共享记忆", edits))


def upgrade(clone: Clone, families: Sequence[str], *, dry_run: bool) -> Upgraded:
    """Split the named files, or else those that are too long or have entries in their index."""
    pull(clone)
    pages, limit = clone.pages(clone.head), clone.policy.limits.file_lines
    files: dict[str, int] = {}
    writes = []
    stack = Stack(clone, clone.head, clone.synced)
    for family in families or [name for name in SHARED_NAMES if _is_due(pages, name, limit)]:
        top = pages.top(family)
        message = f"{clone.subject(top, '按分类拆分')}\n\n{UPGRADE_TRAILER}{top}"
        writes.append(clone.signed(message, [Edit("split", top)]))
        result = stack.result_of(writes[-1])
        if dry_run:
            stack.judge(writes[-1], result)
        else:
            stack.add(writes[-1], result)
        after = Pages(Overlay(None, result.files))
        files |= {path: len(after[path].blocks) for path in after.paths(family)}
    if dry_run:
        return Upgraded(files)
    stack.keep()
    delivery = _send(clone, *writes)  # even if there are none: an earlier upgrade may be pending
    return Upgraded(files, delivery if files else "none")


def _is_due(pages: Pages, family: str, limit: int) -> bool:
    paths = pages.paths(family)
    has_strays = any(map(is_part, paths)) and bool(pages[pages.top(family)].blocks)
    return has_strays or any(pages[path].line_count > limit for path in paths)
