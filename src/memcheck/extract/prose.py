"""The sentences of a message that are the user's own: not pasted, quoted, acted or taken back."""

import re
from collections.abc import Iterator

from memcheck.language.cues import links, vetoes
from memcheck.language.sentences import SENTENCE_END
from memcheck.language.utterance import QUOTATION, Cue, Utterance, utterance_of
from memcheck.markdown.blocks import LIST_MARKER, without_marker

# A longer sentence is a paste, and the limit keeps every pattern's cost bounded.
SENTENCE_LIMIT = 600
# More prose than this is a pasted document, with the user's own words at most before and after it.
TYPED_LIMIT = 6000

_SET_OFF = re.compile(
    r'(```|~~~|""").*?(?:\1|\Z)|<([a-z][\w-]{0,30})(?: [^<>]{0,200})?>.{0,4000}?</\2>'
    r"|“[^”]{0,2000}\n[^”]{0,2000}”|^\"[^\"]{0,2000}\n[^\"]{0,2000}\"$",
    re.DOTALL | re.MULTILINE,
)
_NOT_PROSE = re.compile(
    r"\s*(?:>|\||\$ |#|//|/\*|@@|[{}]|\[?\d\d(?:\d\d-\d\d-\d\d[ T]\d\d)?:\d\d"
    r"|\[?(?i:error|warn(?:ing)?|fatal|info|debug|traceback|from|subject)[]:]"
    r"|[\w.]+(?:Error|Exception)\b|[\[【]?(?:警告|错误|錯誤|异常|異常)[]】:：])"
    r"|(?:    |\t)(?!\s*(?:[-*•]|\d+[.)]) )|.*(?:[{}]|\);)\s*$"
)
_BOLD = re.compile(r"\*\*([^*\s/][^*]{0,600})\*\*")
_SENTENCE_OR_SUBJECT_END = Cue(
    SENTENCE_END,
    # A new subject within one run-on sentence.
    r"[,;](?= ?(?:(?:and )?(?:by the way|btw|also,|separately)|oh and|另外|对了|顺便|还有[,就一]))",
)

_LIST_OF_RULES = Cue(
    r"\b(?:rules|preferences|conventions|remember|from now on|going forward|keep in mind)\b.*:$",
    r"(?:规矩|规则|约定|习惯|偏好|记住|以后|今后).*:$",
)


def paragraphs_in(text: str) -> Iterator[tuple[list[Utterance], bool]]:
    """Yield each line's sentences, and whether a heading like "From now on:" makes them rules."""
    text = _SET_OFF.sub("\n", text.strip())
    if QUOTATION.fullmatch(text.rstrip(".。")) and text[0] != "`":
        text = text.rstrip(".。")[1:-1]
    lines = [line for line in text.splitlines() if line.strip() and not _NOT_PROSE.match(line)]
    lines = _unwrapped(lines)
    if sum(map(len, lines)) > TYPED_LIMIT:
        ends = dict.fromkeys([lines[0], lines[-1]])
        lines = [line for line in ends if len(line) <= SENTENCE_LIMIT]
    under_heading = in_specification = False
    for line in lines:
        whole = utterance_of(" ".join(_BOLD.sub(r"\1", without_marker(line)).split()))
        kept: list[Utterance] = []
        for sentence in whole.split(_SENTENCE_OR_SUBJECT_END):
            if len(sentence.text) > SENTENCE_LIMIT:
                continue
            if vetoes.opens_others_words(sentence.plain):
                yield kept, False
                return
            if vetoes.TAKEN_BACK(sentence.plain):
                kept = []
            else:
                kept.append(sentence)
        if not LIST_MARKER.match(line):
            under_heading = in_specification = False
        if in_specification:
            kept = [sentence for sentence in kept if vetoes.STANDING(sentence.plain)]
        yield kept, under_heading
        if kept and _LIST_OF_RULES(kept[-1].plain):
            under_heading = True
        elif kept and kept[-1].plain.endswith(":") and not under_heading:
            in_specification = in_specification or any(map(_asks_for_work, kept))


def _asks_for_work(sentence: Utterance) -> bool:
    """Return whether a sentence asks for work, so that a list under it only specifies that."""
    request = sentence.after(links.PREAMBLE).plain
    return bool(vetoes.COMMISSION(request) or vetoes.CHANGE(request))


def _unwrapped(lines: list[str]) -> list[str]:
    """Join the lines of a sentence that was broken to fit a window."""
    joined: list[str] = []
    for line in lines:
        if joined and len(joined[-1]) > 50 and re.match("[a-z,] [a-z]", f"{joined[-1][-1]} {line}"):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined
