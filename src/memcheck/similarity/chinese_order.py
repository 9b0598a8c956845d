"""Rewordings that leave a Chinese sentence's meaning alone: its small words, and its order."""

from collections.abc import Iterator, Sequence

from memcheck.similarity.wording import Word, WordEdit, WordRole
from memcheck.text.stop_words import listed

# Either of a pair may take the other's place, though not every one of them may be left out.
_PAIRS = frozenset(map(frozenset, listed("把将 在于 在正 和并 给为 向往 向对 用以 是为 被遭 从自")))
# After a number these say no more than 个. Containers and units (杯, 箱, 页) are not among them.
_MEASURES = frozenset("名位只条张件辆台头匹架艘座棵颗家所项")
# The last word of a phrase of time or place.
_SETTING_ENDS = frozenset("前后时上下中旁天日周月年次")
# No longer sentence is searched for a phrase that moved, and no longer phrase.
_LONGEST_SENTENCE, _LONGEST_PHRASE = 60, 8


def is_interchange(edit: WordEdit) -> bool:
    """Return whether one small word stands for another of like use: 将 for 把, 名 for 个."""
    if len(edit.ours) != 1 or len(edit.theirs) != 1:
        return False
    pair = frozenset((edit.ours[0].key, edit.theirs[0].key))
    if edit.before and edit.before[-1].role is WordRole.NUMBER:
        is_rank = any(word.key == "第" for word in edit.before)
        return not is_rank and (
            pair == set("名位") or ("个" in pair and pair - {"个"} <= _MEASURES)
        )
    return pair in _PAIRS


def is_reordered(ours: Sequence[Word], theirs: Sequence[Word]) -> bool:
    """Return whether `ours` is `theirs` with its object, time or place brought forward."""
    if len(ours) > _LONGEST_SENTENCE or any(word.opens for word in (*ours[1:], *theirs[1:])):
        return False
    wanted = _content_keys(theirs)
    return any(_content_keys(row) == wanted for row in _plain_orders(ours))


def _plain_orders(row: Sequence[Word]) -> Iterator[Sequence[Word]]:
    for at, word in enumerate(row):
        if word.key in ("把", "将"):  # 把分支合并 is 合并分支.
            for verb in range(at + 2, min(at + 2 + _LONGEST_PHRASE, len(row))):
                for end in (verb + 1, verb + 2):
                    if all(
                        part.role in (WordRole.PLAIN, WordRole.DIRECTION) for part in row[verb:end]
                    ):
                        yield (*row[:at], *row[verb:end], *row[at + 1 : verb], *row[end:])
    if row[0].key in ("在", "每"):  # 每天用户跑步 is 用户每天跑步.
        for start in range(2, min(_LONGEST_PHRASE + 1, len(row))):
            if row[start - 1].key in _SETTING_ENDS or row[start - 2].key == "周":
                for end in range(start + 1, min(start + 5, len(row))):
                    if row[end - 1].role not in (WordRole.PLAIN, WordRole.NAME, WordRole.DIRECTION):
                        break
                    if row[end - 1].key in _SETTING_ENDS:
                        break
                    yield (*row[start:end], *row[:start], *row[end:])


def _content_keys(row: Sequence[Word]) -> list[str]:
    return [word.key for word in row if word.key != "在"]
