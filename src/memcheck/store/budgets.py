"""How much of a store each host loads at start, and where the cut falls.

Claude Code and OpenClaw count UTF-16 code units: a Chinese character is usually one, an emoji two.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from posixpath import normpath
from typing import NamedTuple

from memcheck.markdown.outline import heading, outline
from memcheck.snapshot.base import UnreadableError, join, read_optional
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.frontmatter import parse_frontmatter
from memcheck.store.hosts import CLAUDE, OPENCLAW, Limit
from memcheck.store.index import parse_pointer
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.tree import Tree
from memcheck.text.decode import decode

OPENCLAW_MARKER_UNITS = 100


class Caps(NamedTuple):
    """OpenClaw's `bootstrapMaxChars` and `bootstrapTotalMaxChars`, which users can change."""

    file: int = OPENCLAW.limits[0].units
    total: int = OPENCLAW.total


DEFAULT_CAPS = Caps()


class Loading(NamedTuple):
    """A file's size as its host counts it. `lost` is the lines, from 1, not loaded whole."""

    budget: Limit
    units: int
    lines: int
    lost: range = range(0)

    @property
    def is_refused(self) -> bool:
        """Whether the host takes no more into the file."""
        return self.budget.past == "refused" and self.units > self.budget.units


def units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def measure(text: str, budget: Limit, line_end: str = "\n") -> Loading:
    """Measure a text. A host that cuts it counts both units of a CRLF `line_end`."""
    if budget.past == "refused":  # These hosts count code points.
        return Loading(budget, len(text.strip()), len(text.strip().splitlines()))
    if budget.past == "end lost":
        return _by_claude(text, budget, line_end)
    return _by_openclaw(text.replace("\n", line_end), budget)


def limited_paths(store: Store) -> dict[str, Limit]:
    """Return each file that the host limits, in the order in which they are loaded."""
    named = [*store.paths(Role.PROFILE, Role.LIST), *store.first_indexes]
    return {
        path: limit
        for limit in store.host.limits
        for path in (store.paths(*MEMORY_ROLES) if "*" in limit.files else named)
        if fnmatchcase(store.inner(path).lower(), limit.files)
    }


def loadings(tree: Tree, store: Store, caps: Caps = DEFAULT_CAPS) -> dict[str, Loading]:
    """Return how each file that has a limit is loaded, by path."""
    found: dict[str, Loading] = {}
    limits = limited_paths(store)
    in_force = {limit: _as_set(tree, store, limit) for limit in set(limits.values())}
    for document in tree.documents(limits):
        budget = _room(store, in_force[limits[document.path]], caps, found)
        is_crlf = document.data.count(b"\r") * 2 > document.line_count
        found[document.path] = measure(document.text, budget, "\r\n" if is_crlf else "\n")
    return found


def index_budget(tree: Tree, store: Store, caps: Caps = DEFAULT_CAPS) -> Limit:
    """Return the room for the store's MEMORY.md, whether or not it has one yet.

    Where the host has no limit that we know, Claude Code's is a safe size to write to.
    """
    limit = next((it for it in store.host.limits if it.files == "memory.md"), CLAUDE.limits[0])
    return _room(store, limit, caps, loadings(tree, store._replace(index_path=None), caps))


def spent(files: Iterable[Loading]) -> int:
    """Return how much of a host's total these files take."""
    return sum(min(it.units, it.budget.units) for it in files if not it.budget.is_ours)


def _room(store: Store, limit: Limit, caps: Caps, earlier: dict[str, Loading]) -> Limit:
    """Return a limit, less what the earlier files have taken of a total."""
    if not store.host.total or limit.is_ours:
        return limit
    room = min(caps.file, caps.total - spent(earlier.values()))
    return limit._replace(units=room if limit.setting else min(room, limit.units))


