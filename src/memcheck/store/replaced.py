"""An entry in the archive of replaced memories: one quotation, which no host takes for a topic."""

from collections.abc import Collection

from memcheck.markdown.links import links_in, target_path
from memcheck.store.document import Document
from memcheck.store.entries import Entry
from memcheck.store.frontmatter import parse_frontmatter
from memcheck.store.roles import is_archived

ARCHIVE_NAME = "replaced"


def quoted(note: str, written: str) -> str:
    return "".join(f"> {line}".rstrip() + "\n" for line in [note, "", *written.split("\n")])


def replaced_text(entry: Entry) -> str | None:
    """Return what the entry said before it was archived, if it is such a quotation."""
    is_ours = is_archived(entry.path) and entry.path.rpartition("/")[2].startswith(ARCHIVE_NAME)
    if not (is_ours and entry.text.startswith("> ")):
        return None
    written = "\n".join(line[2:] for line in entry.text.split("\n")[2:])
    return written[front.end :].strip() if (front := parse_frontmatter(written)) else written


def without_links(document: Document, topics: Collection[str]) -> str:
    """Return a file's text. If it is this archive, its notes no longer name those topics."""
    lines = list(document.lines)
    for entry in filter(replaced_text, document.entries):
        for link in reversed(list(links_in(note := lines[entry.line - 1], 0))):
            if target_path(document.path, link.target) in topics:
                lines[entry.line - 1] = note = f"{note[: link.start]}…{note[link.end :]}"
    return "\n".join(lines)
