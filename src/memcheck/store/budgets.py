"""How much of a store each host loads at start, and where the cut falls.

Hosts count UTF-16 code units, so a Chinese character is usually one unit and an emoji two.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from memcheck.markdown.outline import heading, outline
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.frontmatter import parse_frontmatter
from memcheck.store.index import parse_pointer
from memcheck.store.roles import Role
from memcheck.store.tree import Tree

Host = Literal["claude", "openclaw"]
HOST_NAMES: dict[Host, str] = {"claude": "Claude Code", "openclaw": "OpenClaw"}


class Budget(NamedTuple):
    """A file's limits. Of one that is too long, OpenClaw keeps the shares `head` and `tail`."""

    host: Host
    units: int
    lines: int | None = None
    head: float = 0.75
    tail: float = 0.25


class Caps(NamedTuple):
    """OpenClaw's `bootstrapMaxChars` and `bootstrapTotalMaxChars`, which users can change."""

    file: int = 20_000
    total: int = 60_000


DEFAULT_CAPS = Caps()
CLAUDE_INDEX = Budget("claude", 25_000, lines=200)
# In the order in which they spend the total.
OPENCLAW_FILES = ("agents.md", "soul.md", "identity.md", "user.md", "bootstrap.md", "memory.md")
OPENCLAW_USER_UNITS = 4_000
OPENCLAW_AGENTS_SHARES = (0.45, 0.15)
OPENCLAW_MARKER_UNITS = 100


class Loading(NamedTuple):
    """A file's size as its host counts it. `lost` is the lines, from 1, not loaded whole."""

    budget: Budget
    units: int
    lines: int
    lost: range = range(0)


def units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def measure(text: str, budget: Budget) -> Loading:
    return _by_claude(text, budget) if budget.host == "claude" else _by_openclaw(text, budget)


def loaded_paths(store: Store) -> list[str]:
    """Return the files that the host loads at start, in order. No host loads a shared store."""
    index = [store.index_path] if store.index_path else []
    if store.kind != "workspace":
        return index if store.kind == "topics" else []
    profiles = {_name(path): path for path in store.paths(Role.PROFILE)}
    return [profiles[name] for name in OPENCLAW_FILES if name in profiles] + index


def loadings(tree: Tree, store: Store, caps: Caps = DEFAULT_CAPS) -> dict[str, Loading]:
    """Return how each file that is read at start is loaded, by path."""
    found: dict[str, Loading] = {}
    for document in tree.documents(loaded_paths(store)):
        budget = _budget(store, _name(document.path), caps, found)
        found[document.path] = measure(document.text, budget)
    return found


def index_budget(tree: Tree, store: Store, caps: Caps = DEFAULT_CAPS) -> Budget:
    """Return the room for the store's MEMORY.md, whether or not it has one yet."""
    earlier = loadings(tree, store._replace(index_path=None), caps)
    return _budget(store, "memory.md", caps, earlier)


def _name(path: str) -> str:
    return path.rpartition("/")[2].lower()


def _budget(store: Store, name: str, caps: Caps, earlier: dict[str, Loading]) -> Budget:
    if store.kind != "workspace":
        return CLAUDE_INDEX
    spent = sum(min(loading.units, loading.budget.units) for loading in earlier.values())
    room = min(caps.file, caps.total - spent)
    if name == "agents.md":
        return Budget("openclaw", room, None, *OPENCLAW_AGENTS_SHARES)
    return Budget("openclaw", min(room, OPENCLAW_USER_UNITS) if name == "user.md" else room)


def _by_claude(text: str, budget: Budget) -> Loading:
    """Measure a text as Claude Code loads it: the end is lost, from a line end on."""
    numbers, lines = _counted_by_claude(text)
    body = "\n".join(lines)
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


def _by_openclaw(text: str, budget: Budget) -> Loading:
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
