"""Merging what is there twice, word for word."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from memcheck.fix.context import Fix, FixContext, keep_words, moved, relinked
from memcheck.fix.pointers import can_take_words, file_of
from memcheck.markdown.blocks import LIST_MARKER
from memcheck.markdown.links import local_links, wiki_links
from memcheck.phrase import Excerpt, Phrase
from memcheck.store.compose import link_to
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.entries import ALSO_SAVED_AS
from memcheck.store.index import repeats_among
from memcheck.store.reach import slug, unreached_topics
from memcheck.store.roles import MEMORY_ROLES, Role

MERGED = Phrase("Merged it into {kept}, which says the same.", "已并入内容相同的 {kept}。")
DROPPED_POINTER = Phrase(
    'Removed a second pointer to "{target}".', "删除了指向“{target}”的重复指针。"
)
DROPPED_ENTRY = Phrase('Removed a second copy of "{text}".', "删除了“{text}”的重复副本。")

_Repeat = tuple[Document, range, Phrase, tuple[str | None, str]]


def _single_spaced(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def merge_topics(context: FixContext) -> Iterator[Fix]:
    twins = [(store, group) for store in context.tree.stores for group in _twins(context, store)]
    reported = context.faults("duplicate") if twins else {}
    for store in context.tree.stores:
        merged = {}
        named = _wiki_names(context, store) if twins else set()
        orphans = set(unreached_topics(context.tree, store)) if twins else set()
        for group in (group for owner, group in twins if owner is store):
            # A copy that `[[name]]` links to has to stay. Else the original: "x", not "x copy".
            kept, *copies = sorted(
                group,
                key=lambda topic: (
                    named.isdisjoint(_names(topic)),
                    topic.path in orphans,
                    len(topic.path),
                ),
            )
            if not any(topic.path in reported for topic in group):
                continue
            for copy in copies:
                if named.isdisjoint(_names(copy) - _names(kept)):
                    merged[copy.path] = kept.path
                    _merge(context, copy, kept)
                    yield Fix("duplicate", copy.path, MERGED(kept=kept.path), (kept.path,))
        if merged:
            _redirect(context, store, merged)


def _twins(context: FixContext, store: Store) -> list[list[Document]]:
    groups = defaultdict(list)
    for topic in context.tree.documents(store.paths(Role.TOPIC)):
        fields = topic.frontmatter
        if (
            topic.body.strip()
            and can_take_words(context, topic.path)
            and not (fields and fields.faults)
        ):
            kind = (fields.type, *fields.triggers) if fields else ()
            groups[_single_spaced(topic.body), kind].append(topic)
    return [group for group in groups.values() if len(group) > 1]


def _names(topic: Document) -> set[str]:
    return {slug(topic.stem), slug(topic.subject)}


def _wiki_names(context: FixContext, store: Store) -> set[str]:
    documents = context.tree.documents(store.paths(*MEMORY_ROLES))
    return {slug(name) for document in documents for name in wiki_links(document.outline.prose)}


def _merge(context: FixContext, copy: Document, kept: Document) -> None:
    """Delete the copy, and add those of its fields that differ to the topic that stays."""
    theirs, ours = (
        [_single_spaced(line) for line in topic.lines[: topic.body_line - 1]]
        for topic in (copy, kept)
    )
    differing = [f"- {line}" for line in theirs if line and line not in ours]
    keep_words(context, kept.path, "\n".join(differing), ALSO_SAVED_AS)
    context.draft.delete(copy.path)


def _redirect(context: FixContext, store: Store, merged: dict[str, str]) -> None:
    paths = filter(context.may_edit, store.paths(Role.INDEX, Role.TOPIC, Role.NOTE))
    for document in context.tree.documents(paths):
        for link in reversed(list(local_links(document.outline.prose))):
            if kept := merged.get(file_of(context, document, link) or ""):
                line, target = context.line(document.path, link.line), link_to(document.path, kept)
                mended = relinked(line, link.start, link.end, link.target, target)
                context.replace_line(document.path, link.line, mended)


def drop_repeats(context: FixContext) -> Iterator[Fix]:
    """Drop the pointers, shared entries and bullets that stand twice in one file."""
    roles = Role.INDEX, Role.SHARED, Role.PAGE
    paths = [path for store in context.tree.stores for path in store.paths(*roles)]
    repeats = [
        repeat for page in context.tree.documents(paths) for repeat in _repeats(context, page)
    ]
    reported = context.faults("duplicate") if repeats else {}
    for document, span, done, (topic, words) in repeats:
        lines = {finding.line for finding in reported.get(document.path, ())}
        if lines and not (context.draft.staged and lines.isdisjoint(span)):
            for number in span:
                context.replace_line(document.path, number)
            if topic:
                keep_words(context, topic, moved(words, document.path, topic))
            yield Fix("duplicate", document.path, done, (topic,) if topic else ())


def _repeats(context: FixContext, document: Document) -> Iterator[_Repeat]:
    if document.role is Role.SHARED:
        yield from _repeated_shared_entries(document)
        return
    yield from _repeated_pointers(context, document)
    seen = set()
    for entry in document.entries:
        raw = _single_spaced(" ".join(document.lines[entry.line - 1 : entry.end_line]))
        if (marker := LIST_MARKER.match(raw)) and marker["number"]:
            continue  # a step may well be taken twice
        if (entry.above, raw) in seen:
            span = range(entry.line, entry.end_line + 1)
            yield document, span, DROPPED_ENTRY(text=Excerpt(entry.text)), (None, "")
        seen.add((entry.above, raw))


def _repeated_pointers(context: FixContext, index: Document) -> Iterator[_Repeat]:
    for pointer, first in repeats_among(index.pointers, index.path):
        if "".join(index.lines[pointer.line : pointer.line + 1]).startswith((" ", "\t")):
            continue  # The lines below belong to it.
        link, raw = pointer.links[0], _single_spaced(index.lines[pointer.line - 1])
        topic = file_of(context, index, link)
        span = range(pointer.line, pointer.line + 1)
        done = DROPPED_POINTER(target=Excerpt(link.target))
        if raw == _single_spaced(index.lines[first.line - 1]):
            yield index, span, done, (None, "")
        elif can_take_words(context, topic) and raw == _single_spaced(pointer.text):
            yield index, span, done, (topic, f"{link.title} — {pointer.hook}".rstrip(" —"))


def _repeated_shared_entries(document: Document) -> Iterator[_Repeat]:
    """Yield the repeats among shared entries. The copy with the latest stamp stays."""
    seen = set()
    entries = [(entry.stamp, entry) for entry in document.shared_entries if entry.stamp]
    for stamp, entry in sorted(entries, key=lambda pair: pair[0].date, reverse=True):
        raw = _single_spaced(" ".join(document.lines[entry.line - 1 : stamp.line - 1]))
        if raw in seen:
            blank_above = not document.lines[entry.line - 2].strip() and entry.line > 1
            span = range(entry.line - 1 if blank_above else entry.line, stamp.line + 1)
            yield document, span, DROPPED_ENTRY(text=Excerpt(entry.title)), (None, "")
        seen.add(raw)
