"""What a host sends to a hook, and the findings or the failure that it gets back."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from memcheck.errors import MemcheckError, describe
from memcheck.gate.verdict import Verdict, combined
from memcheck.phrase import Phrase, language_named
from memcheck.report.console import Console
from memcheck.report.text import finding_lines
from memcheck.rules.base import Finding
from memcheck.store.budgets import units

Expected = TypeVar("Expected")
if TYPE_CHECKING:
    from memcheck.extract.brief import Brief

HostEvent = Mapping[str, Any]

NOT_AN_EVENT = Phrase(
    "Standard input is not a JSON object. This command is for a host to call: set it up with "
    "`memcheck install --host`.",
    "标准输入不是 JSON 对象。这个命令由宿主调用：请用 `memcheck install --host` 来设置。",
)
BAD_FIELD = Phrase(
    'The host\'s event has no usable "{name}". If the host was just updated, update memcheck too.',
    "宿主的事件中没有可用的“{name}”。如果宿主刚升级过，请同时升级 memcheck。",
)
FAULT = Phrase(
    "memcheck could not finish a check of memory, and blocked nothing for it. {cause}",
    "memcheck 没能完成一项记忆检查，也没有因此阻止任何操作。{cause}",
)
# Claude Code takes 10,000 UTF-16 units, and replaces anything longer with a preview.
MAX_UNITS = 9_000
_ROOM = MAX_UNITS - 200
MORE = Phrase(
    "And {count} more. `memcheck check` on that folder lists them.",
    "另有 {count} 个问题。对该文件夹运行 `memcheck check` 可以全部列出。",
)
NOT_QUOTED = Phrase(
    "The details would quote memory that is kept from this conversation.",
    "详情会引用不应出现在这段对话中的记忆，因此略去。",
)
CHANGES = Phrase(
    "memcheck: the latest changes to memory left these problems. Mend each as its hint says, or "
    "tell the user why it should stay. You are told this once.",
    "memcheck：最近对记忆的改动留下了以下问题。请按提示逐一修复，或向用户说明为什么要保留。此提醒只出现一次。",
)


def parse_event(data: bytes) -> HostEvent:
    try:
        event = json.loads(data.decode(json.detect_encoding(data), "replace"))
    except (ValueError, RecursionError):
        event = None
    if not isinstance(event, dict):
        raise MemcheckError(NOT_AN_EVENT)
    return event


def field(
    event: object, name: str, kind: type[Expected], default: Expected | None = None
) -> Expected:
    value = event.get(name) if isinstance(event, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind):
        raise MemcheckError(BAD_FIELD(name=name))
    return value


class Speaker:
    """Puts a hook's findings into words. Its `remarks` are for the user, not for the agent."""

    def __init__(self, arguments: Sequence[str]) -> None:
        chosen = [word.removeprefix("--lang=") for word in arguments if word.startswith("--lang=")]
        self.console = Console("json", language_named(chosen[-1]) if chosen else None)
        self.remarks: list[Phrase] = []
        # Whether the model may be shown text of a file, by its path as a finding has it.
        self.may_quote: Callable[[str], bool] = lambda path: True
        # A loss is found by several ways, and is told once in a reply.
        self._losses_told: set[str] = set()

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Catch a fault and remark on it, so that it stops neither other work nor the host."""
        try:
            yield
        except Exception as error:
            if os.environ.get("MEMCHECK_DEBUG"):
                raise
            if (fault := FAULT(cause=describe(error))) not in self.remarks:
                self.remarks.append(fault)

    def brief(self, brief: "Brief") -> str:
        self.console.adopt(brief.policy)
        return paragraphs([self.console.render(brief.phrase())])

    def news_in(self, verdict: Verdict) -> list[Finding]:
        """Return the findings that this reply is to tell, without what it may not quote."""

        def shown(found: Finding) -> Finding:
            paths = (found.path, *(place.path for place in found.related))
            is_open = found.is_gap or all(map(self.may_quote, paths))
            return found if is_open else found._replace(message=NOT_QUOTED)

        told, losses = self._losses_told, [it for it in verdict.findings if it.rule == "entry-loss"]
        self._losses_told = told | {found.path for found in losses}
        return [shown(it) for it in verdict.findings if not (it in losses and it.path in told)]

    def findings(self, opening: Phrase, verdicts: Sequence[Verdict], room: int = _ROOM) -> str:
        """Return the findings as text, errors first, or "" if there are none."""
        for verdict in verdicts:
            self.console.adopt(verdict.policy)
        findings = sorted(self.news_in(combined(verdicts)), key=lambda it: it.severity != "error")
        if not findings:
            return ""
        parts = [self.console.render(opening)]
        for place, finding in enumerate(findings):
            part = "\n".join(finding_lines(finding, self.console))
            if units("\n\n".join([*parts, part])) > room:
                parts.append(self.console.render(MORE(count=len(findings) - place)))
                break
            parts.append(part)
        return "\n\n".join(parts)


def paragraphs(texts: Iterable[str], room: int = MAX_UNITS) -> str:
    """Return the texts that are not empty, cut at a line's end if they come to too much."""
    text = "\n\n".join(filter(None, texts))
    while units(text) > room:
        text = text[:room].rpartition("\n")[0] or text[: room // 2]
    return text
