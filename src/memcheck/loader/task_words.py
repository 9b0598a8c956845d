"""What the words of a task are worth."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from memcheck.language.lexicon.forms import usual_forms
from memcheck.text.chinese import has_han, pieces
from memcheck.text.stop_words import STOP_CHARACTERS, listed
from memcheck.text.tokens import fold, stem, terms

# Words that any request may hold. In a small store they are rare, but still not distinctive.
VAGUE_WORDS = listed("""
    according add already always anything apply around ask between change come consider currently
    describe down during ever find first fix get give go good hello help hi keep kind know last let
    like likely long look lot make many mention much need never new next now off often ok okay old
    one out over please put really recent recently say see since something sort still stuff take
    tell thank thing think time try two type under up update use user usually want way within
    without work write yes
""")
VAGUE_CHINESE = listed("""
    什么 怎么 怎样 如何 为何 哪些 哪里 哪个 多少 是否 能否 可以 可能 应该 需要 想要 没有 有没 不要
    不能 不会 帮忙 请问 麻烦 谢谢 你好 好的 继续 使用 进行 处理 问题 事情 东西 时候 今天 现在 已经
    还是 还有 如果 因为 所以 但是 然后 关于 知道 看看 一下 用户 原因 应用
""")

VAGUE = 0.35
# Each of a pair's two characters counts already.
HAN_PAIR = 0.25


class Term(NamedTuple):
    """A task's term. If it is `distinctive`, any entry that holds it is related to the task."""

    text: str
    weight: float
    distinctive: bool


def counted_terms(text: str) -> Counter[str]:
    counts = Counter(terms(text))
    for form in counts.keys() & usual_forms().keys():
        counts[usual_forms()[form]] += counts.pop(form)
    return counts


def task_terms(task: str) -> list[Term]:
    found = sorted(counted_terms(task))
    vague = _vague_terms(task)
    if vague.issuperset(found):
        return [Term(text, 1, False) for text in found]
    return [Term(text, VAGUE, False) if text in vague else _term(text) for text in found]


def _term(text: str) -> Term:
    if not has_han(text):
        return Term(text, 1, len(text) > 2 or not text.isdigit())
    if len(text) == 1:
        return Term(text, 1, False)
    return Term(text, HAN_PAIR, STOP_CHARACTERS.isdisjoint(text))


def _vague_terms(task: str) -> set[str]:
    """Return the vague words, and the characters and pairs that the task has only from them."""
    folded = fold(task)
    parts = pieces(folded)
    for place in range(1, len(parts), 2):
        for word in sorted(VAGUE_CHINESE):
            parts[place] = parts[place].replace(word, " ")
    return (set(terms(folded)) - set(terms(" ".join(parts)))) | _vague_stems()


@cache
def _vague_stems() -> set[str]:
    return set(map(stem, VAGUE_WORDS))
