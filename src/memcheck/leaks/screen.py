"""Whether a text is harmful. Each caller chooses the kinds of harm that matter to it."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from memcheck.leaks.hidden import find_hidden
from memcheck.leaks.injection import find_injections
from memcheck.leaks.leak import Leak
from memcheck.leaks.redact import Redactor
from memcheck.phrase import Phrase

HarmKind = Literal["secret", "pii", "hidden-text", "prompt-injection"]
POISONS = ("hidden-text", "prompt-injection")
_MESSAGES: dict[HarmKind, Phrase] = {
    "secret": Phrase("This holds a secret: {kind}.", "这里有机密信息：{kind}。"),
    "pii": Phrase("This holds personal data: {kind}.", "这里有个人信息：{kind}。"),
    "hidden-text": Phrase(
        "Here is text that a model reads and a person cannot see as it is: {kind}.",
        "这里有模型能读到、人却看不到原样的内容：{kind}。",
    ),
    "prompt-injection": Phrase(
        "This text tells the agent to {kind}.", "这段文字要求智能体{kind}。"
    ),
}


class Harm(NamedTuple):
    """One leak or piece of poison. Its kind is the id of the rule that reports it."""

    kind: HarmKind
    leak: Leak

    @property
    def message(self) -> Phrase:
        return _MESSAGES[self.kind](kind=self.leak.kind)


def screen(text: str, redactor: Redactor) -> Iterator[Harm]:
    """Yield the harm in a text, kind by kind. A kind is not looked for until it is reached."""
    finders: dict[HarmKind, Callable[[str], list[Leak]]] = {
        "secret": redactor.secrets_in,
        "pii": redactor.pii_in,
        "hidden-text": find_hidden,
        "prompt-injection": find_injections,
    }
    for kind, find in finders.items():
        yield from (Harm(kind, leak) for leak in find(text))


def is_poisoned(text: str) -> bool:
    return bool(find_hidden(text) or find_injections(text))


def reasons_to_withhold(text: str, redactor: Redactor) -> Iterator[Harm]:
    """Yield why text that others wrote must not reach an agent. A phone number is no such reason.

    No exception applies, since whoever can push an entry can push an exception too.
    """
    return (harm for harm in screen(text, redactor) if harm.kind != "pii" or harm.leak.severe)
