"""Writing a draft that is over the commit being made: to git's index, and to the files too."""

from difflib import SequenceMatcher

from memcheck.gate.draft import Draft
from memcheck.gate.writer import apply, editing, rehearse
from memcheck.git.repo import Repo
from memcheck.git.writing import stage
from memcheck.rules.base import Options
from memcheck.snapshot.disk import DiskSnapshot
from memcheck.store.index import parse_pointer
from memcheck.text.decode import decode


def apply_staged(draft: Draft, repo: Repo, *, anyway: bool = False) -> list[str]:
    """Stage the edits, and make them on disk too. What is not staged stays, and stays unstaged.

    Return the files in which unstaged work stood in the way of an edit on disk.
    """
    rehearse(draft)
    on_disk = [path for path in draft.edits if (repo.root / path).is_file()]
    with editing(DiskSnapshot(repo.root, repo, only=on_disk)) as files:
        behind = [
            path
            for path, content in draft.edits.items()
            if not _carry_over(files, path, draft.original(path), content)
        ]
        # The edits have passed. The unstaged work around them is not ours to judge.
        apply(files, Options(rules=frozenset()), anyway=anyway)
        stage(repo, {path: (draft.original(path), new) for path, new in draft.edits.items()})
    return behind


def _carry_over(files: Draft, path: str, staged: bytes | None, edited: bytes | None) -> bool:
    """Make on disk the edit that was made to a staged file. Return whether all of it was made."""
    working = files.data(path)
    if working is None or staged is None:
        if working is staged:  # Else somebody has removed or made it, and not staged that.
            files.write_bytes(path, edited)
    elif edited is None:
        if files.text(path) == decode(staged).text:
            files.delete(path)
    elif not decode(working).is_mixed:
        base, new, ours = (decode(data).text.split("\n") for data in (staged, edited, working))
        # A pointer that is written but not staged needs no second one beside it.
        unstaged = set(map(_target, ours)) - set(map(_target, base)) - {""}
        new = [line for line in new if _target(line) not in unstaged]
        merged = merged_lines(base, new, ours)
        files.write(path, "\n".join(merged))
        return set(new) - set(base) <= set(merged)
    return files.data(path) == edited


def _target(line: str) -> str:
    pointer = parse_pointer(line, 0)
    return pointer.links[0].target if pointer else ""


def merged_lines(base: list[str], edited: list[str], working: list[str]) -> list[str]:
    """Return `working` with the edits from `base` to `edited`, but for lines that it has changed."""
    blocks = SequenceMatcher(None, base, working, autojunk=False).get_matching_blocks()
    places = {old + step: new + step for old, new, size in blocks for step in range(size)}
    slots = [[line] for line in working] + [[]]
    for kind, start, end, first, last in SequenceMatcher(
        None, base, edited, autojunk=False
    ).get_opcodes():
        lines = edited[first:last]
        kept = [places[at] for at in range(start, end) if at in places]
        if kind == "insert":
            above = next((places[at] for at in range(start - 1, -1, -1) if at in places), -1)
            slots[above + 1][:0] = lines
        elif kind != "equal" and len(lines) == end - start:
            for at, line in enumerate(lines, start):
                if at in places:
                    slots[places[at]][-1] = line
        elif kind != "equal" and kept:
            for place in kept:
                slots[place].pop()
            slots[kept[0]] += lines
    return [line for slot in slots for line in slot]
