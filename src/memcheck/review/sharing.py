"""What waits because several agents write one memory: clashes, refusals, and changes to look at."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path

from memcheck.git.log import pulled
from memcheck.history.timeline import FORGOTTEN, Step, Timeline
from memcheck.loss.entry_diff import wording_of
from memcheck.phrase import Excerpt, Phrase
from memcheck.review.attention import Attention, Way, command
from memcheck.review.changes import Change, Stretch
from memcheck.review.mark import hashed
from memcheck.review.wording import SOMEBODY, differing
from memcheck.shared.cache import listed_rules
from memcheck.shared.clone import CONFIG_NAME, Clone
from memcheck.shared.pages import Page, family_of
from memcheck.shared.refused import cause_of, writes_set_aside
from memcheck.store.document import Document
from memcheck.store.entries import Entry
from memcheck.store.naming import place_of
from memcheck.store.roles import MEMORY_ROLES, Role
from memcheck.store.shared import SharedEntry, Stamp, copied_title, title_key

_TEXT_LENGTH = 160
_MOVES_READ = 100

CONFLICT = Phrase(
    'Two agents changed "{title}" at once. It says "{first}", and the copy at {place} says "{second}"',
    "两个智能体同时修改了“{title}”。它现在是“{first}”，而 {place} 的副本是“{second}”",
)
KEEP_FIRST = Phrase("To keep the first", "要保留前者")
KEEP_COPY = Phrase("To keep the copy", "要保留副本")
SET_ASIDE = Phrase(
    'A write by {author} was set aside: "{text}". {cause}',
    "{author} 的一次写入被搁置：“{text}”。{cause}",
)
TO_RETRY = Phrase("To try it again", "要重试")
TO_DISCARD = Phrase("To discard it", "要丢弃")
RULE = {
    "added": Phrase(
        '{author} added the rule "{title}": "{new}"', "{author} 新增了规则“{title}”：“{new}”"
    ),
    "changed": Phrase(
        '{author} changed the rule "{title}" from "{old}" to "{new}"',
        "{author} 把规则“{title}”从“{old}”改成了“{new}”",
    ),
    "removed": Phrase(
        '{author} retracted the rule "{title}": "{new}"', "{author} 撤回了规则“{title}”：“{new}”"
    ),
}
LISTED_RULE = {
    True: Phrase('{author} added to {path}: "{text}"', "{author} 在 {path} 中加入了“{text}”"),
    False: Phrase('{author} took from {path}: "{text}"', "{author} 从 {path} 中删去了“{text}”"),
}
UNSIGNED = Phrase(
    '{author} changed "{title}" from "{old}" to "{new}", under the stamp of {agent} from {day}.',
    "{author} 把“{title}”从“{old}”改成了“{new}”，署名却是 {agent}（{day}）。",
)
TAKEN_AWAY = Phrase('{author} removed "{text}" from {path}.', "{author} 从 {path} 中删除了“{text}”")
TO_UNDO = Phrase("To undo it", "要撤销")
TO_BRING_BACK = Phrase("To bring it back", "要找回")


def in_the_clone(timeline: Timeline, now: datetime) -> Iterator[Attention]:
    """Yield the copies that clashes left, and the writes that were set aside."""
    root, tree = timeline.disk.root, timeline.tree
    for document in tree.documents(
        path for path, role in tree.roles.items() if role is Role.SHARED
    ):
        titled = {title_key(entry.title): entry for entry in document.shared_entries}
        for entry, copy in zip(document.entries, document.shared_entries, strict=False):
            first = titled.get(title_key(copied_title(copy.title) or "\0"))
            if first and not copy.is_withdrawn:
                texts = Excerpt(first.body, _TEXT_LENGTH), Excerpt(copy.body, _TEXT_LENGTH)
                place, title = place_of(entry, root), Excerpt(first.title)
                message = CONFLICT(title=title, first=texts[0], second=texts[1], place=place)
                ways = [
                    Way(KEEP_FIRST, _retraction(timeline, entry)),
                    Way(KEEP_COPY, _rewrite(timeline, entry, first._replace(body=copy.body))),
                ]
                yield Attention(
                    hashed("conflict", copy.title, copy.body), "conflict", message, ways
                )
    if timeline.disk.repo:
        for file, write in writes_set_aside(
            Clone(timeline.disk.repo, root / CONFIG_NAME, now, root)
        ):
            text = " ".join(edit.after or "" for edit in write.edits if edit.kind == "entry")
            said = Excerpt(text.lstrip("# ") or write.subject, _TEXT_LENGTH)
            message = SET_ASIDE(author=Excerpt(write.author), text=said, cause=cause_of(file))
            key = hashed("set-aside", file.name)
            ways = [
                Way(TO_RETRY, command("shared", "sync", "--retry", "--home", root)),
                Way(TO_DISCARD, command("review", root, "--reject", key)),
            ]
            yield Attention(key, "set-aside", message, ways, file=file)


class Doubtful:
    """The changes of a stretch that the owner should see, for as long as they are in force."""

    def __init__(self, stretch: Stretch, present: Timeline) -> None:
        self._stretch, self._present = stretch, present

    def among(self, changes: Sequence[Change]) -> Iterator[Attention]:
        for change in changes:
            if change.action == "removed" and not change.is_retraction:
                item = self._taken_away(change)
            else:
                item = self._edited(change) if change.entry.kind == "shared" else None
            if item:
                yield item._replace(step=change.step.key)
        for step in self._stretch.steps:
            yield from self._listed_rules(step)

    @cached_property
    def _in_force(self) -> list[Entry]:
        tree = self._present.tree
        return [it for store in tree.stores for it in tree.entries(store, list(MEMORY_ROLES))]

    @cached_property
    def _wordings(self) -> set[str]:
        return set(map(wording_of, self._in_force))

    @cached_property
    def _pulled(self) -> set[str]:
        return pulled(repo, _MOVES_READ) if (repo := self._present.disk.repo) else set()

    def _taken_away(self, change: Change) -> Attention | None:
        """Shared memory deletes nothing. Elsewhere, a pull may bring a deletion that nobody meant."""
        entry, step, root = change.entry, change.step, self._present.disk.root
        if entry.kind == "shared":
            is_doubtful = not copied_title(entry.title)
        else:
            is_doubtful = (
                not step.meant
                and not self._present.is_rewritten(entry.path)
                and step.id in self._pulled
            )
        if not is_doubtful or entry.text == FORGOTTEN or wording_of(entry) in self._wordings:
            return None
        if entry.kind == "shared":
            back = _rewrite(self._present, entry, self._as_written(step, entry, 0), replaces=False)
        else:
            folder = root / self._present.disk.within
            back = command(
                "restore", "--store", folder, "--commit", step.id[:10], "--yes", entry.path
            )
        text, path = (
            Excerpt(entry.text, _TEXT_LENGTH),
            place_of(entry, root).rpartition(":")[0] or entry.path,
        )
        message = TAKEN_AWAY(author=_author(change), text=text, path=path)
        return Attention(
            hashed("removed", wording_of(entry)), "removed", message, [Way(TO_BRING_BACK, back)]
        )

    def _edited(self, change: Change) -> Attention | None:
        entry, before, step = change.entry, change.before, change.step
        is_rule = family_of(_inner(self._present, entry.path)) == "RULES"
        if not (is_rule or before) or (wording_of(entry) in self._wordings) == change.is_retraction:
            return None
        old, new = differing(before, entry, self._present.policy.redactor)
        said = {"author": _author(change), "title": Excerpt(entry.title), "old": old, "new": new}
        key = hashed(change.action, wording_of(entry), before and wording_of(before))
        if was := before or (entry if change.is_retraction else None):
            earlier = self._as_written(step, was, 0)
            undo = Way(TO_UNDO, _rewrite(self._present, entry, earlier))
        else:
            undo = Way(TO_UNDO, _retraction(self._present, entry))
        stamp = (
            self._as_written(step, entry, 1).stamp if before and before.text != entry.text else None
        )
        if stamp and _is_anothers(stamp, earlier.stamp, change):
            message = UNSIGNED(**said, agent=Excerpt(stamp.agent), day=stamp.date)
            return Attention(key, "stamp", message, [undo])
        return Attention(key, "rule", RULE[change.action](**said), [undo]) if is_rule else None

    def _as_written(self, step: Step, entry: Entry, side: int) -> SharedEntry:
        document = self._stretch.timeline.documents(step._replace(paths=[entry.path]))[side][
            entry.path
        ]
        return next(it for it in document.shared_entries if it.line == entry.line)

    def _listed_rules(self, step: Step) -> Iterator[Attention]:
        """Yield the changes to rules that stand as a list above the entries of RULES.md."""
        timeline, tree = self._stretch.timeline, self._present.tree
        for path in step.paths if not step.repeats else ():
            if (
                tree.roles.get(path) is Role.SHARED
                and path.rpartition("/")[2].upper() == "RULES.MD"
            ):
                old, new = (
                    _rules(side.get(path))
                    for side in timeline.documents(step._replace(paths=[path]))
                )
                now, author = _rules(tree.document(path)), step.signer or step.author
                for rule in sorted(((new - old) & now) | (old - new - now)):
                    text = Excerpt(rule, _TEXT_LENGTH)
                    message = LISTED_RULE[rule in new](
                        author=Excerpt(author) if author else SOMEBODY, path=path, text=text
                    )
                    yield Attention(
                        hashed("rule", rule, rule in new), "rule", message, step=step.key
                    )


def _is_anothers(stamp: Stamp, was: Stamp | None, change: Change) -> bool:
    """Return whether the stamp was left as it was by a hand edit, or names another agent."""
    if change.step.signer:
        return stamp.agent.casefold() != change.step.signer.casefold()
    is_own = stamp.agent.casefold() == change.author.casefold() and change.step.date.startswith(
        stamp.date
    )
    return was is not None and stamp[:2] == was[:2] and not is_own


def _rules(document: Document | None) -> set[str]:
    return set(listed_rules(Page.parse(document.text))) if document else set()


def _author(change: Change) -> object:
    return Excerpt(change.author) if change.author else SOMEBODY


def _home(timeline: Timeline, path: str) -> Path:
    store = timeline.tree.store_of(path)
    return timeline.disk.root / (store.root if store else timeline.disk.within)


def _inner(timeline: Timeline, path: str) -> str:
    return (timeline.disk.root / path).relative_to(_home(timeline, path)).as_posix()


def _place(timeline: Timeline, entry: Entry) -> tuple[str | Path, ...]:
    family = family_of(_inner(timeline, entry.path))
    return "--home", _home(timeline, entry.path), *(("--file", family) if family else ())


def _retraction(timeline: Timeline, entry: Entry) -> str:
    return command("shared", "retract", *_place(timeline, entry), "--", entry.title)


def _rewrite(timeline: Timeline, entry: Entry, to: SharedEntry, *, replaces: bool = True) -> str:
    """Return the command that writes a text. One that cannot be shown whole is left to fill in."""
    text = to.body if timeline.policy.redactor.shown(to.body) == to.body else "TEXT"
    heading = f"--category={to.category or 'Note'}", f"--title={to.title}"
    replace = [f"--replace={entry.title}"] if replaces else []
    return command("shared", "write", *_place(timeline, entry), *heading, *replace, "--", text)
