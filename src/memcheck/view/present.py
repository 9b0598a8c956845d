"""A survey as lines of text, and as JSON."""

from collections.abc import Iterator, Sequence

from memcheck.phrase import Excerpt, Phrase, indented, joined, verbatim
from memcheck.report.json import store_json
from memcheck.report.show import Line, Output
from memcheck.store.budgets import Loading, Unloaded
from memcheck.text.printable import shown_path
from memcheck.view.survey import FileView, StoreView

BAR_WIDTH = 20
ROWS_SHOWN = 10

LOADED_BY = Phrase("{folder}, as {host} loads it", "{folder}（{host} 加载的内容）")
LIMITED_BY = Phrase("{folder}, against the limits of {host}", "{folder}（对照 {host} 的上限）")
OF_HOST = Phrase("{folder} ({host})", "{folder}（{host}）")
NOT_MEASURED = Phrase(
    "{folder}: memcheck does not measure how much of it is loaded",
    "{folder}：memcheck 不测量其中有多少内容会被加载",
)
FULL = Phrase("The host refuses to add to it.", "宿主会拒绝再往里写入。")
ON_DEMAND = Phrase(
    "{folder}: nothing is loaded at start; its files are read on demand",
    "{folder}：启动时不加载任何内容，其中的文件按需读取",
)
UNITS = Phrase("{size:,} of {limit:,} characters", "{size:,} / {limit:,} 个字符")
LINES = Phrase("{size:,} of {limit:,} lines", "{size:,} / {limit:,} 行")
UNREADABLE = Phrase("not measured: {cause}", "未能测量：{cause}")
UNSEEN = Phrase(
    "The model does not get it until you run `memcheck install --host openclaw`.",
    "运行 `memcheck install --host openclaw` 之后，模型才会收到它。",
)
IN_ALL = Phrase("in all", "合计")
LOST = Phrase(
    "Lines {first} to {last} are cut, with {count:,} {count:entry|entries}:",
    "第 {first} 至 {last} 行被截掉，其中有 {count:,} 条记忆：",
)
ROW = Phrase("{line:>6}  {name}", "{line:>6}  {name}")
SECTION = Phrase("{name}: {text}", "{name}：{text}")
RULES_MAY_STAY = Phrase(
    "Of these, OpenClaw still keeps some lines that look like rules.",
    "其中一部分看起来像规则的行，OpenClaw 仍会保留。",
)
UNREACHED = Phrase(
    "No link in what is loaded leads to {count:,} {count:topic|topics}:",
    "加载的内容里没有链接通向以下 {count:,} 个主题文件：",
)
MORE = Phrase("and {count:,} more; --full lists all", "另有 {count:,} 个；--full 可以全部列出")
ALL_LOADS = Phrase("Nothing is cut off.", "没有内容被截掉。")
SOME_CUT = Phrase(
    "{count:,} {count:entry is|entries are} never loaded. `memcheck fix` moves pointers into "
    "linked sub-indexes; move prose into files of its own.",
    "有 {count:,} 条记忆永远不会被加载。`memcheck fix` 可以把指针移进子索引；正文请移到单独的文件。",
)
NO_STORE = Phrase(
    "No memory store was found in {paths}. Name a memory folder, or run `memcheck view --all`.",
    "{paths} 中没有找到记忆库。请指定记忆文件夹，或运行 `memcheck view --all`。",
)
NONE_AT_ALL = Phrase(
    "No host keeps memory for this user under {paths}. Name a memory folder to see it.",
    "{paths} 下没有这个用户的记忆。请指定要查看的记忆文件夹。",
)


def views_shown(
    views: Sequence[StoreView], notices: Sequence[Phrase], if_none: Phrase, *, full: bool
) -> Output:
    return Output(
        [view.policy for view in views],
        {"stores": list(map(_store_json, views))},
        _lines(views, None if full else ROWS_SHOWN) if views else (),
        notices,
        remarks=[] if views else [if_none],
        in_rows=True,
    )


def _lines(views: Sequence[StoreView], most: int | None) -> Iterator[Line]:
    for view in views:
        yield from (indented(phrase, 2 * depth) for depth, phrase in _store_rows(view, most))
        yield ""
    files = [file for view in views for file in view.files]
    if count := sum(len(file.unloaded) for file in files if not file.is_excluded):
        yield SOME_CUT(count=count)
    elif all(view.files or view.store.host.is_read_on_demand for view in views) and not any(
        file.problem
        or file.exclusion
        or file.is_unseen
        or file.loading.lost
        or file.loading.is_refused
        for file in files
    ):
        yield ALL_LOADS


