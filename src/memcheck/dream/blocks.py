"""The marked blocks of MEMORY.md and of the archive. No line outside them is ever changed."""

from collections.abc import Iterator
from typing import NamedTuple

from memcheck.markdown.marked import BLOCK_FORMAT, marked_blocks, markers
from memcheck.store.dream_items import DreamItem, parse_item


class _Block(NamedTuple):
    name: str
    start: str
    lines: list[str]
    end: str


class DreamFile:
    """A file as its blocks and the lines between them. A marker without its pair is just a line."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self._parts: list[str | _Block] = []
        lines, done = text.split("\n"), 0
        for start, end in marked_blocks(markers(text, "dream", path)):
            if not end.rest:
                name, inside = start.name.removeprefix("dream:"), lines[start.at + 1 : end.at]
                self._parts += [
                    *lines[done : start.at],
                    _Block(name, lines[start.at], inside, lines[end.at]),
                ]
                done = end.at + 1
        self._parts += lines[done:]

    @property
    def text(self) -> str:
        return "\n".join(
            part if isinstance(part, str) else "\n".join([part.start, *part.lines, part.end])
            for part in self._parts
        )

    @property
    def own_text(self) -> str:
        """The file's text without its items."""
        items = {item.line for item in self.items()}
        return "\n".join(line for line in self.text.split("\n") if line not in items)

    @property
    def blocks(self) -> dict[str, list[str]]:
        """The lines of each block, to be edited in place. Of two with one name, the last."""
        return {part.name: part.lines for part in self._parts if isinstance(part, _Block)}

    def items(self) -> Iterator[DreamItem]:
        """Yield the blocks' items, except those that someone annotated with an indented line."""
        for name, lines in self.blocks.items():
            for line, below in zip(lines, [*lines[1:], ""], strict=False):
                if not below.startswith((" ", "\t")) and (item := parse_item(name, line)):
                    yield item

    def add(self, name: str, line: str, title: str = "") -> None:
        if name not in self.blocks:
            self.create(name, [f"## {title}"] if title else [])
        self.blocks[name].append(line)

    def create(self, name: str, lines: list[str]) -> None:
        """Add a block at the end, after a blank line, keeping the file's last line end as is."""
        marker = f"<!-- memcheck:dream:{name}"
        block = _Block(name, f"{marker}:start v{BLOCK_FORMAT} -->", lines, f"{marker}:end -->")
        place = len(self._parts) - 1 if self._parts[-1] == "" else len(self._parts)
        self._parts[place:place] = ["", block] if place else [block]

    def drop(self, name: str) -> None:
        """Remove a block, and the blank line that `create` put before it."""
        lines = self.blocks[name]
        place = next(
            at
            for at, part in enumerate(self._parts)
            if isinstance(part, _Block) and part.lines is lines
        )
        start = place - 1 if place > 0 and self._parts[place - 1] == "" else place
        del self._parts[start : place + 1]
        self._parts = self._parts or [""]

    def remove(self, item: DreamItem) -> None:
        self.blocks[item.block].remove(item.line)

    def tick(self, item: DreamItem) -> None:
        lines = self.blocks[item.block]
        lines[lines.index(item.line)] = item.line.replace("[ ]", "[x]", 1)
