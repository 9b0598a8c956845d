"""Printing what a command did, as text or as JSON."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from memcheck.gate.verdict import Verdict
from memcheck.phrase import Phrase
from memcheck.report.console import Console
from memcheck.report.text import finding_lines, inert, text_lines
from memcheck.rules.base import Finding
from memcheck.rules.policy import Policy

# A string is text that is already clean.
Line = Phrase | Finding | Verdict | str


class Output(NamedTuple):
    """What a command has to say. Text that is not ours goes into it inside a phrase.

    `policies` are those of the stores that it quotes, and decide what is redacted. `data` is the
    JSON and `lines` the text. `notices` are warnings, and `remarks` follow in either format.
    """

    policies: Sequence[Policy]
    data: Mapping[str, object]
    lines: Iterable[Line] = ()
    notices: Iterable[Phrase] = ()
    remarks: Iterable[Phrase] = ()
    # Each phrase is kept on one line, so that no name in it can pass for a line of the report.
    in_rows: bool = False


def show(output: Output, console: Console) -> None:
    console.adopt(*output.policies)
    for notice in output.notices:
        console.warn(notice)
    if console.format == "json":
        console.json(output.data)
    else:
        for line in output.lines:
            for text in _rendered(line, console, output.in_rows):
                console.write(text)
    for remark in output.remarks:
        console.say(remark)


def _rendered(line: Line, console: Console, in_rows: bool) -> Iterable[str]:
    if isinstance(line, Phrase):
        return [inert(console.render(line)) if in_rows else console.render(line)]
    if isinstance(line, Verdict):
        return text_lines(line, console)
    return finding_lines(line, console) if isinstance(line, Finding) else [line]
