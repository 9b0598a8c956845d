"""The one way that secrets are taken out of text that is shown, stored or sent."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from memcheck.leaks.leak import MARKER, Leak, without_overlaps
from memcheck.leaks.pii import find_pii
from memcheck.leaks.secrets import find_secrets
from memcheck.text.decode import decode, reencode
from memcheck.text.printable import printable

# Taking one value out can lay bare another that was glued to it.
MOST_PASSES = 6


class Redactor(NamedTuple):
    """Finds and removes what a policy counts as a leak. `Policy.redactor` gives one.

    Neither field has a default, so that no caller can leave a repository's own patterns out.
    """

    patterns: Mapping[str, str]
    allowed_pii: Collection[str]

    def secrets_in(self, text: str) -> list[Leak]:
        return find_secrets(text, self.patterns)

    def secrets_outside(self, text: str, path: str) -> list[Leak]:
        """Return the secrets in a file that is not memory, where more evidence is needed."""
        from memcheck.leaks.outside import find_outside

        return find_outside(text, self.patterns, path)

    def pii_in(self, text: str) -> list[Leak]:
        """Return the personal data that the policy does not allow."""
        return find_pii(text, self.allowed_pii)

    def without_secrets(self, text: str) -> str:
        return _without(text, self.secrets_in)

    def without_leaks(self, text: str) -> str:
        """Return the text without secrets and without any personal data, even the owner's own."""
        return _without(text, lambda it: without_overlaps([*self.secrets_in(it), *find_pii(it)]))

    def shown(self, text: str) -> str:
        """Return text that is safe to print: without leaks, and with control codes spelt out."""
        return printable(self.without_leaks(text))

    def cleaned_file(self, data: bytes) -> bytes:
        """Return a file without the leaks that are errors. Its other lines keep their bytes."""
        text = self.without_secrets(decode(data).text)
        text = masked(text, (leak for leak in self.pii_in(text) if leak.severe))
        try:
            return reencode(data, text)
        except UnicodeEncodeError:
            return text.encode()

    def also(self, other: "Redactor") -> "Redactor":
        """Return one that knows the patterns of both, even where they share a name."""
        patterns = (*self.patterns.values(), *other.patterns.values())
        return self._replace(patterns={pattern: pattern for pattern in patterns})


def redact(text: str, *, pii: bool = False) -> str:
    """Return the text with the marker in place of each secret and, if asked, of personal data.

    This is for other programs, and knows no policy. memcheck itself uses a `Redactor`.
    """
    redactor = Redactor({}, ())
    return redactor.without_leaks(text) if pii else redactor.without_secrets(text)


def _without(text: str, find: Callable[[str], list[Leak]]) -> str:
    for _ in range(MOST_PASSES):
        if not (leaks := find(text)):
            break
        text = masked(text, leaks)
    return text


def masked(text: str, leaks: Iterable[Leak]) -> str:
    """Return the text with the marker in place of these leaks, given in order and apart."""
    pieces, position = [], 0
    for leak in leaks:
        pieces += [text[position : leak.start], MARKER]
        position = leak.end
    return "".join([*pieces, text[position:]])
