"""Where a new memory goes, and the text that is written there."""

import posixpath
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.extract.memory import Memory
from memcheck.extract.subject import without_loose_end
from memcheck.gate.draft import Draft
from memcheck.host_paths.claude import claude_config, is_claudes_own
from memcheck.language.why_how import HOW_WORDS, WHY_WORDS
from memcheck.markdown.outline import with_blank_line
from memcheck.phrase import Phrase
from memcheck.snapshot.base import is_under, join
from memcheck.store import compose, roles
from memcheck.store.daily import is_dated
from memcheck.store.default_store import is_bare_workspace
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.entries import SEPARATOR
from memcheck.store.frontmatter import TYPES
from memcheck.store.hosts import CLAUDE, HOST_BY_ID, Host, host_by_path
from memcheck.store.layout import INDEX_NAME
from memcheck.store.roles import Role
from memcheck.text.digest import digest
from memcheck.text.printable import shown_path

# In bytes, so that Chinese names stay as far below the file systems' limit as English ones.
STEM_BYTES = 36
TOPICS_SAMPLED = 50
IS_SHARED = Phrase(
    "{path} is a shared store, which holds entries and no topics. Use `memcheck shared write`.",
    "{path} 是共享记忆库，只有条目，没有主题文件。请使用 `memcheck shared write`。",
)
HAS_SET_FILES = Phrase(
    "Each file in {path} has its own subject and layout, which memcheck does not write. Edit the "
    "file that fits, or name another store with --store.",
    "{path} 中的每个文件都有固定的主题和写法，memcheck 不会代写。请直接编辑合适的文件，"
    "或用 --store 指定别的记忆库。",
)
IS_GENERATED = Phrase(
    "{host} writes its memory again from its own records, so what is added to {path} would be "
    "lost. Name another store with --store.",
    "{host} 会根据自己的记录重写记忆，加到 {path} 里的内容会丢失。请用 --store 指定别的记忆库。",
)


class Destination(NamedTuple):
    """A store, and how most of its topics are laid out. Paths are from the draft's root."""

    store: Store | None
    index_path: str
    folder: str
    host: Host = CLAUDE
    nests_type: bool = False
    prefixes_type: bool = True
    separator: str = "_"
    labels: tuple[str, str] = ("**Why:**", "**How to apply:**")
    # Claude Code makes an ASCII slug of each topic's name there, at its next edit.
    slugs_names: bool = False

    @property
    def root(self) -> str:
        return self.store.root if self.store else posixpath.dirname(self.index_path)

    def store_in(self, draft: Draft) -> Store | None:
        """Return the store as it is with a draft's edits."""
        return next((it for it in draft.tree.stores if self.store and it.root == self.root), None)


def paths_for(memory: Memory, destination: Destination) -> Iterator[str]:
    """Yield safe paths for the topic, the best first."""
    separator = destination.separator
    stem = separator.join(compose.name_words(memory.name))
    # Under a locale that is not UTF-8, a file name cannot hold every letter.
    encoding = sys.getfilesystemencoding()
    stem = stem.encode(encoding, "ignore").decode(encoding)
    if len(stem.encode()) > STEM_BYTES:
        stem = stem.encode()[: STEM_BYTES + 1].decode(errors="ignore")
        if stem.isascii() and separator in stem:
            stem = without_loose_end(" ".join(stem.split(separator)[:-1])).replace(" ", separator)
    stem = stem.strip(separator)
    needs_type = destination.prefixes_type or _is_special(stem)
    if needs_type and not stem.startswith(memory.type + separator):
        # Only `type_` tells a topic about handoffs from a handoff.
        joiner = "_" if roles.is_handoff(f"{stem}.md") else separator
        stem = f"{memory.type}{joiner}{stem or 'note'}"
    return (join(destination.folder, f"{name}.md") for name in compose.numbered(stem, separator))


def _is_special(stem: str) -> bool:
    name = f"{stem}.md"
    has_role = roles.is_document(name) or is_dated(name) or name in roles.PROFILE_NAMES
    is_taken = stem in ("", "dreams", "rules") or stem.startswith("memory")
    return has_role or is_taken or compose.is_reserved(stem)


def body_of(memory: Memory, destination: Destination) -> str:
    parts = zip(destination.labels, (memory.why, memory.how), strict=True)
    labelled = "\n".join(f"{label} {text}" for label, text in parts if text)
    return f"{memory.body}\n\n{labelled}".rstrip() + "\n"


def topic_text(memory: Memory, destination: Destination) -> str:
    asked, body = destination.host.fields, body_of(memory, destination)
    if not asked:
        return f"# {memory.name}\n\n{body}"
    details: dict[str, object] = {"type": memory.type}
    if memory.triggers:
        details["triggers"] = list(memory.triggers)
    fields: dict[str, object] = {"name": memory.name, "description": memory.description}
    if destination.slugs_names:
        fields = _as_claude_keeps(memory)
    fields |= {"metadata": details} if destination.nests_type else details
    if "type" not in asked:  # A host may refuse any other key.
        fields = {key: fields[key] for key in asked}
    return f"---\n{compose.field_lines(fields)}\n---\n\n{body}"