def _store_rows(view: StoreView, most: int | None) -> Iterator[tuple[int, Phrase]]:
    folder = view.folder.as_posix()
    host = view.store.host
    if not view.files:
        place = OF_HOST(folder=folder, host=host.name) if host.name else verbatim(folder)
        yield 0, (ON_DEMAND if host.is_read_on_demand else NOT_MEASURED)(folder=place)
        return
    is_cut = view.files[0].loading.budget.past != "refused"
    yield 0, (LOADED_BY if is_cut else LIMITED_BY)(folder=folder, host=host.name)
    for file in view.files:
        yield from _file_rows(file, file.path.relative_to(view.folder).as_posix(), most)
    if host.total:
        sizes = UNITS(size=view.spent, limit=view.caps.total)
        yield 1, _gauge(view.spent / view.caps.total, IN_ALL, sizes)
    if view.unreached:
        yield 1, UNREACHED(count=len(view.unreached))
        names = [verbatim(path.relative_to(view.folder).as_posix()) for path in view.unreached]
        yield from _listed(names, most)


def sizes_of(loading: Loading) -> list[Phrase]:
    budget = loading.budget
    lines = [LINES(size=loading.lines, limit=budget.lines)] if budget.lines else []
    return [*lines, UNITS(size=loading.units, limit=budget.units)]


def _file_rows(file: FileView, path: str, most: int | None) -> Iterator[tuple[int, Phrase]]:
    loading, name = file.loading, verbatim(path)
    if file.problem:
        yield 1, joined([name, UNREADABLE(cause=file.problem)], "  ")
        return
    budget = loading.budget
    yield 1, _gauge(file.share, name, *sizes_of(loading))
    if loading.is_refused:
        yield 2, FULL
    if file.is_unseen:
        yield 2, UNSEEN
    if file.exclusion:
        yield from ((2, said) for said in (file.exclusion.message, file.exclusion.hint))
    if loading.lost and not file.is_excluded:
        yield 2, LOST(first=loading.lost[0], last=loading.lost[-1], count=len(file.unloaded))
        yield from _listed(list(map(_row, file.unloaded)), most)
        if budget.head + budget.tail < 1:
            yield 2, RULES_MAY_STAY


def _row(entry: Unloaded) -> Phrase:
    if entry.target or entry.name == entry.text:
        return ROW(line=entry.line, name=Excerpt(entry.name))
    name = SECTION(name=Excerpt(entry.name, 30), text=Excerpt(entry.text))
    return ROW(line=entry.line, name=name)


def _listed(rows: list[Phrase], most: int | None) -> Iterator[tuple[int, Phrase]]:
    yield from ((2, row) for row in rows[:most])
    if most is not None and len(rows) > most:
        yield 2, MORE(count=len(rows) - most)


def _gauge(share: float, *labels: Phrase) -> Phrase:
    """Return a bar of the budget, or when over it of the file, with `!` for what does not fit."""
    if share > 1:
        bar = ("#" * int(BAR_WIDTH / share)).ljust(BAR_WIDTH, "!")
    else:
        bar = ("#" * round(BAR_WIDTH * share)).ljust(BAR_WIDTH, ".")
    return joined([verbatim(f"[{bar}] {min(share, 9.99):4.0%}"), *labels], "  ")


def _store_json(view: StoreView) -> dict[str, object]:
    return {
        **store_json(view.store._replace(root=shown_path(view.folder))),
        "files": [_file_json(file) for file in view.files],
        "unreached": [verbatim(shown_path(path)) for path in view.unreached],
    }


def _file_json(file: FileView) -> dict[str, object]:
    loading, lost = file.loading, file.loading.lost
    return {
        "path": verbatim(shown_path(file.path)),
        "characters": loading.units,
        "max_characters": loading.budget.units,
        "lines": loading.lines,
        "max_lines": loading.budget.lines,
        "cut": {"first": lost[0], "last": lost[-1]} if lost else None,
        "unloaded": [
            {"line": entry.line, "name": verbatim(Excerpt(entry.name, 200))}
            for entry in file.unloaded
        ],
        "problem": file.problem,
        "excluded": file.exclusion
        and {
            "when": "now" if file.is_excluded else "at-next-edit",
            "message": file.exclusion.message,
            "hint": file.exclusion.hint,
        },
    }
