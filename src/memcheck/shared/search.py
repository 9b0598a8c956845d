"""Finding words in shared memory, in English and in Chinese, which has no spaces to split on."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from memcheck.shared.pages import EntryText, Page, Row
from memcheck.text.chinese import has_han, pieces
from memcheck.text.tokens import fold, terms

CONTEXT_LINES = 2
# Of the stems and the pairs of Chinese characters in a query that no entry has as typed.
_LEAST_SHARE = 0.3


class SearchHit(NamedTuple):
    """An entry that matched. `lines` count from 1, and include the context of its `hits`."""

    path: str
    title: str
    hits: list[int]
    lines: dict[int, str]
    is_exact: bool = True


def search(memory: dict[str, Page], query: str) -> list[SearchHit]:
    """Return the entries that have every word as it is typed, or else the nearest ones."""
    words = [_searchable(word) for word in query.split()]
    rows = [Row(path, block) for path, page in memory.items() for block in page.blocks]
    matches = []
    for path, block in rows:
        if words and all(word in _searchable(block.text) for word in words):
            hits = _lines_with(block, lambda line: any(word in _searchable(line) for word in words))
            if hits:
                matches.append(_match(path, memory[path], block, hits))
    return matches or list(_nearest(memory, rows, query))


def _searchable(text: str) -> str:
    return "".join(pieces(fold(text)))


def _nearest(memory: dict[str, Page], rows: Sequence[Row], query: str) -> Iterator[SearchHit]:
    wanted = {term for term in terms(query) if len(term) > 1 or not has_han(term)}
    shares = [len(wanted.intersection(terms(block.text))) for _, block in rows]
    best = max(shares, default=0)
    for (path, block), share in zip(rows, shares, strict=True):
        if share == best and share >= max(len(wanted) * _LEAST_SHARE, 1):
            hits = _lines_with(block, lambda line: not wanted.isdisjoint(terms(line)))
            yield _match(path, memory[path], block, hits)._replace(is_exact=False)


def _lines_with(block: EntryText, is_hit: Callable[[str], bool]) -> list[int]:
    lines = enumerate(block.text.split("\n"), block.entry.line)
    return [number for number, line in lines if is_hit(line)]


def _match(path: str, page: Page, block: EntryText, hits: list[int]) -> SearchHit:
    lines = page.text.rstrip().split("\n")
    near = {hit + step for hit in hits for step in range(-CONTEXT_LINES, CONTEXT_LINES + 1)}
    shown = {number: lines[number - 1] for number in sorted(near) if 1 <= number <= len(lines)}
    return SearchHit(path, block.entry.title, hits, shown)
