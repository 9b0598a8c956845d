"""A long row of pending commits that only append entries, as an agent makes them offline.

No rule finds anything in a part of such a row that it would not find in the whole. So the whole is
merged into one set of pages and judged once, and its cost is not its length times the store's size.
"""

from collections.abc import Sequence
from itertools import pairwise

from memcheck.errors import MemcheckError
from memcheck.git.log import REGULAR_MODE, Commit
from memcheck.markdown.outline import may_reach_far
from memcheck.shared.clone import Clone
from memcheck.shared.merge import Edit, Write, header_of, merge_edits
from memcheck.shared.pages import Page
from memcheck.shared.stack import Result, Stack
from memcheck.text.decode import decode

# Fewer commits are judged as quickly one by one.
LEAST_COMMITS = 4


def appended(clone: Clone, commit: Commit) -> Write | None:
    """Return the write of a commit that does nothing but append whole entries to one file."""
    if len(commit.parents) != 1 or len(commit.changes) != 1:
        return None
    [(path, blob)] = commit.changes.items()
    sides = clone.pages(commit.parents[0]), clone.pages(commit.id)
    is_plain = blob and blob.mode == REGULAR_MODE and all(it.can_edit(path) for it in sides)
    if not is_plain or path not in sides[0]:
        return None
    old, new = (decode(side.original(path)).text for side in sides)
    tail = new[len(old) :]
    if not old.endswith("\n") or not new.startswith(old) or may_reach_far(tail.encode()):
        return None
    added = Page.parse(tail)
    if added.intro.strip() or not added.blocks:
        return None
    edits = [Edit("entry", path, None, block.text) for block in added.blocks]
    return header_of(commit)._replace(edits=edits)


def add_together(stack: Stack, commits: Sequence[Commit], writes: Sequence[Write]) -> bool:
    """Put such commits on the stack if they all pass. If not, change nothing and return False."""
    is_a_row = all(it.parents == (last.id,) for last, it in pairwise(commits))
    # That rule holds each commit against its own author.
    minds_authors = stack.policy.levels.get("shared-attribution") == "error"
    if len(commits) < LEAST_COMMITS or not is_a_row or minds_authors:
        return False
    clone, start = stack.clone, commits[0].parents[0]
    pages = clone.pages(stack.tip)
    results: list[Result] = []
    merged: dict[str, bytes] = {}
    try:
        for commit, write in zip(commits, writes, strict=True):
            [path] = commit.changes
            if stack.has_as_at(start, [path]):
                results.append(Result({path: clone.snapshot(commit.id).read(path)}))
                continue
            clashes = merge_edits(pages, write.edits, clone.agent)
            earlier, merged = merged, pages.changed()
            files = {name: data for name, data in merged.items() if data != earlier.get(name)}
            results.append(Result(files, clashes=clashes))
        stack.judge_together(writes, results)
    except MemcheckError:
        return False
    for commit, write, result in zip(commits, writes, results, strict=True):
        stack.put(write, result, commit.id if commit.parents == (stack.tip,) else None)
    return True
