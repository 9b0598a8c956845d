"""Applying our edits to files that others changed meanwhile, so that no entry of either is lost."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from memcheck.errors import MemcheckError
from memcheck.git.log import REGULAR_MODE, Commit
from memcheck.phrase import Excerpt, Phrase
from memcheck.shared.compose import retracted
from memcheck.shared.pages import EntryText, Pages, Row, blank_page, block_of, family_of, is_part
from memcheck.store.compose import numbered
from memcheck.store.shared import SHARED_NAMES, Retraction, copied_title, title_key

CLASH = Phrase(
    'Another agent changed "{title}" in {path} too. Its text keeps the title, and ours stands '
    'beside it as "{kept_as}". To make them one again, run `memcheck shared write` with a text '
    "that is true of both, and --replace with that second title.",
    "另一个智能体也修改了 {path} 中的“{title}”。对方的内容保留原标题，我们的内容以“{kept_as}”"
    "为题放在旁边。要合二为一，请用 `memcheck shared write` 写入合并后的内容，并加上 --replace 和后一个标题。",
)
OVERRIDES = Phrase(
    'Another agent had changed "{title}" in {path} to "{text}". The retraction withdraws that too.',
    "另一个智能体曾把 {path} 中的“{title}”改为“{text}”。这次撤回同样撤回了该内容。",
)
RETRACTED_MEANWHILE = Phrase(
    '"{title}" in {path} was retracted meanwhile, and the retraction stands.',
    "{path} 中的“{title}”在此期间已被撤回，以撤回为准。",
)


class OverruledError(MemcheckError):
    """The error for an edit that was made without sight of a retraction."""


class Edit(NamedTuple):
    """One change. `before` and `after` are texts, or None for what is not there.

    An `intro` is the text above a file's first entry. A `file` is any other file, whole, and its
    `before` is a blob's id. A `split` has no text: it is made afresh on whatever it meets.
    """

    kind: Literal["entry", "intro", "file", "split"]
    path: str
    before: str | None = None
    after: str | None = None
    mode: str = REGULAR_MODE


def merge_edits(pages: Pages, edits: Iterable[Edit], agent: str) -> list[Phrase]:
    """Apply the edits to entries and introductions, and return a notice of each clash.

    Doing so twice changes nothing more.
    """
    clashes = []
    for edit in edits:
        if edit.kind == "intro":
            _merge_intro(pages, edit)
        elif edit.kind == "entry" and (clash := _merge_entry(pages, edit, agent)):
            clashes.append(clash)
    return clashes


def _merge_intro(pages: Pages, edit: Edit) -> None:
    is_new = edit.path not in pages
    page, before, after = pages[edit.path], edit.before or "", edit.after or ""
    if is_new or page.intro.strip() == before.strip():
        page.set_intro(after)
        return
    if after.strip() == blank_page(family_of(edit.path)).strip():
        return
    # Whole runs of lines, since half of a comment or a fence would hide what follows it.
    ours = after.strip().split("\n")
    for action, _, _, start, end in SequenceMatcher(None, before.split("\n"), ours).get_opcodes():
        added = "\n".join(ours[start:end]).strip()
        if action != "equal" and added not in page.intro:
            page.set_intro(f"{page.intro.rstrip()}\n\n{added}\n".lstrip("\n"))


def _merge_entry(pages: Pages, edit: Edit, agent: str) -> Phrase | None:
    family = family_of(edit.path)
    before = None if edit.before is None else block_of(edit.before)
    old = _saying(pages, family, before.key, before) if before else None
    if edit.after is None:
        if old:
            pages[old.path].blocks.remove(old.block)
        return None

    after = block_of(edit.after)
    rivals = _titled(pages, family, after.key)
    if not old and rivals and after.entry.retraction:
        return _retract_theirs(pages, rivals[0], after)
    if not old and not _saying(pages, family, after.key, after):
        _yield_to_retraction(pages, family, before, after)
    same_title = before is not None and before.key == after.key
    only_restamped = before is not None and same_title and before.gist == after.gist
    if old and (same_title or not rivals):
        if not only_restamped or old.block.text == edit.before:
            pages[old.path].replace(old.block, after)
    elif not rivals:
        pages[place_for(pages, edit.path, after.entry.category)].append(after)
    elif not only_restamped and not _saying(pages, family, after.key, after):
        return _keep_beside(pages, rivals[0], before, after, agent)
    return None


def _retract_theirs(pages: Pages, theirs: Row, ours: EntryText) -> Phrase | None:
    """Have our retraction withdraw the text that another agent has put under that title."""
    path, rival = theirs
    if rival.entry.retraction or not (retraction := ours.entry.retraction):
        return None
    of_both = Retraction([*retraction.marks, rival.entry.mark], retraction.reason)
    pages[path].replace(rival, retracted(rival, of_both, ours.stamp_line))
    title, text = Excerpt(rival.entry.title, 120), Excerpt(rival.entry.body, 200)
    return OVERRIDES(title=title, path=path, text=text)


def _yield_to_retraction(
    pages: Pages, family: str, before: EntryText | None, after: EntryText
) -> None:
    """Raise if the entry's title, or a new entry's text, is one that was retracted."""
    titled = (row for it in (before, after) if it for row in _titled(pages, family, it.key))
    row = next((row for row in titled if row.block.entry.retraction), None)
    if row := row or (None if before else pages.retraction_of(after)):
        title = Excerpt(row.block.entry.title, 120)
        raise OverruledError(RETRACTED_MEANWHILE(title=title, path=row.path))


def _titled(pages: Pages, family: str, key: str) -> list[Row]:
    return [row for row in pages.blocks(family) if row.block.key == key]


def _saying(pages: Pages, family: str, key: str, like: EntryText) -> Row | None:
    return next((row for row in _titled(pages, family, key) if row.block.gist == like.gist), None)


def _keep_beside(
    pages: Pages, theirs: Row, before: EntryText | None, ours: EntryText, agent: str
) -> Phrase | None:
    path, rival = theirs
    family = family_of(path)
    heading, _, rest = ours.text.partition("\n")
    for mark in numbered(agent):
        copy = block_of(f"{heading.rstrip()} (conflict: {mark})\n{rest}")
        if _saying(pages, family, copy.key, ours):
            return None
        # Our previous version may have been put there a moment ago.
        if earlier := before and _saying(pages, family, copy.key, before):
            pages[earlier.path].replace(earlier.block, copy)
            break
        if not _titled(pages, family, copy.key):
            copy.gap, rival.gap = rival.gap, "\n\n"
            pages[path].blocks.insert(pages[path].blocks.index(rival) + 1, copy)
            break
    title, kept_as = Excerpt(rival.entry.title, 120), Excerpt(copy.entry.title, 200)
    return CLASH(path=path, title=title, kept_as=kept_as)


def is_clash_copy(copy: EntryText, title: str) -> bool:
    original = copied_title(copy.entry.title)
    return original is not None and title_key(original) == title_key(title)


def place_for(pages: Pages, meant_for: str, category: str) -> str:
    """Return the file for a new entry: its category's newest part, else the family's own."""
    if is_part(meant_for) and meant_for in pages:
        return meant_for
    family, key = family_of(meant_for), title_key(category)
    parts = [
        path
        for path in filter(is_part, pages.paths(family))
        if any(title_key(block.entry.category) == key for block in pages[path].blocks[:1])
    ]
    return parts[-1] if parts else pages.top(family)


class Write(NamedTuple):
    """A commit, in a form that can be made again on another parent."""

    message: str
    author: str
    email: str
    date: str
    edits: Sequence[Edit] = ()

    @property
    def subject(self) -> str:
        return self.message.strip().partition("\n")[0]


def header_of(commit: Commit) -> Write:
    return Write(commit.message, commit.author, commit.email, commit.date)


def edits_between(before: Pages, after: Pages, paths: Collection[str]) -> Iterator[Edit]:
    """Yield the edits to these shared files. An entry that only moved in its family is none."""
    for family in SHARED_NAMES:
        own = sorted(path for path in paths if family_of(path) == family)
        for path in own:
            old = before[path].intro if path in before else None
            if path in after and (old is None or old.strip() != after[path].intro.strip()):
                yield Edit("intro", path, old, after[path].intro)
        yield from _entry_edits(_blocks_in(before, own), _blocks_in(after, own))


def _blocks_in(pages: Pages, paths: Sequence[str]) -> list[Row]:
    return [Row(path, block) for path in paths if path in pages for block in pages[path].blocks]


def _entry_edits(old: list[Row], new: list[Row]) -> Iterator[Edit]:
    removed, added = _missing_from(new, old), _missing_from(old, new)
    retitled = len(removed) == len(added) == 1
    for path, block in added:
        earlier = next((row for row in removed if retitled or row.block.key == block.key), None)
        if earlier:
            removed.remove(earlier)
        yield Edit("entry", path, earlier.block.text if earlier else None, block.text)
    for path, block in removed:
        yield Edit("entry", path, block.text, None)


def _missing_from(others: list[Row], rows: list[Row]) -> list[Row]:
    unmatched = Counter(block.text for _, block in others)
    missing = []
    for row in rows:
        unmatched[row.block.text] -= 1
        if unmatched[row.block.text] < 0:
            missing.append(row)
    return missing


def edits_keeping(held: Pages, ancestor: Pages, remote: Pages) -> Iterator[Edit]:
    """Yield the edits that put back into a rewritten remote whatever this clone held of it."""
    for family in SHARED_NAMES:
        top = remote.top(family)
        for path in filter(held.can_edit, held.paths(family)):
            # If the rewrite undid an upgrade, the entries of its parts go back into the one file.
            is_wanted = top not in remote or not remote.can_edit(top) or path in remote[top].intro
            if path not in remote and is_wanted:
                yield Edit("intro", path, None, held[path].intro)
        earlier = {block.key: block.text for _, block in ancestor.blocks(family)}
        for path, block in _missing_from(list(remote.blocks(family)), list(held.blocks(family))):
            yield Edit("entry", path, earlier.get(block.key), block.text)
