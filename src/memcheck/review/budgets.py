"""How full each store's files are, and those that are nearly full."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from memcheck.history.timeline import Timeline
from memcheck.phrase import Phrase, joined
from memcheck.review.attention import Attention, Way, command
from memcheck.review.mark import hashed
from memcheck.shared.pages import family_of, is_part
from memcheck.store.roles import Role
from memcheck.text.printable import shown_path
from memcheck.view.present import LINES, sizes_of
from memcheck.view.survey import survey

NEARLY_FULL = 0.9

NEAR_CAP = Phrase("{name} is close to its cap: {sizes}.", "{name} 已接近上限：{sizes}。")
PAST_CAP = Phrase("{name} is past its cap: {sizes}.", "{name} 已超过上限：{sizes}。")
TO_MAKE_ROOM = Phrase("To move pointers into sub-indexes", "要把指针移进子索引")
TO_SEE = Phrase("To see what is loaded, before you shorten it", "要在精简之前查看加载的内容")
TO_SPLIT = Phrase("To split it by category", "要按分类拆分")


class Gauge(NamedTuple):
    """A file of the store in `folder`, and the `share` of its room that it takes."""

    folder: Path
    name: str
    share: float
    sizes: Phrase
    ways: Sequence[Way]


def gauges_of(timeline: Timeline) -> Iterator[Gauge]:
    """Yield the files that a host limits, and shared ones, which the policy does."""
    root, tree = timeline.disk.root, timeline.tree
    for view in survey([root / timeline.disk.within]) if tree.stores else ():
        for file in view.files:
            has_pointers_cut = any(it.target for it in file.unloaded)
            ways = [Way(TO_MAKE_ROOM, command("fix", view.folder))] if has_pointers_cut else []
            ways.append(Way(TO_SEE, command("view", view.folder)))
            name = file.path.relative_to(view.folder).as_posix()
            yield Gauge(view.folder, name, file.share, joined(sizes_of(file.loading), " · "), ways)
    limit = timeline.policy.limits.file_lines
    for store in tree.stores:
        for document in tree.documents(store.paths(Role.SHARED)):
            folder, name, size = root / store.root, store.inner(document.path), document.line_count
            ways = [Way(TO_SPLIT, command("shared", "upgrade", "--home", folder, name))]
            yield Gauge(folder, name, size / limit, LINES(size=size, limit=limit), ways)


def nearly_full(gauges: Sequence[Gauge]) -> Iterator[Attention]:
    for folder, name, share, sizes, ways in gauges:
        # A part of a shared file is filled on purpose, and the next part takes the rest.
        if share >= NEARLY_FULL and not (family_of(name) and is_part(name)):
            message = (PAST_CAP if share > 1 else NEAR_CAP)(
                name=shown_path(folder / name), sizes=sizes
            )
            yield Attention(hashed("cap", folder.name, name, share > 1), "cap", message, ways)
