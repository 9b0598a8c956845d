"""Telling a new finding from one that was there before."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence

from memcheck.rules.base import Finding
from memcheck.rules.policy import Accepted
from memcheck.text.digest import digest


def identified(finding: Finding, subject: str) -> Finding:
    """Return the finding with its fingerprint, and its keys hashed: they may hold a secret."""
    keys = tuple(_digest(finding.rule, key) for key in finding.keys)
    return finding._replace(keys=keys, fingerprint=_digest(keys[0], subject))


def _digest(*parts: str) -> str:
    text = unicodedata.normalize("NFC", "\0".join(parts))
    return digest(text, 16, errors="surrogatepass")


def as_accepted(finding: Finding) -> Accepted:
    return Accepted(finding.rule, finding.path, finding.fingerprint, finding.keys)


def matched(
    findings: Sequence[Finding],
    known: Sequence[Accepted],
    renames: Mapping[str, str] = {},
    unmoved: Container[str] = (),
) -> set[int]:
    """Return the indexes of the `findings` that are `known`. A known finding excuses only one.

    A finding known in a file that is `unmoved` cannot be claimed by another file.
    """
    open_findings = dict(enumerate(findings))
    unused = set(range(len(known)))

    def pair(
        of_known: Callable[[Accepted], Iterable[Hashable]],
        of_new: Callable[[Accepted], Iterable[Hashable]],
    ) -> None:
        holders = defaultdict(list)
        for number in sorted(unused, reverse=True):
            for sign in of_known(known[number]):
                holders[sign].append(number)
        for place, finding in list(open_findings.items()):
            new = as_accepted(finding)._replace(path=renames.get(finding.path, finding.path))
            for sign in of_new(new):
                while holders[sign] and holders[sign][-1] not in unused:
                    holders[sign].pop()
                if holders[sign]:
                    unused.remove(holders[sign].pop())
                    del open_findings[place]
                    break

    def first_key(found: Accepted) -> list[Hashable]:
        return [(found.path, found.marks[:1])]

    def any_key(found: Accepted) -> list[Hashable]:
        return [(found.path, key) for key in found.marks]

    pair(first_key, first_key)
    pair(
        lambda old: [] if old.path in unmoved else [old.fingerprint], lambda new: [new.fingerprint]
    )
    pair(any_key, any_key)
    return set(range(len(findings))) - open_findings.keys()
