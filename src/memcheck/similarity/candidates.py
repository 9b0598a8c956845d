"""Which pairs of a store's entries are worth comparing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from memcheck.similarity.neighbours import CANDIDATES, Neighbours, unpacked
from memcheck.similarity.sketches import Scope, Sketches, sketches_of
from memcheck.store.entries import Entry
from memcheck.store.roles import Role
from memcheck.store.tree import ENTRY_ROLES

# A description or an address that more entries share is a template or a common home page.
MOST_SHARING_A_KEY = 8
# No entry whose embedding is further away can be judged a rewording.
LEAST_CLOSENESS = 0.6
# In a file of more entries, far more than any host loads, only close likenesses are looked for.
CROWDED_FILE = 5000
_ROWS_AT_ONCE = 256


class Candidate(NamedTuple):
    """Two entries to compare, in the store's order. `closeness` is 0 without embeddings."""

    first: Entry
    second: Entry
    share_a_key: bool
    closeness: float


def candidates(scope: Scope) -> tuple[list[Candidate], Callable[[str], float]]:
    """Return the pairs that involve a file in focus, and a function that weighs their terms."""
    if not _has_new_entries(scope):
        return [], lambda term: 1.0
    sketches = sketches_of(scope)
    settled = set(_unchanged_entries(scope))
    probes = [
        at
        for at, (path, nth) in enumerate(sketches.places)
        if scope.focus is None or (path in scope.focus and (path, nth) not in settled)
    ]
    neighbours = Neighbours(sketches.terms, probes)
    keyed = set(_sharing_keys(sketches, probes))
    crowded = _in_crowded_files(sketches, probes)
    pairs = keyed | set(_with_the_same_terms(sketches, crowded))
    for done, at in enumerate(probes, 1):
        pairs.update(_pair(at, other) for other in neighbours.of(at, quick=at in crowded))
        if scope.progress:
            scope.progress(done, len(probes))
    closeness = {}
    if scope.semantic:
        everything = _entries(sketches, range(len(sketches.places)), scope)
        closeness = _close_in_meaning(list(everything.values()), probes, pairs, scope)
        pairs |= closeness.keys()
    involved = sorted({at for pair in pairs for at in pair})
    neighbours.cover(involved)
    entries = _entries(sketches, involved, scope)
    found = [
        Candidate(entries[pair[0]], entries[pair[1]], pair in keyed, closeness.get(pair, 0.0))
        # By the later entry: the earlier is often one of a few, whose analysis then stays cached.
        for pair in sorted(pairs, key=lambda pair: pair[::-1])
    ]
    return found, neighbours.weight


def _unchanged_entries(scope: Scope) -> Iterator[tuple[str, int]]:
    """Yield the places of untouched entries in changed files, which may hold hundreds."""
    tree, earlier = scope.tree, scope.tree.earlier
    for path in scope.focus or ():
        role = scope.store.files.get(path)
        if not earlier or role not in ENTRY_ROLES or role is Role.TOPIC:
            continue
        if earlier.roles.get(path) is not role or not tree.document(path).entries:
            continue
        documents = earlier.document(path), tree.document(path)
        old, new = ([(entry.title, entry.text) for entry in d.entries] for d in documents)
        added = Counter(new) - Counter(old)
        yield from ((path, nth) for nth, entry in enumerate(new) if entry not in added)


def _has_new_entries(scope: Scope) -> bool:
    if scope.focus is None:
        return True
    changed = [path for path in scope.focus if scope.store.files.get(path) in ENTRY_ROLES]
    return any(document.entries for document in scope.tree.documents(changed))


def _pair(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)


def _entries(sketches: Sketches, wanted: Sequence[int], scope: Scope) -> dict[int, Entry]:
    places = {at: sketches.places[at] for at in wanted}
    scope.tree.snapshot.preload({path for path, _ in places.values()})
    return {at: scope.tree.document(path).entries[nth] for at, (path, nth) in places.items()}


def _in_crowded_files(sketches: Sketches, probes: list[int]) -> set[int]:
    paths = {path for path, nth in sketches.places if nth >= CROWDED_FILE}
    return {at for at in probes if sketches.places[at][0] in paths}


def _with_the_same_terms(sketches: Sketches, probes: set[int]) -> Iterator[tuple[int, int]]:
    """Yield pairs with equal terms. A quick search may miss a copy made of common words."""
    sets = [hash(frozenset(unpacked(packed))) for packed in sketches.terms] if probes else []
    wanted = {sets[at] for at in probes}
    latest: dict[int, int] = {}
    for at, terms in enumerate(sets):
        if terms in wanted:
            if terms in latest and (at in probes or latest[terms] in probes):
                yield latest[terms], at
            latest[terms] = at


def _sharing_keys(sketches: Sketches, probes: list[int]) -> Iterator[tuple[int, int]]:
    wanted = {match_key for at in probes for match_key in sketches.match_keys[at]}
    holders = defaultdict(list)
    for at, match_keys in enumerate(sketches.match_keys):
        for match_key in match_keys:
            if match_key in wanted:
                holders[match_key].append(at)
    for at in probes:
        for match_key in sketches.match_keys[at]:
            if len(holders[match_key]) <= MOST_SHARING_A_KEY:
                yield from (_pair(at, other) for other in holders[match_key] if other != at)


def _close_in_meaning(
    entries: list[Entry], probes: list[int], pairs: set[tuple[int, int]], scope: Scope
) -> dict[tuple[int, int], float]:
    """Return the cosine of each of `pairs`, and of each probe with the entries closest to it."""
    from memcheck.similarity.embedding import embed

    # A description that the body repeats would use up the model's short view of the text.
    bodies = ((entry.description, entry.own_text) for entry in entries)
    texts = [body if summary in body else f"{summary}\n{body}" for summary, body in bodies]
    vectors = embed(texts, progress=scope.progress)
    close = set(pairs)
    for start in range(0, len(probes), _ROWS_AT_ONCE):
        rows = probes[start : start + _ROWS_AT_ONCE]
        for at, cosines in zip(rows, vectors[rows] @ vectors.T, strict=True):
            near = (cosines >= LEAST_CLOSENESS).nonzero()[0]
            nearest = near[(-cosines[near]).argsort(kind="stable")[:CANDIDATES]].tolist()
            close |= {_pair(at, other) for other in nearest if other != at}
    return {(one, other): float(vectors[one] @ vectors[other]) for one, other in close}
