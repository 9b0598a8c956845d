"""Secrets that the user has accepted in other scanners' ways: their comments, and a baseline."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.leaks.leak import Leak
from memcheck.leaks.scan_text import regex
from memcheck.phrase import Phrase

SECRETS_BASELINE = ".secrets.baseline"
COMMENT = r"(?:#|//|/\*|'|(?:<!)?--)[ \t#]{0,8}"
PRAGMA = COMMENT + r"pragma: ?(?:allow|white)list[ -]secret|gitleaks:allow"
# Alone on its line, as detect-secrets demands, so that what it excuses is plain to see.
NEXT_LINE_PRAGMA = rf"[ \t]*+{COMMENT}pragma: ?allowlist[ -]nextline[ -]secret"
KEY_HEADER = r"BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?|PuTTY-User-Key-File-2"
LONGEST_PREFIX = 2000


def pragma_lines(text: str) -> set[int]:
    """Return the lines, counted from 1, that `pragma: allowlist secret` or `gitleaks:allow` excuses."""
    if "pragma:" not in text and "gitleaks:allow" not in text:
        return set()
    lines = [
        (n, line) for n, line in enumerate(text.split("\n"), 1) if "list" in line or "allow" in line
    ]
    return {number for number, line in lines if regex(PRAGMA).search(line)} | {
        number + 1 for number, line in lines if regex(NEXT_LINE_PRAGMA).match(line)
    }


class AcceptedHash(NamedTuple):
    digest: str
    line: int


class SecretsBaseline(NamedTuple):
    """The accepted findings of a `.secrets.baseline`, by path."""

    records: Mapping[str, list[AcceptedHash]] = {}

    def accepted(
        self, path: str, text: str, leaks: Iterable[Leak], *, whole_tree: bool
    ) -> list[Leak]:
        """Return those of a file's leaks, given in order, that are accepted.

        For some kinds detect-secrets hashes only a prefix or a header, which every secret of that
        kind shares. Such a record excuses one leak, at its own line, and never in a change.
        """
        records = set(self.records.get(path, ()))
        if not records:
            return []
        digests = {record.digest for record in records}
        lines = {record.line for record in records} if whole_tree else set()
        found, line, counted = [], 1, 0
        for leak in leaks:
            line += text.count("\n", counted, leak.start)
            counted = leak.start
            if not digests.isdisjoint(map(_digest, _wholes(text, leak))):
                found.append(leak)
            elif line in lines:
                parts = _parts(text[leak.start : leak.end])
                if used := records & {AcceptedHash(_digest(part), line) for part in parts}:
                    records.remove(min(used))
                    found.append(leak)
        return found


def _wholes(text: str, leak: Leak) -> Iterator[str]:
    """Yield the value, and the address or quoted string that detect-secrets may have hashed."""
    value = text[leak.start : leak.end]
    before, after = text[max(0, leak.start - 200) : leak.start], text[leak.end : leak.end + 200]
    yield value
    yield regex(r"[\s\"'`]").split(before)[-1] + value + regex(r"[\s\"'`]").split(after)[0]
    for opening in ("https://", "AccountKey="):
        yield opening + before.rpartition(opening)[2] + value


def _parts(value: str) -> Iterator[str]:
    yield from regex(KEY_HEADER).findall(value, 0, 80)
    yield from (value[:length] for length in range(3, min(len(value), LONGEST_PREFIX)))


def read_secrets_baseline(data: bytes, path: str = SECRETS_BASELINE) -> SecretsBaseline:
    """Parse a baseline's results. The plugins and filters that it names are never loaded."""
    import json

    try:
        return SecretsBaseline(
            {
                name.replace("\\", "/").removeprefix("./"): [
                    AcceptedHash(str(result["hashed_secret"]), int(result.get("line_number") or 0))
                    for result in results
                    if result.get("is_secret") is not True
                ]
                for name, results in json.loads(data)["results"].items()
            }
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):
        raise MemcheckError(
            Phrase(
                "{path} is not a detect-secrets baseline. Write it again with "
                "`detect-secrets scan --no-verify > {path}`, or remove it.",
                "{path} 不是 detect-secrets 的基线文件。请用 "
                "`detect-secrets scan --no-verify > {path}` 重新生成，或将其删除。",
            )(path=path)
        ) from None


def _digest(value: str) -> str:
    from hashlib import sha1

    return sha1(value.encode("utf-8", "replace"), usedforsecurity=False).hexdigest()
