"""What memory cites that git shows was there when the line was written, and is not now."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property

from memcheck.git.history import History
from memcheck.snapshot.renames import followed
from memcheck.stale.paths import Citation, GonePaths
from memcheck.stale.present_tense import current_matches, current_paths
from memcheck.store.discovery import Store
from memcheck.store.layout import PAGE_ENDINGS
from memcheck.store.tree import Tree
from memcheck.text.decode import decode

# A name in code type that no ordinary word looks like: parse_fare, FareTable, Fare.roundUp().
_NAME = re.compile(
    r"(?:(?<=`)|(?<=\w\.))(?=\w*(?:[a-z0-9][A-Z]|[A-Za-z0-9]_[A-Za-z]))[A-Za-z_]\w{5,}+"
    r"(?=(?:\([^`\n]*\))?`)",
    re.ASCII,
)
_DECLARES = (
    r"(?m)\b(?:def|class|fun|func|fn|function|interface|enum|struct|trait|record|type|const|let"
    r"|var|val)\s+%(name)s\b|^%(name)s\s*[:=]"
    r"|^[ \t]*(?:private|public|internal|protected|static)\b[^=(\n]*\s%(name)s\s*[(={;]"
)
_CODE = [".", *(f":(exclude,icase)*{ending}" for ending in PAGE_ENDINGS)]


class Past:
    """A repository's past, for the memory in `tree`. `present` is every file that it has now."""

    def __init__(self, tree: Tree, history: History, present: Collection[str]) -> None:
        self._tree, self._history = tree, history
        # The commit that last removed each file, or None if that is not committed yet.
        self._removed_by: dict[str, str | None] = {
            path: commit.id for commit in reversed(history.removals()) for path in commit.paths
        }
        self._files_at, self._writers = cache(history.files_at), cache(self._read_writers)
        self._renames_in = cache(history.renames_in)
        self._removed_by |= dict.fromkeys(self._files_at(history.tip).difference(present))
        self._present = present
        self._gone = GonePaths(self._removed_by, present)

    def paths(self, store: Store) -> Iterator[Citation]:
        for commit, cited in self._by_writer(self._gone.cited_in(self._tree, store)).items():
            then = self._files_at(commit)
            for it in cited:
                if it.was in then or any(path.startswith(it.was + "/") for path in then):
                    yield it

    def moved_to(self, path: str) -> str | None:
        """Return where a file or a folder is now, after however many renames."""
        steps = (
            (old, followed(old, self._renamed, self._present)) for old in self._gone.under(path)
        )
        return self._gone.moved_to(path, {old: new for old, new in steps if new})

    def _renamed(self, path: str) -> str | None:
        is_gone = path in self._gone.files
        return self._renames_in(self._removed_by[path]).get(path) if is_gone else None

    def names(self, store: Store) -> Iterator[Citation]:
        """Yield the names that the code declared then, and that no file of code has now."""
        cited = [
            Citation(document, *passage.place(match.start()), match[0], match[0])
            for document in self._tree.documents(current_paths(store))
            for match, passage in current_matches(document, _NAME)
        ]
        there = set(re.findall(r"\w+", self._code_with(None, cited))) | self._stems
        for commit, absent in self._by_writer(it for it in cited if it.was not in there).items():
            code = self._code_with(commit, absent)
            yield from (it for it in absent if re.search(_DECLARES % {"name": it.was}, code))

    @cached_property
    def _stems(self) -> set[str]:
        return set(re.findall(r"\w+", " ".join(self._present)))

    def _code_with(self, commit: str | None, cited: Collection[Citation]) -> str:
        names = sorted({it.was for it in cited})
        return self._history.lines_with(commit, names, _CODE) if names else ""

    def _by_writer(self, cited: Iterable[Citation]) -> dict[str, list[Citation]]:
        """Return citations by the commit that wrote their line. One not committed has none."""
        grouped = defaultdict(list)
        for it in cited:
            line = it.document.lines[it.line - 1].strip()
            if commit := self._writers(it.document.path).get(line):
                grouped[commit].append(it)
        return grouped

    def _read_writers(self, path: str) -> Mapping[str, str]:
        if path not in self._files_at(self._history.tip):
            return {}
        lines = decode(self._history.content(self._history.tip, path)).text.split("\n")
        return dict(zip(map(str.strip, lines), self._history.blame(path), strict=False))
