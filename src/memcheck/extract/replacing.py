"""Taking an older memory out of the store, and into its archive with a note of what replaced it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.draft import Draft
from memcheck.gate.tracked import archive_to_write
from memcheck.leaks.hidden import strip_hidden
from memcheck.markdown.outline import with_blank_line
from memcheck.phrase import Excerpt, Phrase
from memcheck.store.compose import clipped, link_title, link_to
from memcheck.store.discovery import Store
from memcheck.store.entries import Entry
from memcheck.store.naming import NO_SUCH_ENTRY, one_named
from memcheck.store.replaced import ARCHIVE_NAME, quoted
from memcheck.store.tree import LOADED_ENTRY_ROLES
from memcheck.text.chinese import language_of
from memcheck.text.printable import shown_path

_TITLE_LENGTH = 60

OPENING = Phrase("# Replaced memories: no longer true\n", "# 已被替换的记忆：不再适用\n")
NOTE = Phrase(
    "No longer true. Replaced on {day} by [{title}]({target}). It stood in {path}:",
    "不再适用。{day} 已被[{title}]({target})替换。原先位于 {path}：",
)


class Replaced(NamedTuple):
    """An entry to take out, and all of it as it is written."""

    entry: Entry
    written: str


def named(draft: Draft, store: Store | None, names: Sequence[str]) -> list[Replaced]:
    tree, root = draft.tree, draft.base.root
    entries = tree.entries(store, LOADED_ENTRY_ROLES) if store else []
    found: dict[Entry, str] = {}
    for name in names:
        if not (entry := one_named(entries, name, root)):
            folder = shown_path(root / (store.root if store else ""))
            raise MemcheckError(NO_SUCH_ENTRY(name=Excerpt(name), folder=folder))
        found[entry] = tree.document(entry.path).lines_of(entry)
    return [Replaced(*it) for it in found.items()]


def archive(draft: Draft, store: Store, old: Replaced, title: str, path: str, day: date) -> str:
    """Add an entry to the archive, with what replaced it, and return the archive's path."""
    file = archive_to_write(draft.base.root, store, ARCHIVE_NAME)
    redactor, language = draft.policy.redactor, language_of(old.entry.text)
    title = clipped(link_title(redactor.without_leaks(title)), _TITLE_LENGTH)
    was = link_title(store.inner(old.entry.path))
    note = NOTE(day=day, title=title, target=link_to(file, path), path=was).render(language)
    written = redactor.cleaned_file(strip_hidden(old.written).encode(errors="replace")).decode()
    above = with_blank_line(draft.text(file) or OPENING.render(language))
    draft.write(file, above + quoted(note, written))
    return file
