"""Which removed file an added one used to be."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container
from contextlib import suppress

from memcheck.snapshot.base import Snapshot, UnreadableError
from memcheck.text.decode import decode, is_binary

# A line that this many files share, such as `type: user`, says nothing about any of them.
_COMMON = 20


def find_renames(before: Snapshot, after: Snapshot, paths: Collection[str]) -> dict[str, str]:
    """Return the old path of each of `paths` that is new and has half a removed file's lines."""
    added = sorted(path for path in paths if path in after.files and path not in before.files)
    removed = sorted(before.files.keys() - after.files.keys()) if added else []
    # A file that only changed folders need not be read.
    by_content = {(before.files[old], _name(old)): old for old in removed if before.files[old]}
    exact = ((path, by_content.pop((after.files[path], _name(path)), "")) for path in added[::-1])
    renames = {path: old for path, old in exact if old}
    added = [path for path in added if path not in renames]
    removed = sorted(set(removed).difference(renames.values()))
    if not removed or not added:
        return renames
    before.preload(removed)
    old_lines = {path: _lines(before, path) for path in removed}
    holders = defaultdict(list)
    for path, lines in old_lines.items():
        for line in (*lines, _name(path), before.files[path] or path):
            holders[line].append(path)

    scored = []
    for path in added:
        lines = _lines(after, path)
        clues = (holders.get(clue, []) for clue in (*lines, _name(path), after.files[path]))
        votes = Counter(old for group in clues if len(group) <= _COMMON for old in group)
        for old, _ in votes.most_common(5):
            kept = len(lines & old_lines[old]) / max(len(old_lines[old]), 1)
            same = after.files[path] == before.files[old] != ""
            if same or kept >= 0.5:
                scored.append((same + kept, _name(path) == _name(old), path, old))

    for *_, path, old in sorted(scored, reverse=True):
        if path not in renames and old_lines.pop(old, None) is not None:
            renames[path] = old
    return renames


def followed(
    path: str, renamed: Callable[[str], str | None], present: Container[str]
) -> str | None:
    """Return where a file is now, after however many renames. `renamed` knows one step."""
    seen = {path}
    while (new := renamed(path)) and new not in seen:
        if new in present:
            return new
        seen.add(path := new)
    return None


def _name(path: str) -> str:
    return "/" + path.rpartition("/")[2]


def _lines(snapshot: Snapshot, path: str) -> set[str]:
    with suppress(UnreadableError):
        data = snapshot.read(path)
        lines = map(str.strip, [] if is_binary(data) else decode(data).text.split("\n"))
        return {line for line in lines if line.strip("-") and not line.startswith("type:")}
    return set()
