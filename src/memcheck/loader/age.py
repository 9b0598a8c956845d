"""The day on which an entry last changed."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from memcheck.git.history import last_commits
from memcheck.git.working_tree import working_tree
from memcheck.loader.layers import Layer
from memcheck.snapshot.overlay import blob_id
from memcheck.store.entries import Entry

# Claude Code writes the first.
_DATE_FIELDS = ("modified", "updated", "updated_at", "last_updated", "lastUpdated")


def last_changed(entries: list[tuple[Layer, Entry]]) -> list[date | None]:
    """Return each entry's day: the one that it states, else its last commit's, else its file's."""
    stated = [_stated(layer, entry) for layer, entry in entries]
    undated = [it for it, day in zip(entries, stated, strict=True) if not day]
    commits = _commits(layer.disk.root / entry.path for layer, entry in undated)

    def of_file(layer: Layer, path: str) -> date | None:
        blob, time = commits.get(layer.disk.root / path, ("", None))
        data = layer.tree.document(path).data
        # A clone resets the file's time, but an edit that is not committed has no other.
        is_committed = blob in (blob_id(data), blob_id(data.replace(b"\r\n", b"\n")))
        time = time if is_committed else layer.disk.modified(path)
        return time.astimezone().date() if time else None

    return [day or of_file(at, it.path) for (at, it), day in zip(entries, stated, strict=True)]


def _stated(layer: Layer, entry: Entry) -> date | None:
    document, texts = layer.tree.document(entry.path), []
    if entry.kind == "shared":
        stamps = (it.stamp for it in document.shared_entries if it.line == entry.line)
        texts = [stamp.date for stamp in stamps if stamp]
    elif document.frontmatter:
        texts = list(map(document.frontmatter.text, _DATE_FIELDS))
    for text in texts:
        with suppress(ValueError):
            return date.fromisoformat(text[:10])
    return None


def _commits(files: Iterable[Path]) -> dict[Path, tuple[str, datetime]]:
    paths: dict[Path, list[str]] = defaultdict(list)
    for file in dict.fromkeys(files):
        if (top := working_tree(file.parent)) and file.is_relative_to(top):
            paths[top].append(file.relative_to(top).as_posix())
    return {
        top / path: commit
        for top in paths
        for path, commit in last_commits(top, paths[top]).items()
    }
