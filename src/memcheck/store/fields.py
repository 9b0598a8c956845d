"""The fields of frontmatter and their faults, as both of its readers give them."""

from typing import Literal, NamedTuple, Union

FieldValue = Union[str, list["Field"], dict[str, "Field"]]  # noqa: UP007
FaultKind = Literal["unclosed", "yaml", "mapping", "repeated", "cut", "size", "depth", "aliases"]
NULLS = ("~", "null", "Null", "NULL")


class Field(NamedTuple):
    value: FieldValue
    line: int


class Fault(NamedTuple):
    """A fault in frontmatter. `key` is its field, and `detail` the YAML parser's complaint."""

    kind: FaultKind
    line: int = 1
    column: int = 1
    key: str = ""
    detail: str = ""
