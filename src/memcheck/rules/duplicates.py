"""duplicate, near-duplicate and contradiction.

Most commits touch no memory, so the search is imported only when one does.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from memcheck.phrase import Excerpt, Phrase, joined
from memcheck.rules.base import Context, Finding, Place
from memcheck.rules.inline import allowances
from memcheck.store.discovery import Store
from memcheck.store.document import Document
from memcheck.store.entries import Entry
from memcheck.store.index import repeats_among
from memcheck.store.layout import is_instructions
from memcheck.store.roles import Role
from memcheck.store.shared import title_key
from memcheck.store.tree import Tree
from memcheck.text.printable import command_line

if TYPE_CHECKING:
    from memcheck.similarity.pairs import RelatedPair
    from memcheck.similarity.sketches import Scope

OTHER = Phrase('"{text}" ({file}:{line})', "“{text}”（{file}:{line}）")
SAYS_THE_SAME = Phrase(
    "This entry says the same as {other}, in nearly the same words.",
    "这个条目与{other}内容相同，措辞也几乎一样。",
)
KEEP_ONE = Phrase(
    "Add anything new to that entry and remove this one, with any pointer to it. "
    "If they are about different things, say so in their text.",
    "请把新增的内容并入那个条目，再删除这个条目及指向它的指针。如果两者说的是不同的事，请在正文里写明。",
)
REWORDS = Phrase(
    "This entry looks like a rewording of {other}.", "这个条目像是{other}的另一种说法。"
)
SAME_ADDRESS = Phrase(
    "This reference gives the same address as {other}.", "这个参考条目与{other}记录了同一个网址。"
)
MERGE = Phrase(
    "If they say the same, update that entry instead of keeping both.",
    "如果两者说的是同一件事，请更新那个条目，不要两个都留。",
)
REPLACE = Phrase(
    "`memcheck add --replaces {place}` saves a text in place of the other entry, which it archives.",
    "`memcheck add --replaces {place}` 可以用新内容替换另一个条目，并把旧的归档。",
)
REPLACE_SHARED = Phrase(
    "`memcheck shared write --replace TITLE` updates an entry, and `memcheck shared retract TITLE` "
    "withdraws one.",
    "`memcheck shared write --replace 标题` 可以更新条目，`memcheck shared retract 标题` 可以撤回条目。",
)
REPEATS_INSTRUCTIONS = Phrase(
    "This entry repeats the instructions, which the agent reads anyway: {other}.",
    "这个条目重复了智能体本来就会读到的指令：{other}。",
)
LEAVE_TO_INSTRUCTIONS = Phrase(
    "Remove it, or keep only what the instructions do not say.",
    "请删除它，或只保留指令里没有的内容。",
)
# The differing words are not quoted: out of its line, a password is not recognised as one.
CONTRADICTS = Phrase(
    "This entry is nearly the same as {other}, but for {mismatch}.",
    "这个条目与{other}几乎一样，但{mismatch}。",
)
AGAINST_INSTRUCTIONS = Phrase(
    "This entry contradicts the instructions, which the agent reads too: {other}.",
    "这个条目与智能体同样会读到的指令相矛盾：{other}。",
)
MISMATCHES = {
    "NEGATION": Phrase("a negation", "一个肯定、一个否定"),
    "NUMBER": Phrase("a number", "数字不同"),
    "OPPOSITE": Phrase("an order or a direction", "顺序或方向相反"),
    "CHOICE": Phrase("a name or a choice", "名称或选择不同"),
}
KEEP_THE_TRUE_ONE = Phrase(
    "Keep the one that is true now. If both are, say in each when it applies.",
    "请保留现在仍然正确的那个。如果两个都对，请分别写明各自的适用情形。",
)

# The three rules share one search of each store.
_searched: WeakKeyDictionary[Tree, dict[object, list["RelatedPair"]]] = WeakKeyDictionary()
SAME_POINTER = Phrase(
    'The index already points to "{target}", on line {line}.',
    "索引的第 {line} 行已经指向“{target}”。",
)
KEEP_ONE_POINTER = Phrase("Keep one of the two pointers.", "两行指针只保留一行。")
SAME_TITLE = Phrase(
    'There is already an entry titled "{title}", on line {line}.',
    "第 {line} 行已经有标题为“{title}”的条目。",
)
UPDATE_OR_RETITLE = Phrase(
    "Update that entry instead, or give this one a title that says how it differs.",
    "请改为更新那个条目，或给这个条目换一个能体现区别的标题。",
)


def duplicate(store: Store, context: Context) -> Iterator[Finding]:
    if not _is_touched(store, context):
        return
    yield from repeated_pointers(store, context)
    yield from repeated_titles(store, context)
    for entry, others, _ in _reported("duplicate", store, context):
        found = _finding(entry, others, SAYS_THE_SAME(other=_named(others[0])), KEEP_ONE)
        # The next rewrite of a status ends the repeat, and a page may have to stand alone.
        is_apart = entry.is_prose and entry.path != others[0].path
        is_mild = store.host.keeps_everything and (
            is_apart or context.tree.is_rewritten(entry.path)
        )
        yield found._replace(warning_only=is_mild)


def near_duplicate(store: Store, context: Context) -> Iterator[Finding]:
    if not _is_touched(store, context):
        return
    from memcheck.similarity.instructions import repeated_instructions

    for entry, others, pair in _reported("near-duplicate", store, context):
        message = SAME_ADDRESS if pair.same_address else REWORDS
        hint = joined([MERGE, *_how_to_replace(others[0], store)])
        yield _finding(entry, others, message(other=_named(others[0])), hint)
    for entry, passage in repeated_instructions(_scope(store, context)):
        message = REPEATS_INSTRUCTIONS(other=_named(passage))
        yield _finding(entry, [passage], message, LEAVE_TO_INSTRUCTIONS)


def contradiction(store: Store, context: Context) -> Iterator[Finding]:
    if not _is_touched(store, context):
        return
    from memcheck.similarity.instructions import opposed_instructions

    for entry, others, pair in _reported("contradiction", store, context):
        assert pair.difference
        message = CONTRADICTS(
            other=_named(others[0]), mismatch=MISMATCHES[pair.difference.mismatch.name]
        )
        hint = joined([KEEP_THE_TRUE_ONE, *_how_to_replace(others[0], store)])
        yield _finding(entry, others, message, hint)
    for entry, passage in opposed_instructions(_scope(store, context)):
        message = AGAINST_INSTRUCTIONS(other=_named(passage))
        yield _finding(entry, [passage], message, KEEP_THE_TRUE_ONE)


def _how_to_replace(entry: Entry, store: Store) -> Iterator[Phrase]:
    from memcheck.store.naming import tag_of

    if entry.kind == "shared":
        yield REPLACE_SHARED
    elif store.host.adds_to or not store.host.roles:
        line = "" if entry.kind == "topic" else f":{entry.line}#{tag_of(entry)}"
        yield REPLACE(place=command_line(store.inner(entry.path) + line))


def _is_touched(store: Store, context: Context) -> bool:
    focus = context.focus
    return focus is None or any(path in store.files or is_instructions(path) for path in focus)


def _reported(
    rule: str, store: Store, context: Context
) -> Iterator[tuple[Entry, list[Entry], "RelatedPair"]]:
    """Yield each entry to report, the entries related to it, and its pair with the first of them.

    Of a pair, the one reported is the changed entry, else the one with an exception, else the
    later.
    """

    @cache  # One file may hold thousands of pairs.
    def excused(path: str) -> set[int]:
        allowed = allowances(context.tree.document(path))
        return {line for found in allowed if found.rule == rule for line in found.lines}

    def claim(entry: Entry) -> tuple[bool, bool]:
        lines = excused(entry.path)
        is_excused = bool(lines) if entry.kind == "topic" else entry.line in lines
        return entry.path in (context.focus or ()), is_excused

    pairs = defaultdict(list)
    for pair in _related_pairs(store, context):
        if pair.rule == rule and not (pair.first.is_withdrawn or pair.second.is_withdrawn):
            other, entry = sorted((pair.first, pair.second), key=claim)
            pairs[entry].append((other, pair))
    for entry, found in pairs.items():
        yield entry, [other for other, _ in found], found[0][1]


def _related_pairs(store: Store, context: Context) -> list["RelatedPair"]:
    from memcheck.similarity.candidates import candidates

    known = _searched.setdefault(context.tree, {})
    focus = None if context.focus is None else frozenset(context.focus)
    key = store.root, focus, context.options.semantic
    if key not in known:
        pairs, weight = candidates(_scope(store, context))
        known[key] = []
        if pairs:  # Most commits have none, and need not load the word lists.
            from memcheck.similarity.pairs import related_among

            related = related_among(pairs, weight)
            known[key] = [it for it in related if not _is_the_hosts_way(it, store, context.tree)]
    return known[key]


def _is_the_hosts_way(pair: "RelatedPair", store: Store, tree: Tree) -> bool:
    """Return whether the host asks for one thing in several places: as a goal, and as done."""
    first, second = pair.first, pair.second
    if not store.host.keeps_everything or first.kind == "topic":
        return False
    is_status = tree.is_rewritten(first.path) or tree.is_rewritten(second.path)
    if pair.rule == "contradiction":
        return is_status
    if first.path != second.path:
        return is_status or pair.rule != "duplicate" or not first.is_prose
    return pair.rule != "duplicate" and (is_status or first.above != second.above)


def _finding(entry: Entry, others: list[Entry], message: Phrase, hint: Phrase) -> Finding:
    pair = "\0".join(sorted((entry.label, others[0].label)))
    return Finding(
        entry.path,
        entry.line,
        message,
        hint,
        related=tuple(Place(other.path, other.line) for other in others),
        # The pair is old debt whichever of the two is reported, and after either is reworded.
        keys=(pair, *(other.path for other in others)),
        survives_move=True,
        whole_file=entry.kind == "topic",
    )


def _named(entry: Entry) -> Phrase:
    return OTHER(text=Excerpt(entry.label), file=entry.path.rpartition("/")[2], line=entry.line)


def _scope(store: Store, context: Context) -> "Scope":
    from memcheck.similarity.sketches import Scope

    options = context.options
    return Scope(
        context.tree, store, context.focus, options.cache, options.semantic, options.progress
    )


def repeated_pointers(store: Store, context: Context) -> Iterator[Finding]:
    for index in _in_focus(store, context, Role.INDEX):
        for pointer, first in repeats_among(index.pointers, index.path):
            link = pointer.links[0]
            yield Finding(
                index.path,
                pointer.line,
                SAME_POINTER(target=Excerpt(link.target), line=first.line),
                KEEP_ONE_POINTER,
                related=(Place(index.path, first.line),),
                keys=(link.target, link.title),
            )


def repeated_titles(store: Store, context: Context) -> Iterator[Finding]:
    for document in _in_focus(store, context, Role.SHARED):
        first_lines: dict[str, int] = {}
        for entry in document.entries:
            title = title_key(entry.title)
            if title and (line := first_lines.setdefault(title, entry.line)) != entry.line:
                yield Finding(
                    entry.path,
                    entry.line,
                    SAME_TITLE(title=Excerpt(entry.title), line=line),
                    UPDATE_OR_RETITLE,
                    related=(Place(entry.path, line),),
                    keys=(title,),
                )


def _in_focus(store: Store, context: Context, role: Role) -> list[Document]:
    paths = store.files if context.focus is None else context.focus
    return context.tree.documents(path for path in paths if store.files.get(path) is role)
