"""A memory as a topic file and a pointer, in a store's own style."""

import posixpath
import re
import sys
import unicodedata
from collections.abc import Iterator
from itertools import count

from memcheck.extract.destination import Destination
from memcheck.extract.memory import Memory
from memcheck.extract.naming import clipped, without_loose_end
from memcheck.snapshot.base import join
from memcheck.store import roles
from memcheck.store.daily import is_dated

# In bytes, so that Chinese names stay as far below the file systems' limit as English ones.
STEM_BYTES = 36
TITLE_LENGTH = 50
SHORTEST_HOOK = 8
# Names that Windows keeps for devices, and those that a store gives another role.
_RESERVED = r"con|prn|aux|nul|(?:com|lpt)\d|memory.*|dreams|knowledge|rules|"


def paths_for(memory: Memory, destination: Destination) -> Iterator[str]:
    """Safe names for the topic, the best first."""
    separator = destination.separator
    words = re.findall(
        r"[^\W_]+", unicodedata.normalize("NFKC", memory.name).lower().replace("'", "")
    )
    # Under a locale that is not UTF-8, a file name cannot hold every letter.
    encoding = sys.getfilesystemencoding()
    stem = separator.join(words).encode(encoding, "ignore").decode(encoding)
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
    for number in count(1):
        yield join(
            destination.folder, f"{stem}{separator}{number}.md" if number > 1 else f"{stem}.md"
        )


def _is_special(stem: str) -> bool:
    name = f"{stem}.md"
    has_role = roles.is_document(name) or is_dated(name) or roles.is_handoff(name)
    return has_role or name in roles.PROFILE_NAMES or bool(re.fullmatch(_RESERVED, stem))


def body_of(memory: Memory, destination: Destination) -> str:
    parts = zip(destination.labels, (memory.why, memory.how), strict=True)
    labelled = "\n".join(f"{label} {text}" for label, text in parts if text)
    return f"{memory.body}\n\n{labelled}".rstrip() + "\n"


def topic_text(memory: Memory, destination: Destination) -> str:
    import frontmatter

    details: dict[str, object] = {"type": memory.type}
    if memory.triggers:
        details["triggers"] = list(memory.triggers)
    post = frontmatter.Post(body_of(memory, destination))
    post.metadata = {"name": memory.name, "description": memory.description}
    post.metadata |= {"metadata": details} if destination.nests_type else details
    # Hosts read a field from one line, so none is folded.
    return f"{frontmatter.dumps(post, sort_keys=False, width=2**30)}\n"


def pointer_to(path: str, memory: Memory, destination: Destination, limit: int) -> str:
    target = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(destination.index_path)}")
    target = re.sub(r"[ ()%#]", lambda unsafe: f"%{ord(unsafe[0]):02X}", target)
    room = limit - len(f"- []({target})")
    title = clipped(_as_text(memory.name), max(min(room, TITLE_LENGTH), 2))
    link = f"- [{title}]({target})"
    room = limit - len(f"{link} — ")
    hook = _as_text(memory.description)
    if len(hook) > room and (repeat := re.search(rf"{re.escape(title)}\W+(?=\w)", hook, re.I)):
        # Cut to fit, it would only say the title again.
        hook = f"…{hook[repeat.end() :]}"
    return f"{link} — {clipped(hook, room)}" if room >= SHORTEST_HOOK else link


def _as_text(text: str) -> str:
    """Without what would start a link, code or a comment, which a cut could leave open."""
    return text.translate(str.maketrans("[]<>`\\", "()‹›'/"))
