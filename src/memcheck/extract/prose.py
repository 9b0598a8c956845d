"""The sentences that are the owner's own: not pasted, quoted, acted, scripted or taken back."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memcheck.language.cues import links, vetoes
from memcheck.language.sentences import SENTENCE_END, sentences
from memcheck.language.utterance import QUOTATION, Utterance, utterance_of
from memcheck.leaks.leak import MARKER
from memcheck.markdown.blocks import without_marker
from memcheck.transcripts.reader import Message

# A longer sentence is a paste, and the limit keeps every pattern's cost bounded.
SENTENCE_LIMIT = 400
# More prose than this is a pasted document.
TYPED_LIMIT = 2500
# A long line that opens this many messages is a template's or a job's.
TEMPLATE_REPEATS, TEMPLATE_LENGTH = 3, 80
# A shorter sentence may well be said by both sides.
ECHO_LENGTH = 16

_SET_OFF = re.compile(
    r'(```|~~~|""").*?(?:\1|\Z)|<([a-z][\w-]{0,30})(?: [^<>]{0,200})?>.{0,4000}?</\2>'
    r"|“[^”]{0,2000}\n[^”]{0,2000}”|^\"[^\"]{0,2000}\n[^\"]{0,2000}\"$|^>[^\n]*",
    re.DOTALL | re.MULTILINE,
)
_EMOJI = r"[\u2190-\u2bff\U0001f300-\U0001faff]"
# A line of a program's output or of a formatted document. People do not type these in a chat.
_PASTED = re.compile(
    r"\s*(?:[|#{}\[$]|//|/\*|@@|[=─-]{3}|PS |\d\d(?:\d\d-\d\d-\d\d[ T]\d\d)?:\d\d:|"
    f"{_EMOJI}"
    r"|(?i:error|warn(?:ing)?|fatal|traceback|from|subject|警告|错误)[:：]|[\w.]+(?:Error|Exception)\b"
    r"|(?:[-*] |\d+\. )?\*\*[^*]+(?:[:：]\*\*|\*\*[:：]))|.*(?:[{}]|\);)\s*$"
)
# A sender's id or an account, outside an address. A round number is an amount.
_IDENTIFIER = re.compile(
    r"(?<![\w/=.#-])(?:\d{7,}+(?<!000)|o[uc]_\w+|(?=(?:[A-Za-z]*\d){4})[A-Za-z\d]{16,})", re.ASCII
)
_SENTENCE_END = re.compile(SENTENCE_END, re.ASCII)


class Line(NamedTuple):
    """A typed line of message `number`. It `is_spec` if it only details a piece of work."""

    number: int
    sentences: list[Utterance]
    is_spec: bool = False

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


def typed_lines(messages: Sequence[Message]) -> Iterator[Line]:
    """Yield what the owner typed, without what they copied from the agent's replies."""
    openings = Counter(message.text[:TEMPLATE_LENGTH] for message in messages)
    replied: set[str] = set()
    for number, role, text, *_ in messages:
        if role == "assistant":
            replied.update(it for it in sentences(_bare(text)) if len(it) >= ECHO_LENGTH)
        elif len(text) <= TEMPLATE_LENGTH or openings[text[:TEMPLATE_LENGTH]] < TEMPLATE_REPEATS:
            for line in _lines(text, number):
                yield line._replace(sentences=[s for s in line.sentences if s.text not in replied])


def _lines(text: str, number: int) -> Iterator[Line]:
    text = _SET_OFF.sub("\n", text.strip())
    if QUOTATION.fullmatch(text.rstrip(".。")) and text[0] != "`":
        text = text.rstrip(".。")[1:-1]
    lines = _unwrapped([line for line in text.splitlines() if line.strip()])
    if len(lines) == 1:  # By itself, a line with an emoji or bold type is no formatted document.
        lines = [re.sub(rf"^(?:{_EMOJI}|[\s\ufe0f])+|\*\*", "", lines[0])]
    # Whatever follows the start of a paste may be more of it.
    pasted = next((at for at, line in enumerate(lines) if _PASTED.match(line)), len(lines))
    is_spec = pasted < len(lines) or len(text) > TYPED_LIMIT
    lines = lines[: pasted if sum(map(len, lines[:pasted])) <= TYPED_LIMIT else 1]
    said = [utterance_of(_IDENTIFIER.sub(MARKER, _bare(line[:TYPED_LIMIT]))) for line in lines]
    if any(vetoes.OFF_THE_RECORD(line.plain) for line in said):
        return
    for line in said:
        parts = [
            part for it in line.split(_SENTENCE_END) for part in it.split(links.NEW_SUBJECT.pattern)
        ]
        kept = [part for part in parts if len(part.text) <= SENTENCE_LIMIT]
        foreign = next((at for at, it in enumerate(kept) if vetoes.OTHERS_WORDS(it.plain)), None)
        yield Line(number, kept[:foreign], is_spec)
        if foreign is not None:
            return
        is_spec |= any(it.plain.endswith(":") and vetoes.REQUEST(it.plain) for it in kept)


def _bare(text: str) -> str:
    lines = (without_marker(line).replace("**", "") for line in text.splitlines())
    return "\n".join(" ".join(line.split()) for line in lines)


def _unwrapped(lines: list[str]) -> list[str]:
    """Join the lines of a sentence that was broken to fit a window."""
    joined: list[str] = []
    for line in lines:
        if joined and len(joined[-1]) > 50 and re.match("[a-z,] [a-z]", f"{joined[-1][-1]} {line}"):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined
