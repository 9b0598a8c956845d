"""What became of the entries of some files: which went, which came, and which turned into which."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from memcheck.language.why_how import without_labels
from memcheck.loss.placeholders import Placeholder, placeholders_in
from memcheck.markdown.blocks import ENTRY_MARKER, without_marker
from memcheck.similarity.index import Rarity, TermIndex, Terms
from memcheck.store.document import Document
from memcheck.store.entries import Entry, prose_entries
from memcheck.text.chinese import has_han
from memcheck.text.tokens import terms, words

# Of an entry's weighted terms: enough to be in other text, or to have been rewritten as one entry.
_CONTAINED, _REWORDED = 0.5, 0.3
# A topic that keeps less than this of both its words and its length was written over.
_GUTTED = 0.4
_FEW_TERMS = 5
# A topic of at least so many terms, that keeps less than this share, says something else now.
_SOME_TERMS, _UNRELATED = 8, 0.1
# Of a shared entry's words: enough, if the new entry stands where it stood.
_RETITLED = 0.25
_PASSAGE_END = rf"\n\s*\n|\n(?={ENTRY_MARKER.pattern})"
# A bullet's claim, before the aside that explains it.
_LIMITING = r"(?i:except|unless|but|never|not|only|if|until)\b|除|但|不|别|只|仅|如果"
_CLAIM = rf"(.{{6,}}?)(?: [—–-]+ |——| ?[(（]|[;,.] |[；，。])(?!{_LIMITING})"
_CLAIM_SHARE = 0.25
_CLAUSE_END = r"[.;!?,]\s|[。；！？，\n]"

_Place = tuple[str, str, int]


class EntryDiff:
    """A comparison of the entries in the files that a change touched, in memory or outside it."""

    def __init__(self, before: Sequence[Document], after: Sequence[Document]) -> None:
        self._after = after
        self.old = [entry for document in before for entry in texts_of(document)]
        self.new = [entry for document in after for entry in texts_of(document)]
        old, new = set(map(wording_of, self.old)), set(map(wording_of, self.new))
        self.gone = [entry for entry in self.old if wording_of(entry) not in new]
        self.fresh = [entry for entry in self.new if wording_of(entry) not in old]

    @cached_property
    def successors(self) -> dict[Entry, Entry]:
        """The fresh entry that each gone one was moved into, merged into or rewritten as."""
        if not self.gone or not self.fresh:
            return {}
        found = dict(self._in_place())
        searches = self._contained, self._trimmed, self._reworded, self._retitled, self._translated
        for search in searches:
            if left := [entry for entry in self.gone if entry not in found]:
                taken = set(found.values())
                found |= search(left, [entry for entry in self.fresh if entry not in taken])
        return {
            old: new
            for old, new in found.items()
            if not (self._is_abridged(old, new) or is_written_over(old, new))
        }

    def _is_abridged(self, old: Entry, new: Entry) -> bool:
        """Return whether the entry lives on only in part, with a placeholder for the rest."""
        stood_in = any(
            new.line <= found.line <= new.end_line and found.text not in old.text
            for found in self._placeholders[new.path]
        )
        return stood_in and not set(words(old.text)) <= set(words(new.text))

    @cached_property
    def _placeholders(self) -> dict[str, list[Placeholder]]:
        return {document.path: list(placeholders_in(document)) for document in self._after}

    @property
    def lost(self) -> list[Entry]:
        return [entry for entry in self.gone if entry not in self.successors]

    @cached_property
    def replaced(self) -> set[Entry]:
        """The gone entries in whose place a fresh one stands, above others that stay."""
        gone, fresh = set(self.gone), set(self.fresh)
        last_kept = {entry.path: entry.line for entry in self.old if entry not in gone}
        taken = {place[:2] for place in _after_which(self.new, fresh).values()}
        return {
            entry
            for entry, place in _after_which(self.old, gone).items()
            if place[:2] in taken and entry.line < last_kept.get(entry.path, 0)
        }

    @cached_property
    def _rarity(self) -> Rarity:
        return Rarity({wording_of(entry): _all_terms(entry) for entry in self.old}.values())

    def _in_place(self) -> Iterator[tuple[Entry, Entry]]:
        """Yield (old, new) for entries updated under their name, whatever they now say."""
        named = {name: entry for entry in self.fresh for name in _names(entry)}
        for entry in self.gone:
            for name in _names(entry):
                new = named.get(name)
                if new and not (is_gutted(entry, new) or is_written_over(entry, new)):
                    yield entry, new
                    break

    def _contained(self, left: list[Entry], unused: list[Entry]) -> dict[Entry, Entry]:
        passages = [
            (entry, frozenset(terms(f"{entry.title}\n{text}")))
            for entry in self.fresh
            for text in (entry.description, *re.split(_PASSAGE_END, entry.text))
            if text
        ]
        index = TermIndex([found for _, found in passages])
        best: dict[Entry, tuple[float, int]] = {}
        for entry in left:
            pieces = len(re.findall(_CLAUSE_END, entry.text)) + 1
            for own in _views(entry):
                places = _covering(own, index, pieces)
                covered = frozenset().union(*(index.sets[place] for place in places))
                share = self._rarity.share(own, covered)
                if share >= _REWORDED and share > best.get(entry, (0, 0))[0]:
                    best[entry] = share, places[0]
        # A passage that clearly took in one entry is a merge, and may have reworded the others.
        merges = {place for share, place in best.values() if share >= _CONTAINED}
        return {entry: passages[place][0] for entry, (_, place) in best.items() if place in merges}

    def _trimmed(self, left: list[Entry], unused: list[Entry]) -> dict[Entry, Entry]:
        """Pair bullets whose claim is kept word for word, without the aside after it."""
        lines = {
            _spelt(without_marker(line)): entry
            for entry in self.fresh
            for line in entry.text.split("\n")
        }
        kept = {}
        for entry in left:
            claim = re.match(_CLAIM, entry.text) if entry.kind == "bullet" else None
            # A mere title is not the claim.
            is_enough = claim and len(claim[1]) >= _CLAIM_SHARE * len(entry.text)
            if claim and is_enough and (successor := lines.get(_spelt(claim[1]))):
                kept[entry] = successor
        return kept

    def _reworded(self, left: list[Entry], unused: list[Entry]) -> dict[Entry, Entry]:
        """Pair entries by a looser likeness, where one new entry replaces just one old one."""
        index = TermIndex(list(map(_all_terms, unused)))
        scored = []
        for entry in left:
            own = _all_terms(entry)
            for place in index.nearest(own, 3):
                theirs = index.sets[place]
                share = self._rarity.share(own, theirs, sharpness=1)
                # Any long text has a few of a short one's words.
                alike = len(own & theirs) >= max(min(2, len(own) // 3), len(theirs) / 6)
                if share >= _REWORDED and alike:
                    scored.append((share, entry, unused[place]))
        kept: dict[Entry, Entry] = {}
        taken = set()
        for _, entry, successor in sorted(scored, reverse=True):
            if entry not in kept and successor not in taken:
                kept[entry] = successor
                taken.add(successor)
        return kept

    def _retitled(self, left: list[Entry], unused: list[Entry]) -> dict[Entry, Entry]:
        """Pair retitled shared entries. As losing one blocks, their places count as a sign too."""
        left = [entry for entry in left if entry.kind == "shared"]
        if not left:
            return {}
        old, new = _after_which(self.old, {*self.gone}), _after_which(self.new, {*self.fresh})
        standing = {new[entry]: entry for entry in unused if entry.kind == "shared"}
        kept = {}
        for entry in left:
            if successor := standing.get(old[entry]):
                own, theirs = (_words_in(wording_of(each)) for each in (entry, successor))
                common = len(own & theirs)
                if common >= max(_RETITLED * max(len(own), len(theirs) / 2), 3):
                    kept[entry] = successor
        return kept

    def _translated(self, left: list[Entry], unused: list[Entry]) -> dict[Entry, Entry]:
        """Pair a file's entries where all were replaced, one for one, in the other language."""
        old, new = by_path(left), by_path(unused)
        kept: dict[Entry, Entry] = {}
        for path, entries in old.items():
            if len(entries) == len(new[path]) > 1:
                pairs = list(zip(entries, new[path], strict=True))
                if all(has_han(ours.text) != has_han(theirs.text) for ours, theirs in pairs):
                    kept.update(pairs)
        return kept


def still_held(lost: Collection[Entry], present: Sequence[Entry], *, loosely: bool) -> set[Entry]:
    """Return those of `lost` that other entries say too, in the same words or else `loosely`."""
    if not lost:
        return set()
    from memcheck.similarity.compare import EntryWords, Relation, compare

    enough = (Relation.DUPLICATE, Relation.PARAPHRASE) if loosely else (Relation.DUPLICATE,)
    known = set(map(wording_of, present))
    held = {entry for entry in lost if wording_of(entry) in known}
    ours = {entry: _all_terms(entry) for entry in lost if entry not in held}
    if not ours:
        return held
    index = TermIndex(list(map(_all_terms, present)))
    rarity = Rarity([*index.sets, *ours.values()], twins=True)
    for entry, own in ours.items():
        for place in index.nearest(own, 3):
            other = present[place]
            share = rarity.share(own, index.sets[place])
            # What is left of an abridged entry is like it, but does not say as much.
            is_remnant = entry.kind == "topic" and other.path == entry.path
            if share >= _REWORDED and not is_remnant:
                notes = (EntryWords(one.title, one.description, one.text) for one in (entry, other))
                verdict = compare(next(notes), next(notes))
                if verdict and verdict.relation in enough:
                    held.add(entry)
            is_told_by_text = share >= _CONTAINED or entry.is_prose
            if is_told_by_text and _spelt(entry.text) in _spelt(other.text):
                held.add(entry)
    return held


def wording_of(entry: Entry) -> str:
    """Return an entry's words, the same wherever it stands and however its lines are wrapped."""
    heading = "" if entry.is_prose else f"{entry.title} {entry.description}"
    return " ".join(f"{heading} {entry.text}".split())


def is_gutted(old: Entry, new: Entry) -> bool:
    """Return whether a topic or a shared entry keeps its name but little else."""
    if not new.text or (old.description and not new.description):
        return bool(old.text)
    if old.kind != "topic" or len(new.text) >= _GUTTED * len(old.text):
        return False
    own = set(terms(old.text))
    return len(own.intersection(terms(new.text))) < _GUTTED / 2 * len(own)


def is_written_over(old: Entry, new: Entry) -> bool:
    """Return whether a topic's new body has to do with neither its old one nor its name."""
    if (old.kind, old.path, old.title) != ("topic", new.path, new.title) or old.text in new.text:
        return False
    own, theirs = _words_in(old.text), _words_in(new.text)
    # In Chinese a word is about two characters, and single ones meet by chance.
    per_word = 2 if has_han(old.text) else 1
    if len(own) < _SOME_TERMS * per_word or has_han(old.text) != has_han(new.text):
        return False
    subject = _terms_of(f"{old.title} {old.description}")
    on_subject = any(len(term) > 1 for term in subject & _terms_of(without_labels(new.text)))
    return not on_subject and len(own & theirs) < _UNRELATED * per_word * min(len(own), len(theirs))


def _words_in(text: str) -> Terms:
    """Return the terms without pairs of characters, or the labels that every topic has."""
    found = _terms_of(without_labels(text))
    return frozenset(term for term in found if len(term) == 1 or not has_han(term))


def _after_which(entries: Iterable[Entry], changed: set[Entry]) -> dict[Entry, _Place]:
    """Return where each changed entry stands: how far after which unchanged one of its file."""
    places = {}
    for path, group in by_path(entries).items():
        anchor, distance = "", 0
        for entry in group:
            if entry in changed:
                distance += 1
                places[entry] = path, anchor, distance
            else:
                anchor, distance = wording_of(entry), 0
    return places


def by_path(entries: Iterable[Entry]) -> defaultdict[str, list[Entry]]:
    grouped = defaultdict(list)
    for entry in entries:
        grouped[entry.path].append(entry)
    return grouped


def texts_of(document: Document) -> Iterable[Entry]:
    """Return a file's entries, or its paragraphs if not memory: text may move to CLAUDE.md."""
    if document.entries or document.problem:
        return document.entries
    return prose_entries(
        document.path, document.lines, document.outline, document.body_line, by_paragraph=True
    )


def _names(entry: Entry) -> list[tuple[str, ...]]:
    title = entry.title.casefold()
    if entry.kind == "topic":
        return [("name", entry.path, title), ("name", title), ("about", entry.description or title)]
    return [] if entry.is_prose else [("title", title)]


def _all_terms(entry: Entry) -> Terms:
    return _terms_of(wording_of(entry))


@lru_cache(4096)  # a file's entries come again in each of its versions
def _terms_of(text: str) -> Terms:
    return frozenset(terms(text))


def _views(entry: Entry) -> Iterator[Terms]:
    """Yield an entry's terms, then its body's alone: a merged topic leaves its name behind."""
    yield _all_terms(entry)
    if not entry.is_prose and len(body := set(terms(entry.text))) >= _FEW_TERMS:
        yield frozenset(body)


def _spelt(text: str) -> str:
    return f" {' '.join(words(text)) or text} "


def _covering(own: Terms, index: TermIndex, pieces: int) -> list[int]:
    """Return the passages that share more with the terms than chance would, likeliest first."""
    return [
        place
        for place in index.nearest(own, pieces)
        if len(own & index.sets[place]) >= 0.25 * min(len(own), len(index.sets[place]))
    ]
