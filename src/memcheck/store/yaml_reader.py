"""Frontmatter through PyYAML's parser. We build the values, so depth and aliases stay bounded."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from memcheck.store.fields import NULLS, Fault, FaultKind, Field, FieldValue

MAX_DEPTH = 32
MAX_ALIASED_VALUES = 10_000
_FREE_TEXT_KEYS = ("name", "description", "title", "summary")


class _LimitError(Exception):
    def __init__(self, kind: FaultKind) -> None:
        self.kind = kind


def read_yaml(source: str, first_line: int) -> tuple[dict[str, Field] | None, list[Fault]]:
    """Return the fields, or None if there is no reading them, and the faults."""
    try:
        return _Reader(source, first_line).read()
    except _LimitError as limit:
        return None, [Fault(limit.kind)]
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in (error.problem or ""):  # newer libyaml looks ahead and stops first
            return None, [Fault("depth")]
        # The error's own text quotes the line, which may hold a secret.
        mark = error.problem_mark
        if error.context_mark and (not mark or "scanning" in (error.context or "")):
            mark = error.context_mark
        line, column = (mark.line, mark.column) if mark else (0, 0)
        line = min(line, source.count("\n") - 1)
        return None, [Fault("yaml", first_line + line, column + 1, detail=error.problem or "")]
    except yaml.YAMLError:
        return None, [Fault("yaml", first_line, detail="control characters are not allowed")]


class _Reader:
    def __init__(self, source: str, first_line: int) -> None:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        self._events: Iterator[Any] = yaml.parse(source, loader)
        self._lines = re.split("[\n\x85\u2028\u2029]", source)
        self._first_line = first_line
        self._anchors: dict[str, tuple[FieldValue, int]] = {}
        self._values = 0
        self._aliased = 0
        self._faults: list[Fault] = []

    def read(self) -> tuple[dict[str, Field] | None, list[Fault]]:
        roots = [
            self._value(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)
        ]
        if not roots:
            return {}, []
        if len(roots) > 1 or not isinstance(roots[0], dict):
            return None, [Fault("mapping", self._first_line)]
        return roots[0], self._faults

    def _line(self, event: Any) -> int:
        return self._first_line + int(event.start_mark.line)

    def _value(self, event: Any, depth: int, key: str = "") -> FieldValue:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and event.tag not in yaml.SafeLoader.yaml_constructors:
            raise yaml.MarkedYAMLError(
                problem='a value that starts with "!" is taken for a tag',
                problem_mark=event.start_mark,
            )
        values_before = self._values
        self._values += 1
        value: FieldValue
        if isinstance(event, yaml.ScalarEvent):
            value = "" if not event.style and event.value in NULLS else event.value
            value += self._text_cut_off(key, event) if key else ""
        elif depth >= MAX_DEPTH:
            raise _LimitError("depth")
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [
                Field(
                    self._value(item, depth + 1, key if key == "triggers" else ""), self._line(item)
                )
                for item in self._items()
            ]
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - values_before
        return value

    def _items(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _alias(self, event: Any) -> FieldValue:
        if event.anchor not in self._anchors:
            raise yaml.MarkedYAMLError(
                problem="found undefined alias", problem_mark=event.start_mark
            )
        value, size = self._anchors[event.anchor]
        self._values += size
        self._aliased += size
        if self._aliased > MAX_ALIASED_VALUES:
            raise _LimitError("aliases")
        return value

    def _mapping(self, depth: int) -> dict[str, Field]:
        fields: dict[str, Field] = {}
        merged: dict[str, Field] = {}
        for key_event in self._items():
            key, line = self._value(key_event, depth), self._line(key_event)
            value = self._value(next(self._events), depth, key if isinstance(key, str) else "")
            if not isinstance(key, str):
                continue
            if key == "<<" and isinstance(value, dict):
                merged |= value
            elif key in fields:
                self._faults.append(Fault("repeated", line, key_event.start_mark.column + 1, key))
            else:
                fields[key] = Field(value, line)
        return merged | fields

    def _text_cut_off(self, key: str, event: Any) -> str:
        """Return the words that YAML takes for a comment, though their writer meant none."""
        if event.style:
            return ""
        end: Any = event.end_mark
        rest = self._lines[end.line][end.column :] if end.line < len(self._lines) else ""
        comment = rest.strip()
        if not comment.startswith("#") or re.search(
            r"pragma: ?allowlist|memcheck: ?allow", comment
        ):
            return ""
        if key.lower() not in _FREE_TEXT_KEYS and comment[1:2] in ("", " ", "#"):
            return ""
        self._faults.append(
            Fault("cut", self._first_line + end.line, end.column + rest.index("#") + 1, key)
        )
        return rest.rstrip()
