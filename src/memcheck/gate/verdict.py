"""The outcome of judging."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from memcheck.phrase import Phrase
from memcheck.rules.base import Finding, Place
from memcheck.rules.policy import Policy
from memcheck.snapshot.base import is_under
from memcheck.store.discovery import Store
from memcheck.text.printable import shown_path

MESSAGE_PATH = "COMMIT_EDITMSG"


class Verdict(NamedTuple):
    """The findings of a judgement. `excused` counts those held back, by kind of exception."""

    findings: Sequence[Finding] = ()
    stores: Sequence[Store] = ()
    excused: Mapping[str, int] = {}
    notices: Sequence[Phrase] = ()
    policy: Policy = Policy()
    # What `fix` can do about the findings, where that has been worked out.
    advice: Phrase | None = None

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    def fails(self, strict: bool = False) -> bool:
        return bool(self.findings if strict else self.errors)

    def under(self, folders: Sequence[str]) -> "Verdict":
        """Return the verdict with only the findings that involve these files or folders."""

        def is_wanted(finding: Finding) -> bool:
            paths = (finding.path, *(place.path for place in finding.related))
            return any(is_under(path, folder) for path in paths for folder in folders)

        return self._replace(findings=list(filter(is_wanted, self.findings)))

    def located(self, root: Path) -> "Verdict":
        """Return the verdict with paths from the working directory, or else absolute."""
        here = Path.cwd()
        if root == here:
            return self

        def shown(path: str) -> str:
            return path if path == MESSAGE_PATH else shown_path(root / path, here)

        findings = [
            finding._replace(
                path=shown(finding.path),
                related=tuple(Place(shown(path), line) for path, line in finding.related),
            )
            for finding in self.findings
        ]
        stores = [store._replace(root=shown(store.root)) for store in self.stores]
        return self._replace(findings=findings, stores=stores)


def combined(verdicts: Iterable[Verdict]) -> Verdict:
    """Return several verdicts as one, without what they repeat. The first gives the policy."""
    verdicts = list(verdicts)
    if len(verdicts) == 1:
        return verdicts[0]
    findings = {
        (found.path, found.line, found.column, found.fingerprint): found
        for verdict in verdicts
        for found in verdict.findings
    }
    stores = {store.root: store for verdict in verdicts for store in verdict.stores}
    notices = {notice.render(): notice for verdict in verdicts for notice in verdict.notices}
    return Verdict(
        list(findings.values()),
        list(stores.values()),
        sum((Counter(verdict.excused) for verdict in verdicts), Counter()),
        list(notices.values()),
        verdicts[0].policy if verdicts else Policy(),
    )
