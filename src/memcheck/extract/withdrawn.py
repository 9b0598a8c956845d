"""Telling which memories the owner went on to correct, cancel or ask to have forgotten."""

from collections.abc import Iterator, Sequence

from memcheck.extract.finder import Remark
from memcheck.extract.prose import Line
from memcheck.language.cues import links, vetoes
from memcheck.language.utterance import Utterance
from memcheck.similarity.reversal import reverses


def is_withdrawn(remark: Remark, lines: Sequence[Line]) -> bool:
    """Return whether what follows it in the conversation takes it back, by name or as "that"."""
    later = list(_after(remark, lines))
    # "That" reaches to the end of the message, and to the opening of the next one.
    near = [it for number, it in later if number <= remark.messages[-1]]
    near += [it for _, it in later[len(near) : len(near) + 1]]
    if any(vetoes.TAKEN_BACK(it.plain) or links.CORRECTION(it.plain) for it in near):
        return True
    return _is_reversed(remark.claim, [sentence for _, sentence in later])


def is_overtaken(text: str, lines: Sequence[Line]) -> bool:
    """Return whether a conversation reverses what was said before it."""
    return _is_reversed(text, [sentence for line in lines for sentence in line.sentences])


def _is_reversed(claim: str, later: list[Utterance]) -> bool:
    return any(reverses(it.text, claim) and not vetoes.QUESTION(it.plain) for it in later)


def _after(remark: Remark, lines: Sequence[Line]) -> Iterator[tuple[int, Utterance]]:
    is_past = False
    for number, sentences, _ in lines:
        for sentence in sentences if number >= remark.messages[0] else ():
            if is_past or number > remark.messages[0]:
                yield number, sentence
            is_past |= remark.claim in sentence.text
