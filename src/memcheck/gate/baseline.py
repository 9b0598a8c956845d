"""The baseline file: findings that were accepted, as hashes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase
from memcheck.rules.policy import Accepted
from memcheck.state import JsonFile
from memcheck.store.layout import BASELINE_FILE
from memcheck.text.decode import decode

BASELINE_FORMAT = 1

DAMAGED = Phrase(
    "it is not a baseline that memcheck wrote. Restore it from git, or run `memcheck baseline`.",
    "它不是 memcheck 写出的基线。请从 git 恢复，或运行 `memcheck baseline`。",
)


def parse_baseline(data: bytes) -> tuple[Accepted, ...]:
    def rows(stored: dict[str, Any]) -> tuple[Accepted, ...]:
        return tuple(
            Accepted(
                str(row["rule"]),
                str(row["path"]),
                str(row["fingerprint"]),
                tuple(map(str, row["marks"])),
            )
            for row in stored["findings"]
        )

    accepted = JsonFile(Path(BASELINE_FILE), BASELINE_FORMAT).parse(decode(data).text, rows)
    if accepted is None:
        raise MemcheckError(DAMAGED)
    return accepted


def format_baseline(accepted: Iterable[Accepted]) -> bytes:
    """Return the baseline file: one finding a line, sorted, so that it merges and reviews well."""
    import json

    rows = sorted(accepted, key=lambda row: (row.path, row))
    lines = ",\n".join("    " + json.dumps(row._asdict(), ensure_ascii=False) for row in rows)
    text = f'{{\n  "version": {BASELINE_FORMAT},\n  "findings": [\n{lines}\n  ]\n}}\n'
    return text.encode(errors="backslashreplace")