def _as_claude_keeps(memory: Memory) -> dict[str, object]:
    """Return a name that Claude Code leaves as it is, and a description with what that lacks."""
    bare = "".join(
        c for c in unicodedata.normalize("NFKD", memory.name) if not unicodedata.combining(c)
    )
    words = re.findall("[a-z0-9]+", bare.lower().replace("'", ""))
    if "".join(words) == "".join(compose.name_words(bare)) and words:
        return {"name": "-".join(words), "description": memory.description}
    mark = digest(memory.name, 6)
    has_title = memory.name in memory.description
    description = memory.description if has_title else f"{memory.name}：{memory.description}"
    return {"name": "-".join([*(words or [memory.type]), mark]), "description": description}


def with_entry(text: str, memory: Memory, destination: Destination, role: Role | None) -> str:
    """Return the text of a file that holds many memories, with this one at its end."""
    line = " ".join(body_of(memory, destination).split())
    if role is not Role.LIST:
        return f"{with_blank_line(text) if text else ''}## {memory.name}\n\n- {line}\n"
    if not text.strip():
        return line
    return f"{text}{SEPARATOR}\n{line}\n" if text[-1] == "\n" else f"{text}\n{SEPARATOR}\n{line}"


def pointer_to(path: str, memory: Memory, destination: Destination, limit: int) -> str:
    line = partial(compose.pointer_line, destination.index_path, path, memory.name, limit=limit)
    hook = memory.hook or memory.description
    repeat = re.match(rf"\W*{re.escape(memory.name)}\W+(?=\w)", hook, re.I)
    if repeat and not line(hook).endswith(compose.link_title(hook)):
        # Cut to fit, the hook would only say the title again.
        return line(f"…{hook[repeat.end() :]}")
    return line(hook)


def destination_in(draft: Draft, folder: Path) -> Destination:
    root = "/".join(folder.relative_to(draft.base.root).parts)
    around = [store for store in draft.tree.stores if _takes_topics_in(store, root)]
    store = max(around, key=lambda store: len(store.root), default=None)
    host = store.host if store else CLAUDE
    if not (store and store.root == root):  # It may be a host's folder that is still empty.
        by_name = host_by_path(folder.as_posix())
        named = HOST_BY_ID.get(draft.policy.hosts.get(root, ""))
        if new := named or (by_name if by_name and by_name.adds_to else None):
            store, host = None, new
    if host.roles:
        return _in_hosts_form(store, host, root, shown_path(folder))
    if host.kind == "shared":
        if not store or store.root == root:
            raise MemcheckError(IS_SHARED(path=shown_path(folder)))
        store = None
    root = store.root if store else root
    index = (store and store.index_path) or join(root, INDEX_NAME)
    plain = Destination(store, index, root, slugs_names=is_claudes_own(folder))
    if store and (paths := store.paths(Role.TOPIC)):
        usual = Counter(map(posixpath.dirname, paths)).most_common(1)[0][0]
        # Subfolders of the topics' folder sort by a subject that we cannot guess.
        usual = re.sub(r"((?:^|/)topics)/.*", r"\1", usual) if "topics" in usual else root
        topics = draft.tree.documents(paths[:: len(paths) // TOPICS_SAMPLED + 1])
        return _styled(plain._replace(folder=usual), topics)
    if host.kind == "workspace" or (not store and is_bare_workspace(folder)):
        return plain._replace(folder=join(root, "memory/topics"))
    if ".claude" in folder.parts or folder.is_relative_to(claude_config()) or plain.slugs_names:
        return plain._replace(nests_type=True)
    return plain._replace(folder=join(root, "topics"))


def _takes_topics_in(store: Store, folder: str) -> bool:
    if not is_under(folder, store.root):
        return False
    if store.host.roles and folder != store.root:
        return store.host.takes_in(store.inner(folder))
    return store.inner(folder) in ("", "topics", "memory", "memory/topics")


def _in_hosts_form(store: Store | None, host: Host, root: str, shown: str) -> Destination:
    if not host.adds_to:
        refusal = IS_GENERATED if host.rewrites("*") else HAS_SET_FILES
        raise MemcheckError(refusal(path=shown, host=host.name))
    top = store.root if store else root
    # Where the store is a tree of files with no index, the user may name a folder in it.
    inner = posixpath.dirname(host.adds_to[1])
    folder = join(top, inner) if inner else top if host.may_have_index else root
    index = (store and store.index_path) or join(top, INDEX_NAME)
    separator = "-" if host.fields else "_"
    return Destination(store, index, folder, host, prefixes_type=False, separator=separator)


def _styled(destination: Destination, topics: list[Document]) -> Destination:
    typed = [topic.frontmatter for topic in topics if topic.frontmatter and topic.frontmatter.type]
    stems = "".join(topic.stem for topic in topics)
    labels = [_usual_label(topics, words) for words in (WHY_WORDS, HOW_WORDS)]
    return destination._replace(
        nests_type=sum("type" not in found.fields for found in typed) * 2 > len(typed),
        prefixes_type=sum(topic.stem.startswith(TYPES) for topic in topics) * 2 > len(topics),
        separator="-" if stems.count("-") > stems.count("_") else "_",
        labels=(labels[0] or destination.labels[0], labels[1] or destination.labels[1]),
    )


def _usual_label(topics: list[Document], words: str) -> str | None:
    label = re.compile(rf"^\*\*(?:{words})(?:[:：]\*\*|\*\*[:：])", re.IGNORECASE | re.MULTILINE)
    counts = Counter(found for topic in topics for found in label.findall(topic.body))
    return max(counts, key=counts.__getitem__, default=None)
