"""host-truncation: what the host will not load, and what a change puts out of its reach."""

from collections.abc import Iterator, Sequence

from memcheck.phrase import Excerpt, Phrase
from memcheck.rules.base import Change, Context, Finding
from memcheck.store import budgets
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.tree import Tree

NAMES_SHOWN = 5

CUT = Phrase(
    "{host} does not load {where}: {cause}. That cuts off {count:,} {count:entry|entries}: {names}.",
    "{host} 不会加载{where}：{cause}。有 {count:,} 条记忆被截掉：{names}。",
)
NEWLY_CUT = Phrase(
    "{host} does not load {where}: {cause}. This change puts {count:,} {count:entry|entries} "
    "there: {names}.",
    "{host} 不会加载{where}：{cause}。这次改动使 {count:,} 条记忆落入其中：{names}。",
)
FULL = Phrase(
    "{host} refuses to add to this file: {cause}.", "{host} 会拒绝再往这个文件里写入：{cause}。"
)
MAKE_ROOM = Phrase(
    "Shorten or merge entries, or raise {setting} in {file}.",
    "请缩短或合并条目，或在 {file} 中调高 {setting}。",
)
ONE_LINE = Phrase("all of line {first}", "完整的第 {first} 行")
LINES = Phrase("lines {first} to {last}", "第 {first} 至 {last} 行")
OVER_LINES = Phrase(
    "the file has {size:,} lines, and the limit is {limit:,}",
    "文件有 {size:,} 行，上限是 {limit:,} 行",
)
OVER_UNITS = Phrase(
    "the file has {size:,} characters, and there is room for {limit:,}",
    "文件有 {size:,} 个字符，只容得下 {limit:,} 个",
)
NAME = Phrase('"{name}"', "“{name}”")
MORE = Phrase("and {count:,} more", "以及另外 {count:,} 个")
SPLIT_INDEX = Phrase(
    "Run `memcheck fix` to move pointers into linked sub-indexes. `memcheck view` shows the cut.",
    "运行 `memcheck fix`，把指针移进相互链接的子索引。`memcheck view` 可以显示截断的位置。",
)
MOVE_DETAIL = Phrase(
    "Move detail into other files and link to them. `memcheck view` shows the cut.",
    "把细节移到其他文件，再链接过去。`memcheck view` 可以显示截断的位置。",
)


def host_truncation(store: Store, context: Context) -> Iterator[Finding]:
    """Report what the host cuts off, on a whole tree. `newly_truncated` judges a change."""
    if context.focus is not None:
        return
    for path, loading in budgets.loadings(context.tree, store, context.policy.limits.caps).items():
        if loading.is_refused:
            yield _full(store, path, loading)
        elif cut := budgets.entries_on(context.tree.document(path), loading.lost):
            yield _finding(CUT, store, path, loading, cut)


def newly_truncated(change: Change, context: Context) -> Iterator[Finding]:
    tree, caps = context.tree, context.policy.limits.caps
    for store in tree.stores:
        if not any(path in (context.focus or ()) for path in budgets.limited_paths(store)):
            continue
        for path, loading in budgets.loadings(tree, store, caps).items():
            document, lines = tree.document(path), list(loading.lost)
            if loading.is_refused and all(_grew(parent, document) for parent in change.parents):
                yield _full(store, path, loading)
            for parent in change.parents:
                lines = _not_lost_in(parent, change.renames.get(path, path), document, lines, caps)
            if cut := budgets.entries_on(document, lines):
                # Its own key, so that a baseline of the old cut does not accept this one.
                keys = ("\n".join(entry.target or entry.text for entry in cut),)
                found = _finding(NEWLY_CUT, store, path, loading, cut)
                yield found._replace(keys=keys, line=cut[0].line)


def _grew(parent: Tree, document: Document) -> bool:
    is_new = document.path not in parent.snapshot.files
    return is_new or len(document.text) > len(parent.document(document.path).text)


def _full(store: Store, path: str, loading: budgets.Loading) -> Finding:
    cause = OVER_UNITS(size=loading.units, limit=loading.budget.units)
    hint = MAKE_ROOM(setting=loading.budget.setting, file=store.host.settings.rpartition("/")[2])
    return Finding(path, 1, FULL(host=store.host.name, cause=cause), hint, whole_file=True)


def _not_lost_in(
    parent: Tree, path: str, document: Document, lines: list[int], caps: budgets.Caps
) -> list[int]:
    """Return those of the lines that the parent loaded, or that are new and not just reworded."""
    store = parent.store_of(path) if lines else None
    loading = budgets.loadings(parent, store, caps).get(path) if store else None
    if not loading or not loading.lost:
        return lines
    old, new = parent.document(path).lines, document.lines
    lost = set(old[loading.lost.start - 1 : loading.lost.stop - 1])
    fresh = [number for number in lines if new[number - 1].strip() and new[number - 1] not in lost]
    written = {new[number - 1] for number in fresh}.difference(old)
    replaced = lost.difference(new)
    if len(written) > len(replaced):
        # A link that was out of reach already, with a new title or hook, is no news.
        targets = {_after_title(line) for line in replaced} - {""}
        written = {line for line in written if _after_title(line) in targets}
    return [number for number in fresh if new[number - 1] not in written]


def _after_title(line: str) -> str:
    return line.partition("](")[2].partition(")")[0]


def _finding(
    message: Phrase,
    store: Store,
    path: str,
    loading: budgets.Loading,
    cut: Sequence[budgets.Unloaded],
) -> Finding:
    budget, lost = loading.budget, loading.lost
    names = list(dict.fromkeys(entry.name for entry in cut))
    shown = [NAME(name=Excerpt(name, 40)) for name in names[:NAMES_SHOWN]]
    if len(names) > NAMES_SHOWN:
        shown.append(MORE(count=len(names) - NAMES_SHOWN))
    cause = OVER_UNITS(size=loading.units, limit=budget.units)
    if budget.lines and loading.units <= budget.units:
        cause = OVER_LINES(size=loading.lines, limit=budget.lines)
    where = (ONE_LINE if len(lost) == 1 else LINES)(first=lost[0], last=lost[-1])
    said = message(host=store.host.name, where=where, cause=cause, count=len(cut), names=shown)
    hint = SPLIT_INDEX if any(entry.target for entry in cut) else MOVE_DETAIL
    return Finding(path, lost[0], said, hint, whole_file=True)
