"""Applying our edits to files that others changed meanwhile, so that no entry of either is lost."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from memcheck.phrase import Excerpt, Phrase
from memcheck.shared.edits import Edit
from memcheck.shared.pages import (
    EntryText,
    Pages,
    blank_page,
    block_of,
    family_of,
    is_part,
)
from memcheck.store.compose import numbered
from memcheck.store.shared import title_key

CLASH = Phrase(
    'Another agent changed "{title}" in {path} too. Its text keeps the title, and ours stands '
    'beside it as "{kept_as}". To make them one again, write what is true of both under the '
    "first title, and name the second with --replace.",
    "另一个智能体也修改了 {path} 中的“{title}”。对方的内容保留原标题，我们的内容以“{kept_as}”"
    "为题放在旁边。要合二为一，请用原标题写入两边正确的内容，并用 --replace 指定后一个标题。",
)


class Clash(NamedTuple):
    path: str
    title: str
    kept_as: str

    @property
    def notice(self) -> Phrase:
        return CLASH(
            path=self.path, title=Excerpt(self.title, 120), kept_as=Excerpt(self.kept_as, 200)
        )


def merge_edits(pages: Pages, edits: Iterable[Edit], agent: str) -> list[Clash]:
    """Apply the edits to entries and introductions. Doing so twice changes nothing more."""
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
    if after.strip() == blank_page(family_of(edit.path) or "").strip():
        return
    # Whole runs of lines, since half of a comment or a fence would hide what follows it.
    ours = after.strip().split("\n")
    for action, _, _, start, end in SequenceMatcher(None, before.split("\n"), ours).get_opcodes():
        added = "\n".join(ours[start:end]).strip()
        if action != "equal" and added not in page.intro:
            page.set_intro(f"{page.intro.rstrip()}\n\n{added}\n".lstrip("\n"))


def _merge_entry(pages: Pages, edit: Edit, agent: str) -> Clash | None:
    family = family_of(edit.path) or ""
    before = None if edit.before is None else block_of(edit.before)
    old = _saying(pages, family, before.key, before) if before else None
    if edit.after is None:
        if old:
            pages[old[0]].blocks.remove(old[1])
        return None

    after = block_of(edit.after)
    rivals = _titled(pages, family, after.key)
    same_title = before is not None and before.key == after.key
    only_restamped = before is not None and same_title and before.gist == after.gist
    if old and (same_title or not rivals):
        if not only_restamped or old[1].text == edit.before:
            pages[old[0]].replace(old[1], after)
    elif not rivals:
        pages[place_for(pages, edit.path, after.entry.category)].append(after)
    elif not only_restamped and not _saying(pages, family, after.key, after):
        return _keep_beside(pages, rivals[0], before, after, agent)
    return None


def _titled(pages: Pages, family: str, key: str) -> list[tuple[str, EntryText]]:
    return [(path, block) for path, block in pages.blocks(family) if block.key == key]


def _saying(pages: Pages, family: str, key: str, like: EntryText) -> tuple[str, EntryText] | None:
    return next((row for row in _titled(pages, family, key) if row[1].gist == like.gist), None)


def _keep_beside(
    pages: Pages,
    theirs: tuple[str, EntryText],
    before: EntryText | None,
    ours: EntryText,
    agent: str,
) -> Clash | None:
    path, rival = theirs
    family = family_of(path) or ""
    heading, _, rest = ours.text.partition("\n")
    for mark in numbered(agent):
        copy = block_of(f"{heading.rstrip()} (conflict: {mark})\n{rest}")
        if _saying(pages, family, copy.key, ours):
            return None
        # Our previous version may have been put there a moment ago.
        if earlier := before and _saying(pages, family, copy.key, before):
            pages[earlier[0]].replace(earlier[1], copy)
            break
        if not _titled(pages, family, copy.key):
            copy.gap, rival.gap = rival.gap, "\n\n"
            pages[path].blocks.insert(pages[path].blocks.index(rival) + 1, copy)
            break
    return Clash(path, rival.entry.title, copy.entry.title)


def is_clash_copy(copy: EntryText, title: str) -> bool:
    original = re.fullmatch(r"(.*) \(conflict: .+\)", copy.entry.title)
    return original is not None and title_key(original[1]) == title_key(title)


def place_for(pages: Pages, meant_for: str, category: str) -> str:
    """Return the file for a new entry: its category's newest part, else the family's own."""
    if is_part(meant_for) and meant_for in pages:
        return meant_for
    family, key = family_of(meant_for) or "", title_key(category)
    parts = [
        path
        for path in filter(is_part, pages.paths(family))
        if any(title_key(block.entry.category) == key for block in pages[path].blocks[:1])
    ]
    return parts[-1] if parts else pages.top(family)
