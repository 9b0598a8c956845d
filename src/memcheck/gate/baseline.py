"""The baseline file: findings that were accepted, as hashes."""

from collections.abc import Iterable

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase
from memcheck.rules.policy import Accepted
from memcheck.text.decode import decode

BASELINE_FORMAT = 1

DAMAGED = Phrase(
    "it is not a baseline that memcheck wrote. Restore it from git, or run `memcheck baseline`.",
    "它不是 memcheck 写出的基线。请从 git 恢复，或运行 `memcheck baseline`。",
)
TOO_NEW = Phrase(
    "it has format version {version}, which this release cannot read. Upgrade memcheck.",
    "它的格式版本是 {version}，当前版本无法读取。请升级 memcheck。",
)


def parse_baseline(data: bytes) -> tuple[Accepted, ...]:
    import json

    try:
        content = json.loads(decode(data).text)
        if int(content["version"]) != BASELINE_FORMAT:
            raise MemcheckError(TOO_NEW(version=content["version"]))
        return tuple(
            Accepted(
                str(row["rule"]),
                str(row["path"]),
                str(row["fingerprint"]),
                tuple(map(str, row["marks"])),
            )
            for row in content["findings"]
        )
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise MemcheckError(DAMAGED) from None


def format_baseline(accepted: Iterable[Accepted]) -> bytes:
    """One finding a line, sorted, so that the file merges and reviews well."""
    import json

    rows = sorted(accepted, key=lambda row: (row.path, row))
    lines = ",\n".join("    " + json.dumps(row._asdict(), ensure_ascii=False) for row in rows)
    text = f'{{\n  "version": {BASELINE_FORMAT},\n  "findings": [\n{lines}\n  ]\n}}\n'
    return text.encode(errors="backslashreplace")
