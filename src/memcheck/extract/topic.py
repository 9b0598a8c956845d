"""A memory as a topic file and a pointer, in a store's own style."""

import re
import sys
from collections.abc import Iterator
from functools import partial

from memcheck.extract.destination import Destination
from memcheck.extract.memory import Memory
from memcheck.extract.naming import without_loose_end
from memcheck.snapshot.base import join
from memcheck.store import roles
from memcheck.store.compose import (
    field_lines,
    is_reserved,
    link_title,
    name_words,
    numbered,
    pointer_line,
)
from memcheck.store.daily import is_dated

# In bytes, so that Chinese names stay as far below the file systems' limit as English ones.
STEM_BYTES = 36


def paths_for(memory: Memory, destination: Destination) -> Iterator[str]:
    """Yield safe paths for the topic, the best first."""
    separator = destination.separator

    # Under a locale that is not UTF-8, a file name cannot hold every letter.
    encoding = sys.getfilesystemencoding()
    stem = separator.join(name_words(memory.name)).encode(encoding, "ignore").decode(encoding)
    if len(stem.encode()) > STEM_BYTES:
        stem = stem.encode()[: STEM_BYTES + 1].decode(errors="ignore")
        if stem.isascii() and separator in stem:
            stem = without_loose_end(" ".join(stem.split(separator)[:-1])).replace(" ", separator)
    stem = stem.strip(separator)
    if (destination.prefixes_type or _is_special(stem)) and not stem.startswith(
        memory.type + separator
    ):
        # Only `type_` tells a topic about handoffs from a handoff.
        stem = (
            f"{memory.type}{'_' if roles.is_handoff(f'{stem}.md') else separator}{stem or 'note'}"
        )
    return (join(destination.folder, f"{name}.md") for name in numbered(stem, separator))


def _is_special(stem: str) -> bool:
    name = f"{stem}.md"
    has_role = roles.is_document(name) or is_dated(name) or name in roles.PROFILE_NAMES
    return (
        has_role
        or is_reserved(stem)
        or stem in ("", "dreams", "rules")
        or stem.startswith("memory")
    )


def body_of(memory: Memory, destination: Destination) -> str:
    parts = zip(destination.labels, (memory.why, memory.how), strict=True)
    labelled = "\n".join(f"{label} {text}" for label, text in parts if text)
    return f"{memory.body}\n\n{labelled}".rstrip() + "\n"


def topic_text(memory: Memory, destination: Destination) -> str:
    details: dict[str, object] = {"type": memory.type}
    if memory.triggers:
        details["triggers"] = list(memory.triggers)
    fields: dict[str, object] = {"name": memory.name, "description": memory.description}
    fields |= {"metadata": details} if destination.nests_type else details
    return f"---\n{field_lines(fields)}\n---\n\n{body_of(memory, destination)}"


def pointer_to(path: str, memory: Memory, destination: Destination, limit: int) -> str:
    line = partial(pointer_line, destination.index_path, path, memory.name, limit=limit)
    repeat = re.search(rf"{re.escape(memory.name)}\W+(?=\w)", memory.description, re.I)
    if repeat and not line(memory.description).endswith(link_title(memory.description)):
        # Cut to fit, the hook would only say the title again.
        return line(f"…{memory.description[repeat.end() :]}")
    return line(memory.description)
