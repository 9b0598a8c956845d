"""The frontmatter of a topic, with lines, and with every value as it was typed."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from memcheck.store.fields import NULLS, Fault, Field

MAX_BYTES = 64 << 10
TYPES = ("user", "feedback", "project", "reference")

LIMIT_FAULTS = ("size", "depth", "aliases")
_FEW_LEVELS = 16

_BLOCK = re.compile(r"(\s*+)---[ \t]*+(?:\n|$)(?:(.*?)^(?:---|\.\.\.)[ \t]*+$\n?)?", re.S | re.M)
# Lines that YAML can read in only one way. Most topics have no others, and need no YAML parser.
_PLAIN_LINE = re.compile(
    r"""(  )?([A-Za-z]\w{0,99}):(?: ++(?:"([^"\\]*+)"|(\w(?:[^:#]++|:(?! |$)|(?<! )#)*+)))? *"""
)


class Frontmatter(NamedTuple):
    """Parsed frontmatter, as far as faults allow. The body starts at offset `end`."""

    fields: Mapping[str, Field]
    end: int
    body_line: int
    faults: tuple[Fault, ...] = ()

    def field(self, key: str) -> Field | None:
        """Return a field in any case, at the top or under `metadata`, where hosts move it."""
        found = _lookup(self.fields, key)
        # A host reads a blank name or description, whatever lies under it.
        if found is None or not (found.value or key in ("name", "description")):
            metadata = _lookup(self.fields, "metadata")
            if metadata and isinstance(metadata.value, dict):
                return _lookup(metadata.value, key) or found
        return found

    def text(self, key: str) -> str:
        found = self.field(key)
        return found.value.strip() if found and isinstance(found.value, str) else ""

    @property
    def type(self) -> str:
        return self.text("type").lower()

    @property
    def triggers(self) -> list[str]:
        found = self.field("triggers")
        items = found.value if found and isinstance(found.value, list) else []
        return [item.value for item in items if isinstance(item.value, str) and item.value]


def _lookup(fields: Mapping[str, Field], key: str) -> Field | None:
    return fields.get(key) or fields.get(key.capitalize()) or fields.get(key.upper())


def parse_frontmatter(text: str) -> Frontmatter | None:
    """Parse the block that opens a text, or return None if it opens with none."""
    if not (block := _BLOCK.match(text)):
        return None
    first_line = block[1].count("\n") + 2
    if (source := block[2]) is None:
        head = text[block.end() :].partition("\n\n")[0][:MAX_BYTES]
        fault = Fault("unclosed", first_line - 1)
        return Frontmatter(_salvage(head, first_line), block.end(), first_line, (fault,))
    faults: list[Fault] = []
    fields = None
    if len(source) > MAX_BYTES // 4 and len(source.encode(errors="replace")) > MAX_BYTES:
        faults = [Fault("size")]
    elif (fields := read_plain(source, first_line)) is None:
        from memcheck.store.yaml_reader import read_yaml

        fields, faults = read_yaml(source, first_line)
    if fields is None:
        fields = _salvage(source[:MAX_BYTES], first_line)
    return Frontmatter(fields, block.end(), first_line + source.count("\n") + 1, tuple(faults))


def may_pass_limits(text: str) -> bool:
    """Return False if a text's frontmatter is too short to be too large, deep or full of aliases."""
    source = (block[2] or "") if (block := _BLOCK.match(text)) else ""
    signs = sum(map(source.count, "[{-:?"))  # each level takes one of these
    return len(source) > MAX_BYTES // 4 or "*" in source or signs >= _FEW_LEVELS


def read_plain(source: str, first_line: int) -> dict[str, Field] | None:
    """Return the fields if every line is a plain `key: value`, at most one level deep."""
    fields: dict[str, Field] = {}
    parent = None
    for number, line in enumerate(source.split("\n")[:-1], first_line):
        if not line.isprintable() or not (match := _PLAIN_LINE.fullmatch(line)):
            return None
        indent, key, quoted, plain = match.groups()
        holder = fields
        if indent:
            if parent is None:
                return None
            if not isinstance(nested := fields[parent].value, dict):
                nested = {}
                fields[parent] = Field(nested, fields[parent].line)
            holder = nested
        else:
            parent = key if quoted is None and plain is None else None
        value = quoted or (plain or "").rstrip(" ")
        if key in holder or value in NULLS or key in NULLS:
            return None
        holder[key] = Field(value, number)
    return fields


def _salvage(source: str, first_line: int) -> dict[str, Field]:
    """Return what can be made out of broken YAML, so that the entry keeps its name and type."""
    fields: dict[str, Field] = {}
    for number, line in enumerate(source.split("\n"), first_line):
        if match := re.match(r"\s*+(name|description|type)\s*[:：](.*)", line, re.I):
            fields.setdefault(match[1].lower(), Field(match[2].strip().strip("\"'"), number))
    return fields