def _as_set(tree: Tree, store: Store, limit: Limit) -> Limit:
    """Return a limit as the host's own settings have it, where they lie with the store."""
    if not store.host.settings:
        return limit
    import yaml

    # Settings that the host could not read either leave its default in force.
    with suppress(UnreadableError, yaml.YAMLError, RecursionError, LookupError, TypeError):
        path = normpath(join(store.root, store.host.settings))
        value = yaml.safe_load(decode(read_optional(tree.snapshot, path) or b"").text.expandtabs())
        for key in limit.setting.split("."):
            value = value[key]
        return limit._replace(units=value) if isinstance(value, int) and value > 0 else limit
    return limit


def _by_claude(text: str, budget: Limit, line_end: str) -> Loading:
    """Measure a text as Claude Code loads it: the end is lost, from a line end on."""
    numbers, lines = _counted_by_claude(text)
    body = line_end.join(lines)
    first = body.count("\n", 0, len(body) - len(body.lstrip()))
    body = body.strip()
    size, count = units(body), (body.count("\n") + 1 if body else 0)
    kept = min(count, budget.lines or count)
    if size > budget.units:
        # A line that ends exactly at the limit is whole, so its line end may lie just past it.
        kept = min(kept, _line_ends_within(body, budget.units + 1))
    if kept == count:
        return Loading(budget, size, count)
    return Loading(
        budget, size, count, range(numbers[first + kept], numbers[first + count - 1] + 1)
    )


def _counted_by_claude(text: str) -> tuple[list[int], list[str]]:
    """Return the numbers and the lines that are left without frontmatter and block comments."""
    start = 1
    if (front := parse_frontmatter(text)) and (front.fields or not front.faults):
        closed = all(fault.kind != "unclosed" for fault in front.faults)
        start, text = (front.body_line, text[front.end :]) if closed else (start, text)
    if "<!--" not in text:
        lines = text.split("\n")
        return list(range(start, start + len(lines))), lines
    kept = list(_without_block_comments(text))
    return [start + at for at, _ in kept], [line for _, line in kept]


def _without_block_comments(text: str) -> Iterator[tuple[int, str]]:
    prose, fenced = outline(text)
    inside = False
    for at, line in enumerate(text.split("\n")):
        # The outline leaves a comment that is never closed as it is.
        opens = line.lstrip(" ").startswith("<!--") and line.index("<") < 4 and line != prose[at]
        if at in fenced or not (inside or opens):
            yield at, line
            continue
        inside = "-->" not in line
        if rest := prose[at].strip():
            yield at, rest


def _by_openclaw(text: str, budget: Limit) -> Loading:
    """Measure a text as OpenClaw loads it: the middle is lost, even from within a line."""
    body = text.rstrip()
    size, count = units(body), (body.count("\n") + 1 if body else 0)
    if size <= budget.units:
        return Loading(budget, size, count)
    room = max(budget.units - OPENCLAW_MARKER_UNITS, 0)
    head, tail = int(room * budget.head), int(room * budget.tail)
    first, last = _line_ends_within(body, head + 1), _line_ends_within(body, size - tail - 1)
    return Loading(budget, size, count, range(first + 1, last + 2))


def _line_ends_within(text: str, length: int) -> int:
    start = text[:length].encode("utf-16-le", "surrogatepass")[: 2 * length]
    return start.decode("utf-16-le", "ignore").count("\n")


class Unloaded(NamedTuple):
    """A pointer, named by its title, or a prose entry, named by its section."""

    line: int
    name: str
    text: str
    target: str = ""


def entries_on(document: Document, lines: Iterable[int]) -> list[Unloaded]:
    """Return every pointer and entry with a part on these lines, which are in order."""
    found, prose = [], []
    for number in lines:
        line = document.outline.prose[number - 1]
        if pointer := parse_pointer(line, number):
            link = pointer.links[0]
            name = link.title.strip("*_ ") or link.target
            found.append(Unloaded(number, name, pointer.hook, link.target))
        elif document.lines[number - 1].strip() and not heading(line):
            prose.append(number)
    # An index of pointers alone is not parsed a second time.
    for entry in document.entries if prose else ():
        place = bisect_left(prose, entry.line)
        if place < len(prose) and prose[place] <= entry.end_line:
            found.append(Unloaded(prose[place], entry.title or entry.text, entry.text))
    return sorted(found)
