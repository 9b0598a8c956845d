"""Which store a memory goes to, and how that store lays out its topics."""

import posixpath
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from memcheck.errors import MemcheckError
from memcheck.gate.draft import Draft
from memcheck.host_paths.claude import claude_config
from memcheck.language.why_how import HOW_WORDS, WHY_WORDS
from memcheck.phrase import Phrase
from memcheck.snapshot.base import join
from memcheck.store.default_store import is_bare_workspace
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.frontmatter import TYPES
from memcheck.store.layout import INDEX_NAME
from memcheck.store.roles import Role
from memcheck.text.printable import shown_path

TOPICS_SAMPLED = 50

IS_SHARED = Phrase(
    "{path} is a shared store, which holds entries and no topics. Use `memcheck shared write`.",
    "{path} 是共享记忆库，只有条目，没有主题文件。请使用 `memcheck shared write`。",
)


class Destination(NamedTuple):
    """A store, and how most of its topics are laid out. Paths are from the draft's root."""

    store: Store | None
    index_path: str
    folder: str
    nests_type: bool = False
    prefixes_type: bool = True
    separator: str = "_"
    labels: tuple[str, str] = ("**Why:**", "**How to apply:**")


def destination_in(draft: Draft, folder: Path) -> Destination:
    root = "/".join(folder.relative_to(draft.base.root).parts)
    inner = ("", "topics", "memory", "memory/topics")
    around = [s for s in draft.tree.stores if root in {join(s.root, i).rstrip("/") for i in inner}]
    store = max(around, key=lambda store: len(store.root), default=None)
    if store and store.kind == "shared":
        if store.root == root:
            raise MemcheckError(IS_SHARED(path=shown_path(folder)))
        store = None
    root = store.root if store else root
    index = (store and store.index_path) or join(root, INDEX_NAME)
    if store and (paths := store.paths(Role.TOPIC)):
        usual = Counter(map(posixpath.dirname, paths)).most_common(1)[0][0]
        # Subfolders of the topics' folder sort by a subject that we cannot guess.
        usual = re.sub(r"((?:^|/)topics)/.*", r"\1", usual) if "topics" in usual else root
        topics = draft.tree.documents(paths[:: len(paths) // TOPICS_SAMPLED + 1])
        return _styled(Destination(store, index, usual), topics)
    if store.kind == "workspace" if store else is_bare_workspace(folder):
        return Destination(store, index, join(root, "memory/topics"))
    if ".claude" in folder.parts or folder.is_relative_to(claude_config()):
        return Destination(store, index, root, nests_type=True)
    return Destination(store, index, join(root, "topics"))


def _styled(destination: Destination, topics: list[Document]) -> Destination:
    def most(count: int) -> bool:
        return count * 2 > len(topics)

    typed = [topic.frontmatter for topic in topics if topic.frontmatter and topic.frontmatter.type]
    stems = "".join(topic.stem for topic in topics)
    labels = [_usual_label(topics, words) for words in (WHY_WORDS, HOW_WORDS)]
    return destination._replace(
        nests_type=sum("type" not in found.fields for found in typed) * 2 > len(typed),
        prefixes_type=most(sum(topic.stem.startswith(TYPES) for topic in topics)),
        separator="-" if stems.count("-") > stems.count("_") else "_",
        labels=(labels[0] or destination.labels[0], labels[1] or destination.labels[1]),
    )


def _usual_label(topics: list[Document], words: str) -> str | None:
    label = re.compile(rf"^\*\*(?:{words})(?:[:：]\*\*|\*\*[:：])", re.IGNORECASE | re.MULTILINE)
    counts = Counter(found for topic in topics for found in label.findall(topic.body))
    return max(counts, key=counts.__getitem__, default=None)
